#include "checks/referee/go_table.hpp"

#include <algorithm>

#include "model/text/wording.hpp"

namespace gweiqi {

using Verb = Exchange::Verb;

bool GoTable::send(const Exchange& command) {
  constexpr std::size_t kMostKept = 200'000;
  if (command.verb == Verb::ClearBoard && transcript_.size() > kMostKept) {
    const auto game = std::find_if(transcript_.end() - kMostKept / 2, transcript_.end(),
                                   [](const Exchange& e) { return e.verb == Verb::ClearBoard; });
    transcript_.erase(transcript_.begin(), game);
  }
  ++commands_;
  Exchange& exchange = transcript_.emplace_back(command);
  exchange.accepted = answer(command);
  follow(line_, exchange);
  return exchange.accepted;
}

bool GoTable::answer(const Exchange& command) {
  const GtpReply reply = engine_.ask(gtp_command(command, line_.board()));
  if (command.verb == Verb::IsLegal) {
    if (const std::optional<bool> legal = reply.truth()) return *legal;
    if (!reply.success && lower_case(reply.text).starts_with("illegal")) return false;
    engine_.reject(reply, "1 or 0");
  }
  // Engines word a refused move in many ways, but these two say that it was not understood.
  if (!reply.success && command.verb != Verb::Undo) {
    const std::string error = lower_case(reply.text);
    if (command.verb == Verb::ClearBoard) engine_.reject(reply, "success");
    if (error.starts_with("unknown command") || error.starts_with("syntax error")) {
      engine_.reject(reply, "success or \"illegal move\"");
    }
  }
  return reply.success;
}

}  // namespace gweiqi
