// `cards`, piles, `size` and `move`.
//
// Only `move` changes a pile, and no set-up has more of a card than the book starts with or prints. So no pile can ever
// hold more than that, which is the range of its cells.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/typing/cards.h"
#include "model/typing/cells.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

EnumId cards_of(const Variable& pile) { return pile.indexes.back().enumeration; }

std::vector<VariableId> piles_of(const Book& book, EnumId cards) {
  std::vector<VariableId> piles;
  for (const VariableId id : book.variables.ids()) {
    if (book.variables[id].is_pile && cards_of(book.variables[id]) == cards) piles.push_back(id);
  }
  return piles;
}

// The name at the root of `hand[p]`, and its indexes.
const syntax::Expr& root_of(const Context& c, syntax::ExprId id, std::vector<syntax::ExprId>& indexes) {
  const syntax::Expr* root = &c.tree.exprs[id];
  for (; root->kind == Written::index; root = &c.tree.exprs[root->args[0]]) indexes.push_back(root->args[1]);
  std::reverse(indexes.begin(), indexes.end());
  return *root;
}

Symbol* pile_symbol(Context& c, const syntax::Expr& root) {
  Symbol* symbol = root.kind == Written::name ? find_symbol(c, root.name.text) : nullptr;
  const bool is_pile =
      symbol != nullptr && symbol->kind == Symbol::Kind::variable && c.tree.variables[symbol->index].is_pile;
  return is_pile ? symbol : nullptr;
}

ExprId no_pile(Context& c, const syntax::Expr& root, Span span) {
  if (root.kind != Written::name) return mistake(c, span, "expected a pile, such as `deck` or `hand[p]`");
  const std::string& name = root.name.text;
  if (find_local(c, name)) return mistake(c, span, fmt::format("`{}` is a local here, but a pile is needed", name));
  if (const Symbol* symbol = find_symbol(c, name)) {
    return mistake(c, root.name.span,
                   fmt::format("`{}` is {}, but a pile is needed here: declare one as in `pile deck: Card = all`", name,
                               describe(c, *symbol)));
  }
  std::vector<std::string> piles;
  for (const syntax::Variable& other : c.tree.variables) {
    if (other.is_pile) piles.push_back(other.name.text);
  }
  unknown_name(c, root.name, "pile", piles);
  return constant(c, 0, {}, span);
}

// "hand[Player]"
std::string pile_form(const Context& c, const Variable& pile) {
  std::string form = pile.name;
  for (std::size_t i = 0; i + 1 < pile.indexes.size(); ++i) form += "[" + show_type(c.book, pile.indexes[i]) + "]";
  return form;
}

Value copies_written(Context& c, syntax::ExprId count) {
  const Value copies = count ? constant_of(c, count, int_type).value_or(1) : 1;
  if (copies < 0) c.mistakes.add(c.tree.exprs[count].span, fmt::format("a card cannot have {} copies", copies));
  return std::clamp<Value>(copies, 0, limits::cards + 1);
}

// What one pile of a declaration starts with, by its list.
std::vector<Value> listed_cards(Context& c, const syntax::Variable& text, EnumId cards) {
  const Entered entered(c, nullptr);
  std::vector<Value> held(c.book.enums[cards].values.size());
  std::set<std::string> named;
  for (const syntax::Copies& copies : text.holds) {
    const ExprId card = enum_constant(c, cards, copies.card, copies.card.span);
    if (!card) unknown_name(c, copies.card, "card", c.book.enums[cards].values);
    if (!named.insert(copies.card.text).second)
      c.mistakes.add(copies.card.span, fmt::format("`{0}` is listed twice: write `{0}: 2`", copies.card.text));
    const Value count = copies_written(c, copies.count);
    if (card) held[static_cast<std::size_t>(c.book.exprs[card].value)] = count;
  }
  return held;
}

