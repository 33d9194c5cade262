#pragma once

// OpenBLAS, loaded on first use: the program then runs on a host without it, and workers that
// never multiply never start its threads.

#include <cstddef>
#include <string>
#include <string_view>

namespace clbench {

/// The strings are empty without OpenBLAS.
struct BlasInfo {
  std::string kernel;      ///< The core that OpenBLAS chose, such as `SkylakeX`.
  std::string threading;   ///< `openmp`, `pthread` or `serial`.
  bool below_cpu = false;  ///< That core uses narrower SIMD than the CPU has.
};

BlasInfo blas_info();

/// True if `kernel` is an x86 core of OpenBLAS's with vectors narrower than `cpu_vector_bits`.
bool blas_kernel_is_below(std::string_view kernel, int cpu_vector_bits);

/// Throws a RowError without OpenBLAS.
void require_blas();

/// c = a b, for dense row-major matrices of m x k, k x n and m x n.
template <class T>
struct Product {
  std::size_t m = 0;
  std::size_t n = 0;
  std::size_t k = 0;
  const T* a = nullptr;
  const T* b = nullptr;
  T* c = nullptr;
};

/// Call require_blas first. With `threads` at 1, several threads may call this at once.
void blas_gemm(const Product<float>& product, int threads);
void blas_gemm(const Product<double>& product, int threads);

}  // namespace clbench
