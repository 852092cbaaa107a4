// Every public header, type, function and field of release 0.1, used as a user would. Designated
// initialisers keep the order of the fields.
#include <gweiqi/budget.hpp>
#include <gweiqi/check_options.hpp>
#include <gweiqi/check_solver.hpp>
#include <gweiqi/error.hpp>
#include <gweiqi/game.hpp>
#include <gweiqi/game_file.hpp>
#include <gweiqi/game_options.hpp>
#include <gweiqi/generators.hpp>
#include <gweiqi/literal_rules.hpp>
#include <gweiqi/machine.hpp>
#include <gweiqi/model.hpp>
#include <gweiqi/reference.hpp>
#include <gweiqi/testing.hpp>
#include <gweiqi/variants.hpp>

#include <rapidcheck.h>

#include <cstdio>
#include <fstream>
#include <sstream>

using namespace gweiqi;

namespace {

constexpr Vertex kO(0);
constexpr Vertex kA(1);

/// o <-> a, where o pays 1 and a pays 0.
Game two_cycle(Ko ko = Ko::Positional, std::vector<Step> history = {}) {
  return Game(GameSpec{.payoff = {1, 0},
                       .moves = {{kO, kA}, {kA, kO}},
                       .ko = ko,
                       .history = std::move(history),
                       .names = {"o", "a"}});
}

GameSpec every_variant() {
  return {.payoff = {Rational(1, 2), -3},
          .moves = {{.from = kO, .to = kA, .owner = Owner::Max}, {kA, kO, Owner::Min}},
          .start = std::nullopt,
          .empty_payoff = 7,
          .ko = Ko::Situational,
          .first = Player::Min,
          .history = {kO, kPass},
          .names = {"o", "a"}};
}

/// Max begins, Min may only pass, nothing is barred, and three passes end the game.
struct HouseRules : Machine {
  State initial(const Game& game) const override {
    return {.at = game.start(), .to_move = Player::Max, .passes = 0, .bars = Bars(game.size())};
  }
  bool is_over(const State& state) const override { return state.passes >= 3; }
  bool allows(const Game& game, const State& state, Step step) const override {
    return (!step || state.to_move == Player::Max) && Machine::allows(game, state, step);
  }
  State after(const Game& game, const State& state, Step step) const override {
    State next = Machine::after(game, state, step);
    next.bars = state.bars;
    return next;
  }
};

struct MinOnlyPasses : Machine {
  bool allows(const Game& game, const State& state, Step step) const override {
    return (!step || state.to_move == Player::Max) && Machine::allows(game, state, step);
  }
};

Rational right_solver(const Game& game) { return reference_value(game); }

static_assert(std::is_same_v<Rational, mpq_class>);
static_assert(std::is_same_v<Step, std::optional<Vertex>>);
static_assert(std::is_same_v<Play, std::vector<Step>>);
static_assert(std::is_same_v<Budget::Clock, std::chrono::steady_clock>);
static_assert(std::has_virtual_destructor_v<Machine>);
static_assert(opponent(Player::Max) == Player::Min && opponent(Player::Min) == Player::Max);
static_assert(only(Player::Max) == Owner::Max && only(Player::Min) == Owner::Min);
static_assert(kPlayers[0] == Player::Max && kPlayers[1] == Player::Min);
static_assert(kKoRules[0] == Ko::Positional && kKoRules[1] == Ko::PerPlayer &&
              kKoRules[2] == Ko::Situational);
static_assert(!kPass.has_value() && Vertex() == 0U && ++Vertex(4) == 5U);

}  // namespace

TEST(Errors, AreRuntimeErrorsWithAMessage) {
  const auto message = [](const std::runtime_error& error) { return std::string(error.what()); };
  EXPECT_EQ(message(InputError("a")) + message(LimitReached("b")) + message(InternalError("c")),
            "abc");
}

TEST(Budgets, RunOut) {
  std::atomic<bool> stop = false;
  Budget budget{.work = 10, .deadline = Budget::Clock::time_point::max(), .memory = 100};
  budget.stop = &stop;
  EXPECT_FALSE(budget.interrupted() || budget.expired());
  EXPECT_NO_THROW(budget.check());
  EXPECT_EQ(budget.with_work(3).work, 3U);
  EXPECT_EQ(budget.with_work(30).work, 10U);
  EXPECT_LT(budget.within(1000).deadline, budget.deadline);
  EXPECT_TRUE(Budget{.deadline = Budget::Clock::time_point::min()}.expired());

  Meter meter(budget);
  meter.spend();
  meter.spend(4);
  EXPECT_EQ(meter.spent(), 5U);
  meter.allocate(60);
  meter.release(60);
  EXPECT_NO_THROW(meter.allocate(60));
  EXPECT_THROW(meter.allocate(60), LimitReached);
  EXPECT_THROW(meter.spend(6), LimitReached);

  stop = true;
  EXPECT_TRUE(budget.interrupted() && budget.expired());
  EXPECT_THROW(budget.check(), LimitReached);
}

