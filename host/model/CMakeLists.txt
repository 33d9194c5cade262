clbench_library(model PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
