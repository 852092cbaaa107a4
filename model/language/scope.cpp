#include "model/language/scope.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>

#include "model/io/notation.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

// Each in the order of its enumeration.
std::vector<std::string> amount_words() { return {"payoff", "highest", "lowest", "empty"}; }
std::vector<std::string> operators() { return {"<", "<=", "=", "!=", ">=", ">"}; }

bool is_among(std::string_view word, const std::vector<std::string>& keywords) {
  return std::ranges::count(keywords, lower_case(word)) > 0;
}

void expect_arguments(const Syntax& call, std::size_t count) {
  if (call.parts.size() == count + 1) return;
  refuse_at(call, in_quotes(call.parts[0].text) + " takes " +
                      (count == 0 ? "no argument" : counted(count, "argument")));
}

Rational number(const Syntax& piece) {
  const std::string_view text = piece.text;
  try {
    return parse_rational(text.starts_with('"') ? text.substr(1, text.size() - 2) : text);
  } catch (const InputError& error) {
    refuse_at(piece, error.what());
  }
}

}  // namespace

void refuse_at(const Syntax& piece, std::string cause) {
  throw SyntaxError{piece.text.data(), std::move(cause)};
}

std::size_t keyword_among(const Syntax& word, const std::vector<std::string>& keywords,
                          const std::string& what) {
  const auto found = std::ranges::find(keywords, lower_case(word.text));
  if (found != keywords.end()) return found - keywords.begin();
  const std::string hint = suggestion(word.text, keywords);
  refuse_at(word, "unknown " + what + " " + in_quotes(word.text) +
                      (hint.empty() ? "; write one of: " + joined(keywords, ", ") : hint));
}

const Scope::Named* Scope::find(std::string_view name) const {
  const auto found = std::ranges::find(visible_.rbegin(), visible_.rend(), name, &Named::name);
  return found == visible_.rend() ? nullptr : &*found;
}

Variable Scope::bind(const Syntax& word) {
  if (is_among(word.text, amount_words()) ||
      is_among(word.text, {"start", "not", "and", "or", "exists"})) {
    refuse_at(word, in_quotes(word.text) + " is a keyword, so it cannot name a variable");
  }
  visible_.push_back({word.text, count_});
  return count_++;
}

Variable Scope::introduce(const Syntax& word) {
  return is_among(word.text, {"start"}) || find(word.text) != nullptr ? term(word) : bind(word);
}

Variable Scope::term(const Syntax& word) const {
  if (is_among(word.text, {"start"})) {
    if (source_.free_start) refuse_at(word, "the source has a free start, so it has no \"start\"");
    return kStart;
  }
  if (const Named* variable = find(word.text)) return variable->number;
  std::vector<std::string> known = {"start"};
  for (const Named& variable : visible_) known.emplace_back(variable.name);
  refuse_at(word, "unbound variable " + in_quotes(word.text) + suggestion(word.text, known));
}

Amount Scope::amount(const Syntax& piece) const {
  if (piece.kind == Syntax::Kind::Number)
    return {.kind = Amount::Kind::Number, .number = number(piece)};
  const Syntax& word = piece.parts[0];
  if (piece.parts.size() == 1 && is_vertex(piece)) {
    refuse_at(piece, in_quotes(word.text) + " is a vertex, not an amount; write payoff(" +
                         printable(word.text) + ")");
  }
  const auto kind = static_cast<Amount::Kind>(keyword_among(word, amount_words(), "amount"));
  expect_arguments(piece, kind == Amount::Kind::Payoff ? 1 : 0);
  if (kind == Amount::Kind::Empty && !source_.free_start) {
    refuse_at(word, R"("empty" needs a source with "free-start")");
  }
  return {.kind = kind, .of = kind == Amount::Kind::Payoff ? term(piece.parts[1]) : kStart};
}

bool Scope::is_vertex(const Syntax& operand) const {
  if (operand.parts.size() != 1) return false;
  const std::string_view word = operand.parts[0].text;
  return is_among(word, {"start"}) || find(word) != nullptr;
}

Condition Scope::move(const Syntax& call) const {
  if (is_among(call.parts[0].text, amount_words())) {
    refuse_at(call, "an amount is not a condition; compare it with another");
  }
  const std::size_t which =
      keyword_among(call.parts[0], {"max_move", "min_move", "move"}, "condition");
  expect_arguments(call, 2);
  return {.kind = Condition::Kind::Move,
          .u = term(call.parts[1]),
          .v = term(call.parts[2]),
          .mover = which < 2 ? std::optional(kPlayers[which]) : std::nullopt};
}

Condition Scope::comparison(const Syntax& piece) const {
  const Syntax& left = piece.parts[0];
  const Syntax& sign = piece.parts[1];
  const Syntax& right = piece.parts[2];
  const auto how = static_cast<Comparison>(keyword_among(sign, operators(), "comparison"));
  const auto is_bare = [](const Syntax& operand) {
    return operand.parts.size() == 1 && !is_among(operand.parts[0].text, amount_words());
  };
  if (!is_bare(left) || !is_bare(right)) {
    return {.kind = Condition::Kind::Compare,
            .amounts = {amount(left), amount(right)},
            .comparison = how};
  }
  Condition same{
      .kind = Condition::Kind::Same, .u = term(left.parts[0]), .v = term(right.parts[0])};
  if (how == Comparison::Equal) return same;
  if (how != Comparison::Unequal) refuse_at(sign, "vertices have no order; compare their payoffs");
  return {.kind = Condition::Kind::Not, .parts = {same}};
}

Condition Scope::condition(const Syntax& piece) {
  if (piece.kind == Syntax::Kind::Call) return move(piece);
  if (piece.kind == Syntax::Kind::Compare) return comparison(piece);
  Condition result;
  if (piece.kind == Syntax::Kind::Exists) {
    result.kind = Condition::Kind::Exists;
    result.u = bind(piece.parts[0]);
    result.parts.push_back(condition(piece.parts[1]));
    visible_.pop_back();
    return result;
  }
  if (piece.kind != Syntax::Kind::Not && piece.parts.size() == 1) return condition(piece.parts[0]);
  if (piece.kind == Syntax::Kind::Not) result.kind = Condition::Kind::Not;
  if (piece.kind == Syntax::Kind::Or) result.kind = Condition::Kind::Or;
  for (const Syntax& part : piece.parts) result.parts.push_back(condition(part));
  return result;
}

}  // namespace gweiqi
