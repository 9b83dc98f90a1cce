// Named set-ups and examples.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

// The set-ups that this one starts `from`, the earliest first, and then itself.
std::vector<const syntax::Setup*> Checker::lineage(const syntax::Setup& text) {
  std::vector<const syntax::Setup*> parts{&text};
  while (!parts.back()->from.text.empty()) {
    const syntax::Name& name = parts.back()->from;
    const Symbol* symbol = need(name, Symbol::Kind::setup, "set-up");
    if (symbol == nullptr) break;
    const syntax::Setup* base = &tree_.setups[symbol->index];
    if (base->is_example || std::find(parts.begin(), parts.end(), base) != parts.end()) {
      mistakes_.add(name.span, fmt::format("`{}` {}", name.text,
                                           base->is_example ? "is an example, but a set-up is needed here"
                                                            : "is defined in terms of itself"));
      break;
    }
    if (parts.size() > limits::depth) mistakes_.give_up(name.span, beyond_limit(limits::depth, "levels of nesting"));
    parts.push_back(base);
  }
  std::reverse(parts.begin(), parts.end());
  return parts;
}

Value Checker::added_count(const syntax::Add& add) {
  const Value count = add.count ? constant_of(add.count, int_type).value_or(1) : 1;
  if (count < 0) mistakes_.add(add.span, fmt::format("{} units cannot be added", count));
  return std::clamp<Value>(count, 0, limits::units + 1);
}

void Checker::check_setup(const syntax::Setup& text) {
  const Entered entered(*this, nullptr);
  const std::vector<const syntax::Setup*> parts = lineage(text);
  Example result{{declared(text), first_setup(book_), std::vector<std::optional<Value>>(book_.ambiguities.size())}};
  number_units(parts, result.setup);
  scope_.numbering = &result.setup.numbering;
  fill_setup(parts, result);
  for (const UnitType& type : book_.unit_types) {
    const Value count = result.setup.cells[type.count_cell];
    if (count >= type.count.lo || mistakes_.any()) continue;
    mistakes_.add(text.name.span,
                  fmt::format("`{}` has {} of `{}`, but there must be at least {}", text.name.text,
                              counted(static_cast<std::uint64_t>(count), "unit"), type.name, type.count.lo));
  }
  if (text.is_example) {
    check_script(text, result);
    book_.examples.push_back(std::move(result));
  } else {
    book_.setups.push_back(std::move(static_cast<NamedSetup&>(result)));
  }
}

// All units are added before any statement runs, so that `#n` can name one that is added further down.
void Checker::number_units(const std::vector<const syntax::Setup*>& parts, Setup& setup) {
  for (const UnitType& type : book_.unit_types) setup.cells[type.count_cell] = 0;
  for (const syntax::Setup* part : parts) {
    for (const auto& statement : part->statements) {
      const auto* units = std::get_if<syntax::Add>(&statement);
      const Symbol* symbol = units == nullptr ? nullptr : need(units->type, Symbol::Kind::units, "type of unit");
      if (symbol == nullptr) continue;
      const UnitTypeId type(symbol->index);
      for (Value left = added_count(*units); left > 0; --left)
        setup.numbering.push_back({type, ++setup.cells[book_.unit_types[type].count_cell]});
    }
  }
}

void Checker::fill_setup(const std::vector<const syntax::Setup*>& parts, NamedSetup& result) {
  std::size_t next_unit = 0;
  for (const syntax::Setup* part : parts) {
    for (const auto& statement : part->statements) {
      const auto* units = std::get_if<syntax::Add>(&statement);
      if (units == nullptr) {
        assign_in_setup(std::get<syntax::Assign>(statement), result);
        continue;
      }
      const Symbol* symbol = find(units->type.text);
      if (symbol == nullptr || symbol->kind != Symbol::Kind::units) continue;
      const auto count = static_cast<std::size_t>(added_count(*units));
      std::set<VariableId> given;
      for (const auto& [name, written] : units->fields) {
        const VariableId id = find_field(UnitTypeId(symbol->index), name);
        if (!id) continue;
        if (!given.insert(id).second) mistakes_.add(name.span, fmt::format("`{}` is given twice", name.text));
        const Variable& field = book_.variables[id];
        const std::optional<Value> value = constant_of(written, field.type, &result.setup);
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

void Checker::assign_in_setup(const syntax::Assign& text, NamedSetup& result) {
  const Expr target = book_.exprs[infer(text.target)];
  if (target.type.kind == TypeKind::unknown) return;
  if (text.op != "=") return mistakes_.add(target.span, "a set-up assigns with `=`");
  const std::optional<Value> value = constant_of(text.value, target.type, &result.setup);
  if (target.op == Op::reading) {
    result.readings[target.id<AmbiguityId>().index] = value;
    return;
  }
  if (target.op != Op::variable)
    return mistakes_.add(target.span, "a set-up can only assign a variable, a field or a reading");
  // Reading the cell checks its indexes.
  if (!evaluate(add(target), &result.setup) || !value) return;
  std::vector<Value> indexes;
  indexes.reserve(target.args.size());
  for (const ExprId index : target.args) indexes.push_back(evaluate(index, &result.setup).value_or(0));
  const Variable& variable = book_.variables[target.id<VariableId>()];
  result.setup.cells[variable.first_cell + cell_offset(variable, indexes)] = *value;
}

void Checker::check_script(const syntax::Setup& text, Example& example) {
  example.play = text.play.text.empty() ? book_.plays[0] : need_play(text.play);
  if (text.play.text.empty() && book_.plays.size() > 1) {
    mistakes_.add(text.name.span, fmt::format("this book has several plays: say which one, as in `example {} of {}`",
                                              text.name.text, book_.routines[book_.plays[0]].name));
  }
  for (const syntax::ExprId entry : text.rolls) example.script.rolls.push_back(script_entry(entry));
  for (const syntax::ScriptPick& pick : text.picks)
    example.script.picks.emplace_back(script_entry(pick.option)).chooser = pick.chooser.text;
  for (const syntax::ExprId ask : text.asks) example.asks.push_back(infer(ask));
  for (const syntax::ExprId expectation : text.expects) example.expects.push_back(condition(expectation));
  if (!text.asks.empty() && (!text.rolls.empty() || !text.picks.empty())) {
    mistakes_.add(text.name.span, "an example with `ask` does not run its play, so it takes no `rolls` or `picks`");
  }
}

ScriptEntry Checker::script_entry(syntax::ExprId id) {
  const syntax::Expr& text = tree_.exprs[id];
  ScriptEntry entry{.text = sources_.quote(text.span), .span = text.span};
  if (text.kind == syntax::Expr::Kind::name) {
    const Symbol* symbol = find(text.name.text);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::constant) return entry;
  }
  const ExprId expr = infer(id);
  entry.type = book_.exprs[expr].type;
  entry.value = evaluate(expr).value_or(0);
  return entry;
}

}  // namespace ruleproof::typed
