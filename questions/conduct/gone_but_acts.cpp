// A unit that is out of play for good still rolls, is picked, or is changed. Rules that name its status, or look it up
// in a table, have thought of such units and are not asked about.
#include <fmt/core.h>

#include <map>

#include "model/typing/cells.h"
#include "questions/asking/trial.h"
#include "questions/conduct/statuses.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

struct Deed {
  const Site* site;
  const char* what;
  VariableId field;
  Value status;
  ConjectureId never;
};

class GoneUnits {
 public:
  GoneUnits(const Asking& asking, Conjectures& conjectures, VariableId field, Value status)
      : book_(asking.book), outline_(asking.outline), c_(conjectures), field_(field), status_(status) {}

  void look_at(const Site& site, std::vector<Deed>& deeds) {
    const auto add = [&](const char* what, ConjectureId never) {
      deeds.push_back({&site, what, field_, status_, never});
    };
    if (const auto* roll = site.as<typed::Roll>()) {
      if (names_status(site)) return;
      if (const LocalId unit = unit_among(roll->binders)) {
        const ExprId idle = c_.test(Op::logical_or, {is_there(c_.local(unit)), c_.is(roll->count, 0)});
        add("still rolls", c_.before(site.id, c_.test(Op::all, {idle}, roll->binders)));
      } else if (const LocalId turn = whose_turn(site); turn && !thought_of(turn, true)) {
        add("is still rolled for", c_.before(site.id, is_there(c_.local(turn))));
      }
    } else if (const auto* pick = site.as<typed::Pick>()) {
      const LocalId unit = unit_among(pick->binders);
      if (unit && !may_be_pursued() && !thought_of(unit, false))
        add("can still be picked", c_.of_picked(site.id, is_there(c_.local(unit))));
    } else if (const VariableId written = outline_.written_by(site); written && written != field_) {
      const typed::Variable& variable = book_.variables[written];
      const typed::Assign& assign = *site.as<typed::Assign>();
      if (variable.owner != type() || is_tidying(site)) return;
      const ExprId unit = book_.exprs[assign.target].args[0];
      if (book_.exprs[unit].op != Op::local || thought_of(book_.exprs[unit].id<LocalId>(), true)) return;
      const ExprId same = assign.kind == typed::Assign::Kind::set ? c_.test(Op::equal, {assign.target, assign.value})
                                                                  : c_.is(assign.value, 0);
      add("is still changed", c_.before(site.id, c_.test(Op::logical_or, {is_there(unit), same})));
    }
  }

 private:
  UnitTypeId type() const { return book_.variables[field_].owner; }
  bool is_unit(LocalId local) const {
    return book_.locals[local].type.kind == TypeKind::unit && book_.locals[local].type.unit == type();
  }
  ExprId is_there(ExprId unit) { return c_.test(Op::logical_not, {c_.is(c_.cell(field_, {unit}), status_)}); }

  // A parting shot is usual, and `no-escape` asks about later ones.
  bool may_be_pursued() const {
    const typed::Variable& field = book_.variables[field_];
    return chart_of(book_, field) == nullptr && lot_of(book_, field, status_) == Lot::left;
  }

  // Putting a field back to its start, setting a constant in a step that does so, and giving all units the same one.
  bool is_tidying(const Site& site) const {
    const auto* loop = site.around.empty() ? nullptr : outline_.site(site.around.back()).as<typed::For>();
    if (outline_.constant_set_by(site) && loop != nullptr && !loop->binders.where) return true;
    return outline_.constant_set_by(site) && std::ranges::any_of(outline_.sites(), [&](const Site& other) {
             const VariableId written = outline_.written_by(other);
             return other.routine == site.routine && written && book_.variables[written].owner == type() &&
                    book_.variables[written].initial &&
                    outline_.constant_set_by(other) == book_.variables[written].initial;
           });
  }

  LocalId unit_among(const typed::Binders& binders) const {
    const auto found = std::ranges::find_if(binders.list, [this](auto& binder) { return is_unit(binder.local); });
    return found == binders.list.end() ? LocalId() : found->local;
  }

