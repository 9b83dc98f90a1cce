#include "model/story/telling.h"

#include <fmt/core.h>

#include <cctype>
#include <set>

#include "model/base/words.h"
#include "model/story/cards.h"
#include "model/typing/cells.h"

namespace ruleproof {
namespace {

std::size_t row_width(const typed::Variable& field) { return field.cell_count / field.indexes[0].range.size(); }

// A field's cell without its unit: "status", "ammo[gun]".
std::string field_name(const std::string& cell) { return cell.substr(cell.find('.') + 1); }

}  // namespace

Teller::Teller(const Model& model, const Scenario& scenario, const Setup& setup)
    : model_(model),
      book_(model.book),
      scenario_(scenario),
      setup_(setup),
      units_(numbered_units(book_, setup)),
      involved_(book_.variables.size()),
      names_(std::make_shared<const english::Names>(model)),
      cast_(*names_, setup) {
  const flow::Entry& entry = model.graph.entries[scenario.entry];
  auto involve = [&](flow::StoreId store) {
    if (store.index < involved_.size()) involved_[store.index] = true;
  };
  for (const flow::StoreId store : entry.reads) involve(store);
  for (std::size_t node = entry.start.index; node <= entry.last.index; ++node) {
    if (const auto* assign = std::get_if<flow::Assign>(&model.graph.nodes[flow::NodeId(node)].what))
      involve(assign->store);
  }
}

std::string Teller::value(const Type& type, Value value) const { return show_value(book_, type, value, units_); }

std::string Teller::described(const Type& type, Value number) const {
  const std::string known_by = type.unit && number != 0 ? traits({type.unit, number}) : "";
  return value(type, number) + (known_by.empty() ? "" : " (" + known_by + ")");
}

std::string Teller::asking(RulingId id, std::span<const Value> args) const {
  const typed::Ruling& ruling = book_.rulings[id];
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < ruling.params.size(); ++i)
    shown.push_back(value(book_.locals[ruling.params[i]].type, args[i]));
  return ruling.name + (shown.empty() ? "" : "(" + joined(shown, ", ") + ")");
}

std::string Teller::asking(TableId id, std::span<const Value> args) const {
  const typed::Table& table = book_.tables[id];
  std::string text = table.name;
  for (std::size_t i = 0; i < table.indexes.size(); ++i) text += "[" + value(table.indexes[i], args[i]) + "]";
  return text;
}

bool Teller::stated(VariableId id, std::size_t offset) const {
  const typed::Variable& variable = book_.variables[id];
  if (!cell_exists(book_, variable, offset, setup_.cells)) return false;
  const bool plain = variable.type.kind == TypeKind::boolean || variable.type.kind == TypeKind::unit;
  return setup_.cells[variable.first_cell + offset] != declared_start(variable, offset) ||
         (is_declared_any(variable) && involved_[id.index] && (!plain || variable.cell_count == 1));
}

std::string Teller::traits(UnitRef unit) const {
  std::vector<std::string> parts;
  for (const VariableId id : book_.unit_types[unit.type].fields) {
    const typed::Variable& field = book_.variables[id];
    for (std::size_t cell = 0; cell < row_width(field); ++cell) {
      const std::size_t offset = static_cast<std::size_t>(unit.number - 1) * row_width(field) + cell;
      if (!stated(id, offset)) continue;
      const Value held = setup_.cells[field.first_cell + offset];
      const std::string name = field_name(show_cell(book_, field, offset, units_));
      const bool speaks_for_itself = field.type.kind == TypeKind::enumeration && field.indexes.size() == 1;
      parts.push_back(field.type.kind == TypeKind::boolean ? (held != 0 ? "" : "not ") + name
                      : speaks_for_itself                  ? value(field.type, held)
                                                           : name + " " + value(field.type, held));
    }
  }
  return joined(parts, ", ");
}

// The first field whose values are the players of the book, or else that is named like one.
VariableId Teller::side_field(UnitTypeId type) const {
  std::set<EnumId> players;
  for (const flow::Node& node : model_.graph.nodes) {
    if (const auto* choice = std::get_if<flow::Choice>(&node.what); choice != nullptr && choice->who_enum)
      players.insert(choice->who_enum);
  }
  for (const VariableId id : book_.unit_types[type].fields) {
    const typed::Variable& field = book_.variables[id];
    const bool named_so = field.name == "side" || field.name == "owner" || field.name == "player";
    if (field.indexes.size() == 1 && field.type.enumeration && (named_so || players.contains(field.type.enumeration)))
      return id;
  }
  return {};
}

std::string Teller::plain_value(const Type& type, Value held) const {
  return type.enumeration ? names_->word(type.enumeration, held)
                          : english::Speaker(*names_, namer()).value(type, held).text;
}

