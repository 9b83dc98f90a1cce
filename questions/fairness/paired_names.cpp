#include "questions/fairness/paired_names.h"

#include <fmt/core.h>

#include <array>
#include <boost/algorithm/string/split.hpp>
#include <map>

#include "model/base/words.h"
#include "model/typing/walk.h"

namespace ruleproof::questions {
namespace {

using typed::Op;
using Parts = std::multiset<std::string>;

// "In all but a place or two", of at least twice as many places.
constexpr std::size_t most_differences = 2;
// `attacking` and `attackers` name the attacker, and `allies` the allied side.
constexpr std::size_t shortest_stem = 4;

// Two values of an enum, and all that is named after them.
class Exchange {
 public:
  Exchange(const typed::Book& book, EnumId id, Value a, Value b)
      : book_(book), names_{book.enums[id].values[a], book.enums[id].values[b]} {
    for (const EnumId each : book.enums.ids()) {
      const std::vector<std::string>& values = book.enums[each].values;
      for_pairs(values, [&](std::size_t x, std::size_t y) { mirror.values.push_back({each, Value(x), Value(y)}); });
    }
    std::vector<std::string> variables;
    for (const typed::Variable& variable : book.variables) variables.push_back(variable.name);
    for_pairs(variables, [&](std::size_t x, std::size_t y) {
      const typed::Variable& first = book.variables[VariableId(x)];
      const typed::Variable& second = book.variables[VariableId(y)];
      if (first.owner == second.owner && alike(first.type, second.type) &&
          std::ranges::equal(first.indexes, second.indexes, alike))
        mirror.variables.emplace_back(VariableId(x), VariableId(y));
    });
  }

  // With its two sides left open.
  typed::Mirror mirror;

  static bool alike(const Type& a, const Type& b) {
    return a.kind == b.kind && a.enumeration == b.enumeration && a.unit == b.unit && a.range == b.range &&
           a.open == b.open;
  }

  // Each name that is the first value's, with the name that is the other's.
  void for_pairs(const std::vector<std::string>& names,
                 const std::function<void(std::size_t, std::size_t)>& visit) const {
    std::map<std::string, std::vector<std::size_t>> by_pattern;
    for (std::size_t i = 0; i < names.size(); ++i) by_pattern[pattern(names[i], false)].push_back(i);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const std::string own = pattern(names[i], false);
      const std::string image = pattern(names[i], true);
      const auto other = by_pattern.find(image);
      if (own < image && other != by_pattern.end() && other->second.size() == 1 && by_pattern[own].size() == 1)
        visit(i, other->second[0]);
    }
  }

  // What it is made of, in a form that its image shares: statements, rules, or the pieces of an expression.
  Parts parts_of(const typed::Mirror::Side& side, bool exchanged) const {
    Parts parts;
    if (const auto* routine = std::get_if<RoutineId>(&side)) {
      add_statements(book_.routines[*routine].body, exchanged, parts);
    } else if (const auto* def = std::get_if<DefId>(&side)) {
      typed::walk_expression(book_, book_.defs[*def].body,
                             [&](const typed::Expr& expr) { parts.insert(piece(expr, exchanged)); });
    } else {
      for (const RuleId rule : book_.rulings[std::get<RulingId>(side)].rules)
        parts.insert(pieces({book_.rules[rule].when, book_.rules[rule].value}, exchanged));
    }
    return parts;
  }

  // Whether one def is the other with a case or a clause that the other lacks.
  bool one_has_more(DefId a, DefId b) const {
    const auto adds_to = [this](DefId longer, DefId shorter, bool exchanged) {
      const typed::Expr& whole = book_.exprs[book_.defs[longer].body];
      const std::string part = pieces({book_.defs[shorter].body}, !exchanged);
      return (whole.op == Op::conditional || whole.op == Op::logical_and || whole.op == Op::logical_or ||
              whole.op == Op::add || whole.op == Op::subtract) &&
             std::ranges::any_of(whole.args, [&](typed::ExprId arg) { return pieces({arg}, exchanged) == part; });
    };
    return adds_to(a, b, true) || adds_to(b, a, false);
  }

