// `move`, and piles as domains.
#include <utility>

#include "model/flow/lowering.h"
#include "model/typing/cards.h"

namespace ruleproof::flow {

ExprId Values::held(typed::ExprId pile, ExprId card) {
  bind(typed::kind_binder(book, pile).local, card);
  return lower(book.exprs[pile].args[0]);
}

Members Values::kinds_in(typed::ExprId pile) {
  Members kinds = every_value(typed::kind_binder(book, pile).domain.type);
  kinds.admits = [this, pile](ExprId card) { return b.binary(Op::less, b.constant(0), held(pile, card)); };
  return kinds;
}

ExprId Values::surely_within(ExprId value, const Type& type) {
  const typed::Declared* const subject = std::exchange(context.subject, nullptr);
  const ExprId result = checked(value, type, Overrun::value, b.place);
  context.subject = subject;
  return result;
}

// The turns of the loop may change the pile, so what it holds on entry is written down.
Members Lowering::kinds_on_entry(typed::ExprId pile) {
  const typed::Binder& kind = typed::kind_binder(book_, pile);
  const std::size_t count = kind.domain.type.range.size();
  const StoreId present =
      b_.add_store({.role = Store::Role::local, .name = "held", .size = count, .axes = {{count}}, .range = {0, 1}});
  emit(Fill{present});
  const Members now = values_.kinds_in(pile);
  Members kinds = values_.every_value(kind.domain.type);
  for_each_kind(pile, [&](ExprId card) { emit(Assign{present, card, now.admits(card)}); });
  kinds.admits = [this, present](ExprId card) { return b_.load(present, card); };
  return kinds;
}

void Lowering::for_each_kind(typed::ExprId pile, const std::function<void(ExprId)>& body) {
  // Each turn is a few nodes, and without a loop Z3 needs no invariant for them.
  constexpr std::size_t most_written_out = 16;
  const typed::Binder& kind = typed::kind_binder(book_, pile);
  const Members kinds = values_.every_value(kind.domain.type);
  if (const std::optional<Members> few = values_.written_out(kinds, most_written_out)) {
    for (const ExprId card : few->items) body(card);
    return;
  }
  for_each(kinds, kind, 0, [&] { body(values_.bound(kind.local)); });
}

std::vector<ExprId> Lowering::kept_indexes(typed::ExprId pile) {
  const typed::Variable& variable = book_.variables[typed::kind_cell(book_, pile).id<VariableId>()];
  std::vector<ExprId> indexes;
  for (const typed::ExprId index : typed::pile_indexes(book_, pile)) {
    const Type& type = variable.indexes[indexes.size()];
    const Span span = book_.exprs[index].span;
    indexes.push_back(keep(values_.checked(values_.lower(index), type, Overrun::index, span, variable.name), type));
  }
  return indexes;
}

// Cards are taken off one pile before they are put on the other, which is right also where the two are one.
void Lowering::lower(const typed::Move& what) {
  const auto from = typed::kind_cell(book_, what.from).id<VariableId>();
  const auto to = typed::kind_cell(book_, what.to).id<VariableId>();
  const Type& counts = book_.variables[from].type;
  const ExprId card = what.card ? keep(values_.lower(what.card), book_.exprs[what.card].type) : ExprId();
  const std::vector<ExprId> source = kept_indexes(what.from);
  const std::vector<ExprId> target = kept_indexes(what.to);
  const auto offset = [&](VariableId pile, std::vector<ExprId> indexes, ExprId kind) {
    indexes.push_back(kind);
    return values_.offset(book_.variables[pile].indexes, indexes);
  };
  const auto there = [&](ExprId kind) { return b_.load(StoreId(from.index), offset(from, source, kind)); };
  const auto change = [&](VariableId pile, const std::vector<ExprId>& indexes, ExprId kind, Op op, ExprId count) {
    const StoreId store(pile.index);
    const ExprId cell = offset(pile, indexes, kind);
    emit(Assign{store, cell, values_.surely_within(b_.binary(op, b_.load(store, cell), count), counts)});
  };
  std::vector<ExprId> apart{b_.constant(from != to ? 1 : 0)};
  for (std::size_t i = 0; from == to && i < source.size(); ++i)
    apart.push_back(b_.binary(Op::not_equal, source[i], target[i]));
  const auto shift = [&](ExprId kind, ExprId count) {
    emit_effect(b_.when(b_.all_of({b_.binary(Op::less, b_.constant(0), count), b_.any_of(apart)}), note_change()));
    change(from, source, kind, Op::subtract, count);
    change(to, target, kind, Op::add, count);
  };

  std::vector<ExprId> shown{card ? card : b_.constant(-1), b_.constant(what.drawn ? 1 : 0), b_.constant(from.index),
                            b_.constant(to.index)};
  shown.insert(shown.end(), source.begin(), source.end());
  shown.insert(shown.end(), target.begin(), target.end());
  if (card && !what.drawn) {
    std::vector<ExprId> missing{b_.constant(static_cast<Value>(Overrun::no_card))};
    missing.insert(missing.end(), shown.begin(), shown.end());
    emit_effect(b_.when(b_.binary(Op::equal, there(card), 0),
                        values_.fault(Kind::out_of_range, b_.place, missing, book_.variables[from].name)));
  }
  if (card) {
    shift(card, b_.constant(1));
  } else {
    for_each_kind(what.from, [&](ExprId kind) { shift(kind, keep(there(kind), counts)); });
  }
  emit_effect(b_.note(probes_.moved(from), b_.place, {}, shown));
}

}  // namespace ruleproof::flow
