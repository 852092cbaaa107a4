gweiqi_library(model
  FOLDERS core text io language families theory
  HEADERS model.hpp core/budget.hpp core/error.hpp core/game.hpp core/literal_rules.hpp
          core/machine.hpp core/reference.hpp core/variants.hpp io/game_file.hpp
  PUBLIC PkgConfig::gmpxx
  PRIVATE fmt::fmt PkgConfig::cgraph unistring
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:taocpp::pegtl>)

# The built-in transforms are their files, embedded as they stand.
file(GLOB builtins CONFIGURE_DEPENDS language/builtin/*.transform)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtins})
set(entries "")
foreach(file ${builtins})
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND entries "{\"${name}\", R\"transform(${text})transform\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/builtin_transforms.inc CONTENT "@entries@" @ONLY)
target_include_directories(gweiqi_model PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
