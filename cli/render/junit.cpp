#include "cli/render/junit.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

#include "cli/terminal.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {

std::string junit_report(const std::string& command, const std::vector<JunitCase>& cases) {
  const auto set = [](pugi::xml_node node, const char* name, const auto& value) {
    node.append_attribute(name) = fmt::to_string(value).c_str();
  };
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  std::size_t failures = 0;
  std::size_t errors = 0;
  double seconds = 0;
  for (const JunitCase& run : cases) {
    pugi::xml_node test = suite.append_child("testcase");
    set(test, "classname", "gweiqi." + command);
    set(test, "name", printable(run.name));
    set(test, "time", fmt::format("{:.3f}", run.seconds));
    seconds += run.seconds;
    const bool passed = run.status == ExitStatus::Passed;
    const bool failed = run.status == ExitStatus::Failed;
    pugi::xml_node outcome = test.append_child(passed   ? "system-out"
                                               : failed ? "failure"
                                                        : "error");
    const std::string text = uncoloured(run.text);
    outcome.text() = text.c_str();
    if (passed) continue;
    ++(failed ? failures : errors);
    set(outcome, "type", run.verdict);
    set(outcome, "message", text.substr(0, text.find('\n')));
  }
  set(suite, "name", "gweiqi " + command);
  set(suite, "tests", cases.size());
  set(suite, "failures", failures);
  set(suite, "errors", errors);
  set(suite, "time", fmt::format("{:.3f}", seconds));
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace gweiqi
