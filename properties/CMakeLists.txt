gweiqi_library(properties
  FOLDERS generators enumerate shrink
  HEADERS generators/game_options.hpp generators/generators.hpp enumerate/every_game.hpp
  PUBLIC gweiqi::model rapidcheck
  PRIVATE PkgConfig::nauty fmt::fmt)

# nauty's header takes many short names for itself.
set_source_files_properties(enumerate/canonical_form.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(GWEIQI_PROGRAM)
  gweiqi_library(laws FOLDERS laws theory PUBLIC gweiqi::properties PRIVATE fmt::fmt)
endif()
