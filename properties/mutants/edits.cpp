#include "properties/mutants/edits.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "model/base/words.h"
#include "properties/mutants/edit_list.h"
#include "properties/players/rng.h"

namespace ruleproof {
namespace mutation {
namespace {

// `2d6` or `d6`: the position of the `d`.
std::optional<std::size_t> dice_mark(const std::string& token) {
  const std::size_t mark = token.find_first_not_of("0123456789");
  if (mark == std::string::npos || token[mark] != 'd' || mark + 1 == token.size()) return std::nullopt;
  return token.find_first_not_of("0123456789", mark + 1) == std::string::npos ? std::optional(mark) : std::nullopt;
}

// Walks over all that is rules, and over each def when it is first used.
class RuleWalk {
 public:
  explicit RuleWalk(const Model& model) : book_(model.book), edits_(model) {}

  std::vector<Mutant> run() {
    for (const typed::Routine& routine : book_.routines) {
      block(routine.body);
      if (routine.event) trigger(routine);
    }
    for (const typed::Enum& cards : book_.enums) {
      const Type counts{.kind = TypeKind::integer, .range = {0, INT64_MAX}};
      for (std::size_t i = 0; i < cards.copies.size(); ++i)
        edits_.change_number(cards.copies_spans[i], counts, cards.copies[i]);
    }
    for (const typed::Rule& each : book_.rules) rule(each);
    for (const typed::Table& table : book_.tables) {
      for (const typed::TableRow& row : table.rows) expression(row.value);
    }
    for (const typed::Variable& variable : book_.variables) starting_value(variable);
    for (const typed::OwnDie& die : book_.dice) {
      for (const typed::ExprId face : die.written) expression(face);
    }
    for (const typed::Enum& places : book_.enums) {
      if (places.map) edit_map(edits_, places);
    }
    return edits_.take();
  }

 private:
  void expression(typed::ExprId id) {
    if (!id) return;
    edit_expression(edits_, id);
    const typed::Expr& expr = book_.exprs[id];
    for (typed::ExprId arg : expr.args) expression(arg);
    binders(expr.binders);
    if (expr.op == typed::Op::def && defs_.insert(expr.id<DefId>()).second) {
      expression(book_.defs[expr.id<DefId>()].body);
    }
  }

  void binders(const typed::Binders& list) {
    edit_binders(edits_, list);
    expression(list.where);
    for (const typed::Binder& binder : list.list) {
      for (typed::ExprId item : binder.domain.items) expression(item);
    }
  }

  void condition(typed::ExprId id) {
    edits_.replace(id, "true", "condition dropped");
    expression(id);
  }

  void rule(const typed::Rule& edited) {
    edits_.remove(edited, "rule removed");
    expression(edited.value);
    condition(edited.when);
    for (RuleId dropped : edited.overrides) {
      std::vector<std::string> names;
      for (RuleId kept : edited.overrides) {
        if (kept != dropped) names.push_back(book_.rules[kept].name);
      }
      edits_.replace(edited.overrides_span, names.empty() ? "" : "overrides " + joined(names, ", "),
                     "overrides dropped");
    }
  }

  void trigger(const typed::Routine& edited) {
    condition(edited.when);
    empty(edited.body, "trigger emptied");
  }

  // Its name stays, since properties and jumps may refer to it.
  void empty(const typed::Block& body, const char* edit) {
    if (body.empty()) return;
    const Span first = book_.stmts[body.front()].span;
    edits_.replace({first.file, first.begin, book_.stmts[body.back()].span.end}, "", edit);
  }

  void starting_value(const typed::Variable& variable) {
    const Span sign = edits_.find(variable.whole, "=");
    for (const typed::ExprId cell : variable.written_starts) expression(cell);
    if (!variable.initial || !sign.file || variable.is_pile || !variable.written_starts.empty()) return;
    const Span rest{sign.file, sign.end, variable.whole.end};
    const Span must = variable.must_clear_by ? edits_.find(rest, "must") : Span();
    const std::vector<Span> tokens = edits_.tokens(must.file ? between(sign, must) : rest);
    if (tokens.empty()) return;
    edits_.change_constant({sign.file, tokens.front().begin, tokens.back().end}, variable.type, *variable.initial);
  }

