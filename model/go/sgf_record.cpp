#include "model/go/sgf_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

#include "model/io/game_draft.hpp"
#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

[[noreturn]] void refuse_value(const SgfValue& value, const std::string& cause) {
  throw PlacedError(cause, value.offset);
}

std::optional<std::size_t> whole_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return number;
}

/// The two sides of "a:b", or the word twice if it has no colon.
std::pair<std::string, std::string> composed(const std::string& word) {
  const std::size_t colon = word.find(':');
  return {word.substr(0, colon), colon == std::string::npos ? word : word.substr(colon + 1)};
}

GoBoard board_of_size(const SgfValue& size) {
  const auto [width, height] = composed(size.word());
  const std::size_t columns = whole_number(width).value_or(0);
  const std::size_t rows = whole_number(height).value_or(0);
  if (std::min(rows, columns) == 0 || std::max(rows, columns) > GoBoard::kLongestSide) {
    refuse_value(size, fmt::format("SZ takes a side from 1 to {}, or columns:rows, not {}",
                                   GoBoard::kLongestSide, in_quotes(size.text)));
  }
  return {rows, columns};
}

/// GM and SZ belong in the first node, but hold wherever they are.
GoBoard empty_board_of(const std::vector<SgfValue>& main_line) {
  std::optional<GoBoard> board;
  for (const SgfValue& value : main_line) {
    if (value.key == SgfKey::GM && !value.word().empty() && whole_number(value.word()) != 1U) {
      refuse_value(value, "this is not a game of Go: GM is " + in_quotes(value.text) + ", not 1");
    }
    if (value.key != SgfKey::SZ) continue;
    const GoBoard sized = board_of_size(value);
    if (board && *board != sized) refuse_value(value, "this SZ contradicts an earlier one");
    board = sized;
  }
  return board.value_or(GoBoard(19, 19));
}

Player player_of(const SgfValue& value) {
  const std::string word = value.word();
  if (word == "b" || word == "1" || word == "black") return Player::Max;
  if (word == "w" || word == "2" || word == "white") return Player::Min;
  refuse_value(value, "PL takes B or W, not " + in_quotes(value.text));
}

class RecordBuilder {
 public:
  explicit RecordBuilder(const GoBoard& empty) : record_{{{empty}}}, board_(empty) {}

  /// Stones are set up before the node's move, wherever they are written.
  void add_node(std::span<const SgfValue> values) {
    const SgfValue* move = nullptr;
    std::string placed;
    for (const SgfValue& value : values) {
      switch (value.key) {
        case SgfKey::AB: set_up(value, 'X', placed); break;
        case SgfKey::AW: set_up(value, 'O', placed); break;
        case SgfKey::AE: set_up(value, '.', placed); break;
        case SgfKey::PL: next_ = player_of(value); break;
        case SgfKey::HA:
          if (whole_number(value.word()) >= 2U) handicap_ = &value;
          break;
        case SgfKey::B:
        case SgfKey::W:
          if (move != nullptr) refuse_value(value, "a second move in one node; put \";\" between");
          move = &value;
          break;
        default: break;
      }
    }
    if (move != nullptr) play(*move);
  }

  GoRecord finish() && {
    finish_set_up();
    record_.stretches.back().next = next_;
    if (handicap_ == nullptr) return std::move(record_);
    GoStretch& opening = record_.stretches.front();
    if (opening.start.stones(Player::Max) > 0) {
      if (moves_ == 0 && !next_) opening.next = Player::Min;
    } else if (opening.first() == Player::Min) {
      refuse_value(*handicap_,
                   "HA announces handicap stones, but White plays before any is "
                   "placed; list them with AB");
    }
    return std::move(record_);
  }

 private:
  /// Two letters, for the column and then the row from the top left.
  std::optional<GoBoard::Point> find_point(const std::string& word) const {
    if (word.size() != 2) return std::nullopt;
    const auto column = static_cast<std::size_t>(word[0] - 'a');
    const auto row = static_cast<std::size_t>(word[1] - 'a');
    if (column >= board_.columns() || row >= board_.rows()) return std::nullopt;
    return row * board_.columns() + column;
  }

