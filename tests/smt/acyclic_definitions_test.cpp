// The definitions that the proofs about acyclic games take on trust, against the model.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "model/families/closed_forms.hpp"
#include "model/families/queen_game.hpp"
#include "model/theory/conversions.hpp"
#include "model/theory/embedding.hpp"
#include "model/theory/kernel.hpp"
#include "smt/kernel/script.hpp"
#include "smt/kernel/sexpr.hpp"

namespace gweiqi::smt {
namespace {

/// A proof file without its lemmas and theorems.
std::string acyclic_definitions(const std::string& name) {
  std::string text;
  for (const Sexpr& command : read_sexprs(builtin_proof(name))) {
    if (!command.is("lemma") && !command.is("theorem")) text += command.text() + '\n';
  }
  return text;
}

/// A small case, and what the model says of it.
class AcyclicCase {
 public:
  using Naming = std::function<std::string(Vertex)>;

  explicit AcyclicCase(std::string file) : file_(std::move(file)) {}

  template <typename... Terms>
  void use(const std::string& definition, const Terms&... terms) {
    steps_ += "(use " + definition;
    ((steps_ += fmt::format(" {}", terms)), ...);
    steps_ += ")\n";
  }
  void pin(const std::string& term, const auto& value) {
    premises_ += fmt::format("(= {} {})\n", term, value);
  }
  void expect(const std::string& term, const auto& value) {
    goals_ += fmt::format("(= {} {})\n", term, value);
  }

  void pin_graph(const std::string& name, const AcyclicGame& game) {
    pin(name + ".size", game.size());
    for_each_pair(game, [&](Vertex from, Vertex to, bool is_move) {
      pin(fmt::format("({}.edge {} {})", name, number(from), number(to)), is_move);
    });
  }

  void expect_moves(const std::string& name, const AcyclicGame& game, const Naming& term = number) {
    for_each_pair(game, [&](Vertex from, Vertex to, bool is_move) {
      expect(fmt::format("({}.move {} {})", name, term(from), term(to)), is_move);
    });
  }

  void expect_z(const std::string& name, const AcyclicGame& game, const Naming& term = number) {
    for (const bool misere : {false, true}) {
      const PositionSet z = sweep_kernel(game, misere ? Convention::Misere : Convention::Normal);
      for (Vertex at; at < game.size(); ++at) {
        use(name + ".z-is", misere, term(at));
        for (const Vertex to : game.moves(at)) use(name + ".best-is", misere, term(at), term(to));
        expect(fmt::format("({}.is_z {} {})", name, misere, term(at)), z[at]);
      }
    }
  }

  void expect_grundy(const std::string& name, const AcyclicGame& game,
                     const Naming& term = number) {
    const std::vector<std::size_t> numbers = grundy_numbers(game);
    for (Vertex at; at < game.size(); ++at) {
      use(name + ".grundy-is-excluded", term(at), term(at));
      for (const Vertex to : game.moves(at)) use(name + ".grundy-is-excluded", term(at), term(to));
      use(name + ".grundy-is-least", term(at), numbers[at]);
      expect(fmt::format("({}.grundy {})", name, term(at)), numbers[at]);
    }
  }

  /// The definitions give the expected values, and do not also give their denial.
  void check(const std::string& variables = "") const {
    const auto prove = [&](const std::string& goal) {
      return check_proof(fmt::format("(include {}) (theorem small-case ({}) (=> (and {}) {}) {})",
                                     file_, variables, premises_, goal, steps_),
                         {}, acyclic_definitions);
    };
    const Finding expected = prove("(and " + goals_ + ")");
    EXPECT_EQ(expected.kind, Finding::Kind::Holds) << expected.reason;
    EXPECT_EQ(prove("(not (and " + goals_ + "))").reason, "obligation small-case fails");
  }

  static std::string number(Vertex at) { return std::to_string(std::size_t{at}); }

 private:
  static void for_each_pair(const AcyclicGame& game, const auto& visit) {
    for (Vertex from; from < game.size(); ++from) {
      for (Vertex to; to < game.size(); ++to) {
        visit(from, to, game.any_move(from, [&](Vertex next) { return next == to; }));
      }
    }
  }

