// Two things are bought from one purse, and one of them counts in a single formula, beside the other. Both raise it, so
// that is what they are bought for, and no aim need be declared. It is proved that one of the first, exchanged for one
// of the second, never lowers the formula; runs show that it can raise it.
#include <fmt/core.h>

#include <algorithm>

#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/idle/places.h"
#include "questions/idle/value_flow.h"
#include "questions/idle/watches.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

// `purse -= cost` and `stock += amount`, in one block.
struct Purchase {
  const Site* site;
  VariableId purse;
  // What one costs.
  double price = 1;
};

struct Trade {
  const Place* place;
  ExprId formula;
  ExprId poorer;
  ExprId better;
  const Site* purchase;
  VariableId purse;
  ConjectureId never_worse;
  ConjectureId never_better;
  ConjectureId never_helps;
};

bool same_text(const typed::Book& book, ExprId a, ExprId b) {
  const typed::Expr& one = book.exprs[a];
  const typed::Expr& other = book.exprs[b];
  return one.op == other.op && one.value == other.value && one.binders.list.empty() &&
         std::ranges::equal(one.args, other.args, [&](ExprId x, ExprId y) { return same_text(book, x, y); });
}

class Trades {
 public:
  Trades(const Asking& asking, const std::vector<Place>& places, Watches& watches)
      : book_(asking.book), outline_(asking.outline), places_(places), watches_(watches), c_(watches.maker()) {
    for (const Site& gain : outline_.sites()) {
      if (!changes(gain, typed::Assign::Kind::add)) continue;
      for (const Site& cost : outline_.sites()) {
        if (cost.routine == gain.routine && cost.around == gain.around && same_block(cost, gain))
          add_purchase(cost, gain);
      }
    }
  }

  void look_at(const Place& place) {
    std::vector<ExprId> stocks;
    collect(place.expr, stocks);
    for (const ExprId poorer : stocks) {
      for (const ExprId better : stocks) {
        stop_point();
        if (are_apart(poorer, better) && counts_only_in(poorer, place)) add_trade(place, poorer, better);
      }
    }
  }

  std::vector<Trade> found;

 private:
  bool changes(const Site& site, typed::Assign::Kind kind) const {
    return outline_.written_by(site) && site.as<typed::Assign>()->kind == kind;
  }

  bool same_block(const Site& a, const Site& b) const {
    return a.around.empty() ||
           std::ranges::all_of(typed::blocks_in(book_.stmts[a.around.back()]),
                               [&](const typed::Block* block) { return a.within(*block) == b.within(*block); });
  }

  void add_purchase(const Site& cost, const Site& gain) {
    if (!changes(cost, typed::Assign::Kind::subtract) || outline_.written_by(cost) == outline_.written_by(gain)) return;
    const ExprId paid = cost.as<typed::Assign>()->value;
    const ExprId got = gain.as<typed::Assign>()->value;
    const auto is_amount = [&](ExprId id) { return book_.exprs[id].op == Op::constant && book_.exprs[id].value > 0; };
    // A price that is worked out may be anything.
    const double price = same_text(book_, paid, got)         ? 1
                         : is_amount(paid) && is_amount(got) ? static_cast<double>(book_.exprs[paid].value) /
                                                                   static_cast<double>(book_.exprs[got].value)
                                                             : 0;
    purchases_[outline_.written_by(gain)].push_back({&gain, outline_.written_by(cost), price});
  }

  // One of each cell that is bought and that the expression itself reads.
  void collect(ExprId id, std::vector<ExprId>& stocks) const {
    const typed::Expr& expr = book_.exprs[id];
    if (expr.op == Op::variable && purchases_.contains(expr.id<VariableId>()) &&
        std::ranges::none_of(stocks, [&](ExprId known) { return same_text(book_, known, id); }))
      stocks.push_back(id);
    if (expr.binders.list.empty()) for_each_part(expr, [&](ExprId part) { collect(part, stocks); });
  }

