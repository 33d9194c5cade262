clbench_library(suites PUBLIC clbench_model PRIVATE clbench_cpu)
target_include_directories(clbench_suites PUBLIC ${PROJECT_SOURCE_DIR})
# SIMD here is written out with Highway, and `serial` rungs must stay scalar.
target_compile_options(clbench_suites PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
