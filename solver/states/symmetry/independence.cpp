// The reader is evaluated on intervals, in the states before and after the write at once. Each value also says whether
// it is the same in both, which it is if all that it came from is, or if both intervals are one and the same number. A
// fold over the units has two members: the writer, and one that stands for all the others. Where that does not settle
// it, the proof splits into cases on a small value that it met. A case that the write's guards rule out needs no proof.
#include "solver/states/symmetry/independence.h"

#include <functional>
#include <map>
#include <utility>

#include "model/flow/intervals.h"
#include "solver/states/cell_use.h"
#include "solver/states/options.h"

namespace ruleproof::symmetry {
namespace {

struct BeforeAndAfter {
  Interval before;
  Interval after;
  bool same = true;
  // A unit that is the writer, or is another, has 1 here. In an offset, it is the stride of that unit's axis.
  Value writer_stride = 0;
  Value other_stride = 0;

  static BeforeAndAfter within(Interval range) { return {range, range}; }
  static BeforeAndAfter unit(Interval range, bool is_writer) {
    return {range, range, true, Value{is_writer}, Value{!is_writer}};
  }
  static BeforeAndAfter of(Interval before, Interval after, bool same) {
    return {before, after, same || (before.single() && before == after)};
  }
  bool is(Value value) const { return before == Interval{value, value} && after == before; }
};

// Unit by unit, all that is asked of a place in a property is whether it is ever reached, true or false at some
// checkpoint. A fold in such a place is so just if one member is, and so the writer's own member can be left out.
enum class Asked : std::uint8_t { always, ever_reached, ever_true, ever_false };

class IndependenceProof {
 public:
  IndependenceProof(TurnFacts& facts, const Reader& reader, const Write& write)
      : facts_(facts), turn_(facts.turn), graph_(turn_.graph), reader_(reader), write_(write) {}

  bool holds() {
    next_split_.reset();
    if (is_unaffected() || is_ruled_out()) return true;
    if (!next_split_ || facts_.work_left == 0) return false;
    const auto [symbol, range] = *next_split_;
    bool all = true;
    for (std::uint64_t step = 0; all && step < range.size(); ++step) {
      cases_[symbol] = range.lo + static_cast<Value>(step);
      all = holds();
    }
    cases_.erase(symbol);
    return all;
  }

 private:
  // A scalar or the writer's own field, and whether it is a local of the reader's turn.
  using Symbol = std::pair<flow::StoreId, bool>;

  bool is_unaffected() {
    begin(true);
    if (write_.assign.offset) see(write_.assign.offset);
    written_ = see(write_.assign.value).before;
    begin(false);
    const Asked asked = reader_.needs == Reader::Needs::effects_unit_by_unit ? Asked::ever_reached : Asked::always;
    bool same = true;
    for (const flow::ExprId expr : reader_.exprs) same = see(expr, asked).same && same;
    return (same || reader_.needs != Reader::Needs::values) && !effects_differ_ && !faults_differ_;
  }

  bool is_ruled_out() {
    for (const auto& [condition, guard] : turn_.nodes.at(write_.node)) {
      begin(true, &guard);
      if (see(condition).is(guard.held ? 0 : 1)) return true;
    }
    return false;
  }

  void begin(bool as_writer, const Guard* guard = nullptr) {
    as_writer_ = as_writer;
    guard_ = guard;
    effects_differ_ = faults_differ_ = false;
    temporaries_.clear();
  }

