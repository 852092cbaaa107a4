// The rules of gweiqi, stated once for the state machine and for Z3. They are written over a few
// primitives that plain values and Z3's terms both have:
//
//   &&, || and !, and choose(condition, a, b)
//   game.is_vertex(v), game.has_move(by_max, from, to)
//   set.contains(v), set.add(condition, v)
//
// A game also has the flags `positional`, `situational`, `free_start` and `max_first`, and a
// `start`. A state has `placed`, `at`, `max_to_move`, `passed`, `passed_twice`, and the sets
// `barred_to_max` and `barred_to_min`. A step has `is_pass` and `to`. The claim `rules-agree`
// proves that these are the literal rules.
#pragma once

namespace gweiqi::rules {

template <typename Value>
Value choose(bool condition, const Value& then, const Value& otherwise) {
  return condition ? then : otherwise;
}

/// Records, if `when` holds, that a player has left the token where it now is.
void record(const auto& game, auto& state, const auto& when, const auto& by_max) {
  state.barred_to_max.add(when && (game.positional || by_max), state.at);
  state.barred_to_min.add(when && (game.positional || !by_max), state.at);
}

/// Makes a blank state, which has no pass and no bar, into the one at w0.
void initial(const auto& game, auto& state) {
  state.placed = !game.free_start;
  state.at = game.start;
  state.max_to_move = game.max_first;
  record(game, state, state.placed, !game.max_first);
}

auto is_over(const auto& state) { return state.passed_twice; }

/// In a state that is not over.
auto allows(const auto& game, const auto& state, const auto& step) {
  return step.is_pass || (game.is_vertex(step.to) &&
                          !choose(state.max_to_move, state.barred_to_max.contains(step.to),
                                  state.barred_to_min.contains(step.to)) &&
                          (!state.placed || game.has_move(state.max_to_move, state.at, step.to)));
}

/// Makes the state into the one after a step that is allowed.
void after(const auto& game, auto& state, const auto& step) {
  state.placed = state.placed || !step.is_pass;
  state.at = choose(step.is_pass, state.at, step.to);
  record(game, state, !step.is_pass || (game.situational && state.placed), state.max_to_move);
  state.max_to_move = !state.max_to_move;
  state.passed_twice = state.passed && step.is_pass;
  state.passed = step.is_pass;
}

}  // namespace gweiqi::rules
