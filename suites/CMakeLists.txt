clbench_library(suites PUBLIC clbench_model PRIVATE clbench_cpu)
# Highway includes a source again for each instruction set, and every suite has a `problem`.
set_target_properties(clbench_suites PROPERTIES UNITY_BUILD OFF)
target_include_directories(clbench_suites PUBLIC ${PROJECT_SOURCE_DIR})
# SIMD here is written out with Highway, and `serial` rungs must stay scalar.
target_compile_options(clbench_suites PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
