#include "model/machine/compiler.h"
#include "model/flow/dice_rules.h"
#include "model/machine/options.h"

namespace ruleproof {

Compiler::Compiler(const Model& model, const Scenario& scenario, const ProgramOptions& options)
    : graph_(model.graph),
      entry_(graph_.entries[scenario.entry]),
      scenario_(scenario),
      options_(options),
      traces_(graph_.exprs.size()),
      sizes_(graph_.exprs.size()) {
  code_.slot_count = graph_.slot_count;
  code_.registers.resize(graph_.slot_count);
  code_.is_constant.resize(graph_.slot_count);
  code_.translation = options.trace ? Translation::never : options.translation;
  code_.probe_count = graph_.probes.size();
  code_.counter_count = options.counted.size();
  code_.first_node = entry_.start;
  code_.every_choice = options.every_choice;
  code_.epoch = fresh();
}

Code Compiler::compile() {
  code_.nodes.resize(entry_.last.index - entry_.start.index + 1);
  labels_.resize(code_.nodes.size());
  for (std::size_t index = entry_.start.index; index <= entry_.last.index && !options_.roots_only; ++index)
    compile_node(flow::NodeId(index));

  std::vector<flow::ExprId> roots = options_.roots;
  roots.push_back(entry_.admits);
  roots.insert(roots.end(), entry_.assumptions.begin(), entry_.assumptions.end());
  for (const flow::OutcomeValue& outcome : entry_.outcomes) roots.push_back(outcome.value);
  for (const flow::ExprId root : roots) {
    if (!root || code_.roots.contains(root.index)) continue;
    code_.roots[root.index] = static_cast<std::uint32_t>(here());
    emit(Opcode::yield, 0, value(root));
  }
  while (!uncompiled_.empty()) {
    const flow::Function& function = graph_.functions[uncompiled_.back()];
    const Subroutine subroutine = subroutines_.at(uncompiled_.back());
    uncompiled_.pop_back();
    place(subroutine.label);
    for (std::size_t i = 0; i < function.params.size(); ++i) aliases_[function.params[i].index] = subroutine.params[i];
    emit(Opcode::move, subroutine.result, value(function.body));
    emit(Opcode::ret);
    ++code_.depth;
  }
  emit(Opcode::end);
  finish_code(code_, std::move(labels_));
  return std::move(code_);
}

Compiler::Label Compiler::new_label() {
  labels_.push_back(0);
  return static_cast<Label>(labels_.size() - 1);
}

void Compiler::place(Label label) {
  labels_[static_cast<std::size_t>(label)] = static_cast<std::uint32_t>(code_.instructions.size());
}

Compiler::Label Compiler::here() {
  const Label label = new_label();
  place(label);
  return label;
}

Compiler::Register Compiler::fresh() {
  code_.registers.push_back(0);
  code_.is_constant.push_back(false);
  return static_cast<Register>(code_.registers.size() - 1);
}

Compiler::Register Compiler::constant(Value value) {
  const auto [found, added] = constants_.try_emplace(value);
  if (added) {
    found->second = fresh();
    code_.registers.back() = value;
    code_.is_constant.back() = true;
  }
  return found->second;
}

std::optional<Value> Compiler::constant_in(Register reg) const {
  const auto index = static_cast<std::size_t>(reg);
  return code_.is_constant[index] ? std::optional(code_.registers[index]) : std::nullopt;
}

void Compiler::compile_node(flow::NodeId id) {
  const flow::Node& node = graph_.nodes[id];
  const Label label = label_of(id);
  NodeCode& code = code_.nodes[static_cast<std::size_t>(label)];
  place(label);
  code.start = static_cast<std::uint32_t>(label);
  const auto* mark = std::get_if<flow::Mark>(&node.what);
  const bool at_order =
      mark != nullptr && (mark->kind == flow::Mark::Kind::order_begin || mark->kind == flow::Mark::Kind::order_end);
  if (options_.trace || (at_order && options_.stop_at_orders)) {
    emit(Opcode::mark, label);
  } else if (mark != nullptr && mark->kind == flow::Mark::Kind::loop) {
    code.stop = Stop::loop;
    emit(Opcode::loop, label);
  }
  code.after_mark = static_cast<std::uint32_t>(here());
  std::visit([&](const auto& what) { compile(what, label); }, node.what);
  code.after_answer = static_cast<std::uint32_t>(here());
  if (node.next) emit(Opcode::jump, label_of(node.next));
}

void Compiler::compile(const flow::Mark& what, Label /*node*/) {
  for (std::size_t i = 0; i < options_.counted.size(); ++i) {
    if (what.kind == flow::Mark::Kind::begin && options_.counted[i] == what.routine)
      emit(Opcode::count, static_cast<std::int32_t>(i));
  }
}

void Compiler::compile(const flow::Assign& what, Label /*node*/) {
  const Address cell = what.offset ? address(what.offset) : Address{constant(0), 0};
  const Register source = value(what.value);
  const Value base = slot(what.store) + cell.bias;
  if (const std::optional<Value> index = constant_in(cell.index)) {
    // A constant index can be off the store only where its check has just failed.
    const Interval slots{slot(what.store), slot(what.store) + static_cast<Value>(graph_.stores[what.store].size) - 1};
    if (slots.contains(base + *index)) emit(Opcode::move, static_cast<Register>(base + *index), source);
  } else {
    emit(Opcode::store, static_cast<Register>(base), cell.index, source);
  }
  note_change(what.store);
}

void Compiler::compile(const flow::Fill& what, Label /*node*/) {
  emit(what.from ? Opcode::copy : Opcode::fill, slot(what.store), what.from ? slot(what.from) : 0,
       static_cast<std::int32_t>(graph_.stores[what.store].size));
  note_change(what.store);
}

void Compiler::compile(const flow::Effect& what, Label /*node*/) { effect(what.expr); }

void Compiler::compile(const flow::Branch& what, Label /*node*/) {
  jump_if(what.condition, false, label_of(what.otherwise));
}

void Compiler::compile(const flow::Choice& what, Label node) {
  NodeCode& code = code_.nodes[static_cast<std::size_t>(node)];
  code.stop = Stop::choice;
  code.dead_end = what.dead_end;
  code.first_target = static_cast<std::uint32_t>(code_.targets.size());
  code.width = static_cast<std::uint32_t>(what.binders.size());
  for (const flow::ChoiceBinder& binder : what.binders)
    code_.targets.push_back(static_cast<std::uint32_t>(slot(binder.store)));
  if (code.width > 0) code.first_register = code_.targets[code.first_target];
  emit(Opcode::open_choice, node, what.who ? value(what.who) : constant(0));
  list_options(what, 0, node, 1);
  emit(Opcode::choose, node, 0, static_cast<std::int32_t>(what.binders.size()));
}

void Compiler::list_options(const flow::Choice& choice, std::size_t binder, Label node, std::size_t copies) {
  if (binder == choice.binders.size()) {
    const Label illegal = new_label();
    jump_if(choice.where, false, illegal);
    emit(Opcode::offer, node);
    if (choice.weight) emit(Opcode::weigh, node, value(choice.weight));
    return place(illegal);
  }
  const flow::ChoiceBinder& domain = choice.binders[binder];
  const Register target = slot(domain.store);
  std::vector<Register> items;
  if (domain.lo) {
    const Register lo = value(domain.lo);
    const Register hi = value(domain.hi);
    const Interval range{constant_in(lo).value_or(0), constant_in(hi).value_or(INT32_MAX)};
    if (!constant_in(lo) || !constant_in(hi) || range.size() > machine_options::most_copies / copies) {
      return count_through(target, lo, hi, [&] { list_options(choice, binder + 1, node, copies); });
    }
    for (std::uint64_t i = 0; i < range.size(); ++i) items.push_back(constant(range.lo + static_cast<Value>(i)));
  }
  for (const flow::ExprId item : domain.items) items.push_back(value(item));

  // Many items share one copy of what follows, as a subroutine.
  const bool shared = items.size() > machine_options::most_copies / copies;
  const Label rest = new_label();
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Label repeated = new_label();
    for (std::size_t j = 0; j < i; ++j) {
      if (items[i] == items[j] || !constant_in(items[i]) || !constant_in(items[j]))
        emit(Opcode::jump_equal, repeated, items[i], items[j]);
    }
    emit(Opcode::move, target, items[i]);
    if (shared) {
      emit(Opcode::call, rest);
    } else {
      aliases_[domain.store.index] = items[i];
      list_options(choice, binder + 1, node, copies * items.size());
      aliases_.erase(domain.store.index);
    }
    place(repeated);
  }
  if (!shared) return;
  const Label done = new_label();
  emit(Opcode::jump, done);
  place(rest);
  list_options(choice, binder + 1, node, copies);
  emit(Opcode::ret);
  ++code_.depth;
  place(done);
}

void Compiler::compile(const flow::Roll& what, Label node) {
  NodeCode& code = code_.nodes[static_cast<std::size_t>(node)];
  code.stop = Stop::roll;
  code.first_target = static_cast<std::uint32_t>(code_.targets.size());
  code.width = 1;
  code.dice = {what.rules ? what.rules->range() : Interval{1, what.sides}, what.sides, what.rules.get(), what.hitting};
  code.first_register = code_.targets.emplace_back(static_cast<std::uint32_t>(slot(what.store)));
  emit(Opcode::open_pool, node);
  effect(what.pool);
  emit(Opcode::roll, node, what.kept ? value(what.kept) : constant(0));
}

void Compiler::compile(const flow::End& what, Label node) { emit(what.rejected ? Opcode::reject : Opcode::end, node); }

}  // namespace ruleproof