  BeforeAndAfter see(flow::ExprId id, Asked asked = Asked::always) {
    const flow::Expr& expr = graph_.exprs[id];
    const BeforeAndAfter unknown = BeforeAndAfter::within(expr.range);
    if (facts_.work_left == 0) {
      effects_differ_ = true;
      return unknown;
    }
    --facts_.work_left;
    switch (expr.op) {
      case flow::Op::constant:
      case flow::Op::reading: return unknown;
      case flow::Op::load: return load(expr);
      case flow::Op::lookup: return BeforeAndAfter::of(expr.range, expr.range, see(expr.args[0]).same);
      case flow::Op::logical_not: {
        const BeforeAndAfter value = see(expr.args[0], asked == Asked::ever_true    ? Asked::ever_false
                                                       : asked == Asked::ever_false ? Asked::ever_true
                                                                                    : Asked::always);
        return {{1 - value.before.hi, 1 - value.before.lo}, {1 - value.after.hi, 1 - value.after.lo}, value.same};
      }
      case flow::Op::logical_and:
      case flow::Op::logical_or: return junction(expr, asked);
      case flow::Op::conditional: {
        const bool only_then = asked == Asked::ever_reached && graph_.exprs[expr.args[2]].op == flow::Op::constant;
        return either(
            see(expr.args[0], only_then ? Asked::ever_true : Asked::always), [&] { return see(expr.args[1]); },
            [&] { return see(expr.args[2]); });
      }
      case flow::Op::sequence:
        for (std::size_t arg = 0; arg + 1 < expr.args.size(); ++arg) see(expr.args[arg], for_effects(asked));
        return see(expr.args.back(), asked);
      case flow::Op::bind: {
        const BeforeAndAfter value = see(expr.args[0]);
        temporaries_[expr.id<flow::StoreId>()] = value;
        return unknown;
      }
      case flow::Op::sum:
      case flow::Op::exists: return fold(expr, asked);
      case flow::Op::adjacent:
      case flow::Op::distance: {
        const bool same_start = see(expr.args[0]).same;
        return BeforeAndAfter::of(expr.range, expr.range, see(expr.args[1]).same && same_start);
      }
      case flow::Op::search: return search(expr);
      case flow::Op::call: return call(expr, asked);
      case flow::Op::note:
        if (!see(expr.args[0]).same || way_differs_) effects_differ_ = effects_differ_ || counts_as_noted(expr);
        return unknown;
      case flow::Op::fail: faults_differ_ = faults_differ_ || (way_differs_ && !is_excused(expr)); return unknown;
      case flow::Op::attempt: return attempt(expr, asked);
      case flow::Op::dice:
        for (const flow::ExprId arg : expr.args) effects_differ_ = !see(arg).same || way_differs_ || effects_differ_;
        return unknown;
      case flow::Op::add:
      case flow::Op::subtract:
      case flow::Op::multiply:
      case flow::Op::div_down:
      case flow::Op::div_up:
      case flow::Op::mod:
      case flow::Op::min:
      case flow::Op::max:
      case flow::Op::equal:
      case flow::Op::not_equal:
      case flow::Op::less:
      case flow::Op::less_equal: break;
    }
    return arithmetic(expr, for_effects(asked));
  }

  static Asked for_effects(Asked asked) { return asked == Asked::ever_reached ? asked : Asked::always; }
  bool is_excused(const flow::Expr& expr) const {
    return !in_offset_ && reader_.excused.contains(expr.id<flow::ProbeId>());
  }
  bool counts_as_noted(const flow::Expr& note) const {
    return facts_.footprints.watches(note.id<flow::ProbeId>()) && !is_excused(note);
  }

  BeforeAndAfter arithmetic(const flow::Expr& expr, Asked asked) {
    const BeforeAndAfter a = see(expr.args[0], asked);
    const BeforeAndAfter b = see(expr.args[1], asked);
    BeforeAndAfter value =
        BeforeAndAfter::of(flow::interval_of(expr.op, a.before, b.before).value_or(expr.range),
                           flow::interval_of(expr.op, a.after, b.after).value_or(expr.range), a.same && b.same);
    if (expr.op == flow::Op::multiply) {
      value.writer_stride = a.writer_stride * b.before.lo;
      value.other_stride = a.other_stride * b.before.lo;
    } else if (expr.op == flow::Op::add || expr.op == flow::Op::subtract) {
      value.writer_stride = std::max(a.writer_stride, b.writer_stride);
      value.other_stride = std::max(a.other_stride, b.other_stride);
    }
    return value;
  }