NamedValue Teller::cell(VariableId id, std::size_t offset, Value held) const {
  const typed::Variable& variable = book_.variables[id];
  const std::string name = show_cell(book_, variable, offset, units_);
  const std::vector<Value> indexes = cell_indexes(variable, offset);
  std::vector<std::string> keys;
  for (std::size_t at = variable.owner ? 1 : 0; at < indexes.size(); ++at)
    keys.push_back(plain_value(variable.indexes[at], indexes[at]));
  return {variable.owner ? field_name(name) : name, value(variable.type, held),
          names_->of(variable) + (keys.empty() ? "" : " (" + joined(keys, ", ") + ")"),
          plain_value(variable.type, held)};
}

Board Teller::board(std::span<const Value> cells) const {
  Board result;
  IdVector<UnitTypeId, VariableId> sides;
  for (const UnitTypeId type : book_.unit_types.ids()) sides.add(side_field(type));
  for (const UnitRef unit : units_) {
    Counter counter{static_cast<int>(result.units.size()) + 1, book_.unit_types[unit.type].name};
    counter.english = cast_.units()[result.units.size()];
    for (const VariableId id : book_.unit_types[unit.type].fields) {
      const typed::Variable& field = book_.variables[id];
      for (std::size_t cell = 0; cell < row_width(field) && (involved_[id.index] || id == sides[unit.type]); ++cell) {
        const std::size_t offset = static_cast<std::size_t>(unit.number - 1) * row_width(field) + cell;
        if (!cell_exists(book_, field, offset, cells)) continue;
        counter.fields.push_back(this->cell(id, offset, cells[field.first_cell + offset]));
        if (id == sides[unit.type]) counter.side = counter.fields.back().value;
      }
    }
    result.units.push_back(std::move(counter));
  }
  for (const VariableId id : book_.variables.ids()) {
    const typed::Variable& variable = book_.variables[id];
    if (variable.is_pile) {
      if (involved_[id.index])
        std::ranges::move(CardTeller(model_, *this).piles(id, cells), std::back_inserter(result.piles));
      continue;
    }
    for (std::size_t offset = 0; offset < variable.cell_count && !variable.owner && involved_[id.index]; ++offset) {
      if (!cell_exists(book_, variable, offset, cells)) continue;
      result.variables.push_back(cell(id, offset, cells[variable.first_cell + offset]));
    }
  }
  return result;
}

Change Teller::change(VariableId id, std::size_t offset, Value from, Value to) const {
  const typed::Variable& variable = book_.variables[id];
  Change result{0, show_cell(book_, variable, offset, units_), value(variable.type, from), value(variable.type, to)};
  result.english_to = plain_value(variable.type, to);
  if (variable.owner) {
    const UnitRef unit{variable.owner, static_cast<Value>(offset / row_width(variable)) + 1};
    result.unit = static_cast<int>(std::find(units_.begin(), units_.end(), unit) - units_.begin()) + 1;
    result.name = field_name(result.name);
  }
  return result;
}

std::vector<NamedValue> Teller::readings() const {
  std::vector<NamedValue> result;
  for (const AmbiguityId id : model_.graph.entries[scenario_.entry].ambiguities) {
    const typed::Enum& readings = book_.enums[book_.ambiguities[id].readings];
    const Value reading = scenario_.readings[id.index];
    result.push_back({readings.name, readings.values.at(static_cast<std::size_t>(reading)), names_->of(readings),
                      names_->word(book_.ambiguities[id].readings, reading)});
  }
  return result;
}

std::string Teller::setup_sentence() const {
  constexpr std::size_t most_facts = 12;
  std::vector<std::string> groups;
  for (std::size_t first = 0, end = 0; first < units_.size(); first = end) {
    const std::string known_by = traits(units_[first]);
    while (end < units_.size() && units_[end].type == units_[first].type && traits(units_[end]) == known_by) ++end;
    const std::string numbers = end - first == 1 ? "" : fmt::format("{}#{}", end - first == 2 ? " and " : " to ", end);
    groups.push_back(fmt::format("{} #{}{}{}", book_.unit_types[units_[first].type].name, first + 1, numbers,
                                 known_by.empty() ? "" : " (" + known_by + ")"));
  }
  std::vector<std::string> facts;
  std::vector<std::string> plain_facts;
  for (const VariableId id : book_.variables.ids()) {
    const typed::Variable& variable = book_.variables[id];
    if (variable.is_pile) {
      std::ranges::move(CardTeller(model_, *this).dealt(id, setup_.cells), std::back_inserter(facts));
      continue;
    }
    std::vector<std::string> plain;
    const std::size_t facts_before = facts.size();
    for (std::size_t offset = 0; offset < variable.cell_count && !variable.owner; ++offset) {
      if (!stated(id, offset)) continue;
      const Value held = setup_.cells[variable.first_cell + offset];
      (held == declared_start(variable, offset) ? plain : facts)
          .push_back(show_cell(book_, variable, offset, units_) + " is " + value(variable.type, held));
    }
    if (plain.size() > 2) {
      plain = {fmt::format("{} is {} {}", variable.name, value(variable.type, declared_start(variable, 0)),
                           facts.size() > facts_before ? "elsewhere" : "throughout")};
    }
    plain_facts.insert(plain_facts.end(), plain.begin(), plain.end());
  }
  facts.insert(facts.end(), plain_facts.begin(), plain_facts.end());
  if (facts.size() > most_facts) {
    const std::size_t more = facts.size() - most_facts;
    facts.resize(most_facts);
    facts.push_back(fmt::format("{} more", more));
  }
  std::vector<std::string> parts;
  if (!groups.empty()) parts.push_back(joined(groups, ", "));
  if (!facts.empty()) parts.push_back(listed(facts));
  return parts.empty() ? "the book's own start" : joined(parts, "; ");
}