TEST(Games, ShowTheirParts) {
  const Game game(every_variant());
  EXPECT_TRUE(game.spec() == every_variant());
  EXPECT_EQ(game.size(), 2U);
  EXPECT_FALSE(game.start());
  EXPECT_TRUE(game.ko() == Ko::Situational && game.first() == Player::Min);
  EXPECT_TRUE(game.history() == (Play{kO, kPass}));
  EXPECT_TRUE(game.payoff(kO) == Rational(1, 2) && game.payoff(std::nullopt) == 7);
  EXPECT_EQ(game.name(kA) + game.name(kPass) + Game().name(kO), "apass0");

  const std::span<const Move> moves = game.moves_from(kA);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_TRUE(moves[0] == game.moves().at(1));
  EXPECT_TRUE(moves[0].open_to(Player::Min) && !moves[0].open_to(Player::Max));
  EXPECT_TRUE(game.has_move(Player::Max, kO, kA) && !game.has_move(Player::Min, kO, kA));
  EXPECT_TRUE(game.has_owners() && !two_cycle().has_owners());
}

TEST(Games, ArePlainByDefaultAndChecked) {
  const Game game;
  EXPECT_TRUE(game == Game(GameSpec{.payoff = {0}}));
  EXPECT_TRUE(game.start() == Step(kO) && game.ko() == Ko::Positional &&
              game.first() == Player::Max);
  const Game repeated(
      GameSpec{.payoff = {0, 0}, .moves = {{kO, kA, Owner::Max}, {kO, kA, Owner::Min}}});
  EXPECT_TRUE(repeated.moves() == (std::vector<Move>{{kO, kA, Owner::Both}}));
  EXPECT_THROW(Game(GameSpec{.payoff = {0}, .moves = {{kO, kO}}}), InputError);
  EXPECT_THROW(two_cycle(Ko::Positional, {kA, kO}), InputError);
}

TEST(Files, AreReadAndWritten) {
  const Game game(every_variant());
  EXPECT_TRUE(parse_game(write_game(game)) == game);
  EXPECT_TRUE(parse_game("digraph { start=o; o [payoff=1]; a [payoff=0]; o -> a -> o }") ==
              two_cycle());
  EXPECT_THROW(parse_game("{", "broken.json"), InputError);

  std::ostringstream printed;
  printed << game;
  EXPECT_EQ(printed.str(), write_game(game));
  const std::string path = "consumer-game.json";
  std::ofstream(path) << game;
  EXPECT_TRUE(read_game(path) == game);
  ASSERT_EQ(std::remove(path.c_str()), 0);
  EXPECT_THROW(read_game(path), InputError);
}

TEST(LiteralRules, JudgePlays) {
  const Game game = two_cycle();
  const Play play = {kO, kA, kPass, kPass};
  EXPECT_FALSE(first_violation(game, play));
  EXPECT_EQ(play_length(game, play), 3U);
  EXPECT_TRUE(play_payoff(game, play) == 0);
  EXPECT_TRUE(first_violation(game, {kO, kA, kO, kPass, kPass}) ==
              (Violation{.index = 2, .rule = 7}));
  EXPECT_TRUE(opening(two_cycle(Ko::Positional, {kPass})) == (Play{kO, kPass}));
}

TEST(Machines, StepThroughAGame) {
  const Game game = two_cycle();
  const Machine& machine = standard_machine();
  Bars bars(2);
  EXPECT_TRUE(bars.bytes() != Bars().bytes() && !bars.has(Player::Max, kO));
  for (const Player player : kPlayers) bars.add(player, kO);
  EXPECT_TRUE(bars.has(Player::Max, kO) && !bars.has(Player::Max, kA));

  const State start = machine.initial(game);
  EXPECT_TRUE(start == (State{.at = kO, .to_move = Player::Max, .passes = 0, .bars = bars}));
  EXPECT_TRUE(machine.legal_steps(game, start) == (Play{kPass, kA}));
  const State next = machine.after(game, start, kA);
  const State current = machine.current(two_cycle(Ko::Positional, {kA}));
  EXPECT_TRUE(next == current);
  EXPECT_EQ(std::hash<State>()(next), std::hash<State>()(current));
  EXPECT_FALSE(machine.allows(game, next, kO) || machine.is_over(next));
  std::vector<Step> steps = {kA};
  machine.add_legal_steps(game, next, steps);
  EXPECT_TRUE(steps == (Play{kA, kPass}));
  EXPECT_TRUE(machine.is_over(machine.after(game, machine.after(game, next, kPass), kPass)));
}

TEST(Machines, CanOverrideEachRule) {
  const HouseRules house;
  const Machine& machine = house;
  const Game game = two_cycle(Ko::Positional, {kA, kPass});
  State state = machine.current(game);
  EXPECT_TRUE(state.bars == Bars(2));
  EXPECT_TRUE(machine.legal_steps(game, state) == (Play{kPass, kO}));
  state = machine.after(game, state, kPass);
  EXPECT_TRUE(machine.legal_steps(game, state) == Play{kPass});
}

