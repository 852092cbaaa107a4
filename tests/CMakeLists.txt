find_package(GTest REQUIRED)
include(GoogleTest)

# Parsing these takes most of the time that a test file needs, so it is done once.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(test_headers STATIC ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_compile_options(test_headers PRIVATE -O0)
target_link_libraries(test_headers PRIVATE GTest::gmock)
target_precompile_headers(test_headers PRIVATE <gmock/gmock.h> <gmpxx.h> <chrono> <filesystem>)

gweiqi_tests(model FOLDERS model/core model/io model/families model/language model/theory
  LINK gweiqi::model)
gweiqi_tests(engine FOLDERS engine/search engine/audit LINK gweiqi::engine gweiqi::properties)
gweiqi_tests(properties FOLDERS properties LINK gweiqi::laws)
gweiqi_tests(smt FOLDERS smt LINK gweiqi::smt PkgConfig::z3)
gweiqi_tests(checks
  FOLDERS checks/campaign checks/claims checks/process checks/referee checks/verdict
  LINK gweiqi::checks gweiqi::mutants PkgConfig::z3)
target_compile_definitions(checks_tests_code PRIVATE GWEIQI_EXECUTABLE="$<TARGET_FILE:gweiqi>" CVC5_EXECUTABLE="cvc5")
add_dependencies(checks_tests gweiqi)
add_subdirectory(cli)
add_subdirectory(fuzz)
