// The types and the state of a random book.
#include <algorithm>

#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

BookWriter::Sort BookWriter::some_sort() {
  if (in_mirror_ && chance(30)) return {.kind = Sort::enumeration};
  const int kind = between(0, 9);
  if (kind < 2) return {};
  if (kind < 5) return {.kind = Sort::enumeration, .index = between(0, static_cast<int>(enums_.size()) - 1)};
  if (kind < 7 && !unit_types_.empty() && with(Feature::references)) {
    return {.kind = Sort::unit, .index = between(0, static_cast<int>(unit_types_.size()) - 1), .wide = true};
  }
  const int lo = one_of<int>({0, 0, 0, 1, -1, -2});
  return {.kind = Sort::number, .lo = lo, .hi = lo + between(1, 4)};
}

BookWriter::Sort BookWriter::some_index() {
  Sort sort = some_sort();
  if (!unit_types_.empty() && chance(25)) sort = {Sort::unit, between(0, static_cast<int>(unit_types_.size()) - 1)};
  sort.wide = false;
  sort.hi = std::min(sort.hi, sort.lo + 2);
  return sort;
}

Text BookWriter::spelt(const Sort& sort) const {
  if (sort.kind == Sort::boolean) return "bool";
  if (sort.kind == Sort::enumeration) return enum_of(sort).name;
  if (sort.kind == Sort::unit) return unit_types_[static_cast<std::size_t>(sort.index)].name + (sort.wide ? "?" : "");
  return sort.wide ? "int" : text({std::to_string(sort.lo), "..", std::to_string(sort.hi)});
}

int BookWriter::size_of(const Sort& sort) const {
  if (sort.kind == Sort::enumeration) return static_cast<int>(enum_of(sort).values.size());
  if (sort.kind == Sort::unit) return unit_types_[static_cast<std::size_t>(sort.index)].most + (sort.wide ? 1 : 0);
  return sort.kind == Sort::boolean ? 2 : sort.hi - sort.lo + 1;
}

void BookWriter::add_enum(bool states) {
  Enum made{.name = fresh(states ? "Status" : "Kind")};
  const int count = between(2, 3);
  for (int i = 0; i < count; ++i) made.values.push_back(fresh("k"));
  for (int from = 0; states && from < count; ++from) {
    for (int to = 0; to < count; ++to) {
      if (to == from + 1 || (to != from && chance(35))) made.edges.emplace_back(from, to);
    }
  }
  if (!states) {
    const Text more = chance(40) ? added(Site::declaration, [&] { return ", " + fresh("k"); }) : "";
    declarations_.push_back(text({"enum ", made.name, " { ", joined(made.values, ", "), more, " }"}));
  }
  if (chance(40)) {
    made.subset = fresh("Some");
    const Text second = chance(60) ? ", " + made.values.front() : "";
    declarations_.push_back(text({"set ", made.subset, " = { ", made.values.back(), second, " }"}));
  }
  enums_.push_back(made);
}

Text BookWriter::chart(const Enum& states) {
  Text result = text({"states ", states.name, " {\n"});
  for (const auto& [from, to] : states.edges) {
    result +=
        text({states.values[static_cast<std::size_t>(from)], " -> ", states.values[static_cast<std::size_t>(to)]});
    if (!nodes_.empty() && rashness_ > 0 && chance(30)) {
      const Text first = one_of(nodes_).name;
      const Text second = one_of(nodes_).name;
      result += text({" in ", first, second == first ? "" : ", " + second});
    }
    result += ";\n";
  }
  return result + "}";
}

Text BookWriter::starting_cells(const Thing& thing, std::size_t level) {
  if (level == thing.params.size()) return constant(thing.sort, {}, thing.base).value_or("none");
  const Sort& index = thing.params[level];
  const Text key = constant(index, {}).value_or("");
  return text({"{ ", key, ": ", starting_cells(thing, level + 1), ", _: ", starting_cells(thing, level + 1), " }"});
}