  void block(const typed::Block& statements, bool ordered = true) {
    const auto is_step = [this](typed::StmtId id) { return std::holds_alternative<typed::Do>(book_.stmts[id].what); };
    for (std::size_t i = 0; i < statements.size(); ++i) {
      const typed::Stmt& stmt = book_.stmts[statements[i]];
      std::visit([&](const auto& what) { statement(what, stmt.span); }, stmt.what);
      if (!ordered || i == 0 || !is_step(statements[i - 1]) || !is_step(statements[i])) continue;
      const Span first = book_.stmts[statements[i - 1]].span;
      edits_.replace({first.file, first.begin, stmt.span.end},
                     edits_.text(stmt.span) + edits_.text(between(first, stmt.span)) + edits_.text(first),
                     "steps exchanged", true);
    }
  }

  void statement(const typed::Assign& assign, Span span) {
    using Kind = typed::Assign::Kind;
    edits_.replace(span, "", "change removed");
    if (assign.kind != Kind::set) {
      const Span gap = between(edits_.span_of(assign.target), edits_.span_of(assign.value));
      const Span sign = edits_.find(gap, assign.kind == Kind::add ? "+=" : "-=");
      edits_.replace(sign, assign.kind == Kind::add ? "-=" : "+=", "operator changed");
      if (assign.kind == Kind::add) edits_.replace(sign, "=", "operator changed");
    }
    for (typed::ExprId index : book_.exprs[assign.target].args) expression(index);
    expression(assign.value);
  }
  void statement(const typed::Let& let, Span /*span*/) { expression(let.value); }
  void statement(const typed::If& branch, Span /*span*/) {
    condition(branch.condition);
    edits_.replace(branch.condition, "false", "case dropped");
    block(branch.then);
    block(branch.otherwise);
  }
  void statement(const typed::For& loop, Span /*span*/) {
    binders(loop.binders);
    block(loop.body);
  }
  void statement(const typed::Repeat& loop, Span /*span*/) {
    amount(loop.times);
    block(loop.body);
  }
  void statement(const typed::While& loop, Span span) {
    edits_.replace(edits_.find(span, "while"), "if", "loop run once");
    expression(loop.condition);
    block(loop.body);
  }
  void statement(const typed::Do& call, Span span) {
    for (typed::ExprId arg : call.args) expression(arg);
    if (!call.in_place) return edits_.replace(span, "", "step removed");
    empty(book_.routines[call.routine].body, "step emptied");
  }
  void statement(const typed::Jump& /*jump*/, Span span) { edits_.replace(span, "", "jump removed"); }
  void statement(const typed::Pick& pick, Span /*span*/) {
    binders(pick.binders);
    expression(pick.chooser.who);
  }
  void statement(const typed::Choose& choose, Span /*span*/) {
    expression(choose.chooser.who);
    for (const typed::Option& option : choose.options) {
      condition(option.when);
      block(option.body);
    }
  }
  void statement(const typed::AnyOrder& order, Span /*span*/) {
    expression(order.chooser.who);
    binders(order.binders);
    block(order.body, !order.binders.list.empty());
  }
  void statement(const typed::Roll& roll, Span span) {
    binders(roll.binders);
    if (roll.threshold) {
      const Span hitting = edits_.find(span, "hitting");
      if (hitting.file) edits_.change_comparison(between(hitting, edits_.span_of(roll.threshold)), roll.comparison);
      expression(roll.threshold);
    }
    dice_clauses(roll, span);
    if (roll.die) {
      const Span count = book_.exprs[roll.count].span;
      return count.begin == count.end ? edits_.replace(count, "2 ", "number changed") : amount(roll.count);
    }
    const std::vector<Span> tokens = edits_.tokens(span);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      const std::string token = edits_.text(tokens[i]);
      const std::optional<std::size_t> mark = dice_mark(token);
      if (!mark || token.substr(*mark + 1) != std::to_string(roll.sides)) continue;
      edits_.replace(tokens[i], token.substr(0, *mark + 1) + std::to_string(roll.sides + 2), "die changed");
      if (*mark == 0 && roll.count && edits_.text(tokens[i - 1]) == ")" &&
          book_.exprs[roll.count].op != typed::Op::constant) {
        return amount(roll.count);
      }
      const Value count = roll.count ? book_.exprs[roll.count].value : 1;
      if (*mark == 0 && count != 1) return amount(roll.count);
      edits_.replace(tokens[i], std::to_string(count + 1) + token.substr(*mark), "number changed");
      if (count > 1) edits_.replace(tokens[i], std::to_string(count - 1) + token.substr(*mark), "number changed");
      return;
    }
  }
  void dice_clauses(const typed::Roll& roll, Span span) {
    // The last such word before an expression is its clause's own.
    const auto word_before = [&](typed::ExprId id, std::string_view word) {
      Span found;
      for (const Span token : edits_.tokens({span.file, span.begin, edits_.span_of(id).begin})) {
        if (edits_.text(token) == word) found = token;
      }
      return found;
    };
    const auto clause = [&](std::string_view word, typed::ExprId number, typed::ExprId last, const char* edit) {
      if (!number) return;
      expression(number);
      const std::vector<Span> after = edits_.tokens({span.file, edits_.span_of(last).end, span.end});
      const auto next = std::ranges::find_if(after, [&](Span token) { return edits_.text(token) != ")"; });
      const std::uint32_t end = next == after.begin() ? edits_.span_of(last).end : std::prev(next)->end;
      edits_.replace({span.file, word_before(number, word).begin, end}, "", edit);
    };
    clause("reroll", roll.reroll_threshold, roll.reroll_threshold, "reroll removed");
    clause("reroll", roll.rerolls, roll.chooser.who ? roll.chooser.who : roll.rerolls, "reroll removed");
    clause("exploding", roll.written_cap, roll.written_cap, "explosion removed");
    clause("keep", roll.kept, roll.kept, "all dice kept");
    expression(roll.chooser.who);
    if (roll.reroll_threshold) {
      const Span sign = between(word_before(roll.reroll_threshold, "reroll"), edits_.span_of(roll.reroll_threshold));
      edits_.change_comparison(sign, roll.reroll_comparison);
    }
    if (roll.kept) {
      edits_.replace(word_before(roll.kept, roll.keeps_highest ? "highest" : "lowest"),
                     roll.keeps_highest ? "lowest" : "highest", "other dice kept");
    }
  }
  void statement(const typed::Move& move, Span span) {
    if (move.drawn) {
      edits_.replace(move.to, edits_.text(edits_.span_of(move.from)), "card put back");
    } else {
      edits_.replace(span, "", "move removed");
      expression(move.card);
    }
    expression(move.from);
    expression(move.to);
  }
  void statement(const typed::Announce& announce, Span span) {
    edits_.replace(span, "", "announcement removed");
    for (typed::ExprId arg : announce.args) expression(arg);
    expression(announce.chooser.who);
  }
  void statement(const typed::Check& /*check*/, Span /*span*/) {}

  // How many times, or how many dice.
  void amount(typed::ExprId id) {
    expression(id);
    if (book_.exprs[id].op == typed::Op::constant) return;
    edits_.replace(id, "(1 + " + edits_.operand(id) + ")", "number changed");
  }

  const typed::Book& book_;
  EditList edits_;
  std::set<DefId> defs_;
};

}  // namespace
}  // namespace mutation

std::vector<Mutant> make_mutants(const Model& model) { return mutation::RuleWalk(model).run(); }

std::vector<Mutant> sample_mutants(const std::vector<Mutant>& mutants, std::size_t count, std::uint64_t seed) {
  std::vector<std::size_t> order(mutants.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [seed](std::size_t a, std::size_t b) {
    return fuzzing::scramble(seed, a + 1) < fuzzing::scramble(seed, b + 1);
  });
  order.resize(std::min(count, order.size()));
  std::sort(order.begin(), order.end());
  std::vector<Mutant> sample;
  sample.reserve(order.size());
  for (std::size_t index : order) sample.push_back(mutants[index]);
  return sample;
}

}  // namespace ruleproof
