// The meaning of the words within one statement: variables, givens, tags and built-in words.
#pragma once

#include "model/language/claim_file.hpp"
#include "model/language/syntax.hpp"

namespace gweiqi {

[[noreturn]] void refuse_at(const Syntax& piece, std::string cause);

/// Which of `keywords` the word is, in any case. `what` names them in the complaint.
std::size_t keyword_among(const Syntax& word, const std::vector<std::string>& keywords,
                          const std::string& what);
/// Refuses the few words that can name no variable and no given.
void check_not_reserved(const Syntax& word);

/// Everything here throws SyntaxError. A name of the file's own hides a built-in word.
class Scope {
 public:
  /// The kinds of statement, by what they may speak of.
  enum class Within : std::uint8_t { Graph, Start, Show, Always, Hint };

  Scope(ClaimFile& file, Within within) : file_(file), within_(within) {}

  /// Brings a new variable into scope.
  std::size_t bind(const Syntax& word);
  /// A place of a move line, which binds each bare word in it that has no meaning yet.
  Expr place_with_variables(const Syntax& call);
  Expr read(const Syntax& piece, Type type);

  std::vector<std::size_t> variables() const;

 private:
  const Expr* variable(std::string_view name) const;
  const Given* given(std::string_view name) const;
  void introduce(const Syntax& argument);
  Expr expression(const Syntax& piece, std::optional<Type> wanted);
  Expr call(const Syntax& piece, std::optional<Type> wanted);
  Expr with_arguments(Expr head, const Syntax& piece, std::size_t arity, Type type);
  void check_allowed(const Builtin& word, const Syntax& piece) const;
  Expr place(const Syntax& piece);
  Expr quantified(const Syntax& piece, std::size_t first);
  Expr comparison(const Syntax& piece);
  Expr sum(const Syntax& piece);
  Expr product(const Syntax& piece);

  ClaimFile& file_;
  Within within_;
  std::vector<Expr> visible_;  // The innermost is last.
};

}  // namespace gweiqi
