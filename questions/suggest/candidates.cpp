#include "questions/suggest/candidates.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/conduct/pots.h"
#include "questions/conduct/statuses.h"
#include "questions/fairness/paired_names.h"

namespace ruleproof::questions {
namespace {

using typed::Op;
using Moment = typed::Property::Moment;

class CandidateWriter {
 public:
  explicit CandidateWriter(const Asking& asking) : asking_(asking), book_(asking.book), outline_(asking.outline) {
    for (const RoutineId id : book_.routines.ids()) {
      if (typed::is_stage(book_.routines[id])) stages_.emplace_back(id, outline_.run_by(id));
    }
    std::ranges::stable_sort(stages_, {}, [](const auto& stage) { return stage.second.size(); });
  }

  std::vector<Candidate> write() {
    for (const Pot& pot : guess_pots(asking_)) add_sum(pot);
    for (const VariableId id : book_.variables.ids()) {
      for (const Value mark : marks_of(id, true)) add_clearing(id, mark);
      add_putting_back(id);
    }
    add_exclusions();
    for (const typed::Mirror& mirror : guess_mirrors(asking_, Likeness::exact)) add_mirror(mirror);
    return std::move(candidates_);
  }

 private:
  struct Cell {
    std::string binders;
    std::string text;
  };

  // It may hide no variable, and no parameter of the step that a promise is about.
  std::string free_name(std::string name) const {
    const auto has_it = [&](LocalId id) { return book_.locals[id].name == name; };
    const auto takes_it = [&](const typed::Routine& routine) { return std::ranges::any_of(routine.params, has_it); };
    while (std::ranges::count(book_.variables, name, &typed::Variable::name) > 0 ||
           std::ranges::any_of(book_.routines, takes_it))
      name += name.back();
    return name;
  }

  Cell any_cell(VariableId id) const {
    const typed::Variable& variable = book_.variables[id];
    std::vector<std::string> binders;
    std::string text = variable.name;
    for (std::size_t i = 0; i < variable.indexes.size(); ++i) {
      const Type& type = variable.indexes[i];
      const bool is_owner = variable.owner && i == 0;
      const std::string name = free_name(is_owner ? "u" : i == 0 ? "i" : fmt::format("i{}", i + 1));
      binders.push_back(name + " in " +
                        (type.kind == TypeKind::unit ? book_.unit_types[type.unit].name : show_type(book_, type)));
      text = is_owner ? fmt::format("{}.{}", name, text) : fmt::format("{}[{}]", text, name);
    }
    return {joined(binders, ", "), text};
  }

  // That the cell holds one of the values, or with `holds` false that it does not.
  std::string among(VariableId id, const std::vector<Value>& values, bool holds = true) const {
    const Type& type = book_.variables[id].type;
    const std::string cell = any_cell(id).text;
    if (type.kind == TypeKind::boolean) return ((values[0] == 1) == holds ? "" : "not ") + cell;
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const Value value : values) names.push_back(show_value(book_, type, value));
    return values.size() == 1 ? fmt::format("{} {} {}", cell, holds ? "==" : "!=", names[0])
                              : fmt::format("{} {} {{{}}}", cell, holds ? "in" : "not in", joined(names, ", "));
  }

  // The values that play gives a marker or a status. The `passing` ones have a way out.
  std::vector<Value> marks_of(VariableId id, bool passing) const {
    const typed::Variable& variable = book_.variables[id];
    if (!variable.initial || !variable.starts.empty() || outline_.writers(id).empty()) return {};
    if (variable.type.kind == TypeKind::boolean) return {1 - *variable.initial};
    const typed::Enum* chart = chart_of(book_, variable);
    if (chart == nullptr) return {};
    std::vector<Value> marks = statuses_reached(*chart, true);
    if (!passing) std::ranges::copy(statuses_reached(*chart, false), std::back_inserter(marks));
    std::erase(marks, *variable.initial);
    return marks;
  }

  std::string mark_name(VariableId id, Value mark) const {
    const typed::Variable& variable = book_.variables[id];
    return variable.type.kind == TypeKind::boolean ? variable.name : show_value(book_, variable.type, mark);
  }

  // Whether a promise of the book speaks of all these at that kind of moment.
  bool promised(Moment moment, const std::set<VariableId>& variables) const {
    return std::ranges::any_of(book_.properties, [&](const typed::Property& property) {
      return property.kind == typed::Property::Kind::always && property.moment == moment &&
             std::ranges::includes(outline_.read_by(property.condition), variables);
    });
  }

