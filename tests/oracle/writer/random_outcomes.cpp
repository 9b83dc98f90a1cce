// The outcomes of a random book. An expression drawn blindly nearly always has one value at the end of every run, so
// most outcomes are scores of what the plays assign.
#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// A number that is never negative, and that tells some values of the sort apart.
Text BookWriter::points(const Text& value, const Sort& sort) {
  if (sort.kind == Sort::number) return text({"(", value, " + ", std::to_string(std::max(0, -sort.lo)), ")"});
  if (sort.kind == Sort::boolean) return text({"(if ", value, " then 1 else 0)"});
  if (sort.kind == Sort::enumeration) return text({"(if ", value, " == ", literal(sort), " then 1 else 0)"});
  return text({"(if ", value, " == none then 0 else 1 + ", field_points(value, sort), ")"});
}

Text BookWriter::field_points(const Text& unit, const Sort& sort) {
  std::vector<Thing> fields = things_;
  std::erase_if(fields, [&](const Thing& thing) {
    return thing.kind != Thing::field || thing.params[0].index != sort.index || thing.sort.kind == Sort::unit;
  });
  if (fields.empty()) return "0";
  const Thing field = one_of(fields);
  return points(moved(text({unit, ".", field.name}), field.base, 0), field.sort);
}

// Over all its cells or arguments, which count for more or less.
Text BookWriter::score(const Thing& thing) {
  Text weight;
  Texts names;
  Texts binders;
  for (Sort param : thing.params) {
    param.wide = false;
    const Text name = names.emplace_back(fresh("x"));
    binders.push_back(text({name, " in ", spelt(param)}));
    if (chance(60))
      weight = text({" * (1 + ", param.kind == Sort::unit ? field_points(name, param) : points(name, param), ")"});
  }
  const Text each = points(moved(applied(thing, names), thing.base, 0), thing.sort) + weight;
  return binders.empty() ? each : text({"sum(", joined(binders, ", "), ": ", each, ")"});
}

Text BookWriter::result() {
  if (chance(assigned_.empty() ? 50 : 20)) {
    return chance(20) ? value({Sort::enumeration}, {}, 1) : chance(50) ? truth({}, 1) : number({}, between(1, 2));
  }
  const auto part = [&] { return score(one_of(assigned_.empty() ? things_ : assigned_)); };
  Text total = part();
  for (int count = between(0, 3); count > 0; --count) total += text({any_of({" + ", " + 3 * "}), part()});
  total += added(Site::outcome, [&] { return text({" + (if ", corner({}), " then 1 else 0)"}); });
  if (chance(20)) return text({"mod(", total, ", 2) == 0"});
  if (chance(15)) return total + " - 2";
  return moved(total, 0, huge_ && chance(30) ? huge() : 0);
}

void BookWriter::add_outcome() {
  declarations_.push_back(text({"outcome ", fresh("result"), of_play(), ": ", result()}));
}

}  // namespace ruleproof::oracle
