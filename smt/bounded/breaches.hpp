// For each claim that Z3 decides up to a size, the condition under which a game breaks it.
#pragma once

#include "smt/bounded/bounded_search.hpp"

namespace gweiqi::smt::breach {

Term length_bound(AllGames& games);
Term length_tight(AllGames& games);
Term longest_is_even(AllGames& games);
Term no_zugzwang(AllGames& games);
Term duality(AllGames& games);
Term order_invariance(AllGames& games);
/// Turning payoffs into win and loss by `is_win` does not do the same to the value.
Term map_moves_value(AllGames& games, Term (*is_win)(const Term&));
Term ko_irrelevant(AllGames& games);
Term history_irrelevant(AllGames& games);
Term empty_payoff_irrelevant(AllGames& games);

}  // namespace gweiqi::smt::breach
