// `announce`.
//
// One that stands in no trigger becomes a loop, which takes a trigger from those that wait and runs it, until none is
// left. Every trigger that can follow is inlined in that loop once, and an `announce` within them only adds to those
// that wait: so triggers can answer each other without recursion. What waits is a count for each trigger and each
// value of its arguments, which has no order that could tell equal states, or like units, apart.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/base/limits.h"
#include "model/flow/lowering.h"
#include "model/typing/events.h"

namespace ruleproof::flow {

class Lowering::Triggers {
 public:
  Triggers(Lowering& lowering, const typed::Announce& first, const std::vector<ExprId>& args)
      : l_(lowering), book_(l_.book_), b_(l_.b_), values_(l_.values_), first_(first), first_args_(args) {
    const std::vector<const typed::Announce*> echoes = typed::echoes_of(book_, first.event);
    most_ = static_cast<Value>(typed::most_set_off(book_, first.event, limits::waiting_triggers + 1));
    std::set<EventId> echoed;
    voices_.push_back(voice_of(first.chooser));
    for (const typed::Announce* echo : echoes) {
      echoed.insert(echo->event);
      if (echo->chooser.kind == typed::Chooser::Kind::nobody) continue;
      handed_on_ = true;
      if (position_of(echo->chooser) == voices_.size()) voices_.push_back(voice_of(echo->chooser));
    }
    if (!echoed.contains(first.event)) add_queues(first.event, false);
    for (const EventId event : echoed) add_queues(event, true);
    std::ranges::sort(queues_, {}, [this](const Queue& queue) { return book_.routines[queue.trigger].name; });
  }

  void run(ExprId who) {
    seat(who);
    for (const Queue& queue : queues_) {
      for (const Tally& tally : queue.tallies) l_.emit(Fill{tally.store});
    }
    add(first_, first_args_, {});
    if (queues_.empty()) return;
    const IdVector<LocalId, ExprId> bindings = values_.bindings();
    l_.triggers_ = this;
    const NodeId head = l_.emit(Mark{Mark::Kind::loop});
    std::vector<ExprId> waits;
    std::vector<std::string> names;
    for (const Queue& queue : queues_) {
      waits.push_back(over(queue, Op::exists, [&](ExprId count) { return any(count); }));
      names.push_back(book_.routines[queue.trigger].name);
    }
    const Exit finished = l_.emit_branch(b_.any_of(waits));
    const auto last = static_cast<Value>(queues_.size()) - 1;
    const StoreId picked = b_.scalar(Store::Role::local, {0, last}, {}, "trigger");
    if (last > 0) {
      ExprId options = b_.constant(0);
      for (const ExprId one : waits) options = b_.binary(Op::add, options, one);
      ask({.binders = {{picked, b_.constant(0), b_.constant(last)}},
           .where = b_.select(b_.load(picked), waits),
           .labels = std::move(names)},
          options);
    }
    l_.dispatch(picked, queues_.size(), [&](std::size_t index) { run_next(queues_[index]); });
    l_.jump_to(head);
    l_.open_ = {finished};
    l_.triggers_ = nullptr;
    // A trigger may have run the very step that this `announce` stands in.
    values_.rebind(bindings);
    if (orders_.empty()) return;
    const NodeId end = l_.emit(Mark{Mark::Kind::order_end});
    for (const Order& order : orders_) l_.entry_.orders.push_back({order.begin, order.choice, end});
  }

  void add(const typed::Announce& what, const std::vector<ExprId>& args, ExprId who) {
    const std::vector<ExprId> answers = l_.answers_to(what, args);
    if (most_ > static_cast<Value>(limits::waiting_triggers)) refuse_too_many(what.event, answers);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const RoutineId trigger = book_.events[what.event].triggers[i];
      const Exit passed_over = l_.emit_branch(answers[i]);
      const Queue& queue = *std::ranges::find(queues_, trigger, &Queue::trigger);
      count(queue, fitted(queue, args), Op::add);
      if (l_.triggers_ != nullptr) hand_on(what.chooser, who);
      l_.open_.push_back(passed_over);
    }
  }

