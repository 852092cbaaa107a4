#pragma once

#include "model/language/transform.hpp"
#include "properties/laws/runner.hpp"

namespace gweiqi::law {

/// The transform keeps the promise of its `preserves` line. It must outlive the law, and the
/// budget is for each game.
Law keeps_promise(const Transform& transform, const Budget& budget);

}  // namespace gweiqi::law
