#include "model/language/difference.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/game_file.hpp>
#include <gweiqi/reference.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_set>

#include "model/io/notation.hpp"

namespace gweiqi {
namespace {

/// Plays both games side by side, breadth first. Passes finish any opening, so the plays match one
/// to one exactly if the legal steps do after each opening, and the payoffs at each end.
class SideBySide {
 public:
  SideBySide(Difference& found, const Budget& budget) : found_(found), meter_(budget) {}

  bool differ() {
    if (target_.erase_tags(opening(target_.game)) != opening(source_)) {  // They start apart.
      return report(Difference::Kind::ExtraPlay, std::nullopt,
                    {finished(opening(target_.game), kPass)});
    }
    add({rules_.initial(source_), rules_.initial(target_.game), nullptr});
    for (std::size_t next = 0; next < openings_.size();) {  // The list grows on the way.
      if (differ_after(openings_[next++])) return true;
    }
    return false;
  }

 private:
  struct Opening {
    State source;
    State target;
    const Opening* before;
    Step last;  // In the target.
  };
  struct ByStates {
    std::size_t operator()(const Opening* a) const {
      return 31 * std::hash<State>()(a->source) + std::hash<State>()(a->target);
    }
    bool operator()(const Opening* a, const Opening* b) const {
      return a->source == b->source && a->target == b->target;
    }
  };

  void add(Opening next) {
    meter_.spend();
    openings_.push_back(std::move(next));
    if (seen_.insert(&openings_.back()).second) {
      meter_.allocate(2 * sizeof(Opening) + target_.game.size());
    } else {
      openings_.pop_back();
    }
  }

  Play entries(const Opening& last) const {
    Play play;
    for (const Opening* at = &last; at->before != nullptr; at = at->before) {
      play.push_back(at->last);
    }
    if (target_.game.start()) play.push_back(target_.game.start());
    std::ranges::reverse(play);
    return play;
  }

  static Play finished(Play play, Step step) {
    play.push_back(step);
    while (play.size() < 2 || play.back() != kPass || play[play.size() - 2] != kPass) {
      play.push_back(kPass);
    }
    return play;
  }

  bool report(Difference::Kind kind, std::optional<Play> source_play,
              std::vector<Play> target_plays) {
    found_.kind = kind;
    found_.source_play = std::move(source_play);
    found_.target_plays = std::move(target_plays);
    return true;
  }

  /// The target's `step` has no source step to itself; `rival` may erase to the same.
  bool report_surplus(const Opening& at, Step step, Step rival) {
    const Play play = finished(entries(at), step);
    const Play erased = target_.erase_tags(play);
    if (first_violation(source_, erased))
      return report(Difference::Kind::ExtraPlay, std::nullopt, {play});
    return report(Difference::Kind::TwinPlays, erased, {finished(entries(at), rival), play});
  }

  bool differ_after(const Opening& at) {
    if (rules_.is_over(at.source)) {
      return source_.payoff(at.source.at) != target_.game.payoff(at.target.at) &&
             report(Difference::Kind::Payoff, target_.erase_tags(entries(at)), {entries(at)});
    }
    std::vector<Step> lifted(source_.size());  // The target's move for each of the source's.
    for (const Step step : rules_.legal_steps(target_.game, at.target)) {
      const Step erased = step ? target_.origins[*step].source : kPass;
      if (step) {
        if (!erased || !rules_.allows(source_, at.source, erased)) {
          return report_surplus(at, step, kPass);
        }
        if (lifted[*erased]) return report_surplus(at, step, lifted[*erased]);
        lifted[*erased] = step;
      }
      add({rules_.after(source_, at.source, erased), rules_.after(target_.game, at.target, step),
           &at, step});
    }
    for (const Step step : rules_.legal_steps(source_, at.source)) {
      if (step && !lifted[*step]) {
        return report(Difference::Kind::MissingPlay,
                      finished(target_.erase_tags(entries(at)), step), {});
      }
    }
    return false;
  }

