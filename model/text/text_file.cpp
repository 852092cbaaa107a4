#include "model/text/text_file.hpp"

#include <gweiqi/error.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <uniconv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

[[noreturn]] void fail(const char* verb, const std::string& path, int error) {
  throw InputError(fmt::format("cannot {} {}: {}", verb, path, std::strerror(error)));
}

/// Returns the error number, or 0.
int write_all(int file, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t written = write(file, contents.data(), contents.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) contents.remove_prefix(written);
  }
  return 0;
}

int write_and_close(const std::string& path, int flags, std::string_view contents) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (file < 0) return errno;
  int error = write_all(file, contents);
  if (error == 0 && (flags & O_CREAT) != 0 && fsync(file) != 0) error = errno;
  if (close(file) != 0 && error == 0) error = errno;
  return error;
}

}  // namespace

std::string without_byte_order_mark(std::string bytes, const std::string& origin) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    std::size_t size = 0;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> text(
        u8_conv_from_encoding("UTF-16", iconveh_error, bytes.data(), bytes.size(), nullptr, nullptr,
                              &size),
        std::free);
    if (!text) throw InputError(origin + ": it is not valid UTF-16; save the file as UTF-8");
    bytes.assign(text.get(), text.get() + size);
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

std::string decode_text(std::string bytes, const std::string& origin) {
  bytes = without_byte_order_mark(std::move(bytes), origin);
  if (const std::size_t at = std::min(valid_utf8(bytes), bytes.find('\0')); at < bytes.size()) {
    throw InputError(fmt::format("{}: byte 0x{:02X} is not UTF-8 text; save the file as UTF-8",
                                 place(origin, bytes, at), static_cast<unsigned char>(bytes[at])));
  }
  return bytes;
}

std::string origin_of(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_bytes(const std::string& path) {
  const std::string origin = origin_of(path);
  const std::unique_ptr<FILE, int (*)(FILE*)> owned(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rbe"), std::fclose);
  FILE* file = path == "-" ? stdin : owned.get();
  if (file == nullptr) fail("read", origin, errno);
  const auto check_size = [&](std::size_t size) {
    if (size <= limits::kFileBytes) return;
    throw InputError(
        fmt::format("{}: larger than the size limit of {} MiB", origin, limits::kFileBytes >> 20));
  };
  std::string bytes;
  struct stat status {};
  if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
    check_size(status.st_size);
    bytes.reserve(status.st_size);
  }
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    check_size(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file) != 0) fail("read", origin, errno);
  return bytes;
}

std::string read_text(const std::string& path) {
  return decode_text(read_bytes(path), origin_of(path));
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) fail("make the folder", path, error.value());
}

void write_file(const std::string& path, std::string_view contents) {
  namespace fs = std::filesystem;
  if (path == "-") {
    if (const int error = write_all(STDOUT_FILENO, contents)) {
      fail("write", "standard output", error);
    }
    return;
  }
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
    // Renaming over a device or a pipe would replace it.
    if (const int error = write_and_close(path, 0, contents)) fail("write", path, error);
    return;
  }
  static std::atomic<unsigned> drafts = 0;
  const std::string target = fs::exists(path, ignored) ? fs::canonical(path).string() : path;
  const std::string draft = fmt::format("{}.{}-{}.part", target, getpid(), drafts++);
  int error = write_and_close(draft, O_CREAT | O_TRUNC, contents);
  if (error == 0 && std::rename(draft.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) {
    unlink(draft.c_str());
    fail("write", path, error);
  }
}

}  // namespace gweiqi
