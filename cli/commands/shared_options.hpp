// Options that mean the same in every command that takes them.
#pragma once

#include <gweiqi/budget.hpp>
#include <gweiqi/game.hpp>

#include <set>

#include "cli/command.hpp"

namespace gweiqi {

inline const Option kGameArgument{"GAME", "", "A game file, or - for standard input"};
inline const Option kGivenOption{"--given", "NAME=CHOICE",
                                 "A choice for one given, such as komi=7.5 or mirror=a:b,b:a",
                                 Option::Count::Repeated};
inline const Option kJsonOption{"--json", "", "Print one JSON object instead of text"};
inline const Option kSeedOption{"--seed", "N", "Fixes the random choices (default: a fresh one)"};
inline const Option kTimeLimitOption{"--time-limit", "S",
                                     "Give up S seconds after the start, with exit 3"};
inline const Option kMemoryOption{"--memory", "SIZE",
                                  "The most memory for tables, like 512M or 8G (default 2G)"};
inline const Option kExportOption{"--export-smt", "DIR",
                                  "Write each obligation as an SMT-LIB 2 file"};

/// --seed, or a fresh one that is short enough to type back.
std::uint64_t seed_of(const Arguments& arguments);

/// --jobs, or `fallback`.
unsigned jobs_of(const Arguments& arguments, unsigned fallback = 1);

/// The words of --with, which commas or spaces separate. Each must be one of `known`.
std::set<std::string> named_with(const Arguments& arguments, const std::vector<std::string>& known);

/// Prints the game as one line of a game file.
ExitStatus print_game(const Game& game);

/// --memory, in bytes.
std::size_t memory_of(const Arguments& arguments);

/// Makes --time-limit end the program while it reads its input, until budget_of() takes over.
void limit_reading(const Arguments& arguments);
/// Follows --time-limit, which counts from the program's start, --memory and Ctrl-C. Call it once
/// the input is read.
Budget budget_of(const Arguments& arguments);

}  // namespace gweiqi