  bool may_be_one_cell(const typed::Expr& a, const typed::Expr& b) const {
    const auto may_agree = [&](ExprId x, ExprId y) {
      return book_.exprs[x].op != Op::constant || book_.exprs[y].op != Op::constant || same_text(book_, x, y);
    };
    return a.op == Op::variable && b.op == a.op && a.value == b.value && std::ranges::equal(a.args, b.args, may_agree);
  }

  // They are two cells, of one owner.
  bool are_apart(ExprId a, ExprId b) const {
    const typed::Expr& one = book_.exprs[a];
    const typed::Expr& other = book_.exprs[b];
    const auto agree = [&](ExprId x, ExprId y) { return same_text(book_, x, y); };
    return one.value == other.value ? !may_be_one_cell(one, other) : std::ranges::equal(one.args, other.args, agree);
  }

  // But for the tests of whether there is room to buy more.
  bool counts_only_in(ExprId cell, const Place& only) const {
    return std::ranges::none_of(places_, [&](const Place& place) {
      const auto buys_it = [&](const Purchase& purchase) {
        return std::ranges::any_of(purchase.site->around, [&](typed::StmtId id) {
          return &book_.stmts[id] == place.stmt && outline_.site(id).as<typed::Choose>();
        });
      };
      return place.in_play && &place != &only &&
             has_part(book_, place.expr,
                      [&](const typed::Expr& part) { return may_be_one_cell(part, book_.exprs[cell]); }) &&
             std::ranges::none_of(purchases_.at(book_.exprs[cell].id<VariableId>()), buys_it);
    });
  }

  std::vector<Purchase> purchases_of(ExprId cell) {
    if (!flow_) flow_.emplace(book_);
    std::vector<Purchase> ways = purchases_.at(book_.exprs[cell].id<VariableId>());
    std::erase_if(ways, [&](const Purchase& way) {
      return !std::ranges::equal(book_.exprs[way.site->as<typed::Assign>()->target].args, book_.exprs[cell].args,
                                 [&](ExprId written, ExprId read) {
                                   return book_.exprs[read].op != Op::constant ||
                                          flow_->of(written).can_be(book_.exprs[read].value);
                                 });
    });
    return ways;
  }

  bool reads(ExprId id, ExprId cell) const {
    bool read = false;
    outline_.walk_through(id,
                          [&](const typed::Expr& part) { read = read || may_be_one_cell(part, book_.exprs[cell]); });
    return read;
  }

  // The least part that holds every reading of the two.
  ExprId formula_in(ExprId id, ExprId a, ExprId b) const {
    std::vector<ExprId> parts;
    for_each_part(book_.exprs[id], [&](ExprId part) {
      if (reads(part, a) || reads(part, b)) parts.push_back(part);
    });
    return parts.size() == 1 ? formula_in(parts[0], a, b) : id;
  }

  // A copy in which the cell holds so much more. Nothing if it may be read there under another name.
  ExprId shifted(ExprId id, ExprId cell, Value amount) {
    const typed::Book& book = c_.book();
    typed::Expr copy = book.exprs[id];
    if (same_text(book, id, cell))
      return c_.number(Op::add, {id, c_.constant({.kind = TypeKind::integer, .range = {amount, amount}}, amount)});
    if (copy.op == Op::variable) return may_be_one_cell(copy, book_.exprs[cell]) ? ExprId() : id;
    if (!copy.binders.list.empty() || (copy.op == Op::def && reads(book_.defs[copy.id<DefId>()].body, cell))) return {};
    for (ExprId& arg : copy.args) {
      arg = shifted(arg, cell, amount);
      if (!arg) return {};
    }
    return c_.book().exprs.add(std::move(copy));
  }

