// The grammar of transform files. It takes any word wherever a name may stand, so that the resolver
// can say what is wrong with it.
#include "model/language/syntax.hpp"

#include <tao/pegtl.hpp>

#include <algorithm>

#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace grammar {

namespace peg = tao::pegtl;
using peg::at, peg::not_at, peg::one, peg::opt, peg::plus, peg::seq, peg::sor, peg::star;

struct Tree {
  std::vector<Syntax> open = {Syntax{}};  // The unfinished nodes, under one for the whole file.
  std::size_t nesting = 0;
};

template <std::size_t kSize>
struct Text {
  constexpr Text(const char (&text)[kSize]) { std::copy_n(text, kSize, letters); }
  char letters[kSize];
};

/// A rule that runs `Self::run(input, tree, attempt)`, where attempt() matches `Rule`.
template <typename Self, typename Rule>
struct Around {
  using rule_t = Around;
  using subs_t = peg::type_list<Rule>;

  template <peg::apply_mode kMode, peg::rewind_mode, template <typename...> class Action,
            template <typename...> class Control, typename Input>
  static bool match(Input& in, Tree& tree) {
    const auto attempt = [&] {
      return Control<Rule>::template match<kMode, peg::rewind_mode::required, Action, Control>(
          in, tree);
    };
    return Self::run(in, tree, attempt);
  }
};

/// Makes a node of what the rules match. A rule that can fail after a node inside it has matched
/// must itself be a node or a Peek, which take that node back.
template <Syntax::Kind kKind, typename... Rules>
struct Node : Around<Node<kKind, Rules...>, seq<Rules...>> {
  static bool run(auto& in, Tree& tree, const auto& attempt) {
    const char* begin = in.current();
    tree.open.push_back({kKind});
    const bool matched = attempt();
    Syntax node = std::move(tree.open.back());
    tree.open.pop_back();
    node.text = {begin, in.current()};
    if (matched) tree.open.back().parts.push_back(std::move(node));
    return matched;
  }
};

template <typename... Rules>
struct Peek : Around<Peek<Rules...>, at<Rules...>> {
  static bool run(auto& /*in*/, Tree& tree, const auto& attempt) {
    tree.open.emplace_back();
    const bool matched = attempt();
    tree.open.pop_back();
    return matched;
  }
};

template <typename Rule>
struct Nested : Around<Nested<Rule>, Rule> {
  static bool run(auto& in, Tree& tree, const auto& attempt) {
    if (++tree.nesting > limits::kNesting) {
      throw SyntaxError{in.current(), "beyond the nesting limit of " + grouped(limits::kNesting)};
    }
    const bool matched = attempt();
    --tree.nesting;
    return matched;
  }
};

/// `wanted` has the keywords that could stand here in double quotes.
[[noreturn]] void complain(std::string_view rest, std::string_view wanted) {
  std::vector<std::string> keywords;
  for (std::size_t open = 0; (open = wanted.find('"', open)) != std::string_view::npos;) {
    const std::size_t close = wanted.find('"', open + 1);
    keywords.emplace_back(wanted.substr(open + 1, close - open - 1));
    open = close + 1;
  }
  const bool ended = rest.empty() || rest[0] == '\r' || rest[0] == '\n' || rest[0] == '#';
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n#(),", 1));
  throw SyntaxError{rest.data(),
                    "expected " + std::string(wanted) + ", but " +
                        (ended ? "the line ends"
                               : "found " + in_quotes(word) +
                                     (std::ranges::count(keywords, lower_case(word)) > 0
                                          ? ""
                                          : suggestion(word, keywords)))};
}

template <typename Rule, Text kWanted>
struct Expect : Around<Expect<Rule, kWanted>, Rule> {
  static bool run(auto& in, Tree& /*tree*/, const auto& attempt) {
    if (!attempt()) complain({in.current(), in.size()}, kWanted.letters);
    return true;
  }
};

// Tokens. Beyond ASCII, a letter is anything outside Unicode's blocks of spaces and symbols.
struct Space : star<peg::utf8::one<U' ', U'\t', 0xA0, 0x3000>> {};
struct Letter : peg::utf8::ranges<U'a', U'z', U'A', U'Z', 0xC0, 0x1FFF, 0x2070, 0x218F, 0x2C00,
                                  0x2FFF, 0x3001, 0xFDCF, 0x10000, 0x10FFFF, U'_'> {};
struct InWord : sor<Letter, peg::digit, one<'\''>, seq<one<'-'>, sor<Letter, peg::digit>>> {};
struct Sign : peg::utf8::one<U'-', U'+', 0x2212> {};
template <char... kLetters>
struct Symbol : seq<peg::string<kLetters...>, Space> {};
template <char... kLetters>
struct Keyword : seq<peg::istring<kLetters...>, not_at<InWord>, Space> {};
struct Word : seq<Node<Syntax::Kind::Word, Letter, star<InWord>>, Space> {};
struct Operator : seq<Node<Syntax::Kind::Word, plus<one<'<', '>', '=', '!'>>>, Space> {};
struct Digits
    : seq<opt<Sign>, sor<peg::digit, one<'.'>>, star<sor<peg::alnum, one<'.', '/'>, Sign>>> {};
