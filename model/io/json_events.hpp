// JSON as a stream of events, with each number's exact text and each event's place. Games, solver
// replies and reports are all read through it.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace gweiqi {

struct JsonEvent {
  enum class Kind { Null, Boolean, Number, String, Key, BeginObject, BeginArray, End };

  Kind kind;
  std::string_view text;  ///< Of a Boolean, number, string or key. It lasts for the call.
  std::size_t depth;      ///< How many objects and arrays are around it; an End has its Begin's.
  std::size_t offset;     ///< Of its first byte.

  bool is_scalar() const { return kind == Kind::Number || kind == Kind::String; }
};

using JsonHandler = std::function<void(const JsonEvent&)>;

/// Reads one JSON value, with comments allowed. Throws PlacedError on bad syntax and beyond the
/// nesting limit, and gives its event's place to any InputError that `handle` throws.
void read_json(std::string_view text, const JsonHandler& handle);

}  // namespace gweiqi
