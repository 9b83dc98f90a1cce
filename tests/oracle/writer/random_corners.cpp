// Conditions that hold in some states and not in others. One drawn blindly is too often always true or always false.
// As in a real book, the same few come up again and again, so that an assumption, a rule and an edit meet in one
// corner.
#include <algorithm>
#include <utility>

#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// About something that a set-up leaves open.
Text BookWriter::limit_on_setups() {
  std::vector<Thing> open = things_;
  std::erase_if(open, [](const Thing& thing) { return !thing.open; });
  if (open.empty()) return chance(25) ? truth({}, 1) : "true";
  return text({"(", score(one_of(open)), any_of({" > 0", " > 0", " == 1", " != 1", " < 2"}), ")"});
}

void BookWriter::draw_themes() {
  const std::map<Site, int> rates = std::exchange(edit_rates_, {});
  theme_ = limit_on_setups();
  if (chance(40)) {
    marker_ = fresh("v");
    declarations_.push_back(text({"var ", marker_, ": bool = false"}));
    things_.push_back({Thing::variable, marker_});
  }
  edit_rates_ = rates;
}

Text BookWriter::corner(const Scope& scope) {
  // What only this edition can name is what its edits are about.
  const Names none;
  const Names& own = edition_ ? own_.at(*edition_) : none;
  const bool about_units = !own.unit_types.empty() || (!unit_types_.empty() && chance(10));
  if (about_units && chance(70)) {
    const UnitType type = one_of(unit_types_);
    return text({"(count(", fresh("x"), " in ", type.name, ") > ",
                 std::to_string(between(type.least, std::max(type.least, type.most - 1))), ")"});
  }
  if (!ambiguities_.empty() && chance(own.ambiguities.empty() ? 10 : 80)) return reading();
  if (!own.things.empty() && chance(40)) return chance(70) ? theme_ : limit_on_setups();
  if (chance(20)) return text({"(", corner(scope), " and ", corner(scope), ")"});
  if (!scope.locals.empty() && chance(40)) {
    const Thing local = one_of(scope.locals);
    const bool unit = local.sort.kind == Sort::unit && !local.sort.wide;
    return text({"(", unit ? field_points(local.name, local.sort) : points(local.name, local.sort), " > 0)"});
  }
  if (!marker_.empty() && chance(40)) return marker_;
  return chance(60) ? theme_ : chance(50) ? limit_on_setups() : truth(scope, 0);
}

// The book's marker is set for a step, which may clear it again.
Text BookWriter::marked_step(const Text& name, const Scope& scope) {
  Text step = inline_step(name, scope);
  if (marker_.empty() || chance(30)) return step;
  nodes_.insert(nodes_.end(), 2, {.name = name});
  if (chance(70)) step.insert(step.find('\n'), text({"\n", marker_, " = false"}));
  return text({marker_, " = true\n", step});
}

}  // namespace ruleproof::oracle
