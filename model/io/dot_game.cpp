#include "model/io/dot_game.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <sstream>

#include "model/io/dot_survey.hpp"
#include "model/io/dot_tokens.hpp"
#include "model/io/game_draft.hpp"
#include "model/io/json_events.hpp"
#include "model/io/notation.hpp"
#include "model/text/wording.hpp"
// Last, because it defines macros such as TRUE.
#include <cgraph.h>

namespace gweiqi {
namespace {

using Graph = std::unique_ptr<Agraph_t, int (*)(Agraph_t*)>;

/// A warning is an error too: it means that cgraph has guessed, as by reading 1e3 as two words.
Graph read_graph(const std::string& text) {
  static std::string complaint;
  complaint.clear();
  const agusererrf before = agseterrf([](char* piece) {
    complaint += piece;
    return 0;
  });
  agreadline(1);
  Graph graph(agmemread(text.c_str()), agclose);
  agseterrf(before);
  if (graph && complaint.empty()) return graph;
  std::string cause = complaint.substr(0, complaint.find('\n'));
  if (cause.find("syntax") != std::string::npos) cause.erase(0, cause.find("syntax"));
  throw InputError("not valid DOT: " + printable(cause.substr(0, 160)) +
                   "; a value such as per-player, 1/3 or 1e6 needs quotes");
}

std::string attribute(void* object, std::string name) {
  const char* value = agget(object, name.data());
  return value == nullptr ? "" : value;
}

class DotReader {
 public:
  DotReader(Agraph_t* graph, DotPlaces places, bool strict)
      : graph_(graph), places_(std::move(places)), strict_(strict) {}

  Game read() && {
    setting("format", check_format);
    declare_vertices();
    add_moves();
    setting("start", [&](const std::string& name) { draft_.start = mention(name); });
    setting("empty_payoff", [&](const auto& text) { draft_.empty_payoff = parse_rational(text); });
    setting("ko", [&](const std::string& word) { draft_.ko = parse_ko(word); });
    setting("first", [&](const std::string& word) { draft_.first = parse_player(word); });
    setting("history", [&](const std::string& steps) { add_history(steps); });
    if (!draft_.start && !draft_.empty_payoff) {
      throw InputError("the graph needs start=NAME, or empty_payoff=NUMBER for a free start");
    }
    return std::move(draft_).finish();
  }

 private:
  /// Runs `step`, and gives its complaint the place `offset` and the prefix `about`.
  template <typename Work>
  void at(std::size_t offset, const std::function<std::string()>& about, const Work& step) {
    offset_ = offset;
    try {
      step();
    } catch (const InputError& error) {
      throw PlacedError(about() + ": " + error.what(), offset);
    }
  }

  void setting(const std::string& key, const std::function<void(const std::string&)>& use) {
    const auto place = places_.settings.find(key);
    if (place == places_.settings.end()) return;
    at(
        place->second, [&] { return key; }, [&] { use(dot_unescaped(attribute(graph_, key))); });
  }

  GameDraft::Mention mention(const std::string& name) { return draft_.mention(name, offset_); }
  static std::string name(Agnode_t* node) { return dot_unescaped(agnameof(node)); }

  void declare_vertices() {
    std::vector<Agnode_t*> nodes;
    bool numbered = true;  // Nodes 0, 1, 2 ... in order are the vertices of the array form.
    for (Agnode_t* node = agfstnode(graph_); node != nullptr; node = agnxtnode(graph_, node)) {
      numbered = numbered && agnameof(node) == std::to_string(nodes.size());
      nodes.push_back(node);
    }
    std::vector<std::string> declared;
    for (Agnode_t* node : nodes) {
      if (!attribute(node, "payoff").empty()) declared.emplace_back(agnameof(node));
    }
    for (Agnode_t* node : nodes) {
      const DotPlaces::Node& place = places_.nodes[agnameof(node)];
      const auto about = [&] { return "vertex " + in_quotes(agnameof(node)); };
      at(place.payoff.value_or(place.first), about, [&] {
        const std::string payoff = attribute(node, "payoff");
        if (payoff.empty()) {
          throw InputError("it is not declared with a payoff" + suggestion(name(node), declared));
        }
        if (numbered) return draft_.declare(parse_rational(payoff));
        draft_.declare(name(node), parse_rational(payoff));
      });
    }
  }

