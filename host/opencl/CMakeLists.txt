clbench_library(opencl PUBLIC clbench_measure PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
