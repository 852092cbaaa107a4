#include "smt/language/finite_target.hpp"

#include <algorithm>

#include "model/language/apply.hpp"
#include "smt/language/claim_files.hpp"

namespace gweiqi::smt {
namespace {

std::vector<Spot> all_spots(const Meaning& meaning, const FiniteGame& source) {
  std::vector<Spot> spots;
  for (std::size_t tag = 0; tag < meaning.transform().tags.size(); ++tag) {
    if (!meaning.copies(tag)) spots.push_back({tag, meaning.start().of});
    for (Vertex v; v < source.size() && meaning.copies(tag); ++v) {
      spots.push_back({tag, source.numerals[v]});
    }
  }
  return spots;
}

Vertex index_of(const Spot& wanted, const std::vector<Spot>& spots) {
  const auto is_it = [&](const Spot& spot) {
    return spot.tag == wanted.tag && z3::eq(spot.of, wanted.of);
  };
  return Vertex(std::ranges::find_if(spots, is_it) - spots.begin());
}

bool reads_as_model(z3::context& context, const ClaimFile& transform, const Game& game,
                    const Budget& budget) {
  const FiniteGame source(context, game);
  Terms payoffs;
  for (const Rational& payoff : game.spec().payoff) payoffs.push_back(real_number(context, payoff));
  const Term empty = real_number(context, game.payoff(std::nullopt));
  const Meaning meaning(transform, finite_source(source, payoffs, empty), budget);
  const std::vector<Spot> spots = all_spots(meaning, source);

  GameSpec read{.start = index_of(meaning.start(), spots), .ko = transform.to.ko};
  for (Vertex from; from < spots.size(); ++from) {
    read.payoff.emplace_back(
        Z3_get_numeral_string(context, meaning.payoff(spots[from]).simplify()));
    for (Vertex to; to < spots.size(); ++to) {
      for (const Player player : kPlayers) {
        const Term move =
            meaning.has_move(context.bool_val(player == Player::Max), spots[from], spots[to]);
        if (move.is_true() || (!move.is_false() && move.simplify().is_true())) {
          read.moves.push_back({from, to, only(player)});
        }
      }
    }
  }
  GameSpec built = apply_transform(transform, game, budget).game.spec();
  built.names.clear();
  std::ranges::sort(built.moves, {},
                    [](const Move& move) { return std::pair(move.from, move.to); });
  return Game(std::move(read)).spec() == built;
}

}  // namespace

FiniteTarget::FiniteTarget(const Meaning& meaning, const FiniteGame& source)
    : spots(all_spots(meaning, source)),
      game(source.context(), spots.size(), {.ko = meaning.transform().to.ko},
           index_of(meaning.start(), spots), [&](Player player, Vertex from, Vertex to) {
             const Term by_max = source.context().bool_val(player == Player::Max);
             return meaning.has_move(by_max, spots[from], spots[to]);
           }) {}

bool reads_as_model(const ClaimFile& transform, const std::vector<Game>& sources,
                    const Budget& budget) {
  z3::context context;
  return std::ranges::all_of(
      sources, [&](const Game& game) { return reads_as_model(context, transform, game, budget); });
}

}  // namespace gweiqi::smt
