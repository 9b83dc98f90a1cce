#include "model/evidence/accepted.h"

#include <fmt/core.h>

#include <set>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

bool encloses(Span outer, Span inner) {
  return outer.file == inner.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

// Absent for an `assume`, which has no name.
const typed::Declared* declaration_around(const typed::Book& book, Span span) {
  const typed::Declared* innermost = nullptr;
  const auto consider = [&](const typed::Declared& declared) {
    if (encloses(declared.whole, span) && (innermost == nullptr || encloses(innermost->whole, declared.whole)))
      innermost = &declared;
  };
  const auto search = [&](const auto&... lists) { (std::for_each(lists.begin(), lists.end(), consider), ...); };
  search(book.routines, book.rulings, book.rules, book.defs, book.tables, book.outcomes);
  for (const typed::Property& property : book.properties) {
    if (property.kind != typed::Property::Kind::check) consider(property);
  }
  return innermost;
}

// What a choice or an `any order` goes on to do is no part of it.
std::string statement_code(const Model& model, const typed::Stmt& stmt) {
  const std::string code = model.sources.quote(stmt.span);
  if (const auto* order = std::get_if<typed::AnyOrder>(&stmt.what)) {
    std::vector<std::string> names;
    for (const typed::Binder& binder : order->binders.list) names.push_back(model.book.locals[binder.local].name);
    if (!names.empty()) return "any order for " + joined(names, ", ");
    for (const typed::StmtId item : order->body)
      names.push_back(model.book.routines[std::get<typed::Do>(model.book.stmts[item].what).routine].name);
    return "any order of " + listed(names);
  }
  if (const auto* choose = std::get_if<typed::Choose>(&stmt.what)) {
    std::vector<std::string> names;
    for (const typed::Option& option : choose->options) names.push_back(option.declared.name);
    return "choose " + listed(names, "or");
  }
  if (const auto* check = std::get_if<typed::Check>(&stmt.what))
    return "check " + model.sources.quote(model.book.exprs[model.book.properties[check->property].condition].span);
  // A string would end that of the `accept`.
  return code.substr(0, code.find('"'));
}

std::string without_spaces(std::string code) {
  std::erase(code, ' ');
  return code;
}

}  // namespace

std::string place_name(const Model& model, Span span, const std::string& subject) {
  const typed::Book& book = model.book;
  const typed::Declared* owner = declaration_around(book, span);
  const auto stmt =
      std::find_if(book.stmts.begin(), book.stmts.end(), [&](const auto& one) { return one.span == span; });
  const std::string code = stmt == book.stmts.end() ? model.sources.quote(span) : statement_code(model, *stmt);

  const std::string key = without_spaces(code);
  std::set<Span> earlier;
  const auto count = [&](Span other, const auto& code_of) {
    stop_point();
    if (other < span && other.begin != span.begin && (owner == nullptr || encloses(owner->whole, other)) &&
        without_spaces(code_of()) == key && declaration_around(book, other) == owner)
      earlier.insert(other);
  };
  if (stmt != book.stmts.end()) {
    for (const typed::Stmt& other : book.stmts) {
      if (other.what.index() == stmt->what.index()) count(other.span, [&] { return statement_code(model, other); });
    }
  } else {
    for (const typed::Expr& other : book.exprs) count(other.span, [&] { return model.sources.quote(other.span); });
  }
  const std::string name = code + (earlier.empty() ? "" : fmt::format(" #{}", earlier.size() + 1));
  if (owner != nullptr) return owner->name == subject ? name : owner->name + ": " + name;
  // An `assume` has no name, and needs one only where its play has the same code.
  const bool in_the_play_too = std::ranges::any_of(book.exprs, [&](const typed::Expr& other) {
    stop_point();
    if (without_spaces(model.sources.quote(other.span)) != key) return false;
    const typed::Declared* around = declaration_around(book, other.span);
    return around != nullptr && around->name == subject;
  });
  return in_the_play_too ? "assume: " + name : name;
}

std::string place_name(const Model& model, flow::ProbeId probe) {
  const flow::Probe& alarm = model.graph.probes[probe];
  return alarm.by_place ? place_name(model, alarm.span, alarm.subject) : "";
}

std::string full_name(const Model& model, flow::Hit hit) {
  return place_id(flow::finding_id(model.graph, hit), place_name(model, hit.probe));
}

}  // namespace ruleproof