// By kind, in the piles that exist.
std::vector<Value> cards_in_play(const Book& book, EnumId cards, std::span<const Value> cells) {
  std::vector<Value> totals(book.enums[cards].values.size());
  for (const VariableId id : piles_of(book, cards)) {
    const Variable& pile = book.variables[id];
    for (std::size_t offset = 0; offset < pile.cell_count; ++offset) {
      if (cell_exists(book, pile, offset, cells)) totals[offset % totals.size()] += cells[pile.first_cell + offset];
    }
  }
  return totals;
}

// By kind: as printed, or as many as the book starts with where each of several piles has a set of its own.
std::vector<Value> cards_in_the_box(const Book& book, EnumId cards) {
  std::vector<Value> totals(book.enums[cards].values.size());
  for (const VariableId id : piles_of(book, cards)) {
    const Variable& pile = book.variables[id];
    for (std::size_t offset = 0; offset < pile.cell_count; ++offset)
      totals[offset % totals.size()] += start_of(pile, offset);
  }
  for (std::size_t kind = 0; kind < totals.size(); ++kind)
    totals[kind] = std::max(totals[kind], book.enums[cards].copies[kind]);
  return totals;
}

void deal(Context& c, EnumId cards) {
  const std::vector<VariableId> piles = piles_of(c.book, cards);
  std::vector<Value> rest = c.book.enums[cards].copies;
  const auto start_with = [&](VariableId id, const std::vector<Value>& held) {
    std::vector<Value> cells(c.book.variables[id].cell_count);
    for (std::size_t offset = 0; offset < cells.size(); ++offset) cells[offset] = held[offset % held.size()];
    set_starts(c.book.variables[id], std::move(cells));
  };
  for (const VariableId id : piles) {
    const syntax::Variable& text = c.tree.variables[id.index];
    const std::vector<Value> held = listed_cards(c, text, cards);
    if (!text.holds.empty() && std::ranges::count(c.book.variables[id].indexes, TypeKind::unit, &Type::kind) > 0) {
      c.mistakes.add(text.name.span,
                     "what is left for other piles would depend on the number of units: start this one "
                     "empty, and `move` the cards in a first step");
      continue;
    }
    const auto count = static_cast<Value>(c.book.variables[id].cell_count / held.size());
    for (std::size_t kind = 0; kind < held.size(); ++kind) {
      const Value short_by = count * held[kind] - rest[kind];
      rest[kind] = std::max<Value>(-short_by, 0);
      if (short_by <= 0) continue;
      const Enum& printed = c.book.enums[cards];
      c.mistakes.add(text.name.span, fmt::format("the piles start with {} of `{}`, but `{}` has only {}",
                                                 printed.copies[kind] + short_by, printed.values[kind], printed.name,
                                                 printed.copies[kind]));
    }
    start_with(id, held);
  }
  for (const VariableId id : piles) {
    if (c.tree.variables[id.index].holds_all) start_with(id, rest);
  }
  const Value most = std::max<Value>(std::ranges::max(cards_in_the_box(c.book, cards)), 1);
  for (const VariableId id : piles) c.book.variables[id].type.range.hi = most;
}

bool means_every_card(Context& c, const syntax::Expr& text) {
  return text.kind == Written::name && text.name.text == "all" && !names_a_value(c, "all") &&
         !c.enum_values.contains("all");
}

// The first cell of a pile in a set-up.
std::optional<std::size_t> first_cell_of(Context& c, ExprId pile, const Setup& setup) {
  // Working out its size checks its indexes.
  if (!evaluate(c, pile, &setup)) return std::nullopt;
  std::vector<Value> indexes;
  for (const ExprId index : pile_indexes(c.book, pile)) indexes.push_back(evaluate(c, index, &setup).value_or(0));
  indexes.push_back(0);
  const Variable& variable = c.book.variables[kind_cell(c.book, pile).id<VariableId>()];
  return variable.first_cell + cell_offset(variable, indexes);
}

}  // namespace

