#include "model/language/resolve.hpp"

#include <algorithm>

#include "model/language/scope.hpp"
#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

GameClass rule_set(const Syntax& statement) {
  GameClass rules;
  rules.ko = kKoRules[keyword_among(statement.parts[0], {"positional", "per-player", "situational"},
                                    "ko rule")];
  for (const Syntax& word : std::span(statement.parts).subspan(1)) {
    const bool owners = keyword_among(word, {"owners", "free-start"}, "variant") == 0;
    if (!owners && statement.kind == Syntax::Kind::To)
      refuse_at(word, "a target cannot have a free start");
    bool& variant = owners ? rules.owners : rules.free_start;
    if (variant) refuse_at(word, in_quotes(word.text) + " is given twice");
    variant = true;
  }
  return rules;
}

Preserved preserved(const Syntax& statement) {
  const bool plays = keyword_among(statement.parts[0], {"plays", "value"}, "claim") == 0;
  if (statement.parts.size() == 1) return plays ? Preserved::Plays : Preserved::Value;
  if (plays) refuse_at(statement.parts[1], "only \"value\" takes a bound");
  return keyword_among(statement.parts[1], {"at-most", "at-least"}, "bound") == 0
             ? Preserved::ValueAtMost
             : Preserved::ValueAtLeast;
}

/// Statements may come in any order, so each kind is taken in its turn.
class Resolver {
 public:
  Resolver(const std::vector<Syntax>& statements, std::string_view text)
      : statements_(statements), text_(text) {}

  ClaimFile run() && {
    result_.name = the(Syntax::Kind::Name, "transform").parts[0].text;
    result_.from = rule_set(the(Syntax::Kind::From, "from"));
    result_.to = rule_set(the(Syntax::Kind::To, "to"));
    result_.preserves = preserved(the(Syntax::Kind::Preserves, "preserves"));
    for (const Syntax& statement : statements_) {
      if (statement.kind == Syntax::Kind::Vertex) declare(statement);
    }
    set_start(the(Syntax::Kind::Start, "start").parts[0]);
    for (const Syntax& statement : statements_) {
      if (statement.kind == Syntax::Kind::Vertex) check_erasable(statement.parts[0]);
      if (statement.kind == Syntax::Kind::Move) add_move(statement);
    }
    return std::move(result_);
  }

 private:
  /// The one statement of this kind.
  const Syntax& the(Syntax::Kind kind, const std::string& keyword) const {
    const Syntax* found = nullptr;
    for (const Syntax& statement : statements_) {
      if (statement.kind != kind) continue;
      if (found != nullptr) refuse_at(statement, "a second \"" + keyword + "\" line");
      found = &statement;
    }
    if (found != nullptr) return *found;
    // The caret goes where the line usually stands.
    const auto next =
        std::ranges::find_if(statements_, [&](const Syntax& other) { return other.kind > kind; });
    throw SyntaxError{next == statements_.end() ? text_.data() + text_.size() : next->text.data(),
                      "the \"" + keyword + "\" line is missing"};
  }

  void declare(const Syntax& statement) {
    const Syntax& call = statement.parts[0];
    const std::string_view name = call.parts[0].text;
    if (name.size() > limits::kNameBytes) {
      refuse_at(call, "a name is beyond the limit of " + counted(limits::kNameBytes, "byte"));
    }
    if (std::ranges::count(names_, name) > 0)
      refuse_at(call, in_quotes(name) + " is declared twice");
    if (call.parts.size() > 2) refuse_at(call.parts[2], "a tag takes one variable");
    const bool copies = call.parts.size() == 2;
    if (!copies && name == "pass") refuse_at(call, "a vertex cannot be named \"pass\"");
    Scope scope(result_.from);
    if (copies && scope.introduce(call.parts[1]) == kStart) {
      refuse_at(call.parts[1], "a tag copies every vertex, so it takes a variable here");
    }
    names_.emplace_back(name);
    result_.tags.push_back({std::string(name), copies, scope.amount(statement.parts[1])});
  }

  std::size_t tag_of(const Syntax& call) const {
    const std::string_view name = call.parts[0].text;
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end()) {
      refuse_at(call, (call.parts.size() == 1 ? "unknown vertex " : "unknown tag ") +
                          in_quotes(name) + suggestion(name, names_));
    }
    return found - names_.begin();
  }

  Place place_of(const Syntax& call, Scope& scope) const {
    const std::size_t tag = tag_of(call);
    const std::string name = in_quotes(names_[tag]);
    if (!result_.tags[tag].copies) {
      if (call.parts.size() > 1) refuse_at(call, name + " is one new vertex and takes no argument");
      return {tag, kStart};
    }
    if (call.parts.size() != 2) refuse_at(call, name + " is a tag and takes one argument");
    return {tag, scope.introduce(call.parts[1])};
  }

  void set_start(const Syntax& call) {
    Scope scope(result_.from);
    result_.start = place_of(call, scope);
    if (scope.variables() > 0) {
      refuse_at(call.parts[1], "the start is one vertex, so it cannot have a variable" +
                                   suggestion(call.parts[1].text, {"start"}));
    }
  }

  void check_erasable(const Syntax& call) const {
    const std::size_t tag = tag_of(call);
    if (result_.preserves != Preserved::Plays || result_.tags[tag].copies) return;
    if (result_.from.free_start && tag == result_.start.tag) return;
    refuse_at(
        call,
        "under \"preserves plays\" a new vertex can only be the start for a free-start source");
  }

  void add_move(const Syntax& statement) {
    std::span<const Syntax> parts = statement.parts;
    MoveLine move;
    if (parts[0].kind == Syntax::Kind::Word) {
      move.owner = only(kPlayers[keyword_among(parts[0], {"max", "min"}, "owner")]);
      if (!result_.to.owners) refuse_at(parts[0], R"(an owner needs "owners" on the "to" line)");
      parts = parts.subspan(1);
    }
    Scope scope(result_.from);
    move.from = place_of(parts[0], scope);
    move.to = place_of(parts[1], scope);
    move.in_places = scope.variables();
    if (parts.size() > 2) move.condition = scope.condition(parts[2]);
    move.variables = scope.variables();
    move.line = std::count(text_.data(), statement.text.data(), '\n') + 1;
    move.text = statement.text.substr(0, statement.text.find_last_not_of(" \t") + 1);
    result_.moves.push_back(std::move(move));
  }

  const std::vector<Syntax>& statements_;
  std::string_view text_;
  std::vector<std::string> names_;  // Of the tags.
  ClaimFile result_;
};

}  // namespace

ClaimFile resolve(const std::vector<Syntax>& statements, std::string_view text) {
  return Resolver(statements, text).run();
}

}  // namespace gweiqi
