// A folder of books for a test, and what the commands say of them.
#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "model/base/words.h"
#include "model/load/load.h"
#include "model/typing/cells.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {

class BookFolder : public testing::Test {
 protected:
  using Json = nlohmann::json;
  using Ids = std::set<std::string>;
  using Words = std::vector<std::string>;

  void write(const std::string& name, const std::string& text) const { scratch.write(name, text); }

  static Json report(Words line) {
    line.insert(line.end(), {"--json", "-", "--jobs", "1", "--effort", "quick"});
    const ProgramRun run = run_ruleproof(line);
    EXPECT_LE(run.status, 1) << run.err;
    return Json::parse(run.out);
  }

  static Ids ids_in(const Json& result) {
    Ids ids;
    for (const Json& finding : result.at("findings")) ids.insert(finding.at("id").get<std::string>());
    return ids;
  }

  static Ids findings_of(const std::string& book, Words options = {}) {
    options.insert(options.begin(), {"check", book, "--no-questions"});
    return ids_in(report(options));
  }

  static Json with_id(const Json& list, const std::string& id) {
    const auto found = std::find_if(list.begin(), list.end(), [&](const Json& item) { return item.at("id") == id; });
    return found == list.end() ? Json() : *found;
  }

  // What the terminal shows of a book that does not load.
  static std::string refusal_of(const std::string& book) {
    const ProgramRun run = run_ruleproof({"check", book});
    EXPECT_EQ(run.status, 2) << run.out;
    return run.err;
  }

  std::string refusal_of_text(const std::string& text) const {
    write("refused.rules", text);
    return refusal_of("refused.rules");
  }

  Scratch scratch;
  WorkingFolder here{scratch.path()};
};

}  // namespace ruleproof
