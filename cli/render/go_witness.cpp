#include "cli/render/go_witness.hpp"

#include <fmt/format.h>

#include "cli/render/text.hpp"
#include "model/text/wording.hpp"
#include "model/version.hpp"

namespace gweiqi {
namespace {

std::string colour(Player player) { return player == Player::Max ? "Black" : "White"; }

std::string move_name(const GoBoard& board, GoMove move) {
  return move ? board.point_name(*move) : "pass";
}

std::vector<std::string> drawn(const GoBoard& board, GoMove marked) {
  std::vector<std::string> lines;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    std::string& line = lines.emplace_back(std::to_string(board.rows() - row));
    for (std::size_t column = 0; column < board.columns(); ++column) {
      const GoBoard::Point point = row * board.columns() + column;
      const std::optional<Player> stone = board.stone(point);
      line += ' ';
      line += stone ? (stone == Player::Max ? 'X' : 'O') : marked == point ? '*' : '.';
    }
  }
  std::string& letters = lines.emplace_back(" ");
  for (std::size_t column = 0; column < board.columns(); ++column) {
    letters += ' ' + board.point_name(column).substr(0, 1);
  }
  return lines;
}

std::string sgf_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == ']' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

GoWitnessView::GoWitnessView(const GoWitness& witness, std::size_t size)
    : witness_(witness), line_(line_before_last(witness.transcript, size)) {
  if (!witness.transcript.empty() && witness.transcript.back().is_question()) {
    question_ = witness.transcript.back();
  }
}

std::string GoWitnessView::reason() const {
  if (witness_.failure && witness_.failure->command == "quit") {
    return std::string("the engine failed on \"quit\", at the end of the run: ") +
           witness_.failure->what();
  }
  if (witness_.failure) {
    return fmt::format("the engine did not answer {}: {}", in_quotes(witness_.failure->command),
                       witness_.failure->what());
  }
  const bool allowed = question_->accepted;
  const std::string rules = witness_.accused.all()
                                ? "every rule set"
                                : '"' + name_of(members(witness_.accused).front()) + '"';
  return fmt::format("the engine {} {} {} at move {}{}; {} {} that", allowed ? "allows" : "refuses",
                     colour(question_->player), move_name(board(), question_->move),
                     line_.moves() + 1, what_the_move_does(), rules,
                     allowed ? "forbids" : "allows");
}

std::string GoWitnessView::what_the_move_does() const {
  const Ruling ruling = line_.ruling(question_->move);
  const std::string mover = colour(question_->player);
  const std::string earlier =
      ruling.to_empty_board
          ? "the empty board"
          : fmt::format("the board of {} before", counted(ruling.moves_back, "move"));
  switch (ruling.kind) {
    case MoveKind::Ordinary: return question_->move ? ", which is no suicide or repeat" : "";
    case MoveKind::Occupied: return ", on an occupied point";
    case MoveKind::KoRetake: return ", which retakes a ko at once";
    case MoveKind::KoRetakeAfterPass:
      return fmt::format(", which retakes a ko at once, for a board that {} only passed on", mover);
    case MoveKind::OwnRepeat:
      return fmt::format(", which repeats {}, one that {} has made", earlier, mover);
    case MoveKind::PassedRepeat:
      return fmt::format(", which repeats {}, one that {} only passed on", earlier, mover);
    case MoveKind::OtherRepeat:
      return fmt::format(", which repeats {} with the other player to move", earlier);
    case MoveKind::Suicide: return ", a suicide";
    case MoveKind::SuicideRepeat: return ", a suicide that repeats " + earlier;
    case MoveKind::LoneSuicide: return ", a suicide of one stone, which leaves the board as it was";
  }
  return "";
}

std::vector<std::string> GoWitnessView::commands() const {
  if (witness_.transcript.empty()) return {witness_.failure->command};
  std::vector<std::string> list = {"boardsize " + std::to_string(board().rows())};
  for (const Exchange& exchange : witness_.transcript) {
    list.push_back(gtp_command(exchange, board()));
  }
  return list;
}

std::vector<GoMove> GoWitnessView::points() const {
  std::vector<GoMove> list;
  for (std::size_t number = 1; number <= line_.moves(); ++number) {
    list.push_back(line_.move(number));
  }
  if (question_) list.push_back(question_->move);
  return list;
}

std::vector<std::string> GoWitnessView::moves() const {
  std::vector<std::string> names;
  for (const GoMove move : points()) names.push_back(move_name(board(), move));
  return names;
}

std::string GoWitnessView::diagram(const std::string& indent) const {
  const GoMove move = question_ ? question_->move : GoMove();
  std::vector<Row> rows = {{"before"}};
  for (const std::string& line : drawn(board(), move)) rows.push_back({line});
  if (move && !board().stone(*move)) {
    const GoBoard next = board().after(question_->player, *move, true).value_or(board());
    rows[0].push_back("  after " + colour(question_->player) + ' ' + move_name(board(), move));
    std::size_t row = 0;
    for (const std::string& line : drawn(next, GoMove())) rows[++row].push_back("  " + line);
  }
  return table(rows, indent);
}

std::string GoWitnessView::sgf(const std::string& engine) const {
  const std::size_t size = board().rows();
  std::string text =
      fmt::format("(;FF[4]GM[1]CA[UTF-8]AP[gweiqi:{}]SZ[{}]KM[0]GN[{}]\nC[{}]\n", kVersion, size,
                  sgf_text(printable(engine)), sgf_text(joined(commands(), "\n")));
  std::size_t number = 0;
  for (const GoMove move : points()) {
    // SGF counts columns and then rows from the top left, and skips no letter.
    const auto letter = [](std::size_t index) { return static_cast<char>('a' + index); };
    text += fmt::format(";{}[{}]", colour(mover_of(++number))[0],
                        move ? std::string{letter(*move % size), letter(*move / size)} : "");
  }
  return text + (number > 0 ? "" : ";") + "C[" + sgf_text(reason()) + "])\n";
}

}  // namespace gweiqi
