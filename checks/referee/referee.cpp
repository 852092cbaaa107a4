#include "checks/referee/referee.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

void check_options(const RefereeOptions& options) {
  if (options.engine.size < options.kMinSize || options.engine.size > options.kMaxSize) {
    throw InputError(
        fmt::format("the board size must be {} to {}", options.kMinSize, options.kMaxSize));
  }
  if (options.max_moves < 1 || options.max_moves > options.kMostMoves) {
    throw InputError(fmt::format("a game's limit must be 1 to {} moves", options.kMostMoves));
  }
  if (!(options.engine.timeout > 0)) throw InputError("the timeout must be above 0");
  if (options.claimed.none()) throw InputError("no rule set is claimed");
}

/// Why answers that contradict nothing are still too few for a pass, if they are.
std::string doubt(RuleSets fitting, RuleSets claimed) {
  const std::string advice = "; play more or longer games";
  if (const RuleSets rivals = fitting & ~claimed; rivals.any()) {
    return "the claim fits, but no answer tells it from " +
           counted(rivals.count(), "other rule set") + advice;
  }
  for (const GoKo ko : kGoKoRules) {
    if (!fitting[GoRules{ko, false}.index()] && !fitting[GoRules{ko, true}.index()]) return "";
  }
  return "no answer tells one ko rule from another" + advice;
}

/// One run, from the greeting to the last game.
class Run {
 public:
  Run(const RefereeOptions& options, const Budget& budget, RefereeReport& report)
      : options_(options),
        report_(report),
        engine_(options.engine.command, options.engine.timeout, budget),
        table_(engine_, options.engine.size) {}

  /// Fills in the report, with any witness still unshrunk.
  void conduct() {
    try {
      report_.incomplete = greet();
      if (report_.incomplete.empty()) play_games();
      if (const std::string untidy = engine_.quit(options_.strict_exit); !untidy.empty()) {
        report_.warnings.push_back("after quit, " + untidy +
                                   "; --strict-exit makes this a failure");
        report_.errors = engine_.errors();
      }
    } catch (const EngineFailure& failure) {
      const bool at_end = failure.command == "quit";
      report_.witness = {failure.fault, at_end ? Transcript() : table_.transcript(), {}, failure};
    } catch (const LimitReached& limit) {
      report_.incomplete = std::string("the run was stopped by ") + limit.what();
    }
    report_.commands = table_.commands();
    if (examiner_) conclude();
  }

 private:
  /// Says why the engine cannot be refereed, if that shows already.
  std::string greet() {
    const GtpReply protocol = engine_.ask("protocol_version");
    for (const char* command : {"name", "version"}) {
      const GtpReply reply = engine_.ask(command);
      if (!reply.success || reply.text.empty()) continue;
      report_.engine +=
          (report_.engine.empty() ? "" : " ") + reply.text.substr(0, reply.text.find('\n'));
    }
    if (protocol.success && protocol.text == "1") {
      return "the engine speaks GTP version 1, so it cannot be refereed";
    }
    const bool has_is_legal = engine_.ask("known_command is_legal").truth().value_or(false);
    const bool has_undo = engine_.ask("known_command undo").truth().value_or(false);
    const Asking asking = options_.asking.value_or(has_is_legal ? Asking::IsLegal
                                                   : has_undo   ? Asking::Undo
                                                                : Asking::Replay);
    if ((asking == Asking::IsLegal && !has_is_legal) || (asking == Asking::Undo && !has_undo)) {
      throw InputError(std::string("the engine's known_command does not offer ") +
                       (asking == Asking::Undo ? "undo" : "is_legal"));
    }
    const std::size_t size = options_.engine.size;
    if (const GtpReply reply = engine_.ask(fmt::format("boardsize {}", size)); !reply.success) {
      return fmt::format(
          "the engine refuses a {0}x{0} board ({1}), so it cannot be refereed on one", size,
          in_quotes(reply.text));
    }
    report_.asking = asking;
    // Replaying is also the way to leave a broken undo out of the run.
    examiner_.emplace(table_, asking, has_undo && asking != Asking::Replay);
    return "";
  }

  void play_games() {
    // After the last rule set is gone, games only serve to find the closest.
    constexpr std::uint64_t kEnoughToRank = 30;
    while (report_.games < options_.games &&
           (examiner_->observations().fitting().any() || report_.games < kEnoughToRank)) {
      examiner_->play_game(options_.seed, report_.games, options_.max_moves);
      ++report_.games;
      if (options_.progress) options_.progress(report_.games);
    }
  }

  void conclude() {
    const Observations& seen = report_.observations = examiner_->observations();
    report_.moves_undone = examiner_->moves_undone();
    if (seen.total().asked() == 0) {
      if (!report_.witness && report_.incomplete.empty()) report_.incomplete = "no game was played";
      return;
    }
    report_.rules = seen.fitting();
    if (report_.asking != Asking::IsLegal && seen.total().refused == 0 &&
        seen.of(MoveKind::Occupied).allowed > 0) {
      report_.incomplete =
          "the engine accepts any play, even on an occupied point, so it cannot be refereed";
    } else if ((seen.fitting() & options_.claimed).none()) {
      // A wrong answer comes before any crash, and may be its cause.
      if (report_.witness) report_.later_failure = report_.witness->failure;
      const GoRules closest = report_.closest.emplace(seen.closest(options_.claimed));
      const bool against_all = !examiner_->against_all().empty();
      const Transcript& said = against_all ? examiner_->against_all() : examiner_->against(closest);
      report_.witness = {
          said.back().accepted ? EngineFault::AllowsForbidden : EngineFault::RefusesLegal, said,
          against_all ? kAllRuleSets : closest.alone()};
    } else if (report_.incomplete.empty()) {
      report_.incomplete =
          doubt(seen.fitting(), with_equivalents(options_.claimed, options_.engine.size));
    }
    if (report_.witness) report_.incomplete.clear();
  }

  const RefereeOptions& options_;
  RefereeReport& report_;
  GtpEngine engine_;
  GoTable table_;
  std::optional<Examiner> examiner_;
};

}  // namespace

RefereeReport referee(const RefereeOptions& options, const Budget& budget) {
  check_options(options);
  RefereeReport report;
  Run(options, budget, report).conduct();
  if (report.witness) report.witness = shrink_witness(*report.witness, options.engine, budget);
  return report;
}

}  // namespace gweiqi
