// The input is a game on one line, and then a certificate. No text makes the auditor accept a wrong
// value, not even when it is given the right fingerprint and checksum.
#include <gweiqi/model.hpp>

#include <cstdlib>

#include "engine/audit/audit.hpp"
#include "engine/search/search.hpp"
#include "tests/engine/audit/resealed.hpp"

namespace {

using namespace gweiqi;

void check(const Game& game, std::string_view text) {
  const Rational value = reference_value(game, {.work = 2000});
  const std::string genuine = search_certified(game).certificate;
  if (audit(game, genuine).value != value) std::abort();

  std::string forged = genuine.substr(0, genuine.find("value"));
  forged += text.substr(std::min(text.find("value"), text.size()));
  for (const Audit& result : {audit(game, text), audit(game, resealed(forged))}) {
    if (result.valid() ? result.value != value : result.reason.empty()) std::abort();
    if (printable(result.reason) != result.reason) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::size_t end = std::min(input.find('\n'), size);
  try {
    check(parse_game(input.substr(0, end)), input.substr(end));
  } catch (const InputError&) {
  } catch (const LimitReached&) {
  }
  return 0;
}
