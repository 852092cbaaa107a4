// What amounts and conditions mean in one source game.
#pragma once

#include <gweiqi/budget.hpp>

#include <functional>
#include <map>

#include "model/language/claim_file.hpp"

namespace gweiqi {

/// A vertex for each variable of a line, or none where it is still open.
using Binding = std::vector<std::optional<Vertex>>;

/// The game and the meter must outlive it, and so must every line that it is given.
class Evaluator {
 public:
  Evaluator(const Game& source, Meter& meter);

  Vertex vertex(Variable term, const Binding& binding) const { return *known(term, binding); }
  const Rational& amount(const Amount& amount, const Binding& binding) const;

  /// Shows `visit` each binding of the variables in the line's places that meets its condition.
  /// A variable that the condition ties to another by a move only runs over its neighbours.
  void for_each_binding(const MoveLine& line, const std::function<void(const Binding&)>& visit);

 private:
  /// A list of vertices, which is `owned` unless it is part of a table here.
  struct Candidates {
    std::span<const Vertex> list;
    std::vector<Vertex> owned;
  };

  struct Neighbours {
    Neighbours(const Game& game, Vertex Move::*near, Vertex Move::*far);
    std::span<const Vertex> of(Vertex v) const {
      return {vertices.data() + offset[v], vertices.data() + offset[v + 1]};
    }

    std::vector<std::uint32_t> offset;
    std::vector<Vertex> vertices;
  };

  /// The answers to an `exists` that depends on at most one outer variable, by that variable.
  struct Answers {
    std::vector<std::size_t> outer;
    std::vector<std::optional<bool>> known;
  };

  std::optional<Vertex> known(Variable term, const Binding& binding) const {
    return term ? binding[*term] : source_.start();
  }
  bool holds(const Condition& condition, Binding& binding);
  bool exists(const Condition& condition, Binding& binding);
  Answers& answers_to(const Condition& condition);
  /// At least those values of `variable` for which some choice of the other open variables gives
  /// `condition` the truth value `wanted`.
  Candidates candidates(const Condition& condition, bool wanted, std::size_t variable,
                        Binding& binding);
  bool merge(std::vector<Vertex>& into, const Candidates& more);
  static Candidates distinct(std::vector<Vertex> vertices);

  const Game& source_;
  Meter& meter_;
  const Rational* highest_;
  const Rational* lowest_;
  std::vector<Vertex> all_;
  Neighbours successors_;
  Neighbours predecessors_;
  std::map<const Condition*, Answers> answers_;
};

}  // namespace gweiqi
