# A user's project, written against release 0.1. It must build and pass with every later version.
cmake_minimum_required(VERSION 3.25)
project(gweiqi_release_consumer LANGUAGES CXX)

find_package(gweiqi 0.1 REQUIRED)
find_package(GTest REQUIRED)

add_executable(consumer_tests consumer_test.cpp)
target_link_libraries(consumer_tests PRIVATE
  gweiqi::model gweiqi::properties gweiqi::testing gweiqi::oracle gweiqi::audit gweiqi::process
  gweiqi::verdict GTest::gtest_main)

enable_testing()
add_test(NAME Release.Consumer COMMAND consumer_tests)
set_tests_properties(Release.Consumer PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
