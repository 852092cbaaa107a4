// The part of an audit that depends on the history: whether, along every play that a strategy
// allows, superko permits each of its moves and forbids each move that it leaves unanswered.
#pragma once

#include <cstdint>
#include <vector>

namespace gweiqi::auditor {

/// No bar, or no lemma. A bar is what superko records: a vertex, or a vertex for one player.
inline constexpr std::uint32_t kNone = ~std::uint32_t{0};

/// A step of the opponent and the strategy's reply. Bars of the game's history are not its concern.
struct Exchange {
  std::uint32_t step = kNone;   ///< The bar that the step records.
  std::uint32_t reply = kNone;  ///< The bar that the reply records.
  std::uint32_t next = kNone;   ///< An earlier lemma, or kNone if the step is said to be barred.
  bool reply_moves = false;     ///< A move needs its bar to be absent, and a pass does not.
};

struct Lemma {
  std::size_t line = 0;

  std::vector<Exchange> exchanges;
};

/// Plays begin at the last lemma, with none of the `bars` recorded. Throws Rejection.
void check_superko(const std::vector<Lemma>& lemmas, std::size_t bars);

}  // namespace gweiqi::auditor
