#include "tests/oracle/reference/interpreter.h"

#include "model/typing/cells.h"
#include "tests/oracle/reference/dice_words.h"
#include "tests/oracle/reference/mentions.h"

namespace ruleproof::oracle {

Run::Run(const typed::Book& book, const Start& start, Seen& seen)
    : book_(&book), start_(&start), seen_(&seen), locals_(book.locals.size()) {}

std::string_view Run::place() const {
  for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame) {
    if (frame->routine && book_->routines[frame->routine].kind != typed::Routine::Kind::procedure) {
      return book_->routines[frame->routine].name;
    }
  }
  return book_->routines[start_->play].name;
}

Evaluator Run::evaluator(std::string_view place) {
  return {*book_, start_->readings, &cells_, locals_, seen_, place.empty() ? this->place() : place};
}

typed::StmtId Run::current() const { return (*frames_.back().block)[static_cast<std::size_t>(frames_.back().next)]; }

// No jump passes a declaration, so a block has declared all that stands above its next statement.
std::vector<LocalId> Run::declared(std::size_t frame) const {
  const Frame& here = frames_[frame];
  if (here.routine) return book_->routines[here.routine].params;
  std::vector<LocalId> locals;
  const auto add = [&](const typed::Binders& binders) {
    for (const typed::Binder& binder : binders.list) locals.push_back(binder.local);
  };
  if (const auto* loop = as<typed::For>(here.stmt)) add(loop->binders);
  if (const auto* order = as<typed::AnyOrder>(here.stmt); order && frame + 1 < frames_.size()) add(order->binders);
  for (std::size_t i = 0; here.block && i < static_cast<std::size_t>(here.next); ++i) {
    const typed::StmtId id = (*here.block)[i];
    if (const auto* let = as<typed::Let>(id)) locals.push_back(let->local);
    if (const auto* roll = as<typed::Roll>(id)) locals.push_back(roll->local);
    if (const auto* pick = as<typed::Pick>(id); pick && pick->subset) locals.push_back(pick->subset);
    if (const auto* pick = as<typed::Pick>(id); pick && !pick->subset) add(pick->binders);
  }
  return locals;
}

Values Run::key() const {
  Values key = cells_;
  const auto add = [&](const Values& list) {
    key.push_back(static_cast<Value>(list.size()));
    key.insert(key.end(), list.begin(), list.end());
  };
  key.insert(key.end(), {finished_, signals.empty()});
  add(answers_);
  for (std::size_t i = 0; i < frames_.size(); ++i) {
    const Frame& frame = frames_[i];
    const bool has_statements = frame.block != nullptr && !frame.block->empty();
    key.insert(key.end(),
               {static_cast<Value>(frame.kind), has_statements ? frame.block->front().index : frame.stmt.index,
                frame.next, static_cast<Value>(frame.waiting.size())});
    for (const Values& list : frame.domains) add(list);
    for (const Values& list : frame.waiting) add(list);
    add(frame.old_cells);
    add(frame.say);
    for (const LocalId local : declared(i)) key.push_back(locals_[local.index]);
  }
  return key;
}

Pause Run::begin(const Values& setup) {
  cells_ = setup;
  if (const Step refusal = admit()) return *refusal;
  admitted_ = true;
  if (start_->sweep.index() != 0) return proceed();
  seen_->ruled_out.insert("no-setup:" + book_->routines[start_->play].name);
  frames_.push_back({.kind = Frame::Kind::routine, .routine = start_->play});
  open(book_->routines[start_->play].body);
  checkpoint();
  return signals.empty() ? proceed() : Pause::checkpoint;
}

Run::Step Run::admit() {
  Seen met;
  Evaluator eval = evaluator();
  eval.seen = &met;
  bool faulty = false;
  for (const typed::Assumption& assumption : book_->assumptions) {
    if (!applies(assumption.play)) continue;
    const std::optional<Value> holds = eval.attempt(assumption.condition);
    if (holds == 0) return Pause::rejected;
    faulty = faulty || !holds;
  }
  // What the assumptions meet belongs to the play, and a sweep just goes without the set-up.
  if (start_->sweep.index() != 0) return faulty ? Step(Pause::rejected) : std::nullopt;
  seen_->add(met);
  return faulty ? Step(Pause::fault) : std::nullopt;
}

Pause Run::proceed() {
  question = {};
  signals.clear();
  try {
    while (true) {
      if (const Step pause = step()) return *pause;
      if (!signals.empty()) return Pause::checkpoint;
    }
  } catch (const Fault&) {
    return Pause::fault;
  }
}

