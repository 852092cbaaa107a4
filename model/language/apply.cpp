#include "model/language/apply.hpp"

#include <gweiqi/error.hpp>

#include "model/io/notation.hpp"
#include "model/language/evaluator.hpp"
#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

void check_fit(const ClaimFile& transform, const Game& game) {
  const auto refuse = [&](const std::string& what) {
    throw InputError(in_quotes(transform.name) + " is from " + in_quotes(name_of(transform.from)) +
                     ", but the game has " + what);
  };
  if (game.first() != Player::Max) throw InputError("a transform takes no game with Min first");
  if (!game.history().empty()) throw InputError("a transform takes no game with a history");
  if (game.ko() != transform.from.ko) refuse(name_of(game.ko()) + " ko");
  if (!transform.from.owners && game.has_owners()) refuse("owned moves");
  if (game.start().has_value() == transform.from.free_start) {
    refuse(game.start() ? "a fixed start" : "a free start");
  }
}

void check_limit(std::size_t count, std::size_t limit, std::string_view things) {
  if (count <= limit) return;
  throw LimitReached("the limit of " + grouped(limit) + " " + std::string(things));
}

std::size_t digits_of(const Rational& number) {
  return mpz_sizeinbase(number.get_num_mpz_t(), 10) + mpz_sizeinbase(number.get_den_mpz_t(), 10);
}

}  // namespace

Play Transformed::erase_tags(const Play& play) const {
  Play erased;
  for (const Step step : play) {
    if (step == kPass) {
      erased.push_back(kPass);
    } else if (origins[*step].source) {
      erased.push_back(origins[*step].source);
    }
  }
  return erased;
}

Transformed apply_transform(const ClaimFile& transform, const Game& source, const Budget& budget) {
  check_fit(transform, source);
  std::vector<std::size_t> first_of = {0};  // Each tag's first vertex, and then their number.
  for (const Tag& tag : transform.tags) {
    first_of.push_back(first_of.back() + (tag.copies ? source.size() : 1));
  }
  check_limit(first_of.back(), limits::kVertices, "vertices");

  Meter meter(budget);
  Evaluator evaluator(source, meter);
  GameSpec spec{.ko = transform.to.ko};
  std::vector<Origin> origins;
  spec.payoff.reserve(first_of.back());
  std::size_t all_digits = 0;
  Binding copied(1);
  for (std::size_t t = 0; t < transform.tags.size(); ++t) {
    const Tag& tag = transform.tags[t];
    for (Vertex v; v < first_of[t + 1] - first_of[t]; ++v) {
      copied[0] = v;
      spec.payoff.push_back(evaluator.amount(tag.pays, copied));
      spec.names.push_back(tag.copies ? tag.name + '(' + source.name(v) + ')' : tag.name);
      origins.push_back({t, tag.copies ? copied[0] : std::nullopt});
      const std::size_t digits = digits_of(spec.payoff.back());
      check_limit(all_digits += digits, limits::kTotalDigits, "digits");
      check_limit(spec.names.back().size(), limits::kNameBytes, "bytes in a name");
      meter.spend();
      meter.allocate(sizeof(Rational) + digits + sizeof(std::string) + spec.names.back().size());
    }
  }

  const auto vertex_at = [&](const Place& place, const Binding& binding) {
    const bool copies = transform.tags[place.tag].copies;
    return Vertex(first_of[place.tag] + (copies ? evaluator.vertex(place.of, binding) : Vertex(0)));
  };
  spec.start = vertex_at(transform.start, {});
  for (const MoveLine& line : transform.moves) {
    evaluator.for_each_binding(line, [&](const Binding& binding) {
      const Move move{vertex_at(line.from, binding), vertex_at(line.to, binding), line.owner};
      if (move.from == move.to) return;
      check_limit(spec.moves.size() + 1, limits::kMoves, "moves");
      meter.allocate(3 * sizeof(Move));  // A game keeps its moves in three orders.
      spec.moves.push_back(move);
    });
  }
  return {Game(std::move(spec)), std::move(origins)};
}

}  // namespace gweiqi
