#include "model/theory/embedding.hpp"

#include <gweiqi/error.hpp>

#include <array>

#include "model/io/notation.hpp"
#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

/// Numbers the pairs (position, player to move) in the order of a breadth-first search.
class Embedding {
 public:
  explicit Embedding(const AcyclicGame& game) : game_(game), vertices_(game.size()) {
    vertex(game.start(), Player::Max);
    for_each_move([&](Move move) {
      if (++moves_ > limits::kMoves) refuse(grouped(limits::kMoves) + " moves");
      add_bytes(spec_.names[move.from].size() + spec_.names[move.to].size());
    });
  }

  Game build() && {
    spec_.payoff.reserve(turns_.size());
    for (const auto& turn : turns_) spec_.payoff.emplace_back(turn.second == Player::Max ? 0 : 1);
    spec_.moves.reserve(moves_);
    for_each_move([&](Move move) { spec_.moves.push_back(move); });
    return Game(std::move(spec_));
  }

 private:
  template <typename Visit>
  void for_each_move(Visit visit) {
    for (Vertex from; from < turns_.size(); ++from) {
      const auto [position, player] = turns_[from];
      for (const Vertex to : game_.moves(position)) visit({from, vertex(to, opponent(player))});
    }
  }

  Vertex vertex(Vertex position, Player player) {
    std::optional<Vertex>& known = vertices_[position][player == Player::Max ? 0 : 1];
    if (known) return *known;
    if (turns_.size() == limits::kVertices) refuse(grouped(limits::kVertices) + " vertices");
    known = Vertex(turns_.size());
    turns_.emplace_back(position, player);
    add_bytes(spec_.names.emplace_back(game_.name(position) + ":" + name_of(player)).size());
    return *known;
  }

  void add_bytes(std::size_t of_names) {
    constexpr std::size_t kPunctuation = 8;
    bytes_ += of_names + kPunctuation;
    if (bytes_ > limits::kFileBytes) refuse(std::to_string(limits::kFileBytes >> 20) + " MiB");
  }

  [[noreturn]] void refuse(const std::string& limit) const {
    throw InputError("the game is too large to build: as a gweiqi, its " + grouped(game_.size()) +
                     " positions take more than a game file's limit of " + limit);
  }

  const AcyclicGame& game_;
  std::vector<std::array<std::optional<Vertex>, 2>> vertices_;  // By position and player.
  std::vector<std::pair<Vertex, Player>> turns_;                // By vertex.
  GameSpec spec_;
  std::size_t moves_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

Game as_gweiqi(const AcyclicGame& game, Convention convention) {
  if (convention == Convention::Misere) return as_gweiqi(WithSink(game));
  return Embedding(game).build();
}

}  // namespace gweiqi
