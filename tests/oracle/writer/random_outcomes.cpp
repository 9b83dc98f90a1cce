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

// Over all its cells. A unit's cell counts for more or less by another of its fields.
Text BookWriter::score(const Thing& thing) {
  Text cell = thing.name;
  Text weight;
  Texts binders;
  for (const Sort& param : thing.params) {
    const Text name = fresh("x");
    binders.push_back(text({name, " in ", spelt(param)}));
    cell = thing.kind == Thing::field ? text({name, ".", cell}) : text({cell, "[", name, "]"});
    if (chance(70))
      weight = text({" * (1 + ", param.kind == Sort::unit ? field_points(name, param) : points(name, param), ")"});
  }
  const Text each = points(moved(cell, thing.base, 0), thing.sort) + weight;
  return binders.empty() ? each : text({"sum(", joined(binders, ", "), ": ", each, ")"});
}

Text BookWriter::result() {
  if (assigned_.empty() || chance(25)) {
    return chance(20) ? value({Sort::enumeration}, {}, 1) : chance(50) ? truth({}, 1) : number({}, between(1, 2));
  }
  Text total = score(one_of(assigned_));
  for (int count = between(0, 3); count > 0; --count)
    total += text({any_of({" + ", " + 3 * "}), score(one_of(assigned_))});
  total += added(Site::extension, [&] { return text({" + (if ", truth({}, 0), " then 1 else 0)"}); });
  if (chance(20)) return text({"mod(", total, ", 2) == 0"});
  if (chance(15)) return total + " - 2";
  return moved(total, 0, huge_ && chance(30) ? huge() : 0);
}

void BookWriter::add_outcome() {
  declarations_.push_back(text({"outcome ", fresh("result"), of_play(), ": ", result()}));
}

}  // namespace ruleproof::oracle
