// Follows each play through its text, into every `do`, keeping for each marker the values that any of its cells can
// hold. An assignment only adds to them, unless it is sure to reach every cell that has some value. Branches are
// joined, and loops are followed until nothing is added. So the values include those of every run.
#include "questions/idle/clearings.h"

#include <algorithm>
#include <utility>

#include "model/typing/walk.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;
using typed::StmtId;

// Expressions to work out for each one that the book has. The corpus needs a tenth of it.
constexpr std::uint64_t work_per_expression = 400;

struct Clearing {
  StmtId stmt;
  RoutineId stage;
};

// What may be so at one point of play.
struct Marks {
  bool reached = false;
  std::map<VariableId, Possible> held;
  // For each value that was taken off on some way here, one statement that did so.
  std::map<std::pair<VariableId, Value>, Clearing> cleared;

  // Whether that added anything.
  bool join(const Marks& other) {
    if (!other.reached) return false;
    bool grew = !std::exchange(reached, true);
    for (const auto& [id, values] : other.held) {
      grew = grew || (values & ~held[id]) != 0;
      held[id] |= values;
    }
    for (const auto& entry : other.cleared) grew = cleared.insert(entry).second || grew;
    return grew;
  }
};

// Finds the values that a `for` over all the cells of a variable is sure to take off.
class Sweep {
 public:
  Sweep(const Asking& asking, const typed::For& loop) : asking_(asking), book_(asking.book), loop_(loop) {}

  std::map<VariableId, Possible> values() {
    const std::vector<typed::Binder>& binders = loop_.binders.list;
    if (binders.size() != 1 || binders[0].domain.kind != typed::Domain::Kind::whole) return {};
    std::map<VariableId, Possible> given;
    for (const Site* site : asking_.outline.run_by(loop_.body)) {
      if (site->as<typed::Jump>()) return {};
      const VariableId id = asking_.outline.written_by(*site);
      if (!id || book_.variables[id].indexes.size() != 1 || !is_listable(book_.variables[id].type) ||
          book_.variables[id].indexes[0].range != binders[0].domain.type.range)
        continue;
      const std::optional<Value> value = asking_.outline.constant_set_by(*site);
      given[id] |= value ? just(*value) : any_value;
    }
    std::map<VariableId, Possible> taken_off;
    for (const auto& [id, values] : given) {
      for (Value value = 0; can_be(all_of_type(book_.variables[id].type), value); ++value) {
        Supposition supposed(book_);
        supposed.suppose(id, binders[0].local, value);
        if (!can_be(values, value) && !supposed.may_fail(loop_.binders.where) && overwrites(supposed, loop_.body))
          taken_off[id] |= just(value);
      }
    }
    return taken_off;
  }

 private:
  // Nothing in the loop gives the supposed value, so a cell that no longer has it has been dealt with too.
  bool overwrites(Supposition& supposed, const typed::Block& block) const {
    return std::ranges::any_of(block, [&](StmtId id) {
      const auto& what = book_.stmts[id].what;
      if (const auto* assign = std::get_if<typed::Assign>(&what))
        return supposed.is_the_cell(book_.exprs[assign->target]);
      if (const auto* branch = std::get_if<typed::If>(&what)) {
        const Possible truth = supposed.of(branch->condition);
        return (!can_be(truth, 1) || overwrites(supposed, branch->then)) &&
               (!can_be(truth, 0) || overwrites(supposed, branch->otherwise));
      }
      const auto* call = std::get_if<typed::Do>(&what);
      if (call == nullptr || supposed.work_left == 0) return false;
      --supposed.work_left;
      supposed.bind(book_.routines[call->routine].params, call->args);
      return overwrites(supposed, book_.routines[call->routine].body);
    });
  }

  const Asking& asking_;
  const typed::Book& book_;
  const typed::For& loop_;
};

class Follower {
 public:
  explicit Follower(const Asking& asking) : asking_(asking), book_(asking.book), supposed_(book_) {
    for (const Site& site : asking.outline.sites()) {
      if (const auto* loop = site.as<typed::For>()) sweeps_[site.id] = Sweep(asking, *loop).values();
      for (const auto& entry : sweeps_[site.id]) watch(entry.first);
      const VariableId id = asking.outline.written_by(site);
      if (id && book_.variables[id].indexes.empty() && is_listable(book_.variables[id].type) &&
          book_.variables[id].initial && asking.outline.constant_set_by(site) == book_.variables[id].initial)
        watch(id);
    }
    supposed_.work_left = work_per_expression * book_.exprs.size();
    supposed_.observer = [this](const Supposition::Test& test) { observe(test); };
  }

