#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "model/text/text_file.hpp"

namespace gweiqi {
namespace {

std::atomic<bool> stop_requested = false;
const Budget::Clock::time_point program_start = Budget::Clock::now();

}  // namespace

std::string program_name() { return program_invocation_name; }

double seconds_running() {
  return std::chrono::duration<double>(Budget::Clock::now() - program_start).count();
}

void print(std::string_view text) {
  show_progress("");
  write_file("-", text);
}

void warn(const std::string& message) {
  show_progress("");
  std::fprintf(stderr, "warning: %s\n", message.c_str());
}

std::string painted(Colour colour, std::string_view text) {
  const char* no_colour = std::getenv("NO_COLOR");
  if (isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != 0)) {
    return std::string(text);
  }
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

std::string uncoloured(std::string text) {
  for (std::size_t at; (at = text.find('\x1b')) != std::string::npos;) {
    text.erase(at, text.find('m', at) + 1 - at);
  }
  return text;
}

void show_progress(std::string_view line) {
  static const bool on_terminal = isatty(STDERR_FILENO) != 0;
  static std::mutex mutex;
  static bool showing = false;
  const std::scoped_lock lock(mutex);
  if (!on_terminal || (line.empty() && !showing)) return;
  showing = !line.empty();
  std::fputs(fmt::format("\r\x1b[K{:.79}", line).c_str(), stderr);
}

Budget interruptible_budget() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { stop_requested = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    const bool under_nohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(signal, &action, nullptr);
  }
  return {.stop = &stop_requested};
}

}  // namespace gweiqi
