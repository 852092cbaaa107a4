#include "model/theory/acyclic_game.hpp"

#include <gweiqi/error.hpp>

#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {

std::vector<Vertex> AcyclicGame::moves(Vertex from) const {
  std::vector<Vertex> targets;
  any_move(from, [&](Vertex to) {
    targets.push_back(to);
    return false;
  });
  return targets;
}

bool WithSink::any_move(Vertex from, const Test& test) const {
  if (from == kSink) return false;
  bool is_end = true;
  const bool found = game_.any_move(Vertex(from - 1), [&](Vertex to) {
    is_end = false;
    return test(image(to));
  });
  return is_end ? test(kSink) : found;
}

std::string WithSink::name(Vertex position) const {
  if (position == kSink) return "sink";
  // A position that is itself called sink gets a prime, as does sink', and so on.
  const std::string name = game_.name(Vertex(position - 1));
  return name.starts_with("sink") ? name + "'" : name;
}

Sum::Sum(const AcyclicGame& left, const AcyclicGame& right) : left_(left), right_(right) {
  check_positions("the sum", mpz_class(left.size()) * right.size());
}

std::pair<Vertex, Vertex> Sum::parts(Vertex position) const {
  return {Vertex(position / right_.size()), Vertex(position % right_.size())};
}

bool Sum::any_move(Vertex from, const Test& test) const {
  const std::pair<Vertex, Vertex> at = parts(from);
  return left_.any_move(at.first, [&](Vertex to) { return test(pair(to, at.second)); }) ||
         right_.any_move(at.second, [&](Vertex to) { return test(pair(at.first, to)); });
}

std::string Sum::name(Vertex position) const {
  const auto [left, right] = parts(position);
  return "(" + left_.name(left) + ")+(" + right_.name(right) + ")";
}

void check_positions(const std::string& what, const mpz_class& positions) {
  if (positions <= limits::kVertices) return;
  const std::string count = positions.fits_ulong_p()
                                ? grouped(positions.get_ui())
                                : "at least 10^" + std::to_string(positions.get_str().size() - 1);
  throw InputError(what + " is too large to build: it has " + count +
                   " positions, and the limit is " + grouped(limits::kVertices));
}

}  // namespace gweiqi
