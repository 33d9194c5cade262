// Shared by all kernels. clbench expands #include "FILE" itself, as -I breaks on paths with spaces.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)

// A kernel for work-groups of exactly `size` items, which lets the compiler budget its registers.
#define KERNEL(size) __kernel __attribute__((reqd_work_group_size(size, 1, 1))) void
