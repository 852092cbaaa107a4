// By induction from the first lemma, each one holds under any history that has all of its `present`
// bars and none of its `absent` ones. A play meets lemmas in descending order, so a bar that no
// exchange records on its way to this lemma or a later one is certainly absent, and is dropped.
// That keeps the sets local to the game's cycles.
#include "engine/audit/superko.hpp"

#include <gweiqi/error.hpp>

#include <utility>

#include "engine/audit/words.hpp"

namespace gweiqi::auditor {
namespace {

/// What a lemma needs of the bars 64 * index ... 64 * index + 63.
struct Block {
  std::size_t index = 0;
  std::uint64_t absent = 0;
  std::uint64_t present = 0;
};

constexpr std::size_t kMostBlocks = (std::size_t{1} << 30) / sizeof(Block);

std::uint64_t bit(std::uint32_t bar) { return std::uint64_t{1} << (bar % 64); }
std::uint64_t bit_in(const Block& block, std::uint32_t bar) {
  return bar != kNone && bar / 64 == block.index ? bit(bar) : 0;
}

}  // namespace

void check_superko(const std::vector<Lemma>& lemmas, std::size_t bars) {
  std::vector<std::uint32_t> uses(lemmas.size());
  std::vector<std::uint32_t> expiry(bars);  // The first lemma at which the bar cannot be recorded.
  for (const Lemma& lemma : lemmas) {
    for (const Exchange& exchange : lemma.exchanges) {
      if (exchange.next == kNone) continue;
      ++uses[exchange.next];
      for (const std::uint32_t bar : {exchange.step, exchange.reply}) {
        if (bar != kNone) expiry[bar] = std::max(expiry[bar], exchange.next + 1);
      }
    }
  }
  std::vector<std::vector<std::uint32_t>> expiring(lemmas.size());
  for (std::uint32_t bar = 0; bar < bars; ++bar) expiring[expiry[bar]].push_back(bar);

  std::vector<std::uint64_t> expired(bars / 64 + 1);
  std::vector<std::size_t> place(bars / 64 + 1);  // Of a block in `own`, from 1.
  std::vector<std::vector<Block>> needs(lemmas.size());
  std::size_t held = 0;
  const auto forget = [&](std::size_t i) { held -= std::exchange(needs[i], {}).size(); };
  for (std::size_t i = 0; i < lemmas.size(); ++i) {
    for (const std::uint32_t bar : expiring[i]) expired[bar / 64] |= bit(bar);
    std::vector<Block>& own = needs[i];
    const auto need = [&](std::size_t index, std::uint64_t absent, std::uint64_t present) {
      absent &= ~expired[index];
      if ((absent | present) == 0) return;
      if (place[index] == 0) {
        own.push_back({index});
        place[index] = own.size();
      }
      own[place[index] - 1].absent |= absent;
      own[place[index] - 1].present |= present;
    };
    for (const auto& [step, reply, next, reply_moves] : lemmas[i].exchanges) {
      if (next == kNone) {
        need(step / 64, 0, bit(step));
        continue;
      }
      if (reply_moves) need(reply / 64, bit(reply), 0);
      for (const Block& later : needs[next]) {
        const std::uint64_t recorded = bit_in(later, step) | bit_in(later, reply);
        if ((later.absent & recorded) != 0) {
          throw Rejection(lemmas[i].line, "after this line, lemma " + std::to_string(next) +
                                              " leads to a reply that superko forbids");
        }
        need(later.index, later.absent, later.present & ~recorded);
      }
      if (--uses[next] == 0) forget(next);
    }
    for (const Block& block : own) place[block.index] = 0;
    held += own.size();
    if (held > kMostBlocks) throw LimitReached("the audit's memory limit");
    if (uses[i] == 0 && i + 1 < lemmas.size()) forget(i);
  }
  if (std::ranges::any_of(needs.back(), [](const Block& block) { return block.present != 0; })) {
    throw Rejection(lemmas.back().line, "some play reaches an x whose move superko allows");
  }
}

}  // namespace gweiqi::auditor
