#include "tests/oracle/reference/changes.h"

#include <array>

#include "model/typing/cells.h"
#include "tests/oracle/reference/mentions.h"
#include "tests/oracle/reference/state_graph.h"
#include "tests/oracle/reference/survey.h"

namespace ruleproof::oracle {
namespace {

template <class Item>
using Both = std::array<Item, 2>;

bool fits(const std::vector<Type>& types, const Values& values) {
  return std::equal(types.begin(), types.end(), values.begin(),
                    [](const Type& type, Value value) { return type.range.contains(value); });
}

class EditTrial {
 public:
  EditTrial(const typed::Book& first, const typed::Book& second, std::size_t budget)
      : books_{&first, &second}, setups_{all_setups(first, budget), all_setups(second, budget)}, budget_(budget) {
    if (setups_[0].empty() || setups_[1].empty()) throw TooLarge{};
    for (const VariableId one : first.variables.ids()) {
      for (const VariableId other : second.variables.ids()) pair_up({one, other});
    }
  }

  Changes find() {
    for (const Values& readings : all_readings(*books_[0])) {
      for (std::size_t play = 0; play < books_[0]->plays.size(); ++play)
        compare({Start{books_[0]->plays[play], {}, readings}, Start{books_[1]->plays[play], {}, readings}});
    }
    return changes_;
  }

 private:
  struct SharedCell {
    Both<const typed::Variable*> variable;
    Both<std::size_t> offset;
    std::size_t in(std::size_t side) const { return variable.at(side)->first_cell + offset.at(side); }
  };

  void pair_up(Both<VariableId> ids) {
    const typed::Variable& one = books_[0]->variables[ids[0]];
    const typed::Variable& other = books_[1]->variables[ids[1]];
    if (one.name != other.name || one.type.kind != other.type.kind) return;
    std::size_t shared = 0;
    for (std::size_t offset = 0; offset < one.cell_count; ++offset) {
      const Values indexes = cell_indexes(one, offset);
      if (!fits(other.indexes, indexes)) continue;
      cells_.push_back({{&one, &other}, {offset, cell_offset(other, indexes)}});
      ++shared;
    }
    if (shared != one.cell_count || shared != other.cell_count || one.initial != other.initial ||
        one.starts != other.starts || one.type.range != other.type.range)
      return;
    unedited_[0].insert(ids[0]);
    unedited_[1].insert(ids[1]);
  }

  // Set-ups of the two editions go together if they have the same key.
  Values key_of(std::size_t side, const Values& setup) const {
    const typed::Book& book = *books_.at(side);
    Values key;
    for (const typed::UnitType& type : book.unit_types) key.push_back(setup[type.count_cell]);
    for (const SharedCell& cell : cells_) {
      const bool open = !cell.variable[0]->initial || !cell.variable[1]->initial;
      if (open && cell_exists(book, *cell.variable.at(side), cell.offset.at(side), setup))
        key.push_back(setup[cell.in(side)]);
    }
    return key;
  }

  // The set-ups that both editions allow, in groups that go together.
  std::vector<Both<std::vector<Values>>> shared_setups(const Both<Start>& starts) const {
    std::map<Values, Both<std::vector<Values>>> by_key;
    for (const std::size_t side : {0, 1}) {
      for (const Values& setup : setups_.at(side)) {
        Seen unseen;
        Run run(*books_.at(side), starts.at(side), unseen);
        run.begin(setup);
        if (run.admitted()) by_key[key_of(side, setup)].at(side).push_back(setup);
      }
    }
    std::vector<Both<std::vector<Values>>> groups;
    for (const auto& [key, group] : by_key) {
      if (!group[0].empty() && !group[1].empty()) groups.push_back(group);
    }
    return groups;
  }