struct Quoted
    : seq<one<'"'>, star<peg::not_one<'"', '\r', '\n'>>, Expect<one<'"'>, "a closing quote">> {};
struct Number : seq<Node<Syntax::Kind::Number, sor<Digits, Quoted>>, Space> {};
struct Close : Expect<Symbol<')'>, "\")\""> {};
struct Arrow : Symbol<'-', '>'> {};

struct Argument : Expect<Word, "a variable or \"start\""> {};
struct Call : Node<Syntax::Kind::Call, Word,
                   opt<Symbol<'('>, Argument, star<Symbol<','>, Argument>, Close>> {};
struct Operand : sor<Number, Call> {};

// Conditions.
struct Or;
struct Primary;
struct Group : seq<Symbol<'('>, Nested<Or>, Expect<Symbol<')'>, "\"and\", \"or\" or \")\"">> {};
struct Not : Node<Syntax::Kind::Not, Keyword<'n', 'o', 't'>, Nested<Primary>> {};
struct Exists : Node<Syntax::Kind::Exists, Keyword<'e', 'x', 'i', 's', 't', 's'>,
                     Expect<Word, "a variable">, Expect<Group, "a condition in parentheses">> {};
struct Compare
    : Node<Syntax::Kind::Compare, Operand, Operator, Expect<Operand, "a vertex or an amount">> {};
struct Primary : Expect<sor<Group, Not, Exists, Compare, seq<Peek<Word, one<'('>>, Call>>,
                        "a comparison, a move, \"not\" or \"exists\""> {};
struct And : Node<Syntax::Kind::And, Primary, star<Keyword<'a', 'n', 'd'>, Primary>> {};
struct Or : Node<Syntax::Kind::Or, And, star<Keyword<'o', 'r'>, And>> {};

// Statements.
struct Comment : seq<one<'#'>, star<peg::not_one<'\r', '\n'>>> {};
struct LineEnd : seq<opt<Comment>, sor<one<'\r', '\n'>, peg::eof>> {};
struct Place : Expect<Call, "a place such as same(v)"> {};
struct Rules : seq<Expect<Word, "a ko rule">, star<Word>> {};
struct Title : seq<Node<Syntax::Kind::Word, plus<sor<InWord, one<'-', '.'>>>>, Space> {};
struct Name : Node<Syntax::Kind::Name, Keyword<'t', 'r', 'a', 'n', 's', 'f', 'o', 'r', 'm'>,
                   Expect<Title, "a name">> {};
struct From : Node<Syntax::Kind::From, Keyword<'f', 'r', 'o', 'm'>, Rules> {};
struct To : Node<Syntax::Kind::To, Keyword<'t', 'o'>, Rules> {};
struct Preserves
    : Node<Syntax::Kind::Preserves, Keyword<'p', 'r', 'e', 's', 'e', 'r', 'v', 'e', 's'>,
           Expect<Word, "\"plays\" or \"value\"">, opt<Word>> {};
struct Vertex
    : Node<Syntax::Kind::Vertex, Keyword<'v', 'e', 'r', 't', 'e', 'x'>, Place,
           Expect<Keyword<'p', 'a', 'y', 's'>, "\"pays\"">, Expect<Operand, "an amount">> {};
struct Start : Node<Syntax::Kind::Start, Keyword<'s', 't', 'a', 'r', 't'>, Place> {};
struct Mover : seq<Peek<Word, Call, Arrow>, Word> {};
struct Guard
    : seq<Keyword<'i', 'f'>, Or, Expect<at<LineEnd>, "\"and\", \"or\" or the end of the line">> {};
struct Move
    : Node<Syntax::Kind::Move, Keyword<'m', 'o', 'v', 'e'>,
           opt<sor<Mover,
                   seq<at<sor<Keyword<'m', 'a', 'x'>, Keyword<'m', 'i', 'n'>>, Letter>, Word>>>,
           Place, Expect<Arrow, "\"->\"">, Place,
           Expect<sor<Guard, at<LineEnd>>, "\"if\" or the end of the line">> {};
struct Statement
    : Expect<sor<at<LineEnd>, Name, From, To, Preserves, Vertex, Start, Move>,
             "\"transform\", \"from\", \"to\", \"preserves\", \"vertex\", \"start\" or \"move\""> {
};
struct File : peg::until<peg::eof, Space, Statement, Expect<LineEnd, "the end of the line">> {};

}  // namespace grammar

std::vector<Syntax> read_statements(std::string_view text) {
  tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(text.data(), text.size(), "");
  grammar::Tree tree;
  tao::pegtl::parse<grammar::File>(input, tree);
  return std::move(tree.open.front().parts);
}

}  // namespace gweiqi
