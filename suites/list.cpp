#include "suites/list.hpp"

namespace clbench {

Suite vector_add_suite();

std::vector<Suite> built_in_suites() {
  return {
      vector_add_suite(),
  };
}

}  // namespace clbench
