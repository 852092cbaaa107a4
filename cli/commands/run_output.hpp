// How the commands that judge somebody's program end: check, merge and referee.
#pragma once

#include "cli/command.hpp"

namespace gweiqi {

inline const Option kJunitOption{"--junit", "FILE", "Also write a JUnit report, for CI"};

inline const Option kStrictExitOption{"--strict-exit", "",
                                      "Fail a program that does not exit with status 0 at the end"};

struct RunOutput {
  std::string command;               ///< Ours, such as "check".
  std::vector<std::string> subject;  ///< Theirs.
  RunVerdict verdict;
  std::string text;
  std::string json;
};

/// Prints the report, follows --json and --junit, and gives the exit status.
ExitStatus deliver(const RunOutput& output, const Arguments& arguments);

/// If --junit among the words names the report of an earlier run, puts this error in its place.
void withdraw_junit(const std::vector<std::string>& words, const std::string& error);

}  // namespace gweiqi
