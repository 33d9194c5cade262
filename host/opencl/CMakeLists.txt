clbench_library(opencl PUBLIC clbench_measure PRIVATE OpenCL::OpenCL)
