// The tables, defs and rulings of a random book.
#include <utility>

#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

Text BookWriter::parameters(Scope& scope, int most, bool finite) {
  Texts parts;
  for (int count = between(0, most); count > 0; --count) {
    Sort sort = chance(80) ? some_index() : some_sort();
    if (!finite && !in_mirror_ && sort.kind == Sort::number) sort.wide = chance(40);
    scope.locals.push_back({.name = fresh("a"), .sort = sort});
    parts.push_back(text({scope.locals.back().name, ": ", spelt(sort)}));
  }
  return parts.empty() ? "" : text({"(", joined(parts, ", "), ")"});
}

Text BookWriter::rows(const Thing& table, std::size_t level) {
  if (level == table.params.size()) return literal(table.sort);
  const Sort& index = table.params[level];
  Texts parts;
  // An edition may give an enum one more value.
  if ((index.kind != Sort::enumeration || edit_rates_[Site::declaration] == 0) && chance(25)) {
    for (int i = 0; i < size_of(index); ++i) parts.push_back(rash() ? "_" : rows(table, level + 1));
    return text({"{ ", joined(parts, ", "), " }"});
  }
  bool lacks = false;
  for (int i = 0; i < size_of(index); ++i) {
    Text key = i == 0 ? "false" : "true";
    if (index.kind == Sort::enumeration) key = enum_of(index).values[static_cast<std::size_t>(i)];
    if (index.kind == Sort::number) key = std::to_string(index.lo + i);
    if (index.kind == Sort::number && index.lo + i < index.hi && chance(35)) {
      key += ".." + std::to_string(index.lo + i + 1);
      // The next row overlaps this one unless it is passed over.
      if (!rash() && !rash()) ++i;
    } else if (!parts.empty() && chance(25)) {
      lacks = true;
      continue;
    }
    parts.push_back(text({key, ": ", rows(table, level + 1)}));
  }
  if (lacks && !rash() && !rash()) parts.push_back("_: " + rows(table, level + 1));
  return text({"{ ", joined(parts, ", "), " }"});
}

void BookWriter::add_table() {
  const auto no_unit = [&](Sort sort) { return sort.kind == Sort::unit ? Sort{Sort::number, 0, 1, 3} : sort; };
  Thing table{Thing::table, fresh("chart"), no_unit(some_sort())};
  table.sort.wide = table.sort.kind == Sort::number && chance(50);
  Text result = "table " + table.name;
  for (int count = chance(70) ? 1 : 2; count > 0; --count) {
    table.params.push_back(no_unit(some_index()));
    result += text({"[", spelt(table.params.back()), "]"});
  }
  const bool patched = chance(35);
  const int usual = std::exchange(rashness_, patched ? 40 : rashness_);
  declarations_.push_back(text(
      {result, ": ", spelt(table.sort), patched ? " meanwhile " + literal(table.sort) : "", " = ", rows(table, 0)}));
  rashness_ = usual;
  things_.push_back(table);
}

void BookWriter::add_def() {
  Scope scope;
  Thing def{Thing::function, fresh("term"), some_sort()};
  if (def.sort.kind == Sort::number) def.sort.wide = chance(50);
  declarations_.push_back(
      text({"def ", def.name, parameters(scope, 2, false), ": ", spelt(def.sort), " = ", value(def.sort, scope, 2)}));
  for (const Thing& param : scope.locals) def.params.push_back(param.sort);
  things_.push_back(def);
}

void BookWriter::add_ruling() {
  Scope scope;
  Thing ruling{Thing::function, fresh("ask"), some_sort()};
  const bool patched = chance(35);
  const bool loose = patched || rash() || rash() || chance(10);
  declarations_.push_back(text({"ruling ", ruling.name, parameters(scope, 2, true), ": ", spelt(ruling.sort),
                                patched ? " meanwhile " + value(ruling.sort, scope, between(0, 1)) : ""}));
  Texts earlier;
  const auto add_rule = [&](const Text& condition) {
    const Text name = fresh(any_of({"law", "rule"}));
    Texts beaten;
    for (const Text& other : earlier) {
      if (loose ? chance(35) : other == earlier.back()) beaten.push_back(other);
    }
    declarations_.push_back(text({"rule ", name, ": ", ruling.name, " = ", value(ruling.sort, scope, between(0, 1)),
                                  condition, beaten.empty() ? "" : " overrides " + joined(beaten, ", ")}));
    earlier.push_back(name);
  };
  for (int count = loose ? between(0, 2) : 1; count > 0; --count) {
    const bool fallback = chance(60);
    if (fallback) earlier.clear();
    add_rule(fallback ? " otherwise" : "");
    if (fallback && chance(80)) earlier.clear();
  }
  for (int count = between(1, 3); count > 0; --count)
    add_rule(" when " + (chance(35) ? corner(scope) : truth(scope, between(0, 1))));
  declarations_.push_back(added(Site::rule, [&] {
    return text({"rule ", fresh("law"), ": ", ruling.name, " = ", value(ruling.sort, scope, 0), " when ", corner(scope),
                 chance(80) ? " overrides " + earlier.back() : ""});
  }));
  for (const Thing& param : scope.locals) ruling.params.push_back(param.sort);
  things_.push_back(ruling);
}

}  // namespace ruleproof::oracle
