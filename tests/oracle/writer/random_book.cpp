// The declarations of a random book. Each may name only those made before it, so nothing is recursive.
#include "tests/oracle/writer/random_book.h"

#include <algorithm>
#include <utility>

#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {
namespace {

// Stands for the name of a step until the steps are known.
constexpr std::string_view clearing_mark = " must clear by ?";

}  // namespace

std::string random_book(std::uint64_t seed, Focus focus) {
  // Edits are rare enough that some books draw none, and are written again.
  for (std::mt19937_64 seeds(seed);;) {
    Text book = BookWriter(seeds(), focus).book();
    if (focus != Focus::edits || book.find('|') != Text::npos) return book;
  }
}

BookWriter::BookWriter(std::uint64_t seed, Focus focus) : random_(seed), focus_(focus), huge_(chance(12)) {
  rashness_ = one_of<int>({0, 0, 0, 4, 10, 30});
  for (std::size_t i = 0; i < features_.size(); ++i) features_[i] = chance(55);
  if (focus == Focus::units) features_.set(static_cast<std::size_t>(Feature::units));
  if (focus == Focus::edits) draw_edit_rates();
  forms_.assign(4, Form::assign);
  forms_.insert(forms_.end(), {Form::step, Form::call, chance(50) ? Form::dice : Form::draw});
  for (int form = 0; form <= static_cast<int>(Form::check); ++form) {
    forms_.insert(forms_.end(), one_of<std::size_t>({0, 0, 1, 1, 2}), static_cast<Form>(form));
  }
}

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
  const Writing fixed = [&] { return constant(sort, {}, thing.base).value_or("none"); };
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
  const int least = between(chance(25) ? 0 : 1, most);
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
  Enum made{.name = fresh("passage")};
  Texts parts;
  for (int count = chance(80) ? 2 : 3; count > 0; --count) {
    made.values.push_back(fresh("way"));
    parts.push_back(made.values.back() + " \"One way to read it\"");
  }
  declarations_.push_back(text({"ambiguity ", made.name, " { ", joined(parts, ", "), " }"}));
  ambiguities_.push_back(made);
}

Text BookWriter::rows(const Thing& table, std::size_t level) {
  if (level == table.params.size()) return literal(table.sort);
  const Sort& index = table.params[level];
  Texts parts;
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
  const bool loose = patched || rash() || rash();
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
  for (int count = between(1, 3); count > 0; --count) add_rule(" when " + truth(scope, between(0, 1)));
  declarations_.push_back(added(Site::rule, [&] {
    return text({"rule ", fresh("law"), ": ", ruling.name, " = ", value(ruling.sort, scope, 0), " when ",
                 truth(scope, 1), chance(80) ? " overrides " + earlier.back() : ""});
  }));
  for (const Thing& param : scope.locals) ruling.params.push_back(param.sort);
  things_.push_back(ruling);
}

void BookWriter::add_routine() {
  const Text kind = any_of({"step", "step", "phase", in_mirror_ ? "step" : "procedure"});
  Scope scope{.may_return = true, .may_stop = chance(30), .depth = 1};
  Routine routine{.name = fresh(kind + "_"), .is_node = kind != "procedure"};
  const Text head = text({kind, " ", routine.name, parameters(scope, chance(50) ? 2 : 0, false)});
  routine.params = scope.locals;
  statements_ = 5;
  declarations_.push_back(text({head, " {\n", block(scope, 3), "}"}));
  routines_.push_back(routine);
  if (routine.is_node) nodes_.push_back(routine);
}

Text BookWriter::of_play() { return !plays_.empty() && chance(20) ? " of " + one_of(plays_) : ""; }

