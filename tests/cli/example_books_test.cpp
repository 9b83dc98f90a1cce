// Holds each book in tests/examples/ and tests/bench/ to the answers in its header lines:
//
//   // expect: kind:subject     Together, every finding of `check` that is not known; `nothing` if there is none.
//   // odds: ARGS => PATH = VALUE [+- TOLERANCE]     One figure of `odds ARGS`, by default to 1e-9 (relative above 1).
//   // asks: KIND [or KIND...]  `check` has a question of that kind. With `asks no:`, it has none.
//   // proves: ID at any size   That claim is proved, with `any_size`; or without it, if `only at its size`.
//   // differs: OLD in ID      `diff` with that file, either way round, has that claim and does not prove it.
//
// A book whose name ends in `-old` is only the OLD of another.
#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/support/files.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

std::vector<std::string> header_lines(const std::string& book, const std::string& word) {
  const std::string start = "// " + word + ":";
  std::vector<std::string> found;
  std::istringstream text(file_text(book));
  for (std::string line; std::getline(text, line);) {
    line.erase(line.find_last_not_of(" \r") + 1);
    if (line.starts_with(start)) found.push_back(line.substr(line.find_first_not_of(' ', start.size())));
  }
  return found;
}

void expect_findings(const std::string& book, const std::vector<std::string>& lines) {
  const ProgramRun run = run_ruleproof({"check", book, "--json", "-"});
  ASSERT_LE(run.status, 1) << run.err;
  const nlohmann::json result = nlohmann::json::parse(run.out);
  std::set<std::string> found;
  bool has_error = false;
  for (const nlohmann::json& finding : result.at("findings")) {
    if (finding.at("known")) continue;
    found.insert(finding.at("kind").get<std::string>() + ":" + finding.at("subject").get<std::string>());
    has_error = has_error || finding.at("level") == "error";
  }
  std::set<std::string> expected(lines.begin(), lines.end());
  expected.erase("nothing");
  for (const std::string& line : header_lines(book, "proves")) {
    const auto fits = [&](const nlohmann::json& claim) {
      const std::string size = claim.at("any_size") ? " at any size" : " only at its size";
      return claim.at("status") == "proved" &&
             (line == claim.at("id").get<std::string>() || line == claim.at("id").get<std::string>() + size);
    };
    EXPECT_TRUE(std::any_of(result.at("claims").begin(), result.at("claims").end(), fits)) << line;
  }
  EXPECT_EQ(found, expected);
  EXPECT_EQ(run.status, has_error ? 1 : 0);
}

void expect_questions(const std::string& book, const std::vector<std::string>& wanted,
                      const std::vector<std::string>& unwanted) {
  const ProgramRun run = run_ruleproof({"check", book, "--json", "-"});
  ASSERT_LE(run.status, 1) << run.err;
  const nlohmann::json questions = nlohmann::json::parse(run.out).at("questions");
  const auto asked = [&](const std::string& kinds) {
    return std::any_of(questions.begin(), questions.end(), [&](const nlohmann::json& question) {
      return (" " + kinds + " ").find(" " + question.at("kind").get<std::string>() + " ") != std::string::npos;
    });
  };
  for (const std::string& kinds : wanted) EXPECT_TRUE(asked(kinds)) << kinds;
  for (const std::string& kinds : unwanted) EXPECT_FALSE(asked(kinds)) << kinds;
}

double fraction_value(const std::string& text) {
  const std::size_t slash = text.find('/');
  return slash == std::string::npos ? std::stod(text) : std::stod(text) / std::stod(text.substr(slash + 1));
}

// Several lines often ask about one run, which `results` keeps.
void expect_odds(const std::string& book, const std::string& line,
                 std::map<std::vector<std::string>, ProgramRun>& results) {
  SCOPED_TRACE(line);
  std::vector<std::string> arguments{"odds", book, "--json", "-"};
  std::istringstream words(line);
  for (std::string word; words >> word && word != "=>";) arguments.push_back(word);
  std::string path, equals, expected, sign, tolerance;
  ASSERT_TRUE(words >> path >> equals >> expected && equals == "=") << "not of the form ARGS => PATH = VALUE";
  words >> sign >> tolerance;

  if (!results.contains(arguments)) results[arguments] = run_ruleproof(arguments);
  const ProgramRun& run = results[arguments];
  ASSERT_EQ(run.status, 0) << run.err;
  std::replace(path.begin(), path.end(), '.', '/');
  const nlohmann::json found = nlohmann::json::parse(run.out).at(nlohmann::json::json_pointer("/" + path));
  if (found.is_string() || expected == "infinity") {
    EXPECT_EQ(found, expected);
  } else {
    const double value = fraction_value(expected);
    EXPECT_NEAR(found.get<double>(), value,
                tolerance.empty() ? 1e-9 * std::max(1.0, std::abs(value)) : std::stod(tolerance));
  }
}

void expect_difference(const std::string& book, const std::string& line) {
  SCOPED_TRACE(line);
  std::string name, in, id;
  ASSERT_TRUE(std::istringstream(line) >> name >> in >> id && in == "in") << "not of the form OLD in ID";
  const std::string other = std::filesystem::path(book).replace_filename(name);
  for (const auto& [before, after] : {std::pair(other, book), std::pair(book, other)}) {
    const ProgramRun run = run_ruleproof({"diff", before, after, "--json", "-"});
    ASSERT_LE(run.status, 1) << run.err;
    const nlohmann::json claims = nlohmann::json::parse(run.out).at("claims");
    std::map<std::string, std::string> statuses;
    for (const nlohmann::json& claim : claims) statuses[claim.at("id")] = claim.at("status");
    ASSERT_TRUE(statuses.contains(id)) << "from " << before;
    EXPECT_NE(statuses[id], "proved") << "from " << before;
  }
}

std::vector<std::string> example_books() {
  std::vector<std::string> books = files_in({"tests/examples", "tests/bench"}, {".rules", ".md"});
  std::erase_if(books, [](const std::string& book) { return book.ends_with("-old.rules"); });
  return books;
}

class ExampleBook : public testing::TestWithParam<std::string> {};

TEST_P(ExampleBook, GivesTheAnswersInItsHeader) {
  const std::vector<std::string> findings = header_lines(GetParam(), "expect");
  const std::vector<std::string> odds = header_lines(GetParam(), "odds");
  const std::vector<std::string> differences = header_lines(GetParam(), "differs");
  const std::vector<std::string> asked = header_lines(GetParam(), "asks");
  const std::vector<std::string> unasked = header_lines(GetParam(), "asks no");
  if (!asked.empty() || !unasked.empty()) expect_questions(GetParam(), asked, unasked);
  ASSERT_FALSE(findings.empty() && odds.empty() && differences.empty() && asked.empty() && unasked.empty())
      << "it has no header line";
  for (const std::string& line : differences) expect_difference(GetParam(), line);
  if (!findings.empty()) expect_findings(GetParam(), findings);
  std::map<std::vector<std::string>, ProgramRun> results;
  for (const std::string& line : odds) expect_odds(GetParam(), line, results);
}

INSTANTIATE_TEST_SUITE_P(Books, ExampleBook, testing::ValuesIn(example_books()), file_case_name);

}  // namespace
}  // namespace ruleproof
