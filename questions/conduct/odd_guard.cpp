// Every step but one tests something of a unit before it changes one of its fields in some way.
#include <fmt/core.h>

#include <map>

#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

// Fewer steps than this are no habit for another to break.
constexpr std::size_t least_guarded = 2;

struct Write {
  const Site* site;
  LocalId unit;
  // The conditions on that unit alone under which it stands, by their shape.
  std::map<std::string, ExprId> guards;
};

struct Unguarded {
  const Site* site;
  ExprId guard;
  std::size_t others;
  ConjectureId holds_anyway;
};

// The same for conditions that differ only in the unit's name. Empty unless it is about the unit and no other local.
std::string shape_of(const typed::Book& book, ExprId condition, LocalId unit) {
  std::string shape;
  bool about_unit = false;
  bool about_others = false;
  typed::walk_expression(book, condition, [&](const typed::Expr& expr) {
    if (expr.op == Op::local) (expr.id<LocalId>() == unit ? about_unit : about_others) = true;
    shape += fmt::format("{},{};", static_cast<int>(expr.op), expr.op == Op::local ? 0 : expr.value);
  });
  return about_unit && !about_others ? shape : "";
}

void add_guards(const Asking& asking, ExprId condition, Write& write) {
  if (!condition) return;
  if (const typed::Expr& expr = asking.book.exprs[condition]; expr.op == Op::logical_and) {
    for (const ExprId part : expr.args) add_guards(asking, part, write);
  } else if (const std::string shape = shape_of(asking.book, condition, write.unit); !shape.empty()) {
    write.guards[shape] = condition;
  }
}

Write guarded_write(const Asking& asking, const Site& site, LocalId unit) {
  Write write{&site, unit};
  for (const Site& other : asking.outline.sites()) {
    const typed::Binders* binders = binders_of(*other.stmt);
    if (binders != nullptr && std::ranges::count(binders->list, unit, &typed::Binder::local) > 0)
      add_guards(asking, binders->where, write);
  }
  for (std::size_t depth = 0; depth < site.around.size(); ++depth) {
    const auto* branch = asking.outline.site(site.around[depth]).as<typed::If>();
    const typed::StmtId inner = depth + 1 < site.around.size() ? site.around[depth + 1] : site.id;
    if (branch != nullptr && std::ranges::count(branch->then, inner) > 0) add_guards(asking, branch->condition, write);
  }
  return write;
}

// Writes are alike if they set one constant, or all add, or all take away. Putting a field back to its start is
// tidying.
std::vector<std::vector<Write>> alike_writes(const Asking& asking, VariableId field) {
  std::map<std::pair<typed::Assign::Kind, std::optional<Value>>, std::vector<Write>> groups;
  for (const typed::StmtId id : asking.outline.writers(field)) {
    const Site& site = asking.outline.site(id);
    const typed::Assign& assign = *site.as<typed::Assign>();
    const typed::Expr& unit = asking.book.exprs[asking.book.exprs[assign.target].args[0]];
    const std::optional<Value> constant = asking.outline.constant_set_by(site);
    if (unit.op == Op::local && (assign.kind != typed::Assign::Kind::set ||
                                 (constant && constant != asking.book.variables[field].initial.value_or(0))))
      groups[{assign.kind, constant}].push_back(guarded_write(asking, site, unit.id<LocalId>()));
  }
  std::vector<std::vector<Write>> all;
  all.reserve(groups.size());
  for (auto& group : groups) all.push_back(std::move(group.second));
  return all;
}

void add_exceptions(const std::vector<Write>& writes, Conjectures& c, std::vector<Unguarded>& found) {
  for (const Write& odd : writes) {
    const Write& usual = &odd == &writes.front() ? writes.back() : writes.front();
    std::set<RoutineId> others;
    for (const Write& write : writes) others.insert(write.site->routine);
    others.erase(odd.site->routine);
    if (others.size() < least_guarded) continue;
    for (const auto& guard : usual.guards) {
      const auto as_expected = [&](const Write& write) {
        return write.guards.contains(guard.first) == (&write != &odd);
      };
      if (!std::ranges::all_of(writes, as_expected)) continue;
      const ExprId here = c.substituted(guard.second, usual.unit, c.local(odd.unit));
      found.push_back({odd.site, guard.second, others.size(), c.before(odd.site->id, here)});
    }
  }
}

}  // namespace

Pending ask_odd_guard(const Asking& asking, Conjectures& conjectures) {
  std::vector<Unguarded> exceptions;
  for (const typed::UnitType& type : asking.book.unit_types) {
    for (const VariableId field : type.fields) {
      for (const std::vector<Write>& writes : alike_writes(asking, field))
        add_exceptions(writes, conjectures, exceptions);
    }
  }
  return [&asking, exceptions](const Trial& trial) {
    std::vector<Finding> questions;
    std::set<const Site*> asked;
    for (const Unguarded& odd : exceptions) {
      if (!trial.broken(odd.holds_anyway) || !asked.insert(odd.site).second) continue;
      const std::string field =
          qualified_name(asking.book, asking.book.variables[asking.outline.written_by(*odd.site)]);
      const std::string& step = asking.outline.name_around(*odd.site);
      const Span guard = asking.book.exprs[odd.guard].span;
      Finding& question = questions.emplace_back(question_at(
          asking.model, Kind::odd_one_out, step, field, odd.site->stmt->span,
          fmt::format("`{}` changes `{}` where `{}` does not hold, which the {} other steps that do so ask for", step,
                      field, asking.model.sources.quote(guard), odd.others)));
      question.related.push_back(related_at(asking.model, guard, "asks for it"));
      question.notes.emplace_back("If this step is no exception, give it the same condition.");
      trial.add_witness(question, odd.holds_anyway);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
