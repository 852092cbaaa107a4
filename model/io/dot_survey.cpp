#include "model/io/dot_survey.hpp"

#include <algorithm>
#include <set>

#include "model/core/limits.hpp"
#include "model/io/dot_attributes.hpp"
#include "model/io/dot_tokens.hpp"
#include "model/io/game_draft.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

using enum DotToken::Kind;

constexpr std::pair<const char*, const char*> kAttributes[] = {
    {"payoff", "node"}, {"owner", "edge"},         {"start", "graph"},   {"ko", "graph"},
    {"first", "graph"}, {"empty_payoff", "graph"}, {"history", "graph"}, {"format", "graph"}};

bool is_ignored(const std::string& key) {
  return key.starts_with('_') ||
         kGraphvizAttributes.find(' ' + key + ' ') != std::string_view::npos;
}

std::string hint(const std::string& key) {
  std::vector<std::string> known;
  for (const auto& entry : kAttributes) known.emplace_back(entry.first);
  std::string close = suggestion(lower_case(key), known);
  if (!close.empty()) return close;
  return "; a game has " + joined(known, ", ") + ", and one of your own must begin with _";
}

class Survey {
 public:
  explicit Survey(std::string_view text) : text_(text), tokens_(text), token_(tokens_.next()) {}

  DotPlaces run() && {
    while (token_.kind != End && !token_.is_mark("{")) {
      if (take().is(Keyword, "graph")) moves_an_edge_ = 2;
    }
    block(1);
    if (token_.kind != End) fail("a file holds one graph, and this comes after its end");
    return std::move(places_);
  }

 private:
  DotToken take() { return std::exchange(token_, tokens_.next()); }
  bool take_mark(std::string_view mark) { return token_.is_mark(mark) && (take(), true); }
  [[noreturn]] void fail(const std::string& cause) const {
    throw PlacedError(cause, token_.offset);
  }

  void limit(std::size_t count, std::size_t most, const std::string& what) const {
    if (count > most) fail("beyond the limit of " + grouped(most) + ' ' + what);
  }

  /// These three return how many nodes they mention, counting repeats.
  std::size_t block(std::size_t depth) {
    limit(depth, limits::kNesting, "levels of nesting");
    limit(++subgraphs_, limits::kDotSubgraphs, "subgraphs");
    take();
    std::size_t nodes = 0;
    while (token_.kind != End && !take_mark("}")) nodes += statement(depth);
    return nodes;
  }

  std::size_t statement(std::size_t depth) {
    const std::string graph = depth == 1 ? "graph" : "subgraph";
    if (token_.kind == Keyword && token_.text != "subgraph") {
      const std::string kind = take().text;
      attribute_lists(kind == "graph" ? graph : kind, {});
      return 0;
    }
    std::vector<std::string> named;
    std::size_t nodes = 0;
    bool is_edge = false;
    for (std::size_t tails = 0;; is_edge = true) {
      const std::size_t heads = endpoint(depth, graph, named);
      nodes += heads;
      limit(moves_ += tails * heads * moves_an_edge_, limits::kMoves, "moves");
      tails = heads;
      if (token_.kind != Arrow) break;
      take();
    }
    if (is_edge) named.clear();
    attribute_lists(is_edge ? "edge" : named.empty() ? "subgraph" : "node", named);
    return nodes;
  }

  std::size_t endpoint(std::size_t depth, const std::string& graph,
                       std::vector<std::string>& named) {
    if (token_.is_mark("{")) return block(depth + 1);
    if (token_.is(Keyword, "subgraph")) {
      take();
      if (token_.kind != Name) return block(depth + 1);
      const std::string name = take().text;  // To open a subgraph again brings in all its nodes.
      const std::size_t nodes = block(depth + 1);
      return sizes_[name] = std::min(sizes_[name] + nodes, places_.nodes.size());
    }
    named.clear();
    do {
      const DotToken name = take();
      if (name.kind != Name) break;
      if (take_mark("=")) {
        attribute(name, graph, {});
        break;
      }
      mention(name);
      named.push_back(name.text);
      limit(named.size(), limits::kVertices, "vertices");
      while (take_mark(":")) take();  // A port.
    } while (take_mark(","));
    return named.size();
  }

  void mention(const DotToken& name) {
    if (name.text.starts_with('%')) {
      throw PlacedError("Graphviz renames a node that begins with %; write \\x25", name.offset);
    }
    limit(name.text.size(), 4 * limits::kNameBytes, "bytes in a name, escapes included");
    places_.nodes.try_emplace(name.text, DotPlaces::Node{.first = name.offset});
    limit(places_.nodes.size(), limits::kVertices, "vertices");
  }

  void attribute_lists(const std::string& holder, const std::vector<std::string>& nodes) {
    std::set<std::string> keys;
    while (take_mark("[")) {
      while (token_.kind != End && !take_mark("]")) {
        const DotToken key = take();
        if (key.kind != Name || !take_mark("=")) continue;
        if (!keys.insert(key.text).second && key.text == "owner") {
          throw PlacedError("\"owner\" appears twice; leave it out for both players", key.offset);
        }
        attribute(key, holder, nodes);
      }
    }
  }

  /// Requires that the value comes next, and takes it.
  void attribute(const DotToken& key, const std::string& holder,
                 const std::vector<std::string>& nodes) {
    const auto refuse = [&](const std::string& cause) { throw PlacedError(cause, key.offset); };
    const auto ours = std::ranges::find(kAttributes, key.text, [](auto a) { return a.first; });
    if (keys_.insert(key.text).second && ours == std::end(kAttributes)) {
      limit(keys_.size(), limits::kDotAttributes, "different attributes");
      if (!is_ignored(key.text)) {
        refuse("unknown attribute " + in_quotes(key.text) + hint(key.text));
      }
    }
    if (key.text == "key") places_.edge_keys.push_back(key.offset);
    const std::size_t value = take().offset;
    if (key.text == "history" && text_.substr(value, 1) != "\"") refuse("\"history\" needs quotes");
    if (ours == std::end(kAttributes)) return;
    if (holder != ours->second) {
      refuse(in_quotes(key.text) + " is an attribute of the " + ours->second + ", not of a" +
             (holder == "edge" ? "n " : " ") + holder);
    }
    if (holder == "graph" && !places_.settings.emplace(key.text, value).second) {
      refuse(in_quotes(key.text) + " appears twice");
    }
    for (const std::string& node : nodes) {
      if (std::exchange(places_.nodes[node].payoff, value)) {
        refuse("vertex " + in_quotes(node) + " is declared twice");
      }
    }
  }

  std::string_view text_;
  DotTokens tokens_;
  DotToken token_;
  DotPlaces places_;
  std::set<std::string> keys_;
  std::unordered_map<std::string, std::size_t> sizes_;  // Of the named subgraphs.
  std::size_t subgraphs_ = 0;
  std::size_t moves_ = 0;
  std::size_t moves_an_edge_ = 1;
};

}  // namespace

DotPlaces survey_dot(std::string_view text) { return Survey(text).run(); }

}  // namespace gweiqi