void BookWriter::add_property() {
  Scope scope;
  if (with(Feature::whenevers) && chance(45)) {
    const Text name = fresh("promise");
    const Text params = parameters(scope, chance(40) ? 2 : 0, true);
    declarations_.push_back(text({"whenever ", name, params.empty() ? of_play() : params, ": ", truth(scope, 1),
                                  any_of({" leads to ", " can reach "}), truth(scope, 1)}));
    return;
  }
  Text head = text({any_of({"always ", "always ", "possible "}), fresh("promise"), of_play()});
  if (!nodes_.empty() && chance(55)) {
    const Routine node = one_of(nodes_);
    scope.locals = node.params;
    scope.may_look_back = chance(70);
    head += text({scope.may_look_back ? " after " : " before ", node.name});
  }
  declarations_.push_back(text({head, ": ", promise(scope)}));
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

void BookWriter::several(bool wanted, int least, int most, void (BookWriter::*add)()) {
  for (int count = wanted ? between(least, most) : 0; count > 0; --count) (this->*add)();
}

void BookWriter::add_state() {
  const auto units = [&] {
    add_units();
    if (unit_types_[0].most + 2 <= most_units && chance(15)) add_units();
  };
  const auto readings = [&] { several(true, 1, chance(50) ? 2 : 1, &BookWriter::add_ambiguity); };
  const bool own_units = edits(Site::ownership);
  if (with(Feature::units) && !own_units) units();
  several(true, focus_ == Focus::mirrors ? 1 : 2, focus_ == Focus::mirrors ? 2 : 4, &BookWriter::add_variable);
  if (own_units) set_aside(units);
  if (edits(Site::ownership)) set_aside([&] { add_variable(); });
  if (edits(Site::ownership)) add_own_variable();
  if (edits(Site::ownership)) {
    set_aside(readings);
  } else if (with(Feature::readings) && chance(60)) {
    readings();
  }
}

void BookWriter::add_play() {
  plays_.push_back(fresh("game"));
  const bool brief = chance(focus_ == Focus::anything ? 20 : 50);
  statements_ = brief ? between(2, 4) : between(5, 14);
  Scope scope;
  const Text opening =
      chance(focus_ == Focus::units ? 70 : 30) ? statement(chance(70) ? Form::draw : Form::dice, scope) + "\n" : "";
  declarations_.push_back(text({"play ", plays_.back(), " {\n", opening, block(scope, brief ? 3 : 6), "}"}));
}

// A condition drawn blindly too often leaves no set-up at all, so most are about something that a set-up leaves open.
Text BookWriter::limit_on_setups() {
  std::vector<Thing> open = things_;
  std::erase_if(open, [](const Thing& thing) { return !thing.open; });
  if (open.empty()) return chance(25) ? truth({}, 1) : "true";
  return chance(25) ? truth({}, 1) : text({score(one_of(open)), any_of({" > 0", " > 0", " != 1", " < 2"})});
}

void BookWriter::add_assumption() {
  const Text play = of_play();
  const Text first =
      chance(25) ? "" : text({chance(50) ? truth({}, 1) : limit_on_setups(), any_of({" or ", " implies "})});
  const Text last = rewritten(Site::assumption, [&] { return limit_on_setups(); });
  declarations_.push_back(text({"assume", play, play.empty() ? " " : ": ", first, last}));
}

Text BookWriter::book() {
  add_enum(false);
  if (with(Feature::states) || chance(30)) add_enum(with(Feature::states));
  if (chance(25)) {
    things_.push_back({Thing::function, fresh("N"), {.kind = Sort::number, .wide = true}});
    declarations_.push_back(text({"const ", things_.back().name, " = ", literal({.kind = Sort::number, .hi = 3})}));
  }
  add_state();
  if (focus_ == Focus::mirrors || (focus_ == Focus::anything && chance(15))) add_mirror();
  several(with(Feature::tables), 1, 2, &BookWriter::add_table);
  several(with(Feature::defs), 0, 1, &BookWriter::add_def);
  several(with(Feature::rulings), 1, 2, &BookWriter::add_ruling);
  several(with(Feature::defs), 0, 1, &BookWriter::add_def);
  several(true, 0, 3, &BookWriter::add_routine);
  several(chance(98), 1, chance(40) ? 2 : 1, &BookWriter::add_play);
  several(with(Feature::assumptions), 0, 2, &BookWriter::add_assumption);
  if (!own_[0].things.empty() && chance(50)) add_assumption();
  several(with(Feature::properties) || with(Feature::whenevers), 1, 3, &BookWriter::add_property);
  several(!ambiguities_.empty() || chance(95), 1, 2, &BookWriter::add_outcome);
  edit_rates_.clear();
  several(own_[0].unit_types.empty(), 1, 3, &BookWriter::add_setup);
  std::erase(declarations_, "");
  for (const Enum& states : enums_) {
    if (!states.edges.empty()) declarations_.push_back(chart(states));
  }
  // The order of declarations means nothing, so it is drawn too.
  for (int i = static_cast<int>(declarations_.size()) - 1; i > 0 && chance(90); --i) {
    std::swap(declarations_[static_cast<std::size_t>(i)], declarations_[static_cast<std::size_t>(between(0, i))]);
  }
  Text result = joined(declarations_, "\n") + "\n";
  for (std::size_t at = 0; (at = result.find(clearing_mark, at)) != Text::npos;) {
    result.replace(at, clearing_mark.size(), nodes_.empty() ? "" : " must clear by " + one_of(nodes_).name);
  }
  return result;
}

}  // namespace ruleproof::oracle
