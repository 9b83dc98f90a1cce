#include "model/english/names.h"

#include <algorithm>

#include "model/base/map.h"
#include "model/english/lexicon.h"
#include "model/typing/cells.h"

namespace ruleproof::english {
namespace {

bool ends_in(const typed::Declared& declared, bool (*is_such)(std::string_view)) {
  return is_such(words_of(declared.name).back());
}

}  // namespace

Names::Names(const Model& of_model)
    : model(of_model),
      book(of_model.book),
      vocabulary_(of_model.vocabulary ? of_model.vocabulary : std::make_shared<const Vocabulary>()),
      usages_(vocabulary_->usages(of_model.sources)),
      first_setup_(ruleproof::first_setup(book)) {
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t offset = 0; variable.set_aside && offset < variable.cell_count; ++offset)
      first_setup_.cells[variable.first_cell + offset] = declared_start(variable, offset);
  }
  for (const flow::Node& node : model.graph.nodes) {
    const auto* choice = std::get_if<flow::Choice>(&node.what);
    if (choice != nullptr && choice->who_enum) players_.insert(choice->who_enum);
  }
  for (const EnumId id : book.enums.ids()) {
    if (ends_in(book.enums[id], is_player_word)) players_.insert(id);
  }
  for (const typed::Outcome& outcome : book.outcomes) {
    for (const typed::Aim& aim : outcome.aims) players_.insert(aim.enumeration);
  }
}

const Usage* Names::usage(const std::string& phrase) const {
  const auto found = usages_.find(lower_case(phrase));
  return found == usages_.end() ? nullptr : &found->second;
}

// A word may be a part of some term and still be plain elsewhere, so a single word of a longer name takes capitals only
// if the prose never writes it without.
std::string Names::spelt(const Words& words) const {
  constexpr std::size_t longest_term = 3;
  Words parts;
  for (std::size_t first = 0; first < words.size();) {
    std::size_t length = std::min(longest_term, words.size() - first);
    std::string term;
    for (; length > 0; --length) {
      const Usage* used = usage(phrase_of(words, first, first + length));
      if (used != nullptr) term = used->capitalised();
      const bool acronym = term.size() > 1 && lower_case(term.substr(1)) != term.substr(1);
      if (length == 1 && words.size() > 1 && !term.empty() && (!acronym || used->spellings.size() > 1)) term.clear();
      if (!term.empty()) break;
    }
    parts.push_back(term.empty() ? words[first] : term);
    first += std::max<std::size_t>(length, 1);
  }
  return phrase_of(parts);
}

std::string Names::of(const typed::Declared& declared) const {
  return declared.called.empty() ? spelt(words_of(declared.name)) : declared.called;
}

std::string Names::title(const typed::Declared& declared) const { return in_quotes(of(declared)); }

std::string Names::cited(const typed::Declared& declared) const {
  return title(declared) + (declared.citation.empty() ? "" : " (" + declared.citation + ")");
}

std::string Names::rule(RuleId id) const {
  const typed::Rule& own = book.rules[id];
  const auto alike = [&](RuleId other) { return book.rules[other].citation == own.citation; };
  const bool numbered = own.citation.find_first_of("0123456789") != std::string::npos &&
                        own.citation.find_first_not_of("0123456789") != std::string::npos;
  const bool alone = numbered && std::ranges::count_if(book.rulings[own.ruling].rules, alike) == 1;
  return alone && own.called.empty() ? own.citation : cited(own);
}

std::string Names::indefinite(const std::string& phrase) const {
  const Words words = split_at_spaces(lower_case(phrase));
  if (words.empty() || is_determiner(words[0]) || is_plural_phrase(phrase)) return phrase;
  const Usage* used = usage(phrase);
  const bool counted = used != nullptr && 3 * used->after_a > used->uses;
  const bool proper = used != nullptr && used->after_a == 0 && !used->capitalised().empty();
  return !counted && (proper || is_mass(words[head_of(words)])) ? phrase : with_article(phrase);
}

bool Names::takes_the(const std::string& phrase) const {
  const Usage* used = usage(phrase);
  return used != nullptr && 3 * used->after_the >= used->uses;
}

