// scripts/tidy must find each fault that a comment names, here and in the header, and no other.
#include "tests/lint/untidy.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>
// clang-format off
#include <vector>  // readability-duplicate-include
// clang-format on

namespace untidy {

using std::vector;  // misc-unused-using-decls

std::size_t length(std::string text) { return text.size(); }  // performance-unnecessary-value-param

template <typename Number>
double half(Number number) {
  return 1.0 * (number / 2);  // bugprone-integer-division
}

TEST(Untidy, IsInsideAMacroOfALibrary) {
  std::string text;
  const std::string taken = std::move(text);
  EXPECT_EQ(half(text.size()), 0);  // bugprone-use-after-move
}

}  // namespace untidy
