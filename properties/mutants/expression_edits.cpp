#include <fmt/core.h>

#include "model/typing/maps.h"
#include "properties/mutants/edit_list.h"

namespace ruleproof::mutation {
namespace {

using typed::Op;

bool is_side(const typed::Book& book, const Type& type) {
  return type.kind == TypeKind::enumeration && book.enums[type.enumeration].values.size() == 2;
}

// A part in the place of the whole.
void keep_only(EditList& edits, typed::ExprId whole, typed::ExprId part, const char* edit) {
  edits.replace(whole, edits.operand(part), edit);
}

void change_operator(EditList& edits, const typed::Expr& expr, const char* sign, const char* other) {
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const Span gap = between(edits.span_of(expr.args[i - 1]), edits.span_of(expr.args[i]));
    edits.replace(edits.find(gap, sign), other, "operator changed");
  }
}

void change_function(EditList& edits, const typed::Expr& expr, const char* name, const char* other, const char* edit) {
  edits.replace(edits.find(expr.span, name), other, edit);
}

void drop_conditions(EditList& edits, const typed::Expr& expr, const char* neutral) {
  for (typed::ExprId arg : expr.args) {
    if (edits.book().exprs[arg].op != expr.op) edits.replace(arg, neutral, "condition dropped");
  }
}

// In `x not in D`, what is denied has no text of its own.
void reverse_negation(EditList& edits, typed::ExprId id) {
  const typed::Expr& expr = edits.book().exprs[id];
  const typed::Expr& denied = edits.book().exprs[expr.args[0]];
  if (denied.span != expr.span) return keep_only(edits, id, expr.args[0], "condition reversed");
  const Span after_left{expr.span.file, edits.span_of(denied.args[0]).end, expr.span.end};
  edits.replace(edits.find(after_left, "not"), "", "condition reversed");
}

void swap_side(EditList& edits, typed::ExprId id) {
  const typed::Expr& expr = edits.book().exprs[id];
  if (!is_side(edits.book(), expr.type)) return;
  // For `enemy(s)`, the other side is best written `s`.
  if (expr.op == Op::def && expr.args.size() == 1 &&
      edits.book().exprs[expr.args[0]].type.enumeration == expr.type.enumeration) {
    return keep_only(edits, id, expr.args[0], "side swapped");
  }
  const std::vector<std::string>& sides = edits.book().enums[expr.type.enumeration].values;
  edits.replace(id, fmt::format("(if {0} == {1} then {2} else {1})", edits.text(edits.span_of(id)), sides[0], sides[1]),
                "side swapped");
}

// A limit that is a plain number is changed as any number is.
void change_path(EditList& edits, const typed::PathParts& path) {
  edits.replace(path.cost, "1", "cost dropped");
  if (path.limit && edits.book().exprs[path.limit].op != Op::constant)
    edits.change_number(edits.span_of(path.limit), {.open = true}, INT64_MAX);
}

}  // namespace

void edit_map(EditList& edits, const typed::Enum& places) {
  const std::vector<Span> tokens = edits.tokens({places.whole.file, places.span.end, places.whole.end});
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string token = edits.text(tokens[i]);
    const Span with_next{tokens[i].file, tokens[i].begin, tokens[i + 1].end};
    if (places.map->is_grid()) {
      if (token == "even" || token == "odd")
        edits.replace(tokens[i], token == "odd" ? "even" : "odd", "columns shifted");
      if (token == "with") edits.replace(with_next, "", "corners dropped");
    } else if (token == "-" && edits.text(with_next) != "->") {
      edits.replace(tokens[i], "->", "link made one-way");
    } else if (token == "-" && edits.text(tokens[i - 1]) != "<") {
      edits.replace(with_next, "-", "link made two-way");
    }
  }
}

void edit_expression(EditList& edits, typed::ExprId id) {
  const typed::Expr& expr = edits.book().exprs[id];
  switch (expr.op) {
    case Op::constant: return edits.change_constant(edits.span_of(id), expr.type, expr.value);
    case Op::local:
    case Op::variable:
    case Op::def: return swap_side(edits, id);
    case Op::negate: return keep_only(edits, id, expr.args[0], "sign dropped");
    case Op::abs: return keep_only(edits, id, expr.args[0], "limit dropped");
    case Op::add: return change_operator(edits, expr, "+", "-");
    case Op::subtract: return change_operator(edits, expr, "-", "+");
    case Op::multiply: return change_operator(edits, expr, "*", "+");
    case Op::divide: return change_operator(edits, expr, "/", "*");
    case Op::div_down: return change_function(edits, expr, "div_down", "div_up", "rounding reversed");
    case Op::div_up: return change_function(edits, expr, "div_up", "div_down", "rounding reversed");
    case Op::mod: return change_function(edits, expr, "mod", "div_down", "operator changed");
    case Op::min:
    case Op::max:
      for (typed::ExprId arg : expr.args) keep_only(edits, id, arg, "limit dropped");
      return expr.op == Op::min ? change_function(edits, expr, "min", "max", "operator changed")
                                : change_function(edits, expr, "max", "min", "operator changed");
    case Op::equal:
    case Op::not_equal:
    case Op::less:
    case Op::less_equal:
    case Op::greater:
    case Op::greater_equal:
      return edits.change_comparison(between(edits.span_of(expr.args[0]), edits.span_of(expr.args[1])), expr.op);
    case Op::logical_not: return reverse_negation(edits, id);
    case Op::logical_and: drop_conditions(edits, expr, "true"); return change_operator(edits, expr, "and", "or");
    case Op::logical_or: drop_conditions(edits, expr, "false"); return change_operator(edits, expr, "or", "and");
    case Op::implies: return edits.replace(expr.args[0], "true", "condition dropped");
    case Op::conditional:
      edits.replace(expr.args[0], "true", "condition dropped");
      return edits.replace(expr.args[0], "false", "case dropped");
    case Op::least: return change_function(edits, expr, "min", "max", "operator changed");
    case Op::greatest: return change_function(edits, expr, "max", "min", "operator changed");
    case Op::all: return change_function(edits, expr, "all", "some", "quantifier changed");
    case Op::some: return change_function(edits, expr, "some", "all", "quantifier changed");
    case Op::column: return change_function(edits, expr, "column", "row", "operator changed");
    case Op::row: return change_function(edits, expr, "row", "column", "operator changed");
    case Op::path: return change_path(edits, typed::PathParts(expr));
    default: return;
  }
}

void edit_binders(EditList& edits, const typed::Binders& binders) {
  edits.replace(binders.where, "true", "condition dropped");
  for (const typed::Binder& binder : binders.list) {
    const std::vector<typed::ExprId>& items = binder.domain.items;
    if (binder.domain.kind != typed::Domain::Kind::list || items.size() < 2) continue;
    // Each item goes with the comma after it, and the last with the one before.
    for (std::size_t i = 0; i < items.size(); ++i) {
      const bool last = i + 1 == items.size();
      const Span left = edits.span_of(items[last ? i - 1 : i]);
      const Span right = edits.span_of(items[last ? i : i + 1]);
      if (left.file != right.file || !edits.find(between(left, right), ",").file) continue;
      edits.replace(Span{left.file, left.begin, right.end}, edits.text(last ? left : right), "member dropped");
    }
  }
}

}  // namespace ruleproof::mutation
