#pragma once

#include <stdexcept>

#include "checks/process/process.hpp"
#include "checks/referee/gtp_reply.hpp"

namespace gweiqi {

enum class EngineFault : std::uint8_t {
  AllowsForbidden,
  RefusesLegal,
  IllegalGenmove,
  WrongCaptures,
  WrongStones,
  WrongScore,
  Crash,
  Timeout,
  BadReply,
};

/// The engine crashed, hung or did not speak GTP. The message says how.
struct EngineFailure : std::runtime_error {
  EngineFailure(EngineFault kind, const std::string& message, std::string last, std::string tail)
      : std::runtime_error(message),
        fault(kind),
        command(std::move(last)),
        error_tail(std::move(tail)) {}

  EngineFault fault;
  std::string command;
  std::string error_tail;
};

/// A running engine. Commands go one at a time, so a failure belongs to exactly one.
class GtpEngine {
 public:
  /// `timeout` is CPU seconds a command. Throws InputError if the engine cannot start.
  GtpEngine(const std::vector<std::string>& command, double timeout, const Budget& budget)
      : process_(command), timeout_(timeout), budget_(budget) {}

  /// Throws EngineFailure, or LimitReached when the budget expires.
  GtpReply ask(const std::string& command);
  bool knows(const std::string& name) { return ask("known_command " + name).truth() == true; }
  /// Throws EngineFailure for a well-formed reply that does not answer the last command.
  [[noreturn]] void reject(const GtpReply& reply, const std::string& expected);
  /// Lets the engine tidy up. Throws EngineFailure if it is killed or replies twice, and if
  /// `strict` unless it exits with status 0. Otherwise it says what was untidy, if anything was.
  std::string quit(bool strict);
  std::string errors() { return process_.error_tail(); }

 private:
  [[noreturn]] void fail(EngineFault fault, const std::string& message);
  [[noreturn]] void fail_without_line(const Received& received, bool mid_reply);
  std::string explain_silence(bool mid_reply);

  Process process_;
  double timeout_;
  Budget budget_;
  std::uint64_t id_ = 0;
  std::string command_;
};

}  // namespace gweiqi
