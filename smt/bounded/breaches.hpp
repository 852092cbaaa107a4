// For each claim about gweiqi that no claim file can state, the condition under which a game
// breaks it.
#pragma once

#include "smt/bounded/bounded_search.hpp"

namespace gweiqi::smt::breach {

Term length_tight(AllGames& games);
Term longest_is_even(AllGames& games);
Term history_irrelevant(AllGames& games);

}  // namespace gweiqi::smt::breach
