// The reference meaning of statements and properties: a run that can be copied at any pause.
#pragma once

#include <map>
#include <variant>

#include "tests/oracle/reference/evaluator.h"

namespace ruleproof::oracle {

// A play, or the sweep of a ruling or table over that play's set-ups, under one combination of readings.
struct Start {
  RoutineId play;
  std::variant<std::monostate, RulingId, TableId> sweep;
  Values readings;
  auto operator<=>(const Start&) const = default;
};

enum class Pause : std::uint8_t {
  choice,
  roll,
  loop,        // every cycle of a run has one
  checkpoint,  // only for the sake of `signals`, which a `goto` may also bring to its `loop`
  order_left,
  end,
  fault,
  rejected,
};

struct Question {
  enum class By : std::uint8_t { player, outside, chance } by = By::player;
  // A value for each binder, or the position of an option or item.
  std::vector<Values> options;
  std::optional<Value> chooser;
  // The chooser's name.
  std::string_view player;
  // The first pick of an `any order` with no `by`.
  bool opens_unstated_order = false;
  // For a draw: an option for each card of the pile.
  std::vector<Values> cards;
  // For a choice among triggers: 0, or where their arguments are picked, 1 more than the trigger.
  std::optional<Value> among_triggers;
  // For each die, what each of its faces adds to the total.
  std::vector<Values> dice;
  // In their place, for dice that are more than added up: the chance of each total.
  std::map<Value, double> totals;
  // Of a `choose together`: the picks that are left, with this one.
  std::size_t sealed = 0;
};

// A `whenever` at a checkpoint, for one value of its parameters.
struct Signal {
  std::string id;
  Values args;
  bool premise = false;
  bool goal = false;
  // `leads to`, and not `can reach`.
  bool lasting = false;
};

class Run {
 public:
  // All of these must outlive the run and its copies.
  Run(const typed::Book& book, const Start& start, Seen& seen);

  // For a start whose `play` is a step with parameters.
  void bind(const std::vector<LocalId>& params, const Values& args) { evaluator().bind(params, args); }

  // Each goes on to the next pause.
  Pause begin(const Values& setup);
  Pause choose(const Values& option);
  Pause roll(Value total);
  Pause proceed();

  Question question;
  std::vector<Signal> signals;
  // At the end: the value of each outcome of the book, if it has one.
  std::vector<std::optional<Value>> outcomes;
  // The steps and phases that began, until the caller clears the list.
  std::vector<RoutineId> begun;

  const Values& cells() const { return cells_; }
  // Two runs that are at the same pause with the same key have the same future.
  Values key() const;
  // Whether its set-up met every assumption with no fault.
  bool admitted() const { return admitted_; }
  std::size_t depth() const { return frames_.size(); }
  std::string_view place() const;

 private:
  struct Frame {
    enum class Kind : std::uint8_t { block, routine, loop, order, triggers } kind = Kind::block;
    typed::StmtId stmt;
    RoutineId routine;
    const typed::Block* block = nullptr;
    // The next statement of a block, or the turns left of a `repeat`.
    Value next = 0;
    // The domain of each binder of a `for`. For triggers, each local around them with its value.
    std::vector<Values> domains;
    // The members that have not had their turn: by binder in a `for`, as tuples in an `any order`.
    std::vector<Values> waiting;
    Values old_cells;
    // Who orders the triggers: nobody, {0} for `outside`, or an enum and its value.
    Values say;
  };
  using Step = std::optional<Pause>;

  Evaluator evaluator(std::string_view place = {});
  template <class Statement>
  const Statement* as(typed::StmtId id) const {
    return id ? std::get_if<Statement>(&book_->stmts[id].what) : nullptr;
  }
  typed::StmtId current() const;
  std::vector<LocalId> declared(std::size_t frame) const;
  void set_binders(const typed::Binders& binders, const Values& tuple);

  Step admit();
  Step step();
  Step execute(typed::StmtId id);
  void open(const typed::Block& block);
  void assign(const typed::Assign& assign);
  void change_status(const typed::Enum& chart, Value from, Value to);
  void call(typed::StmtId id);
  void enter(typed::StmtId id, RoutineId callee, const Values& args);
  void note_change();
  void move(const typed::Move& move);
  void announce(typed::StmtId id, const typed::Announce& announce);
  Step next_trigger();
  void take_trigger(const Values& option);
  void leave();
  Step jump(const typed::Jump& jump);
  void enter_for(typed::StmtId id, const typed::For& loop);
  bool next_member(const typed::Binders& binders);
  Step next_turn();
  Step next_item();
  void open_question(const typed::Chooser& chooser);
  Step offer_values(const typed::Pick& pick);
  Step offer_one_more(const typed::Pick& pick);
  Step offer_options(const typed::Choose& choose);
  Step gather_dice(const typed::Roll& roll);
  Step follow_dice_words(const typed::Roll& roll);
  Step sweep();

  bool applies(RoutineId play) const { return !play || play == start_->play; }
  void check(const typed::Property& property, const Values* old_cells = nullptr);
  void check_moment(typed::Property::Moment moment, const Frame& frame);
  void check_cleared(RoutineId routine);
  void checkpoint();
  void finish();
  bool same_unit(UnitTypeId type, Value a, Value b) const;
  bool same_option(const typed::Binders& binders, const Values& a, const Values& b) const;

  const typed::Book* book_;
  const Start* start_;
  Seen* seen_;
  Values cells_;
  Values locals_;
  std::vector<Frame> frames_;
  // What the current statement has been told so far, if it asks more than once.
  Values answers_;
  bool admitted_ = false;
  bool finished_ = false;
  Values sweep_args_;
  bool sweep_chosen_ = false;
};

}  // namespace ruleproof::oracle
