#include "checks/referee/gtp_reply.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

/// The protocol's preprocessing: a tab is a space, and other control characters are dropped.
std::string cleaned(std::string_view line) {
  std::string text;
  for (const char c : line) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\t') text += ' ';
    if (byte >= 0x20 && byte != 0x7f) text += c;
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \n") + 1);
}

template <typename Number>
std::optional<Number> whole_word_as(std::string_view word) {
  Number number{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return number;
}

}  // namespace

std::optional<double> gtp_float(std::string_view word) { return whole_word_as<double>(word); }

std::optional<bool> GtpReply::truth() const {
  const std::string word = lower_case(trimmed(std::string_view(text).substr(0, text.find('#'))));
  if (success && (word == "1" || word == "true")) return true;
  if (success && (word == "0" || word == "false")) return false;
  return std::nullopt;
}

std::vector<std::string> GtpReply::words() const {
  std::vector<std::string> list;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream rest(line.substr(0, line.find('#')));
    for (std::string word; rest >> word;) list.push_back(word);
  }
  return list;
}

std::optional<std::int64_t> GtpReply::integer() const {
  const std::vector<std::string> list = words();
  return success && list.size() == 1 ? whole_word_as<std::int64_t>(list[0]) : std::nullopt;
}

std::optional<double> GtpReply::score() const {
  const std::vector<std::string> list = words();
  if (!success || list.empty()) return std::nullopt;
  const std::string word = lower_case(list[0]);
  if (gtp_float(word) == 0.0) return 0;
  if (!word.starts_with("b+") && !word.starts_with("w+")) return std::nullopt;
  const std::optional<double> lead = gtp_float(std::string_view(word).substr(2));
  if (!lead || !std::isfinite(*lead) || *lead < 0) return std::nullopt;
  return word[0] == 'b' ? *lead : -*lead;
}

std::optional<GtpReply> GtpReplyReader::take(std::string_view line) {
  bytes_ += line.size() + 1;
  if (bytes_ > kMostBytes) {
    throw InputError("over " + std::to_string(kMostBytes >> 10) + " KiB without ending a reply");
  }
  const std::string text = cleaned(line);
  if (!reply_) {
    const std::string_view content = trimmed(text);
    if (!content.empty() && !content.starts_with('#')) begin(content);
  } else if (text.empty()) {
    return GtpReply{reply_->success, std::string(trimmed(reply_->text))};
  } else {
    reply_->text += '\n' + text;
  }
  return std::nullopt;
}

void GtpReplyReader::begin(std::string_view line) {
  if (line[0] != '=' && line[0] != '?') {
    throw InputError(in_quotes(line) + ", which does not begin with = or ?");
  }
  const std::size_t space = std::min(line.find(' '), line.size());
  if (line.substr(1, space - 1) != std::to_string(id_)) {
    throw InputError(in_quotes(line) + ", which lacks the command's id, " + std::to_string(id_) +
                     ", straight after the " + line[0]);
  }
  reply_ = GtpReply{line[0] == '=', std::string(line.substr(space))};
}

}  // namespace gweiqi
