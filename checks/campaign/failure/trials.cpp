#include "checks/campaign/failure/trials.hpp"

#include "checks/campaign/grading.hpp"
#include "checks/campaign/sweep.hpp"

namespace gweiqi {

Trials::Trials(Fault::Kind kind, const Campaign& campaign, const SolverFactory& solver,
               const Budget& budget)
    : kind_(kind),
      campaign_(campaign),
      start_(solver),
      budget_(budget),
      oracle_(oracle_of(campaign, budget)) {}

std::optional<Fault> Trials::fault_in(const Game& game, const Reply& reply) const {
  if (reply.fault) return reply.fault;
  return grade(game, reply, oracle_.value(game), oracle_, campaign_.options.tolerance).fault;
}

std::optional<Trials::Outcome> Trials::repeat(std::span<const Game> games, Pace pace) const {
  const std::unique_ptr<Solver> solver = start_();
  if (pace == Pace::Together) {
    for (const Game& game : games) solver->send(game);
  }
  for (const Game& game : games) {
    if (pace == Pace::OneByOne) solver->send(game);
    std::optional<Fault> fault = fault_in(game, solver->receive(campaign_.timeout, budget_));
    if (!fault) continue;
    if (&game != &games.back() || fault->kind != kind_) break;
    return Outcome{std::move(*fault), solver->errors()};
  }
  return std::nullopt;
}

std::optional<Trials::Outcome> Trials::fails(const Game& game) {
  const bool is_new = !running_;
  std::optional<Fault> fault = fault_in(game, ask(game));
  if (!fault || fault->kind != kind_) return std::nullopt;
  return is_new ? Outcome{std::move(*fault)} : repeat({&game, 1});
}

std::optional<Fault> Trials::any_fault(const Game& game) const {
  const std::unique_ptr<Solver> solver = start_();
  solver->send(game);
  return fault_in(game, solver->receive(campaign_.timeout, budget_));
}

Reply Trials::ask(const Game& game) {
  if (!running_) running_ = start_();
  running_->send(game);
  Reply reply = running_->receive(campaign_.timeout, budget_);
  if (reply.fault) running_.reset();
  return reply;
}

std::optional<std::string> Trials::surplus_line(const Game& game) const {
  const std::unique_ptr<Solver> solver = start_();
  solver->send(game);
  if (solver->receive(campaign_.timeout, budget_).fault) return std::nullopt;
  return solver->finish();
}

}  // namespace gweiqi
