#include "cli/render/record_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "checks/reports/json.hpp"
#include "cli/render/text.hpp"
#include "model/go/diagram.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

std::string played(const IllegalMove& fault) {
  return colour_name(fault.player) + ' ' + fault.before.point_name(fault.point);
}

std::string repeated_board(const IllegalMove& fault) {
  if (*fault.repeats == 0) return "the starting board";
  return fmt::format("the board {}after move {}", fault.repeats_set_up ? "set up " : "",
                     *fault.repeats);
}

std::string offence(const IllegalMove& fault) {
  switch (fault.cause) {
    case IllegalMove::Cause::Occupied: return "is on an occupied point";
    case IllegalMove::Cause::Suicide: return "is a suicide";
    case IllegalMove::Cause::LoneSuicide:
      return "is a suicide of one stone, which leaves the board as it was";
    case IllegalMove::Cause::Repeat: return "repeats " + repeated_board(fault);
  }
  return "";
}

std::string fault_reason(const IllegalMove& fault) {
  return fmt::format("move {}, {}, {}", fault.index, played(fault), offence(fault));
}

std::string cause_word(const IllegalMove& fault) {
  constexpr const char* kWords[] = {"occupied", "suicide", "lone-suicide", "repeat"};
  return kWords[static_cast<std::size_t>(fault.cause)];
}

std::string fault_cell(const std::optional<IllegalMove>& fault) {
  if (!fault) return "legal";
  const std::string move = fmt::format("move {}", fault->index);
  if (!fault->repeats) return move + ": " + replaced(cause_word(*fault), "-", " ");
  if (*fault->repeats == 0) return move + " repeats the start";
  return fmt::format("{} repeats {}", move,
                     fault->repeats_set_up ? "a set-up" : std::to_string(*fault->repeats));
}

std::string some_numbers(const std::vector<std::size_t>& numbers) {
  constexpr std::size_t kMostShown = 12;
  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min(numbers.size(), kMostShown); ++i) {
    words.push_back(std::to_string(numbers[i]));
  }
  if (numbers.size() > kMostShown) words.push_back("... (" + grouped(numbers.size()) + " in all)");
  return joined(words, ", ");
}

/// The moves after which stones were set up.
std::vector<std::size_t> later_set_ups(const GoRecord& record) {
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0, moves = 0; i + 1 < record.stretches.size(); ++i) {
    numbers.push_back(moves += record.stretches[i].moves.size());
  }
  return numbers;
}

std::vector<Row> record_rows(const RecordReport& report) {
  const GoBoard& start = report.record.stretches.front().start;
  const std::size_t stones = start.stones(Player::Max) + start.stones(Player::Min);
  std::vector<Row> rows = {
      {"rules", name_of(report.rules)},
      {"record", fmt::format("{} on {}x{}{}", counted(report.record.moves(), "move"), start.rows(),
                             start.columns(),
                             stones > 0 ? ", from a set-up of " + counted(stones, "stone") : "")}};
  if (report.games > 1) {
    rows.push_back({"game", fmt::format("{} of {}; {}", report.game, report.games,
                                        report.illegal_games.empty()
                                            ? "all are legal"
                                            : "illegal: " + some_numbers(report.illegal_games))});
  }
  if (const auto moves = report.record.moves_out_of_turn(); !moves.empty()) {
    rows.push_back({"out of turn", "move " + some_numbers(moves) + "; judged as played"});
  }
  if (const auto moves = later_set_ups(report.record); !moves.empty()) {
    rows.push_back({"set-up", "after move " + some_numbers(moves) + "; the history begins anew"});
  }
  return rows;
}

std::string fault_diagrams(const IllegalMove& fault) {
  const bool occupied = fault.cause == IllegalMove::Cause::Occupied;
  const char stone = fault.before.stone(fault.point) == Player::Max ? 'x' : 'o';
  std::vector<Row> rows = {{"before"}};
  for (const std::string& line : diagram(fault.before, {{fault.point, occupied ? stone : '*'}})) {
    rows.push_back({line});
  }
  if (!occupied) {
    rows[0].push_back("  after " + played(fault));
    const auto next = fault.before.after(fault.player, fault.point, true);
    std::size_t row = 0;
    for (const std::string& line : diagram(next.value_or(fault.before))) {
      rows[++row].push_back("  " + line);
    }
  }
  return table(rows, "  ");
}

