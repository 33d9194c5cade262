clbench_library(stats)
