gweiqi_sources(sources . commands render)
gweiqi_program(gweiqi SOURCES ${sources}
  LINK gweiqi::checks PkgConfig::gvc CLI11::CLI11 pugixml::pugixml fmt::fmt nlohmann_json::nlohmann_json)
gweiqi_compile_quickly(gweiqi)
set_target_properties(gweiqi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
