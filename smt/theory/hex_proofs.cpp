// Both "this player joins their sides" and its negation have a witness, so each half of the claim
// is one query with no quantifier and no fixed point. Cells and sides are read from the model's
// board.
#include "smt/solver/session.hpp"
#include "smt/theory/proofs.hpp"

namespace gweiqi::smt {
namespace {

bool has(HexBoard::Cells cells, std::size_t cell) { return (cells & HexBoard::only(cell)) != 0; }

Terms any_cells(z3::context& context, const HexBoard& board, const std::string& name) {
  Terms cells;
  while (cells.size() < board.cells()) cells.push_back(fresh(name, context.bool_sort()));
  return cells;
}

Terms among(const Terms& set, HexBoard::Cells cells) {
  Terms terms;
  for (std::size_t cell = 0; cell < set.size(); ++cell) {
    if (has(cells, cell)) terms.push_back(set[cell]);
  }
  return terms;
}

/// Satisfiable if the stones do not join the sides: take the region of those that the near side
/// reaches. No stone touches it from outside, and it misses the far side.
Term cut_off(const HexBoard& board, Player player, const Terms& stones) {
  z3::context& context = stones[0].ctx();
  const auto [near, far] = board.sides(player);
  const Terms region = any_cells(context, board, "region");
  Terms facts = {!any_of(context, among(region, far))};
  for (std::size_t cell = 0; cell < board.cells(); ++cell) {
    const Term touches = has(near, cell) ? Term(context.bool_val(true))
                                         : any_of(context, among(region, board.neighbours(cell)));
    facts.push_back(implication(stones[cell] && touches, region[cell]));
  }
  return all_of(context, facts);
}

/// Satisfiable if the stones join the sides: take a shortest chain. It has one cell on each side,
/// and each of its cells has exactly two contacts, with the chain's other cells or with a side.
Term connected(const HexBoard& board, Player player, const Terms& stones) {
  z3::context& context = stones[0].ctx();
  const auto exactly = [&](std::size_t count, const Terms& terms) {
    Terms at_least(count + 2, context.bool_val(false));
    at_least[0] = context.bool_val(true);
    for (const Term& term : terms) {
      for (std::size_t k = count + 1; k > 0; --k) {
        at_least[k] = at_least[k] || (term && at_least[k - 1]);
      }
    }
    return at_least[count] && !at_least[count + 1];
  };
  const auto [near, far] = board.sides(player);
  const Terms chain = any_cells(context, board, "chain");
  Terms facts = {exactly(1, among(chain, near)), exactly(1, among(chain, far))};
  for (std::size_t cell = 0; cell < board.cells(); ++cell) {
    const std::size_t sides = (has(near, cell) ? 1 : 0) + (has(far, cell) ? 1 : 0);
    facts.push_back(implication(
        chain[cell], stones[cell] && exactly(2 - sides, among(chain, board.neighbours(cell)))));
  }
  return all_of(context, facts);
}

void prove_one_winner(Session& session, const HexBoard& board) {
  const std::string name = std::to_string(board.rows()) + "x" + std::to_string(board.columns());
  const Terms max = any_cells(session.context(), board, "max");
  Terms min;
  for (const Term& cell : max) min.push_back(!cell);
  const auto never_both = [&](const std::string& obligation, const auto& witness) {
    const Term of_max = witness(board, Player::Max, max);
    const Term of_min = witness(board, Player::Min, min);
    if (!session.satisfy("", of_min, Logic::Boolean)) {
      throw ProofFailed("obligation " + obligation + " is vacuous");
    }
    session.prove(obligation, {of_max}, !of_min, Logic::Boolean);
  };
  never_both(name + "-someone-wins", cut_off);
  never_both(name + "-only-one-wins", connected);
}

}  // namespace

Finding prove_hex_no_draw(std::size_t side, std::span<const HexBoard::Offset> touching,
                          const Options& options) {
  return attempt(options, [&](Session& session) {
    for (std::size_t rows = 1; rows <= side; ++rows) {
      for (std::size_t columns = 1; columns <= side; ++columns) {
        prove_one_winner(session, HexBoard(rows, columns, touching));
      }
    }
  });
}

}  // namespace gweiqi::smt
