// Nodes and edges, and the statements that neither loop, roll nor choose.
#include <utility>

#include "model/base/limits.h"
#include "model/flow/lowering.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"

namespace ruleproof::flow {

NodeId Lowering::emit(decltype(Node::what) what) {
  if (b_.graph.nodes.size() >= limits::nodes) b_.refuse(beyond_limit(limits::nodes, "lowered nodes"));
  const bool ends = std::holds_alternative<End>(what);
  const NodeId node = b_.graph.nodes.add({std::move(what), {}, b_.place, stage_});
  jump_to(node);
  if (!ends) open_ = {{node}};
  return node;
}

void Lowering::jump_to(NodeId node) {
  for (const Exit exit : open_) {
    Node& from = b_.graph.nodes[exit.node];
    (exit.otherwise ? std::get<Branch>(from.what).otherwise : from.next) = node;
  }
  open_.clear();
}

void Lowering::emit_effect(ExprId expr) {
  if (!b_.quiet(expr)) emit(Effect{expr});
}

Lowering::Exit Lowering::emit_branch(ExprId condition) { return {emit(Branch{condition}), true}; }

ExprId Lowering::keep(ExprId value, const Type& type, const std::string& name) {
  const Expr& expr = b_.graph.exprs[value];
  const bool fixed = expr.op == Op::load && b_.graph.stores[expr.id<StoreId>()].role != Store::Role::variable &&
                     expr.args.empty() && !changeable_.contains(expr.id<StoreId>());
  if (fixed || expr.op == Op::constant || expr.op == Op::reading) return value;
  const StoreId store = b_.scalar(Store::Role::local, expr.range, type, name);
  emit(Assign{store, {}, value});
  return b_.load(store);
}

void Lowering::declare(LocalId local, ExprId value) {
  values_.bind(local, value);
  visible_.push_back(local);
}

void Lowering::lower_block(const typed::Block& block) {
  if (++depth_ > 2 * limits::chain_depth) b_.refuse(beyond_limit(limits::chain_depth, "levels of nesting"));
  const std::size_t visible_before = visible_.size();
  frames_.emplace_back();
  for (const typed::StmtId id : block) {
    if (goto_targets_.contains(id)) frames_.back().labels[id];
  }
  for (const typed::StmtId id : block) {
    if (const auto label = frames_.back().labels.find(id); label != frames_.back().labels.end()) {
      join(label->second.waiting);
      label->second.node = emit(Mark{});
    }
    lower_statement(id);
  }
  frames_.pop_back();
  visible_.resize(visible_before);
  --depth_;
}

void Lowering::lower_statement(typed::StmtId id) {
  const Span outer_place = std::exchange(b_.place, book_.stmts[id].span);
  // A call of an empty procedure makes no node, yet a tree of them can be as vast as any.
  if (++statements_ > 2 * limits::nodes) b_.refuse(beyond_limit(limits::nodes, "lowered nodes"));
  const typed::StmtId outer = std::exchange(statement_, id);
  std::visit([&](const auto& what) { lower(what); }, book_.stmts[id].what);
  statement_ = outer;
  b_.place = outer_place;
}

void Lowering::lower(const typed::Assign& what) {
  const typed::Expr& target = book_.exprs[what.target];
  const bool local = target.op == typed::Op::local;
  const std::string name =
      local ? book_.locals[target.id<LocalId>()].name : qualified_name(book_, book_.variables[target.id<VariableId>()]);
  const ExprId held = local ? values_.bound(target.id<LocalId>()) : ExprId();
  Prelude before;
  ExprId offset = local ? ExprId() : values_.offset(target);
  if (offset) offset = b_.share(offset, before);
  const StoreId store = local ? b_.graph.exprs[held].id<StoreId>() : StoreId(target.id<VariableId>().index);
  const ExprId current = local ? held : b_.load(store, offset);

  ExprId value = values_.lower(what.value);
  if (what.kind != typed::Assign::Kind::set)
    value = b_.binary(what.kind == typed::Assign::Kind::add ? Op::add : Op::subtract, current, value);
  value = values_.checked(value, target.type, Overrun::value, b_.place, name);
  if (local) {
    // A local whose type has one value is that constant, and has no store.
    if (b_.known(held)) return emit_effect(value);
    emit(Assign{store, {}, value});
    return;
  }
  Prelude prelude;
  value = b_.share(value, prelude);
  if (target.type.enumeration && book_.enums[target.type.enumeration].is_states) {
    const ExprId from = b_.share(current, prelude);
    prelude.push_back(status_change(target.type.enumeration, from, value));
  }
  prelude.push_back(b_.when(b_.binary(Op::not_equal, value, current), note_change()));
  emit(Assign{store, offset ? b_.sequence(before, offset) : offset, b_.sequence(prelude, value)});
}

ExprId Lowering::note_change() {
  Prelude notes;
  for (const Frame& frame : frames_) {
    if (frame.changes) notes.push_back(b_.note(frame.changes, b_.place));
  }
  return b_.sequence(notes, b_.constant(0));
}

ExprId Lowering::status_change(EnumId id, ExprId from, ExprId to) {
  const typed::Enum& states = book_.enums[id];
  auto inside = [&](RoutineId stage) {
    return std::any_of(frames_.begin(), frames_.end(), [&](const Frame& frame) { return frame.routine == stage; });
  };
  Prelude notes{b_.note(probes_.status_assigned(id), b_.place)};
  std::vector<ExprId> legal;
  for (const typed::Edge& edge : states.edges) {
    if (!b_.range(to).contains(edge.to) ||
        (!edge.within.empty() && std::none_of(edge.within.begin(), edge.within.end(), inside)))
      continue;
    legal.push_back(b_.all_of({b_.binary(Op::equal, from, edge.from), b_.binary(Op::equal, to, edge.to)}));
    notes.push_back(b_.when(legal.back(), b_.note(probes_.edge_taken(id, edge), b_.place)));
  }
  legal.push_back(b_.binary(Op::equal, from, to));
  const ProbeId illegal = probes_.illegal_change(id);
  const ExprId detail = b_.binary(Op::add, b_.binary(Op::multiply, from, static_cast<Value>(states.values.size())), to);
  const ExprId noted = b_.note(illegal, b_.place, detail);
  const ExprId fault = b_.sequence({noted}, b_.fail(illegal));
  return b_.sequence(notes, b_.when(b_.logical_not(b_.any_of(legal)), fault));
}

void Lowering::lower(const typed::Let& what) {
  const typed::Local& local = book_.locals[what.local];
  const ExprId value = values_.checked(values_.lower(what.value), local.type, Overrun::value, b_.place, local.name);
  if (!local.changeable) return declare(what.local, keep(value, local.type, local.name));
  const StoreId store = b_.scalar(Store::Role::local, local.type.range, local.type, local.name);
  changeable_.insert(store);
  emit(Assign{store, {}, value});
  declare(what.local, b_.load(store));
}

void Lowering::lower(const typed::If& what) {
  const Exit otherwise = emit_branch(values_.lower(what.condition));
  lower_block(what.then);
  const Exits after_then = std::exchange(open_, {otherwise});
  lower_block(what.otherwise);
  join(after_then);
}

std::vector<ExprId> Lowering::arguments(const std::vector<LocalId>& params, const std::vector<typed::ExprId>& written) {
  std::vector<ExprId> args;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const typed::Local& param = book_.locals[params[i]];
    const ExprId value =
        values_.checked(values_.lower(written[i]), param.type, Overrun::argument, book_.exprs[written[i]].span);
    args.push_back(keep(value, param.type, param.name));
  }
  return args;
}

