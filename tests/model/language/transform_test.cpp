#include <gweiqi/model.hpp>

#include <gmock/gmock.h>

#include <filesystem>

#include "model/core/random.hpp"
#include "model/language/apply.hpp"
#include "model/language/read_claim.hpp"
#include "model/text/text_file.hpp"

namespace gweiqi {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using testing::StrEq;
using testing::ThrowsMessage;

/// The transform that keeps u -> v where `condition` holds.
ClaimFile keeping(const std::string& condition) {
  return parse_claim(
      "transform t\nfrom positional owners\nto positional\npreserves value\n"
      "vertex s(v) pays payoff(v)\nstart s(start)\nmove s(u) -> s(v) if " +
      condition);
}

Game ring(std::size_t size) {
  GameSpec spec;
  for (Vertex v; v < size; ++v) {
    spec.payoff.emplace_back(v % 7);
    spec.moves.push_back({v, Vertex((v + 1) % size)});
  }
  return Game(spec);
}

TEST(TransformFile, RejectsEachIllFormedFileWithTheErrorOnItsFirstLine) {
  std::size_t files = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(GWEIQI_SOURCE_DIR "/tests/data/ill-formed-transforms")) {
    const std::string path = entry.path();
    const std::string text = read_text(path);
    EXPECT_THAT(
        [&] { read_claim(path); },
        ThrowsMessage<InputError>(StartsWith(path + ':' + text.substr(2, text.find('\n') - 1))));
    ++files;
  }
  EXPECT_GE(files, 20);
}

TEST(TransformFile, PutsTheCaretUnderTheCause) {
  EXPECT_THAT([] { parse_claim("\r\n\tvertex 黒é(v) pay 1\x1b\r\n", "f"); },
              ThrowsMessage<InputError>(
                  StrEq("f:2:15: expected \"pays\", but found \"pay\"; did you mean \"pays\"?\n"
                        "   vertex 黒é(v) pay 1\\x1b\n"
                        "                 ^")));
}

TEST(TransformFile, ReadsWhatEditorsAndPeopleWrite) {
  const ClaimFile transform = parse_claim(
      "\xEF\xBB\xBF\r\n\r\nmove Max 黒(é)->été if é=START # why\r\n  Transform 2-tags\r\n"
      "from Per-Player\r\nto situational owners\r\npreserves value at-least\r\n"
      "vertex 黒( v ) pays \"-1/3\"\r\nvertex été pays 2.5e-1\r\nstart 黒(start)");
  EXPECT_EQ(transform.name, "2-tags");
  EXPECT_EQ(transform.preserves, Preserved::ValueAtLeast);
  EXPECT_EQ(transform.target->moves.at(0).number, 3);
  const Game source = parse_game(R"({"start":1,"payoff":[0,0],"moves":[],"ko":"per-player"})");
  EXPECT_EQ(write_game(apply_transform(transform, source).game),
            R"x({"start":"黒(1)","payoff":{"黒(0)":"-1/3","黒(1)":"-1/3","été":0.25},)x"
            R"x("moves":[["黒(1)","été","max"]],"ko":"situational"})x");
}