Text BookWriter::cell_declaration(Thing thing, int cells) {
  thing.changeable = chance(80);
  if (huge_ && thing.sort.kind == Sort::number && chance(60)) thing.base = huge();
  Text result = thing.name;
  for (std::size_t i = thing.kind == Thing::field ? 1 : 0; i < thing.params.size(); ++i) {
    result += text({"[", spelt(thing.params[i]), "]"});
    cells *= size_of(thing.params[i]);
  }
  int factor = 1;
  for (int i = 0; i < cells && factor <= setups_; ++i) factor *= size_of(thing.sort);
  const bool open = factor <= setups_ && chance(thing.changeable ? 45 : 65);
  if (open) setups_ /= factor;
  thing.open = open;
  const Sort& sort = thing.sort;
  const auto bound = [&](int end) { return std::to_string(thing.base + end); };
  const Text type = sort.kind != Sort::number ? spelt(sort)
                    : edits(Site::declaration)
                        ? text({bound(sort.lo), "..", either(bound(sort.hi), bound(sort.hi + 1))})
                        : text({bound(sort.lo), "..", bound(sort.hi)});
  const bool uneven = std::ranges::count(thing.params, Sort::unit, &Sort::kind) == 0 && chance(60);
  const Writing fixed = [&] { return starting_cells(thing, uneven ? 0 : thing.params.size()); };
  const Text start = !open                      ? rewritten(Site::declaration, fixed)
                     : edits(Site::declaration) ? either("any", in_edition(1, fixed))
                                                : "any";
  result += text({": ", type, " = ", start});
  if (!open && with(Feature::markers) && chance(30)) result += clearing_mark;
  things_.push_back(thing);
  return result;
}

void BookWriter::add_units() {
  const int most = unit_types_.empty() ? one_of<int>({2, 2, 2, 3, 3, 3, 4, most_units}) : between(1, 2);
  // Room for a field with two values to be left open.
  if (most > 3) setups_ = 1 << most;
  const int least = between(chance(25) ? 0 : 1, chance(50) ? most : std::max(1, most - 1));
  const Sort owner{Sort::unit, static_cast<int>(unit_types_.size())};
  unit_types_.push_back({fresh("Unit"), least, most});
  const Text upper = std::to_string(most);
  const Text count = edits(Site::declaration)
                         ? text({std::to_string(least), "..", either(upper, std::to_string(most + 1))})
                     : least == most ? upper
                                     : text({std::to_string(least), "..", upper});
  Text result = text({"units ", unit_types_.back().name, "[", count, "] {\n"});
  for (int fields = between(1, 2); fields > 0; --fields) {
    result += cell_declaration({Thing::field, fresh("f"), some_sort(), {owner}}, most) + "\n";
  }
  declarations_.push_back(result + "}");
}

void BookWriter::add_variable() {
  Thing variable{Thing::variable, fresh("v"), some_sort()};
  while (with(Feature::arrays) && variable.params.size() < 2 && chance(variable.params.empty() ? 45 : 20)) {
    variable.params.push_back(some_index());
  }
  declarations_.push_back("var " + cell_declaration(variable, 1));
}

void BookWriter::add_ambiguity() {
  if (chance(30)) {
    ambiguities_.push_back({fresh("variant"), {"false", "true"}});
    return declarations_.push_back(text({"optional ", ambiguities_.back().name, " \"One more rule\""}));
  }
  Enum made{.name = fresh("passage")};
  Texts parts;
  for (int count = chance(80) ? 2 : 3; count > 0; --count) {
    made.values.push_back(fresh("way"));
    parts.push_back(made.values.back() + " \"One way to read it\"");
  }
  declarations_.push_back(text({"ambiguity ", made.name, " { ", joined(parts, ", "), " }"}));
  ambiguities_.push_back(made);
}

void BookWriter::add_state() {
  const auto units = [&] {
    add_units();
    if (unit_types_[0].most + 2 <= most_units && chance(15)) add_units();
  };
  const auto readings = [&] { several(true, 1, chance(50) ? 2 : 1, &BookWriter::add_ambiguity); };
  const bool own_units = edits(Site::units_read);
  if (with(Feature::units) && !own_units) units();
  several(true, focus_ == Focus::mirrors ? 1 : 2, focus_ == Focus::mirrors ? 2 : 4, &BookWriter::add_variable);
  if (own_units) set_aside(units);
  if (edits(Site::variable_read)) set_aside([&] { add_variable(); });
  if (edits(Site::own_variable)) add_own_variable();
  if (edits(Site::readings_read)) {
    set_aside(readings);
  } else if (with(Feature::readings) && chance(60)) {
    readings();
  }
}

}  // namespace ruleproof::oracle