 private:
  // The counts for the arguments in which just these optional units are `none`.
  struct Tally {
    std::vector<bool> none;
    std::vector<Type> axes;
    StoreId store;
  };
  struct Queue {
    RoutineId trigger;
    // Of the parameters. Empty if it can only wait with the arguments of the first `announce`.
    std::vector<Type> types;
    bool echoed = false;
    std::vector<Tally> tallies;
  };
  // A kind of chooser.
  struct Voice {
    Choice::By by = Choice::By::nobody;
    Type type;
    ExprId who;
    StoreId store;
  };

  Voice voice_of(const typed::Chooser& chooser) const {
    if (chooser.who) return {Choice::By::named, book_.exprs[chooser.who].type};
    return {chooser.kind == typed::Chooser::Kind::outside ? Choice::By::outside : Choice::By::nobody};
  }

  std::size_t position_of(const typed::Chooser& chooser) const {
    const Voice wanted = voice_of(chooser);
    const auto found = std::ranges::find_if(voices_, [&](const Voice& voice) {
      return voice.by == wanted.by && voice.type.enumeration == wanted.type.enumeration;
    });
    return static_cast<std::size_t>(found - voices_.begin());
  }

  void seat(ExprId who) {
    voices_[0].who = who;
    if (!handed_on_) return;
    voice_ = b_.scalar(Store::Role::local, {0, static_cast<Value>(voices_.size()) - 1}, {}, "kind of chooser");
    l_.emit(Assign{voice_, {}, b_.constant(0)});
    for (Voice& voice : voices_) {
      if (voice.by != Choice::By::named) continue;
      voice.store = b_.scalar(Store::Role::local, voice.type.range, voice.type, "chooser");
      l_.emit(Assign{voice.store, {}, voice.who ? voice.who : b_.constant(0)});
      voice.who = b_.load(voice.store);
    }
  }

  void hand_on(const typed::Chooser& chooser, ExprId who) {
    if (chooser.kind == typed::Chooser::Kind::nobody) return;
    const std::size_t position = position_of(chooser);
    l_.emit(Assign{voice_, {}, b_.constant(static_cast<Value>(position))});
    if (who) l_.emit(Assign{voices_[position].store, {}, who});
  }

  void add_queues(EventId id, bool echoed) {
    const typed::Event& event = book_.events[id];
    Queue queue{.echoed = echoed};
    std::vector<Tally> shapes(1);
    for (const LocalId param : echoed ? event.params : std::vector<LocalId>()) {
      Type type = book_.locals[param].type;
      if (type.open) type.range = l_.argument_ranges_[param];
      queue.types.push_back(type);
      const bool optional = type.unit && type.range.lo == 0;
      if (optional) type.range.lo = 1;
      for (Tally& shape : std::exchange(shapes, {})) {
        if (optional) shapes.emplace_back(shape).none.push_back(true);
        shape.none.push_back(false);
        shape.axes.push_back(type);
        if (type.range.size() > 0) shapes.push_back(std::move(shape));
      }
      if (shapes.size() > limits::cells) refuse_arguments(event);
    }
    for (const RoutineId trigger : event.triggers) {
      queue.trigger = trigger;
      queue.tallies = shapes;
      std::size_t cells = 0;
      for (Tally& tally : queue.tallies) {
        Store store{.role = Store::Role::local, .name = "waiting", .range = {0, echoed ? most_ : 1}};
        for (const Type& axis : tally.axes) {
          store.size =
              std::min(store.size * std::min<std::size_t>(axis.range.size(), limits::cells + 1), limits::cells + 1);
          store.axes.push_back({axis.range.size(), axis.unit});
        }
        cells += store.size;
        if (cells > limits::cells) refuse_arguments(event);
        tally.store = b_.add_store(std::move(store));
      }
      queues_.push_back(queue);
    }
  }

  [[noreturn]] void refuse_arguments(const typed::Event& event) {
    b_.place = event.span;
    b_.refuse(beyond_limit(limits::cells, "combinations of arguments for an event that a trigger announces") +
              ": give its parameters narrower ranges");
  }

  ExprId all_waiting() {
    if (all_waiting_) return all_waiting_;
    all_waiting_ = b_.constant(0);
    for (const Queue& queue : queues_)
      all_waiting_ = b_.binary(Op::add, all_waiting_, over(queue, Op::sum, [](ExprId count) { return count; }));
    return all_waiting_;
  }

