#include "checks/campaign/failure/misreadings.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/reference.hpp>

#include <algorithm>
#include <map>

#include "checks/campaign/failure/misread_rules.hpp"
#include "model/io/notation.hpp"

namespace gweiqi {
namespace {

constexpr Budget kBudget{.work = 50'000};

/// Minimax with a table that takes two states for one if they differ only in their history.
class Forgetful {
 public:
  Forgetful(const Game& game, bool pass_first) : game_(game), pass_first_(pass_first) {}

  Rational value(const State& state) {
    const Machine& machine = standard_machine();
    if (machine.is_over(state)) return game_.payoff(state.at);
    const auto key = std::tuple(state.at, state.to_move, state.passes);
    if (const auto known = table_.find(key); known != table_.end()) return known->second;
    meter_.spend();
    std::vector<Step> steps = machine.legal_steps(game_, state);
    if (!pass_first_) std::ranges::rotate(steps, steps.begin() + 1);
    std::vector<Rational> values;
    values.reserve(steps.size());
    for (const Step step : steps) values.push_back(value(machine.after(game_, state, step)));
    return table_[key] =
               state.to_move == Player::Max ? std::ranges::max(values) : std::ranges::min(values);
  }

 private:
  const Game& game_;
  bool pass_first_;
  Meter meter_{{.work = 1'000}};  // It also bounds the recursion.
  std::map<std::tuple<Step, Player, int>, Rational> table_;
};

Misreading misreading(std::string as_if, const std::function<Rational(const Game&)>& value) {
  return {std::move(as_if), [value](const Game& game) -> std::optional<Rational> {
            try {
              return value(game);
            } catch (const LimitReached&) {
              return std::nullopt;
            } catch (const InputError&) {  // The history is illegal under these rules.
              return std::nullopt;
            }
          }};
}

Misreading by_edit(std::string as_if, const std::function<void(GameSpec&)>& edit) {
  return misreading(std::move(as_if), [edit](const Game& game) {
    GameSpec spec = game.spec();
    edit(spec);
    return reference_value(Game(std::move(spec)), kBudget);
  });
}

template <typename Rules>
Misreading by_rules(std::string as_if) {
  return misreading(std::move(as_if),
                    [](const Game& game) { return reference_value(game, kBudget, Rules()); });
}

std::vector<Misreading> list_misreadings() {
  std::vector<Misreading> list = {
      by_rules<StartNotMarked>("the start were not marked visited"),
      by_rules<OnePassEnds>("one pass ended the game"),
      by_rules<PassesNotReset>("a move did not reset the count of passes"),
      by_rules<PassOnlyWhenStuck>("a player could pass only when there is no move"),
      by_edit("every move were open to both players",
              [](GameSpec& spec) {
                for (Move& move : spec.moves) move.owner = Owner::Both;
              }),
      by_edit("Max always began", [](GameSpec& spec) { spec.first = Player::Max; }),
      by_edit("the other player began", [](GameSpec& spec) { spec.first = opponent(spec.first); }),
      by_edit("there were no history", [](GameSpec& spec) { spec.history.clear(); }),
      by_edit("the start were always vertex 0", [](GameSpec& spec) { spec.start = Vertex(0); })};
  for (const Ko ko : kKoRules) {
    list.push_back(
        by_edit("the ko rule were " + name_of(ko), [ko](GameSpec& spec) { spec.ko = ko; }));
  }
  for (const bool pass_first : {true, false}) {
    list.push_back(
        misreading("its table's key left out the visited vertices", [=](const Game& game) {
          return Forgetful(game, pass_first).value(standard_machine().current(game));
        }));
  }
  return list;
}

}  // namespace

const std::vector<Misreading>& misreadings() {
  static const std::vector<Misreading> list = list_misreadings();
  return list;
}

}  // namespace gweiqi
