// What the expressions of a claim file mean in one setting.
#pragma once

#include <gweiqi/budget.hpp>
#include <gweiqi/machine.hpp>

#include <functional>
#include <map>

#include "model/language/setting.hpp"

namespace gweiqi {

/// The states that an expression about a play speaks of.
struct Scene {
  struct Side {
    State state;
    std::function<Rational(const State&)> value;
  };

  Side source;
  Side target;
  std::size_t length = 0;
  std::function<std::size_t()> longest;
  std::function<Vertex(std::size_t tag, std::span<const Vertex> of)> target_vertex;
};

/// The setting and the meter must outlive it, and so must every expression that it is given.
class Evaluator {
 public:
  Evaluator(const ClaimFile& file, const Setting& setting, Meter& meter);

  Scene scene;

  /// Before the first move of a free start, it must hold whichever vertex is `current`.
  bool always_holds(const Expr& condition);
  bool holds(const Expr& condition);
  Rational amount(const Expr& expr);
  /// Of the source, or for a Place of the target.
  Vertex vertex(const Expr& expr) const { return known(expr).value(); }
  void bind(std::size_t variable, Step vertex) { binding_[variable] = vertex; }

  /// Calls `visit` under each binding of the variables in the line's places that meets its
  /// condition. A variable that the condition ties to another by a move only runs over its
  /// neighbours.
  void for_each_binding(const MoveLine& line, const std::function<void()>& visit);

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

  /// The answers to a quantifier that depends on no state and on at most one outer variable.
  struct Answers {
    std::vector<std::size_t> outer;
    std::vector<std::optional<bool>> known;
  };

  /// Empty while a variable in it is open.
  Step known(const Expr& expr) const;
  const State& state_of(const Expr& expr) const {
    return (expr.of_target ? scene.target : scene.source).state;
  }
  bool has_move(Vertex from, Vertex to) const;
  const std::vector<bool>& reached_from(Vertex from);
  bool is_acyclic();
  bool quantify(const Expr& condition);
  Answers& answers_to(const Expr& condition);
  /// At least those values of `variable` for which some choice of the other open variables gives
  /// `condition` the truth value `wanted`.
  Candidates candidates(const Expr& condition, bool wanted, std::size_t variable);
  bool merge(std::vector<Vertex>& into, const Candidates& more);
  static Candidates distinct(std::vector<Vertex> vertices);

  const Game& source_;
  const std::vector<Choice>& givens_;
  Meter& meter_;
  const Rational* highest_;
  const Rational* lowest_;
  std::vector<Vertex> all_;
  Neighbours successors_;
  Neighbours predecessors_;
  std::vector<Step> binding_;
  Vertex current_;  // While the token is not placed.
  std::map<const Expr*, Answers> answers_;
  std::map<Vertex, std::vector<bool>> reached_;
  std::optional<bool> acyclic_;
};

}  // namespace gweiqi
