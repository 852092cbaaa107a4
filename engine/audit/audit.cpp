// If Max has a strategy under which every play pays at least v, and Min one under which every play
// pays at most v, the value is v. This file checks each line of a strategy against the graph.
#include "engine/audit/audit.hpp"

#include "engine/audit/superko.hpp"
#include "engine/audit/words.hpp"

namespace gweiqi {
namespace auditor {
namespace {

const char* name(Player player) { return player == Player::Max ? "max" : "min"; }

std::string fingerprint(const Game& game) {
  Digest digest;
  const auto add = [&](std::size_t number) { digest.add(std::to_string(number)); };
  add(static_cast<std::size_t>(game.ko()));
  add(static_cast<std::size_t>(game.first()));
  digest.add(game.start() ? "fixed" : game.payoff(std::nullopt).get_str());
  for (Vertex from; from < game.size(); ++from) {
    digest.add(game.payoff(from).get_str());
    add(game.moves_from(from).size());
    for (const Move& move : game.moves_from(from)) {
      add(3 * move.to + static_cast<std::size_t>(move.owner));
    }
  }
  if (game.start()) add(*game.start());
  for (const Step step : game.history()) digest.add(step ? std::to_string(*step) : "-");
  return std::to_string(digest.state);
}

/// The game after its history. Before the first move of a free start the token is `nowhere`.
struct Position {
  explicit Position(const Game& source) : game(source) {
    if (game.start()) barred[bar(opponent(mover), at)] = true;
    for (const Step step : game.history()) {
      if (step) at = *step;
      if (step || pass_bar(mover, at) != kNone) barred[bar(mover, at)] = true;
      pass_pending = !step;
      mover = opponent(mover);
    }
  }

  /// What forbids `player` to move to `v`, and what that move records.
  std::uint32_t bar(Player player, std::size_t v) const {
    return game.ko() == Ko::Positional ? v : 2 * v + (player == Player::Min ? 1 : 0);
  }
  std::uint32_t pass_bar(Player player, std::size_t v) const {
    return game.ko() == Ko::Situational && v != nowhere ? bar(player, v) : kNone;
  }
  const Rational& payoff(std::size_t v) const {
    return game.payoff(v == nowhere ? std::nullopt : std::optional(Vertex(v)));
  }
  /// A play can end only at a vertex below this.
  std::size_t ends() const { return at == nowhere ? nowhere + 1 : nowhere; }

  const Game& game;
  std::size_t nowhere = game.size();
  std::size_t at = game.start() ? *game.start() : nowhere;
  Player mover = game.first();
  bool pass_pending = false;
  std::vector<bool> barred = std::vector<bool>(2 * game.size());
};

class Strategy {
 public:
  Strategy(Words& words, const Position& position, Player player, const Rational& value)
      : words_(words), position_(position), player_(player), value_(value) {}

  /// Returns the number of lemmas.
  std::size_t check() {
    words_.expect("strategy");
    words_.expect(name(player_));
    const std::string_view size = words_.next();
    if (size == "any") {
      for (std::size_t v = 0; v < position_.ends(); ++v) may_end_at(v);
      return 0;
    }
    for (std::size_t left = words_.number(size); left > 0; --left) lemmas_.push_back(read_lemma());
    lemmas_.push_back(read_root());
    check_superko(lemmas_, position_.barred.size());
    return lemmas_.size() - 1;
  }

 private:
  Lemma read_lemma() {
    const std::string_view place = words_.next();
    Lemma lemma{words_.line(), place == "-" ? position_.nowhere : words_.number(place)};
    if (place != "-" && lemma.at >= position_.nowhere) words_.reject("the game has no such vertex");
    read_after_pass(lemma, position_.pass_bar(opponent(player_), lemma.at));
    if (lemma.at == position_.nowhere) {
      for (Vertex to; to < position_.nowhere; ++to) read_after_move(lemma, to);
      return lemma;
    }
    for (const Move& move : position_.game.moves_from(Vertex(lemma.at))) {
      if (move.open_to(opponent(player_))) read_after_move(lemma, move.to);
    }
    return lemma;
  }