 private:
  bool is_named(const std::string& word, std::size_t which) const {
    const std::string& name = names_[which];
    const auto shared = [&word](const std::string& other) {
      return static_cast<std::size_t>(std::ranges::mismatch(word, other).in1 - word.begin());
    };
    const std::size_t stem = shared(name);
    return word == name || (stem >= shortest_stem && stem + 2 >= name.size() && stem > shared(names_[1 - which]));
  }

  // The name, with a mark in place of each word that names one of the two values.
  std::string pattern(const std::string& name, bool exchanged) const {
    std::vector<std::string> words;
    boost::split(words, name, [](char letter) { return letter == '_'; });
    for (std::string& word : words) {
      if (is_named(word, 0) || is_named(word, 1)) word = is_named(word, 0) != exchanged ? "<" : ">";
    }
    return joined(words, "_");
  }

  std::string piece(const typed::Expr& expr, bool exchanged) const {
    const bool named = expr.op == Op::constant && expr.type.kind == TypeKind::enumeration;
    const std::string what = named                     ? book_.enums[expr.type.enumeration].values[expr.value]
                             : expr.op == Op::variable ? book_.variables[expr.id<VariableId>()].name
                             : expr.op == Op::def      ? book_.defs[expr.id<DefId>()].name
                             : expr.op == Op::ruling   ? book_.rulings[expr.id<RulingId>()].name
                             : expr.op == Op::table    ? book_.tables[expr.id<TableId>()].name
                             : expr.op == Op::local    ? ""
                                                       : std::to_string(expr.value);
    return fmt::format("{}:{} ", static_cast<int>(expr.op), pattern(what, exchanged));
  }

  std::string pieces(const std::vector<typed::ExprId>& roots, bool exchanged) const {
    std::string text;
    for (const typed::ExprId root : roots)
      typed::walk_expression(book_, root, [&](const typed::Expr& expr) { text += piece(expr, exchanged); });
    return text;
  }

  void add_statements(const typed::Block& block, bool exchanged, Parts& parts) const {
    typed::walk_statements(book_, block, [&](const typed::Stmt& stmt) {
      if (std::holds_alternative<typed::Check>(stmt.what)) return;
      const auto* call = std::get_if<typed::Do>(&stmt.what);
      const auto* roll = std::get_if<typed::Roll>(&stmt.what);
      const auto* assign = std::get_if<typed::Assign>(&stmt.what);
      parts.insert(fmt::format(
          "{} {} {} {}{}", stmt.what.index(), assign != nullptr ? static_cast<int>(assign->kind) : 0,
          roll != nullptr ? fmt::format("{} {} {} {}", roll->sides, static_cast<int>(roll->comparison),
                                        static_cast<int>(roll->reroll_comparison), roll->keeps_highest)
                          : "",
          pieces(typed::expressions_in(book_, stmt), exchanged),
          call != nullptr && !call->in_place ? pattern(book_.routines[call->routine].name, exchanged) : ""));
    });
  }

