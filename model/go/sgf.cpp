// No comment is ever decoded, but the reader must find where each one ends, and in Shift-JIS, GBK
// and Big5 the second byte of a character can be "\" or "]". Files often have no CA, or a wrong
// one. So a game that is not plainly right byte by byte is parsed in each of the ways of SgfBytes,
// and the syntax decides: a wrong way breaks it, or hides a property inside a value.
#include "model/go/sgf.hpp"

#include <algorithm>

#include "model/go/sgf_record.hpp"
#include "model/io/game_draft.hpp"
#include "model/text/text_file.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

/// One way to parse a game, and what came of it.
struct SgfReading {
  SgfTree tree;
  std::optional<GoRecord> record;
  std::optional<PlacedError> error;

  SgfReading(std::string_view file, std::size_t begin, SgfBytes bytes, bool wanted) {
    try {
      parse_sgf_tree(file, begin, bytes, tree);
      if (wanted) record = record_of(tree.main_line);
    } catch (const PlacedError& fault) {
      error = fault;
    }
  }

  /// Whether its parentheses closed, even if an error followed.
  bool is_whole() const { return tree.next_game > 0; }
  bool is_doubtful() const { return tree.doubtful_bracket != std::string_view::npos; }
  bool agrees_with(const SgfReading& other) const {
    return record == other.record && tree.next_game == other.tree.next_game;
  }
};

/// What CA says. A game that comes here is not in UTF-8, so that claim is ignored.
std::optional<SgfBytes> declared_bytes(const SgfTree& tree) {
  const auto value = std::ranges::find(tree.main_line, SgfKey::CA, &SgfValue::key);
  if (value == tree.main_line.end()) return std::nullopt;
  const std::string name = value->word();
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  if (name.empty() || has("utf")) return std::nullopt;
  if (has("jis") || has("932") || has("31j")) return SgfBytes::ShiftJis;
  if (has("gb") || has("big") || has("936") || has("950")) return SgfBytes::Double;
  return SgfBytes::Single;
}

/// Throws the error of the reading that got furthest without hiding a property.
[[noreturn]] void refuse_readings(const std::vector<SgfReading>& readings) {
  const auto merit = [](const SgfReading& reading) {
    return reading.error ? std::pair(reading.is_doubtful() ? 1 : 2, reading.error->offset)
                         : std::pair(0, std::size_t{0});
  };
  throw PlacedError(*std::ranges::max_element(readings, {}, merit)->error);
}

[[noreturn]] void refuse_as_ambiguous(const SgfReading& reading) {
  throw PlacedError(
      "whether this \"]\" ends the value depends on the encoding, and so does the game; correct "
      "CA, "
      "or save the file as UTF-8",
      reading.tree.doubtful_bracket);
}

/// Throws PlacedError if there is no sound reading, or no telling which it is.
SgfReading choose_reading(std::string_view file, std::size_t begin, bool wanted,
                          std::string& warning) {
  SgfReading plain(file, begin, SgfBytes::Single, wanted);
  const std::size_t size = (plain.is_whole() ? plain.tree.next_game : file.size()) - begin;
  if (valid_utf8(file.substr(begin, size)) == size) {
    if (plain.error) throw PlacedError(*plain.error);
    return plain;
  }

  const std::optional<SgfBytes> declared = declared_bytes(plain.tree);
  std::vector<SgfBytes> ways = {SgfBytes::Single, SgfBytes::ShiftJis, SgfBytes::Double};
  std::ranges::stable_partition(ways, [&](SgfBytes way) { return way == declared; });
  std::vector<SgfReading> readings;
  for (const SgfBytes way : ways) {
    SgfReading reading = way == SgfBytes::Single ? plain : SgfReading(file, begin, way, wanted);
    if (reading.error || reading.is_doubtful()) {
      readings.push_back(std::move(reading));
      continue;
    }
    // The first way is the standard's: that of CA, or else Latin-1.
    if (!readings.empty() && !readings[0].error && !readings[0].agrees_with(reading)) {
      if (declared) refuse_as_ambiguous(readings[0]);
      warning = "CA does not name the text's encoding; it was read as two bytes to a character";
    }
    return reading;
  }

  // Each is broken or in doubt. A comment may quote SGF, so doubt alone is no fault.
  const auto sound = std::ranges::find_if(readings, [](const SgfReading& r) { return !r.error; });
  if (sound == readings.end()) refuse_readings(readings);
  for (const SgfReading& other : readings) {
    if (other.error && other.is_whole() && !other.is_doubtful()) throw PlacedError(*other.error);
    if (!other.error && !other.agrees_with(*sound)) refuse_as_ambiguous(*sound);
  }
  if (sound != readings.begin()) refuse_as_ambiguous(*sound);
  return std::move(*sound);
}

}  // namespace

SgfReader::SgfReader(std::string bytes, std::string origin)
    : origin_(std::move(origin)),
      file_(without_byte_order_mark(std::move(bytes), origin_)),
      at_(find_sgf_game(file_)) {
  if (at_ != std::string::npos) return;
  throw InputError(origin_ + (file_.empty()
                                  ? ": it is empty"
                                  : ": it has no SGF game, which begins like \"(;GM[1]\""));
}

GoRecord SgfReader::next() { return *read_game_tree(true); }

void SgfReader::skip() { read_game_tree(false); }

std::optional<GoRecord> SgfReader::read_game_tree(bool wanted) try {
  if (games_ == 0) refuse_stray_moves(file_, 0, at_);
  warning_.clear();
  SgfReading reading = choose_reading(file_, at_, wanted, warning_);
  at_ = reading.tree.next_game;
  ++games_;
  return std::move(reading.record);
} catch (const PlacedError& error) {
  throw InputError(place(origin_, file_, error.offset) + ": " + error.what());
}

bool has_sgf_game(std::string_view text) { return find_sgf_game(text) != std::string_view::npos; }

}  // namespace gweiqi