  std::vector<LateTest> find() {
    for (const RoutineId play : start_.held.empty() ? std::vector<RoutineId>() : book_.plays) {
      go_to(start_);
      stages_ = {play};
      follow(book_.routines[play].body);
    }
    std::vector<LateTest> found;
    if (supposed_.work_left == 0) return found;
    for (LateTest late : failing_) {
      late.idles_stage = book_.routines[late.stage].kind == typed::Routine::Kind::step &&
                         !acting_.contains(late.stage) && !passing_in_.contains({late.test, late.stage});
      if (late.idles_stage || !passing_.contains(late.test)) found.push_back(late);
    }
    return found;
  }

 private:
  void watch(VariableId id) {
    const typed::Variable& variable = book_.variables[id];
    start_.held[id] =
        variable.initial && variable.starts.empty() ? just(*variable.initial) : all_of_type(variable.type);
  }

  Marks here() const { return {reached_, supposed_.variables, cleared_}; }
  void go_to(Marks marks) {
    reached_ = marks.reached;
    supposed_.variables = std::move(marks.held);
    cleared_ = std::move(marks.cleared);
  }
  void join(const Marks& other) {
    Marks both = reached_ ? here() : Marks();
    both.join(other);
    go_to(std::move(both));
  }

  // That a mark is off is asked in many places to be safe, so only a test that looks for one can be late.
  void observe(const Supposition::Test& test) {
    if ((test.sought & test.held) != 0) {
      passing_.insert(&test.whole);
      passing_in_.emplace(&test.whole, stages_.back());
      return;
    }
    for (const auto& [mark, clearing] : cleared_) {
      if (mark.first == test.variable && can_be(test.sought, mark.second) && !test.denied &&
          noted_.emplace(&test.whole, stages_.back()).second)
        failing_.push_back({&test.whole, test.variable, test.sought, clearing.stmt, clearing.stage, stages_.back()});
    }
  }

  void take_off(VariableId id, Possible values, StmtId stmt) {
    Possible& held = supposed_.variables.at(id);
    for (Value value = 0; can_be(all_of_type(book_.variables[id].type), value); ++value) {
      if (can_be(values & held, value)) cleared_[{id, value}] = {stmt, stages_.back()};
    }
    held &= ~values;
  }

  // A `goto` that leads back adds to what holds at its target, and the block is then followed again.
  void follow(const typed::Block& block) {
    if (!reached_) return;
    const Marks entry = has_goto_ ? here() : Marks();
    for (bool again = true; again && supposed_.work_left > 0;) {
      const std::uint64_t known = additions_;
      for (const StmtId id : block) {
        if (const auto arrivals = arrivals_.find(id); arrivals != arrivals_.end()) join(arrivals->second);
        if (reached_ && supposed_.work_left > 0) follow(id);
      }
      again = additions_ != known && std::ranges::any_of(block, [this](StmtId id) { return arrivals_.contains(id); });
      if (again) go_to(entry);
    }
  }

  void follow(StmtId id) {
    --supposed_.work_left;
    const typed::Stmt& stmt = book_.stmts[id];
    std::visit(Overloaded{[&](const typed::Assign& assign) { follow_assignment(id, assign); },
                          [&](const typed::Let& let) { supposed_.bind({let.local}, {let.value}); },
                          [&](const typed::If& branch) { follow_branches(branch); },
                          [&](const typed::Do& call) { follow_call(call); },
                          [&](const typed::Announce&) { follow_triggers(asking_.outline.site(id)); },
                          [&](const typed::Jump& jump) { follow_jump(jump); },
                          [&](const typed::Choose& choice) { follow_options(choice); }, [](const typed::Check&) {},
                          [&](const auto&) { follow_any_number_of_times(id); }},
               stmt.what);
  }

  void acts() { acting_.insert(stages_.begin(), stages_.end()); }

  void follow_assignment(StmtId id, const typed::Assign& assign) {
    const typed::Expr& target = book_.exprs[assign.target];
    for (const ExprId index : target.args) supposed_.of(index);
    const Possible given = supposed_.of(assign.value);
    acts();
    if (target.op != Op::variable || !start_.held.contains(target.id<VariableId>())) return;
    const auto variable = target.id<VariableId>();
    if (target.args.empty()) {
      const std::optional<Value> start = book_.variables[variable].initial;
      if (start && given == just(*start)) take_off(variable, ~given, id);
      supposed_.variables[variable] = 0;
    }
    supposed_.variables[variable] |= given;
    std::erase_if(cleared_,
                  [&](const auto& one) { return one.first.first == variable && can_be(given, one.first.second); });
  }

  void follow_branches(const typed::If& branch) {
    const Possible truth = supposed_.of(branch.condition);
    const Marks entry = here();
    reached_ = can_be(truth, 1);
    follow(branch.then);
    const Marks after_then = here();
    go_to(entry);
    reached_ = can_be(truth, 0);
    follow(branch.otherwise);
    join(after_then);
  }

  void follow_options(const typed::Choose& choice) {
    if (choice.chooser.who) supposed_.of(choice.chooser.who);
    const Marks entry = here();
    Marks after;
    for (const typed::Option& option : choice.options) {
      go_to(entry);
      reached_ = supposed_.may_hold(option.when);
      follow(option.body);
      after.join(here());
    }
    go_to(std::move(after));
  }

