#include "workbench/sweep/axes.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/typing/cells.h"

namespace ruleproof::sweep {
namespace {

// No table or page of more could be read.
constexpr std::uint64_t most_values = 1'000;

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::string name_in(const std::string& written) { return without_spaces(written.substr(0, written.find('='))); }

std::optional<Value> whole_number(std::string_view text) {
  Value number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// Visits each cell that a set-up has, with its name.
template <class Visit>
void each_cell(const typed::Book& book, const Setup& setup, const Visit& visit) {
  const std::vector<UnitRef> units = numbered_units(book, setup);
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      if (cell_exists(book, variable, offset, setup.cells))
        visit(variable, offset, show_cell(book, variable, offset, units));
    }
  }
}

std::vector<Value> fields_of(const typed::Book& book, const Setup& setup, UnitRef unit) {
  std::vector<Value> values;
  for (const VariableId id : book.unit_types[unit.type].fields) {
    const typed::Variable& field = book.variables[id];
    const std::size_t width = field.cell_count / field.indexes[0].range.size();
    const auto first = setup.cells.begin() + static_cast<std::ptrdiff_t>(
                                                 field.first_cell + static_cast<std::size_t>(unit.number - 1) * width);
    values.insert(values.end(), first, first + static_cast<std::ptrdiff_t>(width));
  }
  return values;
}

bool has_field_at(const typed::Book& book, const Setup& setup, UnitRef unit, const std::string& value) {
  return std::ranges::any_of(book.unit_types[unit.type].fields, [&](VariableId id) {
    const typed::Variable& field = book.variables[id];
    return field.indexes.size() == 1 && field.type.kind == TypeKind::enumeration &&
           show_value(book, field.type, setup.cells[field.first_cell + static_cast<std::size_t>(unit.number - 1)]) ==
               value;
  });
}

// By their positions: all of a type, those with a field of that value, or `#2` and all that are like it.
std::vector<std::size_t> units_named(const typed::Book& book, const Setup& setup, const std::string& name) {
  const std::vector<UnitRef> units = numbered_units(book, setup);
  const auto alike = [&](UnitRef a, UnitRef b) {
    return a.type == b.type && fields_of(book, setup, a) == fields_of(book, setup, b);
  };
  const Value number = name.starts_with('#') ? whole_number(name.substr(1)).value_or(0) : 0;
  std::vector<std::size_t> found;
  for (std::size_t position = 0; position < units.size(); ++position) {
    const UnitRef unit = units[position];
    if (book.unit_types[unit.type].name == name || has_field_at(book, setup, unit, name) ||
        (Interval{1, static_cast<Value>(units.size())}.contains(number) &&
         alike(unit, units[static_cast<std::size_t>(number - 1)])))
      found.push_back(position);
  }
  for (const std::size_t position : found) {
    if (alike(units[position], units[found[0]])) continue;
    throw InputError(fmt::format(
        "the units that `{0}` names are not all alike; for the number of those like #{1}, write --vary '#{1}=1..4'",
        name, position + 1));
  }
  return found;
}

std::vector<std::string> values_in(const typed::Book& book, const Type& type, const std::string& name,
                                   const std::string& list) {
  const bool is_number = type.kind == TypeKind::integer;
  std::vector<std::string> all;
  for (std::uint64_t n = 0; !type.open && n < std::min(type.range.size(), most_values + 1); ++n)
    all.push_back(show_value(book, type, type.range.lo + static_cast<Value>(n)));
  if (list.empty() && type.open) throw InputError(fmt::format("give the values to try, as in --vary {}=1..8", name));
  std::vector<std::string> values = list.empty() ? all : std::vector<std::string>();
  std::istringstream items(list);
  for (std::string item; std::getline(items, item, ',');) {
    const std::size_t dots = item.find("..");
    const std::optional<Value> lo = whole_number(item.substr(0, dots));
    const std::optional<Value> hi = dots == std::string::npos ? lo : whole_number(item.substr(dots + 2));
    if (!is_number && std::ranges::count(all, item) > 0) {
      values.push_back(item);
    } else if (is_number && lo && hi && *lo <= *hi) {
      for (std::uint64_t n = 0; n < std::min(Interval{*lo, *hi}.size(), most_values + 1); ++n)
        values.push_back(std::to_string(*lo + static_cast<Value>(n)));
    } else {
      throw InputError(fmt::format("--vary cannot give `{}` the value `{}`: it takes {}", name, item,
                                   is_number ? "whole numbers, such as 1..8 or 2,4,8" : listed(all, "or")));
    }
  }
  if (values.size() > most_values)
    throw InputError(fmt::format("--vary takes up to {} values for `{}`", with_commas(most_values), name));
  return values;
}

struct Varied {
  Axis::Of of;
  Type type;
};

std::optional<Varied> part_of_the_book(const typed::Book& book, const std::string& name) {
  for (const typed::Ambiguity& ambiguity : book.ambiguities) {
    const auto last = static_cast<Value>(book.enums[ambiguity.readings].values.size()) - 1;
    if (ambiguity.name == name)
      return Varied{Axis::Of::reading,
                    {.kind = TypeKind::enumeration, .enumeration = ambiguity.readings, .range = {0, last}}};
  }
  for (const typed::Constant& constant : book.named_constants) {
    Type type = book.exprs[constant.value].type;
    type.open = type.kind == TypeKind::integer;
    if (constant.name == name) return Varied{Axis::Of::constant, type};
  }
  return std::nullopt;
}

Varied part_of_the_setup(const typed::Book& book, const Setup& base, const std::string& name) {
  std::vector<std::string> names = book.constants;
  std::optional<Varied> found;
  each_cell(book, base, [&](const typed::Variable& variable, std::size_t, const std::string& cell) {
    if (variable.type.unit) return;
    if (cell == name) found = {Axis::Of::cell, variable.type};
    names.push_back(cell);
  });
  if (found) return *found;
  if (!units_named(book, base, name).empty()) return {Axis::Of::units, {.kind = TypeKind::integer, .open = true}};
  for (const typed::Ambiguity& ambiguity : book.ambiguities) names.push_back(ambiguity.name);
  const auto is_part = [&](const std::string& cell) {
    return cell.starts_with(name + "[") || cell.ends_with("." + name);
  };
  const auto part = std::ranges::find_if(names, is_part);
  const std::string meant = part != names.end() ? *part : closest(name, names);
  throw InputError(
      fmt::format("--vary takes a constant, a reading, or a value or some units of the set-up, and `{}` is none{}",
                  name, meant.empty() ? "" : "; did you mean `" + meant + "`?"));
}

// Writes a set-up in which each unit of the base has some copies, perhaps none.
class SetupWriter {
 public:
  SetupWriter(const typed::Book& book, const Setup& base)
      : book_(book), base_(base), units_(numbered_units(book, base)), copies_(units_.size(), 1) {}

