#include "cli/render/junit.hpp"

#include <fmt/core.h>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

/// Foreign text has been made printable by now, so any escape character begins one of our colours.
std::string xml(std::string text) {
  for (std::size_t at; (at = text.find('\x1b')) != std::string::npos;) {
    text.erase(at, text.find('m', at) + 1 - at);
  }
  text = replaced(replaced(text, "&", "&amp;"), "\"", "&quot;");
  return replaced(replaced(text, "<", "&lt;"), ">", "&gt;");
}

}  // namespace

std::string junit_report(const std::string& command, const std::vector<std::string>& subject,
                         RunVerdict verdict, const std::string& text) {
  const bool failed = verdict == RunVerdict::Failed;
  const bool incomplete = verdict == RunVerdict::Incomplete;
  const std::string outcome =
      failed || incomplete
          ? fmt::format("<{0} type=\"{1}\" message=\"{2}\">{3}</{0}>", failed ? "failure" : "error",
                        name_of(verdict), xml(text.substr(0, text.find('\n'))), xml(text))
          : "<system-out>" + xml(text) + "</system-out>";
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites>\n"
      "  <testsuite name=\"gweiqi {0}\" tests=\"1\" failures=\"{1:d}\" errors=\"{2:d}\">\n"
      "    <testcase classname=\"gweiqi.{0}\" name=\"{3}\">{4}</testcase>\n"
      "  </testsuite>\n"
      "</testsuites>\n",
      command, failed, incomplete, xml(printable(joined(subject, " "))), outcome);
}

}  // namespace gweiqi