  Lemma read_root() {
    words_.expect("root");
    Lemma root{words_.line(), position_.at};
    if (position_.mover != player_) {
      if (position_.pass_pending) may_end_at(root.at);
      root.exchanges.push_back({.next = earlier_lemma(words_.next())});
      if (lemmas_[root.exchanges[0].next].at != root.at) words_.reject("the game is not there");
    } else if (position_.pass_pending) {
      read_after_pass(root, kNone);
    } else {
      root.exchanges.push_back(reply(kNone, root.at, words_.next()));
    }
    return root;
  }

  void read_after_pass(Lemma& lemma, std::uint32_t recorded) {
    const std::string_view word = words_.next();
    if (word == ".") return may_end_at(lemma.at);
    lemma.exchanges.push_back(reply(recorded, lemma.at, word));
  }

  void read_after_move(Lemma& lemma, Vertex to) {
    const std::uint32_t bar = position_.bar(opponent(player_), to);
    const std::string_view word = words_.next();
    if (word != "x") return lemma.exchanges.push_back(reply(bar, to, word));
    if (!position_.barred[bar]) lemma.exchanges.push_back({.step = bar});
  }

  /// The player goes from `from` to the vertex of the lemma that `word` names, or passes if there.
  Exchange reply(std::uint32_t recorded, std::size_t from, std::string_view word) const {
    const std::uint32_t next = earlier_lemma(word);
    const std::size_t to = lemmas_[next].at;
    if (to == from) {
      may_end_at(from);  // The opponent can pass too.
      return {recorded, position_.pass_bar(player_, from), next, false};
    }
    if (to == position_.nowhere || position_.barred[position_.bar(player_, to)] ||
        (from != position_.nowhere &&
         !position_.game.has_move(player_, Vertex(from), Vertex(to)))) {
      words_.reject(name(player_) +
                    (" has no legal move to the vertex of lemma " + std::to_string(next)));
    }
    return {recorded, position_.bar(player_, to), next, true};
  }

  std::uint32_t earlier_lemma(std::string_view word) const {
    const std::uint32_t number = words_.number(word);
    if (number < lemmas_.size()) return number;
    words_.reject("lemma " + std::to_string(number) + " is used before it is proved");
  }

  void may_end_at(std::size_t v) const {
    const Rational& payoff = position_.payoff(v);
    if (player_ == Player::Max ? payoff >= value_ : payoff <= value_) return;
    words_.reject(name(player_) + (" lets a play pay " + payoff.get_str()));
  }

  Words& words_;
  const Position& position_;
  Player player_;
  const Rational& value_;
  std::vector<Lemma> lemmas_;
};

/// A value is one of the payoffs, so no number need be parsed.
const Rational& read_value(Words& words, const Position& position) {
  words.expect("value");
  const std::string_view word = words.next();
  for (std::size_t v = 0; v < position.ends(); ++v) {
    if (position.payoff(v).get_str() == word) return position.payoff(v);
  }
  words.reject("no play pays " + in_quotes(word));
}

}  // namespace
}  // namespace auditor

Audit audit(const Game& game, std::string_view certificate) try {
  using namespace auditor;
  Words words(certificate);
  words.expect("gweiqi-certificate");
  if (const std::string_view version = words.next(); version != "1") {
    words.reject("this gweiqi reads certificate format 1, not " + in_quotes(version));
  }
  words.expect("game");
  if (words.next() != fingerprint(game)) words.reject("the certificate is for another game");
  const Position position(game);
  Audit result{read_value(words, position)};
  for (const Player player : kPlayers) {
    result.lemmas += Strategy(words, position, player, *result.value).check();
  }
  words.expect("end");
  const std::string checksum = words.checksum();
  if (words.next() != checksum) words.reject("the text was altered: its checksum is " + checksum);
  if (!words.at_end()) words.reject("there is text after the end");
  return result;
} catch (const auditor::Rejection& rejection) {
  return {.reason = rejection.what()};
}

}  // namespace gweiqi
