clbench_library(suites PUBLIC clbench_model PRIVATE clbench_cpu)
target_include_directories(clbench_suites PUBLIC ${PROJECT_SOURCE_DIR})
# SIMD here is written out with Highway, and `serial` rungs must stay scalar.
target_compile_options(clbench_suites PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)

# Every suite has a `problem`, so sources are joined by folder. Timed code stays apart: its speed
# must not depend on its neighbours, and Highway includes it again for each instruction set.
set_target_properties(clbench_suites PROPERTIES UNITY_BUILD_MODE GROUP)
file(GLOB in_folders */*.cpp)
list(FILTER in_folders EXCLUDE REGEX "/(cpu|rungs|generic|chase|reads|stream|sum)\\.cpp$")
foreach(source ${in_folders})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
