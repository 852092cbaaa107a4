#include "cli/last_resort.hpp"

#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>

#include "checks/verdict/exit_status.hpp"

namespace gweiqi {
namespace {

std::atomic<bool> reports_json = false;
std::atomic<bool> exit_allowed = false;
std::array<struct sigaction, NSIG> earlier_actions;

/// Safe in a signal handler, and with no memory.
[[noreturn]] void end_undecided(std::string_view limit) {
  const auto say = [&](int file, std::string_view before, std::string_view after) {
    for (const std::string_view part :
         {before, std::string_view("undecided: stopped by "), limit, after}) {
      if (write(file, part.data(), part.size()) < 0) return;
    }
  };
  say(STDERR_FILENO, "error: ", "\n");
  if (reports_json) say(STDOUT_FILENO, R"({"format":1,"error":")", "\"}\n");
  _exit(static_cast<int>(ExitStatus::Undecided));
}

void end_if_out_of_memory() {
  if (!exit_allowed && memory_has_run_out()) end_undecided("the machine's memory limit");
}

}  // namespace

bool memory_has_run_out() {
  constexpr std::size_t kLarge = std::size_t{1} << 20;
  if (errno == ENOMEM) return true;
  void* room = mmap(nullptr, kLarge, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return room == MAP_FAILED || munmap(room, kLarge) != 0;
}

void catch_lack_of_memory(bool json) {
  reports_json = json;
  static std::array<char, 1 << 16> spare;  // The stack itself may be what could not grow.
  const stack_t stack{.ss_sp = spare.data(), .ss_size = spare.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_flags = SA_ONSTACK;
  action.sa_handler = [](int signal) {
    end_if_out_of_memory();
    sigaction(signal, &earlier_actions[signal], nullptr);  // Any other crash stays one.
    raise(signal);
  };
  for (const int signal : {SIGSEGV, SIGABRT}) sigaction(signal, &action, &earlier_actions[signal]);
  std::atexit(end_if_out_of_memory);
}

void allow_exit() { exit_allowed = true; }

void end_after(double seconds) {
  std::signal(SIGALRM, [](int /*signal*/) { end_undecided("the time limit"); });
  const auto microseconds = static_cast<long>(std::min(seconds, 1e8) * 1e6);
  const itimerval once{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &once, nullptr);
}

}  // namespace gweiqi
