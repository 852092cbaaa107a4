// The search for a source game of a given size that breaks a transform's claim.
#include <fmt/format.h>

#include <map>

#include "smt/bounded/all_games.hpp"
#include "smt/language/finite_target.hpp"
#include "smt/language/claim_files.hpp"

namespace gweiqi::smt {
namespace {

SymbolicSource unknown_source(const FiniteGame& game, const Unfolding::Payoff& payoff) {
  Terms payoffs;
  for (Vertex v; v < game.size(); ++v) payoffs.push_back(payoff(v));
  return finite_source(game, payoffs, payoff(std::nullopt));
}

/// Every source of one size, beside its target.
class BothGames {
 public:
  BothGames(const ClaimFile& transform, AllGames& games)
      : context_(games.context()),
        payoff_(only_passes_payoffs_on(transform) ? games.win_loss() : games.reals()),
        source_(context_, games.size(), games.rules(), Vertex(0),
                std::bind_front(&AllGames::has_move, &games)),
        meaning_(transform, unknown_source(source_, payoff_), games.session().budget()),
        target_(meaning_, source_),
        source_states_(games.session(), source_),
        target_states_(games.session(), target_.game),
        meter_(games.session().budget()) {}

  Term breach() {
    const Preserved claim = meaning_.transform().preserves;
    if (claim == Preserved::Plays) return plays_differ();
    // Two numbers differ exactly if one of them reaches a threshold and the other does not.
    const auto max_wins = [&](const Unfolding& states, const Unfolding::Payoff& payoff) {
      return states.max_wins([&](std::optional<Vertex> last) {
        const Term paid = payoff(last);
        return paid.is_bool() ? paid : Term(paid >= context_.real_const("threshold"));
      })[states.root()];
    };
    const Term in_source = max_wins(source_states_, payoff_);
    const Term in_target =
        max_wins(target_states_, std::bind_front(&BothGames::target_payoff, this));
    if (claim == Preserved::Value) return !same(in_source, in_target);
    return claim == Preserved::ValueAtMost ? in_target && !in_source : in_source && !in_target;
  }

 private:
  using Node = Unfolding::Node;
  using Edge = Unfolding::Edge;

  Term target_payoff(std::optional<Vertex> last) const {
    return meaning_.payoff(target_.spots[last.value()]);
  }

  bool erases_to(Step in_target, Step in_source) const {
    if (in_target == kPass || in_source == kPass) return in_target == in_source;
    const Spot& spot = target_.spots[*in_target];
    return meaning_.copies(spot.tag) && vertex_of(spot.of) == *in_source;
  }

  /// The legal steps at these two nodes do not match one to one, or the payoffs differ.
  Term part_ways(const Node& source, const Node& target) const {
    if (source.over != target.over) return context_.bool_val(true);
    if (source.over) return !same(payoff_(source.state.at), target_payoff(target.state.at));
    Terms faults;
    for (const Edge& copy : target.edges) {
      Term original = context_.bool_val(false);
      for (const Edge& edge : source.edges) {
        if (erases_to(copy.step, edge.step)) original = edge.guard;
      }
      faults.push_back(copy.guard && !original);
    }
    for (const Edge& edge : source.edges) {
      Term copied = context_.bool_val(false);
      for (const Edge& copy : target.edges) {
        if (!erases_to(copy.step, edge.step)) continue;
        faults.push_back(copied && copy.guard);
        copied = copied || copy.guard;
      }
      faults.push_back(edge.guard && !copied);
    }
    return any_of(context_, faults);
  }

  /// Some opening, played in both games, comes to a point where they part.
  Term plays_differ() {
    // Edges lead to earlier nodes, so every way into the last pair is already known.
    std::map<std::pair<std::size_t, std::size_t>, Terms> ways_in;
    ways_in[{source_states_.root(), target_states_.root()}] = {context_.bool_val(true)};
    Terms partings;
    while (!ways_in.empty()) {
      meter_.spend();
      const auto pair = ways_in.extract(std::prev(ways_in.end()));
      const Node& source = source_states_.nodes()[pair.key().first];
      const Node& target = target_states_.nodes()[pair.key().second];
      const Term reached = any_of(context_, pair.mapped());
      partings.push_back(reached && part_ways(source, target));
      for (const Edge& edge : source.edges) {
        for (const Edge& copy : target.edges) {
          if (!erases_to(copy.step, edge.step)) continue;
          ways_in[{edge.to, copy.to}].push_back(
              all_of(context_, {reached, edge.guard, copy.guard}));
        }
      }
    }
    return any_of(context_, partings);
  }

  z3::context& context_;
  Unfolding::Payoff payoff_;
  FiniteGame source_;
  Meaning meaning_;
  FiniteTarget target_;
  Unfolding source_states_;
  Unfolding target_states_;
  Meter meter_;
};

Term has_fewer_moves(const AllGames& games, std::size_t count) {
  Terms at_least(count + 1, games.context().bool_val(false));
  at_least[0] = games.context().bool_val(true);
  for (Vertex from; from < games.size(); ++from) {
    for (Vertex to; to < games.size(); ++to) {
      const Term move =
          games.has_move(Player::Max, from, to) || games.has_move(Player::Min, from, to);
      for (std::size_t k = count; k > 0; --k) {
        at_least[k] = at_least[k] || (at_least[k - 1] && move);
      }
    }
  }
  return !at_least[count];
}

}  // namespace

Finding search_transform(const ClaimFile& transform, std::size_t least, std::size_t most,
                         const Options& options) {
  std::optional<Game> witness;
  std::size_t finished = least - 1;
  Finding finding = attempt(options, [&](Session& session) {
    for (; finished < most && !witness; ++finished) {
      AllGames games(session, finished + 1, {transform.from.ko, transform.from.free_start},
                     transform.from.owners);
      const Term breach = BothGames(transform, games).breach();
      auto model = session.satisfy(fmt::format("n{}", games.size()), breach, games.logic());
      while (model) {
        witness = games.game_in(*model);
        const Term smaller = has_fewer_moves(games, witness->moves().size());
        model = session.satisfy("", breach && smaller, games.logic());
      }
    }
  });
  finding.max_vertices = finished;
  if (witness) finding.kind = Finding::Kind::Counterexample;
  finding.game = std::move(witness);
  return finding;
}

}  // namespace gweiqi::smt
