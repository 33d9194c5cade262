# Built where CLBlast is installed, so that it meets the same checks as the rest.
find_library(CLBLAST_LIBRARY clblast)
if(CLBLAST_LIBRARY)
  add_executable(clblast_gemm clblast_gemm.cpp)
  target_link_libraries(clblast_gemm PRIVATE ${CLBLAST_LIBRARY} OpenCL::OpenCL)
endif()
