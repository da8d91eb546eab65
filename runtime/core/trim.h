// Giving a vector's spare memory back.
#pragma once

#include <vector>

namespace supple {

/// Without exceptions, libstdc++'s `shrink_to_fit` does nothing.
template <class T>
void trim(std::vector<T>& items) {
  if (items.capacity() != items.size()) items = std::vector<T>(items);
}

}  // namespace supple