  Difference& found_;
  const Game& source_ = found_.source;
  const Transformed& target_ = found_.target;
  const Machine& rules_ = standard_machine();
  Meter meter_;
  std::deque<Opening> openings_;
  std::unordered_set<const Opening*, ByStates, ByStates> seen_;
};

/// Whether some target play begins with `begun` and erases to `wanted`, by the literal rules.
bool can_lift(const Transformed& target, const Play& wanted, Play& begun) {
  const Play erased = target.erase_tags(begun);
  if (std::ranges::mismatch(erased, wanted).in1 != erased.end()) return false;
  const std::optional<Violation> violation = first_violation(target.game, begun);
  if (!violation) return erased == wanted;
  if (violation->index < begun.size()) return false;
  for (Vertex v; v <= target.game.size(); ++v) {
    begun.push_back(v < target.game.size() ? Step(v) : kPass);
    if (can_lift(target, wanted, begun)) return true;
    begun.pop_back();
  }
  return false;
}

/// Checks what Difference::Kind says of the plays, without the state machine that found them.
bool replays(const Difference& found) {
  const std::vector<Play>& plays = found.target_plays;
  const auto is_legal = [&](const Play& play) { return !first_violation(found.target.game, play); };
  const auto matches = [&](const Play& play) {
    return found.target.erase_tags(play) == found.source_play;
  };
  if (found.source_play && first_violation(found.source, *found.source_play)) return false;
  if (!std::ranges::all_of(plays, is_legal)) return false;
  Play begun = opening(found.target.game);
  switch (found.kind) {
    case Difference::Kind::MissingPlay: return !can_lift(found.target, *found.source_play, begun);
    case Difference::Kind::ExtraPlay:
      return first_violation(found.source, found.target.erase_tags(plays[0])).has_value();
    case Difference::Kind::TwinPlays:
      return plays[0] != plays[1] && std::ranges::all_of(plays, matches);
    case Difference::Kind::Payoff:
    case Difference::Kind::Value: break;
  }
  return matches(plays[0]) &&
         play_payoff(found.source, *found.source_play) != play_payoff(found.target.game, plays[0]);
}

}  // namespace

std::optional<Difference> compare_plays(Game source, Transformed target, const Budget& budget) {
  Difference found{.source = std::move(source), .target = std::move(target)};
  if (!SideBySide(found, budget).differ()) return std::nullopt;
  if (!replays(found)) {
    throw InternalError("the literal rules reject the difference found in " +
                        write_game(found.source));
  }
  return found;
}

std::vector<std::string> explain_values(const Difference& games, const Play& source_best,
                                        const Play& target_best) {
  const auto line = [&](const char* side, const Game& game, const Play& play) {
    return fmt::format("the {} has value {}, by {}", side, play_payoff(game, play).get_str(),
                       show_play(game, play));
  };
  return {line("source", games.source, source_best),
          line("target", games.target.game, target_best)};
}

std::vector<std::string> explain(const Difference& difference) {
  const Game& source = difference.source;
  const Game& target = difference.target.game;
  const std::vector<Play>& plays = difference.target_plays;
  const auto in_source = [&] { return show_play(source, *difference.source_play); };
  const auto in_target = [&](std::size_t which) { return show_play(target, plays[which]); };
  if (difference.kind == Difference::Kind::MissingPlay) {
    return {"the source has the play " + in_source(), "no play of the target erases to it"};
  }
  if (difference.kind == Difference::Kind::TwinPlays) {
    return {"the target has the play " + in_target(0), "and also the play " + in_target(1),
            "both erase to the source's play " + in_source()};
  }
  if (difference.kind == Difference::Kind::ExtraPlay) {
    const Play erased = difference.target.erase_tags(plays[0]);
    const Violation broken = *first_violation(source, erased);
    return {"the target has the play " + in_target(0),
            fmt::format("it erases to {}, which breaks rule {} at w{} in the source",
                        show_play(source, erased), broken.rule, broken.index)};
  }
  if (difference.kind == Difference::Kind::Value) {
    return explain_values(difference, *difference.source_play, plays[0]);
  }
  const auto line = [&](const char* side, const Game& game, const Play& play) {
    return fmt::format("the {}'s play {} pays {}", side, show_play(game, play),
                       play_payoff(game, play).get_str());
  };
  return {line("source", source, *difference.source_play), line("target", target, plays[0])};
}

std::string name_of(Difference::Kind kind) {
  return std::array{"value", "missing-play", "extra-play", "twin-plays",
                    "payoff"}[static_cast<int>(kind)];
}

}  // namespace gweiqi
