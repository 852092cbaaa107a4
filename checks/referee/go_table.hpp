#pragma once

#include "checks/referee/gtp_engine.hpp"
#include "checks/referee/transcript.hpp"

namespace gweiqi {

/// An engine's board and the model's, kept in step, with a record of the commands.
class GoTable {
 public:
  /// Requires that the engine has accepted the board size.
  GoTable(GtpEngine& engine, std::size_t size) : engine_(engine), line_(GoBoard(size, size)) {}

  /// Sends the command, whatever its `accepted`, and gives the answer. Requires can_follow().
  /// If the engine fails, the command is the last of the transcript.
  bool send(const Exchange& command);

  const GoLine& line() const { return line_; }
  /// A very long run keeps only its later games.
  const Transcript& transcript() const { return transcript_; }
  std::uint64_t commands() const { return commands_; }

 private:
  bool answer(const Exchange& command);

  GtpEngine& engine_;
  GoLine line_;
  Transcript transcript_;
  std::uint64_t commands_ = 0;
};

}  // namespace gweiqi
