// Moves of cards, and triggers.
#include <algorithm>

#include "model/typing/cards.h"
#include "tests/oracle/reference/interpreter.h"

namespace ruleproof::oracle {

std::size_t Evaluator::pile_cell(typed::ExprId pile) {
  locals[typed::kind_binder(book, pile).local.index] = 0;
  return cell(typed::kind_cell(book, pile));
}

Values Evaluator::cards_in(typed::ExprId pile) {
  const std::size_t first = pile_cell(pile);
  Values cards;
  for (const Value kind : members(typed::kind_binder(book, pile).domain.type))
    cards.insert(cards.end(), static_cast<std::size_t>((*cells)[first + static_cast<std::size_t>(kind)]), kind);
  return cards;
}

void Run::move(const typed::Move& move) {
  Evaluator eval = evaluator();
  const Values cards = move.card ? Values{eval.value(move.card)} : eval.cards_in(move.from);
  const std::size_t from = eval.pile_cell(move.from);
  const std::size_t to = eval.pile_cell(move.to);
  for (const Value card : cards) {
    const auto kind = static_cast<std::size_t>(card);
    if (cells_[from + kind] == 0)
      eval.fail("out-of-range", book_->variables[typed::kind_cell(*book_, move.from).id<VariableId>()].name);
    --cells_[from + kind];
    ++cells_[to + kind];
    if (from != to) note_change();
  }
}

// What waits is a list with an entry for each time that a trigger is to run: the trigger, and then its arguments.
void Run::announce(typed::StmtId id, const typed::Announce& announce) {
  Evaluator eval = evaluator();
  const typed::Event& event = book_->events[announce.event];
  const Values args = eval.arguments(event.params, announce.args);
  const Value who = announce.chooser.who ? eval.value(announce.chooser.who) : 0;
  std::vector<Values> set_off;
  for (const RoutineId trigger : event.triggers) {
    const typed::Routine& routine = book_->routines[trigger];
    const Values outer = locals_;
    eval.bind(routine.params, args);
    const bool holds = !routine.when || eval.value(routine.when) != 0;
    locals_ = outer;
    if (!holds) continue;
    Values& entry = set_off.emplace_back(args);
    entry.insert(entry.begin(), trigger.index);
  }
  if (set_off.empty()) return;
  auto frame = std::ranges::find(frames_, Frame::Kind::triggers, &Frame::kind);
  const bool is_first = frame == frames_.end();
  if ((is_first ? 0 : frame->waiting.size()) + set_off.size() > 16) eval.fail("out-of-range");
  if (is_first) {
    Frame first{.kind = Frame::Kind::triggers, .stmt = id};
    for (std::size_t i = 0; i < frames_.size(); ++i) {
      for (const LocalId local : declared(i)) first.domains.push_back({local.index, locals_[local.index]});
    }
    frame = frames_.insert(frame, first);
  }
  frame->waiting.insert(frame->waiting.end(), set_off.begin(), set_off.end());
  const auto name = [&](const Values& entry) -> const std::string& {
    return book_->routines[RoutineId(static_cast<std::size_t>(entry[0]))].name;
  };
  std::sort(frame->waiting.begin(), frame->waiting.end(),
            [&](const Values& a, const Values& b) { return std::tie(name(a), a) < std::tie(name(b), b); });
  if (announce.chooser.kind == typed::Chooser::Kind::nobody) return;
  const bool named = announce.chooser.kind == typed::Chooser::Kind::named;
  frame->say = named ? Values{book_->exprs[announce.chooser.who].type.enumeration.index, who} : Values{0};
}

// First the trigger is picked, and then its arguments. `next` is 0, or 1 more than the trigger that was picked.
Run::Step Run::next_trigger() {
  Frame& frame = frames_.back();
  // A trigger may have run a routine that was already running.
  for (const Values& local : frame.domains) locals_[static_cast<std::size_t>(local[0])] = local[1];
  if (frame.waiting.empty()) {
    frames_.pop_back();
    return Pause::order_left;
  }
  for (const Values& entry : frame.waiting) {
    if (frame.next != 0 && entry[0] != frame.next - 1) continue;
    const Values option = frame.next == 0 ? Values{entry[0]} : Values(entry.begin() + 1, entry.end());
    if (!has(question.options, option)) question.options.push_back(option);
  }
  if (question.options.size() == 1) {
    take_trigger(Values(question.options[0]));
    question = {};
    return Pause::loop;
  }
  question.among_triggers = frame.next;
  question.opens_unstated_order = frame.say.empty();
  if (frame.say.size() == 1) question.by = Question::By::outside;
  if (frame.say.size() == 2) {
    question.chooser = frame.say[1];
    question.player =
        book_->enums[EnumId(static_cast<std::size_t>(frame.say[0]))].values[static_cast<std::size_t>(frame.say[1])];
  }
  return Pause::choice;
}

void Run::take_trigger(const Values& option) {
  Frame& frame = frames_.back();
  if (frame.next == 0) {
    frame.next = option[0] + 1;
    return;
  }
  Values entry = option;
  entry.insert(entry.begin(), std::exchange(frame.next, 0) - 1);
  frame.waiting.erase(std::ranges::find(frame.waiting, entry));
  enter({}, RoutineId(static_cast<std::size_t>(entry[0])), option);
}

}  // namespace ruleproof::oracle
