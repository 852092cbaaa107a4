#include "checks/campaign/failure/trials.hpp"

#include "checks/campaign/grading.hpp"
#include "checks/campaign/sweep.hpp"

namespace gweiqi {

Trials::Trials(const Fault& fault, const Campaign& campaign, const SolverFactory& solver,
               const Budget& budget)
    : kind_(fault.kind),
      at_end_(fault.at_end),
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
    if (at_end_ || &game != &games.back() || fault->kind != kind_) return std::nullopt;
    return Outcome{std::move(*fault), solver->errors()};
  }
  if (!at_end_) return std::nullopt;
  const auto fault = fault_at_end(solver->finish(campaign_.timeout, budget_), campaign_);
  budget_.check();
  return fault && fault->kind == kind_ ? std::optional(Outcome{*fault, solver->errors()})
                                       : std::nullopt;
}

std::optional<Trials::Outcome> Trials::fails(const Game& game) {
  if (at_end_) return repeat({&game, 1});
  const bool is_new = !running_;
  std::optional<Fault> fault = fault_in(game, ask(game));
  if (!fault || fault->kind != kind_) return std::nullopt;
  return is_new ? Outcome{std::move(*fault)} : repeat({&game, 1});
}

std::optional<Fault> Trials::any_fault(const Game& game) const {
  return fault_in(game, ask_anew(game, campaign_.timeout));
}

bool Trials::answers_rightly(const Game& game) {
  const Reply reply = ask(game);
  if (reply.unknown || fault_in(game, reply)) return false;
  if (kind_ == Fault::Kind::WrongMove) return reply.move.has_value();
  if (kind_ == Fault::Kind::WrongCount) return reply.plays.has_value();
  return kind_ != Fault::Kind::WrongValue || fixes_value(game, reply);
}

Reply Trials::ask_anew(const Game& game, double seconds) const {
  const std::unique_ptr<Solver> solver = start_();
  solver->send(game);
  return solver->receive(seconds, budget_);
}

Reply Trials::ask(const Game& game) {
  if (!running_) running_ = start_();
  running_->send(game);
  Reply reply = running_->receive(campaign_.timeout, budget_);
  if (reply.fault) running_.reset();
  if (reply.unknown) ++given_up_;
  return reply;
}

bool Trials::replies_twice(const Game& game) const {
  const std::unique_ptr<Solver> solver = start_();
  solver->send(game);
  if (solver->receive(campaign_.timeout, budget_).fault) return false;
  const Ending ending = solver->finish(0, budget_);
  const std::optional<Fault> more = ending.fault ? ending.fault : ending.untidy;
  return more && more->kind == Fault::Kind::BadReply;
}

}  // namespace gweiqi
