// The order of checking, and the declarations of constants and state.
#include <fmt/core.h>

#include <charconv>

#include "model/base/limits.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

Book Checker::check(const std::map<std::string, std::string>& defines) {
  defines_ = defines;
  book_.stmts.resize(tree_.stmts.size());
  register_names();
  for (Symbol& symbol : symbols_) resolve(symbol);
  for (const VariableId id : book_.variables.ids()) resolve_variable(id, *variables_[id.index].first);
  lay_out_cells();
  for (std::size_t index = 0; index < tree_.enums.size(); ++index) resolve_edges(index);
  for (std::size_t index = 0; index < tree_.defs.size(); ++index) resolve_def_body(DefId(index));
  check_rules();
  for (std::size_t index = 0; index < tree_.routines.size(); ++index) {
    if (!tree_.routines[index].is_inline) check_routine(RoutineId(index));
  }
  for (const syntax::Assume& text : tree_.assumes) {
    book_.assumptions.push_back({text.span, need_play(text.play), condition(text.condition)});
  }
  for (Symbol* symbol : by_kind_[Symbol::Kind::property]) check_property(*symbol);
  for (const syntax::Mirror& text : tree_.mirrors) check_mirror(text);
  for (const syntax::Accept& text : tree_.accepts) check_accept(text);
  for (const syntax::Setup& text : tree_.setups) check_setup(text);
  for (const auto& [span, reason] : tree_.guesses) book_.guesses.push_back({span, reason});
  std::stable_sort(book_.guesses.begin(), book_.guesses.end(),
                   [](const Guess& a, const Guess& b) { return a.span < b.span; });
  check_calls();
  if (!mistakes_.any()) mark_swept();
  mistakes_.throw_if_any();
  return std::move(book_);
}

// Works out what others need to know of a declaration: its types, and its value if it is constant.
void Checker::resolve(Symbol& symbol) {
  if (symbol.header == Progress::done) return;
  const syntax::Name& name = symbol.heading->name;
  if (symbol.header == Progress::started) {
    return mistakes_.add(name.span, fmt::format("`{}` is defined in terms of itself", name.text));
  }
  if (++resolving_ > limits::chain_depth) {
    mistakes_.give_up(name.span, beyond_limit(limits::chain_depth, "levels of nesting in a chain of declarations"));
  }
  symbol.header = Progress::started;
  const Entered entered(*this, &symbol);
  const std::size_t index = symbol.index;
  switch (symbol.kind) {
    case Symbol::Kind::constant: resolve_constant(symbol); break;
    case Symbol::Kind::set: resolve_set(symbol); break;
    case Symbol::Kind::variable: resolve_variable(VariableId(index), tree_.variables[index]); break;
    case Symbol::Kind::units: resolve_unit_count(index); break;
    case Symbol::Kind::table: resolve_table(TableId(index)); break;
    case Symbol::Kind::def: {
      const Type type = resolve_type(tree_.defs[index].type, true);
      const std::vector<LocalId> params = resolve_params(tree_.defs[index].params);
      book_.defs[DefId(index)].type = type;
      book_.defs[DefId(index)].params = params;
      break;
    }
    case Symbol::Kind::ruling:
      book_.rulings[RulingId(index)].type = resolve_type(tree_.rulings[index].type, true);
      book_.rulings[RulingId(index)].params = resolve_params(tree_.rulings[index].params);
      break;
    case Symbol::Kind::routine:
      book_.routines[RoutineId(index)].params = resolve_params(tree_.routines[index].params);
      break;
    default: break;
  }
  symbol.header = Progress::done;
  --resolving_;
}

void Checker::resolve_constant(Symbol& symbol) {
  const syntax::Const& text = tree_.consts[symbol.index];
  const ExprId body = infer(text.value);
  const Type type = book_.exprs[body].type;
  if (type.kind == TypeKind::unit) mistakes_.add(text.name.span, "a constant cannot be a unit");
  if (type.kind == TypeKind::unknown || type.kind == TypeKind::unit) return;
  book_.constants.push_back(text.name.text);
  if (const auto define = defines_.find(text.name.text); define != defines_.end()) {
    const std::string& given = define->second;
    std::optional<Value> value;
    if (type.kind == TypeKind::enumeration) {
      value = enum_value(type.enumeration, given);
    } else if (type.kind == TypeKind::boolean) {
      if (given == "true" || given == "false") value = given == "true";
    } else {
      Value number = 0;
      const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), number);
      if (error == std::errc() && end == given.data() + given.size() && number != no_value) value = number;
    }
    if (value) {
      symbol.value = constant(*value, type, text.name.span);
    } else {
      mistakes_.add(text.name.span, fmt::format("-D gives `{}` the value `{}`, but it must be {}", text.name.text,
                                                given, describe(type)));
    }
  } else if (needs_reading(body)) {
    const DefId def = book_.defs.add({declared(text), {}, type, body});
    symbol.value = add({Op::def, type, text.name.span, def.index});
  } else if (const std::optional<Value> value = evaluate(body)) {
    symbol.value = constant(*value, type, text.name.span);
  }
}

