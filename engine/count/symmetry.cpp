#include "engine/count/symmetry.hpp"

namespace gweiqi::oracle {
namespace {

constexpr std::size_t kMostSymmetries = 16;  // Of each kind.
constexpr std::size_t kMostTries = 200'000;

using Permutation = std::vector<std::uint32_t>;

/// Backtracks over the images of the stations, in their order.
class Finder {
 public:
  Finder(const std::vector<Station>& stations, bool swap_players)
      : stations_(stations), swap_players_(swap_players) {
    for (std::size_t from = 0; from < stations.size(); ++from) {
      for (const Track& track : stations[from].tracks) {
        if (track.also_bars != kNoStation) return;  // Such tracks are not compared.
        movers_[from][track.to] = track.movers;
      }
    }
    extend();
  }

  std::vector<Permutation> found;

 private:
  std::optional<Owner> mapped(std::optional<Owner> movers) const {
    if (!swap_players_ || !movers || movers == Owner::Both) return movers;
    return movers == Owner::Max ? Owner::Min : Owner::Max;
  }

  bool fits(std::uint32_t candidate) const {
    const std::size_t next = images_.size();
    if (stations_[next].tracks.size() != stations_[candidate].tracks.size()) return false;
    for (std::size_t i = 0; i < next; ++i) {
      if (images_[i] == candidate || mapped(movers_[i][next]) != movers_[images_[i]][candidate] ||
          mapped(movers_[next][i]) != movers_[candidate][images_[i]]) {
        return false;
      }
    }
    Tally leaving = stations_[next].leaving;
    if (swap_players_) leaving.swap_players();
    const Tally& other = stations_[candidate].leaving;
    return leaving.longest == other.longest && leaving.plays() == other.plays();
  }

  void extend() {
    if (images_.size() == stations_.size()) return found.push_back(images_);
    for (std::uint32_t candidate = 0; candidate < stations_.size(); ++candidate) {
      if (found.size() == kMostSymmetries || ++tries_ > kMostTries) return;
      if (!fits(candidate)) continue;
      images_.push_back(candidate);
      extend();
      images_.pop_back();
    }
  }

  const std::vector<Station>& stations_;
  bool swap_players_;
  std::array<std::array<std::optional<Owner>, 64>, 64> movers_;
  Permutation images_;
  std::size_t tries_ = 0;
};

}  // namespace

Symmetries::Symmetries(const std::vector<Station>& stations) {
  for (std::uint32_t station = 0; station < stations.size(); ++station) {
    orbits_.push_back({station});
  }
  for (const bool swap_players : {false, true}) {
    const Finder finder(stations, swap_players);
    for (const Permutation& images : finder.found) {
      if (std::ranges::is_sorted(images)) continue;
      found_.push_back({{}, swap_players});
      for (std::size_t station = 0; station < images.size(); ++station) {
        found_.back().map.add(std::uint64_t{1} << images[station]);
        Orbit& orbit = orbits_[station];
        if (images[station] < orbit.least) orbit = {images[station]};
        if (images[station] == orbit.least) orbit.ways.push_back(found_.size() - 1);
      }
    }
  }
}

}  // namespace gweiqi::oracle
