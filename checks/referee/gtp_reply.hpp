// The controller's side of the Go Text Protocol, version 2: from lines to a reply.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gweiqi {

struct GtpReply {
  bool success = false;  ///< It began with = rather than ?.
  std::string text;      ///< Its lines joined by LF, without control characters or outer spaces.

  /// From "true" or "1", "false" or "0", in any case and before any comment.
  std::optional<bool> truth() const;
  /// What spaces and line breaks separate, without # comments.
  std::vector<std::string> words() const;
  /// From a single whole number.
  std::optional<std::int64_t> integer() const;
  /// Black's lead, from a first word like "B+9", "W+2.5" or "0".
  std::optional<double> score() const;
  bool operator==(const GtpReply&) const = default;
};

/// From a word like "2.5", "1e-3" or "NAN".
std::optional<double> gtp_float(std::string_view word);

/// Reads the reply to one command: = or ?, the command's id, any text, and an empty line. Blank
/// lines and # comments may come before it.
class GtpReplyReader {
 public:
  static constexpr std::size_t kMostBytes = std::size_t{1} << 18;

  explicit GtpReplyReader(std::uint64_t id) : id_(id) {}

  /// Takes a line without its LF, and gives the reply once it is whole. Throws InputError on what
  /// cannot be this reply, and after kMostBytes.
  std::optional<GtpReply> take(std::string_view line);
  bool has_begun() const { return reply_.has_value(); }

 private:
  void begin(std::string_view line);

  std::uint64_t id_;
  std::size_t bytes_ = 0;
  std::optional<GtpReply> reply_;
};

}  // namespace gweiqi
