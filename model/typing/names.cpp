// The one namespace of declarations, and the locals.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

template <class Declaration>
void Checker::register_all(const std::vector<Declaration>& list, Symbol::Kind kind) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    Symbol& symbol = symbols_.emplace_back(Symbol{kind, index, &list[index]});
    by_kind_[kind].push_back(&symbol);
    const auto [known, added] = by_name_.emplace(list[index].name.text, &symbol);
    if (added) continue;
    const auto [first, second] = std::minmax(known->second->heading->name.span, list[index].name.span);
    const Location place = sources_.locate(first);
    mistakes_.add(second,
                  fmt::format("the name `{}` is already taken, at {}:{}", known->first, place.file, place.line));
  }
}

void Checker::register_names() {
  using Kind = Symbol::Kind;
  register_all(tree_.consts, Kind::constant);
  register_all(tree_.enums, Kind::enumeration);
  register_all(tree_.sets, Kind::set);
  register_all(tree_.variables, Kind::variable);
  register_all(tree_.units, Kind::units);
  register_all(tree_.tables, Kind::table);
  register_all(tree_.defs, Kind::def);
  register_all(tree_.rulings, Kind::ruling);
  register_all(tree_.rules, Kind::rule);
  register_all(tree_.routines, Kind::routine);
  register_all(tree_.properties, Kind::property);
  register_all(tree_.mirrors, Kind::mirror);
  register_all(tree_.setups, Kind::setup);

  for (std::size_t index = 0; index < tree_.enums.size(); ++index) register_values(index);
  auto add_variable = [&](const syntax::Variable& text, UnitTypeId owner) {
    variables_.emplace_back(&text, Progress::waiting);
    return book_.variables.add({declared(text), owner});
  };
  for (const syntax::Variable& text : tree_.variables) add_variable(text, {});
  for (const syntax::Units& text : tree_.units) {
    const UnitTypeId id = book_.unit_types.add({declared(text)});
    std::set<std::string> taken;
    for (const syntax::Variable& field : text.fields) {
      if (!taken.insert(field.name.text).second) {
        mistakes_.add(field.name.span, fmt::format("`{}` already has a field `{}`", text.name.text, field.name.text));
      }
      book_.unit_types[id].fields.push_back(add_variable(field, id));
    }
  }
  for (const syntax::Table& text : tree_.tables) book_.tables.add({declared(text)});
  for (const syntax::Def& text : tree_.defs) book_.defs.add({declared(text)});
  for (const syntax::Ruling& text : tree_.rulings) book_.rulings.add({declared(text)});
  for (const syntax::Rule& text : tree_.rules) book_.rules.add({declared(text)});
  for (const syntax::Routine& text : tree_.routines) {
    const auto kind = text.word == "play"    ? Routine::Kind::play
                      : text.word == "phase" ? Routine::Kind::phase
                      : text.word == "step"  ? Routine::Kind::step
                                             : Routine::Kind::procedure;
    const RoutineId id = book_.routines.add({declared(text), kind, {}, {}, text.is_inline});
    if (kind == Routine::Kind::play) book_.plays.push_back(id);
  }
  if (book_.plays.empty()) {
    const Span start{FileId(0), 0, 0};
    book_.plays.push_back(book_.routines.add({{"main", "", start, start}, Routine::Kind::play}));
  }
}

void Checker::register_values(std::size_t index) {
  const syntax::Enum& text = tree_.enums[index];
  const EnumId id = book_.enums.add({declared(text), {}, text.word == "states"});
  std::vector<std::string>& values = book_.enums[id].values;
  auto mention = [&](const syntax::Name& name) {
    const bool added = enum_values_[name.text].emplace(id, static_cast<Value>(values.size())).second;
    if (added) values.push_back(name.text);
    return added;
  };
  for (const syntax::Name& name : text.values) {
    if (!mention(name))
      mistakes_.add(name.span, fmt::format("`{}` already has a value `{}`", text.name.text, name.text));
  }
  for (const syntax::Transition& entry : text.transitions) {
    mention(entry.from);
    for (const syntax::Name& name : entry.to) mention(name);
  }
  if (values.empty()) {
    mistakes_.add(text.name.span, fmt::format("`{}` needs at least one value", text.name.text));
    values.emplace_back();
  }
  if (text.word == "ambiguity") {
    symbol_of(Symbol::Kind::enumeration, index).kind = Symbol::Kind::ambiguity;
    ambiguities_[id] = book_.ambiguities.add({declared(text), id, text.descriptions});
  }
}

Declared Checker::declared(const syntax::Heading& heading) const {
  return {heading.name.text, heading.citation.value_or(sources_.number_above(heading.name.span)), heading.name.span,
          heading.whole};
}