void Lowering::lower(const typed::Do& what) {
  run(what.routine, arguments(book_.routines[what.routine].params, what.args), what.in_place);
}

void Lowering::run(RoutineId id, const std::vector<ExprId>& args, bool in_place) {
  const typed::Routine& routine = book_.routines[id];
  const std::vector<LocalId> outer_visible = in_place ? visible_ : std::exchange(visible_, {});
  for (std::size_t i = 0; i < args.size(); ++i) declare(routine.params[i], args[i]);
  const RoutineId outer_stage = stage_;
  Frame frame{.kind = Frame::Kind::routine, .routine = id};
  if (typed::is_stage(routine)) {
    stage_ = id;
    values_.context.subject = &routine;
    emit(Mark{Mark::Kind::begin, id});
    const ExprId runs = b_.note(probes_.runs(id), routine.span, {}, args);
    emit_effect(b_.sequence({runs}, properties_at(typed::Property::Moment::before, id)));
    OldState old{.serial = ++old_states_};
    frame.on_end = b_.sequence({properties_at(typed::Property::Moment::after, id, &old), must_clear(id)}, checkpoint_);
    frame.changes = probes_.changes(id);
    for (const auto& [store, value] : old.values) emit(Assign{store, {}, value});
    for (const auto& [original, copy] : old.copies) emit(Fill{copy, original});
  }
  frames_.push_back(std::move(frame));
  lower_block(routine.body);
  join(frames_.back().leaving);
  end_stage(frames_.back());
  frames_.pop_back();
  stage_ = outer_stage;
  values_.context.subject = &book_.routines[stage_];
  visible_ = outer_visible;
}

void Lowering::end_stage(const Frame& frame) {
  if (!frame.on_end) return;
  const RoutineId inner = std::exchange(stage_, frame.routine);
  emit_effect(frame.on_end);
  emit(Mark{Mark::Kind::end, frame.routine});
  stage_ = inner;
}

void Lowering::lower(const typed::Jump& what) {
  using JumpKind = typed::Jump::Kind;
  Exits* exits = what.kind == JumpKind::stop ? &stops_ : nullptr;
  for (auto frame = frames_.rbegin(); exits == nullptr; ++frame) {
    if (const auto label = frame->labels.find(what.target); label != frame->labels.end()) {
      if (label->second.node) {
        std::get<Mark>(b_.graph.nodes[label->second.node].what).kind = Mark::Kind::loop;
        return jump_to(label->second.node);
      }
      exits = &label->second.waiting;
    } else if ((what.kind == JumpKind::break_loop && frame->kind == Frame::Kind::loop) ||
               (what.kind == JumpKind::return_from && frame->kind == Frame::Kind::routine)) {
      exits = &frame->leaving;
    } else {
      end_stage(*frame);
    }
  }
  exits->insert(exits->end(), open_.begin(), open_.end());
  open_.clear();
}

void Lowering::lower(const typed::Check& what) { emit_effect(property(what.property)); }

}  // namespace ruleproof::flow