  void vary(const Axis& axis, const std::string& value) {
    if (axis.of == Axis::Of::cell) given_[axis.name] = value;
    if (axis.of != Axis::Of::units) return;
    const std::vector<std::size_t> named = units_named(book_, base_, axis.name);
    const Value count = whole_number(value).value_or(-1);
    if (named.empty()) throw InputError(fmt::format("the set-up has no unit that `{}` names", axis.name));
    if (!Interval{0, limits::units}.contains(count)) throw InputError(fmt::format("there cannot be {} units", value));
    Value left = count;
    for (const std::size_t position : named) {
      if (!varied_.insert(position).second) throw InputError(fmt::format("both axes count the unit #{}", position + 1));
      left -= copies_[position] = position == named.back() ? left : std::min<Value>(left, 1);
    }
  }

  std::string statements() {
    std::string text;
    for (std::size_t position = 0; position < units_.size(); ++position) {
      first_numbers_.push_back(position == 0 ? 1 : first_numbers_.back() + copies_[position - 1]);
      text += fmt::format("add {} {} {{ }}\n", copies_[position], book_.unit_types[units_[position].type].name);
    }
    const Setup unsaid = first_setup(book_);
    each_cell(book_, base_, [&](const typed::Variable& variable, std::size_t offset, const std::string& name) {
      const std::size_t cell = variable.first_cell + offset;
      if (!given_.contains(name) && base_.cells[cell] == unsaid.cells[cell]) return;
      const std::vector<std::string> values =
          given_.contains(name) ? std::vector{given_.at(name)} : spellings(variable.type, base_.cells[cell]);
      for (const std::string& target : targets(variable, offset))
        text += fmt::format("{} = {};\n", target, values.empty() ? "none" : values[0]);
    });
    return text;
  }

