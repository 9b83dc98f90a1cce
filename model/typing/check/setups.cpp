// Named set-ups and examples.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

// All units are added before any statement runs, so that `#n` can name one that is added further down.
void number_units(Context& c, const std::vector<const syntax::Setup*>& parts, Setup& setup) {
  for (const UnitType& type : c.book.unit_types) setup.cells[type.count_cell] = 0;
  for (const syntax::Setup* part : parts) {
    for (const auto& statement : part->statements) {
      const auto* units = std::get_if<syntax::Add>(&statement);
      const Symbol* symbol = units == nullptr ? nullptr : need(c, units->type, Symbol::Kind::units, "type of unit");
      if (symbol == nullptr) continue;
      const UnitTypeId type(symbol->index);
      for (Value left = added_count(c, *units); left > 0; --left)
        setup.numbering.push_back({type, ++setup.cells[c.book.unit_types[type].count_cell]});
    }
  }
}

void assign_in_setup(Context& c, const syntax::Assign& text, NamedSetup& result) {
  const Expr target = c.book.exprs[infer(c, text.target)];
  if (target.type.kind == TypeKind::unknown) return;
  if (text.op != "=") return c.mistakes.add(target.span, "a set-up assigns with `=`");
  const std::optional<Value> value = constant_of(c, text.value, target.type, &result.setup);
  if (target.op == Op::reading) {
    result.readings[target.id<AmbiguityId>().index] = value;
    return;
  }
  if (target.op != Op::variable)
    return c.mistakes.add(target.span, "a set-up can only assign a variable, a field or a reading");
  // Reading the cell checks its indexes.
  if (!evaluate(c, add(c, target), &result.setup) || !value) return;
  std::vector<Value> indexes;
  indexes.reserve(target.args.size());
  for (const ExprId index : target.args) indexes.push_back(evaluate(c, index, &result.setup).value_or(0));
  const Variable& variable = c.book.variables[target.id<VariableId>()];
  result.setup.cells[variable.first_cell + cell_offset(variable, indexes)] = *value;
}

void fill_setup(Context& c, const std::vector<const syntax::Setup*>& parts, NamedSetup& result) {
  std::size_t next_unit = 0;
  for (const syntax::Setup* part : parts) {
    for (const auto& statement : part->statements) {
      const auto* units = std::get_if<syntax::Add>(&statement);
      if (const auto* move = std::get_if<syntax::Move>(&statement)) {
        move_in_setup(c, *move, result.setup);
        continue;
      }
      if (units == nullptr) {
        assign_in_setup(c, std::get<syntax::Assign>(statement), result);
        continue;
      }
      const Symbol* symbol = find_symbol(c, units->type.text);
      if (symbol == nullptr || symbol->kind != Symbol::Kind::units) continue;
      const auto count = static_cast<std::size_t>(added_count(c, *units));
      std::set<VariableId> given;
      for (const auto& [name, written] : units->fields) {
        const VariableId id = find_field(c, UnitTypeId(symbol->index), name);
        if (!id) continue;
        if (!given.insert(id).second) c.mistakes.add(name.span, fmt::format("`{}` is given twice", name.text));
        const Variable& field = c.book.variables[id];
        const std::optional<Value> value = constant_of(c, written, field.type, &result.setup);
        // A field that is an array takes the value in all its cells.
        const std::size_t width = field.cell_count / field.indexes[0].range.size();
        for (std::size_t unit = next_unit; value && unit < next_unit + count; ++unit) {
          const auto row = static_cast<std::size_t>(result.setup.numbering[unit].number - 1);
          std::fill_n(&result.setup.cells[field.first_cell + row * width], width, *value);
        }
      }
      next_unit += count;
    }
  }
}

ScriptEntry script_entry(Context& c, syntax::ExprId id) {
  const syntax::Expr& text = c.tree.exprs[id];
  ScriptEntry entry{.text = c.sources.quote(text.span), .span = text.span};
  if (text.kind == Written::name) {
    const Symbol* symbol = find_symbol(c, text.name.text);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::constant) return entry;
  }
  const ExprId expr = infer(c, id);
  entry.type = c.book.exprs[expr].type;
  entry.value = evaluate(c, expr).value_or(0);
  return entry;
}

