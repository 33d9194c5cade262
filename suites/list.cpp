#include "suites/list.hpp"

namespace clbench {

Suite compute_suite();
Suite bandwidth_suite();
Suite cache_suite();
Suite transfer_suite();
Suite latency_suite();
Suite roofline_suite();
Suite vector_add_suite();
Suite reduction_suite();
Suite histogram_suite();
Suite sigmoid_suite();
Suite gemm_suite();
Suite genetic_suite();
Suite texture_suite();
Suite convnet_suite();

std::vector<Suite> built_in_suites() {
  // clang-format off
  return {
      compute_suite(),
      bandwidth_suite(),
      cache_suite(),
      transfer_suite(),
      latency_suite(),
      roofline_suite(),
      vector_add_suite(),
      reduction_suite(),
      histogram_suite(),
      sigmoid_suite(),
      gemm_suite(),
      genetic_suite(),
      texture_suite(),
      convnet_suite(),
  };
  // clang-format on
}

}  // namespace clbench
