// The meaning of the words within one statement: variables, amounts and conditions.
#pragma once

#include "model/language/syntax.hpp"
#include "model/language/claim_file.hpp"

namespace gweiqi {

[[noreturn]] void refuse_at(const Syntax& piece, std::string cause);

/// Which of `keywords` the word is, in any case. `what` names them in the complaint.
std::size_t keyword_among(const Syntax& word, const std::vector<std::string>& keywords,
                          const std::string& what);

/// The variables of one statement. Everything here throws SyntaxError.
class Scope {
 public:
  explicit Scope(const GameClass& source) : source_(source) {}

  /// The argument of a place, which brings a variable into scope if it is not there yet.
  Variable introduce(const Syntax& word);
  Variable term(const Syntax& word) const;
  Amount amount(const Syntax& piece) const;
  Condition condition(const Syntax& piece);

  std::size_t variables() const { return count_; }

 private:
  struct Named {
    std::string_view name;
    std::size_t number;
  };

  const Named* find(std::string_view name) const;
  Variable bind(const Syntax& word);
  bool is_vertex(const Syntax& operand) const;
  Condition move(const Syntax& call) const;
  Condition comparison(const Syntax& piece) const;

  GameClass source_;
  std::vector<Named> visible_;  // The innermost is last.
  std::size_t count_ = 0;
};

}  // namespace gweiqi