 private:
  // For a unit, one for each copy.
  std::vector<std::string> spellings(const Type& type, Value value) const {
    if (!type.unit || value == 0) return {show_value(book_, type, value)};
    const auto position =
        static_cast<std::size_t>(std::ranges::find(units_, UnitRef{type.unit, value}) - units_.begin());
    std::vector<std::string> numbers;
    for (Value copy = 0; copy < copies_[position]; ++copy)
      numbers.push_back(fmt::format("#{}", first_numbers_[position] + copy));
    return numbers;
  }

  std::vector<std::string> targets(const typed::Variable& variable, std::size_t offset) const {
    const std::vector<Value> indexes = cell_indexes(variable, offset);
    std::vector<std::string> names{variable.name};
    for (std::size_t axis = 0; axis < indexes.size(); ++axis) {
      std::vector<std::string> longer;
      for (const std::string& index : spellings(variable.indexes[axis], indexes[axis])) {
        for (const std::string& name : names)
          longer.push_back(axis == 0 && variable.owner ? fmt::format("{}.{}", index, name)
                                                       : fmt::format("{}[{}]", name, index));
      }
      names = std::move(longer);
    }
    return names;
  }

  const typed::Book& book_;
  const Setup& base_;
  std::vector<UnitRef> units_;
  std::vector<Value> copies_;
  std::vector<Value> first_numbers_;
  std::set<std::size_t> varied_;
  std::map<std::string, std::string> given_;
};

}  // namespace

bool is_about_the_book(const Model& model, const std::string& written) {
  return part_of_the_book(model.book, name_in(written)).has_value();
}

Axis read_axis(const Model& model, const Setup& base, const std::string& written) {
  const std::string name = name_in(written);
  const std::optional<Varied> own = part_of_the_book(model.book, name);
  const Varied varied = own ? *own : part_of_the_setup(model.book, base, name);
  const std::size_t sign = written.find('=');
  const std::string list = sign == std::string::npos ? "" : without_spaces(written.substr(sign + 1));
  return {{name, values_in(model.book, varied.type, name, list), varied.type.kind == TypeKind::integer}, varied.of};
}

bool fix_the_setup(const Model& model, const std::vector<std::string>& written) {
  const auto is_varied = [&](const std::string& name) { return std::ranges::count(written, name, name_in) > 0; };
  bool fixed = std::all_of(model.book.unit_types.begin(), model.book.unit_types.end(),
                           [&](const typed::UnitType& type) { return type.count.single() || is_varied(type.name); });
  each_cell(model.book, first_setup(model.book),
            [&](const typed::Variable& variable, std::size_t, const std::string& cell) {
              fixed = fixed && (variable.initial || is_varied(cell));
            });
  return fixed;
}

std::string setup_statements(const Model& model, const Setup& base, const std::vector<Axis>& axes,
                             const std::vector<std::string>& at) {
  SetupWriter writer(model.book, base);
  for (std::size_t axis = 0; axis < axes.size(); ++axis) writer.vary(axes[axis], at[axis]);
  return writer.statements();
}

}  // namespace ruleproof::sweep