  std::string file_;
  std::string premises_ = "true ";
  std::string goals_;
  std::string steps_;
};

TEST(AcyclicDefinitions, OneOrTwoHasTheModelsMovesAndKernels) {
  AcyclicCase small("one-or-two");
  small.expect_moves("heap", one_or_two(7));
  small.expect_z("heap", one_or_two(7));
  small.check();
}

TEST(AcyclicDefinitions, TheSweepFindsTheModelsKernel) {
  const HeapGame game = nim({1, 2});
  const PositionSet kernel = sweep_kernel(game);
  AcyclicCase small("kernel-unique");
  small.pin_graph("dag", game);
  for (std::size_t at = 0; at < game.size(); ++at) {
    for (std::size_t turns = 1; turns <= game.size(); ++turns) small.use("dag.swept-is", turns, at);
    small.expect(fmt::format("(dag.found {})", at), kernel[at]);
  }
  small.check();
}

TEST(AcyclicDefinitions, TheSinkIsAddedAsInTheModel) {
  const HeapGame game("two ends", {1, 2}, {{.from = {1}}});
  AcyclicCase small("misere-sink");
  small.pin("is_misere", true);
  small.pin_graph("dag", game);
  small.expect_z("dag", game);
  small.expect_moves("normal", WithSink(game));
  small.check();
}

TEST(AcyclicDefinitions, GrundyNumbersAndSumsAreTheModels) {
  const HeapGame left = one_or_two(3);
  const HeapGame right = nim({2});
  const Sum sum(left, right);
  const auto pair = [&](Vertex at) {
    return fmt::format("(pair {} {})", at / right.size(), at % right.size());
  };
  AcyclicCase small("sprague-grundy");
  small.pin_graph("left", left);
  small.pin_graph("right", right);
  small.expect_moves("sum", sum, pair);
  small.expect_grundy("left", left);
  small.expect_grundy("sum", sum, pair);
  small.check();
}

TEST(AcyclicDefinitions, XorIsThatOfTheMachine) {
  AcyclicCase small("lib/xor");
  for (unsigned a = 0; a < 8; ++a) {
    for (unsigned b = 0; b < 8; ++b) {
      small.use("xor-is", a, b);
      small.expect(fmt::format("(bit_xor {} {})", a, b), a ^ b);
    }
  }
  small.check();
}

std::string acyclic_array(const Heaps& heaps) {
  std::string array = "beyond_the_heaps";
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    array = fmt::format("(store {} {} {})", array, i, heaps[i]);
  }
  return array;
}

TEST(AcyclicDefinitions, NimHasTheModelsMoves) {
  const HeapGame game = nim({2, 1});
  const auto array = [&](Vertex at) { return acyclic_array(game.heaps(at)); };
  AcyclicCase small("nim");
  small.pin("heaps", 2);
  for (Vertex from; from < game.size(); ++from) {
    for (Vertex to; to < game.size(); ++to) {
      for (const int heap : {0, 1}) small.use("changed-is", array(from), array(to), heap);
    }
  }
  small.expect_moves("nim", game, array);
  small.check("(beyond_the_heaps Position)");
}

TEST(AcyclicDefinitions, NimHasTheModelsFormula) {
  AcyclicCase small("nim");
  small.pin("heaps", 3);
  for (int a = 0; a < 4; ++a) {
    for (int b = 0; b < 4; ++b) small.use("xor-is", a, b);
  }
  for (const Heaps& heaps : {Heaps{0, 0, 0}, {1, 0, 1}, {1, 1, 1}, {1, 2, 3}, {0, 2, 1}}) {
    const std::string array = acyclic_array(heaps);
    for (std::size_t n = 0; n <= heaps.size(); ++n) small.use("totals-are", array, n);
    small.expect("(formula false " + array + ")", is_nim_z(heaps, Convention::Normal));
    small.expect("(formula true " + array + ")", is_nim_z(heaps, Convention::Misere));
  }
  small.check("(beyond_the_heaps Position)");
}

TEST(AcyclicDefinitions, WythoffsPairsAreTheModels) {
  AcyclicCase small("wythoff");
  small.use("phi-is");
  for (std::size_t k = 0; k < 5; ++k) {
    small.use("pair-is", k);
    small.use("times-phi-is", fmt::format("{}.0", k));
    small.use("times-phi-is", fmt::format("(multiple {})", k));
    small.expect(fmt::format("(lower {})", k), wythoff_pair(k).first.get_str());
    small.expect(fmt::format("(upper {})", k), wythoff_pair(k).second.get_str());
  }
  small.check();
}

TEST(AcyclicDefinitions, WythoffAndTheQueenHaveTheModelsMoves) {
  const HeapGame game = wythoff(2, 2);
  const QueenGame queen({2, 2});
  const auto square = [&](Vertex at) {
    return fmt::format("(heaps {} {})", queen.square(at).file, queen.square(at).rank);
  };
  AcyclicCase small("wythoff");
  small.expect_moves("wythoff", game, [&](Vertex at) {
    return fmt::format("(heaps {} {})", game.heaps(at)[0], game.heaps(at)[1]);
  });
  for (Vertex from; from < queen.size(); ++from) {
    for (Vertex to; to < queen.size(); ++to) {
      for (const char* way : {"true false", "false true", "true true"}) {
        small.use("slides-is", way, square(from), square(to));
      }
    }
  }
  small.expect_moves("queen", queen, square);
  small.check();
}

TEST(AcyclicDefinitions, TheUnfoldedTreeHasTheModelsValue) {
  const HeapGame game = one_or_two(4);
  for (const Convention convention : {Convention::Normal, Convention::Misere}) {
    const auto [tree, turns] = unfold(game, convention);
    AcyclicCase small("kernel-is-minimax");
    small.pin("is_misere", convention == Convention::Misere);
    small.pin("start", AcyclicCase::number(game.start()));
    small.pin_graph("dag", game);
    std::vector<std::string> paths(tree.size(), "root");
    for (std::size_t node = 0; node < tree.size(); ++node) {
      small.use("tree.value-is", paths[node]);
      for (const std::size_t child : tree[node].children) {
        const std::string to = AcyclicCase::number(turns[child].position);
        paths[child] = fmt::format("(extended {} {})", paths[node], to);
        small.use("tree.value-is-best", paths[node], to);
      }
    }
    small.expect("(tree.value root)", expectiminimax(tree).get_str() + ".0");
    small.check();
  }
}

TEST(AcyclicDefinitions, TheEmbeddingIsTheModels) {
  const HeapGame game = one_or_two(3);
  const Game embedded = as_gweiqi(game);
  AcyclicCase small("kernel-is-minimax");
  small.pin("is_misere", false);
  small.pin("start", AcyclicCase::number(game.start()));
  small.pin_graph("dag", game);
  small.use("start-is");
  std::string variables;
  for (Vertex from; from < embedded.size(); ++from) {
    const std::string& name = embedded.name(from);  // Like "3:max".
    const std::string vertex = "v" + AcyclicCase::number(from);
    variables += "(" + vertex + " Vertex)";
    small.pin("(position " + vertex + ")", name.substr(0, name.find(':')));
    small.pin("(max_turn " + vertex + ")", name.ends_with("max"));
    small.expect("(game.payoff " + vertex + ")", embedded.payoff(from).get_str() + ".0");
    if (from == embedded.start()) {
      small.expect("(position game.start)", "(position " + vertex + ")");
      small.expect("(max_turn game.start)", "(max_turn " + vertex + ")");
    }
    for (Vertex to; to < embedded.size(); ++to) {
      const bool is_move = std::ranges::any_of(embedded.moves_from(from),
                                               [&](const Move& move) { return move.to == to; });
      for (const bool by_max : {false, true}) {
        small.expect(fmt::format("(game.move {} {} v{})", by_max, vertex, AcyclicCase::number(to)),
                     is_move);
      }
    }
  }
  small.check(variables);
}

}  // namespace
}  // namespace gweiqi::smt