  void refuse_too_many(EventId event, const std::vector<ExprId>& answers) {
    if (answers.empty()) return;
    ExprId total = l_.triggers_ != nullptr ? all_waiting() : b_.constant(0);
    for (const ExprId answer : answers) total = b_.binary(Op::add, total, answer);
    const ExprId full = b_.binary(Op::less, b_.constant(limits::waiting_triggers), total);
    if (b_.known(full) == 0) return;
    const std::vector<ExprId> shown{b_.constant(static_cast<Value>(Overrun::triggers)), b_.constant(event.index)};
    l_.emit_effect(b_.when(full, values_.fault(Kind::out_of_range, b_.place, shown)));
  }

  // An `int` has the interval that its arguments had when the book was last lowered. Where that proves too narrow,
  // any value will do, as the book is lowered again.
  std::vector<ExprId> fitted(const Queue& queue, std::vector<ExprId> args) {
    const typed::Event& event = book_.events[book_.routines[queue.trigger].event];
    for (std::size_t i = 0; i < queue.types.size(); ++i) {
      if (!queue.types[i].open || queue.types[i].range.contains(b_.range(args[i]))) continue;
      Interval& range = l_.argument_ranges_[event.params[i]];
      range = hull(range, b_.range(args[i]));
      l_.widened_ = event.params[i];
      args[i] = b_.constant(queue.types[i].range.lo);
    }
    return args;
  }

  ExprId any(ExprId count) { return b_.binary(Op::less, b_.constant(0), count); }

  // Whether these arguments are counted in this tally, and if so where.
  std::pair<ExprId, ExprId> place_in(const Tally& tally, const Queue& queue, const std::vector<ExprId>& args) {
    std::vector<ExprId> fits;
    std::vector<ExprId> indexes;
    Prelude prelude;
    for (std::size_t i = 0; i < queue.types.size(); ++i) {
      const bool optional = queue.types[i].unit && queue.types[i].range.lo == 0;
      if (optional) fits.push_back(b_.binary(tally.none[i] ? Op::equal : Op::not_equal, args[i], 0));
      if (!tally.none[i])
        indexes.push_back(optional ? b_.narrow(args[i], tally.axes[indexes.size()].range, prelude) : args[i]);
    }
    const ExprId offset = values_.offset(tally.axes, indexes);
    return {b_.all_of(fits), offset ? b_.sequence(prelude, offset) : offset};
  }

  ExprId over(const Queue& queue, Op op, const std::function<ExprId(ExprId)>& each) {
    ExprId total = b_.constant(0);
    for (const Tally& tally : queue.tallies) {
      const ExprId part = values_.fold(op, tally.axes, [&](const std::vector<ExprId>& indexes) {
        return each(b_.load(tally.store, values_.offset(tally.axes, indexes)));
      });
      total = op == Op::sum ? b_.binary(Op::add, total, part) : b_.any_of({total, part});
    }
    return total;
  }

  void count(const Queue& queue, const std::vector<ExprId>& args, Op op) {
    for (const Tally& tally : queue.tallies) {
      const auto [fits, offset] = place_in(tally, queue, args);
      const Exits elsewhere = b_.known(fits) == 1 ? Exits() : Exits{l_.emit_branch(fits)};
      const ExprId stepped = b_.binary(op, b_.load(tally.store, offset), 1);
      const ExprId value = !queue.echoed   ? b_.constant(op == Op::add ? 1 : 0)
                           : op == Op::add ? b_.binary(Op::min, stepped, most_)
                                           : b_.binary(Op::max, stepped, 0);
      l_.emit(Assign{tally.store, offset, value});
      l_.join(elsewhere);
    }
  }

  // Puts a choice to whoever has the say.
  void ask(Choice choice, ExprId options) {
    choice.of = Choice::Of::trigger;
    l_.dispatch(voice_, voices_.size(), [&](std::size_t position) {
      const Voice& voice = voices_[position];
      choice.by = voice.by;
      choice.who = voice.who;
      choice.who_enum = voice.type.enumeration;
      if (voice.by != Choice::By::nobody) {
        l_.emit(choice);
        return;
      }
      const Exit alone = l_.emit_branch(b_.binary(Op::less, b_.constant(1), options));
      const NodeId begin = l_.emit(Mark{Mark::Kind::order_begin});
      l_.open_.push_back(alone);
      orders_.push_back({begin, l_.emit(choice)});
    });
  }