TEST(TheReference, SolvesAndCounts) {
  const Game game = two_cycle();
  Reference reference(game);
  EXPECT_TRUE(reference.value() == 0);
  EXPECT_TRUE(reference.value(State{.at = kO, .passes = 1, .bars = Bars(2)}) == 1);
  EXPECT_TRUE(reference.best_play() == (Play{kO, kPass, kA, kPass, kPass}));
  EXPECT_TRUE(reference_value(two_cycle(Ko::PerPlayer)) == 1);
  EXPECT_TRUE(count_plays(game) == (PlayCount{.plays = 3, .longest = 4}));
  EXPECT_THROW(reference_value(game, Budget().with_work(1)), LimitReached);

  for (const bool go_on : {true, false}) {
    int plays = 0;
    for_each_play(game, [&](const Play& play) {
      EXPECT_FALSE(first_violation(game, play));
      ++plays;
      return go_on;
    });
    EXPECT_EQ(plays, go_on ? 3 : 1);
  }
}

TEST(TheReference, FollowsADerivedMachine) {
  const Game game = two_cycle();
  const MinOnlyPasses machine;
  EXPECT_TRUE(Reference(game, {}, machine).value() == 1);
  EXPECT_TRUE(reference_value(game, {}, machine) == 1);
  EXPECT_TRUE(count_plays(game, {}, machine).plays == 2);
  int plays = 0;
  const auto count = [&](const Play&) { return ++plays > 0; };
  for_each_play(game, count, {}, machine);
  EXPECT_EQ(plays, 2);
}

TEST(ClassesOfGames, ContainWhatTheyAllow) {
  const Game game(every_variant());
  EXPECT_TRUE(Variants().contains(two_cycle()) && !Variants().contains(game));
  EXPECT_TRUE(Variants::all().contains(game));
  const Variants variants{.ko = {Ko::Situational},
                          .owners = true,
                          .fixed_start = false,
                          .free_start = true,
                          .min_first = true};
  const std::vector<RuleSet> sets = variants.rule_sets();
  const RuleSet last{.ko = Ko::Situational, .free_start = true, .first = Player::Min};
  ASSERT_EQ(sets.size(), 2U);
  EXPECT_TRUE(sets[1].ko == last.ko && sets[1].free_start == last.free_start &&
              sets[1].first == last.first);

  GameOptions options{.variants = variants,
                      .max_vertices = 2,
                      .max_payoff = 7,
                      .win_loss = false,
                      .fractions = true,
                      .history = true,
                      .max_plays = 100};
  EXPECT_TRUE(options.admits(game));
  options.max_payoff = 2;
  EXPECT_FALSE(options.admits(game));
}

TEST(Generators, KeepToTheirOptions) {
  const GameOptions options{.variants = Variants::all(), .max_vertices = 3, .win_loss = true};
  const rc::Gen<Game> generator = games(options);
  EXPECT_TRUE(rc::check([&] { RC_ASSERT(options.admits(*generator)); }));
  EXPECT_TRUE(rc::check([](const Game& game) { RC_ASSERT(GameOptions().admits(game)); }));
  EXPECT_TRUE(Variants().contains(rc::Arbitrary<Game>::arbitrary()(rc::Random(1)).value()));
}

TEST(Generators, Shrink) {
  const Game game = parse_game(R"({"start":0,"payoff":[1,0,1],"moves":[[0,1],[1,2],[2,0]]})");
  const auto has_a_move = [](const Game& smaller) { return !smaller.moves().empty(); };
  for (const Game& shrunk :
       {shrink_game(game, has_a_move), shrink_game(game, has_a_move, {.win_loss = true})}) {
    EXPECT_EQ(shrunk.size(), 2U);
    EXPECT_EQ(shrunk.moves().size(), 1U);
  }
}

TEST(Campaigns, PassARightSolver) {
  const CheckOptions options{.limits = {.max_vertices = 4},
                             .deep = false,
                             .hard = false,
                             .tolerance = 1,
                             .seed = 1,
                             .games = 50};
  const CheckResult result =
      check_solver([](const Game& game) -> Rational { return right_solver(game) + 1; }, options);
  EXPECT_TRUE(result.passed) << result.report;
  EXPECT_EQ(result.games, 50U);
  EXPECT_FALSE(result.counterexample);
}

TEST(Campaigns, FailAWrongSolver) {
  const auto wrong = [](const Game& game) -> Rational { return right_solver(game) + 1; };
  const CheckResult result = check_solver(wrong);
  EXPECT_FALSE(result.passed || result.report.empty());
  ASSERT_TRUE(result.counterexample);
  EXPECT_EQ(result.counterexample->size(), 1U);
  EXPECT_FALSE(passes_check(wrong));
}

TEST(Campaigns, TakeEachKindOfNumber) {
  const CheckOptions options{.limits = {.max_vertices = 4}, .games = 50};
  EXPECT_TRUE(passes_check(right_solver, options));
  EXPECT_TRUE(passes_check([](const Game& game) { return right_solver(game).get_d(); }, options));
  EXPECT_TRUE(passes_check([](const Game& game) { return right_solver(game).get_num().get_si(); },
                           options));
  EXPECT_TRUE(exact_value(-0.375) == Rational(-3, 8));
  EXPECT_THROW(exact_value(std::numeric_limits<double>::infinity()), InputError);
}
