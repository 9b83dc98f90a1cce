#include "solver/smt/loosened.h"

#include <map>

#include "model/base/one_of.h"
#include "model/flow/lowering.h"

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

LoosenedPlay::LoosenedPlay(const LoosenedBook& book, flow::EntryId entry) : part(book.model, {entry}) {
  Model& model = part.model;
  std::map<Span, PlaceId> known;
  const auto place_of = [&](Span span) {
    PlaceId& place = known[span];
    if (!place) place = places.add({span});
    return place;
  };
  for (const typed::Variable& variable : model.book.variables) of_variables.push_back(place_of(variable.whole));
  for (const flow::Node& node : model.graph.nodes) of_nodes.push_back(node.span.file ? place_of(node.span) : PlaceId());

  const auto first_added = std::ssize(model.book.ambiguities) - 2 * std::ssize(book.conjuncts);
  std::map<Value, Value> first_readings;
  for (flow::Expr& expr : model.graph.exprs) {
    if (expr.op != flow::Op::reading || expr.value < first_added) continue;
    const Value added = expr.value - first_added;
    const auto [first, is_new] = first_readings.try_emplace(added / 2, first_added + std::ssize(of_readings));
    expr.value = first->second + added % 2;
    if (!is_new) continue;
    const Conjunct& conjunct = book.conjuncts[static_cast<std::size_t>(added / 2)];
    const PlaceId place = place_of(model.book.exprs[conjunct.expr].span);
    if (!places[place].condition) places[place].condition = conjunct.expr;
    of_readings.insert(of_readings.end(), {{place, conjunct.if_refused, true}, {place, conjunct.if_needed, true}});
  }
  model.book.ambiguities.resize(static_cast<std::size_t>(first_added) + of_readings.size());
}

}  // namespace ruleproof::smt
