#include "tests/oracle/reference/survey.h"

#include "model/typing/cells.h"
#include "tests/oracle/reference/mentions.h"
#include "tests/oracle/reference/state_graph.h"

namespace ruleproof::oracle {
namespace {

// Replaces each list by one for each value that `range` gives for it at this position.
template <class Range>
void vary(std::vector<Values>& lists, std::size_t position, const Range& range) {
  std::vector<Values> more;
  for (const Values& list : lists) {
    const Interval values = range(list);
    for (Value value = values.lo; value <= values.hi; ++value) more.emplace_back(list)[position] = value;
  }
  lists = std::move(more);
}

std::vector<Start> all_starts(const typed::Book& book) {
  const Referred used = referred(book);
  std::vector<Start> starts;
  for (const Values& readings : all_readings(book)) {
    for (const RoutineId play : book.plays) {
      starts.push_back({play, {}, readings});
      for (const RulingId id : book.rulings.ids()) {
        if (!used.rulings.contains(id)) starts.push_back({play, id, readings});
      }
      for (const TableId id : book.tables.ids()) {
        if (!used.tables.contains(id)) starts.push_back({play, id, readings});
      }
    }
  }
  return starts;
}

bool is_fault(const std::string& id) {
  return id.starts_with("gap:") || id.starts_with("contradiction:") || id.starts_with("rounding:") ||
         id.starts_with("out-of-range:");
}

class Surveyor {
 public:
  Surveyor(const typed::Book& book, std::size_t budget, const typed::NamedSetup* only)
      : book_(book), budget_(budget), only_(only) {}

  Truth find() {
    setups_ = only_ != nullptr ? std::vector<Values>{only_->setup.cells} : all_setups(book_, budget_);
    if (setups_.empty()) throw TooLarge{};
    for (const Start& start : all_starts(book_)) {
      const auto allows = [](std::optional<Value> assigned, Value reading) {
        return assigned.value_or(reading) == reading;
      };
      if (only_ != nullptr && !std::ranges::equal(only_->readings, start.readings, allows)) continue;
      const Survey& survey = truth_.surveys[start] = survey_of(start);
      truth_.some_run.insert(survey.seen.alarms.begin(), survey.seen.alarms.end());
      truth_.some_run.insert(survey.graph_findings.begin(), survey.graph_findings.end());
      truth_.debatable.insert(survey.debatable.begin(), survey.debatable.end());
      truth_.has_fault = truth_.has_fault || survey.has_fault || std::ranges::any_of(survey.seen.alarms, is_fault);
    }
    compare_readings();
    find_what_no_run_does();
    return truth_;
  }

 private:
  Survey survey_of(const Start& start) {
    Survey survey;
    StateGraph graph(budget_);
    std::vector<Values> admitted;
    std::vector<std::size_t> firsts;
    for (const Values& setup : setups_) {
      Run run(book_, start, survey.seen);
      const Pause pause = run.begin(setup);
      if (pause == Pause::rejected) continue;
      const std::size_t first = graph.add(run, pause);
      if (!run.admitted()) continue;
      firsts.push_back(first);
      admitted.push_back(setup);
    }
    survey.has_fault = graph.has_fault();
    survey.can_end = graph.can_end();
    survey.fingerprint = graph.fingerprint();
    const std::string& play = book_.routines[start.play].name;
    survey.graph_findings = graph.broken_whenevers();
    if (graph.endless()) survey.graph_findings.insert("endless:" + play);
    if (graph.stalls(false)) (graph.stalls(true) ? survey.graph_findings : survey.debatable).insert("stall:" + play);
    survey.graph_findings.merge(graph.orders_that_matter(true));
    survey.debatable.merge(graph.orders_that_matter(false));
    if (!book_.ambiguities.empty() && start.sweep.index() == 0) {
      const std::vector<Odds> odds = graph.outcome_odds(firsts);
      for (std::size_t i = 0; i < odds.size(); ++i) odds_[{start, admitted[i]}] = odds[i];
    }
    return survey;
  }

  void compare_readings() {
    for (const auto& [key, odds] : odds_) {
      for (const AmbiguityId id : book_.ambiguities.ids()) {
        if (book_.ambiguities[id].is_optional_rule) continue;
        for (auto other = key; other.first.readings[id.index]-- > 0;) {
          const auto found = odds_.find(other);
          if (found != odds_.end() && differ(odds, found->second)) {
            truth_.some_run.insert("ambiguity:" + book_.ambiguities[id].name);
          }
        }
      }
    }
  }

  // Adds the no-run findings that depend on the text, and on which steps ran.
  void add_stakes(Seen& seen) const {
    std::set<RoutineId> inside_any;
    std::set<RoutineId> inside_run;
    for (const RoutineId id : book_.routines.ids()) {
      const typed::Routine& routine = book_.routines[id];
      if (routine.kind == typed::Routine::Kind::procedure) continue;
      if (!typed::is_stage(routine)) seen.at_stake.insert("no-setup:" + routine.name);
      const bool ran = !typed::is_stage(routine) || seen.ruled_out.contains("unreachable-step:" + routine.name);
      inside_any.merge(nodes_inside(book_, id));
      if (ran) inside_run.merge(nodes_inside(book_, id));
      if (ran && routine.kind == typed::Routine::Kind::step && assigns_to_state(book_, id)) {
        seen.at_stake.insert("no-effect:" + routine.name);
      }
    }
    for (const RoutineId id : book_.routines.ids()) {
      if (typed::is_stage(book_.routines[id]) && (inside_run.contains(id) || !inside_any.contains(id))) {
        seen.at_stake.insert("unreachable-step:" + book_.routines[id].name);
      }
    }
    for (const typed::Property& property : book_.properties) {
      if (property.kind == typed::Property::Kind::possible) seen.at_stake.insert("impossible:" + property.name);
    }
    for (const typed::Enum& chart : book_.enums) {
      for (const typed::Edge& edge : chart.edges) {
        seen.at_stake.insert("unused-transition:" + edge_name(chart, edge.from, edge.to));
      }
    }
  }