void check_script(Context& c, const syntax::Setup& text, Example& example) {
  example.play = text.play.text.empty() ? c.book.plays[0] : need_play(c, text.play);
  if (text.play.text.empty() && c.book.plays.size() > 1) {
    c.mistakes.add(text.name.span, fmt::format("this book has several plays: say which one, as in `example {} of {}`",
                                               text.name.text, c.book.routines[c.book.plays[0]].name));
  }
  for (const syntax::ExprId entry : text.rolls) example.script.rolls.push_back(script_entry(c, entry));
  for (const syntax::ScriptPick& pick : text.picks)
    example.script.picks.emplace_back(script_entry(c, pick.option)).chooser = pick.chooser.text;
  for (const syntax::ExprId ask : text.asks) example.asks.push_back(infer(c, ask));
  for (const syntax::ExprId expectation : text.expects) example.expects.push_back(condition(c, expectation));
  example.until = text.until.text;
  if (!example.until.empty()) check_finding_id(c, example.until, text.until.span);
  if (!text.asks.empty() && (!text.rolls.empty() || !text.picks.empty())) {
    c.mistakes.add(text.name.span, "an example with `ask` does not run its play, so it takes no `rolls` or `picks`");
  }
}

}  // namespace

std::vector<const syntax::Setup*> lineage(Context& c, const syntax::Setup& text) {
  std::vector<const syntax::Setup*> parts{&text};
  while (!parts.back()->from.text.empty()) {
    const syntax::Name& name = parts.back()->from;
    const Symbol* symbol = need(c, name, Symbol::Kind::setup, "set-up");
    if (symbol == nullptr) break;
    const syntax::Setup* base = &c.tree.setups[symbol->index];
    if (base->is_example || std::find(parts.begin(), parts.end(), base) != parts.end()) {
      c.mistakes.add(name.span, fmt::format("`{}` {}", name.text,
                                            base->is_example ? "is an example, but a set-up is needed here"
                                                             : "is defined in terms of itself"));
      break;
    }
    if (parts.size() > limits::depth) c.mistakes.give_up(name.span, beyond_limit(limits::depth, "levels of nesting"));
    parts.push_back(base);
  }
  std::reverse(parts.begin(), parts.end());
  return parts;
}

Value added_count(Context& c, const syntax::Add& add) {
  const Value count = add.count ? constant_of(c, add.count, int_type).value_or(1) : 1;
  if (count < 0) c.mistakes.add(add.span, fmt::format("{} units cannot be added", count));
  return std::clamp<Value>(count, 0, limits::units + 1);
}

void check_setup(Context& c, const syntax::Setup& text) {
  const Entered entered(c, nullptr);
  const std::vector<const syntax::Setup*> parts = lineage(c, text);
  Example result{
      {declared(c, text), first_setup(c.book), std::vector<std::optional<Value>>(c.book.ambiguities.size())}};
  number_units(c, parts, result.setup);
  c.scope.numbering = &result.setup.numbering;
  fill_setup(c, parts, result);
  count_cards(c, text.name, result.setup);
  for (const UnitType& type : c.book.unit_types) {
    const Value count = result.setup.cells[type.count_cell];
    if (count >= type.count.lo || c.mistakes.any()) continue;
    c.mistakes.add(text.name.span,
                   fmt::format("`{}` has {} of `{}`, but there must be at least {}", text.name.text,
                               counted(static_cast<std::uint64_t>(count), "unit"), type.name, type.count.lo));
  }
  if (text.is_example) {
    check_script(c, text, result);
    c.book.examples.push_back(std::move(result));
  } else {
    c.book.setups.push_back(std::move(static_cast<NamedSetup&>(result)));
  }
}

}  // namespace ruleproof::typed::checking