  GoBoard::Point point_of(const std::string& word, const SgfValue& value) const {
    // Capitals are the lines after the 26th, so they may not be taken for small letters.
    const bool capitals =
        std::ranges::any_of(value.text, [](char c) { return c >= 'A' && c <= 'Z'; });
    if (const auto point = find_point(word); point && !capitals) return *point;
    refuse_value(value,
                 fmt::format("{} is not a point of this {}x{} board, which runs from aa to {}{}",
                             in_quotes(value.text), board_.rows(), board_.columns(),
                             static_cast<char>('a' + board_.columns() - 1),
                             static_cast<char>('a' + board_.rows() - 1)));
  }

  /// `placed` has the marks that this node has put so far, laid out like a board's name.
  void set_up(const SgfValue& value, char mark, std::string& placed) {
    const std::string word = value.word();
    if (word.empty()) return;
    const auto [from, to] = composed(word);
    const GoBoard::Point one = point_of(from, value);
    const GoBoard::Point other = point_of(to, value);
    if (set_up_ == nullptr) draft_ = current_board().name();
    set_up_ = &value;
    placed.resize(draft_.size(), ' ');
    const std::size_t columns = board_.columns();
    const auto [top, bottom] = std::minmax({one / columns, other / columns});
    const auto [left, right] = std::minmax({one % columns, other % columns});
    for (std::size_t row = top; row <= bottom; ++row) {
      for (std::size_t column = left; column <= right; ++column) {
        const std::size_t at = row * (columns + 1) + column;
        if (placed[at] != ' ' && placed[at] != mark) {
          refuse_value(value, fmt::format("this node sets up {} in two ways",
                                          board_.point_name(row * columns + column)));
        }
        draft_[at] = placed[at] = mark;
      }
    }
  }

  /// Several nodes in a row make one set-up, and only its result must be a legal board.
  void finish_set_up() {
    if (set_up_ == nullptr) return;
    const SgfValue& last = *std::exchange(set_up_, nullptr);
    if (draft_ == board_.name()) return;
    try {
      limits::check(++set_ups_, limits::kRecordSetUps, "set-ups in a game");
      board_ = GoBoard(board_.rows(), board_.columns(), draft_);
    } catch (const InputError& error) {
      refuse_value(last, std::string("cannot set this up: ") + error.what());
    }
    if (moves_ == 0) record_.stretches.clear();
    record_.stretches.push_back({board_});
    replayed_ = 0;
  }

  void play(const SgfValue& value) {
    finish_set_up();
    if (++moves_ > limits::kRecordMoves) {
      refuse_value(value,
                   "beyond the limit of " + grouped(limits::kRecordMoves) + " moves in a game");
    }
    const std::string word = value.word();
    const bool passes = word.empty() || word == "pass" || (word == "tt" && !find_point(word));
    record_.stretches.back().moves.push_back({value.key == SgfKey::B ? Player::Max : Player::Min,
                                              passes ? GoMove() : GoMove(point_of(word, value))});
    next_.reset();
  }

  /// Moves are played out only if a set-up follows them.
  const GoBoard& current_board() {
    for (const auto& moves = record_.stretches.back().moves; replayed_ < moves.size();
         ++replayed_) {
      const auto [player, move] = moves[replayed_];
      if (move) board_ = board_.after(player, *move, true).value_or(board_);
    }
    return board_;
  }

  GoRecord record_;
  GoBoard board_;  // After `replayed_` moves of the last stretch.
  std::size_t replayed_ = 0;
  std::size_t moves_ = 0;
  std::size_t set_ups_ = 0;
  const SgfValue* set_up_ = nullptr;  // The last value of a set-up that is under way,
  std::string draft_;                 // and the name of its board.
  const SgfValue* handicap_ = nullptr;
  std::optional<Player> next_;
};

}  // namespace

GoRecord record_of(const std::vector<SgfValue>& main_line) {
  RecordBuilder builder(empty_board_of(main_line));
  for (auto begin = main_line.begin(); begin != main_line.end();) {
    const auto end = std::find_if(begin, main_line.end(),
                                  [&](const SgfValue& value) { return value.node != begin->node; });
    builder.add_node({begin, end});
    begin = end;
  }
  return std::move(builder).finish();
}

}  // namespace gweiqi
