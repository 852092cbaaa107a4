#include "model/io/json_events.hpp"

#include <nlohmann/json.hpp>

#include "model/io/game_draft.hpp"
#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

// The parser refuses a number that overflows its floating type before it hands over the text.
// A long double holds every number within the digit limit.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, long double>;

/// Tells how far the parser has read, which its events do not.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  const char** furthest;

  reference operator*() const { return *at; }
  Cursor& operator++() {
    *furthest = ++at;
    return *this;
  }
  bool operator==(const Cursor& other) const { return at == other.at; }
};

class Events {
 public:
  Events(std::string_view text, const JsonHandler& handle)
      : text_(text), handle_(handle), furthest_(text.data()) {}

  void run() {
    Json::sax_parse(Cursor{text_.data(), &furthest_}, Cursor{text_.data() + text_.size(), nullptr},
                    this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    // The parser takes a zero byte for the end of its input.
    if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos) {
      throw PlacedError("not valid JSON: a zero byte", zero);
    }
  }

  bool null() { return emit(JsonEvent::Kind::Null); }
  bool boolean(bool value) { return emit(JsonEvent::Kind::Boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) {
    return emit(JsonEvent::Kind::Number, std::to_string(value));
  }
  bool number_unsigned(std::uint64_t value) {
    return emit(JsonEvent::Kind::Number, std::to_string(value));
  }
  bool number_float(long double /*value*/, const std::string& text) {
    return emit(JsonEvent::Kind::Number, text);
  }
  bool string(std::string& text) { return emit(JsonEvent::Kind::String, text); }
  bool key(std::string& text) { return emit(JsonEvent::Kind::Key, text); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return begin(JsonEvent::Kind::BeginObject); }
  bool start_array(std::size_t /*size*/) { return begin(JsonEvent::Kind::BeginArray); }
  bool end_object() { return end_array(); }
  bool end_array() {
    --depth_;
    return emit(JsonEvent::Kind::End);
  }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const Json::exception& error) {
    constexpr int kNumberOverflow = 406;
    if (error.id == kNumberOverflow) {
      throw PlacedError(
          in_quotes(token) + " is beyond the limit of " + counted(limits::kDigits, "digit"),
          token_start());
    }
    std::string_view cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) {
      cause.remove_prefix(dash + 3);
    }
    throw PlacedError("not valid JSON: " + printable(cause.substr(0, 160)), token_start());
  }

 private:
  /// The first byte after the previous event that is no space, separator or comment.
  std::size_t token_start() const {
    std::size_t at = previous_end_;
    while ((at = text_.find_first_not_of(" \t\r\n,:", at)) < text_.size() && text_[at] == '/') {
      const bool block = text_.substr(at).starts_with("/*");
      const std::size_t end = block ? text_.find("*/", at + 2) : text_.find('\n', at);
      if (end == std::string_view::npos) break;
      at = end + (block ? 2 : 1);
    }
    return std::min(at, text_.size());
  }

  bool emit(JsonEvent::Kind kind, std::string_view text = {}) {
    const std::size_t offset = token_start();
    try {
      handle_({kind, text, depth_, offset});
    } catch (const PlacedError&) {
      throw;
    } catch (const InputError& error) {
      throw PlacedError(error.what(), offset);
    }
    // The parser reads one byte past a number.
    previous_end_ =
        kind == JsonEvent::Kind::Number ? offset + text.size() : furthest_ - text_.data();
    return true;
  }

  bool begin(JsonEvent::Kind kind) {
    if (depth_ == limits::kNesting) {
      throw PlacedError("beyond the nesting limit of " + counted(limits::kNesting, "level"),
                        token_start());
    }
    emit(kind);
    ++depth_;
    return true;
  }

  std::string_view text_;
  const JsonHandler& handle_;
  const char* furthest_;
  std::size_t previous_end_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

void read_json(std::string_view text, const JsonHandler& handle) { Events(text, handle).run(); }

}  // namespace gweiqi
