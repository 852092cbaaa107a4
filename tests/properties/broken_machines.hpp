#pragma once

#include <gweiqi/machine.hpp>

#include "checks/campaign/failure/misread_rules.hpp"

namespace gweiqi {

struct WithoutRule7 : Machine {
  bool allows(const Game& game, const State& state, Step step) const override {
    State forgetful = state;
    forgetful.bars = Bars(game.size());
    return Machine::allows(game, forgetful, step);
  }
};

}  // namespace gweiqi
