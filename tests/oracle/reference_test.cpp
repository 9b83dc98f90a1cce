// Checks on the checkers: the reference gives what the example books expect, and the random books are worth playing.
#include <gtest/gtest.h>

#include <filesystem>
#include <regex>

#include "model/prose/book_file.h"
#include "platform/control.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/reference/state_graph.h"
#include "tests/oracle/writer/random_book.h"

namespace ruleproof::oracle {
namespace {

// Neither mirrors nor examples take a search, so the reference has nothing to say of them.
bool is_searched_for(const std::string& id) {
  return !id.starts_with("asymmetry") && !id.starts_with("failed-example");
}

std::optional<Specimen> small_specimen(const std::string& text) {
  try {
    return make_specimen(text);
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

Ids expected_ids(const std::string& text) {
  const std::string mark = "// expect: ";
  Ids ids;
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
    at += mark.size();
    const std::string id = text.substr(at, text.find_first_of(" \n", at) - at);
    if (id != "nothing" && is_searched_for(id)) ids.insert(id);
  }
  return ids;
}

TEST(Reference, GivesTheFindingsThatTheExampleBooksExpect) {
  int compared = 0;
  for (const auto& file : std::filesystem::directory_iterator("tests/examples")) {
    if (file.path().extension() != ".rules") continue;
    const std::string text = read_bytes(file.path());
    if (text.find("// expect: ") == std::string::npos) continue;
    // A specimen is one text, and a balance takes no search.
    if (std::regex_search(text, std::regex(R"(from "|\ninclude "|\nbalance )"))) continue;
    const std::optional<Specimen> book = small_specimen(text);
    if (!book) continue;
    ++compared;
    Ids found = book->truth.some_run;
    found.insert(book->truth.no_run.begin(), book->truth.no_run.end());
    Ids expected = expected_ids(text);
    for (const std::string& start : expected) {
      const auto matches = [&](const std::string& id) { return is_about(id, start); };
      EXPECT_GT(std::erase_if(found, matches), 0U) << file.path() << " lacks " << start;
    }
    for (const std::string& id : found) {
      const auto accepts = [&](const typed::Accept& accept) { return is_about(id, accept.id); };
      const auto& accepted = book->model.book.accepts;
      const bool withheld = book->truth.has_fault && book->truth.no_run.contains(id);
      EXPECT_TRUE(withheld || std::any_of(accepted.begin(), accepted.end(), accepts)) << file.path() << " gives " << id;
    }
  }
  EXPECT_GE(compared, 45);
}

TEST(RandomBooks, UseEveryConstructAndOftenMeetNoFault) {
  std::set<typed::Op> operations;
  std::set<std::size_t> statements;
  std::set<Value> unit_counts;
  int without_fault = 0;
  constexpr int count = 400;
  run_tasks(1, 1, [&](std::size_t) {
    for (int seed = 1; seed <= count; ++seed) {
      const std::optional<Specimen> book = small_specimen(random_book(seed));
      if (!book) continue;
      for (const typed::Expr& expr : book->model.book.exprs) operations.insert(expr.op);
      for (const typed::Stmt& stmt : book->model.book.stmts) statements.insert(stmt.what.index());
      for (const typed::UnitType& type : book->model.book.unit_types) unit_counts.insert(type.count.hi);
      without_fault += book->truth.has_fault ? 0 : 1;
    }
  });
  EXPECT_EQ(operations.size(), static_cast<std::size_t>(typed::Op::old) + 1);
  EXPECT_EQ(statements.size(), std::variant_size_v<decltype(typed::Stmt::what)>);
  EXPECT_EQ(unit_counts, (std::set<Value>{1, 2, 3, 4, 5}));
  EXPECT_GT(without_fault, count / 2);
}

}  // namespace
}  // namespace ruleproof::oracle
