#include "model/go/illegal_moves.hpp"

namespace gweiqi {
namespace {

IllegalMove::Cause cause_under(GoRules rules, MoveKind kind) {
  using Cause = IllegalMove::Cause;
  switch (kind) {
    case MoveKind::Occupied: return Cause::Occupied;
    case MoveKind::LoneSuicide: return rules.suicide ? Cause::LoneSuicide : Cause::Suicide;
    case MoveKind::Suicide:
    case MoveKind::SuicideRepeat: return rules.suicide ? Cause::Repeat : Cause::Suicide;
    default: return Cause::Repeat;
  }
}

}  // namespace

IllegalMoves first_illegal_moves(const GoRecord& record) {
  IllegalMoves faults;
  RuleSets unbroken = kAllRuleSets;
  std::size_t earlier = 0;  // The moves before this stretch.
  for (const GoStretch& stretch : record.stretches) {
    GoLine line(stretch.start, stretch.first());
    for (const auto& [player, move] : stretch.moves) {
      const Ruling ruling = line.ruling(move, player);
      for (const GoRules rules : members(unbroken & ~ruling.allowing)) {
        IllegalMove fault{.index = earlier + line.moves() + 1,
                          .player = player,
                          .point = *move,
                          .before = line.board(),
                          .cause = cause_under(rules, ruling.kind),
                          .disputed = !ruling.forbidding[rules.index()]};
        if (fault.cause == IllegalMove::Cause::Repeat) {
          const std::size_t repeated = *ruling.repeats[static_cast<std::size_t>(rules.ko)];
          fault.repeats = earlier + repeated;
          fault.repeats_set_up = earlier > 0 && repeated == 0;
        }
        faults[rules.index()] = std::move(fault);
      }
      unbroken &= ruling.allowing;
      if (unbroken.none()) return faults;
      line.play(move, player);
    }
    earlier += line.moves();
  }
  return faults;
}

}  // namespace gweiqi