/// Each move that is some rule set's first illegal one, with all that is held against it.
std::string fault_sections(const IllegalMoves& faults) {
  std::map<std::size_t, std::vector<const IllegalMove*>> by_move;
  for (const auto& fault : faults) {
    if (!fault) continue;
    auto& list = by_move[fault->index];
    const auto same = [&](const IllegalMove* other) { return offence(*other) == offence(*fault); };
    if (std::ranges::none_of(list, same)) list.push_back(&*fault);
  }
  std::string text;
  for (const auto& [index, list] : by_move) {
    text += fmt::format("\nMove {}, {}, {}.\n", index, played(*list[0]), offence(*list[0]));
    for (std::size_t i = 1; i < list.size(); ++i) {
      text += "Under other rules it " + offence(*list[i]) + ".\n";
    }
    const auto is_disputed = [at = index](const auto& fault) {
      return fault && fault->index == at && fault->disputed;
    };
    if (std::ranges::any_of(faults, is_disputed)) {
      text +=
          "That is no move here. Rules that allow suicide, and are not positional, may take it "
          "for a pass.\n";
    }
    text += '\n' + fault_diagrams(*list[0]);
  }
  return text;
}

Json rule_set_verdict(GoRules rules, const std::optional<IllegalMove>& fault) {
  Json json = {{"ko", name_of(rules.ko)}, {"suicide", rules.suicide}, {"legal", !fault}};
  if (!fault) return json;
  json["index"] = fault->index;
  if (fault->repeats) json["repeats"] = *fault->repeats;
  json["cause"] = cause_word(*fault);
  if (fault->disputed) json["disputed"] = true;
  json["player"] = lower_case(colour_name(fault->player));
  json["move"] = fault->before.point_name(fault->point);
  json["board"] = fault->before.name();
  json["reason"] = fault_reason(*fault);
  return json;
}

}  // namespace

std::string record_text(const RecordReport& report) {
  const auto& fault = report.faults[report.rules.index()];
  const auto allowing = std::ranges::count_if(report.faults, [](const auto& f) { return !f; });
  const bool by_all = std::cmp_equal(allowing, report.faults.size());
  std::string text =
      fault ? "illegal: " + (report.games > 1 ? fmt::format("in game {}, ", report.game) : "") +
                  fault_reason(*fault)
            : fmt::format("legal: every move{} is allowed, under {} 8 rule sets",
                          report.games > 1 ? " of the game shown" : "",
                          by_all ? "all" : std::to_string(allowing) + " of the");
  text += '\n' + table(record_rows(report), "  ");
  if (!by_all) {
    std::vector<Row> rows = {{"ko rule", "suicide forbidden", "suicide allowed"}};
    for (const GoKo ko : kGoKoRules) {
      rows.push_back({name_of(ko), fault_cell(report.faults[GoRules{ko, false}.index()]),
                      fault_cell(report.faults[GoRules{ko, true}.index()])});
    }
    text += '\n' + table(rows, "  ") + fault_sections(report.faults);
  }
  return text + warnings_text(report.warnings);
}

std::string record_json(const RecordReport& report) {
  const GoBoard& start = report.record.stretches.front().start;
  Json json = {{"legal", report.is_legal()}, {"moves", report.record.moves()}};
  if (const auto& fault = report.faults[report.rules.index()]) {
    json["index"] = fault->index;
    json["reason"] = fault_reason(*fault);
  }
  for (const GoRules rules : members(kAllRuleSets)) {
    json["rules"].push_back(rule_set_verdict(rules, report.faults[rules.index()]));
  }
  json["rows"] = start.rows();
  json["columns"] = start.columns();
  json["out_of_turn"] = report.record.moves_out_of_turn();
  json["set_ups"] = later_set_ups(report.record);
  if (report.game > 0) json["game"] = report.game;
  if (report.games > 0) {
    json["games"] = report.games;
    json["illegal_games"] = report.illegal_games;
  }
  if (!report.warnings.empty()) json["warnings"] = report.warnings;
  return report_line(json);
}

}  // namespace gweiqi