  void add_moves() {
    std::vector<Agedge_t*> edges;
    for (Agnode_t* node = agfstnode(graph_); node != nullptr; node = agnxtnode(graph_, node)) {
      for (Agedge_t* out = agfstout(graph_, node); out != nullptr; out = agnxtout(graph_, out)) {
        edges.push_back(out);
      }
    }
    std::ranges::sort(edges, {}, [](Agedge_t* edge) -> std::size_t { return AGSEQ(edge); });
    for (Agedge_t* edge : edges) {
      const auto about = [&] {
        return "the edge from " + in_quotes(agnameof(agtail(edge))) + " to " +
               in_quotes(agnameof(aghead(edge)));
      };
      at(places_.nodes[agnameof(agtail(edge))].first, about, [&] { add_edge(edge); });
    }
  }

  /// An edge gives the moves that its arrows show. Those that only arrange a picture are refused.
  void add_edge(Agedge_t* edge) {
    const std::string direction = attribute(edge, "dir");
    const bool both = direction.empty() ? agisdirected(graph_) == 0 : direction != "forward";
    if (both && !direction.empty() && direction != "both" && direction != "none") {
      throw InputError("dir=" + printable(direction) + " leaves open which way the move goes");
    }
    if (attribute(edge, "style").find("invis") != std::string::npos) {
      throw InputError("it is invisible, which leaves open whether it is a move");
    }
    const std::string player = attribute(edge, "owner");
    const Owner owner = player.empty() ? Owner::Both : only(parse_player(player));
    const std::string key = attribute(edge, "_ey");  // As parse_dot_game has renamed it.
    add_move(agtail(edge), aghead(edge), key, owner);
    if (both) add_move(aghead(edge), agtail(edge), key, owner);
  }

  void add_move(Agnode_t* from, Agnode_t* to, const std::string& key, Owner owner) {
    const bool one_edge = strict_ || !key.empty();
    if (one_edge &&
        owners_.try_emplace({from, to, strict_ ? "" : key}, owner).first->second != owner) {
      throw InputError("it is given twice as one edge, with different owners");
    }
    draft_.add_move(mention(name(from)), mention(name(to)), owner);
  }

  /// Words, or a JSON array where a name has spaces.
  void add_history(const std::string& steps) {
    draft_.history_offset = offset_;
    if (!steps.starts_with('[')) {
      std::istringstream words(steps);
      for (std::string word; words >> word;) {
        draft_.add_history(word == "pass" ? std::nullopt : std::optional(mention(word)));
      }
      return;
    }
    read_json(steps, [&](const JsonEvent& event) {
      if (event.depth == 0) return;
      if (event.kind == JsonEvent::Kind::Null) return draft_.add_history(std::nullopt);
      if (!event.is_scalar()) throw InputError("a step is a vertex, or null for a pass");
      draft_.add_history(mention(event.text));
    });
  }

  Agraph_t* graph_;
  DotPlaces places_;
  bool strict_;
  GameDraft draft_;
  std::size_t offset_ = 0;
  std::map<std::tuple<Agnode_t*, Agnode_t*, std::string>, Owner> owners_;
};

}  // namespace

bool is_dot(std::string_view text) {
  return !text.starts_with('{') && DotTokens(text).next().kind == DotToken::Kind::Keyword;
}

Game parse_dot_game(std::string_view text) {
  std::string source(text);
  DotPlaces places = survey_dot(source);
  // cgraph would merge the repeated edges of a strict graph, or those with one key, and keep only
  // the last owner.
  for (const std::size_t key : places.edge_keys) source[key + (source[key] == 'k' ? 0 : 1)] = '_';
  const DotToken first = DotTokens(source).next();
  const bool strict = first.text == "strict";
  if (strict) source.replace(first.offset, first.text.size(), first.text.size(), ' ');
  static std::mutex mutex;  // cgraph's parser lives in global variables.
  const std::scoped_lock lock(mutex);
  const Graph graph = read_graph(replaced(source, "\r\n", "\n"));
  return DotReader(graph.get(), std::move(places), strict).read();
}

}  // namespace gweiqi