  void add_sum(const Pot& pot) {
    if (promised(Moment::checkpoints, pot) || promised(Moment::after, pot)) return;
    std::vector<std::string> terms;
    Value start = 0;
    bool starts_fixed = true;
    for (const VariableId id : pot) {
      const typed::Variable& variable = book_.variables[id];
      const Cell cell = any_cell(id);
      terms.push_back(cell.binders.empty() ? cell.text : fmt::format("sum({}: {})", cell.binders, cell.text));
      const bool fixed = variable.initial && variable.starts.empty() &&
                         std::ranges::count(variable.indexes, TypeKind::unit, &Type::kind) == 0;
      Value own = 0;
      starts_fixed = starts_fixed && fixed && !__builtin_mul_overflow(*variable.initial, variable.cell_count, &own) &&
                     !__builtin_add_overflow(start, own, &start);
    }
    const std::string name = book_.variables[*pot.begin()].name + "_total_is_kept";
    const std::string total = joined(terms, " + ");
    if (starts_fixed) candidates_.push_back({"always", name, fmt::format(": {} == {}", total, start)});
    for (auto stage = stages_.rbegin(); stage != stages_.rend(); ++stage) {
      if (std::ranges::any_of(stage->second,
                              [&](const Site* site) { return pot.contains(outline_.written_by(*site)); }))
        candidates_.push_back(
            {"always", name, fmt::format(" after {0}: {1} == old({1})", book_.routines[stage->first].name, total)});
    }
  }

  // After the innermost step that both puts it on and takes it off, or failing that one which takes it off.
  void add_clearing(VariableId id, Value mark) {
    if (book_.variables[id].must_clear_by || promised(Moment::after, {id})) return;
    const std::string binders = any_cell(id).binders;
    const std::string clear = among(id, {mark}, false);
    const std::string condition = binders.empty() ? clear : fmt::format("all({}: {})", binders, clear);
    for (const bool puts_on : {true, false}) {
      for (const auto& stage : stages_) {
        const auto sets = [&](bool to_mark) {
          return std::ranges::any_of(stage.second, [&](const Site* site) {
            return outline_.written_by(*site) == id && (outline_.constant_set_by(*site) == mark) == to_mark;
          });
        };
        const bool set_anywhere = std::ranges::any_of(outline_.writers(id), [&](typed::StmtId writer) {
          return outline_.constant_set_by(outline_.site(writer)).value_or(mark) == mark;
        });
        if (set_anywhere && sets(false) && sets(true) == puts_on &&
            (puts_on || book_.variables[id].type.kind == TypeKind::boolean))
          candidates_.push_back({"always", mark_name(id, mark) + "_does_not_last",
                                 fmt::format(" after {}: {}", book_.routines[stage.first].name, condition)});
      }
    }
  }

  // A count, a role or a reference is back at its start after the innermost step that both moves it and puts it back.
  void add_putting_back(VariableId id) {
    const typed::Variable& variable = book_.variables[id];
    if (variable.type.kind == TypeKind::boolean || chart_of(book_, variable) != nullptr || variable.is_pile ||
        !variable.starts.empty() || variable.must_clear_by || promised(Moment::after, {id}))
      return;
    const Value start = variable.initial.value_or(variable.type.range.lo);
    const Cell cell = any_cell(id);
    const std::string back = fmt::format("{} == {}", cell.text, show_value(book_, variable.type, start));
    for (const auto& stage : stages_) {
      const auto sets = [&](bool to_start) {
        return std::ranges::any_of(stage.second, [&](const Site* site) {
          return outline_.written_by(*site) == id && (outline_.constant_set_by(*site) == start) == to_start;
        });
      };
      if (sets(true) && sets(false))
        candidates_.push_back(
            {"always", variable.name + "_is_put_back",
             fmt::format(" after {}: {}", book_.routines[stage.first].name,
                         cell.binders.empty() ? back : fmt::format("all({}: {})", cell.binders, back))});
    }
  }

  struct Pairing {
    VariableId marker;
    Value mark;
    VariableId other;
    // For each value of the other: that it never goes with the mark.
    std::vector<ConjectureId> never_with;
  };

