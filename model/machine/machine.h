// The register machine that runs a flow graph.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "model/flow/model.h"
#include "model/machine/frame.h"

namespace ruleproof {

struct Code;
class NativeCode;
class Searcher;

// When a program is turned into the processor's own code. That changes nothing but its speed.
enum class Translation : std::uint8_t { when_hot, at_once, never };

struct ProgramOptions {
  // By probe. Work done only for the sake of unwatched probes is left out, but faults always end a run. If empty,
  // all alarm, cover and premise probes are watched.
  std::vector<bool> watched;
  // Stop at a choice that has just one option, too.
  bool every_choice = false;
  // Stop at the `order_begin` and `order_end` marks.
  bool stop_at_orders = false;
  // Count the times that these phases and steps begin.
  std::vector<RoutineId> counted;
  // For narration: stop before every node, and record every note with its shown values.
  bool trace = false;
  // Expressions for `evaluate`, besides the entry's assumptions, `admits` and outcomes.
  std::vector<flow::ExprId> roots;
  // Leave out the nodes: the program is for `evaluate` alone.
  bool roots_only = false;
  Translation translation = Translation::when_hot;
};

// A scenario compiled. It is cheap to copy and safe to share between threads. The model must outlive it.
class Program {
 public:
  Program(const Model& model, const Scenario& scenario, const ProgramOptions& options = {});
  const Code& code() const { return *code_; }
  // Translates it, the first time. Null where that cannot be done.
  const NativeCode* native() const;

 private:
  struct Translated;
  std::shared_ptr<const Code> code_;
  std::shared_ptr<Translated> translated_;
};

enum class Stop : std::uint8_t {
  choice,     // see `options`; go on with `choose`
  roll,       // a pool of at least one die: see `pool`; go on with `roll`
  loop,       // at a loop mark, after `Machine::loop_limit` of them in a row; go on with `proceed`
  mark,       // at an order mark, or when tracing before any node; go on with `proceed`
  end,        // the run is over
  fault,      // the run ended in a fault: see `fault`
  rejected,   // the set-up does not meet an assumption
  exhausted,  // an expression or a list of options was too large to work out: nothing is known of what follows
};

inline bool is_final(Stop stop) { return stop >= Stop::end; }

// Dice that hit from one face to another. For a sum, the faces mean nothing.
struct DiceGroup {
  Value count = 0;
  Value lowest_hit = 0;
  Value highest_hit = 0;
  // The bounds for a reroll, if the roll's rules have one.
  Value lowest_again = 1;
  Value highest_again = 0;
  auto operator<=>(const DiceGroup&) const = default;
};

struct TracedNote {
  flow::Hit hit;
  flow::ExprId expr;
  std::vector<Value> shown;
  // It comes from one of the many costs that a search asks.
  bool in_search = false;
};

// One flood of a `search`, with the goals that it was asked about.
struct TracedSearch {
  struct Goal {
    Value place = 0;
    // At a choice: how many options had been offered by then.
    std::size_t option = 0;
  };
  struct Arrival {
    Value before = 0;
    Value spent = 0;
  };
  flow::ExprId expr;
  std::size_t site = 0;
  Value from = 0;
  Value limit = 0;
  std::vector<Goal> goals;
  // By place, the start too: the last step of a cheapest way there.
  std::map<Value, Arrival> reached;
};

// Once its buffers have grown, it allocates nothing in a run.
class Machine {
 public:
  explicit Machine(Program program);
  Machine(const Machine& other);
  Machine(Machine&& other) noexcept;
  Machine& operator=(const Machine& other);
  Machine& operator=(Machine&& other) noexcept;
  ~Machine();

  // Loop marks that one call may pass, and members and calls that it may evaluate.
  std::uint64_t loop_limit = 1'000'000;
  std::uint64_t work_limit = 20'000'000;

  // Each of these runs to the next stop.
  Stop start(std::span<const Value> cells);
  // Takes one value for each binder, which must be a legal option.
  Stop choose(std::span<const Value> option);
  Stop roll(Value total);
  Stop proceed();
  // To go back to an earlier stop at a node, put back the cells and the locals that were live there; then `reopen`
  // makes its options or pool afresh and gives the same stop again. After `rewind`, which works nothing out, the stop
  // can only be answered.
  Stop reopen(flow::NodeId node);
  void rewind(flow::NodeId node) { node_ = node; }