  const typed::Book& book_;
  std::array<std::string, 2> names_;
};

bool have_likeness(const Parts& a, const Parts& b, Likeness likeness) {
  if (likeness == Likeness::exact) return a == b;
  std::vector<std::string> shared;
  std::ranges::set_intersection(a, b, std::back_inserter(shared));
  const std::size_t differences = std::max(a.size(), b.size()) - shared.size();
  return differences > 0 && differences <= std::min(most_differences, shared.size());
}

// What a declared mirror already walks into.
std::set<typed::Mirror::Side> mirrored(const Asking& asking) {
  std::set<typed::Mirror::Side> sides;
  for (const typed::Mirror& mirror : asking.book.mirrors) {
    for (const typed::Mirror::Side& side : {mirror.a, mirror.b}) {
      sides.insert(side);
      const auto* routine = std::get_if<RoutineId>(&side);
      for (const Site* site : routine != nullptr ? asking.outline.run_by(*routine) : std::vector<const Site*>()) {
        if (const auto* call = site->as<typed::Do>()) sides.insert(call->routine);
        for (const typed::ExprId root : asking.outline.evaluated_by(*site)) {
          asking.outline.walk_through(root, [&sides](const typed::Expr& expr) {
            if (expr.op == Op::def) sides.insert(expr.id<DefId>());
            if (expr.op == Op::ruling) sides.insert(expr.id<RulingId>());
          });
        }
      }
    }
  }
  return sides;
}

template <class Key, class Declaration>
void add_pairs(const Asking& asking, Likeness likeness, const Exchange& exchange, const IdVector<Key, Declaration>& all,
               std::vector<typed::Mirror>& mirrors) {
  const typed::Book& book = asking.book;
  std::vector<std::string> names;
  for (const Declaration& declaration : all) names.push_back(declaration.name);
  exchange.for_pairs(names, [&](std::size_t x, std::size_t y) {
    const Key a(std::min(x, y));
    const Key b(std::max(x, y));
    const auto same_type = [&book](LocalId p, LocalId q) {
      return Exchange::alike(book.locals[p].type, book.locals[q].type);
    };
    bool comparable = std::ranges::equal(all[a].params, all[b].params, same_type);
    if constexpr (requires { all[a].type; }) {
      comparable = comparable && Exchange::alike(all[a].type, all[b].type);
    } else {
      comparable = comparable && !asking.outline.callers(a).empty() && !asking.outline.callers(b).empty();
    }
    if (!comparable) return;
    bool alike = have_likeness(exchange.parts_of(a, true), exchange.parts_of(b, false), likeness);
    if constexpr (std::is_same_v<Key, DefId>)
      alike = alike || (likeness == Likeness::near && exchange.one_has_more(a, b));
    if (!alike) return;
    typed::Mirror& mirror = mirrors.emplace_back(exchange.mirror);
    static_cast<typed::Declared&>(mirror) = all[b];
    mirror.a = a;
    mirror.b = b;
  });
}

// Two of several kinds, such as fighters and bombers, are meant to differ.
bool may_be_sides(const Asking& asking, EnumId id) {
  // Every pair of a long list would cost much, and find little.
  constexpr std::size_t most_sides = 6;
  const typed::Enum& values = asking.book.enums[id];
  const auto chooses = [&](const auto& what) {
    if constexpr (requires { what.chooser.who; })
      return what.chooser.who && asking.book.exprs[what.chooser.who].type.enumeration == id;
    return false;
  };
  const auto has_a_cell_each = [id](const typed::Variable& variable) {
    return std::ranges::count(variable.indexes, id, &Type::enumeration) > 0;
  };
  return !values.is_states && values.values.size() <= most_sides &&
         (values.values.size() == 2 || std::ranges::any_of(asking.book.variables, has_a_cell_each) ||
          std::ranges::any_of(asking.book.stmts,
                              [&](const typed::Stmt& stmt) { return std::visit(chooses, stmt.what); }));
}

}  // namespace

std::vector<typed::Mirror> guess_mirrors(const Asking& asking, Likeness likeness) {
  const typed::Book& book = asking.book;
  std::vector<typed::Mirror> mirrors;
  for (const EnumId id : book.enums.ids()) {
    if (!may_be_sides(asking, id)) continue;
    for (Value b = 1; b < static_cast<Value>(book.enums[id].values.size()); ++b) {
      for (Value a = 0; a < b; ++a) {
        stop_point();
        const Exchange exchange(book, id, a, b);
        add_pairs(asking, likeness, exchange, book.routines, mirrors);
        add_pairs(asking, likeness, exchange, book.rulings, mirrors);
        add_pairs(asking, likeness, exchange, book.defs, mirrors);
      }
    }
  }
  const std::set<typed::Mirror::Side> declared = mirrored(asking);
  std::erase_if(
      mirrors, [&](const typed::Mirror& mirror) { return declared.contains(mirror.a) || declared.contains(mirror.b); });
  return mirrors;
}

}  // namespace ruleproof::questions