void resolve_copies(Context& c, EnumId id) {
  const syntax::Enum& text = c.tree.enums[id.index];
  if (text.word != "cards") return;
  if (text.values.size() > limits::kinds_of_card)
    c.mistakes.give_up(text.name.span, beyond_limit(limits::kinds_of_card, "kinds of card"));
  const Entered entered(c, nullptr);
  Value total = 0;
  for (const syntax::ExprId count : text.copies) {
    const Value copies = copies_written(c, count);
    c.book.enums[id].copies.push_back(copies);
    c.book.enums[id].copies_spans.push_back(count ? c.tree.exprs[count].span : Span());
    total += copies;
    if (total > static_cast<Value>(limits::cards))
      c.mistakes.give_up(text.name.span, beyond_limit(limits::cards, "cards in a set"));
  }
  // After a mistake, the values are not those that were written.
  c.book.enums[id].copies.resize(c.book.enums[id].values.size());
}

void resolve_pile(Context& c, Variable& pile, const syntax::Variable& text) {
  Type cards = pile.type;
  if (cards.kind != TypeKind::unknown &&
      (!cards.enumeration || c.tree.enums[cards.enumeration.index].word != "cards")) {
    c.mistakes.add(c.tree.exprs[text.type].span,
                   fmt::format("a pile holds cards, which are declared as in `cards {} {{ punch: 4, thief }}`",
                               cards.enumeration ? c.book.enums[cards.enumeration].name : "Card"));
    cards = {};
  }
  pile.is_pile = true;
  pile.indexes.push_back(cards);
  // `deal_piles` narrows it.
  pile.type = {.kind = TypeKind::integer, .range = {0, static_cast<Value>(limits::cards * limits::cells)}};
  pile.initial = 0;
}

void deal_piles(Context& c) {
  for (const EnumId id : c.book.enums.ids()) {
    resolve_copies(c, id);
    if (!c.book.enums[id].copies.empty()) deal(c, id);
  }
}

bool names_a_pile(Context& c, syntax::ExprId id) {
  std::vector<syntax::ExprId> indexes;
  return pile_symbol(c, root_of(c, id, indexes)) != nullptr;
}

ExprId check_pile(Context& c, syntax::ExprId id) {
  const Span span = c.tree.exprs[id].span;
  std::vector<syntax::ExprId> indexes;
  const syntax::Expr& root = root_of(c, id, indexes);
  Symbol* symbol = pile_symbol(c, root);
  if (symbol == nullptr || find_local(c, root.name.text)) return no_pile(c, root, span);
  refer(c, root.name, *symbol);
  use(c, *symbol, root.name.span);
  const Variable& pile = c.book.variables[VariableId(symbol->index)];
  if (symbol->header != Progress::done || !cards_of(pile)) return constant(c, 0, {}, span);
  if (indexes.size() == pile.indexes.size()) {
    return mistake(c, span,
                   fmt::format("this counts one kind of card, but a pile is needed here: `{}`", pile_form(c, pile)));
  }
  if (indexes.size() + 1 != pile.indexes.size()) {
    return mistake(
        c, span,
        fmt::format("`{}` takes {} here, but is given {}: write `{}`", pile.name,
                    counted(pile.indexes.size() - 1, "index", "indexes"), indexes.size(), pile_form(c, pile)));
  }
  Expr cell{Op::variable, pile.type, span, static_cast<Value>(symbol->index)};
  for (const syntax::ExprId index : indexes) cell.args.push_back(expect(c, index, pile.indexes[cell.args.size()]));
  const Type cards = pile.indexes.back();
  const Span nowhere{span.file, span.end, span.end};
  const LocalId kind = c.book.locals.add({"", nowhere, cards});
  cell.args.push_back(add(c, {Op::local, cards, nowhere, kind.index}));
  return add(c, {Op::sum, int_type, span, 0, {add(c, std::move(cell))}, {{{kind, {Domain::Kind::whole, cards}}}}});
}

Domain pile_domain(Context& c, syntax::ExprId id) {
  const ExprId pile = check_pile(c, id);
  if (c.book.exprs[pile].op != Op::sum) return {};
  return {Domain::Kind::pile, kind_binder(c.book, pile).domain.type, {pile}};
}

