// Makes each edit that `mutate` reports, and holds its fate against what the reference finds in the edited book.
#include <nlohmann/json.hpp>

#include "model/base/words.h"
#include "model/load/load.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"
#include "tests/oracle/reference/changes.h"
#include "tests/oracle/reference/state_graph.h"

namespace ruleproof::oracle {
namespace {

// Each costs a check and a survey, and other books teach more than further edits of the same one.
constexpr int mutants_per_book = 4;

std::string mutated(const std::string& book, const Json& mutant) {
  const std::vector<std::uint32_t> starts = find_line_starts(book);
  const Json& place = mutant.at("location");
  const auto offset = [&](const char* line, const char* column) {
    return starts.at(place.at(line).get<std::size_t>() - 1) + place.at(column).get<std::size_t>() - 1;
  };
  return book.substr(0, offset("line", "column")) + mutant.value("after", "") +
         book.substr(offset("end_line", "end_column"));
}

// A sweep leaves no trace of its answers, so a book that has one never counts.
bool plays_the_same(const Truth& one, const Truth& other) {
  const auto same = [](const auto& a, const auto& b) {
    return a.first.sweep.index() == 0 && a.second.fingerprint == b.second.fingerprint && !a.second.has_fault;
  };
  return std::equal(one.surveys.begin(), one.surveys.end(), other.surveys.begin(), other.surveys.end(), same);
}

void judge_mutant(const Specimen& book, const Json& mutant, const Model& edited, Tally& tally, Complaints& out) {
  const std::string status = mutant.at("status");
  const auto complain = [&](const std::string& what) {
    out.push_back(joined({"`mutate`", what, "in", mutant.at("location").dump(), mutant.at("after").dump()}, " "));
  };
  const Truth truth = find_truth(edited.book, state_budget);
  if (status == "caught") {
    const std::string id = mutant.at("caught_by");
    if (!is_about(id, "asymmetry") && (!truth.allowed().contains(id) || book.truth.required().contains(id)))
      complain("wrongly catches an edit by " + id);
    return;
  }
  const Ids known = book.truth.allowed();
  for (const std::string& id : truth.required()) {
    if (!known.contains(id)) complain("misses " + id);
  }
  if (status == "survived" && plays_the_same(book.truth, truth)) complain("sees a change where there is none");
  const Ids changes = find_changes(book.model.book, edited.book, 2 * state_budget).certain;
  if (changes.empty() || !is_about(*changes.begin(), "changed-outcome")) return;
  ++tally["uncaught mutants with other odds"];
  ++tally["uncaught mutants with other odds, " + status];
}

}  // namespace

Complaints compare_mutate(const Specimen& book, Tally& tally) {
  const Json report = report_of("mutate", {book.text}, {"--sample", std::to_string(mutants_per_book)});
  Complaints out;
  for (const Json& mutant : report.at("mutants")) {
    const std::string status = mutant.at("status");
    ++tally["mutants " + status];
    try {
      const Model edited = load_text(mutated(book.text, mutant));
      if (status == "refused" || status == "untried") out.push_back("`mutate` does not try " + mutant.dump());
      judge_mutant(book, mutant, edited, tally, out);
    } catch (const InputError&) {
      if (status != "refused") out.push_back("`mutate` judges an edit that does not load: " + mutant.dump());
    } catch (const TooLarge&) {
      ++tally["mutants too large for the reference"];
    }
  }
  return out;
}

}  // namespace ruleproof::oracle
