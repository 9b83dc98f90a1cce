// `choose`, `may`, uniform picks and `any order`.
#include <utility>

#include "model/base/limits.h"
#include "model/flow/lowering.h"
#include "model/typing/cells.h"

namespace ruleproof::flow {

Choice Lowering::choice_by(const typed::Chooser& chooser, Choice::Of of) {
  if (chooser.kind == typed::Chooser::Kind::named) {
    return {Choice::By::named, of, values_.lower(chooser.who), book_.exprs[chooser.who].type.enumeration};
  }
  return {chooser.kind == typed::Chooser::Kind::outside ? Choice::By::outside : Choice::By::nobody, of};
}

ChoiceBinder Lowering::choice_binder(LocalId id, const Members& members) {
  const typed::Local& local = book_.locals[id];
  ChoiceBinder binder{{}, members.lo, members.hi, members.items};
  Interval range = local.type.range;
  if (members.lo) {
    range = {b_.range(members.lo).lo, b_.range(members.hi).hi};
  } else if (members.items.empty()) {
    binder = {{}, b_.constant(1), b_.constant(0)};
  } else {
    range = b_.range(members.items[0]);
    for (const ExprId item : members.items) range = hull(range, b_.range(item));
  }
  binder.store = b_.scalar(Store::Role::local, range, local.type, local.name);
  declare(id, b_.load(binder.store));
  return binder;
}

void Lowering::note_unowned(const std::function<ExprId()>& several) {
  const ProbeId probe = probes_.at(Kind::no_chooser, book_.routines[stage_], b_.place);
  const ExprId real_choice = values_.silently(several, 0);
  emit_effect(b_.when(real_choice, b_.note(probe, b_.place)));
}

void Lowering::lower(const typed::Pick& what) {
  if (what.subset) return lower_subset(what);
  Choice choice = choice_by(what.chooser, Choice::Of::values);
  choice.seat = what.seat;
  choice.seats = what.seats;
  if (what.random) choice.by = Choice::By::chance;
  if (choice.by == Choice::By::nobody) note_unowned([&] { return several_options(what.binders); });
  bool never_empty = !what.binders.where;
  // The choice runs over all that a subset or a pile could hold, and nothing may be worked out for those that it does
  // not.
  std::vector<ExprId> legal;
  const auto for_members_only = [&](ExprId value) {
    return legal.empty() || b_.quiet(value) ? value
                                            : b_.conditional(b_.all_of(legal), value, b_.constant(b_.range(value).lo));
  };
  for (const typed::Binder& binder : what.binders.list) {
    const Members members = values_.members(binder.domain, for_members_only);
    never_empty =
        never_empty && (members.lo ? b_.range(members.lo).hi <= b_.range(members.hi).lo : !members.items.empty());
    choice.binders.push_back(choice_binder(binder.local, members));
    if (members.admits) legal.push_back(members.admits(values_.bound(binder.local)));
    if (what.drawn) choice.weight = values_.held(binder.domain.items[0], values_.bound(binder.local));
  }
  never_empty = never_empty && legal.empty();
  if (what.binders.where) legal.push_back(values_.lower(what.binders.where));
  choice.where = b_.all_of(legal);
  if (!never_empty) choice.dead_end = probes_.at(Kind::dead_end, book_.routines[stage_], b_.place);
  emit(std::move(choice));
}

// Members are picked one at a time, so that no order of the units shows, and no list of all subsets is made. Option 0
// ends it, and option n is the type's nth value: for a unit, `none` and that unit.
void Lowering::lower_subset(const typed::Pick& what) {
  const typed::Local& subset = book_.locals[what.subset];
  const typed::Binder& binder = what.binders.list[0];
  const Type& type = subset.members;
  const auto may_join = [&](ExprId member) {
    values_.bind(binder.local, member);
    const bool is_whole = binder.domain.kind == typed::Domain::Kind::whole;
    return b_.all_of({is_whole ? b_.constant(1) : values_.is_member(member, binder.domain),
                      what.binders.where ? values_.lower(what.binders.where) : b_.constant(1)});
  };
  const Members all = values_.every_value(type);
  Choice choice = choice_by(what.chooser, Choice::Of::subset);
  if (choice.by == Choice::By::nobody) note_unowned([&] { return values_.fold(Op::exists, all, type, may_join); });
  const auto last = static_cast<Value>(type.range.size());
  Type options = type.unit ? type : Type();
  options.range = {0, last};
  if (!type.unit) choice.labels = {"none"};
  for (Value n = 0; n < last && !type.unit; ++n) choice.labels.push_back(show_value(book_, type, type.range.lo + n));
  const StoreId marks = values_.add_subset(type, subset.name);
  const StoreId option = b_.scalar(Store::Role::local, options.range, options, subset.name);
  choice.binders = {{option, b_.constant(0), type.unit ? all.hi : b_.constant(last)}};
  const auto member = [&](Prelude& prelude) {
    const ExprId nth = b_.narrow(b_.load(option), {1, last}, prelude);
    return type.unit ? nth : b_.share(b_.binary(Op::add, b_.binary(Op::subtract, nth, 1), type.range.lo), prelude);
  };
  Prelude offering;
  const ExprId offered = member(offering);
  const ExprId is_open = b_.all_of({b_.logical_not(values_.is_marked(marks, type.range, offered)), may_join(offered)});
  choice.where = b_.any_of({b_.binary(Op::equal, b_.load(option), 0), b_.sequence(offering, is_open)});

  emit(Fill{marks});
  const NodeId head = emit(Mark{Mark::Kind::loop});
  emit(std::move(choice));
  const Exit finished = emit_branch(b_.binary(Op::not_equal, b_.load(option), 0));
  Prelude marking;
  const ExprId offset = b_.binary(Op::subtract, member(marking), all.lo);
  emit(Assign{marks, b_.sequence(marking, offset), b_.constant(1)});
  jump_to(head);
  open_ = {finished};
  declare(what.subset, b_.load(marks, b_.constant(0)));
}

void Lowering::dispatch(StoreId picked, std::size_t count, const std::function<void(std::size_t)>& item) {
  Exits done;
  for (std::size_t i = 0; i < count; ++i) {
    const Exits others =
        i + 1 < count ? Exits{emit_branch(b_.binary(Op::equal, b_.load(picked), static_cast<Value>(i)))} : Exits();
    item(i);
    done.insert(done.end(), open_.begin(), open_.end());
    open_ = others;
  }
  join(done);
}

void Lowering::lower(const typed::Choose& what) {
  const typed::Routine& subject = book_.routines[stage_];
  Choice choice = choice_by(what.chooser, Choice::Of::options);
  auto allowed = [&](const typed::Option& option) { return option.when ? values_.lower(option.when) : b_.constant(1); };
  Prelude reached;
  std::vector<ExprId> offers;
  for (const typed::Option& option : what.options) {
    reached.push_back(b_.note(probes_.choice_reached(subject, option), b_.place));
    const ExprId offered =
        b_.sequence({b_.note(probes_.offered(subject, option), option.declared.span)}, b_.constant(1));
    offers.push_back(b_.all_of({allowed(option), offered}));
    choice.labels.push_back(option.declared.name);
  }
  emit_effect(b_.sequence(reached, b_.constant(0)));
  if (choice.by == Choice::By::nobody) {
    note_unowned([&] {
      ExprId count = b_.constant(0);
      for (const typed::Option& option : what.options) count = b_.binary(Op::add, count, allowed(option));
      return b_.binary(Op::less, b_.constant(1), count);
    });
  }
  const auto last = static_cast<Value>(offers.size()) - 1;
  const StoreId picked = b_.scalar(Store::Role::local, {0, last}, {}, "option");
  choice.binders = {{picked, b_.constant(0), b_.constant(last)}};
  choice.where = b_.select(b_.load(picked), offers);
  if (std::all_of(what.options.begin(), what.options.end(),
                  [](const typed::Option& option) { return static_cast<bool>(option.when); })) {
    choice.dead_end = probes_.at(Kind::dead_end, subject, b_.place);
  }
  emit(std::move(choice));
  dispatch(picked, offers.size(), [&](std::size_t i) { lower_block(what.options[i].body); });
}

void Lowering::lower(const typed::AnyOrder& what) {
  if (what.binders.list.empty() && what.body.empty()) return;
  Order order{emit(Mark{Mark::Kind::order_begin})};
  if (what.binders.list.empty()) {
    order_items(what, order);
  } else {
    order_members(what, order);
  }
  order.end = emit(Mark{Mark::Kind::order_end});
  entry_.orders.push_back(order);
}

void Lowering::order_items(const typed::AnyOrder& what, Order& order) {
  const std::size_t count = what.body.size();
  const auto last = static_cast<Value>(count) - 1;
  const StoreId done =
      b_.add_store({.role = Store::Role::local, .name = "done", .size = count, .axes = {{count}}, .range = {0, 1}});
  emit(Fill{done});
  const NodeId head = emit(Mark{Mark::Kind::loop});
  Choice choice = choice_by(what.chooser, Choice::Of::order);
  std::vector<ExprId> waiting;
  for (std::size_t i = 0; i < count; ++i) {
    waiting.push_back(b_.logical_not(b_.load(done, b_.constant(static_cast<Value>(i)))));
    choice.labels.push_back(book_.routines[std::get<typed::Do>(book_.stmts[what.body[i]].what).routine].name);
  }
  const Exit finished = emit_branch(b_.any_of(waiting));
  const StoreId picked = b_.scalar(Store::Role::local, {0, last}, {}, "item");
  choice.binders = {{picked, b_.constant(0), b_.constant(last)}};
  choice.where = b_.logical_not(b_.load(done, b_.load(picked)));
  order.choice = emit(std::move(choice));
  emit(Assign{done, b_.load(picked), b_.constant(1)});
  dispatch(picked, count, [&](std::size_t i) { lower_statement(what.body[i]); });
  jump_to(head);
  open_ = {finished};
}

void Lowering::order_members(const typed::AnyOrder& what, Order& order) {
  Choice choice = choice_by(what.chooser, Choice::Of::order);
  const NodeId clear = emit(Fill{});
  // The array of waiting members takes its shape from the intervals of the binders, which only their loops can tell.
  std::vector<Type> axes;
  StoreId waiting;
  for_members(what.binders, 0, [&] {
    Store store{.role = Store::Role::local, .name = "waiting", .range = {0, 1}};
    std::vector<ExprId> member;
    for (const typed::Binder& binder : what.binders.list) {
      member.push_back(values_.bound(binder.local));
      Type type = binder.domain.type;
      if (type.unit && type.range.lo == 0)
        b_.refuse("a member of this `any order` could be `none`: go over the type of unit, with a `where`");
      if (!type.unit) type.range = b_.range(member.back());
      store.size *= std::min<std::uint64_t>(type.range.size(), limits::cells + 1);
      if (store.size > (book_.widened ? limits::widened_cells : limits::cells))
        b_.refuse(beyond_limit(limits::cells, "state cells"));
      store.axes.push_back({type.range.size(), type.unit});
      axes.push_back(type);
    }
    waiting = b_.add_store(std::move(store));
    emit(Assign{waiting, values_.offset(axes, member), b_.constant(1)});
  });
  std::get<Fill>(b_.graph.nodes[clear].what).store = waiting;

  const NodeId head = emit(Mark{Mark::Kind::loop});
  const Exit finished = emit_branch(values_.fold(Op::exists, axes, [&](const std::vector<ExprId>& member) {
    return b_.load(waiting, values_.offset(axes, member));
  }));
  const std::size_t visible_before = visible_.size();
  std::vector<ExprId> picked;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    choice.binders.push_back(choice_binder(what.binders.list[i].local, values_.every_value(axes[i])));
    picked.push_back(values_.bound(what.binders.list[i].local));
  }
  choice.where = b_.load(waiting, values_.offset(axes, picked));
  order.choice = emit(std::move(choice));
  emit(Assign{waiting, values_.offset(axes, picked), b_.constant(0)});
  lower_block(what.body);
  visible_.resize(visible_before);
  jump_to(head);
  open_ = {finished};
}

}  // namespace ruleproof::flow
