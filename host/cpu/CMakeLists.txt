clbench_library(cpu PUBLIC clbench_model hwy::hwy PRIVATE OpenMP::OpenMP_CXX)
# Every target is compiled for each suite, and no CPU worth measuring stops at SSSE3.
target_compile_definitions(clbench_cpu PUBLIC HWY_DISABLED_TARGETS=HWY_SSSE3)
