#include "solver/smt/causes.h"

#include "model/base/one_of.h"
#include "model/flow/lowering.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

void add_conjuncts(const typed::Book& book, const Conjunct& whole, std::vector<Conjunct>& into) {
  if (!whole.expr) return;
  const typed::Expr& expr = book.exprs[whole.expr];
  if (expr.op != typed::Op::logical_and) {
    into.push_back(whole);
    return;
  }
  for (const typed::ExprId arg : expr.args) add_conjuncts(book, {arg, whole.if_needed, whole.if_refused}, into);
}

std::vector<Conjunct> conjuncts_of(const typed::Book& book) {
  std::vector<Conjunct> found;
  const auto add = [&](typed::ExprId expr, const std::string& if_needed, const std::string& if_refused) {
    add_conjuncts(book, {expr, if_needed, if_refused}, found);
  };
  const auto on_the_way = [&](typed::ExprId expr) { add(expr, "must hold on the way", "must not hold on the way"); };
  for (const typed::Assumption& assumption : book.assumptions) add(assumption.condition, "is assumed", "is assumed");
  for (const typed::Rule& rule : book.rules) {
    add(rule.when, "must hold for rule " + rule.name, "makes rule " + rule.name + " apply");
  }
  for (const typed::Routine& trigger : book.routines)
    add(trigger.when, "must hold for trigger " + trigger.name, "sets off trigger " + trigger.name);
  for (const typed::Property& property : book.properties) {
    if (property.kind == typed::Property::Kind::possible) add(property.condition, "is asked for", "is ruled out");
  }
  for (const typed::Stmt& stmt : book.stmts) {
    std::visit(
        Overloaded{[&](const typed::If& branch) { on_the_way(branch.condition); },
                   [&](const typed::While& loop) {
                     add(loop.condition, "must hold for the loop to go on", "keeps the loop going");
                   },
                   [&](const typed::For& loop) { on_the_way(loop.binders.where); },
                   [&](const typed::Pick& pick) { on_the_way(pick.binders.where); },
                   [&](const typed::Choose& choose) {
                     for (const typed::Option& option : choose.options) {
                       const std::string name = "option " + option.declared.name;
                       add(option.when, "must hold for " + name, "opens " + name);
                     }
                   },
                   [](const OneOf<typed::Assign, typed::Let, typed::Repeat, typed::Do, typed::Jump, typed::AnyOrder,
                                  typed::Roll, typed::Check, typed::Move, typed::Announce> auto&) {}},
        stmt.what);
  }
  return found;
}

}  // namespace

LoosenedBook::LoosenedBook(const Model& original)
    : conjuncts(conjuncts_of(original.book)), model{original.sources, original.book} {
  typed::Book& book = model.book;
  const EnumId two_values = book.enums.add({{}, {"false", "true"}});
  for (Conjunct& conjunct : conjuncts) {
    const typed::Expr written = book.exprs[conjunct.expr];
    typed::Expr loosened{typed::Op::conditional, written.type, written.span, 0, {book.exprs.add(written)}};
    for (int side = 0; side < 2; ++side) {
      const AmbiguityId reading = book.ambiguities.add({{}, two_values});
      loosened.args.push_back(book.exprs.add({typed::Op::reading, written.type, written.span, reading.index}));
    }
    book.exprs[conjunct.expr] = loosened;
    conjunct.expr = loosened.args[0];
  }
  model.graph = flow::Lowering(model.sources, book).lower();
}

std::string role_of(const typed::Variable& variable, bool at_start) {
  return at_start && variable.initial ? "gives the starting value" : "limits the value";
}

Term Causes::in_force(Span span, const std::string& role, typed::ExprId condition) {
  Term& flag = switches_[{span, role}];
  if (!flag) {
    flag = terms_.flag();
    list_.push_back({span, role, condition, flag});
  }
  return flag;
}

// That it cannot be made false and that it cannot be made true are two causes, which tells which way it is needed.
Term Causes::reading(std::size_t index) {
  const Conjunct& conjunct = book_.conjuncts[index / 2];
  const bool holds = index % 2 == 0;
  const Span span = book_.model.book.exprs[conjunct.expr].span;
  const Term kept = in_force(span, holds ? conjunct.if_refused : conjunct.if_needed, conjunct.expr);
  return terms_.pick(kept, holds ? always : never, terms_.flag());
}

// A number may leave its range too, since the range can be the very reason.
Term Causes::any_value_near(const flow::Store& store) {
  const bool number = store.type.kind == TypeKind::integer && Interval{INT32_MIN, INT32_MAX}.contains(store.range);
  return number ? terms_.variable(
                      {store.range.lo - options::margin_beyond_range, store.range.hi + options::margin_beyond_range})
                : terms_.one_of(store.range);
}

Term Causes::relax_store(const flow::Node& node, const flow::Store& store, Term value) {
  const auto* choice = std::get_if<flow::Choice>(&node.what);
  const char* role = nullptr;
  if (store.role == flow::Store::Role::variable) role = "sets the value";
  if (std::holds_alternative<flow::Roll>(node.what)) role = "limits the roll";
  if (choice != nullptr && choice->of == flow::Choice::Of::values && store.type.kind == TypeKind::integer) {
    role = "limits the choice";
  }
  if (role == nullptr || !node.span.file) return value;
  const Term flag = in_force(node.span, role);
  return terms_.pick(flag, value, any_value_near(store));
}

void Causes::relax_setup(Slots& slots) {
  for (const VariableId id : book_.model.book.variables.ids()) {
    const typed::Variable& variable = book_.model.book.variables[id];
    const flow::Store& store = book_.model.graph.stores[flow::StoreId(id.index)];
    if (!variable.initial && variable.type.kind != TypeKind::integer) continue;
    const Term flag = in_force(variable.whole, role_of(variable, true));
    for (std::size_t cell = store.first; cell < store.first + store.size; ++cell) {
      slots[cell] = terms_.pick(flag, slots[cell], any_value_near(store));
    }
  }
}

}  // namespace ruleproof::smt