  void conclude(Seen& seen, bool of_one_combination) {
    add_stakes(seen);
    for (const std::string& id : seen.at_stake) {
      const bool any = id.starts_with("impossible:") || id.starts_with("no-effect:") || id.starts_with("no-setup:");
      if (any == of_one_combination && !seen.ruled_out.contains(id)) truth_.no_run.insert(id);
    }
  }

  // What rules do in a play's assumptions, on every set-up that is not rejected by one which asks no ruling.
  Seen said_in_assumptions(const Start& start) const {
    Seen all;
    for (const Values& setup : start.sweep.index() == 0 ? setups_ : std::vector<Values>()) {
      Seen met;
      Values locals(book_.locals.size());
      Evaluator eval{book_, start.readings, &setup, locals, &met, ""};
      bool rejected = false;
      for (const typed::Assumption& assumption : book_.assumptions) {
        if (assumption.play && assumption.play != start.play) continue;
        rejected = (eval.attempt(assumption.condition) == 0 && !asks_a_ruling(book_, assumption.condition)) || rejected;
      }
      if (!rejected) all.add(met);
    }
    return all;
  }

  Values without_options(Values readings) const {
    for (const AmbiguityId id : book_.ambiguities.ids()) {
      if (book_.ambiguities[id].is_optional_rule) readings[id.index] = 0;
    }
    return readings;
  }

  void find_what_no_run_does() {
    Seen together;
    std::map<Values, Seen> by_readings;
    for (const auto& [start, survey] : truth_.surveys) {
      for (const Seen& seen : {survey.seen, said_in_assumptions(start)}) {
        together.add(seen);
        by_readings[without_options(start.readings)].add(seen);
      }
    }
    for (const typed::Routine& routine : book_.routines) {
      const std::string id = "unreachable-step:" + routine.name;
      if (typed::is_stage(routine) && !together.ruled_out.contains(id)) truth_.steps_never_run.insert(id);
    }
    if (truth_.has_fault) truth_.debatable = united(truth_.debatable, truth_.steps_never_run);
    conclude(together, false);
    for (auto& entry : by_readings) conclude(entry.second, true);
    const auto is_other = [](const std::string& id) { return !id.starts_with("no-setup:"); };
    if (std::all_of(truth_.no_run.begin(), truth_.no_run.end(), is_other)) return;
    // A `no-setup` silences the others, unless it is itself withheld for a fault in an assumption.
    if (truth_.has_fault) truth_.debatable.insert(truth_.no_run.begin(), truth_.no_run.end());
    truth_.silenced = truth_.no_run;
    std::erase_if(truth_.no_run, is_other);
  }

  const typed::Book& book_;
  std::size_t budget_;
  const typed::NamedSetup* only_;
  std::vector<Values> setups_;
  std::map<std::pair<Start, Values>, Odds> odds_;
  Truth truth_;
};

}  // namespace

Ids united(Ids a, const Ids& b) {
  a.insert(b.begin(), b.end());
  return a;
}

Ids Truth::required() const { return has_fault ? some_run : united(some_run, no_run); }
Ids Truth::allowed() const { return united(united(some_run, no_run), debatable); }

std::vector<Values> all_readings(const typed::Book& book) {
  std::vector<Values> result{Values(book.ambiguities.size())};
  for (const AmbiguityId id : book.ambiguities.ids()) {
    const auto count = static_cast<Value>(book.enums[book.ambiguities[id].readings].values.size());
    vary(result, id.index, [&](const Values&) { return Interval{0, count - 1}; });
  }
  return result;
}

Interval open_values(const typed::Book& book, const typed::Variable& variable, std::size_t offset,
                     const Values& cells) {
  Interval range = variable.type.range;
  if (variable.type.kind == TypeKind::unit) range.hi = cells[book.unit_types[variable.type.unit].count_cell];
  return cell_exists(book, variable, offset, cells) ? range : Interval{range.lo, range.lo};
}

std::vector<Values> all_setups(const typed::Book& book, std::size_t limit) {
  std::vector<Values> setups{first_setup(book).cells};
  for (const typed::UnitType& type : book.unit_types) {
    vary(setups, type.count_cell, [&](const Values&) { return type.count; });
  }
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t offset = 0; !variable.initial && offset < variable.cell_count; ++offset) {
      if (variable.type.range.size() > limit) return {};
      vary(setups, variable.first_cell + offset,
           [&](const Values& cells) { return open_values(book, variable, offset, cells); });
      if (setups.size() > limit) return {};
    }
  }
  return setups;
}

Truth find_truth(const typed::Book& book, std::size_t budget, const typed::NamedSetup* only) {
  return Surveyor(book, budget, only).find();
}

}  // namespace ruleproof::oracle