TEST(TransformFile, LimitsItsSizeAndNesting) {
  EXPECT_THAT([] { parse_claim(std::string(kClaimFileBytes + 1, '\n')); },
              ThrowsMessage<InputError>(HasSubstr("size limit")));
  std::string nots;
  for (int i = 0; i < 10'000; ++i) nots += "not ";
  EXPECT_THAT([&] { keeping(nots + "u = v"); },
              ThrowsMessage<InputError>(HasSubstr("nesting limit")));
}

TEST(TransformFile, BuildsInTheFilesAsTheyStand) {
  ASSERT_GE(builtin_claims().size(), 4);
  for (const auto& [name, text] : builtin_claims()) {
    const std::string word(name);
    std::filesystem::path path = GWEIQI_SOURCE_DIR "/model/language/builtin/" + word;
    if (!exists(path.replace_extension(".claim"))) path.replace_extension(".transform");
    EXPECT_EQ(text, read_text(path));
    EXPECT_EQ(read_claim(word).name, name);
  }
  EXPECT_THAT([] { read_claim("flip-tags"); },
              ThrowsMessage<InputError>(HasSubstr("did you mean \"flip-tag\"?")));
}

TEST(ApplyTransform, FlipTagLosesTheValueAndTheRepairKeepsIt) {
  const Game game = parse_game(
      R"({"start":"o","payoff":{"o":1,"a":0},"moves":[["o","a"],["a","o"]],"ko":"per-player"})");
  const Game tagged = apply_transform(read_claim("mover-tag"), game).game;
  const Game plain = apply_transform(read_claim("drop-owners"), tagged).game;
  EXPECT_EQ(reference_value(game), 1);
  EXPECT_EQ(reference_value(apply_transform(read_claim("flip-tag"), game).game), 0);
  EXPECT_EQ(count_plays(tagged), count_plays(game));
  EXPECT_EQ(reference_value(plain), 1);
  EXPECT_FALSE(plain.has_owners());
}

TEST(ApplyTransform, MapsTargetVerticesBack) {
  const Transformed target = apply_transform(
      read_claim("add-start"),
      parse_game(R"({"start":null,"empty_payoff":7,"payoff":[1,2],"moves":[[1,0]]})"));
  EXPECT_EQ(target.origins, (std::vector<Origin>{{0, {}}, {1, Vertex(0)}, {1, Vertex(1)}}));
  EXPECT_EQ(target.game.spec().payoff, (std::vector<Rational>{7, 1, 2}));
  EXPECT_EQ(target.erase_tags({Vertex(0), kPass, Vertex(2), kPass, kPass}),
            (Play{kPass, Vertex(1), kPass, kPass}));
}

TEST(ApplyTransform, RefusesAGameOutsideItsRules) {
  for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("start":0,"moves":[]})", "has positional ko"},
           {R"("ko":"per-player","start":0,"moves":[[0,1,"min"]]})", "owned moves"},
           {R"("ko":"per-player","start":null,"empty_payoff":0,"moves":[]})", "a free start"},
           {R"("ko":"per-player","start":0,"moves":[],"first":"min"})", "Min first"},
           {R"("ko":"per-player","start":0,"moves":[],"history":[null]})", "a history"}}) {
    const Game game = parse_game(R"({"payoff":[0,1],)" + rest);
    EXPECT_THAT([&] { apply_transform(read_claim("flip-tag"), game); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

// The evaluator skips bindings that cannot apply. Here each condition is also written in C++ and
// asked of every pair.
TEST(ApplyTransform, KeepsExactlyTheMovesThatMeetTheCondition) {
  Game game;
  const auto max = [&](Vertex u, Vertex v) { return game.has_move(Player::Max, u, v); };
  const auto min = [&](Vertex u, Vertex v) { return game.has_move(Player::Min, u, v); };
  const auto move = [&](Vertex u, Vertex v) { return max(u, v) || min(u, v); };
  const auto pay = [&](Vertex v) { return game.payoff(v); };
  const auto exists = [&](const std::function<bool(Vertex)>& test) {
    bool found = false;
    for (Vertex w; w < game.size(); ++w) found = found || test(w);
    return found;
  };
  using V = Vertex;
  const V o(0);
  const std::vector<std::pair<std::string, std::function<bool(V, V)>>> cases = {
      {"max_move(v, u) or min_move(u, v) and v != start",
       [&](V u, V v) { return max(v, u) || (min(u, v) && v != o); }},
      {"not move(u, v) and not (u != start and not move(start, v))",
       [&](V u, V v) { return !move(u, v) && (u == o || move(o, v)); }},
      {"exists w (move(u, w) and move(w, v))",
       [&](V u, V v) { return exists([&](V w) { return move(u, w) && move(w, v); }); }},
      {"move(u, v) and not exists w (move(u, w) and payoff(w) > payoff(v))",
       [&](V u, V v) {
         return move(u, v) && !exists([&](V w) { return move(u, w) && pay(w) > pay(v); });
       }},
      {"exists u (move(v, u) and not exists v (min_move(u, v)))",
       [&](V, V v) {
         return exists([&](V a) { return move(v, a) && !exists([&](V b) { return min(a, b); }); });
       }},
      {"payoff(u) <= 1 and payoff(v) != lowest or highest < payoff(start)",
       [&](V u, V v) { return pay(u) <= 1 && exists([&](V w) { return pay(w) < pay(v); }); }}};
  for (const auto& [text, meant] : cases) {
    const ClaimFile transform = keeping(text);
    for (std::uint64_t index = 0; index < 100; ++index) {
      Random random(1, index);
      GameSpec spec;
      spec.payoff.resize(1 + random.below(8));
      for (Rational& payoff : spec.payoff) payoff = random.between(0, 3);
      for (std::size_t i = random.below(16); i > 0; --i) {
        const Move added{V(random.below(spec.payoff.size())), V(random.below(spec.payoff.size())),
                         static_cast<Owner>(random.below(3))};
        if (added.from != added.to) spec.moves.push_back(added);
      }
      game = Game(spec);
      const Game target = apply_transform(transform, game).game;
      for (V u; u < game.size(); ++u) {
        for (V v; v < game.size(); ++v) {
          ASSERT_EQ(target.has_move(Player::Min, u, v), u != v && meant(u, v)) << text << game;
        }
      }
    }
  }
}

TEST(ApplyTransform, DoesLinearWorkOnASparseGameWhereMovesGuardALine) {
  const Game game = ring(20'000);
  const Budget linear = Budget().with_work(60 * game.size());
  for (const char* condition :
       {"move(v, u)", "exists w (move(u, w) and move(w, v))", "not (not move(u, v) or u = v)",
        "move(u, v) and not exists w (payoff(w) > 9)", "min_move(u, v) and u = u or u = v"}) {
    EXPECT_EQ(apply_transform(keeping(condition), game, linear).game.moves().size(), game.size());
  }
  EXPECT_THROW(apply_transform(keeping("payoff(u) > 9"), game, linear), LimitReached);
  EXPECT_THAT([&] { apply_transform(keeping("u != v"), game, Budget{.memory = 4 << 20}); },
              ThrowsMessage<LimitReached>(HasSubstr("memory limit")));
}

}  // namespace
}  // namespace gweiqi
