// Small dense systems of equations.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace supple {

/// Solves `matrix` x = `right` for a symmetric positive definite matrix, by elimination. Only the lower half is read.
template <std::size_t Size>
std::array<double, Size> solve_symmetric(std::array<std::array<double, Size>, Size> matrix,
                                         std::array<double, Size> right) {
  for (std::size_t pivot = 0; pivot < Size; ++pivot) {
    matrix[pivot][pivot] = std::max(matrix[pivot][pivot], 1e-100);
    for (std::size_t row = pivot + 1; row < Size; ++row) {
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t column = pivot + 1; column <= row; ++column)
        matrix[row][column] -= factor * matrix[column][pivot];
      right[row] -= factor * right[pivot];
    }
  }
  for (std::size_t row = Size; row-- > 0;) {
    for (std::size_t later = row + 1; later < Size; ++later) right[row] -= matrix[later][row] * right[later];
    right[row] /= matrix[row][row];
  }
  return right;
}

}  // namespace supple
