#include "checks/referee/witness.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>
#include <limits>

#include "checks/referee/go_table.hpp"
#include "checks/referee/simpler_transcripts.hpp"
#include "properties/shrink/shrink.hpp"

namespace gweiqi {
namespace {

class Shrinker {
 public:
  Shrinker(GoWitness& best, const EngineSetup& setup, const Budget& budget)
      : best_(best), setup_(setup), budget_(budget) {}

  /// Throws LimitReached when the budget expires.
  void run() {
    if (!isolate()) return;
    // Starting an engine can take seconds, so trials share one unless that proves misleading, as
    // when clear_board leaves something behind.
    const bool is_one_game =
        std::count_if(best_.transcript.begin(), best_.transcript.end(), begins_game) == 1;
    if (is_one_game && confirm(shrunk(false))) return;
    work_left_ = kWork;
    shrunk(true);
  }

 private:
  // In commands, and not in seconds, so that a seed gives one witness.
  static constexpr std::int64_t kWork = 400'000;
  static constexpr std::int64_t kWorkOfAStart = 2'000;
  static constexpr std::int64_t kWorkOfAHang = 50'000;
  static constexpr std::size_t kTrialsOfShortGames = 200;

  static bool begins_game(const Exchange& e) { return e.verb == Exchange::Verb::ClearBoard; }

  /// Finds how many of the last games a new engine needs to show the fault: 1, 2, 4 and so on.
  bool isolate() {
    const Transcript whole = best_.transcript;
    std::size_t games = 0;
    for (auto start = whole.end(); start != whole.begin();) {
      if (!begins_game(*--start)) continue;
      const Transcript tail(start, whole.end());
      if (++games == 1) best_.transcript = tail;  // This is shown if nothing repeats the fault.
      if (((games & (games - 1)) == 0 || start == whole.begin()) && confirm(tail)) return true;
    }
    return false;
  }

  Transcript shrunk(bool restarts) {
    const auto still_fails = [&](Transcript& candidate) {
      budget_.check();
      work_left_ -= 1 + static_cast<std::int64_t>(candidate.size()) / 16;
      if (!could_show_fault(candidate)) return false;
      if (restarts ? !confirm(candidate) : !trial(candidate)) return false;
      if (restarts) candidate = best_.transcript;
      return true;
    };
    const auto candidates = [&](const Transcript& current, const auto& offer) {
      std::size_t last_trial = std::numeric_limits<std::size_t>::max();
      const OfferTranscript within_limits = [&](Transcript candidate) {
        return work_left_ <= 0 || trials_ >= last_trial || offer(std::move(candidate));
      };
      if (offer_edits(current, setup_.size, within_limits)) return;
      last_trial = trials_ + kTrialsOfShortGames;
      offer_short_games(current, setup_.size, within_limits);
    };
    return shrink(best_.transcript, candidates, still_fails);
  }

  bool is_wrong(const GoLine& line, const Exchange& exchange) const {
    return exchange.is_question() &&
           exchange.accepted == (best_.fault == EngineFault::AllowsForbidden) &&
           (best_.accused & line.standing()).any() &&
           (best_.accused & ~line.ruling(exchange.move).contradicted_by(exchange.accepted)).none();
  }

  /// The model alone rules out most candidates. For a crash, they must at least be games of Go.
  bool could_show_fault(const Transcript& candidate) const {
    const GoLine line = line_before_last(candidate, setup_.size);
    return best_.failure ? line.standing().any() : is_wrong(line, candidate.back());
  }

  /// Tries the commands on a new engine, and keeps them as the best if they show the fault.
  bool confirm(Transcript commands) {
    engine_.reset();
    if (!trial(commands)) return false;
    best_.transcript = std::move(commands);
    best_.reproduced = true;
    if (best_.failure) best_.failure = failure_;
    return true;
  }

  /// Whether the fault shows. If so, `commands` becomes what was said up to there.
  bool trial(Transcript& commands) {
    ++trials_;
    std::optional<GoTable> table;
    try {
      if (!engine_) {
        work_left_ -= kWorkOfAStart;
        engine_.emplace(setup_.command, setup_.timeout, budget_);
        engine_->ask("boardsize " + std::to_string(setup_.size));
      }
      table.emplace(*engine_, setup_.size);
      if (!meets_wrong_answer(*table, commands)) return false;
    } catch (const EngineFailure& failure) {
      engine_.reset();
      if (failure.fault == EngineFault::Timeout) work_left_ -= kWorkOfAHang;
      if (!table || failure.fault != best_.fault) return false;
      failure_ = failure;
    }
    commands = table->transcript();
    return true;
  }

  bool meets_wrong_answer(GoTable& table, const Transcript& commands) {
    for (const Exchange& command : commands) {
      if (!can_follow(table.line(), command)) return false;
      Exchange wrong = command;
      wrong.accepted = best_.fault == EngineFault::AllowsForbidden;
      const bool is_test = !best_.failure && is_wrong(table.line(), wrong);
      --work_left_;
      if (table.send(command) == wrong.accepted && is_test) return true;
    }
    return false;
  }

  GoWitness& best_;
  const EngineSetup& setup_;
  Budget budget_;
  std::optional<GtpEngine> engine_;
  std::optional<EngineFailure> failure_;
  std::int64_t work_left_ = kWork;
  std::size_t trials_ = 0;
};

void replay_in_literal_rules(const GoWitness& witness, std::size_t size) {
  const GoLine line = line_before_last(witness.transcript, size);
  const Exchange& last = witness.transcript.back();
  for (const GoRules rules : members(witness.accused & line.standing())) {
    if (literal_rules_allow(line, last.move, rules) == last.accepted) {
      throw InternalError("the state machine and the literal rules disagree about " +
                          gtp_command(last, line.board()) + " on " + line.board().name() +
                          " under " + name_of(rules));
    }
  }
}

}  // namespace

GoWitness shrink_witness(GoWitness witness, const EngineSetup& setup, const Budget& budget) {
  witness.unshrunk_commands = witness.transcript.size();
  try {
    Shrinker(witness, setup, budget).run();
  } catch (const LimitReached&) {
    witness.cut_short = true;
  }
  if (!witness.failure) replay_in_literal_rules(witness, setup.size);
  return witness;
}

}  // namespace gweiqi