  void add_trade(const Place& place, ExprId poorer, ExprId better) {
    const std::vector<Purchase> ways = purchases_of(poorer);
    const std::vector<Purchase> rivals = purchases_of(better);
    const auto is_matched = [&](const Purchase& way) {
      return std::ranges::any_of(rivals, [&](const Purchase& rival) {
        return rival.purse == way.purse && rival.price > 0 && rival.price <= way.price;
      });
    };
    const ExprId formula = formula_in(place.expr, poorer, better);
    if (ways.empty() || !std::ranges::all_of(ways, is_matched) || book_.exprs[formula].type.kind != TypeKind::integer)
      return;
    const ExprId without = shifted(formula, poorer, -1);
    const ExprId exchanged = without ? shifted(without, better, 1) : ExprId();
    if (!exchanged || watches_.can_fault(exchanged)) return;
    const auto never = [&](ExprId other, Op comparison) {
      const ExprId has_one = c_.test(Op::greater, {poorer, c_.constant(book_.exprs[poorer].type, 0)});
      const ExprId so = c_.test(Op::logical_and, {has_one, c_.test(comparison, {other, formula})});
      return watches_.add(formula, c_.test(Op::logical_not, {so}));
    };
    found.push_back({&place, formula, poorer, better, ways[0].site, ways[0].purse, never(exchanged, Op::less),
                     never(exchanged, Op::greater), never(without, Op::less)});
  }

  const typed::Book& book_;
  const Outline& outline_;
  const std::vector<Place>& places_;
  Watches& watches_;
  Conjectures& c_;
  std::map<VariableId, std::vector<Purchase>> purchases_;
  std::optional<ValueFlow> flow_;
};

Finding trade_question(const Asking& asking, const Trade& trade) {
  const typed::Book& book = asking.book;
  const auto quoted = [&](ExprId id) { return asking.model.sources.quote(book.exprs[id].span); };
  const typed::Expr& cell = book.exprs[trade.poorer];
  std::string key;
  for (const ExprId index : cell.args) {
    if (book.exprs[index].op == Op::constant) key = show_value(book, book.exprs[index].type, book.exprs[index].value);
  }
  Finding question =
      question_at(asking.model, Kind::never_worth_taking, qualified_name(book, book.variables[cell.id<VariableId>()]),
                  key, book.exprs[trade.formula].span,
                  fmt::format("in `{}`, raising `{}` never does more than raising `{}`, and sometimes does less",
                              trade.place->owner->name, quoted(trade.poorer), quoted(trade.better)));
  question.related.push_back(related_at(asking.model, trade.purchase->stmt->span, "buys it"));
  question.notes = {
      fmt::format(
          "It costs no less of `{}`, and counts nowhere else. So it is of use only where `{}` cannot be raised.",
          qualified_name(book, book.variables[trade.purse]), quoted(trade.better)),
      "Make it cheaper or stronger, or take it out."};
  return question;
}

}  // namespace

Pending ask_poorer_buy(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) -> std::vector<Finding> {
    if (!Trial::can_prove(asking)) return {};
    const std::vector<Place> places = places_of(asking);
    Watches watches(asking);
    Trades trades(asking, places, watches);
    for (const Place& place : places) {
      if (place.in_play && !place.limits_setups) trades.look_at(place);
    }
    std::vector<Trade> left = std::move(trades.found);
    watches.sift_thoroughly();
    std::erase_if(left, [&](const Trade& trade) {
      return watches.broken(trade.never_worse) || !watches.broken(trade.never_better) ||
             !watches.broken(trade.never_helps);
    });
    std::vector<ConjectureId> wanted(left.size());
    std::ranges::transform(left, wanted.begin(), &Trade::never_worse);
    watches.prove_by_arithmetic(wanted);
    std::vector<Finding> questions;
    for (const Trade& trade : left) {
      if (!watches.proved(trade.never_worse)) continue;
      Finding& question = questions.emplace_back(trade_question(asking, trade));
      watches.add_witness(question, trade.never_better);
      watches.add_proof(question, trade.never_worse);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
