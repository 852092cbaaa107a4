#include "checks/referee/wrong_answer.hpp"

namespace gweiqi {

std::optional<EngineFault> fault_in(const GoLine& line, const Exchange& exchange, RuleSets held) {
  using Verb = Exchange::Verb;
  if ((held & line.standing()).none()) return std::nullopt;
  const auto when = [](bool wrong, EngineFault fault) {
    return wrong ? std::optional(fault) : std::nullopt;
  };
  const auto breaks_rules = [&] {
    return (held & ~line.ruling(exchange.move).contradicted_by(exchange.accepted)).none();
  };
  const EngineFault misjudged =
      exchange.accepted ? EngineFault::AllowsForbidden : EngineFault::RefusesLegal;
  switch (exchange.verb) {
    case Verb::Play:
    case Verb::IsLegal:
    case Verb::Policy: return when(breaks_rules(), misjudged);
    case Verb::AskAndPlay: return when(exchange.accepted != exchange.called_legal, misjudged);
    case Verb::GenMove:
      return when(exchange.accepted && breaks_rules(), EngineFault::IllegalGenmove);
    case Verb::Captures:
      return when(exchange.number != static_cast<double>(prisoners_taken(line, exchange.player)),
                  EngineFault::WrongCaptures);
    case Verb::ListStones:
      return when(exchange.stones != stones_of(line.board(), exchange.player),
                  EngineFault::WrongStones);
    case Verb::FinalScore:
      return when(exchange.accepted && exchange.number != line.board().score(),
                  EngineFault::WrongScore);
    default: return std::nullopt;
  }
}

std::size_t prisoners_taken(const GoLine& line, Player player) {
  std::size_t taken = 0;
  for (std::size_t number = 1; number <= line.moves(); ++number) {
    if (line.mover(number) != player || !line.move(number)) continue;
    taken += line.board_after(number - 1).stones(opponent(player)) -
             line.board_after(number).stones(opponent(player));
  }
  return taken;
}

}  // namespace gweiqi