  BeforeAndAfter either(const BeforeAndAfter& condition, const std::function<BeforeAndAfter()>& then,
                        const std::function<BeforeAndAfter()>& otherwise) {
    if (condition.is(0) || condition.is(1)) return condition.is(1) ? then() : otherwise();
    const bool outer = std::exchange(way_differs_, way_differs_ || !condition.same);
    const BeforeAndAfter yes = then();
    const BeforeAndAfter no = otherwise();
    way_differs_ = outer;
    const auto pick = [](Interval test, Interval a, Interval b) {
      return !test.single() ? hull(a, b) : test.lo != 0 ? a : b;
    };
    return BeforeAndAfter::of(pick(condition.before, yes.before, no.before), pick(condition.after, yes.after, no.after),
                              condition.same && yes.same && no.same);
  }

  // `a or b` is ever true just if one of them is, but only if it does not matter when `b` is evaluated.
  BeforeAndAfter junction(const flow::Expr& expr, Asked asked) {
    const bool is_or = expr.op == flow::Op::logical_or;
    const bool each_decides = asked == (is_or ? Asked::ever_true : Asked::ever_false) &&
                              std::none_of(expr.args.begin() + 1, expr.args.end(),
                                           [&](flow::ExprId arg) { return facts_.footprints.has_effects(arg); });
    BeforeAndAfter value = see(expr.args[0], each_decides ? asked : Asked::always);
    for (std::size_t arg = 1; arg < expr.args.size(); ++arg) {
      const bool passes_on = each_decides || arg + 1 == expr.args.size();
      const auto next = [&] { return see(expr.args[arg], passes_on ? asked : Asked::always); };
      const auto decided = [&] { return BeforeAndAfter::within({Value{is_or}, Value{is_or}}); };
      value = is_or ? either(value, decided, next) : either(value, next, decided);
    }
    return value;
  }

  BeforeAndAfter fold(const flow::Expr& expr, Asked asked) {
    if (as_writer_) return BeforeAndAfter::within(expr.range);
    const auto cursor = expr.id<flow::StoreId>();
    const flow::Store& store = graph_.stores[cursor];
    const bool same_start = see(expr.args[0]).same;
    const bool same_end = see(expr.args[1]).same;
    const bool outer = std::exchange(way_differs_, way_differs_ || !same_start || !same_end);
    const auto is_same_for = [&](const BeforeAndAfter& member, Asked of_member) {
      temporaries_[cursor] = member;
      return see(expr.args[2], of_member).same;
    };
    bool same = same_start && same_end;
    if (store.type.unit != turn_.loop.type) {
      same = is_same_for(BeforeAndAfter::within(store.range), for_effects(asked)) && same;
    } else {
      const bool by_unit = asked == Asked::ever_reached || (asked == Asked::ever_true && expr.op == flow::Op::exists);
      same = (by_unit || is_same_for(BeforeAndAfter::unit(store.range, true), Asked::always)) && same;
      same = is_same_for(BeforeAndAfter::unit(store.range, false), Asked::always) && same;
    }
    way_differs_ = outer;
    return BeforeAndAfter::of(expr.range, expr.range, same);
  }

  // Which costs are asked hangs on the start, the limit and the other costs.
  BeforeAndAfter search(const flow::Expr& expr) {
    if (as_writer_) return BeforeAndAfter::within(expr.range);
    const flow::Search& what = graph_.searches[static_cast<std::size_t>(expr.value)];
    for (const flow::StoreId place : {what.left, what.entered}) {
      if (place) temporaries_[place] = BeforeAndAfter::within(graph_.stores[place].range);
    }
    bool same = true;
    for (std::size_t arg = 0; arg < 4; ++arg) same = see(expr.args[arg]).same && same;
    const bool outer = std::exchange(way_differs_, way_differs_ || !same);
    see(expr.args[4]);
    way_differs_ = outer;
    return BeforeAndAfter::of(expr.range, expr.range, same);
  }

  BeforeAndAfter call(const flow::Expr& expr, Asked asked) {
    const flow::Function& function = graph_.functions[expr.id<flow::FunctionId>()];
    std::vector<BeforeAndAfter> args;
    args.reserve(expr.args.size());
    for (const flow::ExprId arg : expr.args) args.push_back(see(arg));
    for (std::size_t arg = 0; arg < args.size(); ++arg) temporaries_[function.params[arg]] = args[arg];
    return see(function.body, asked);
  }

