// Lowers a typed book to its flow graph.
#pragma once

#include <set>

#include "model/flow/values.h"

namespace ruleproof::flow {

struct DiceWords;

class Lowering {
 public:
  Lowering(const Sources& sources, const typed::Book& book)
      : values_(sources, book), sources_(sources), book_(book), b_(values_.b), probes_(values_.probes) {}

  // Throws InputError where a limit is passed.
  Graph lower();

 private:
  // An edge that leads to whatever node comes next.
  struct Exit {
    NodeId node;
    bool otherwise = false;
  };
  using Exits = std::vector<Exit>;

  struct Label {
    NodeId node;
    Exits waiting;
  };

  // What is around the statement being lowered.
  struct Frame {
    enum class Kind : std::uint8_t { block, loop, routine } kind = Kind::block;
    // Of the `break`s or `return`s that leave it.
    Exits leaving;
    RoutineId routine;
    // What a phase or step evaluates as it ends.
    ExprId on_end;
    ProbeId changes;
    std::map<typed::StmtId, Label> labels;
  };

  // entries.cpp
  void lower_play(RoutineId play);
  void lower_sweep(RoutineId play, std::variant<std::monostate, RulingId, TableId> sweep);
  void begin_entry(RoutineId play, Value on_fault);
  void end_entry();
  ExprId admits(RoutineId play);
  void lower_example(const typed::Example& example);

  // statements.cpp
  NodeId emit(decltype(Node::what) what);
  void emit_effect(ExprId expr);
  // Goes on where the condition holds, and gives the exit for where it does not.
  Exit emit_branch(ExprId condition);
  void jump_to(NodeId node);
  void join(const Exits& exits) { open_.insert(open_.end(), exits.begin(), exits.end()); }
  // The value as it is now, fit to be used in later nodes.
  ExprId keep(ExprId value, const Type& type = {}, const std::string& name = "");
  void declare(LocalId local, ExprId value);
  void lower_block(const typed::Block& block);
  void lower_statement(typed::StmtId id);
  void lower(const typed::Assign& what);
  // Notes that the steps around have changed the state.
  ExprId note_change();
  ExprId status_change(EnumId id, ExprId from, ExprId to);
  void lower(const typed::Let& what);
  void lower(const typed::If& what);
  void lower(const typed::Do& what);
  std::vector<ExprId> arguments(const std::vector<LocalId>& params, const std::vector<typed::ExprId>& written);
  void run(RoutineId id, const std::vector<ExprId>& args, bool in_place);
  void end_stage(const Frame& frame);
  void lower(const typed::Jump& what);
  void lower(const typed::Check& what);

  // rolls.cpp
  // The dice of one member of a pool. Its thresholds may be absent.
  struct Group {
    ExprId count;
    ExprId reroll_threshold;
    ExprId threshold;
  };
  struct PoolSize {
    // Of what was made of each group.
    ExprId sum;
    Interval dice;
  };
  void lower(const typed::Roll& what);
  DiceWords words_of(const typed::Roll& what) const;
  ExprId number_of_dice(typed::ExprId written);
  // The least and the greatest of these values that pass a test, or that `!=` leaves out. With no threshold, all pass.
  std::pair<ExprId, ExprId> passing(typed::Op test, ExprId threshold, Interval all);
  PoolSize over_groups(const typed::Roll& what, const std::function<ExprId(const Group&)>& each);
  Interval results_of(const typed::Roll& what, Interval dice, ExprId kept, Interval die) const;

  // hands.cpp
  class HandLowering;
  void lower_hand(const typed::Roll& what);

  // loops.cpp
  void lower(const typed::For& what);
  void lower(const typed::Repeat& what);
  void lower(const typed::While& what);
  void repeat(ExprId times, const std::function<void()>& body);
  // Over an interval that is not empty.
  void count_through(Interval values, const std::function<void(ExprId)>& body);
  void breakable(const std::function<void()>& body);
  void for_members(const typed::Binders& binders, std::size_t most_copies, const std::function<void()>& body);
  void for_each(const Members& members, const typed::Binder& binder, std::size_t most_copies,
                const std::function<void()>& body);
  bool depends_on_binders(const typed::Binders& binders, std::size_t index) const;

  // choices.cpp
  Choice choice_by(const typed::Chooser& chooser, Choice::Of of);
  ChoiceBinder choice_binder(LocalId local, const Members& members);
  void lower(const typed::Pick& what);
  void lower_subset(const typed::Pick& what);
  void lower(const typed::Choose& what);
  void lower(const typed::AnyOrder& what);
  void order_items(const typed::AnyOrder& what, Order& order);
  void order_members(const typed::AnyOrder& what, Order& order);
  void dispatch(StoreId picked, std::size_t count, const std::function<void(std::size_t)>& item);
  void note_unowned(const std::function<ExprId()>& several);

  // cards.cpp
  void lower(const typed::Move& what);
  Members kinds_on_entry(typed::ExprId pile);
  void for_each_kind(typed::ExprId pile, const std::function<void(ExprId)>& body);
  std::vector<ExprId> kept_indexes(typed::ExprId pile);

  // triggers.cpp
  class Triggers;
  void lower(const typed::Announce& what);
  std::vector<ExprId> answers_to(const typed::Announce& what, const std::vector<ExprId>& args);
  Graph lower_again();

  // alike.cpp
  ExprId several_options(const typed::Binders& binders);
  ExprId alike(UnitTypeId type, ExprId a, ExprId b);

  // properties.cpp
  bool in_this_play(RoutineId play) const { return !play || play == entry_.play; }
  ExprId property(PropertyId id, OldState* old = nullptr);
  ExprId whenever(PropertyId id);
  ExprId properties_at(typed::Property::Moment moment, RoutineId stage, OldState* old = nullptr);
  ExprId must_clear(RoutineId stage);
  ExprId checkpoint();

  Values values_;
  const Sources& sources_;
  const typed::Book& book_;
  Builder& b_;
  Probes& probes_;
  Entry entry_;
  Exits open_;
  Exits stops_;
  std::vector<Frame> frames_;
  RoutineId stage_;
  typed::StmtId statement_;
  // The locals that the statement being lowered can see.
  std::vector<LocalId> visible_;
  std::set<typed::StmtId> goto_targets_;
  std::set<StoreId> changeable_;
  ExprId checkpoint_;
  std::size_t copies_ = 1;
  std::size_t old_states_ = 0;
  std::size_t depth_ = 0;
  std::size_t statements_ = 0;
  // Those that wait, while one of them is being lowered.
  Triggers* triggers_ = nullptr;
  // For the `int` parameters of events that triggers announce: their intervals, and one that proved too narrow.
  std::map<LocalId, Interval> argument_ranges_;
  LocalId widened_;
  std::size_t round_ = 0;
};

}  // namespace ruleproof::flow
