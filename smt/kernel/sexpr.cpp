#include "smt/kernel/sexpr.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>
#include <iterator>
#include <ranges>
#include <sstream>
#include <unordered_set>

namespace gweiqi::smt {
namespace {

constexpr std::size_t kColumns = 100;

/// Appends the expression on one line, and gives up once that is longer than `room`.
bool write_flat(const Sexpr& sexpr, std::string& line, std::size_t room) {
  line += sexpr.atom.empty() ? "(" : sexpr.atom;
  for (const Sexpr& item : sexpr.items) {
    if (&item != &sexpr.items[0]) line += ' ';
    if (line.size() > room || !write_flat(item, line, room)) return false;
  }
  if (sexpr.atom.empty()) line += ')';
  return true;
}

}  // namespace

const Sexpr& Sexpr::operator[](std::size_t index) const {
  if (index >= items.size()) throw InternalError("a proof lacks a part in " + text());
  return items[index];
}

std::string Sexpr::text(std::size_t indent) const {
  std::string lines;
  if (write_flat(*this, lines, kColumns - std::min(indent, kColumns / 2))) return lines;
  lines = '(' + items[0].text(indent + 1);
  for (std::size_t i = 1; i < items.size(); ++i) {
    const bool in_heading =
        is("define-fun") ? i < 4 : i == 1 && (is("let") || is("forall") || is("exists"));
    lines += in_heading ? " " : '\n' + std::string(std::min(indent + 2, kColumns / 2), ' ');
    lines += items[i].text(indent + 2);
  }
  return lines + ')';
}

std::vector<Sexpr> read_sexprs(std::string_view text) {
  std::vector<Sexpr> open(1);
  while (!text.empty()) {
    std::size_t length = 1;
    if (text[0] == ';') {
      length = text.find('\n');
    } else if (text[0] == '(') {
      open.emplace_back();
    } else if (text[0] == ')') {
      if (open.size() == 1) throw InternalError("a proof closes a parenthesis too many");
      open[open.size() - 2].items.push_back(std::move(open.back()));
      open.pop_back();
    } else if (text[0] == '|' || text[0] == '"') {
      throw InternalError("a proof has no quoted symbols and no strings");
    } else if (static_cast<unsigned char>(text[0]) > ' ') {
      length = text.find_first_of(" \t\r\n();|\"");
      open.back().items.push_back({std::string(text.substr(0, length))});
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  if (open.size() > 1) throw InternalError("a proof leaves a parenthesis open");
  return std::move(open[0].items);
}

std::string without_unused(const std::vector<std::string>& commands, const std::string& rest) {
  const auto words_of = [](std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return c == '(' || c == ')'; }, ' ');
    std::istringstream stream(text);
    return std::vector<std::string>(std::istream_iterator<std::string>(stream), {});
  };
  const std::vector<std::string> first = words_of(rest);
  std::unordered_set<std::string> mentioned(first.begin(), first.end());
  std::string text;
  for (const std::string& command : std::views::reverse(commands)) {
    const std::vector<std::string> words = words_of(command);
    if (words.at(0) == "define-fun" && !mentioned.contains(words.at(1))) continue;
    mentioned.insert(words.begin(), words.end());
    text.insert(0, command);
  }
  return text;
}

}  // namespace gweiqi::smt
