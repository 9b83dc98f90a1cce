#include "solver/smt/causes.h"

namespace ruleproof::smt {
namespace {

void add_conjuncts(const typed::Book& book, const Conjunct& whole, std::map<Span, Conjunct>& into) {
  if (!whole.expr) return;
  const typed::Expr& expr = book.exprs[whole.expr];
  if (expr.op != typed::Op::logical_and) {
    into.emplace(expr.span, whole);
    return;
  }
  for (const typed::ExprId arg : expr.args) add_conjuncts(book, {arg, whole.if_needed, whole.if_refused}, into);
}

}  // namespace

std::map<Span, Conjunct> conjuncts_of(const typed::Book& book) {
  std::map<Span, Conjunct> found;
  const auto add = [&](typed::ExprId expr, const std::string& if_needed, const std::string& if_refused) {
    add_conjuncts(book, {expr, if_needed, if_refused}, found);
  };
  const auto on_the_way = [&](typed::ExprId expr) { add(expr, "must hold on the way", "must not hold on the way"); };
  for (const typed::Assumption& assumption : book.assumptions) add(assumption.condition, "is assumed", "is assumed");
  for (const typed::Rule& rule : book.rules) {
    add(rule.when, "rule " + rule.name + " applies only if", "rule " + rule.name + " applies whenever");
  }
  for (const typed::Stmt& stmt : book.stmts) {
    std::visit(Overloaded{[&](const typed::If& branch) { on_the_way(branch.condition); },
                          [&](const typed::While& loop) {
                            add(loop.condition, "the loop goes on only if", "the loop goes on while");
                          },
                          [&](const typed::For& loop) { on_the_way(loop.binders.where); },
                          [&](const typed::Pick& pick) { on_the_way(pick.binders.where); },
                          [&](const typed::Choose& choose) {
                            for (const typed::Option& option : choose.options) {
                              const std::string name = "option " + option.declared.name;
                              add(option.when, name + " is offered only if", name + " is offered whenever");
                            }
                          },
                          [](const auto&) {}},
               stmt.what);
  }
  return found;
}

Causes::Causes(Terms& terms, const Model& model) : terms_(terms), model_(model), conjuncts_(conjuncts_of(model.book)) {}

Term Causes::in_force(Span span, const std::string& role, bool is_value) {
  Term& flag = switches_[{span, role}];
  if (!flag) {
    flag = terms_.flag();
    list_.push_back({span, role, is_value, flag});
  }
  return flag;
}

// That it cannot be made true and that it cannot be made false are two causes, which tells which way it is needed.
Term Causes::relax_condition(const flow::Expr& expr, Term value) {
  const auto found = conjuncts_.find(expr.span);
  if (found == conjuncts_.end() || !terms_[value].boolean || expr.op == flow::Op::note || expr.op == flow::Op::bind) {
    return value;
  }
  const Term stays_false = in_force(expr.span, found->second.if_needed, false);
  const Term stays_true = in_force(expr.span, found->second.if_refused, false);
  const Term free = terms_.flag();
  const Term if_true = terms_.either(stays_true, free);
  return terms_.pick(value, if_true, terms_.both(terms_.negation(stays_false), free));
}

// A number may leave its range too, since the range can be the very reason.
Term Causes::any_value_near(const flow::Store& store) {
  constexpr Value margin = 1'000;
  const bool number = store.type.kind == TypeKind::integer && Interval{INT32_MIN, INT32_MAX}.contains(store.range);
  return number ? terms_.variable({store.range.lo - margin, store.range.hi + margin}) : terms_.one_of(store.range);
}

Term Causes::relax_store(const flow::Node& node, const flow::Store& store, Term value) {
  const auto* choice = std::get_if<flow::Choice>(&node.what);
  const char* role = nullptr;
  if (store.role == flow::Store::Role::variable) role = "the value is set here";
  if (std::holds_alternative<flow::Roll>(node.what)) role = "the dice can show no more and no less than";
  if (choice != nullptr && choice->of == flow::Choice::Of::values && store.type.kind == TypeKind::integer) {
    role = "the choice is among";
  }
  if (role == nullptr || !node.span.file) return value;
  const Term flag = in_force(node.span, role, true);
  return terms_.pick(flag, value, any_value_near(store));
}

void Causes::relax_setup(Slots& slots) {
  for (const VariableId id : model_.book.variables.ids()) {
    const typed::Variable& variable = model_.book.variables[id];
    const flow::Store& store = model_.graph.stores[flow::StoreId(id.index)];
    if (!variable.initial && variable.type.kind != TypeKind::integer) continue;
    const Term flag = in_force(variable.whole, variable.initial ? "the value starts as" : "the value is within", true);
    for (std::size_t cell = store.first; cell < store.first + store.size; ++cell) {
      slots[cell] = terms_.pick(flag, slots[cell], any_value_near(store));
    }
  }
}

}  // namespace ruleproof::smt