  // Of one unit, or of none.
  bool stand_together(const typed::Variable& a, const typed::Variable& b) const {
    const std::size_t indexes = a.owner ? 1 : 0;
    return &a != &b && a.owner == b.owner && a.indexes.size() == indexes && b.indexes.size() == indexes &&
           (b.type.kind == TypeKind::boolean || b.type.kind == TypeKind::enumeration);
  }

  // Random runs tell which values of each other field are seen with a mark, and which are seen at all.
  void add_exclusions() {
    Conjectures c(book_);
    const auto never = [&c](VariableId id, Value value, VariableId other, Value other_value) {
      auto [binders, cell] = c.each_cell(id);
      const std::vector<typed::ExprId> unit = c.book().exprs[cell].args;
      const typed::ExprId apart = c.test(
          Op::logical_not, {c.test(Op::logical_and, {c.is(cell, value), c.is(c.cell(other, unit), other_value)})});
      return c.always(Moment::checkpoints, {}, unit.empty() ? apart : c.test(Op::all, {apart}, std::move(binders)));
    };
    std::vector<Pairing> pairings;
    std::map<std::pair<VariableId, Value>, ConjectureId> never_seen;
    for (const VariableId marker : book_.variables.ids()) {
      for (const Value mark : marks_of(marker, false)) {
        for (const VariableId other : book_.variables.ids()) {
          if (!stand_together(book_.variables[marker], book_.variables[other]) ||
              promised(Moment::checkpoints, {marker, other}))
            continue;
          Pairing& pairing = pairings.emplace_back(Pairing{marker, mark, other});
          for (Value value = 0; value <= book_.variables[other].type.range.hi; ++value) {
            pairing.never_with.push_back(never(marker, mark, other, value));
            if (!never_seen.contains({other, value})) never_seen[{other, value}] = never(other, value, other, value);
          }
        }
      }
    }
    const Trial trial(asking_, c, asking_.allowance);
    std::set<std::set<std::pair<VariableId, Value>>> told;
    for (const Pairing& pairing : pairings) {
      std::vector<Value> with;
      std::vector<Value> excluded;
      for (Value value = 0; const ConjectureId apart : pairing.never_with) {
        if (trial.broken(apart)) {
          with.push_back(value);
        } else if (trial.broken(never_seen.at({pairing.other, value})) &&
                   told.insert({{pairing.marker, pairing.mark}, {pairing.other, value}}).second) {
          excluded.push_back(value);
        }
        ++value;
      }
      if (!with.empty() && !excluded.empty()) add_exclusion(pairing, with, excluded);
    }
  }

  void add_exclusion(const Pairing& pairing, const std::vector<Value>& with, const std::vector<Value>& excluded) {
    const std::string binders = any_cell(pairing.marker).binders;
    const std::string claim =
        fmt::format("{} implies {}", among(pairing.marker, {pairing.mark}),
                    with.size() < excluded.size() ? among(pairing.other, with) : among(pairing.other, excluded, false));
    candidates_.push_back(
        {"always",
         fmt::format("{}_limits_{}", mark_name(pairing.marker, pairing.mark), book_.variables[pairing.other].name),
         binders.empty() ? ": " + claim : fmt::format(": all({}: {})", binders, claim)});
  }

  void add_mirror(const typed::Mirror& mirror) {
    const std::string first = std::visit(Overloaded{[this](RoutineId id) { return book_.routines[id].name; },
                                                    [this](DefId id) { return book_.defs[id].name; },
                                                    [this](RulingId id) { return book_.rulings[id].name; }},
                                         mirror.a);
    std::vector<std::string> swaps;
    for (const typed::Mirror::ValueSwap& swap : mirror.values) {
      const std::vector<std::string>& values = book_.enums[swap.enumeration].values;
      swaps.push_back(fmt::format("{} <-> {}", values[swap.a], values[swap.b]));
    }
    for (const auto& [a, b] : mirror.variables)
      swaps.push_back(fmt::format("{} <-> {}", book_.variables[a].name, book_.variables[b].name));
    candidates_.push_back({"mirror", mirror.name + "_is_alike",
                           fmt::format(": {}, {} swapping {}", first, mirror.name, joined(swaps, ", "))});
  }

  const Asking& asking_;
  const typed::Book& book_;
  const Outline& outline_;
  // With all that each runs, the innermost first.
  std::vector<std::pair<RoutineId, std::vector<const Site*>>> stages_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<Candidate> candidate_promises(const Asking& asking) { return CandidateWriter(asking).write(); }

}  // namespace ruleproof::questions
