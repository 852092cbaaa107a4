#include "checks/campaign/solver.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/game_file.hpp>

#include <deque>

#include "checks/process/process.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

class ProcessSolver : public Solver {
 public:
  explicit ProcessSolver(std::vector<std::string> command) : process_(std::move(command)) {}

  void send(const Game& game) override { process_.send(write_game(game) + '\n'); }

  Reply receive(double cpu_seconds, const Budget& budget) override {
    using enum Received::Kind;
    const Received received = process_.receive(cpu_seconds, budget);
    switch (received.kind) {
      case Line: return parse_reply(received.text);
      case Expired: throw LimitReached(received.text);
      case Exited: return failed(Fault::Kind::Crash, received.text, unfinished_line());
      case Stalled: return failed(Fault::Kind::Timeout, received.text, why_stalled());
      case OutOfCpu: return failed(Fault::Kind::Timeout, received.text, unread_input());
      case EndlessLine:
      case ErrorFlood: break;
    }
    return failed(Fault::Kind::BadReply, received.text, "");
  }

  std::optional<std::string> finish() override {
    constexpr double kMoment = 1;
    process_.close_input();
    Received last = process_.receive(kMoment, Budget().within(kMoment));
    return last.is_line() ? std::optional(std::move(last.text)) : std::nullopt;
  }

  std::string errors() override { return process_.error_tail(); }

 private:
  static Reply failed(Fault::Kind kind, std::string detail, std::string cause) {
    return {.fault = Fault{kind, std::move(detail), std::move(cause)}};
  }

  std::string unread_input() const {
    return process_.bytes_read() == 0 ? "it never reads its standard input" : "";
  }

  std::string unfinished_line() const {
    if (process_.partial_line().empty()) return "";
    return "it wrote " + in_quotes(process_.partial_line()) + " with no newline after it";
  }

  std::string why_stalled() {
    if (process_.bytes_read() == 0) return unread_input();
    if (!process_.partial_line().empty()) return unfinished_line();
    if (!finish()) return "";
    return "it replies only once its input is closed: flush standard output after each reply, and "
           "answer each line as it comes";
  }

  Process process_;
};

class CallableSolver : public Solver {
 public:
  explicit CallableSolver(std::function<Reply(const Game&)> answer) : answer_(std::move(answer)) {}

  void send(const Game& game) override { open_.push_back(game); }

  Reply receive(double /*cpu_seconds*/, const Budget& budget) override {
    budget.check();
    const Game game = std::move(open_.front());
    open_.pop_front();
    try {
      return answer_(game);
    } catch (const std::exception& error) {
      return {.fault = Fault{Fault::Kind::Crash, "the exception " + in_quotes(error.what())}};
    }
  }

 private:
  std::function<Reply(const Game&)> answer_;
  std::deque<Game> open_;
};

}  // namespace

SolverFactory process_solver(std::vector<std::string> command) {
  return [command = std::move(command)] { return std::make_unique<ProcessSolver>(command); };
}

SolverFactory callable_solver(std::function<Reply(const Game&)> answer) {
  return [answer = std::move(answer)] { return std::make_unique<CallableSolver>(answer); };
}

}  // namespace gweiqi