  void follow_call(const typed::Do& call) {
    const typed::Routine& routine = book_.routines[call.routine];
    supposed_.bind(routine.params, call.args);
    if (typed::is_stage(routine)) stages_.push_back(call.routine);
    Marks outer = std::exchange(returned_, {});
    follow(routine.body);
    join(std::exchange(returned_, std::move(outer)));
    if (typed::is_stage(routine)) stages_.pop_back();
  }

  // Each may run or not, in any order. Their parameters are never bound, and so hold anything.
  void follow_triggers(const Site& announcement) {
    may_enter(announcement);
    acts();
    for (const RoutineId trigger : asking_.outline.routines_run_by(announcement)) {
      if (supposed_.may_hold(book_.routines[trigger].when)) set_off_.insert(trigger);
    }
    // Within a trigger, they only join those that wait.
    if (std::exchange(in_triggers_, true)) return;
    // A trigger may run the very procedure that announces, with other arguments.
    const Supposition announcer = supposed_;
    Marks head = here();
    for (bool grew = true; grew;) {
      const std::set<RoutineId> waiting = set_off_;
      grew = false;
      for (const RoutineId trigger : waiting) {
        follow_call({trigger});
        grew = head.join(here()) || grew;
        go_to(head);
      }
      grew = grew || set_off_.size() > waiting.size();
    }
    supposed_.bind_as(announcer);
    set_off_.clear();
    in_triggers_ = false;
  }

  void follow_jump(const typed::Jump& jump) {
    if (jump.kind != typed::Jump::Kind::return_from) acts();
    if (jump.kind == typed::Jump::Kind::break_loop) broken_off_.join(here());
    if (jump.kind == typed::Jump::Kind::return_from) returned_.join(here());
    if (jump.kind == typed::Jump::Kind::go_to && arrivals_[jump.target].join(here())) ++additions_;
    reached_ = false;
  }

  // Loops, and the statements that have no blocks. Each item of an `any order` is a body by itself.
  void follow_any_number_of_times(StmtId id) {
    const Site& site = asking_.outline.site(id);
    std::vector<typed::Block> bodies;
    for (const typed::Block* block : typed::blocks_in(*site.stmt)) bodies.push_back(*block);
    if (const auto* order = site.as<typed::AnyOrder>(); order != nullptr && order->binders.list.empty()) {
      bodies.clear();
      for (const StmtId item : order->body) bodies.push_back({item});
    }
    if (bodies.empty()) {
      may_enter(site);
      return acts();
    }
    Marks outer = std::exchange(broken_off_, {});
    Marks head = here();
    for (bool grew = true; grew && may_enter(site);) {
      grew = false;
      for (const typed::Block& body : bodies) {
        follow(body);
        grew = head.join(here()) || grew;
        go_to(head);
      }
    }
    join(std::exchange(broken_off_, std::move(outer)));
    for (const auto& [variable, values] : sweeps_.at(id)) take_off(variable, values, id);
  }

  bool may_enter(const Site& site) {
    const typed::Binders* binders = binders_of(*site.stmt);
    const ExprId condition = binders != nullptr        ? binders->where
                             : site.as<typed::While>() ? site.as<typed::While>()->condition
                                                       : ExprId();
    for (const ExprId root : typed::expressions_in(book_, *site.stmt)) {
      if (root && root != condition) supposed_.of(root);
    }
    return supposed_.may_hold(condition);
  }

  const Asking& asking_;
  const typed::Book& book_;
  std::map<StmtId, std::map<VariableId, Possible>> sweeps_;
  Marks start_{.reached = true};
  const bool has_goto_ = std::ranges::any_of(asking_.outline.sites(), [](const Site& site) {
    return site.as<typed::Jump>() && site.as<typed::Jump>()->kind == typed::Jump::Kind::go_to;
  });

  // The point that has been reached: these three are its Marks.
  bool reached_ = false;
  Supposition supposed_;
  std::map<std::pair<VariableId, Value>, Clearing> cleared_;
  std::vector<RoutineId> stages_;
  std::set<RoutineId> set_off_;
  bool in_triggers_ = false;
  // What has left by a jump: the innermost loop, the innermost routine, and for each target of a `goto`.
  Marks broken_off_;
  Marks returned_;
  std::map<StmtId, Marks> arrivals_;
  std::uint64_t additions_ = 0;

  std::set<RoutineId> acting_;
  std::set<const typed::Expr*> passing_;
  std::set<std::pair<const typed::Expr*, RoutineId>> passing_in_;
  std::set<std::pair<const typed::Expr*, RoutineId>> noted_;
  std::vector<LateTest> failing_;
};

}  // namespace

std::vector<LateTest> late_tests(const Asking& asking) { return Follower(asking).find(); }

}  // namespace ruleproof::questions
