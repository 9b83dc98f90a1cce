// The statements at which a run waits for a player or for dice.
#include <utility>

#include "tests/oracle/reference/dice_words.h"
#include "tests/oracle/reference/interpreter.h"

namespace ruleproof::oracle {

void Run::set_binders(const typed::Binders& binders, const Values& tuple) {
  for (std::size_t i = 0; i < tuple.size(); ++i) locals_[binders.list[i].local.index] = tuple[i];
}

void Run::open_question(const typed::Chooser& chooser) {
  if (chooser.kind == typed::Chooser::Kind::outside) question.by = Question::By::outside;
  if (chooser.kind != typed::Chooser::Kind::named) return;
  const Value who = evaluator().value(chooser.who);
  question.chooser = who;
  question.player = book_->enums[book_->exprs[chooser.who].type.enumeration].values[static_cast<std::size_t>(who)];
}

Run::Step Run::offer_values(const typed::Pick& pick) {
  open_question(pick.chooser);
  question.sealed = pick.seats - pick.seat;
  question.options = evaluator().tuples(pick.binders);
  if (question.options.empty()) evaluator().fail_at(book_->stmts[current()].span, "dead-end");
  for (const Value card : pick.drawn ? evaluator().cards_in(pick.binders.list[0].domain.items[0]) : Values())
    question.cards.push_back({card});
  if (pick.random) question.by = Question::By::chance;
  if (pick.random || pick.chooser.kind != typed::Chooser::Kind::nobody) return Pause::choice;
  for (const Values& option : question.options) {
    if (!same_option(pick.binders, question.options[0], option)) seen_->alarms.insert(make_id({"no-chooser", place()}));
  }
  return Pause::choice;
}

// The answer n adds the type's nth value, and 0 ends the picking.
Run::Step Run::offer_one_more(const typed::Pick& pick) {
  if (has(answers_, 0)) {
    Value& chosen = locals_[pick.subset.index] = 0;
    for (const Value nth : std::exchange(answers_, {})) chosen += nth == 0 ? 0 : Value{1} << (nth - 1);
    ++frames_.back().next;
    return std::nullopt;
  }
  std::sort(answers_.begin(), answers_.end());
  open_question(pick.chooser);
  Evaluator eval = evaluator();
  const typed::Binder& binder = pick.binders.list[0];
  const Type& type = book_->locals[pick.subset].members;
  question.options = {{0}};
  for (const Value member : eval.members(type)) {
    const Value nth = member - type.range.lo + 1;
    if (has(answers_, nth) || !has(eval.members(binder.domain), member)) continue;
    locals_[binder.local.index] = member;
    if (!pick.binders.where || eval.value(pick.binders.where) != 0) question.options.push_back({nth});
  }
  if (question.options.size() > 1 && pick.chooser.kind == typed::Chooser::Kind::nobody)
    seen_->alarms.insert(make_id({"no-chooser", place()}));
  return Pause::choice;
}

Run::Step Run::offer_options(const typed::Choose& choose) {
  for (const typed::Option& option : choose.options)
    seen_->at_stake.insert(make_id({"dead-option", place(), option.declared.name}));
  open_question(choose.chooser);
  for (std::size_t i = 0; i < choose.options.size(); ++i) {
    const typed::Option& option = choose.options[i];
    if (option.when && evaluator().value(option.when) == 0) continue;
    seen_->ruled_out.insert(make_id({"dead-option", place(), option.declared.name}));
    question.options.push_back({static_cast<Value>(i)});
  }
  if (question.options.empty()) evaluator().fail_at(book_->stmts[current()].span, "dead-end");
  if (question.options.size() > 1 && choose.chooser.kind == typed::Chooser::Kind::nobody) {
    seen_->alarms.insert(make_id({"no-chooser", place()}));
  }
  return Pause::choice;
}

Run::Step Run::next_item() {
  const Frame& frame = frames_.back();
  if (frame.waiting.empty()) {
    frames_.pop_back();
    return Pause::order_left;
  }
  const typed::Chooser& chooser = as<typed::AnyOrder>(frame.stmt)->chooser;
  open_question(chooser);
  question.options = frame.waiting;
  question.opens_unstated_order = frame.next == 0 && chooser.kind == typed::Chooser::Kind::nobody;
  return Pause::choice;
}

Pause Run::choose(const Values& option) {
  if (frames_.empty()) {
    sweep_args_ = option;
    sweep_chosen_ = true;
    return proceed();
  }
  Frame& frame = frames_.back();
  if (frame.kind == Frame::Kind::triggers) {
    take_trigger(option);
    return proceed();
  }
  if (const auto* order = as<typed::AnyOrder>(frame.stmt)) {
    std::erase(frame.waiting, option);
    ++frame.next;
    if (!order->binders.list.empty()) {
      set_binders(order->binders, option);
      open(order->body);
      return proceed();
    }
    try {
      call(order->body[static_cast<std::size_t>(option[0])]);
    } catch (const Fault&) {
      return Pause::fault;
    }
    return proceed();
  }
  const typed::StmtId id = current();
  if (const auto* pick = as<typed::Pick>(id); as<typed::Roll>(id) || (pick && pick->subset)) {
    answers_.push_back(option[0]);
    return proceed();
  }
  ++frame.next;
  if (const auto* pick = as<typed::Pick>(id)) set_binders(pick->binders, option);
  if (const auto* branches = as<typed::Choose>(id)) open(branches->options[static_cast<std::size_t>(option[0])].body);
  return proceed();
}

Run::Step Run::gather_dice(const typed::Roll& roll) {
  Evaluator eval = evaluator();
  eval.for_each(roll.binders, [&] {
    const Value count = eval.value(roll.count);
    if (count < 0) eval.fail("out-of-range");
    const Value threshold = roll.threshold ? eval.value(roll.threshold) : 0;
    Values die;
    for (Value face = 1; face <= roll.sides; ++face) {
      die.push_back(roll.threshold ? compares(roll.comparison, face, threshold) : face);
    }
    question.dice.insert(question.dice.end(), static_cast<std::size_t>(count), die);
  });
  if (!question.dice.empty()) return Pause::roll;
  locals_[roll.local.index] = 0;
  ++frames_.back().next;
  return std::nullopt;
}

Run::Step Run::follow_dice_words(const typed::Roll& roll) {
  Evaluator eval = evaluator();
  const std::optional<Value> result = play_dice_words(eval, roll, answers_, question);
  if (result) {
    locals_[roll.local.index] = *result;
    answers_.clear();
    ++frames_.back().next;
    return std::nullopt;
  }
  if (question.options.empty()) return Pause::roll;
  open_question(roll.chooser);
  if (roll.chooser.kind == typed::Chooser::Kind::nobody) seen_->alarms.insert(make_id({"no-chooser", place()}));
  return Pause::choice;
}

Pause Run::roll(Value total) {
  if (has_dice_words(*as<typed::Roll>(current()))) {
    answers_.push_back(total);
    return proceed();
  }
  locals_[as<typed::Roll>(current())->local.index] = total;
  ++frames_.back().next;
  return proceed();
}

Run::Step Run::sweep() {
  const auto* ruling = std::get_if<RulingId>(&start_->sweep);
  const auto* table = std::get_if<TableId>(&start_->sweep);
  Evaluator eval = evaluator(ruling != nullptr ? book_->rulings[*ruling].name : book_->tables[*table].name);
  const std::vector<Type> types =
      ruling != nullptr ? eval.types_of(book_->rulings[*ruling].params) : book_->tables[*table].indexes;
  if (!sweep_chosen_ && !types.empty()) {
    question.options = eval.combinations(types);
    return question.options.empty() ? Pause::end : Pause::choice;
  }
  if (ruling != nullptr) eval.ask(*ruling, sweep_args_);
  if (table != nullptr) eval.look_up(*table, sweep_args_);
  return Pause::end;
}

}  // namespace ruleproof::oracle
