#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "cli/command.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

template <typename Number>
bool parse_whole_text(const std::string& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

std::uint64_t parse_count(const std::string& what, const std::string& text, std::uint64_t least,
                          std::uint64_t most) {
  std::uint64_t number = 0;
  if (!parse_whole_text(text, number) || number < least || number > most) {
    const bool open_ended = most == std::numeric_limits<std::uint64_t>::max();
    throw InputError(fmt::format("{} takes a whole number from {} {}, not {}", what, least,
                                 open_ended ? "up" : "to " + grouped(most), in_quotes(text)));
  }
  return number;
}

void Arguments::set(const std::string& name, std::vector<std::string> values) {
  values_[name] = std::move(values);
}

std::vector<std::string> Arguments::list(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::string Arguments::text(const std::string& name, const std::string& fallback) const {
  return has(name) ? values_.at(name).back() : fallback;
}

std::string Arguments::choice(const std::string& name,
                              const std::vector<std::string>& choices) const {
  std::string chosen = lower_case(text(name, choices.front()));
  if (std::ranges::count(choices, chosen) == 0) {
    throw InputError(fmt::format("{} takes one of {}, not {}{}", name, joined(choices, ", "),
                                 in_quotes(text(name)), suggestion(chosen, choices)));
  }
  return chosen;
}

std::uint64_t Arguments::number(const std::string& name, std::uint64_t fallback,
                                std::uint64_t least, std::uint64_t most) const {
  return has(name) ? parse_count(name, text(name), least, most) : fallback;
}

double Arguments::seconds(const std::string& name, double fallback) const {
  double span = fallback;
  if (has(name) && (!parse_whole_text(text(name), span) || !std::isfinite(span) || span <= 0)) {
    throw InputError(
        fmt::format("{} takes a positive number of seconds, not {}", name, in_quotes(text(name))));
  }
  return span;
}

}  // namespace gweiqi