  // Where it stopped.
  flow::NodeId node() const { return node_; }
  // The slots of all stores; the cells come first.
  std::span<Value> slots() { return {registers_.data(), slot_count_}; }
  std::span<const Value> slots() const { return {registers_.data(), slot_count_}; }
  // These hold until the next stop.
  std::size_t option_count() const { return frame_.option_count; }
  std::span<const Value> option(std::size_t index) const { return {&options_[index * option_width_], option_width_}; }
  // For a draw from a pile, the cards that each option stands for. Otherwise empty.
  std::span<const Value> weights() const { return {weights_.data(), frame_.weight_count}; }
  // To pick by chance, take the option with one of so many equally likely lots.
  std::uint64_t lots() const;
  std::size_t option_with(std::uint64_t lot) const;
  // The value of the choice's `who`, if it is named.
  Value chooser() const { return frame_.chooser; }
  // In the order in which a script lists the dice. No group is empty, and its faces are on the die or else 1 and 0.
  std::span<const DiceGroup> pool() const { return {pool_.data(), frame_.pool_size}; }
  Value sides() const { return frame_.dice->sides; }
  bool hitting() const { return frame_.dice->hitting; }
  const flow::DiceRules* dice_rules() const { return frame_.dice->rules; }
  Value kept() const { return kept_; }
  flow::ProbeId fault() const { return fault_; }

  // One of the program's roots, on the present slots; `no_value` if it fails or is too large. It leaves the stop alone.
  Value evaluate(flow::ExprId root);
  // The same, once these cells are put in the slots.
  Value evaluate_in(const Setup& setup, flow::ExprId root);
  // Whether the latest `evaluate` gave up.
  bool gave_up() const { return gave_up_; }

  // Each hit is added here the first time that this machine reaches it. The caller clears the list.
  std::vector<flow::Hit> new_hits;
  // As if a run had.
  void reach(flow::ProbeId probe, Value detail);
  // Makes every hit new again.
  void forget_hits();
  // Every hit of a watched signal probe, in order. The caller clears the list.
  std::vector<flow::Hit> signals;
  // Every note, when tracing. The caller clears the list.
  std::vector<TracedNote> notes;
  // When tracing: the latest searches since the stop before, or of the latest `evaluate`, but for those within others.
  const std::vector<TracedSearch>& searches() const { return searches_; }
  // For each counted routine. The caller clears them.
  std::vector<std::uint64_t> counts;
  // Loop marks passed, members evaluated and calls made so far: a measure for budgets that is the same on any machine.
  std::uint64_t work() const { return work_; }

 private:
  // interpreter.cpp
  Stop execute(std::uint32_t from);
  void prepare();
  // With native code, from an instruction that it has left to the interpreter.
  Stop interpret(std::uint32_t from);
  // Nodes are counted from the entry's first.
  Stop stop_at(std::size_t node, Stop stop);
  Stop stop_within(std::uint32_t instruction, Stop stop);
  void record(std::size_t site_index);
  // searcher.cpp
  bool begin_search(std::size_t site);
  bool retell_search(std::size_t site);
  void record_search(std::size_t site_index, bool is_new);

  Program program_;
  const Code* code_;
  std::size_t slot_count_;
  std::vector<Value> registers_;
  Frame frame_;
  const NativeCode* native_ = nullptr;
  // Instructions still to be interpreted before the program is translated.
  std::int64_t until_native_;
  std::vector<Value> options_;
  std::vector<Value> weights_;
  std::size_t option_width_ = 0;
  std::vector<DiceGroup> pool_;
  // For each probe, the details below 64 that were reached, as bits; the others are in the set.
  std::vector<std::uint64_t> seen_;
  std::set<flow::Hit> seen_wide_;
  std::vector<Searcher> searchers_;
  std::vector<TracedSearch> searches_;
  std::size_t open_searches_ = 0;
  flow::NodeId node_;
  flow::ProbeId fault_;
  Value result_ = 0;
  Value kept_ = 0;
  bool gave_up_ = false;
  std::uint64_t work_ = 0;
};

// A machine for `evaluate` alone, which is quick to make.
Machine machine_for_setups(const Model& model, const Scenario& scenario);

}  // namespace ruleproof
