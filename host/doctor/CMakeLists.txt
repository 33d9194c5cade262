clbench_library(doctor PUBLIC clbench_runner)