  void compare(const Both<Start>& starts) {
    const auto groups = shared_setups(starts);
    Both<std::map<Values, Odds>> odds;
    Both<std::set<Ask>> asks;
    for (const std::size_t side : {0, 1}) {
      Seen seen{.asks = &asks.at(side)};
      StateGraph graph(budget_);
      std::vector<Values> setups;
      std::vector<std::size_t> firsts;
      for (const auto& group : groups) setups.insert(setups.end(), group.at(side).begin(), group.at(side).end());
      for (const Values& setup : setups) {
        Run run(*books_.at(side), starts.at(side), seen);
        firsts.push_back(graph.add(run, run.begin(setup)));
      }
      const std::vector<Odds> found = graph.outcome_odds(firsts);
      for (std::size_t i = 0; i < setups.size(); ++i) odds.at(side)[setups[i]] = found[i];
    }
    std::set<RulingId> asked;
    for (const std::size_t side : {0, 1}) {
      for (const Ask& ask : asks.at(side)) {
        asked.insert(ask.ruling);
        compare_in_run(side, ask, starts[0].readings);
      }
    }
    for (const auto& group : groups) {
      for (const Values& first : group[0]) {
        for (const Values& second : group[1]) {
          compare_odds({odds[0].at(first), odds[1].at(second)});
          compare_in_setup({first, second}, starts[0].readings, asked);
        }
      }
    }
  }

  void compare_odds(const Both<Odds>& odds) {
    for (const OutcomeId id : books_[0]->outcomes.ids()) {
      Both<Odds> own = odds;
      for (Odds& each : own) std::erase_if(each, [&](const auto& entry) { return entry.first[0] != id.index; });
      if (differ(own[0], own[1])) changes_.certain.insert("changed-outcome:" + books_[0]->outcomes[id].name);
    }
  }

  void compare_in_setup(const Both<Values>& cells, const Values& readings, const std::set<RulingId>& asked) {
    Values no_locals;
    const Evaluator eval{*books_[0], readings, &cells.front(), no_locals, nullptr};
    for (const RulingId id : books_[0]->rulings.ids()) {
      const bool counts = asked.contains(id) || (books_[0]->rulings[id].swept && books_[1]->rulings[id].swept);
      for (const Values& args : eval.combinations(eval.types_of(books_[0]->rulings[id].params)))
        compare_answers(id, args, cells, readings, counts);
    }
  }

  void compare_in_run(std::size_t side, const Ask& ask, const Values& readings) {
    for (const std::size_t each : {0, 1}) {
      const std::set<VariableId> used = variables_used(*books_.at(each), ask.ruling);
      if (std::includes(unedited_.at(each).begin(), unedited_.at(each).end(), used.begin(), used.end())) continue;
      changes_.debatable.insert("changed-ruling:" + books_[0]->rulings[ask.ruling].name);
      return;
    }
    const typed::Book& other = *books_.at(1 - side);
    Both<Values> cells{ask.cells, ask.cells};
    Values& carried = cells.at(1 - side) = first_setup(other).cells;
    for (const SharedCell& cell : cells_) carried[cell.in(1 - side)] = ask.cells[cell.in(side)];
    for (const UnitTypeId id : other.unit_types.ids())
      carried[other.unit_types[id].count_cell] = ask.cells[books_.at(side)->unit_types[id].count_cell];
    compare_answers(ask.ruling, ask.args, cells, readings, true);
  }

  void compare_answers(RulingId id, const Values& args, const Both<Values>& cells, const Values& readings,
                       bool counts) {
    const std::string change = "changed-ruling:" + books_[0]->rulings[id].name;
    if (changes_.certain.contains(change)) return;
    Both<std::optional<Value>> answers;
    Both<Seen> seen;
    for (const std::size_t side : {0, 1}) {
      Values locals(books_.at(side)->locals.size());
      Evaluator eval{*books_.at(side), readings, &cells.at(side), locals, &seen.at(side)};
      if (!fits(eval.types_of(eval.book.rulings[id].params), args)) return;
      try {
        answers.at(side) = eval.ask(id, args);
      } catch (const Fault&) {
        answers.at(side).reset();
      }
    }
    if (answers[0] != answers[1] && counts) changes_.certain.insert(change);
    if (answers[0] != answers[1] || seen[0].alarms != seen[1].alarms) changes_.debatable.insert(change);
  }

  Both<const typed::Book*> books_;
  Both<std::vector<Values>> setups_;
  std::size_t budget_;
  std::vector<SharedCell> cells_;
  // The variables that both editions declare alike.
  Both<std::set<VariableId>> unedited_;
  Changes changes_;
};

}  // namespace

Changes find_changes(const typed::Book& first, const typed::Book& second, std::size_t budget) {
  return EditTrial(first, second, budget).find();
}

}  // namespace ruleproof::oracle
