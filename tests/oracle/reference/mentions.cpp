#include "tests/oracle/reference/mentions.h"

#include <functional>

namespace ruleproof::oracle {
namespace {

// Visits all that stands in a piece of text. It follows no name; a visitor may.
struct TextWalk {
  const typed::Book& book;
  std::function<void(const typed::Expr&)> on_expr = [](const typed::Expr&) {};
  std::function<void(const typed::Stmt&)> on_stmt = [](const typed::Stmt&) {};

  void visit(typed::ExprId id) const {
    if (!id) return;
    on_expr(book.exprs[id]);
    all(book.exprs[id].args, book.exprs[id].binders);
  }
  void visit(const typed::Binders& binders) const {
    for (const typed::Binder& binder : binders.list) visit(binder.domain.items);
    visit(binders.where);
  }
  void visit(const typed::Option& option) const { all(option.when, option.body); }
  void visit(typed::StmtId id) const {
    on_stmt(book.stmts[id]);
    std::visit(Overloaded{
                   [&](const typed::Assign& s) { all(s.target, s.value); },
                   [&](const typed::Let& s) { all(s.value); },
                   [&](const typed::If& s) { all(s.condition, s.then, s.otherwise); },
                   [&](const typed::For& s) { all(s.binders, s.body); },
                   [&](const typed::Repeat& s) { all(s.times, s.body); },
                   [&](const typed::While& s) { all(s.condition, s.body); },
                   [&](const typed::Do& s) { all(s.args); },
                   [&](const typed::Pick& s) { all(s.binders, s.chooser.who); },
                   [&](const typed::Choose& s) { all(s.chooser.who, s.options); },
                   [&](const typed::AnyOrder& s) { all(s.chooser.who, s.binders, s.body); },
                   [&](const typed::Roll& s) {
                     all(s.binders, s.count, s.reroll_threshold, s.rerolls, s.chooser.who, s.kept, s.threshold);
                   },
                   [&](const typed::Move& s) { all(s.card, s.from, s.to); },
                   [&](const typed::Announce& s) { all(s.args, s.chooser.who); },
                   [](const auto&) {},
               },
               book.stmts[id].what);
  }
  void visit(RoutineId id) const { all(book.routines[id].when, book.routines[id].body); }
  void visit(DefId id) const { visit(book.defs[id].body); }
  void visit(RuleId id) const { all(book.rules[id].when, book.rules[id].value); }
  void visit(RulingId id) const { all(book.rulings[id].meanwhile, book.rulings[id].rules); }
  template <class Item>
  void visit(const std::vector<Item>& items) const {
    for (const Item& item : items) visit(item);
  }
  template <class... Parts>
  void all(const Parts&... parts) const {
    (visit(parts), ...);
  }
};

// All that can be reached from the text which `begin` visits.
Referred follow_names(const typed::Book& book, const std::function<void(const TextWalk&)>& begin) {
  Referred found;
  std::set<EventId> events;
  TextWalk walk{book};
  walk.on_expr = [&](const typed::Expr& expr) {
    if (expr.op == typed::Op::variable) found.variables.insert(expr.id<VariableId>());
    if (expr.op == typed::Op::def) walk.visit(expr.id<DefId>());
    if (expr.op == typed::Op::table && found.tables.insert(expr.id<TableId>()).second)
      walk.visit(book.tables[expr.id<TableId>()].meanwhile);
    if (expr.op == typed::Op::ruling && found.rulings.insert(expr.id<RulingId>()).second)
      walk.visit(expr.id<RulingId>());
  };
  walk.on_stmt = [&](const typed::Stmt& stmt) {
    if (const auto* call = std::get_if<typed::Do>(&stmt.what)) walk.visit(call->routine);
    const auto* announce = std::get_if<typed::Announce>(&stmt.what);
    if (announce != nullptr && events.insert(announce->event).second) walk.visit(book.events[announce->event].triggers);
    if (const auto* check = std::get_if<typed::Check>(&stmt.what))
      walk.visit(book.properties[check->property].condition);
  };
  begin(walk);
  return found;
}

}  // namespace

std::string edge_name(const typed::Enum& chart, Value from, Value to) {
  return chart.name + ":" + chart.values[static_cast<std::size_t>(from)] + "->" +
         chart.values[static_cast<std::size_t>(to)];
}

bool uses_old(const typed::Book& book, typed::ExprId expr) {
  bool found = false;
  TextWalk{book, [&](const typed::Expr& part) { found = found || part.op == typed::Op::old; }}.visit(expr);
  return found;
}

bool asks_a_ruling(const typed::Book& book, typed::ExprId expr) {
  bool found = false;
  TextWalk walk{book};
  walk.on_expr = [&](const typed::Expr& part) {
    found = found || part.op == typed::Op::ruling;
    if (part.op == typed::Op::def) walk.visit(book.defs[part.id<DefId>()].body);
    if (part.op != typed::Op::table) return;
    for (const typed::TableRow& row : book.tables[part.id<TableId>()].rows) walk.visit(row.value);
    walk.visit(book.tables[part.id<TableId>()].meanwhile);
  };
  walk.visit(expr);
  return found;
}

bool depends_on_binders(const typed::Book& book, const typed::Binders& binders, std::size_t position) {
  bool found = false;
  const auto look = [&](const typed::Expr& part) {
    for (std::size_t i = 0; i < position; ++i) {
      found = found || (part.op == typed::Op::local && part.id<LocalId>() == binders.list[i].local);
    }
  };
  TextWalk{book, look}.visit(binders.list[position].domain.items);
  return found;
}

bool assigns_to_state(const typed::Book& book, RoutineId routine) {
  bool found = false;
  TextWalk walk{book};
  walk.on_stmt = [&](const typed::Stmt& stmt) {
    const auto* assign = std::get_if<typed::Assign>(&stmt.what);
    const auto* call = std::get_if<typed::Do>(&stmt.what);
    if (assign != nullptr && book.exprs[assign->target].op == typed::Op::variable) found = true;
    if (std::holds_alternative<typed::Move>(stmt.what)) found = true;
    if (call != nullptr && assigns_to_state(book, call->routine)) found = true;
  };
  walk.visit(book.routines[routine].body);
  return found;
}

std::set<RoutineId> nodes_inside(const typed::Book& book, RoutineId routine) {
  std::set<RoutineId> found;
  TextWalk walk{book};
  walk.on_stmt = [&](const typed::Stmt& stmt) {
    const auto* call = std::get_if<typed::Do>(&stmt.what);
    if (call == nullptr) return;
    found.merge(typed::is_stage(book.routines[call->routine]) ? std::set{call->routine}
                                                              : nodes_inside(book, call->routine));
  };
  walk.visit(book.routines[routine].body);
  return found;
}

Referred referred(const typed::Book& book) {
  return follow_names(book, [&](const TextWalk& walk) {
    for (const RoutineId play : book.plays) walk.visit(play);
    for (const typed::Property& property : book.properties) {
      if (property.kind != typed::Property::Kind::check) walk.all(property.condition, property.goal);
    }
    for (const typed::Outcome& outcome : book.outcomes) walk.visit(outcome.value);
  });
}

std::set<VariableId> variables_used(const typed::Book& book, RulingId ruling) {
  return follow_names(book, [&](const TextWalk& walk) { walk.visit(ruling); }).variables;
}

std::set<VariableId> variables_used(const typed::Book& book, const typed::Mirror& mirror) {
  const auto sides = [&](const TextWalk& walk) {
    for (const typed::Mirror::Side& side : {mirror.a, mirror.b}) std::visit([&](auto id) { walk.visit(id); }, side);
    walk.visit(mirror.when);
  };
  return follow_names(book, sides).variables;
}

}  // namespace ruleproof::oracle