std::string Teller::plain_setup() const {
  return cast_.setup([&](VariableId id) { return static_cast<bool>(involved_[id.index]); });
}

std::vector<std::string> Teller::setup_statements() const {
  std::vector<std::string> statements;
  for (const NamedValue& reading : readings()) statements.push_back(reading.name + " = " + reading.value);
  std::vector<std::pair<std::size_t, std::string>> adds;
  for (const UnitRef unit : units_) {
    std::vector<std::string> fields;
    for (const VariableId id : book_.unit_types[unit.type].fields) {
      const typed::Variable& field = book_.variables[id];
      const auto offset = static_cast<std::size_t>(unit.number - 1);
      if (field.indexes.size() == 1 && stated(id, offset))
        fields.push_back(field.name + ": " + value(field.type, setup_.cells[field.first_cell + offset]));
    }
    const std::string text =
        book_.unit_types[unit.type].name + (fields.empty() ? " { }" : " { " + joined(fields, ", ") + " }");
    if (adds.empty() || adds.back().second != text) adds.emplace_back(0, text);
    ++adds.back().first;
  }
  for (const auto& [count, text] : adds)
    statements.push_back(count == 1 ? "add " + text : fmt::format("add {} {}", count, text));
  for (const VariableId id : book_.variables.ids()) {
    const typed::Variable& variable = book_.variables[id];
    for (std::size_t offset = 0; offset < variable.cell_count && (!variable.owner || variable.indexes.size() > 1);
         ++offset) {
      const Value held = setup_.cells[variable.first_cell + offset];
      if (stated(id, offset) && (variable.cell_count <= 8 || held != declared_start(variable, offset))) {
        statements.push_back(show_cell(book_, variable, offset, units_) + " = " + value(variable.type, held));
      }
    }
  }
  return statements;
}

std::vector<std::string> setup_statements(const Model& model, const Scenario& scenario, const Setup& setup) {
  return Teller(model, scenario, setup).setup_statements();
}

std::string describe_setup(const Model& model, const Scenario& scenario, const Setup& setup) {
  return Teller(model, scenario, setup).setup_sentence();
}

std::string plain_setup(const Model& model, const Scenario& scenario, const Setup& setup) {
  return Teller(model, scenario, setup).plain_setup();
}

std::string cited(const typed::Declared& declared) {
  return "`" + declared.name + "`" + (declared.citation.empty() ? "" : " (" + declared.citation + ")");
}

std::string summarise(const std::vector<Event>& events) {
  constexpr std::size_t first_kept = 3;
  constexpr std::size_t last_kept = 6;
  std::vector<std::string> sentences;
  std::string stage;
  for (const Event& event : events) {
    if (event.forced || (event.type != Event::Type::roll && event.type != Event::Type::pick)) continue;
    const std::string now = event.within.empty() ? "" : event.within.back();
    sentences.push_back(now == stage || now.empty() ? event.text : fmt::format("In {}: {}", now, event.text));
    stage = now;
  }
  if (sentences.size() > first_kept + last_kept + 1) {
    const std::size_t left_out = sentences.size() - first_kept - last_kept;
    sentences.erase(sentences.begin() + first_kept + 1, sentences.end() - last_kept);
    sentences[first_kept] = fmt::format("({} more rolls and picks.)", with_commas(left_out));
  }
  return joined(sentences, " ");
}

std::string example_name(const typed::Book& book, const std::string& id) {
  std::string base;
  for (const char letter : id) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      base += letter;
    } else if (!base.ends_with('_')) {
      base += '_';
    }
  }
  std::set<std::string> taken(book.constants.begin(), book.constants.end());
  auto take = [&](const auto&... lists) {
    (std::for_each(lists.begin(), lists.end(), [&](const typed::Declared& declared) { taken.insert(declared.name); }),
     ...);
  };
  take(book.enums, book.unit_types, book.variables, book.tables, book.defs, book.rulings, book.rules, book.routines,
       book.events, book.properties, book.outcomes, book.mirrors, book.setups, book.examples, book.dice, book.balances);
  std::string name = base;
  for (int copy = 2; taken.contains(name); ++copy) name = fmt::format("{}_{}", base, copy);
  return name;
}

}  // namespace ruleproof
