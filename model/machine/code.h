// The machine's instructions, and a scenario compiled to them.
#pragma once

#include <unordered_map>

#include "model/machine/machine.h"

namespace ruleproof {

// Below, a, b and c stand for the registers that those operands name.
enum class Opcode : std::uint8_t {
  // These set a, and do nothing else.
  move,  // b
  add,   // b + c, and so on
  subtract,
  multiply,
  div_down,
  div_up,
  mod,
  min,
  max,
  equal,
  not_equal,
  less,
  less_equal,
  load,  // the register at operand b plus c

  // These go to the instruction at operand a.
  jump,
  jump_equal,  // if b == c, and so on
  jump_not_equal,
  jump_less,
  jump_less_equal,
  next,          // if b < c, after adding 1 to b
  begin_search,  // the entry of Code::searches at operand b; if its result is known already
  ask_cost,      // the same; if it needs no more costs
  retell_cost,   // the same; if no more effects are due
  call,
  attempt,  // only if a fault comes before the matching `succeed`

  store,  // the register at operand a plus b = c
  fill,   // operand c registers from a on = 0
  copy,   // operand c registers from a on = those from b on
  ret,
  succeed,
  note,    // the probe at operand a, with the detail b
  signal,  // the same
  trace,   // the entry of Code::traces at operand a
  fail,    // the probe at operand a
  dice,    // a dice that hit from b to c
  again,   // if there were any, a dice that were just added have b and c as the bounds for a reroll
  count,   // the counter at operand a
  yield,   // ends an evaluation with the value b

  // Operand a of these is a node, counted from the entry's first.
  open_choice,  // the chooser is b
  offer,
  weigh,   // the option just offered has b chances
  choose,  // operand c is the node's width
  open_pool,
  roll,  // b dice are kept, if the rules keep some
  loop,
  mark,
  end,
  reject,
};

struct Instruction {
  Opcode op = Opcode::end;
  std::int32_t a = 0;
  std::int32_t b = 0;
  std::int32_t c = 0;
  // For `next`, `call` and `loop`: the work that it stands for, which grows with the length of what it runs.
  std::uint32_t work = 0;
};

struct NodeCode {
  // Instructions: the node's first, the one after its mark, and the one after its choice or roll.
  std::uint32_t start = 0;
  std::uint32_t after_mark = 0;
  std::uint32_t after_answer = 0;
  // The registers that the answer goes to are `width` entries of Code::targets.
  std::uint32_t first_target = 0;
  std::uint32_t width = 0;
  // The first of those again, since nearly every answer has just one.
  std::uint32_t first_register = 0;
  flow::ProbeId dead_end;
  DiceKind dice;
  // What a stop at the node itself is.
  Stop stop = Stop::mark;
};

struct TraceSite {
  flow::ProbeId probe;
  flow::ExprId expr;
  // The detail, and then the shown values.
  std::vector<std::int32_t> registers;
};

// A `search`, as compiled. See Searcher.
struct SearchSite {
  std::shared_ptr<const Map> map;
  flow::ExprId expr;
  Value least = 0;
  // A cost depends on the place left.
  bool by_link = false;
  // A cost can note something that is watched, and go on.
  bool notes = false;
  // Every cost must be asked, even once the goal is reached.
  bool thorough = false;
  bool traced = false;
  // Registers.
  std::int32_t from = 0;
  std::int32_t to = 0;
  std::int32_t limit = 0;
  std::int32_t left = 0;
  std::int32_t entered = 0;
  std::int32_t answer = 0;
  std::int32_t result = 0;
  // All else that the costs depend on: single registers, and arrays by their first register and size.
  std::vector<std::int32_t> keys;
  std::vector<std::pair<std::int32_t, std::size_t>> arrays;
};

struct Code {
  std::vector<Instruction> instructions;
  // As a machine starts: the slots, then constants, tables and intermediate values.
  std::vector<Value> registers;
  // By register.
  std::vector<bool> is_constant;
  // By register, up to the stacks: an intermediate value that one operand alone reads.
  std::vector<bool> is_read_once;
  std::size_t slot_count = 0;
  std::size_t probe_count = 0;
  std::size_t counter_count = 0;
  // How deep calls and attempts can nest.
  std::size_t depth = 1;
  // So many registers from each of these on are stacks: of the instructions that called, and for each attempt, of
  // where a fault leads and how many calls were open.
  std::int32_t callers = 0;
  std::int32_t handlers = 0;
  std::int32_t handler_calls = 0;
  Translation translation = Translation::when_hot;
  flow::NodeId first_node;
  std::vector<NodeCode> nodes;
  std::vector<std::uint32_t> targets;
  std::vector<TraceSite> traces;
  std::vector<SearchSite> searches;
  // Where there are searches, this register changes whenever an array may have.
  std::int32_t epoch = 0;
  // By expression: its first instruction.
  std::unordered_map<std::uint32_t, std::uint32_t> roots;
  bool every_choice = false;
};

inline bool only_sets(Opcode op) { return op <= Opcode::load; }
inline bool has_target(Opcode op) { return op >= Opcode::jump && op <= Opcode::attempt; }
inline bool is_conditional_jump(Opcode op) { return op >= Opcode::jump_equal && op <= Opcode::jump_less_equal; }
// The conditional jump that is taken exactly when this one is not.
Instruction opposite(Instruction jump);

// Takes out the instructions that do no good, and resolves the labels: on entry, each target and each instruction
// number in `code` is an index into `labels`, which holds instruction numbers.
void finish_code(Code& code, std::vector<std::uint32_t> labels);

}  // namespace ruleproof