  // A fault that is caught changes the value, and keeps back what would have been noted after it.
  BeforeAndAfter attempt(const flow::Expr& expr, Asked asked) {
    const bool outer = std::exchange(faults_differ_, false);
    const bool same = see(expr.args[0], for_effects(asked)).same;
    const bool cut_differently = std::exchange(faults_differ_, outer);
    if (cut_differently && !facts_.footprints.of(expr.args[0]).notes.empty()) effects_differ_ = true;
    return BeforeAndAfter::of(expr.range, expr.range, same && !cut_differently);
  }

  BeforeAndAfter load(const flow::Expr& expr) {
    const auto id = expr.id<flow::StoreId>();
    const flow::Store& store = graph_.stores[id];
    const BeforeAndAfter differs{expr.range, expr.range, false};
    if (id == turn_.loop.cursor) return BeforeAndAfter::unit(expr.range, as_writer_);
    if (store.role == flow::Store::Role::temporary) return temporaries_.try_emplace(id, differs).first->second;
    const bool outer = std::exchange(in_offset_, true);
    const BeforeAndAfter offset = expr.args.empty() ? BeforeAndAfter() : see(expr.args[0]);
    in_offset_ = outer;
    if (!offset.same) return differs;
    // Only the writer can change such a field, so it has one value from the guards to the write and for the reader.
    const bool steady = store.role != flow::Store::Role::count && !facts_.shared.contains(turn_.original(id)) &&
                        (guard_ == nullptr || !guard_->stale.contains(id));
    const bool has_symbol = steady && (expr.args.empty() || (store.axes.size() == 1 && offset.writer_stride == 1));
    const BeforeAndAfter held = has_symbol ? value_in_this_case(id) : BeforeAndAfter::within(expr.range);
    if (as_writer_ || turn_.original(id) != write_.slots.store) return held;
    if (has_symbol && id == write_.slots.store) return BeforeAndAfter::of(held.before, written_, false);
    Slots read{write_.slots.store, {}, offset.other_stride};
    if (!expr.args.empty() && may_overlap(write_.slots, read)) read.offsets = possible_offsets(graph_, expr.args[0]);
    return may_overlap(write_.slots, read) ? differs : held;
  }

  // A unit of the loop's type has two cases: it is the writer, or it is not.
  BeforeAndAfter value_in_this_case(flow::StoreId id) {
    const flow::Store& store = graph_.stores[id];
    const bool is_unit = store.type.unit == turn_.loop.type;
    const Symbol symbol{id, turn_.owns(id) && !as_writer_};
    if (const auto found = cases_.find(symbol); found != cases_.end())
      return is_unit ? BeforeAndAfter::unit(store.range, found->second == 1)
                     : BeforeAndAfter::within({found->second, found->second});
    const bool is_small =
        !store.type.unit && !symbol.second && store.range.size() <= state_options::most_cases_of_a_value;
    if (!next_split_ && (is_unit || is_small)) next_split_ = {symbol, is_unit ? Interval{0, 1} : store.range};
    return BeforeAndAfter::within(store.range);
  }

  TurnFacts& facts_;
  const UnitTurn& turn_;
  const flow::Graph& graph_;
  const Reader& reader_;
  const Write& write_;
  std::map<Symbol, Value> cases_;
  std::optional<std::pair<Symbol, Interval>> next_split_;
  std::map<flow::StoreId, BeforeAndAfter> temporaries_;
  Interval written_;
  // Whether it is the writer's turn that is being evaluated, just before the write; and then which guard, if any.
  bool as_writer_ = false;
  const Guard* guard_ = nullptr;
  bool in_offset_ = false;
  // Whether the write may decide if the present expression is evaluated at all.
  bool way_differs_ = false;
  bool effects_differ_ = false;
  bool faults_differ_ = false;
};

}  // namespace

bool is_independent(TurnFacts& facts, const Reader& reader, const Write& write) {
  return IndependenceProof(facts, reader, write).holds();
}

}  // namespace ruleproof::symmetry