  void run_next(const Queue& queue) {
    const typed::Routine& trigger = book_.routines[queue.trigger];
    std::vector<ExprId> args = queue.echoed ? std::vector<ExprId>() : first_args_;
    Choice choice{.where = b_.constant(0), .trigger = queue.trigger};
    for (const Type& type : queue.types) {
      const Members all = values_.every_value(type);
      const StoreId store =
          b_.scalar(Store::Role::local, type.range, type, book_.locals[trigger.params[args.size()]].name);
      choice.binders.push_back({store, all.lo, all.hi});
      args.push_back(b_.load(store));
    }
    if (!queue.types.empty()) {
      for (const Tally& tally : queue.tallies) {
        const auto [fits, offset] = place_in(tally, queue, args);
        choice.where = b_.any_of({choice.where, b_.all_of({fits, any(b_.load(tally.store, offset))})});
      }
      ask(std::move(choice), over(queue, Op::sum, [&](ExprId count) { return any(count); }));
    }
    count(queue, args, Op::subtract);
    l_.run(queue.trigger, args, false);
  }

  Lowering& l_;
  const typed::Book& book_;
  Builder& b_;
  Values& values_;
  const typed::Announce& first_;
  const std::vector<ExprId>& first_args_;
  // That can be set off in all, up to one beyond the limit.
  Value most_ = 0;
  // By the names of their triggers.
  std::vector<Queue> queues_;
  ExprId all_waiting_;
  // The first is that of the first `announce`. If the say can be handed on, `voice_` holds which has it.
  std::vector<Voice> voices_;
  bool handed_on_ = false;
  StoreId voice_;
  std::vector<Order> orders_;
};

// For each trigger of the event, whether it is set off.
std::vector<ExprId> Lowering::answers_to(const typed::Announce& what, const std::vector<ExprId>& args) {
  std::vector<ExprId> answers;
  for (const RoutineId id : book_.events[what.event].triggers) {
    const typed::Routine& trigger = book_.routines[id];
    // This may be the trigger that is being lowered.
    const std::vector<ExprId> outer = values_.bound(trigger.params);
    for (std::size_t i = 0; i < args.size(); ++i) values_.bind(trigger.params[i], args[i]);
    answers.push_back(trigger.when ? keep(values_.lower(trigger.when)) : b_.constant(1));
    for (std::size_t i = 0; i < args.size(); ++i) {
      if (outer[i]) values_.bind(trigger.params[i], outer[i]);
    }
  }
  std::vector<ExprId> shown = args;
  shown.insert(shown.end(), answers.begin(), answers.end());
  emit_effect(b_.note(probes_.announced(what.event), b_.place, {}, shown));
  return answers;
}

void Lowering::lower(const typed::Announce& what) {
  const std::vector<ExprId> args = arguments(book_.events[what.event].params, what.args);
  const ExprId who =
      what.chooser.who ? keep(values_.lower(what.chooser.who), book_.exprs[what.chooser.who].type) : ExprId();
  if (triggers_ != nullptr) return triggers_->add(what, args, who);
  const std::vector<RoutineId>& own = book_.events[what.event].triggers;
  if (own.size() != 1 || !typed::announcements_in(book_, own[0]).empty()) return Triggers(*this, what, args).run(who);
  const Exit passed_over = emit_branch(answers_to(what, args)[0]);
  run(own[0], args, false);
  open_.push_back(passed_over);
}

// Each round carries the intervals at least one event further.
Graph Lowering::lower_again() {
  constexpr std::size_t most_rounds = 16;
  if (round_ == most_rounds) {
    b_.place = book_.locals[widened_].span;
    b_.refuse(fmt::format("triggers pass `{}` on without a bound: give it a range in place of `int`, such as `0..10`",
                          book_.locals[widened_].name));
  }
  Lowering again(sources_, book_);
  again.argument_ranges_ = std::move(argument_ranges_);
  again.round_ = round_ + 1;
  b_.graph = {};
  return again.lower();
}

}  // namespace ruleproof::flow
