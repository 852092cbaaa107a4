// Any bytes are either refused as a transform file, or give a transform that can be applied and
// whose target is a game that survives being written and read.
#include <gweiqi/model.hpp>

#include <cstdlib>

#include "model/language/apply.hpp"
#include "model/language/read_claim.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gweiqi;
  ClaimFile transform;
  try {
    transform = parse_claim({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    return 0;
  }
  const Vertex a(0);
  const Vertex b(1);
  const Vertex c(2);
  const Game source(
      GameSpec{.payoff = {1, 0, Rational(-1, 3)},
               .moves = {{a, b}, {b, a}, {b, c, transform.from.owners ? Owner::Min : Owner::Both}},
               .start = transform.from.free_start ? std::nullopt : std::optional(a),
               .ko = transform.from.ko});
  try {
    const Game target = apply_transform(transform, source, Budget().with_work(100'000)).game;
    if (parse_game(write_game(target)) != target) std::abort();
  } catch (const LimitReached&) {
    return 0;
  }
  return 0;
}
