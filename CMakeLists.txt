cmake_minimum_required(VERSION 3.25)
file(STRINGS model/version.hpp version REGEX kVersion)
string(REGEX MATCH "[0-9]+[.][0-9]+[.][0-9]+" version "${version}")
project(gweiqi VERSION ${version} LANGUAGES CXX
        DESCRIPTION "A verification suite for games with superko")

option(GWEIQI_PROGRAM "Build the gweiqi program, which needs Z3" ${PROJECT_IS_TOP_LEVEL})
option(GWEIQI_TESTS "Build the tests and examples, which need the program" ${GWEIQI_PROGRAM})
option(GWEIQI_BENCHMARKS "Build the benchmarks" OFF)
option(GWEIQI_UNITY "Compile each target as one unit, which is three times as fast" ON)
set(GWEIQI_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(GWEIQI_QUICK_LEVEL -Og CACHE STRING "How to optimise the code whose own speed matters little")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(model)
add_subdirectory(engine)
add_subdirectory(properties)
if(GWEIQI_PROGRAM)
  add_subdirectory(smt)
endif()
add_subdirectory(checks)
if(GWEIQI_PROGRAM)
  add_subdirectory(cli)
endif()

if(GWEIQI_TESTS OR GWEIQI_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(GWEIQI_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