  LocalId whose_turn(const Site& site) const {
    LocalId unit;
    for (const LocalId param : book_.routines[site.routine].params) unit = is_unit(param) && !unit ? param : unit;
    for (const typed::StmtId outer : site.around) {
      const typed::Binders* binders = binders_of(book_.stmts[outer]);
      if (binders != nullptr && unit_among(*binders)) unit = unit_among(*binders);
    }
    return unit;
  }

  bool names_status(const Site& site) const {
    const EnumId chart = book_.variables[field_].type.enumeration;
    const auto of_chart = [chart](const Type& type) {
      return type.kind == TypeKind::enumeration && type.enumeration == chart;
    };
    // To give a marker is to name it, as it is to give a status.
    bool named = !chart && outline_.written_by(site) == field_;
    for (const ExprId root : outline_.evaluated_by(site)) {
      outline_.walk_through(root, [&](const typed::Expr& expr) {
        const bool is_marker = expr.op == Op::variable && expr.id<VariableId>() == field_ && !chart;
        named = named || is_marker || (expr.op == Op::constant && of_chart(expr.type) && expr.value == status_) ||
                (expr.op == Op::table && std::ranges::any_of(book_.tables[expr.id<TableId>()].indexes, of_chart));
      });
    }
    return named;
  }

  // Whether the status is named where the unit is bound or in sight, or for a parameter where it is passed from. Giving
  // the status counts for what is then done to the unit, but not for having picked it.
  bool thought_of(LocalId unit, bool giving_counts) const {
    std::set<RoutineId> passing;
    for (const RoutineId id : book_.routines.ids()) {
      if (std::ranges::count(book_.routines[id].params, unit) == 0) continue;
      for (const typed::StmtId call : outline_.callers(id)) passing.insert(outline_.site(call).routine);
    }
    return std::ranges::any_of(outline_.sites(), [&](const Site& site) {
      const typed::Binders* binders = binders_of(*site.stmt);
      const bool concerned = std::ranges::count(site.locals, unit) > 0 || passing.contains(site.routine) ||
                             (binders != nullptr && std::ranges::count(binders->list, unit, &typed::Binder::local) > 0);
      return concerned && (giving_counts || outline_.written_by(site) != field_) && names_status(site);
    });
  }

  const typed::Book& book_;
  const Outline& outline_;
  Conjectures& c_;
  VariableId field_;
  Value status_;
};

}  // namespace

Pending ask_gone_but_acts(const Asking& asking, Conjectures& conjectures) {
  const typed::Book& book = asking.book;
  std::vector<Deed> deeds;
  for (const VariableId id : book.variables.ids()) {
    for (const Value status : gone_values(asking, id)) {
      GoneUnits gone(asking, conjectures, id, status);
      for (const Site& site : asking.outline.sites()) gone.look_at(site, deeds);
    }
  }
  return [&asking, &book, deeds](const Trial& trial) {
    std::vector<Finding> questions;
    std::set<RoutineId> asked;
    for (const Deed& deed : deeds) {
      if (!trial.broken(deed.never) || !asked.insert(deed.site->routine).second) continue;
      const typed::Variable& field = book.variables[deed.field];
      const std::string value = show_value(book, field.type, deed.status);
      const bool is_marker = field.type.kind == TypeKind::boolean;
      const std::string status = is_marker ? field.name : value;
      const std::string& step = asking.outline.name_around(*deed.site);
      Finding& question = questions.emplace_back(
          question_at(asking.model, Kind::gone_but_acts, step, status, deed.site->stmt->span,
                      fmt::format("a `{}` that is {}{} for good {} in `{}`", book.unit_types[field.owner].name,
                                  is_marker && deed.status == 0 ? "not " : "", status, deed.what, step)));
      question.notes.push_back(
          fmt::format("If it should be out of play, leave out those whose `{}` is {}.", field.name, value));
      trial.add_witness(question, deed.never);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