Run::Step Run::step() {
  if (start_->sweep.index() != 0) return sweep();
  if (finished_) return Pause::end;
  if (frames_.empty()) {
    finish();
    return std::nullopt;
  }
  const Frame& top = frames_.back();
  if (top.kind == Frame::Kind::loop) return next_turn();
  if (top.kind == Frame::Kind::order) return next_item();
  if (top.kind == Frame::Kind::triggers) return next_trigger();
  if (top.block != nullptr && static_cast<std::size_t>(top.next) < top.block->size()) return execute(current());
  leave();
  return std::nullopt;
}

void Run::open(const typed::Block& block) { frames_.push_back({.block = &block}); }

Run::Step Run::execute(typed::StmtId id) {
  // These three stay the current statement until they are answered.
  if (const auto* pick = as<typed::Pick>(id)) return pick->subset ? offer_one_more(*pick) : offer_values(*pick);
  if (const auto* choose = as<typed::Choose>(id)) return offer_options(*choose);
  if (const auto* roll = as<typed::Roll>(id))
    return has_dice_words(*roll) ? follow_dice_words(*roll) : gather_dice(*roll);
  ++frames_.back().next;
  Evaluator eval = evaluator();
  if (const auto* leap = as<typed::Jump>(id)) return jump(*leap);
  if (const auto* assignment = as<typed::Assign>(id)) assign(*assignment);
  if (const auto* let = as<typed::Let>(id)) {
    const typed::Local& local = book_->locals[let->local];
    const Value value = eval.value(let->value);
    locals_[let->local.index] = local.changeable ? eval.within(local.type, value, local.name) : value;
  }
  if (const auto* branch = as<typed::If>(id))
    open(eval.value(branch->condition) != 0 ? branch->then : branch->otherwise);
  if (const auto* loop = as<typed::For>(id)) enter_for(id, *loop);
  if (const auto* repeat = as<typed::Repeat>(id)) {
    const Value times = eval.value(repeat->times);
    if (times < 0) eval.fail("out-of-range");
    frames_.push_back({.kind = Frame::Kind::loop, .stmt = id, .next = times});
  }
  if (as<typed::While>(id) != nullptr) frames_.push_back({.kind = Frame::Kind::loop, .stmt = id});
  if (as<typed::Do>(id) != nullptr) call(id);
  if (const auto* order = as<typed::AnyOrder>(id)) {
    Frame frame{.kind = Frame::Kind::order, .stmt = id};
    if (order->binders.list.empty()) {
      for (std::size_t i = 0; i < order->body.size(); ++i) frame.waiting.push_back({static_cast<Value>(i)});
    } else {
      frame.waiting = eval.tuples(order->binders);
      std::sort(frame.waiting.begin(), frame.waiting.end());
    }
    frames_.push_back(frame);
  }
  if (const auto* cards = as<typed::Move>(id)) move(*cards);
  if (const auto* news = as<typed::Announce>(id)) announce(id, *news);
  if (const auto* claim = as<typed::Check>(id)) check(book_->properties[claim->property]);
  return std::nullopt;
}

void Run::assign(const typed::Assign& assign) {
  Evaluator eval = evaluator();
  const typed::Expr& target = book_->exprs[assign.target];
  const bool is_local = target.op == typed::Op::local;
  Value& held = is_local ? locals_[target.id<LocalId>().index] : cells_[eval.cell(target)];
  Value value = eval.value(assign.value);
  if (assign.kind == typed::Assign::Kind::add) value = held + value;
  if (assign.kind == typed::Assign::Kind::subtract) value = held - value;
  if (is_local) {
    const typed::Local& local = book_->locals[target.id<LocalId>()];
    held = eval.within(local.type, value, local.name);
    return;
  }
  const typed::Variable& variable = book_->variables[target.id<VariableId>()];
  if (eval.within(variable.type, value, qualified_name(*book_, variable)) == held) return;
  if (variable.type.kind == TypeKind::enumeration) change_status(book_->enums[variable.type.enumeration], held, value);
  held = value;
  note_change();
}

void Run::note_change() {
  for (const Frame& frame : frames_) {
    if (frame.routine && book_->routines[frame.routine].kind == typed::Routine::Kind::step) {
      seen_->ruled_out.insert("no-effect:" + book_->routines[frame.routine].name);
    }
  }
}

