#include "checks/referee/gtp_engine.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include "model/text/wording.hpp"

namespace gweiqi {

GtpReply GtpEngine::ask(const std::string& command) {
  command_ = command;
  process_.send(fmt::format("{} {}\n", ++id_, command));
  GtpReplyReader reader(id_);
  // Each line restarts the process's own limits, so a trickle of lines needs one more.
  const Budget whole_reply = budget_.within(20 * timeout_ + 60);
  for (;;) {
    const Received received = process_.receive(timeout_, whole_reply);
    if (!received.is_line()) fail_without_line(received, reader.has_begun());
    try {
      if (std::optional<GtpReply> reply = reader.take(received.text)) return std::move(*reply);
    } catch (const InputError& error) {
      fail(EngineFault::BadReply, std::string("it wrote ") + error.what());
    }
  }
}

void GtpEngine::reject(const GtpReply& reply, const std::string& expected) {
  fail(EngineFault::BadReply,
       fmt::format("it replied {} in place of {}",
                   in_quotes((reply.success ? "= " : "? ") + reply.text), expected));
}

std::string GtpEngine::quit(bool strict) {
  const double seconds = std::min(timeout_ + 1, 5.0);
  command_ = "quit";
  process_.send(fmt::format("{} quit\n", ++id_));
  std::size_t replies = 0;
  const std::optional<Exit> exit =
      process_.finish(budget_.within(seconds), [&](const std::string& line) {
        if ((line.starts_with('=') || line.starts_with('?')) && ++replies > 1) {
          fail(EngineFault::BadReply, "it wrote the further reply " + in_quotes(line));
        }
        return true;
      });
  if (exit ? exit->kind == Exit::Kind::Clean : budget_.expired()) return "";
  std::string what = exit ? "it ended: " + exit->text : fmt::format("no exit in {:g} s", seconds);
  if (strict || (exit && exit->kind == Exit::Kind::Killed)) {
    fail(exit ? EngineFault::Crash : EngineFault::Timeout, what);
  }
  return what;
}

void GtpEngine::fail(EngineFault fault, const std::string& message) {
  throw EngineFailure(fault, message, command_, process_.error_tail());
}

void GtpEngine::fail_without_line(const Received& received, bool mid_reply) {
  using Kind = Received::Kind;
  budget_.check();
  if (received.kind == Kind::Exited) fail(EngineFault::Crash, "it ended: " + received.text);
  if (received.kind == Kind::Expired) fail(EngineFault::Timeout, "its reply never ended");
  if (received.kind == Kind::OutOfCpu) fail(EngineFault::Timeout, received.text);
  if (received.kind == Kind::Stalled) {
    fail(EngineFault::Timeout, received.text + explain_silence(mid_reply));
  }
  fail(EngineFault::BadReply, "it wrote " + received.text);
}

std::string GtpEngine::explain_silence(bool mid_reply) {
  if (mid_reply || !process_.partial_line().empty()) return "; a reply must end with an empty line";
  if (process_.bytes_read() == 0)
    return "; it had read nothing, so if it starts slowly, give it a longer --timeout";
  process_.close_input();
  if (!process_.receive(timeout_, budget_.within(2)).is_line()) return "";
  return "; it wrote once its input was closed, so it must flush its output after each reply";
}

}  // namespace gweiqi
