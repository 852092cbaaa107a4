#include "smt/kernel/kernel.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace gweiqi::smt {
namespace {

using Items = std::span<const Sexpr>;

[[noreturn]] void refuse(const std::string& why) {
  throw InternalError("the kernel refuses " + why);
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool mentions(const Sexpr& sexpr, const std::string& word) {
  return sexpr.atom == word ||
         std::ranges::any_of(sexpr.items, [&](const Sexpr& item) { return mentions(item, word); });
}

/// Names with a ? are the kernel's, so that it captures no variable of the proof. Nor may a term
/// declare a name unseen.
void check_names(const Sexpr& sexpr) {
  if (sexpr.atom.find('?') != std::string::npos || is_among(sexpr.atom, {":named", "match"})) {
    refuse("the name " + sexpr.atom);
  }
  for (const Sexpr& item : sexpr.items) check_names(item);
}

/// Z3 4.8.12 takes an uninterpreted sort to be infinite when it compares arrays: it holds that no
/// stores make one constant array into another, which is false if the sort has one member. So the
/// only constant array is that of `false`, and Z3's other ways to fill an array are refused too.
void check_arrays(const Sexpr& sexpr) {
  const Items items = sexpr.items;
  if (items.size() == 2 && items[0].is("as") && items[0][1].atom == "const" &&
      items[1].atom == "false") {
    return;
  }
  if (is_among(sexpr.atom, {"const", "lambda", "complement", "as-array"}) ||
      (sexpr.is("_") && sexpr[1].atom == "map")) {
    refuse("a constant array other than that of false, at " + sexpr.text());
  }
  for (const Sexpr& item : items) {
    if (items[0].atom.empty() && item.is("false")) refuse("a variable named false");
    check_arrays(item);
  }
}

/// Z3 lets a name be declared again with other sorts, and even a connective. The kernel builds its
/// formulas from names, so each must keep one meaning.
void declare(const std::string& name, std::set<std::string>& taken) {
  if (name.empty() ||
      is_among(name,
               {"true", "false", "not", "and",     "or",     "xor",    "=>",     "=",    "distinct",
                "ite",  "<",     "<=",  ">",       ">=",     "+",      "-",      "*",    "/",
                "div",  "mod",   "abs", "to_real", "to_int", "is_int", "select", "store"}) ||
      !taken.insert(name).second) {
    refuse("a second meaning for the name " + name);
  }
}

/// Each of the variables or fields ((x S) (y T)).
void declare(Items variables, std::set<std::string>& taken) {
  for (const Sexpr& variable : variables) declare(variable[0].atom, taken);
}

void declare_constructors(const Sexpr& datatypes, std::set<std::string>& taken) {
  for (const Sexpr& datatype : datatypes.items) {
    for (const Sexpr& constructor : datatype.items) {
      declare(constructor[0].atom, taken);
      declare("is-" + constructor[0].atom, taken);  // Z3's name for its tester.
      declare(Items(constructor.items).subspan(1), taken);
    }
  }
}

std::string call(const std::string& function, const std::string& arguments) {
  return arguments.empty() ? function : '(' + function + arguments + ')';
}

/// " a b" for (a b), and " x y" for the variables ((x S) (y T)).
std::string spread(Items terms) {
  std::string text;
  for (const Sexpr& term : terms) text += ' ' + term.text();
  return text;
}

std::string names(const Sexpr& variables, const std::string& prefix = "") {
  std::string text;
  for (const Sexpr& variable : variables.items) text += ' ' + prefix + variable[0].atom;
  return text;
}

/// `fact` of the given terms. A variable is quantified if its term is _, and all are if none is
/// given.
std::string instance(const Sexpr& variables, Items terms,
                     const std::function<std::string(const std::string&)>& fact) {
  if (!terms.empty() && terms.size() != variables.items.size()) {
    refuse("the terms" + spread(terms) + " for the variables " + variables.text());
  }
  std::string arguments;
  std::string bound;
  for (std::size_t i = 0; i < variables.items.size(); ++i) {
    const bool open = terms.empty() || terms[i].atom == "_";
    arguments += ' ' + (open ? '?' + variables[i][0].atom : terms[i].text());
    if (open) bound += fmt::format("(?{} {})", variables[i][0].atom, variables[i][1].text());
  }
  return bound.empty() ? fact(arguments) : fmt::format("(forall ({}) {})", bound, fact(arguments));
}

}  // namespace

void Kernel::Scope::fix(const Sexpr& constants) {
  declare(constants.items, taken);
  for (const Sexpr& constant : constants.items) {
    text += fmt::format("(declare-const {} {})\n", constant[0].text(), constant[1].text());
  }
}

void Kernel::Scope::assume(const std::string& name, const std::string& fact) {
  text += fmt::format("(assert (! {} :named ?{}-{}))\n", fact, ++hypotheses, name);
}

void Kernel::run(const Sexpr& command) {
  check_names(command);
  check_arrays(command);
  const std::string& verb = command[0].atom;
  if (is_among(verb, {"declare-const", "declare-fun", "define-fun"})) {
    declare(command[1].atom, taken_);
    preamble_.push_back(command.text(0) + '\n');
  } else if (is_among(verb, {"declare-sort", "define-sort", "declare-datatypes"})) {
    if (verb == "declare-datatypes") declare_constructors(command[2], taken_);
    preamble_.push_back(command.text(0) + '\n');
  } else if (verb == "definition") {  // (definition NAME VARIABLES BODY), which is taken on trust.
    state(command[1].atom, command[2], command[3].text());
    preamble_.back() += "; That is a definition, and is trusted.\n";
    known_[command[1].atom] = command[2];
  } else if (verb == "well-founded") {  // (well-founded NAME SORT): any such, lesser first.
    declare(command[1].atom, taken_);
    preamble_.push_back(
        fmt::format("(declare-fun {0} ({1} {1}) Bool)\n", command[1].text(), command[2].text()));
    orders_.insert(command[1].atom);
  } else if (verb == "play") {
    declare_play(command);
  } else if (verb == "lemma" || verb == "theorem") {
    prove(command);
    known_[command[1].atom] = command[2];
  } else {
    refuse("the command " + verb);
  }
}

void Kernel::state(const std::string& name, const Sexpr& variables, const std::string& body) {
  declare(name, taken_);
  preamble_.push_back(fmt::format("(define-fun {} {} Bool\n  {})\n", name, variables.text(), body));
}

// (play NAME VARIABLES FIRST STEP-VARIABLES ALLOWED NEXT) makes NAME the least relation that holds
// of FIRST, and of NEXT wherever it holds of VARIABLES and the step is ALLOWED.
void Kernel::declare_play(const Sexpr& command) {
  const std::string& name = command[1].atom;
  const Play play{command[2], command[3], command[4], command[5], command[6]};
  // There may be no least relation if the steps depend on it.
  if (mentions(play.first, name) || mentions(play.allowed, name) || mentions(play.next, name)) {
    refuse("the play " + name + ", which mentions itself");
  }
  declare(name, taken_);
  std::string sorts;
  for (const Sexpr& variable : play.variables.items) sorts += ' ' + variable[1].text();
  preamble_.push_back(fmt::format("(declare-fun {} ({}) Bool)\n", name, sorts));
  Sexpr both = play.variables;
  both.items.insert(both.items.end(), play.step_variables.items.begin(),
                    play.step_variables.items.end());
  std::set<std::string> taken = taken_;
  declare(both.items, taken);
  state(name + ".start", {}, call(name, spread(play.first.items)));
  state(name + ".step", both,
        fmt::format("(=> (and {} {}) {})", call(name, names(play.variables)), play.allowed.text(),
                    call(name, spread(play.next.items))));
  known_[name + ".start"] = {};
  known_[name + ".step"] = both;
  plays_[name] = play;
}

// (lemma NAME VARIABLES BODY [SCHEME] STEP...) shows BODY for all values of the VARIABLES.
void Kernel::prove(const Sexpr& lemma) {
  const std::string& name = lemma[1].atom;
  const bool has_more = lemma.items.size() > 4;
  if (has_more && lemma[4].is("along")) return prove_along(lemma);
  state(name, lemma[2], lemma[3].text());
  Scope scope{.lemma = name, .variables = &lemma[2], .taken = taken_};
  scope.fix(lemma[2]);
  if (has_more && (lemma[4].is("by-measure") || lemma[4].is("by-order")))
    scope.order = order_for(lemma);
  follow(lemma, scope.order.empty() ? 4 : 5, "", scope);
  conclude(name, call(name, names(lemma[2])), scope);
}

// Under (along PLAY), BODY holds first and survives each step, so it holds wherever PLAY does.
void Kernel::prove_along(const Sexpr& lemma) {
  const std::string& name = lemma[1].atom;
  const std::string& play_name = lemma[4][1].atom;
  const auto found = plays_.find(play_name);
  if (found == plays_.end() || found->second.variables.text() != lemma[2].text()) {
    refuse(name + ", whose variables are not those of a play " + play_name);
  }
  const Play& play = found->second;
  const std::string body = name + ".invariant";
  const std::string variables = names(lemma[2]);
  state(body, lemma[2], lemma[3].text());
  state(name, lemma[2],
        fmt::format("(=> {} {})", call(play_name, variables), call(body, variables)));

  Scope scope{.lemma = name, .variables = &lemma[2], .taken = taken_};
  Scope start = scope;
  follow(lemma, 5, "start", start);
  conclude(name + "-start", call(body, spread(play.first.items)), start);

  scope.fix(lemma[2]);
  scope.fix(play.step_variables);
  scope.assume("reached", call(play_name, variables));
  scope.assume("induction-hypothesis", call(body, variables));
  follow(lemma, 5, "step", scope);
  conclude(name + "-step",
           fmt::format("(=> {} {})", play.allowed.text(), call(body, spread(play.next.items))),
           scope);
}

// Defines when one choice of the lemma's variables is below another, and names that. (by-order
// ORDER TERM) compares TERM by a well-founded relation. (by-measure TERM...) compares integers, the
// first that differs deciding, and the lesser must be a natural number.
std::string Kernel::order_for(const Sexpr& lemma) {
  const Sexpr& scheme = lemma[4];
  const Sexpr& variables = lemma[2];
  std::string lesser;  // The variables again, with a ? before each.
  std::string renaming;
  for (const Sexpr& variable : variables.items) {
    lesser += fmt::format("(?{} {})", variable[0].atom, variable[1].text());
    renaming += fmt::format("({0} ?{0})", variable[0].atom);
  }
  const auto of_lesser = [&](const std::string& term) {
    return fmt::format("(let ({}) {})", renaming, term);
  };
  std::string below = "false";
  if (scheme.is("by-order")) {
    if (!orders_.contains(scheme[1].atom)) refuse(scheme[1].text() + ", which is not well-founded");
    below =
        fmt::format("({} {} {})", scheme[1].atom, of_lesser(scheme[2].text()), scheme[2].text());
  }
  for (std::size_t i = scheme.items.size(); scheme.is("by-measure") && --i > 0;) {
    const std::string measure = fmt::format("?{}.measure-{}", lemma[1].atom, i);
    preamble_.push_back(
        fmt::format("(define-fun {} {} Int {})\n", measure, variables.text(), scheme[i].text()));
    below =
        fmt::format("(or (< (- 1) {0} {1}) (and (= {0} {1}) {2}))",
                    call(measure, names(variables, "?")), call(measure, names(variables)), below);
  }
  std::string name = '?' + lemma[1].atom + ".below";
  preamble_.push_back(fmt::format("(define-fun {} ({}{}) Bool\n  {})\n", name, lesser,
                                  spread(variables.items), below));
  return name;
}

// Each step adds what is true whatever the lemma's variables stand for. `part` is "start" or "step"
// along a play.
void Kernel::follow(const Sexpr& steps, std::size_t first, const std::string& part, Scope& scope) {
  for (const Sexpr& step : Items(steps.items).subspan(first)) {
    const std::string& verb = step[0].atom;
    if (verb == "use") {  // (use NAME TERM...): an instance of a definition or an earlier lemma.
      const std::string& name = step[1].atom;
      if (!known_.contains(name)) refuse(name + ", which is not yet proved");
      scope.assume(name, instance(known_[name], Items(step.items).subspan(2),
                                  [&](const std::string& terms) { return call(name, terms); }));
    } else if (verb == "induct") {  // (induct TERM...): the lemma itself, if those are lesser.
      if (scope.order.empty()) refuse("an induction hypothesis with no order to guard it");
      const auto guarded = [&](const std::string& terms) {
        return fmt::format("(=> {} {})", call(scope.order, terms + names(*scope.variables)),
                           call(scope.lemma, terms));
      };
      scope.assume("induction-hypothesis",
                   instance(*scope.variables, Items(step.items).subspan(1), guarded));
    } else if (verb == "let") {  // (let NAME SORT TERM): an abbreviation.
      declare(step[1].atom, scope.taken);
      scope.text +=
          fmt::format("(define-fun {} () {} {})\n", step[1].text(), step[2].text(), step[3].text());
    } else if (verb == "choose") {  // (choose VARIABLES BODY): new names, that meet it if any do.
      scope.fix(step[1]);
      scope.assume("choice",
                   fmt::format("(=> (exists {0} {1}) {1})", step[1].text(), step[2].text()));
    } else if (verb == "have") {  // (have NAME BODY STEP...): an obligation of its own.
      const std::string name = '?' + step[1].atom;  // Stated first, so no inner name is in it.
      scope.text += fmt::format("(define-fun {} () Bool\n  {})\n", name, step[2].text());
      Scope inner = scope;
      follow(step, 3, part, inner);
      conclude(scope.lemma + '-' + step[1].atom, name, inner);
      scope.assume(step[1].atom, name);
    } else if (verb == "model") {  // (model TERM): helps to find a model, and is no hypothesis.
      scope.aids += fmt::format("(assert {})\n", step[1].text());
    } else if (!part.empty() && (verb == "at-start" || verb == "at-step")) {
      if (verb == "at-" + part) follow(step, 1, part, scope);
    } else {
      refuse("the step " + verb);
    }
  }
}

void Kernel::conclude(const std::string& name, const std::string& goal, const Scope& scope) {
  const std::string given =
      fmt::format("(set-logic ALL)\n{}\n; The proof of {}.\n{}",
                  without_unused(preamble_, scope.text + scope.aids + goal), name, scope.text);
  discharge_(
      {name,
       fmt::format("{}(assert (! (not {}) :named ?negated-goal))\n(check-sat)\n", given, goal),
       scope.hypotheses == 0 ? "" : given + scope.aids + "(check-sat)\n"});
}

}  // namespace gweiqi::smt
