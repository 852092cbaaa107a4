#include <fmt/format.h>

#include "checks/claims/catalogue.hpp"
#include "checks/claims/game_domain.hpp"
#include "checks/claims/structure_domain.hpp"
#include "model/families/hex.hpp"
#include "model/text/wording.hpp"
#include "properties/theory/laws.hpp"

namespace gweiqi {
namespace {

using enum Verdict;
using Findings = std::vector<Evidence>;

constexpr Count kCases{200, 2'000, 40'000};

GameLaw about_gweiqi(void (*law)(const Game&, const Machine&, const Theory&), Variants variants) {
  const auto bound = [law](const Context& context) -> Law {
    return [law, context](const Game& game, const Budget&) {
      law(game, *context.machine, *context.theory);
    };
  };
  return {.law = bound,
          .variants = std::move(variants),
          .payoffs = Payoffs::WinLoss,
          .labellings = Labellings::Sample};
}

Space<Heaps> heaps(std::size_t count) {
  return {[count](Choices& choices) { return build::heaps(count, choices); },
          counted(count, "heap") + " of up to {}"};
}

/// Each square board with its number of positions and its winning first moves, which can be held
/// against the literature. One board is only part of the claim, and the enumeration refutes.
Findings hex_openings(const Context& context) {
  Findings findings;
  for (std::size_t side = 2; side <= Count{3, 3, 4}.at(context.effort); ++side) {
    const HexGame game(HexBoard(side, side, context.theory->hex_touching), context.budget);
    const PositionSet kernel = context.theory->sweep(game, Convention::Normal, context.budget);
    std::vector<std::string> openings;
    for (const Vertex to : winning_moves(game, kernel, game.start())) {
      openings.push_back(game.move_name(game.start(), to));
    }
    findings.push_back({.method = Method::Exhaustive,
                        .outcome = openings.empty() ? Outcome::Unknown : Outcome::Held,
                        .cases = game.size(),
                        .assumes = {"hex-no-draw"},
                        .scope = fmt::format("positions of {0}x{0}, won by {1}", side,
                                             openings.empty() ? "none" : joined(openings, " ")),
                        .partial = true,
                        .reason = openings.empty() ? "no first move wins" : ""});
  }
  return findings;
}

}  // namespace

const Theory& standard_theory() {
  static const Theory theory;
  return theory;
}

std::vector<Claim> strategy_claims() {
  const Space<NormalForm> forms{build::normal_form, "up to {} strategies", "3 payments", 2};
  const Space<GameTree> trees{build::zero_sum_tree, "up to {} leaves",
                              "3 payments, no forced move"};
  const Space<GameTree> gambles{build::chance_tree, "up to {} leaves",
                                "2 payments, 2 odds, no forced move"};
  const Space<GameTree> crowds{build::many_player_tree, "up to {} leaves",
                               "3 players, 2 payoffs, no forced move"};
  const Space<PositionalGame> merging{build::positional_game, "up to {} inner positions",
                                      "2 a level"};
  const Space<Levels> endless{build::levels, "up to {} inner positions", "3 a level"};

  const StructureLaw below = about(law::maximin_below_minimax, forms);
  const StructureLaw saddle = about(law::always_saddle, forms);
  const StructureLaw zermelo = about(law::zermelo, trees);
  const StructureLaw forgetful = about(law::zermelo_forgetful, merging);
  const StructureLaw duration = about(law::finite_duration, endless);
  const StructureLaw match = about(law::return_match, gambles);
  const StructureLaw chance = about(law::chance_determined, gambles);
  const StructureLaw kuhn = about(law::kuhn, crowds);

  // A game of n plays has up to 2^(n-1) pairs of strategies, and three vertices give 13 plays.
  constexpr std::uint64_t kMostPlays = 13;
  GameLaw any_gweiqi = about_gweiqi(law::zermelo_for_gweiqi, Variants::all());
  any_gweiqi.scope = "gweiqi";
  GameLaw plain_gweiqi = about_gweiqi(law::zermelo_for_gweiqi, {});
  plain_gweiqi.scope = "plain gweiqi";
  plain_gweiqi.partial = true;
  GameLaw positional = about_gweiqi(law::gweiqi_is_positional, Variants::all());
  positional.history = true;
  positional.payoffs = Payoffs::Levels;
  positional.labellings = Labellings::All;
  return {
      {"maximin-below-minimax",
       "In a finite normal form, max-min is at most min-max",
       Proved,
       {by_random(below, kCases, 14), by_enumeration(below, {5, 6, 7}),
        by_proof("maximin-below-minimax")}},
      {"always-saddle",
       "Max-min always equals min-max",
       Refuted,
       {by_random(saddle, kCases, 8), by_enumeration(saddle, 6)}},
      {"zermelo",
       "In a finite game tree, gweiqi's included, max-min and min-max equal the minimax value",
       Proved,
       {by_random(zermelo, kCases, 10), by_enumeration(zermelo, {4, 4, 5}),
        by_random(any_gweiqi.with_plays(kMostPlays), {30, 300, 5'000}, 6),
        by_enumeration(plain_gweiqi, {2, 3, 3}), by_proof("zermelo", {"rules-agree"})}},
      {"zermelo-forgetful",
       "Max-min and min-max equal the minimax value even if strategies see only the position",
       Refuted,
       {by_random(forgetful, kCases, 8), by_enumeration(forgetful, 7)}},
      {"gweiqi-is-positional",
       "As a positional game, a gweiqi keeps its plays and its value",
       Proved,
       {by_random(positional.with_plays(200), {50, 500, 10'000}, 7), by_enumeration(positional, 2),
        by_proof("gweiqi-is-positional", {"rules-agree"})}},
      {"finite-duration",
       "With finite levels, a potentially finite game is of finite duration",
       Proved,
       {by_random(duration, kCases, 12), by_enumeration(duration, {3, 4, 5}),
        by_proof("finite-duration")}},
      {"return-match",
       "Over a game and its return game, best play secures at least 0",
       Proved,
       {by_random(match, kCases, 10), by_enumeration(match, {3, 4, 5}), by_proof("return-match")}},
      {"chance-determined",
       "With chance moves, expectiminimax equals max-min and min-max of the expected payment",
       Proved,
       {by_random(chance, kCases, 10), by_enumeration(chance, {4, 4, 5}),
        by_proof("chance-determined")}},
      {"kuhn",
       "With n players, backward induction gives a pure Nash equilibrium",
       Proved,
       {by_random(kuhn, kCases, 12), by_enumeration(kuhn, {3, 3, 4}), by_proof("kuhn")}},
  };
}

std::vector<Claim> kernel_claims() {
  const Space<Game> dags{build::dag, "", "moves only to later vertices"};
  const StructureLaw unique = about(law::kernel_unique, dags);
  const StructureLaw cycles = about(law::has_kernel, Space<Game>{build::digraph});
  const StructureLaw minimax = about(law::kernel_is_minimax, dags);
  const StructureLaw sink = about(law::misere_sink, dags);
  const StructureLaw grundy =
      about(law::sprague_grundy, Space<GraphPair>{build::two_dags, "two DAGs up to {} vertices",
                                                  "moves only to later vertices"});
  const StructureLaw draw =
      about(law::hex_no_draw, Space<FullBoard>{build::full_board, "sides up to {}"});
  const StructureLaw first =
      about(law::hex_first_player, Space<BoardSize>{build::board_size, "boards up to {} cells"});
  return {
      {"kernel-unique",
       "A DAG has exactly one stable and dominant set, and the sweep finds it",
       Proved,
       {by_random(unique, kCases, 12), by_enumeration(unique, {5, 6, 7}),
        by_proof("kernel-unique")}},
      {"kernel-with-cycles",
       "Every digraph has a kernel",
       Refuted,
       {by_random(cycles, kCases, 6), by_enumeration(cycles, 4)}},
      {"kernel-is-minimax",
       "The sweep, minimax on the unfolded tree and the embedding into gweiqi agree",
       Proved,
       {by_random(minimax, kCases, 10), by_enumeration(minimax, {5, 6, 6}),
        by_proof("kernel-is-minimax", {"rules-agree"})}},
      {"misere-sink",
       "An added sink turns the misere rule into the normal one",
       Proved,
       {by_random(sink, kCases, 30), by_enumeration(sink, {5, 6, 7}), by_proof("misere-sink")}},
      {"sprague-grundy",
       "The Grundy number of a sum is the XOR of its parts', and is 0 exactly on Z-positions",
       Proved,
       {by_random(grundy, kCases, 14), by_enumeration(grundy, {3, 4, 5}),
        by_proof("sprague-grundy")}},
      {"one-or-two",
       "Taking 1 or 2 from a heap, Z is at 0 mod 3, and under misere at 1 mod 3",
       Proved,
       {by_sweep(about(law::one_or_two, heaps(1)), {1'000, 100'000, 1'000'000}),
        by_proof("one-or-two")}},
      {"nim",
       "Z is where the heaps XOR to 0; misere reverses that when no heap exceeds 1",
       Proved,
       {by_sweep(about(law::nim, heaps(4)), {7, 15, 31}),
        by_sweep(about(law::nim, heaps(8)), {2, 3, 5}), by_proof("nim")}},
      {"wythoff",
       "Z is at (floor(k phi), floor(k phi^2)) and mirrored; Isaacs' game is the same graph",
       Proved,
       {by_sweep(about(law::wythoff, heaps(2)), {100, 500, 700}), by_proof("wythoff")}},
      {"hex-no-draw",
       "A full Hex board has exactly one winner",
       Proved,
       {by_random(draw, kCases, 8), by_enumeration(draw, {3, 4, 4}), by_proof("hex-no-draw")}},
      {"hex-first-player",
       "The first player wins square Hex; otherwise the shorter crossing wins, even moving second",
       Proved,
       {by_enumeration(first, {9, 12, 15}), hex_openings, by_proof("hex-first-player")}},
  };
}

}  // namespace gweiqi
