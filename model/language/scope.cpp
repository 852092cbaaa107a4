#include "model/language/scope.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>

#include "model/io/notation.hpp"
#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

Rational number_at(const Syntax& piece) {
  const std::string_view text = piece.text;
  try {
    return parse_rational(text.starts_with('"') ? text.substr(1, text.size() - 2) : text);
  } catch (const InputError& error) {
    refuse_at(piece, error.what());
  }
}

Expr scaled(const Rational& factor, Expr amount) {
  if (amount.op == Op::Number) return constant(factor * amount.number);
  return {.op = Op::Scaled, .parts = {std::move(amount)}, .number = factor};
}

std::string a_kind(Type type) {
  return std::array{"a vertex", "a place", "an amount", "a condition"}[static_cast<int>(type)];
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

void check_not_reserved(const Syntax& word) {
  for (const char* keyword :
       {"payoff", "highest", "lowest", "empty", "start", "not", "and", "or", "exists"}) {
    if (lower_case(word.text) != keyword) continue;
    refuse_at(word, in_quotes(word.text) + " is a keyword, so it cannot name a variable");
  }
}

const Expr* Scope::variable(std::string_view name) const {
  const auto found = std::ranges::find(visible_.rbegin(), visible_.rend(), name, &Expr::name);
  return found == visible_.rend() ? nullptr : &*found;
}

const Given* Scope::given(std::string_view name) const {
  const auto found = std::ranges::find(file_.givens, name, &Given::name);
  return found == file_.givens.end() ? nullptr : &*found;
}

std::size_t Scope::bind(const Syntax& word) {
  check_not_reserved(word);
  if (given(word.text) != nullptr)
    refuse_at(word, in_quotes(word.text) + " is a given, so it cannot name a variable");
  if (visible_.size() > 2 * limits::kNesting)
    refuse_at(word, "beyond the limit of " + counted(2 * limits::kNesting, "variable"));
  visible_.push_back(
      {.op = Op::Variable, .index = file_.variables, .name = std::string(word.text)});
  return file_.variables++;
}

std::vector<std::size_t> Scope::variables() const {
  std::vector<std::size_t> numbers;
  numbers.reserve(visible_.size());
  for (const Expr& each : visible_) numbers.push_back(each.index);
  return numbers;
}

void Scope::introduce(const Syntax& argument) {
  if (argument.kind != Syntax::Kind::Call) return;
  const Syntax& word = argument.parts[0];
  if (argument.parts.size() == 1 && lower_case(word.text) != "start" &&
      variable(word.text) == nullptr && given(word.text) == nullptr) {
    bind(word);
  }
  for (const Syntax& inner : std::span(argument.parts).subspan(1)) introduce(inner);
}

Expr Scope::place_with_variables(const Syntax& call) {
  for (const Syntax& argument : std::span(call.parts).subspan(1)) introduce(argument);
  return place(call);
}

Expr Scope::place(const Syntax& piece) {
  if (piece.kind != Syntax::Kind::Call) refuse_at(piece, "expected a place such as same(v)");
  const std::string name(piece.parts[0].text);
  std::vector<std::string> known;
  for (const Tag& tag : file_.target->tags) {
    if (tag.name != name) {
      known.push_back(tag.name);
      continue;
    }
    if (piece.parts.size() != tag.arity() + 1) {
      constexpr const char* kTakes[] = {" is one new vertex and takes no argument",
                                        " is a tag and takes one argument",
                                        " is a tag and takes two arguments"};
      refuse_at(piece, in_quotes(name) + kTakes[tag.arity()]);
    }
    return with_arguments({.op = Op::Place, .index = known.size(), .name = name}, piece,
                          tag.arity(), Type::Vertex);
  }
  refuse_at(piece, (piece.parts.size() == 1 ? "unknown vertex " : "unknown tag ") +
                       in_quotes(name) + suggestion(name, known));
}

Expr Scope::read(const Syntax& piece, Type type) {
  Expr result = type == Type::Place ? place(piece) : expression(piece, type);
  if (result.type() == type) return result;
  const std::string text = result.text();
  const bool is_vertex = result.type() == Type::Vertex;
  refuse_at(piece,
            in_quotes(text) + " is " + a_kind(result.type()) + ", not " + a_kind(type) +
                (type == Type::Amount && is_vertex ? "; write payoff(" + printable(text) + ")"
                 : type == Type::Condition         ? "; compare it with another"
                                                   : ""));
}

Expr Scope::expression(const Syntax& piece, std::optional<Type> wanted) {
  using Kind = Syntax::Kind;
  const std::vector<Syntax>& parts = piece.parts;
  switch (piece.kind) {
    case Kind::Number: return constant(number_at(piece));
    case Kind::Call: return call(piece, wanted);
    case Kind::Exists:
    case Kind::Forall: return quantified(piece, 0);
    case Kind::Compare: return comparison(piece);
    case Kind::Sum: return sum(piece);
    case Kind::Product: return product(piece);
    case Kind::Negative: return scaled(-1, read(parts[0], Type::Amount));
    case Kind::If:
      return {Op::If,
              {read(parts[0], Type::Condition), read(parts[1], Type::Amount),
               read(parts[2], Type::Amount)}};
    default: break;
  }
  Expr result{piece.kind == Kind::Iff       ? Op::Iff
              : piece.kind == Kind::Implies ? Op::Implies
              : piece.kind == Kind::Or      ? Op::Or
              : piece.kind == Kind::And     ? Op::And
                                            : Op::Not};
  for (const Syntax& part : parts) result.parts.push_back(read(part, Type::Condition));
  return result;
}

Expr Scope::with_arguments(Expr head, const Syntax& piece, std::size_t arity, Type type) {
  if (piece.parts.size() != arity + 1) {
    refuse_at(piece, in_quotes(piece.parts[0].text) + " takes " +
                         (arity == 0 ? "no argument" : counted(arity, "argument")));
  }
  for (const Syntax& argument : std::span(piece.parts).subspan(1))
    head.parts.push_back(read(argument, type));
  return head;
}

Expr Scope::call(const Syntax& piece, std::optional<Type> wanted) {
  const std::string name(piece.parts[0].text);
  const bool bare = piece.parts.size() == 1;
  if (bare && variable(name) != nullptr) return *variable(name);
  if (const Given* own = given(name)) {
    constexpr Op kOps[] = {Op::GivenVertex, Op::GivenNumber, Op::Set,
                           Op::Map,         Op::Weight,      Op::Relation};
    const auto index = static_cast<std::size_t>(own - file_.givens.data());
    return with_arguments({.op = kOps[static_cast<int>(own->kind)], .index = index, .name = name},
                          piece, own->arity(), Type::Vertex);
  }
  std::vector<std::string> known;
  for (const Builtin& word : builtins()) {
    known.emplace_back(word.name);
    if (word.name != lower_case(name)) continue;
    check_allowed(word, piece);
    return with_arguments({.op = word.op, .of_target = word.of_target}, piece, word.arity,
                          word.of_target ? Type::Place : Type::Vertex);
  }
  for (const Expr& each : visible_) known.push_back(each.name);
  for (const Given& each : file_.givens) known.push_back(each.name);
  const bool subtracts = std::ranges::count(known, name.substr(0, name.find('-'))) > 0 &&
                         name.find('-') != std::string::npos;
  const char* what = wanted == Type::Condition ? "unknown condition "
                     : wanted == Type::Amount  ? "unknown amount "
                     : bare                    ? "unbound variable "
                                               : "unknown word ";
  refuse_at(piece, what + in_quotes(name) +
                       (subtracts ? "; to subtract, put spaces around the minus"
                                  : suggestion(name, known)));
}

void Scope::check_allowed(const Builtin& word, const Syntax& piece) const {
  using About = Builtin::About;
  const auto require = [&](bool met, const char* need) {
    if (!met) refuse_at(piece, in_quotes(word.name) + need);
  };
  const GameClass& from = file_.from;
  if (word.op == Op::Start && from.may_start_free() &&
      !(within_ == Within::Start && from.any && file_.to().any)) {
    refuse_at(
        piece,
        from.any
            ? R"(the source may have a free start; write "from any fixed-start" to speak of "start")"
            : R"(the source has a free start, so it has no "start")");
  }
  require(word.op != Op::Empty || from.may_start_free(), R"( needs a source with "free-start")");
  const bool has_state = within_ == Within::Always || within_ == Within::Hint;
  require(word.about != About::WholeGame || within_ == Within::Show,
          R"( belongs in a "show" line)");
  require(word.about != About::State || has_state,
          R"( belongs in an "always" or "invariant" line)");
  require(word.about != About::GameOrState || has_state || within_ == Within::Show,
          R"( belongs in a "show", "always" or "invariant" line)");
  require(!word.of_target || file_.target.has_value(),
          R"( needs a target: a "to" line, its vertices and its start)");
  const bool counts =
      word.op >= Op::Value && word.op <= Op::MinBarredCount && word.op != Op::Passes;
  require(!counts || within_ != Within::Hint || !file_.target,
          " cannot be in the invariant of a claim that has a target");
}

Expr Scope::quantified(const Syntax& piece, std::size_t first) {
  if (first + 1 == piece.parts.size()) return read(piece.parts.back(), Type::Condition);
  Expr result{.op = piece.kind == Syntax::Kind::Exists ? Op::Exists : Op::Forall,
              .index = bind(piece.parts[first]),
              .name = std::string(piece.parts[first].text)};
  result.parts.push_back(quantified(piece, first + 1));
  visible_.pop_back();
  return result;
}

Expr Scope::comparison(const Syntax& piece) {
  const Syntax& sign = piece.parts[1];
  const auto how = static_cast<Comparison>(
      keyword_among(sign, {std::begin(kComparisons), std::end(kComparisons)}, "comparison"));
  Expr left = expression(piece.parts[0], std::nullopt);
  Expr right = expression(piece.parts[2], std::nullopt);
  if (left.type() == Type::Condition || right.type() == Type::Condition)
    refuse_at(sign, R"(conditions are compared by "iff")");
  if (left.type() != right.type())
    read(piece.parts[left.type() == Type::Vertex ? 0 : 2], Type::Amount);
  if (left.type() == Type::Amount) return compared(std::move(left), how, std::move(right));
  Expr same{Op::Same, {std::move(left), std::move(right)}};
  if (how == Comparison::Equal) return same;
  if (how != Comparison::Unequal) refuse_at(sign, "vertices have no order; compare their payoffs");
  return {Op::Not, {std::move(same)}};
}

Expr Scope::sum(const Syntax& piece) {
  Expr result{Op::Sum};
  for (std::size_t i = 0; i < piece.parts.size(); i += 2) {
    Expr term = read(piece.parts[i], Type::Amount);
    result.parts.push_back(i > 0 && piece.parts[i - 1].text != "+" ? scaled(-1, std::move(term))
                                                                   : std::move(term));
  }
  return result;
}

Expr Scope::product(const Syntax& piece) {
  Expr left = read(piece.parts[0], Type::Amount);
  Expr right = read(piece.parts[1], Type::Amount);
  if (left.op != Op::Number) std::swap(left, right);
  if (left.op != Op::Number) refuse_at(piece, "one side of a product must be a number");
  if (right.op != Op::Number) return scaled(left.number, std::move(right));
  const Rational number = left.number * right.number;
  if (number.get_str().size() > limits::kDigits)
    refuse_at(piece, "beyond the limit of " + counted(limits::kDigits, "digit"));
  return constant(number);
}

}  // namespace gweiqi
