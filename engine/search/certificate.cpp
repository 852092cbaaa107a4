#include "engine/search/certificate.hpp"

#include <algorithm>

#include "model/io/notation.hpp"

namespace gweiqi::engine {
namespace {

bool is_entry(Answer answer) { return answer < kEnd; }

/// FNV-1a of a text in which one space or one newline follows each word.
std::string digest(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : text) hash = (hash ^ (c == '\n' ? ' ' : c)) * 0x100000001b3;
  return std::to_string(hash);
}

std::string fingerprint(const Game& game) {
  const auto word = [](auto number) { return std::to_string(static_cast<int>(number)) + ' '; };
  std::string text = word(game.ko()) + word(game.first());
  text += game.start() ? "fixed " : game.payoff(kPass).get_str() + ' ';
  for (Vertex v; v < game.size(); ++v) {
    const std::span<const Move> moves = game.moves_from(v);
    text += game.payoff(v).get_str() + ' ' + word(moves.size());
    for (const Move& move : moves) text += word(3 * move.to + static_cast<unsigned>(move.owner));
  }
  for (const Step step : opening(game)) text += step ? word(*step) : "- ";
  return digest(text);
}

/// Writes the entries that one strategy uses, numbered afresh.
class Writer {
 public:
  Writer(const Arena& arena, const StrategyLog& log, std::string& text)
      : arena_(arena), log_(log), text_(text), number_(log.size()) {}

  void write_strategy(Answer root) {
    const std::vector<Answer> entries = used_by(root);
    text_ += std::to_string(entries.size()) + '\n';
    for (Answer i = 0; i < entries.size(); ++i) {
      number_[entries[i]] = i;
      write_entry(entries[i]);
    }
    text_ += "root";
    write_answer(root);
    text_ += '\n';
  }

 private:
  /// Component by component, so that the auditor can forget the bars of each when it ends.
  std::vector<Answer> used_by(Answer root) const {
    std::vector<bool> used(log_.size());
    std::vector<Answer> entries;
    if (is_entry(root)) used[root] = true;
    for (Answer entry = log_.size(); entry-- > 0;) {
      if (!used[entry]) continue;
      entries.push_back(entry);
      for (const Answer answer : log_.answers(entry)) {
        if (is_entry(answer)) used[answer] = true;
      }
    }
    std::ranges::sort(entries, {}, [&](Answer entry) {
      return std::pair(arena_.level(log_.node(entry)), entry);
    });
    return entries;
  }

  void write_answer(Answer answer) {
    text_ += ' ';
    text_ += is_entry(answer) ? std::to_string(number_[answer]) : answer == kEnd ? "." : "x";
  }

  void write_entry(Answer entry) {
    const Node node = log_.node(entry);
    const Vertex at(vertex_of(node));
    const std::span<const Answer> answers = log_.answers(entry);
    if (at == arena_.game().size()) {
      text_ += '-';
      for (const Answer answer : answers) write_answer(answer);
    } else {
      text_ += std::to_string(at);
      write_answer(answers[0]);
      const std::span<const Node> moves = arena_.moves(node);
      std::size_t kept = 0;  // The arena has dropped the moves that the opening bars.
      for (const Move& move : arena_.game().moves_from(at)) {
        if (!move.open_to(mover_at(node))) continue;
        const bool is_kept = kept < moves.size() && vertex_of(moves[kept]) == move.to;
        write_answer(is_kept ? answers[++kept] : kBarred);
      }
    }
    text_ += '\n';
  }

  const Arena& arena_;
  const StrategyLog& log_;
  std::string& text_;
  std::vector<Answer> number_;
};

}  // namespace

std::string write_certificate(const Arena& arena, const StrategyLog& log, Rank value,
                              std::optional<Answer> max, std::optional<Answer> min) {
  std::string text = "gweiqi-certificate 1\ngame " + fingerprint(arena.game()) + "\nvalue " +
                     arena.payoff(value).get_str() + '\n';
  for (const Player player : kPlayers) {
    text += "strategy " + name_of(player) + ' ';
    if (const std::optional<Answer> root = player == Player::Max ? max : min) {
      Writer(arena, log, text).write_strategy(*root);
    } else {
      text += "any\n";
    }
  }
  text += "end ";
  text += digest(text) + '\n';
  return text;
}

}  // namespace gweiqi::engine
