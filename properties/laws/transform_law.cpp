#include "properties/laws/transform_law.hpp"

#include <rapidcheck/Assertions.h>

#include "model/language/difference.hpp"
#include "model/text/wording.hpp"

namespace gweiqi::law {

Law keeps_promise(const Transform& transform, const Budget& budget) {
  return [&transform, budget](const Game& game) {
    if (const auto difference = find_difference(transform, game, budget)) {
      RC_FAIL(joined(explain(*difference), "\n"));
    }
  };
}

}  // namespace gweiqi::law