void Run::change_status(const typed::Enum& chart, Value from, Value to) {
  if (!chart.is_states) return;
  const auto allows = [&](const typed::Edge& edge) {
    const auto inside = [&](const Frame& frame) { return has(edge.within, frame.routine); };
    return edge.from == from && edge.to == to &&
           (edge.within.empty() || std::any_of(frames_.begin(), frames_.end(), inside));
  };
  if (std::none_of(chart.edges.begin(), chart.edges.end(), allows)) {
    seen_->alarms.insert("illegal-transition:" + edge_name(chart, from, to));
    throw Fault{};
  }
  seen_->ruled_out.insert("unused-transition:" + edge_name(chart, from, to));
}

void Run::call(typed::StmtId id) {
  const typed::Do& callee = *as<typed::Do>(id);
  enter(id, callee.routine, evaluator().arguments(book_->routines[callee.routine].params, callee.args));
}

void Run::enter(typed::StmtId id, RoutineId callee, const Values& args) {
  const typed::Routine& routine = book_->routines[callee];
  evaluator().bind(routine.params, args);
  Frame frame{.kind = Frame::Kind::routine, .stmt = id, .routine = callee};
  for (const typed::Property& property : book_->properties) {
    if (property.routine == callee && uses_old(*book_, property.condition)) frame.old_cells = cells_;
  }
  frames_.push_back(frame);
  if (typed::is_stage(routine)) {
    begun.push_back(callee);
    seen_->ruled_out.insert("unreachable-step:" + routine.name);
    check_moment(typed::Property::Moment::before, frame);
  }
  open(routine.body);
}

void Run::leave() {
  const Frame& frame = frames_.back();
  if (frame.routine && typed::is_stage(book_->routines[frame.routine])) {
    check_moment(typed::Property::Moment::after, frame);
    check_cleared(frame.routine);
    checkpoint();
  }
  frames_.pop_back();
}

Run::Step Run::jump(const typed::Jump& jump) {
  using Kind = typed::Jump::Kind;
  if (jump.kind == Kind::stop) {
    frames_.clear();
    return std::nullopt;
  }
  if (jump.kind == Kind::go_to) {
    while (frames_.back().block == nullptr || !has(*frames_.back().block, jump.target)) leave();
    const typed::Block& block = *frames_.back().block;
    frames_.back().next = std::find(block.begin(), block.end(), jump.target) - block.begin();
    return Pause::loop;
  }
  const Frame::Kind last = jump.kind == Kind::break_loop ? Frame::Kind::loop : Frame::Kind::routine;
  while (frames_.back().kind != last) leave();
  leave();
  return std::nullopt;
}

void Run::enter_for(typed::StmtId id, const typed::For& loop) {
  Frame frame{.kind = Frame::Kind::loop, .stmt = id};
  for (std::size_t i = 0; i < loop.binders.list.size(); ++i) {
    const bool later = depends_on_binders(*book_, loop.binders, i);
    frame.domains.push_back(later ? Values() : evaluator().members(loop.binders.list[i].domain));
  }
  frame.waiting = {frame.domains[0]};
  frames_.push_back(frame);
}

bool Run::next_member(const typed::Binders& binders) {
  Evaluator eval = evaluator();
  Frame& frame = frames_.back();
  while (!frame.waiting.empty()) {
    Values& rest = frame.waiting.back();
    const std::size_t set = frame.waiting.size();
    if (rest.empty()) {
      frame.waiting.pop_back();
      continue;
    }
    locals_[binders.list[set - 1].local.index] = rest.front();
    rest.erase(rest.begin());
    if (set < binders.list.size()) {
      const bool afresh = depends_on_binders(*book_, binders, set);
      frame.waiting.push_back(afresh ? eval.members(binders.list[set].domain) : frame.domains[set]);
    } else if (!binders.where || eval.value(binders.where) != 0) {
      return true;
    }
  }
  return false;
}

Run::Step Run::next_turn() {
  const typed::StmtId id = frames_.back().stmt;
  if (const auto* loop = as<typed::While>(id); loop && evaluator().value(loop->condition) != 0) {
    open(loop->body);
    return Pause::loop;
  }
  if (const auto* loop = as<typed::For>(id); loop && next_member(loop->binders)) {
    open(loop->body);
  } else if (const auto* repeat = as<typed::Repeat>(id); repeat && frames_.back().next-- > 0) {
    open(repeat->body);
  } else {
    frames_.pop_back();
  }
  return std::nullopt;
}

}  // namespace ruleproof::oracle