Checker::Symbol* Checker::find(const std::string& name) {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

Checker::Symbol* Checker::need(const syntax::Name& name, Symbol::Kind kind, std::string_view what) {
  Symbol* symbol = find(name.text);
  if (symbol != nullptr && symbol->kind == kind) return symbol;
  if (symbol != nullptr) {
    mistakes_.add(name.span, fmt::format("`{}` is {}, but a {} is needed here", name.text, describe(*symbol), what));
    return nullptr;
  }
  std::vector<std::string> candidates;
  for (const Symbol* other : by_kind_[kind]) candidates.push_back(other->heading->name.text);
  unknown_name(name, what, candidates);
  return nullptr;
}

RoutineId Checker::need_stage(const syntax::Name& name) {
  Symbol* symbol = need(name, Symbol::Kind::routine, "step or phase");
  if (symbol == nullptr) return {};
  const Routine::Kind kind = book_.routines[RoutineId(symbol->index)].kind;
  if (kind == Routine::Kind::step || kind == Routine::Kind::phase) return RoutineId(symbol->index);
  mistakes_.add(name.span, fmt::format("`{}` is {}, but a step or phase is needed here", name.text, describe(*symbol)));
  return {};
}

RoutineId Checker::need_play(const syntax::Name& name) {
  if (name.text.empty()) return {};
  for (const RoutineId play : book_.plays) {
    if (book_.routines[play].name == name.text) return play;
  }
  if (const Symbol* symbol = need(name, Symbol::Kind::routine, "play")) {
    mistakes_.add(name.span, fmt::format("`{}` is {}, but a play is needed here", name.text, describe(*symbol)));
  }
  return {};
}

LocalId Checker::find_local(const std::string& name) {
  for (std::size_t position = scope_.locals.size(); position-- > 0;) {
    if (book_.locals[scope_.locals[position]].name != name) continue;
    for (const Frame& frame : scope_.frames) {
      if (frame.kind == Frame::Kind::routine && frame.locals_before > position) tied_in_place_.insert(frame.routine);
    }
    return scope_.locals[position];
  }
  return {};
}

LocalId Checker::declare_local(const syntax::Name& name, const Type& type, bool changeable) {
  if (const LocalId other = find_local(name.text)) {
    mistakes_.add(name.span, fmt::format("the name `{}` is already taken here, since line {}", name.text,
                                         sources_.locate(book_.locals[other].span).line));
  }
  scope_.locals.push_back(book_.locals.add({name.text, name.span, type, changeable}));
  return scope_.locals.back();
}

void Checker::unknown_name(const syntax::Name& name, std::string_view what,
                           const std::vector<std::string>& candidates) {
  if (tree_.lost_names.contains(name.text)) return;
  const std::string meant = closest(name.text, candidates);
  mistakes_.add(name.span, fmt::format("there is no {} called `{}`{}", what, name.text,
                                       meant.empty() ? "" : "; did you mean `" + meant + "`?"));
}

std::vector<std::string> Checker::names_in_scope() const {
  std::vector<std::string> names;
  names.reserve(scope_.locals.size() + by_name_.size() + enum_values_.size());
  for (const LocalId local : scope_.locals) names.push_back(book_.locals[local].name);
  for (const auto& entry : by_name_) names.push_back(entry.first);
  for (const auto& entry : enum_values_) names.push_back(entry.first);
  return names;
}

std::string Checker::describe(const Symbol& symbol) const {
  switch (symbol.kind) {
    case Symbol::Kind::constant: return "a constant";
    case Symbol::Kind::enumeration: return "a type";
    case Symbol::Kind::ambiguity: return "an ambiguity";
    case Symbol::Kind::set: return "a set";
    case Symbol::Kind::variable: return "a variable";
    case Symbol::Kind::units: return "a type of unit";
    case Symbol::Kind::table: return "a table";
    case Symbol::Kind::def: return "a def";
    case Symbol::Kind::ruling: return "a ruling";
    case Symbol::Kind::rule: return "a rule";
    case Symbol::Kind::routine: return "a " + tree_.routines[symbol.index].word;
    case Symbol::Kind::property: return tree_.properties[symbol.index].word == "outcome" ? "an outcome" : "a property";
    case Symbol::Kind::mirror: return "a mirror";
    case Symbol::Kind::setup: return tree_.setups[symbol.index].is_example ? "an example" : "a set-up";
  }
  return "";
}

void Checker::use(Symbol& symbol, Span span) {
  if (scope_.symbol != nullptr) scope_.symbol->uses.emplace_back(&symbol, span);
  resolve(symbol);
}

}  // namespace ruleproof::typed
