// Reports in the designer's own words. A book in sentences/ or cases/ holds what must be said of it, in lines that
// begin `//>`, and what must not, in lines that begin `//!`.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <regex>
#include <sstream>

#include "model/english/facts.h"
#include "model/english/read_back.h"
#include "model/load/load.h"
#include "model/machine/machine.h"
#include "tests/support/contains.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

using Json = nlohmann::json;

std::string on_one_line(const std::string& text) {
  std::istringstream words(text);
  std::string line;
  for (std::string word; words >> word;) line += word + " ";
  return line;
}

void expect_what_it_holds(const std::string& path, const std::string& output) {
  std::istringstream book(file_text(path));
  const std::string said = on_one_line(output);
  std::size_t expectations = 0;
  for (std::string line; std::getline(book, line);) {
    if (!line.starts_with("//> ") && !line.starts_with("//! ")) continue;
    ++expectations;
    EXPECT_EQ(said.find(line.substr(4)) != std::string::npos, line[2] == '>') << line << "\n" << output;
  }
  EXPECT_GT(expectations, 0U);
}

Json checked(const std::string& text, int status) {
  const Scratch scratch;
  const ProgramRun run = run_ruleproof({"check", scratch.write("a.rules", text), "--no-questions", "--json", "-"});
  EXPECT_EQ(run.status, status) << run.out << run.err;
  return Json::parse(run.out);
}

Json finding_in(const Json& result, const std::string& id) {
  for (const Json& finding : result.at("findings")) {
    if (finding.at("id") == id) return finding;
  }
  return {};
}

class Sentences : public testing::TestWithParam<std::string> {};
class Cases : public testing::TestWithParam<std::string> {};

TEST_P(Sentences, AreReadBack) {
  const ProgramRun run = run_ruleproof({"read", GetParam()});
  ASSERT_EQ(run.status, 0) << run.err;
  expect_what_it_holds(GetParam(), run.out);
}

TEST_P(Cases, AreTold) {
  const ProgramRun run = run_ruleproof({"check", GetParam(), "--effort", "quick"});
  ASSERT_LT(run.status, 2) << run.err;
  expect_what_it_holds(GetParam(), run.out);
}

INSTANTIATE_TEST_SUITE_P(English, Sentences,
                         testing::ValuesIn(files_in({"tests/english/sentences"}, {".rules", ".md"})), file_case_name);
INSTANTIATE_TEST_SUITE_P(English, Cases, testing::ValuesIn(files_in({"tests/english/cases"}, {".rules", ".md"})),
                         file_case_name);

// A backtick, a name with an underscore, a unit's number, an index, a call, an operator, or "is true".
bool holds_code(const std::string& text) {
  static const std::regex code(R"(`|\w_\w|#\d|\w\[|[a-z]\(|[=!<>]=|\bis (true|false)\b)");
  return std::regex_search(text, code);
}

class CorpusEnglish : public testing::TestWithParam<std::string> {};

TEST_P(CorpusEnglish, NoMessageCaseOrSituationHoldsCode) {
  const ProgramRun run =
      run_ruleproof({"check", "corpus/" + GetParam() + "/rules.md", "--effort", "quick", "--json", "-"});
  const Json result = Json::parse(run.out);
  std::size_t in_code = 0;
  std::size_t all = 0;
  for (const char* list : {"findings", "questions"}) {
    for (const Json& finding : result.at(list)) {
      if (finding.at("engine") == "lint") continue;
      std::vector<std::string> texts = finding.at("english").at("uncovered");
      texts.push_back(finding.at("english").at("message"));
      if (finding.contains("witness")) {
        const Json& told = finding.at("witness").at("english");
        texts.push_back(told.at("setup").get<std::string>() + " " + told.at("summary").get<std::string>());
      }
      for (const std::string& text : texts) EXPECT_FALSE(holds_code(text)) << text;
      all += texts.size();
      in_code += holds_code(finding.at("message")) ? 1 : 0;
    }
  }
  EXPECT_GE(all, 20U);
  // The measure does see code, where there is some.
  EXPECT_GE(in_code, 5U);
}

INSTANTIATE_TEST_SUITE_P(Games, CorpusEnglish, testing::Values("global-war", "wacht-am-rhein"), file_case_name);

