# A project that can do without gweiqi, and otherwise links all of it into a shared library.
cmake_minimum_required(VERSION 3.25)
project(optional LANGUAGES CXX)

find_package(gweiqi QUIET)
if(gweiqi_FOUND)
  message(STATUS "gweiqi: found")
  file(WRITE ${PROJECT_BINARY_DIR}/plugin.cpp
    "#include <gweiqi/model.hpp>\nauto value() { return gweiqi::reference_value(gweiqi::read_game(\"-\")); }\n")
  add_library(plugin SHARED ${PROJECT_BINARY_DIR}/plugin.cpp)
  target_link_libraries(plugin PRIVATE gweiqi::model)
else()
  message(STATUS "gweiqi: not found")
endif()
