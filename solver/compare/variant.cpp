#include "solver/compare/variant.h"

#include <algorithm>
#include <tuple>

#include "model/typing/cells.h"
#include "solver/odds/question.h"

namespace ruleproof::compare {

std::string Variant::show(std::size_t outcome, Value value) const {
  if (rename) return rename(outcome, value);
  return show_value(model->book, odds::type_of(*model, outcomes[outcome].outcome), value);
}

std::vector<SetupOdds> odds_from(const Variant& variant, const odds::RunGraph& runs, const odds::Solver& solver,
                                 std::span<const odds::State> starts) {
  std::vector<SetupOdds> all(starts.size());
  for (std::size_t outcome = 0; outcome < variant.outcomes.size(); ++outcome) {
    std::vector<ValueOdds> values;
    for (const Value value : runs.values_of(outcome)) values.push_back({outcome, variant.show(outcome, value), value});
    solver.group_odds(
        runs.grouping_of(outcome), starts,
        [&](std::size_t start, std::size_t group, const odds::Figure& lowest, const odds::Figure& highest) {
          values[group].chance = {lowest.value, highest.value};
          if (highest.value > 0) all[start].push_back(values[group]);
        });
  }
  for (SetupOdds& values : all) {
    std::sort(values.begin(), values.end(), [](const ValueOdds& a, const ValueOdds& b) {
      return std::tie(a.outcome, a.text) < std::tie(b.outcome, b.text);
    });
  }
  return all;
}

std::map<std::string, std::vector<std::string>> unusual_readings(const Model& model, std::span<const Value> readings) {
  std::map<std::string, std::vector<std::string>> named;
  for (const AmbiguityId id : model.book.ambiguities.ids()) {
    const typed::Ambiguity& ambiguity = model.book.ambiguities[id];
    if (readings[id.index] > 0)
      named[ambiguity.name] = {model.book.enums[ambiguity.readings].values[readings[id.index]]};
  }
  return named;
}

void for_each_value(const SetupOdds& first, const SetupOdds& second,
                    const std::function<void(const ValueOdds& value, odds::Chance a, odds::Chance b)>& visit) {
  auto a = first.begin();
  auto b = second.begin();
  while (a != first.end() || b != second.end()) {
    const bool in_first =
        b == second.end() || (a != first.end() && std::tie(a->outcome, a->text) <= std::tie(b->outcome, b->text));
    const bool in_second = !in_first || (b != second.end() && a->outcome == b->outcome && a->text == b->text);
    visit(in_first ? *a : *b, in_first ? a->chance : odds::Chance(), in_second ? b->chance : odds::Chance());
    if (in_first) ++a;
    if (in_second) ++b;
  }
}

}  // namespace ruleproof::compare
