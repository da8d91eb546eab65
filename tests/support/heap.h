// Counts the program's use of `new`. Linking heap.cpp replaces the global operators.
#pragma once

#include <cstddef>

namespace supple::testing {

std::size_t allocation_count();
std::size_t bytes_in_use();

}  // namespace supple::testing
