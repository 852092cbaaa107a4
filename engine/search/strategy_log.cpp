#include "engine/search/strategy_log.hpp"

#include <gweiqi/error.hpp>

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace gweiqi::engine {
namespace {

/// Answers are kept as distances back, which are mostly small. Going twice gives the same again.
Answer relative(Answer answer, Answer own) {
  return is_entry(answer) ? own - answer + kMirror : answer;
}

[[noreturn]] void refuse_file() {
  throw LimitReached("the temporary file for the certificate (" +
                     std::string(std::strerror(errno)) + "; TMPDIR names its folder)");
}

}  // namespace

// Each number takes seven bits a byte, with the eighth set where more follow.
Answer StrategyLog::add(const LogEntry& entry) {
  const std::scoped_lock lock(mutex_);
  if (buffer_.size() >= memory_ / 3) spill();  // Growing holds the old bytes and twice as many.
  const Answer own = spilled_ + buffer_.size();
  const auto put = [&](std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) buffer_.push_back(number | 0x80);
    buffer_.push_back(number);
  };
  put(entry.place.name);
  put(entry.place.node);
  put(entry.mirrors);
  put(entry.answers.size());
  for (const Answer answer : entry.answers) put(relative(answer, own));
  return own;
}

LogEntry StrategyLog::read(Answer number) const {
  const bool on_disk = number < spilled_;
  if (on_disk && fseeko(file_.get(), static_cast<off_t>(number), SEEK_SET) != 0) refuse_file();
  std::size_t next = number - spilled_;
  const auto get = [&] {
    std::uint64_t result = 0;
    for (int shift = 0;; shift += 7) {
      const int byte = on_disk ? std::getc(file_.get()) : buffer_[next++];
      if (byte == EOF) refuse_file();
      result |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
      if (byte < 0x80) return result;
    }
  };
  LogEntry entry{{get(), static_cast<Node>(get())}, static_cast<SymmetrySet>(get())};
  entry.answers.resize(get());
  for (Answer& answer : entry.answers) answer = relative(get(), number);
  return entry;
}

void StrategyLog::spill() {
  if (!file_) {
    std::error_code error;
    std::string path = std::filesystem::temp_directory_path(error) / "gweiqi-XXXXXX";
    const int descriptor = error ? -1 : mkstemp(path.data());
    if (descriptor < 0) refuse_file();
    unlink(path.c_str());  // So it goes with the process, however that ends.
    file_.reset(fdopen(descriptor, "w+"));
  }
  if (!file_ || std::fwrite(buffer_.data(), 1, buffer_.size(), file_.get()) != buffer_.size() ||
      std::fflush(file_.get()) != 0) {
    refuse_file();
  }
  spilled_ += buffer_.size();
  buffer_.clear();
}

}  // namespace gweiqi::engine
