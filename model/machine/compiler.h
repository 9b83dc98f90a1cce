// Compiles a scenario of a flow graph to the machine's instructions.
//
// Nothing that an expression reads changes while it is evaluated, so a temporary needs no register of its own: it is
// another name for the register that holds its value. That makes a small function free to inline, and lets constants
// fold through it.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "model/machine/code.h"
#include "platform/stop.h"

namespace ruleproof {

class Compiler {
 public:
  Compiler(const Model& model, const Scenario& scenario, const ProgramOptions& options);
  Code compile();

 private:
  using Register = std::int32_t;
  using Label = std::int32_t;
  // A register, plus a number.
  struct Address {
    Register index;
    Value bias;
  };
  // Of a fold: for each place, the epoch, its other inputs and its value, as columns of registers.
  struct Memory {
    flow::ExprId place;
    std::vector<flow::ExprId> keys;
    std::vector<Register> scalars;
    Register first = 0;
    Register places = 0;
  };
  struct Subroutine {
    Label label;
    std::vector<Register> params;
    Register result;
  };

  // compiler.cpp
  Label new_label();
  void place(Label label);
  Label here();
  void emit(Opcode op, std::int32_t a = 0, std::int32_t b = 0, std::int32_t c = 0) {
    stop_point_before_growing(code_.instructions);
    code_.instructions.push_back({op, a, b, c});
  }
  Register fresh();
  Register constant(Value value);
  std::optional<Value> constant_in(Register reg) const;
  Register slot(flow::StoreId store) const { return static_cast<Register>(graph_.stores[store].first); }
  Label label_of(flow::NodeId node) const { return static_cast<Label>(node.index - entry_.start.index); }
  void compile_node(flow::NodeId id);
  void compile(const flow::Mark& what, Label node);
  void compile(const flow::Assign& what, Label node);
  void compile(const flow::Fill& what, Label node);
  void compile(const flow::Effect& what, Label node);
  void compile(const flow::Branch& what, Label node);
  void compile(const flow::Choice& what, Label node);
  void compile(const flow::Roll& what, Label node);
  void compile(const flow::End& what, Label node);
  void list_options(const flow::Choice& choice, std::size_t binder, Label node, std::size_t copies);

  // expressions.cpp
  bool matters(flow::ExprId id);
  bool is_watched(flow::ProbeId probe) const;
  bool leaves_trace(flow::ExprId id);
  std::size_t size_of(flow::ExprId id);
  std::optional<Value> known(flow::ExprId id, int depth = 3);
  Register value(flow::ExprId id);
  Register operation(flow::Op op, Register a, Register b);
  Register load(Register base, flow::ExprId offset);
  Address address(flow::ExprId id);
  void effect(flow::ExprId id);
  void jump_if(flow::ExprId id, bool wanted, Label target);
  void accumulate(flow::ExprId id, Register total);
  // Runs `body` for each value of the cursor.
  void count_through(Register cursor, Register lo, Register hi, const std::function<void()>& body);
  void for_members(const flow::Expr& fold, const std::function<void()>& body);
  // Compiles what comes before the value of a sequence or an inlined call, and gives that value's expression.
  flow::ExprId enter(flow::ExprId id);
  Register call(const flow::Expr& expr);
  void note(flow::ExprId id);

  // searches.cpp
  // The first of the registers that hold these constants, which must outlive the compiler.
  Register table(const std::vector<Value>& values);
  Register distance(const flow::Expr& expr);
  Register search(flow::ExprId id);
  void find_folds_to_remember(flow::ExprId cost, EnumId map);
  void remember_by_place(flow::ExprId fold, EnumId map);
  Register recall(flow::ExprId fold);
  bool notes_without_failing(flow::ExprId id);
  // Tells the searches that a store has been written.
  void note_change(flow::StoreId store);

  const flow::Graph& graph_;
  const flow::Entry& entry_;
  const Scenario& scenario_;
  const ProgramOptions& options_;
  Code code_;
  std::vector<std::uint32_t> labels_;
  std::unordered_map<Value, Register> constants_;
  std::unordered_map<const std::vector<Value>*, Register> tables_;
  // By store.
  std::unordered_map<std::uint32_t, Register> aliases_;
  std::map<flow::FunctionId, Subroutine> subroutines_;
  std::vector<flow::FunctionId> uncompiled_;
  std::map<flow::ExprId, Memory> memories_;
  // By expression; 0 where not yet worked out.
  std::vector<std::uint8_t> traces_;
  std::vector<std::uint16_t> sizes_;
};

}  // namespace ruleproof