void Checker::resolve_set(Symbol& symbol) {
  const syntax::ExprId members = tree_.sets[symbol.index].members;
  // The members are enum values, whatever else has their names.
  Domain domain = resolve_domain(members, common_enum(tree_.exprs[members].args));
  for (ExprId& item : domain.items) {
    const std::optional<Value> value = evaluate(item);
    const Span span = book_.exprs[item].span;
    item = constant(value.value_or(0), value ? domain.type : Type(), span);
  }
  symbol.members = std::move(domain);
}

void Checker::resolve_unit_count(std::size_t index) {
  const syntax::Units& text = tree_.units[index];
  const syntax::Expr& written = tree_.exprs[text.count];
  const bool ranged = written.kind == syntax::Expr::Kind::range;
  const Value lo = constant_of(ranged ? written.args[0] : text.count, int_type).value_or(0);
  const Value hi = ranged ? constant_of(written.args[1], int_type).value_or(lo) : lo;
  if (lo < 0 || hi < lo) mistakes_.add(written.span, fmt::format("there cannot be from {} to {} units", lo, hi));
  Value capacity = std::max<Value>(hi, 1);
  Span largest = written.span;
  for (const syntax::Setup& setup : tree_.setups) {
    Value added = 0;
    for (const syntax::Setup* part : lineage(setup)) {
      for (const auto& statement : part->statements) {
        const auto* units = std::get_if<syntax::Add>(&statement);
        if (units != nullptr && units->type.text == text.name.text) added += added_count(*units);
      }
    }
    if (added > capacity) largest = setup.name.span;
    capacity = std::max(capacity, added);
  }
  if (capacity > static_cast<Value>(limits::units))
    mistakes_.give_up(largest, beyond_limit(limits::units, "units of a type"));
  book_.unit_types[UnitTypeId(index)].count = {lo, hi};
  book_.unit_types[UnitTypeId(index)].capacity = capacity;
}

void Checker::resolve_variable(VariableId id, const syntax::Variable& text) {
  Progress& progress = variables_[id.index].second;
  if (progress == Progress::started)
    mistakes_.add(text.name.span, fmt::format("`{}` is defined in terms of itself", text.name.text));
  if (progress != Progress::waiting) return;
  progress = Progress::started;
  const Entered entered(*this, nullptr);
  Variable& variable = book_.variables[id];
  std::vector<Type> indexes;
  if (variable.owner) indexes.push_back(unit_type(variable.owner, false));
  for (const syntax::ExprId index : text.indexes) indexes.push_back(resolve_index_type(index));
  variable.indexes = std::move(indexes);
  variable.type = resolve_type(text.type, false);
  if (variable.type.kind == TypeKind::unit && variable.type.range.lo > 0) {
    mistakes_.add(tree_.exprs[text.type].span,
                  fmt::format("a variable that holds a unit must allow `none`: write `{}?`",
                              book_.unit_types[variable.type.unit].name));
    variable.type.range.lo = 0;
  }
  if (text.initial) variable.initial = constant_of(text.initial, variable.type).value_or(variable.type.range.lo);
  if (!text.must_clear_by.text.empty()) {
    variable.must_clear_by = need_stage(text.must_clear_by);
    if (!text.initial)
      mistakes_.add(text.name.span, "`must clear` needs a starting constant to go back to, and `any` is none");
  }
  progress = Progress::done;
}

std::vector<LocalId> Checker::resolve_params(const std::vector<syntax::Param>& params) {
  std::vector<Type> types;
  types.reserve(params.size());
  for (const syntax::Param& param : params) types.push_back(resolve_type(param.type, true));
  std::vector<LocalId> locals;
  for (std::size_t i = 0; i < params.size(); ++i) locals.push_back(declare_local(params[i].name, types[i]));
  return locals;
}

void Checker::resolve_def_body(DefId id) {
  if (id.index >= tree_.defs.size()) return;
  Symbol& symbol = symbol_of(Symbol::Kind::def, id.index);
  if (symbol.body != Progress::waiting) return;
  symbol.body = Progress::started;
  resolve(symbol);
  const Entered entered(*this, &symbol, book_.defs[id].params);
  const Type type = book_.defs[id].type;
  const ExprId body = expect(tree_.defs[id.index].body, type);
  book_.defs[id].body = body;
  symbol.body = Progress::done;
}

void Checker::resolve_edges(std::size_t index) {
  const EnumId id(index);
  for (const syntax::Transition& entry : tree_.enums[index].transitions) {
    std::vector<RoutineId> within;
    within.reserve(entry.within.size());
    for (const syntax::Name& name : entry.within) within.push_back(need_stage(name));
    for (const syntax::Name& to : entry.to) {
      book_.enums[id].edges.push_back({enum_values_[entry.from.text][id], enum_values_[to.text][id], within, to.span});
    }
  }
}

void Checker::lay_out_cells() {
  for (Variable& variable : book_.variables) {
    variable.first_cell = book_.cell_count;
    for (const Type& index : variable.indexes) {
      const auto size = std::min<std::uint64_t>(index.range.size(), limits::cells + 1);
      variable.cell_count = std::min<std::size_t>(variable.cell_count * size, limits::cells + 1);
    }
    book_.cell_count += variable.cell_count;
    if (book_.cell_count > limits::cells) mistakes_.give_up(variable.span, beyond_limit(limits::cells, "state cells"));
  }
  for (UnitType& type : book_.unit_types) type.count_cell = book_.cell_count++;
}

}  // namespace ruleproof::typed