std::string Names::word(EnumId id, Value value) const {
  const typed::Enum& values = book.enums[id];
  if (const auto own = values.values_called.find(value); own != values.values_called.end()) return own->second;
  if (value < 0 || static_cast<std::size_t>(value) >= values.values.size()) return std::to_string(value);
  const std::string& name = values.values[static_cast<std::size_t>(value)];
  // The places of a grid are written as printed.
  if (values.map && values.map->is_grid()) return name;
  const std::string text = spelt(words_of(name));
  // A card's name is a proper one, and so is any that the book writes with a capital.
  if (!values.copies.empty()) return with_capital(text);
  return name[0] >= 'A' && name[0] <= 'Z' ? with_capital(text) : text;
}

Noun Names::value(const Type& type, Value value) const {
  if (type.kind == TypeKind::boolean) return {value != 0 ? "yes" : "no"};
  if (type.kind == TypeKind::unit) return {value == 0 ? "none" : type_noun(type) + " " + std::to_string(value)};
  if (type.kind != TypeKind::enumeration) return {std::to_string(value)};
  std::string text = word(type.enumeration, value);
  const std::string lower = lower_case(text);
  const bool own_words = book.enums[type.enumeration].values_called.contains(value);
  if (lower.starts_with("the ")) return {text, is_player(type) && is_plural_phrase(text)};
  if (!is_player(type)) return {is_place(type) && takes_the(text) ? "the " + text : text};
  if (is_role(lower) && lower.size() <= 4 && lower[0] == 'u' && text == lower) {
    for (char& letter : text) letter = static_cast<char>(letter - 'a' + 'A');
  }
  const bool with_the =
      takes_the(text) || is_role(split_at_spaces(lower).back()) || (!own_words && is_adjective(lower));
  if (with_the && is_adjective(lower)) return {"the " + text + " " + type_noun(type)};
  if (with_the) return {"the " + text, is_plural_phrase(text)};
  return {own_words ? text : with_capital(text)};
}

std::string Names::type_noun(const Type& type) const {
  if (type.unit) return singular_phrase(of(book.unit_types[type.unit]));
  if (type.enumeration) return of(book.enums[type.enumeration]);
  return type.kind == TypeKind::boolean ? "answer" : type.kind == TypeKind::unit ? "unit" : "number";
}

std::string Names::unit_noun(UnitTypeId type, const std::string& kind) const {
  std::string general = singular_phrase(of(book.unit_types[type]));
  if (kind.empty()) return general;
  const Words words = split_at_spaces(lower_case(kind));
  const std::string& head = words[head_of(words)];
  if (is_mass(head) || is_adjective(head)) return kind + " " + general;
  return is_plural(head) && singular_of(head) != head ? "unit of " + kind : kind;
}

const typed::NamedSet* Names::set_of(const typed::Domain& domain) const {
  const auto found = std::ranges::find_if(book.sets, [&](const typed::NamedSet& set) {
    return !domain.items.empty() && set.members.items == domain.items;
  });
  return found == book.sets.end() ? nullptr : &*found;
}

bool Names::is_place(const Type& type) const {
  return type.enumeration && !is_player(type) &&
         (book.enums[type.enumeration].map || ends_in(book.enums[type.enumeration], is_place_word));
}

VariableId Names::side_field(UnitTypeId type) const {
  for (const VariableId id : book.unit_types[type].fields) {
    const typed::Variable& field = book.variables[id];
    if (field.indexes.size() == 1 && field.type.enumeration && (is_player(field.type) || is_player_word(field.name)))
      return id;
  }
  return {};
}

VariableId Names::kind_field(UnitTypeId type) const {
  for (const VariableId id : book.unit_types[type].fields) {
    const typed::Variable& field = book.variables[id];
    if (field.indexes.size() > 1 || !field.type.enumeration || is_player(field.type)) continue;
    if (is_kind_word(field.name) || ends_in(book.enums[field.type.enumeration], is_kind_word)) return id;
  }
  return {};
}

}  // namespace ruleproof::english
