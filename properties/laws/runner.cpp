#include "properties/laws/runner.hpp"

#include <gweiqi/error.hpp>

#include <rapidcheck.h>
#include <rapidcheck/Assertions.h>
#include <rapidcheck/Check.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <mutex>
#include <sstream>

namespace gweiqi {

std::optional<std::vector<std::string>> failure_of(const std::function<void()>& property) {
  try {
    property();
  } catch (const rc::detail::CaseResult& result) {
    if (result.type != rc::detail::CaseResult::Type::Failure) {
      throw InternalError("a law skipped a case");
    }
    std::vector<std::string> lines;
    std::istringstream text(result.description);
    std::string line;
    std::getline(text, line);  // The place in the source.
    while (std::getline(text, line)) {
      if (!line.empty() && !line.starts_with("RC_FAIL(")) lines.push_back(line);
    }
    return lines;
  }
  return std::nullopt;
}

RandomRun run_property(const std::function<void()>& property, std::uint64_t seed,
                       std::uint64_t cases, const Budget& budget) {
  RandomRun run;
  std::exception_ptr fault;  // RapidCheck would take it for a counterexample.
  const auto counted = [&] {
    if (fault) return;
    try {
      budget.check();
      property();
      if (!run.failed) ++run.held;
    } catch (const rc::detail::CaseResult& result) {
      if (result.type == rc::detail::CaseResult::Type::Failure) run.failed = true;
      throw;
    } catch (const LimitReached& limit) {
      if (!run.failed) ++run.undecided;
      run.limit = limit.what();
    } catch (const rc::GenerationFailure&) {
      throw;
    } catch (const std::exception&) {
      fault = std::current_exception();
    }
  };
  static std::mutex mutex;  // RapidCheck keeps the running property in global variables.
  const std::scoped_lock lock(mutex);
  rc::detail::TestListenerAdapter silence;
  const rc::detail::TestParams parameters{.seed = seed, .maxSuccess = static_cast<int>(cases)};
  const auto result =
      rc::detail::checkProperty(rc::detail::toProperty(counted), {}, parameters, silence, {});
  if (fault) std::rethrow_exception(fault);
  if (!run.failed && !result.is<rc::detail::SuccessResult>()) {
    throw InternalError("RapidCheck gave up on a property");
  }
  return run;
}

}  // namespace gweiqi
