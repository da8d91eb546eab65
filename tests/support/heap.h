// Counts the program's use of `new`. Linking heap.cpp replaces the global operators.
#pragma once

#include <cstddef>

namespace supple::testing {

std::size_t allocation_count();
std::size_t bytes_in_use();
/// Once `allocation_count` has come to this, `new` throws on every thread. Zero ends that.
void run_out_at(std::size_t count);

}  // namespace supple::testing
