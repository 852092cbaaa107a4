gweiqi_sources(sources . commands render)
gweiqi_driver(gweiqi SOURCES ${sources}
  LINK gweiqi::checks PkgConfig::gvc CLI11::CLI11 pugixml::pugixml fmt::fmt nlohmann_json::nlohmann_json)
target_precompile_headers(gweiqi_code PRIVATE
  <gmpxx.h> <fmt/format.h> <nlohmann/json.hpp> <algorithm> <chrono> <functional>)
set_target_properties(gweiqi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
