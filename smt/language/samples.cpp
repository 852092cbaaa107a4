// Z3 on single settings: to find one that meets the assumptions, and to compare its reading of a
// file with the evaluator's.
#include <gweiqi/error.hpp>

#include <algorithm>

#include "model/language/apply.hpp"
#include "model/language/evaluator.hpp"
#include "smt/language/claim_files.hpp"
#include "smt/language/meaning.hpp"
#include "smt/solver/session.hpp"

namespace gweiqi::smt {
namespace {

/// The two readings of one file, in the setting that a model picks out.
class Readings {
 public:
  Readings(const World& world, const z3::model& model, const Budget& budget)
      : world_(world), model_(model), budget_(budget), meaning_(world, budget), meter_(budget) {}

  bool agree(Random& random) {
    const auto alike = [&](const Line& line) {
      return evaluator_.holds(line.condition) == holds_in(model_, meaning_.read(line.condition));
    };
    return std::ranges::all_of(file_.assumptions, alike) && (!file_.target || on_target()) &&
           (file_.preserves || on_statement(random));
  }

 private:
  bool on_target() const {
    const Game built = apply_transform(file_, setting_, budget_).game;
    const std::vector<Spot> spots = meaning_.all_spots();
    bool alike =
        spots.size() == built.size() &&
        (built.start() ? holds_in(model_, same_spot(world_.context(), meaning_.start(),
                                                    spots[*built.start()]))
                       : number_in(model_, meaning_.empty()) == built.payoff(std::nullopt));
    for (Vertex from; from < spots.size() && alike; ++from) {
      alike = number_in(model_, meaning_.payoff(spots[from])) == built.payoff(from);
      for (Vertex to; to < spots.size(); ++to) {
        for (const Player player : kPlayers) {
          const Term move = meaning_.has_move(world_.context().bool_val(player == Player::Max),
                                              spots[from], spots[to]);
          alike = alike &&
                  (!move.is_false() && holds_in(model_, move)) == built.has_move(player, from, to);
        }
      }
    }
    return alike;
  }

  /// Any numbers will do for the values, so long as both are given the same.
  bool on_statement(Random& random) {
    const Game& game = setting_.game;
    const Machine& machine = standard_machine();
    const std::array values = {random.pick(game.spec().payoff), random.pick(game.spec().payoff)};
    Scene& scene = evaluator_.scene;
    scene.source.value = [&](const State& state) {
      return values[state.to_move == Player::Max ? 0 : 1];
    };
    scene.target.value = [&](const State& /*state*/) { return values[1]; };
    scene.longest = [&] { return game.size() + 1; };
    const auto amount = [&](const Expr& word) {
      return real_number(world_.context(), evaluator_.amount(word));
    };
    for (State& state = scene.source.state = machine.initial(game);; ++scene.length) {
      const Moment moment{.source = symbolic_state(state, world_.vertices()), .amount = amount};
      if (evaluator_.always_holds(file_.statement) !=
          holds_in(model_, meaning_.always(file_.statement, moment)))
        return false;
      if (machine.is_over(state) || file_.kind == ClaimFile::Kind::Show) return true;
      state = machine.after(game, state, random.pick(machine.legal_steps(game, state)));
    }
  }

  const World& world_;
  const z3::model& model_;
  const Budget& budget_;
  const ClaimFile& file_ = world_.file();
  const Setting setting_ = world_.setting_in(model_);
  Meaning meaning_;
  Meter meter_;
  Evaluator evaluator_{file_, setting_, meter_};
};

}  // namespace

struct Sampler::Solvers {
  const ClaimFile& file;
  Session session;
  std::map<std::size_t, World> worlds;
  std::map<std::size_t, z3::solver> solvers;
};

Sampler::Sampler(const ClaimFile& file, const Budget& budget)
    : solvers_(new Solvers{file, Session({.budget = budget})}) {}
Sampler::~Sampler() = default;

std::optional<Setting> Sampler::near(const Setting& wish, Random& random) {
  auto& [file, session, worlds, solvers] = *solvers_;
  const std::size_t size = wish.game.size();
  const World& world = worlds.try_emplace(size, session.context(), file, size).first->second;
  if (!solvers.contains(size)) {
    z3::solver solver = session.solver();
    solver.add(Meaning(world, session.budget()).assumptions());
    solvers.emplace(size, solver);
  }
  z3::solver& solver = solvers.at(size);
  Terms wishes = world.facts_of(wish);
  while (!session.satisfiable(solver, wishes)) {
    std::vector<std::size_t> clash = core_of(solver, wishes);
    if (clash.empty()) return std::nullopt;
    random.shuffle(clash);
    clash.resize((clash.size() + 1) / 2);
    std::ranges::sort(clash, std::greater());
    for (const std::size_t index : clash)
      wishes.erase(wishes.begin() + static_cast<std::ptrdiff_t>(index));
  }
  return world.setting_in(solver.get_model());
}

bool reads_as_model(const ClaimFile& file, const std::vector<Setting>& settings, Random& random,
                    const Budget& budget) {
  Session session({.budget = budget});
  std::map<std::size_t, World> worlds;
  const auto agree = [&](const World& world, const Setting& setting) {
    const auto model = session.satisfy("", all_of(session.context(), world.facts_of(setting)));
    return model && Readings(world, *model, budget).agree(random);
  };
  return std::ranges::all_of(settings, [&](const Setting& setting) {
    const std::size_t size = setting.game.size();
    return agree(worlds.try_emplace(size, session.context(), file, size).first->second, setting) &&
           agree(World(session.context(), file, size, rules_of(setting.game)), setting);
  });
}

}  // namespace gweiqi::smt