ExprId infer_size(Context& c, const syntax::Expr& text) {
  if (text.args.size() != 1) return mistake(c, text.span, "`size` takes one pile, as in `size(deck)`");
  const syntax::Expr& named = c.tree.exprs[text.args[0]];
  const LocalId local = named.kind == Written::name ? find_local(c, named.name.text) : LocalId();
  if (local && c.book.locals[local].is_subset()) {
    const Domain chosen = resolve_domain(c, text.args[0]);
    return add(
        c,
        {Op::count, int_type, text.span, 0, {}, {{{c.book.locals.add({"member", named.span, chosen.type}), chosen}}}});
  }
  const ExprId size = check_pile(c, text.args[0]);
  c.book.exprs[size].span = text.span;
  return size;
}

ExprId pile_is_no_value(Context& c, Span span) {
  return mistake(c, span,
                 fmt::format("`{0}` is a pile, which has no value: write `size({0})`, `{0}[CARD]` or `CARD in {0}`",
                             c.sources.quote(span)));
}

void refuse_changing_pile(Context& c, const Expr& target) {
  if (target.op != Op::variable || !c.book.variables[target.id<VariableId>()].is_pile) return;
  c.mistakes.add(target.span,
                 "only `draw` and `move` change a pile, so that no card is made or lost; to take cards out "
                 "of the game, move them to a pile of their own");
}

Move check(Context& c, const syntax::Move& text, Span /*span*/) {
  const Domain from = pile_domain(c, text.from);
  const Domain to = pile_domain(c, text.to);
  Move move{.drawn = text.drawn};
  // The card that is drawn may be named like a kind of card.
  if (!means_every_card(c, c.tree.exprs[text.card]))
    move.card = text.drawn ? infer(c, text.card) : expect(c, text.card, from.type);
  if (from.items.empty() || to.items.empty()) return move;
  if (!compatible(from.type, to.type)) {
    c.mistakes.add(c.tree.exprs[text.to].span, fmt::format("this pile holds `{}`, so a card of `{}` cannot go there",
                                                           show_type(c.book, to.type), show_type(c.book, from.type)));
    return move;
  }
  move.from = from.items[0];
  move.to = to.items[0];
  return move;
}

void move_in_setup(Context& c, const syntax::Move& text, Setup& setup) {
  const Move move = check(c, text, {});
  if (!move.from) return;
  const std::optional<std::size_t> from = first_cell_of(c, move.from, setup);
  const std::optional<std::size_t> to = first_cell_of(c, move.to, setup);
  const std::optional<Value> card = move.card ? evaluate(c, move.card, &setup) : 0;
  if (!from || !to || !card) return;
  const Type cards = kind_binder(c.book, move.from).domain.type;
  const auto first = static_cast<std::size_t>(*card);
  if (move.card && setup.cells[*from + first] == 0) {
    return c.mistakes.add(c.book.exprs[move.card].span,
                          fmt::format("`{}` holds no `{}` at this point of the set-up",
                                      c.sources.quote(c.book.exprs[move.from].span), show_value(c.book, cards, *card)));
  }
  for (std::size_t kind = first; kind < (move.card ? first + 1 : cards.range.size()); ++kind) {
    const Value count = move.card ? 1 : setup.cells[*from + kind];
    setup.cells[*from + kind] -= count;
    setup.cells[*to + kind] += count;
  }
}

void count_cards(Context& c, const syntax::Name& name, const Setup& setup) {
  for (const EnumId id : c.book.enums.ids()) {
    const Enum& cards = c.book.enums[id];
    if (cards.copies.empty()) continue;
    const std::vector<Value> used = cards_in_play(c.book, id, setup.cells);
    const std::vector<Value> there = cards_in_the_box(c.book, id);
    for (std::size_t kind = 0; kind < used.size(); ++kind) {
      if (used[kind] <= there[kind]) continue;
      c.mistakes.add(name.span, fmt::format("`{0}` has {1} of `{2}` in its piles, but there are only {3}: in place of "
                                            "assigning a number, write `move {2} from PILE to PILE`",
                                            name.text, used[kind], cards.values[kind], there[kind]));
    }
  }
}

}  // namespace ruleproof::typed::checking