TEST(ReadBack, EveryExampleBookIsReadWithNoCode) {
  std::size_t lines = 0;
  for (const std::string& path : files_in({"tests/examples"}, {".rules", ".md"})) {
    Model model;
    try {
      model = load_model(path);
    } catch (const InputError&) {
      continue;
    }
    for (const ReadBack& block : english::read_back(english::Names(model))) {
      for (const ReadBack::Line& line : block.lines) {
        ++lines;
        const bool names_a_finding = line.text.find("he finding `") != std::string::npos;
        EXPECT_TRUE(names_a_finding || line.text.find_first_of("`_[") == std::string::npos)
            << path << ": " << line.text;
      }
    }
  }
  EXPECT_GT(lines, 1'000U);
}

// The reasons of a finding rest on this second evaluator.
TEST(Facts, AgreeWithTheMachine) {
  std::size_t compared = 0;
  for (const std::string& path : files_in({"tests/examples"}, {".rules"})) {
    Model model;
    try {
      model = load_model(path);
    } catch (const InputError&) {
      continue;
    }
    const Scenario scenario = scenario_of(model, model.book.plays[0]);
    Machine machine{Program(model, scenario)};
    for (Value turn = 0; turn < 20; ++turn) {
      std::vector<Value> cells(model.book.cell_count);
      for (const typed::UnitType& type : model.book.unit_types) cells[type.count_cell] = type.count.hi;
      for (const VariableId id : model.book.variables.ids()) {
        const typed::Variable& variable = model.book.variables[id];
        for (std::size_t at = 0; at < variable.cell_count; ++at) {
          const Interval range = model.graph.stores[flow::StoreId(id.index)].range;
          const auto step = static_cast<std::uint64_t>(turn) * (variable.first_cell + 3 * at + 1) / 2;
          cells[variable.first_cell + at] =
              variable.type.unit ? variable.type.range.lo : range.lo + static_cast<Value>(step % range.size());
        }
      }
      std::ranges::copy(cells, machine.slots().begin());
      english::Facts facts(model.book);
      facts.cells = cells;
      facts.readings = scenario.readings;
      for (const flow::OutcomeValue& outcome : model.graph.entries[scenario.entry].outcomes) {
        const std::optional<Value> found = facts.value_of(model.book.outcomes[outcome.outcome].value);
        if (!found) continue;
        ++compared;
        EXPECT_EQ(*found, machine.evaluate(outcome.value)) << path;
      }
    }
  }
  EXPECT_GT(compared, 200U);
}

const std::string two_holes = R"(enum Side { red, blue }  var n: 0..1 = 0
  ruling toll(s: Side): 0..3 meanwhile 1
  play p { roll x = d2;  if x == 2 { let a = toll(red);  let b = toll(blue);  n = 2 } }
)";

TEST(PastedExample, PassesOnceItsOwnDefectIsMended) {
  const std::string example = finding_in(checked(two_holes, 1), "gap:toll:red").at("witness").at("example");
  const auto fails = [&](const std::string& mend) {
    return !finding_in(checked(two_holes + mend + "\n" + example, 1), "failed-example:gap_toll_red").is_null();
  };
  EXPECT_TRUE(fails(""));
  EXPECT_TRUE(fails("rule b: toll = 1 when s == blue"));
  EXPECT_FALSE(fails("rule r: toll = 1 when s == red"));
  EXPECT_TRUE(fails("rule r: toll = 1 when s == red  rule again: toll = 2 when s == red"));
  EXPECT_FALSE(fails("rule r: toll = 1  rule again: toll = 2 when s == blue"));
}

TEST(PastedExample, PassesWhenTheMendTakesItsPickAway) {
  const auto book = [](const std::string& guard) {
    return "enum P { red }  var n: 0..1 = 0  play p { repeat 2 { may dig " + guard + " by red { n += 1 } } }\n";
  };
  const std::string example = checked(book(""), 1).at("findings").at(0).at("witness").at("example");
  EXPECT_EQ(checked(book("") + example, 1).at("findings").size(), 2U);
  checked(book("when n == 0") + example, 0);
}

TEST(PastedExample, WithoutUntilAnswersForEveryDefect) {
  const Json result = checked(two_holes + "rule r: toll = 1  example e { rolls 2 }", 1);
  EXPECT_FALSE(finding_in(result, "failed-example:e").is_null());
}

TEST(PastedAccept, NeedsItsReason) {
  const std::string book = "var n: 0..1 = 0  play p { n = 2 }  accept \"out-of-range\" ";
  const Json refused = checked(book + "\"WRITE YOUR REASON HERE\"", 1);
  ASSERT_EQ(refused.at("notices").size(), 1U);
  EXPECT_TRUE(contains_in_order(refused.at("notices").at(0), {"is not taken"}));
  EXPECT_EQ(checked(book + "\"Say why this is intended\"", 0).at("notices").size(), 1U);
  EXPECT_TRUE(checked(book + "\"It is a joke\"", 0).at("notices").empty());
}

TEST(ShortStory, KeepsWhatTheFindingRestsOn) {
  const auto relevant = [](const std::string& quiet, const std::string& promise) {
    const Json result = checked(quiet + R"( var cost: 0..3 = 0  var fuel: 0..3 = 3  var log: 0..3 = 0
      step pay { cost = 2;  fuel -= cost }  step note { log += 1 }  play p { do note;  do pay }  always fine: )" +
                                    promise,
                                1);
    std::string texts;
    const Json finding = finding_in(result, "violation:fine");
    for (const Json& event : finding.at("witness").at("events"))
      texts += event.at("relevant").get<bool>() ? event.at("text").get<std::string>() : "";
    return texts;
  };
  const std::string plain = relevant("", "fuel > 1");
  EXPECT_TRUE(contains_in_order(plain, {"Step `pay`", "`cost` goes", "`fuel` goes", "The defect"}));
  EXPECT_EQ(occurrences(plain, "log") + occurrences(plain, "note"), 0U) << plain;
  EXPECT_EQ(occurrences(relevant("quiet", "fuel > 1"), "`cost`"), 0U);
  EXPECT_EQ(occurrences(relevant("quiet", "fuel > 1 or cost == 0"), "`cost` goes"), 1U);
}

}  // namespace
}  // namespace ruleproof
