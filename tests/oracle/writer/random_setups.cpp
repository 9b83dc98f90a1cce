// The named set-ups of a random book. They may override any starting value, and pass the upper count of a unit type.
#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// `units` holds the type of #1, #2, …. Nothing if it needs a unit, and there is none.
std::optional<Text> BookWriter::constant(const Sort& sort, const std::vector<int>& units, std::int64_t base) {
  if (sort.kind == Sort::number) return std::to_string(base + between(sort.lo, sort.hi));
  if (sort.kind != Sort::unit) return literal(sort);
  Texts fit(sort.wide ? 1 : 0, "none");
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (units[i] == sort.index) fit.insert(fit.end(), 2, "#" + std::to_string(i + 1));
  }
  return fit.empty() ? std::nullopt : std::optional(one_of(fit));
}

Text BookWriter::cell_override(const Thing& thing, const std::vector<int>& units) {
  Text cell = thing.name;
  for (const Sort& param : thing.params) {
    const std::optional<Text> index = constant(param, units);
    if (!index) return "";
    cell = thing.kind == Thing::field ? text({*index, ".", cell}) : text({cell, "[", *index, "]"});
  }
  const std::optional<Text> held = constant(thing.sort, units, thing.base);
  return held ? text({cell, " = ", *held, "\n"}) : "";
}

void BookWriter::add_setup() {
  std::vector<int> units;
  for (std::size_t type = 0; type < unit_types_.size(); ++type) {
    const UnitType& made = unit_types_[type];
    const int count = chance(25) ? between(made.most, most_units) : between(made.least, made.most);
    for (int i = 0; i < count && (i < made.least || std::ssize(units) < most_units); ++i)
      units.insert(units.begin() + between(0, static_cast<int>(units.size())), static_cast<int>(type));
  }
  Text result = text({"setup ", fresh("start"), " {\n"});
  const int boldness = one_of<int>({15, 50, 90});
  for (const int type : units) {
    Texts fields;
    for (const Thing& field : things_) {
      if (field.kind != Thing::field || field.params[0].index != type || !chance(boldness)) continue;
      fields.push_back(text({field.name, ": ", constant(field.sort, units, field.base).value_or("none")}));
    }
    result += text({"add ", unit_types_[static_cast<std::size_t>(type)].name, " { ", joined(fields, ", "), " }\n"});
  }
  for (const Thing& thing : things_) {
    if (thing.kind != Thing::variable && thing.kind != Thing::field) continue;
    for (std::size_t i = thing.kind == Thing::field ? 1 : 0; i <= thing.params.size(); ++i)
      result += chance(boldness) ? cell_override(thing, units) : "";
  }
  result += cards_in_setup();
  for (const Enum& ambiguity : ambiguities_) {
    if (chance(50)) result += text({ambiguity.name, " = ", one_of(ambiguity.values), "\n"});
  }
  declarations_.push_back(result + "}");
}

}  // namespace ruleproof::oracle
