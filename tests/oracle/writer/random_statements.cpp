// The sequence of play of a random book.
#include <algorithm>

#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// The forms and the names of steps are drawn first, so that a `goto` can name a step further down.
Text BookWriter::block(Scope scope, int most) {
  struct Slot {
    Form form;
    Text name;
    std::size_t routine = 0;
    bool bars_jumps = false;
  };
  std::vector<Slot> slots;
  for (int count = between((most + 1) / 2, most); count > 0; --count) {
    Slot slot{statements_-- > 0 && scope.depth < 4 ? one_of(forms_) : Form::assign};
    if (slot.form == Form::step) slot.name = fresh("part");
    if (slot.form == Form::call) {
      const std::optional<std::size_t> routine = callee(scope);
      slot = routine ? Slot{Form::call, routines_[*routine].name, *routine} : Slot{Form::assign};
    }
    for (const Form form : {Form::let, Form::pick, Form::options, Form::dice, Form::draw}) {
      slot.bars_jumps = slot.bars_jumps || slot.form == form;
    }
    slots.push_back(slot);
  }
  Text result;
  for (std::size_t here = 0; here < slots.size(); ++here) {
    bool barred = false;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Slot& slot = slots[i];
      const auto uses = std::count_if(slots.begin(), slots.end(), [&](const Slot& s) { return s.name == slot.name; });
      const bool is_node = slot.form == Form::step || (slot.form == Form::call && routines_[slot.routine].is_node);
      if (!slot.name.empty()) scope.targets[slot.name] = is_node && uses == 1 && !barred;
      barred = barred || (i > here && slot.bars_jumps);
    }
    const Slot& slot = slots[here];
    result += slot.form == Form::step   ? marked_step(slot.name, scope)
              : slot.form == Form::call ? call(slot.routine, scope)
                                        : statement(slot.form, scope);
    result += chance(10) ? ";\n" : "\n";
    const Text more = added(Site::statement, [&] { return assignment(scope); });
    if (!more.empty()) result += more + "\n";
  }
  return result;
}

Text BookWriter::body(Scope scope, int most) {
  ++scope.depth;
  return text({" {\n", block(scope, most), chance(8) ? jump(scope) + "\n" : "", "}"});
}

Text BookWriter::statement(Form form, Scope& scope) {
  Scope loop = scope;
  loop.may_break = true;
  switch (form) {
    case Form::let: return declaration(scope);
    case Form::branch: return branch(scope);
    case Form::loop: return for_loop(loop);
    case Form::repeat: return text({"repeat ", rash() ? ranged(-1, 2, scope, 0) : ranged(0, 3, scope, 0), body(loop)});
    case Form::cycle: return cycle(loop);
    case Form::jump:
      return chance(50) ? text({"if ", truth(scope, 1), " {\n", jump(scope), "\n}"})
                        : text({"may leap", chooser(scope), " {\n", jump(scope), "\n}"});
    case Form::pick:
      if (chance(40)) return chance(50) ? choose_some(scope) : choose_together(scope);
      return text({pick(scope, false), consequence(scope)});
    case Form::draw: return text({pick(scope, true), consequence(scope)});
    case Form::options: return options(scope);
    case Form::may:
      return text(
          {"may ", any_of({"act", "try"}), chance(50) ? " when " + truth(scope, 1) : "", chooser(scope), body(scope)});
    case Form::order: return any_order(scope);
    case Form::dice: return text({dice(scope), consequence(scope)});
    case Form::check: return text({"check ", fresh("promise"), ": ", promise(scope)});
    case Form::cards: return card_statement(scope);
    case Form::announce: return announcement(scope);
    default: return assignment(scope);
  }
}

Text BookWriter::assignment(const Scope& scope) {
  std::vector<Thing> targets;
  for (const Thing& thing : things_)
    targets.insert(targets.end(), !thing.changeable ? 0 : thing.params.empty() ? 1 : 2, thing);
  for (const Thing& local : scope.locals) targets.insert(targets.end(), local.changeable ? 2 : 0, local);
  for (int tries = 0; tries < 5 && !targets.empty(); ++tries) {
    const Thing thing = one_of(targets);
    const Sort& sort = thing.sort;
    const std::optional<Text> target = spelling(thing, scope, 0);
    if (!target && chance(50)) {
      Scope inner = scope;
      const auto needs_unit = [](const Sort& param) { return param.kind == Sort::unit; };
      inner.locals.push_back(
          {.name = fresh("x"), .sort = *std::find_if(thing.params.begin(), thing.params.end(), needs_unit)});
      const Thing& unit = inner.locals.back();
      return text({"for ", unit.name, " in ", spelt(unit.sort), " {\n", assignment(inner), "\n}"});
    }
    if (!target) continue;
    if (thing.kind != Thing::local && !edition_) assigned_.push_back(thing);
    if (sort.kind == Sort::enumeration && !enum_of(sort).edges.empty() && !rash()) {
      const Texts& values = enum_of(sort).values;
      const auto [from, to] = one_of(enum_of(sort).edges);
      return text({"if ", *target, " == ", values[static_cast<std::size_t>(from)], " {\n", *target, " = ",
                   values[static_cast<std::size_t>(to)], "\n}"});
    }
    if (sort.kind != Sort::number || chance(60))
      return text({*target, " = ", moved(value(sort, scope, between(0, 2)), 0, thing.base)});
    const bool up = chance(50);
    if (rash()) return text({*target, up ? " += " : " -= ", number(scope, 0)});
    return text({"if ", *target, " != ", std::to_string(thing.base + (up ? sort.hi : sort.lo)), " {\n", *target,
                 up ? " += 1" : " -= 1", "\n}"});
  }
  return "repeat 1 { }";
}

// A change that depends on the latest local. Most rolls, picks and loops get one, or few runs would end differently.
Text BookWriter::consequence(const Scope& scope) {
  if (chance(25)) return "";
  const Thing& picked = scope.locals.back();
  const Scope narrow{.locals = {picked}};
  if (picked.sort.kind == Sort::unit && chance(60)) return "\n" + assignment(narrow);
  const Text test = picked.sort.kind == Sort::unit ? field_points(picked.name, picked.sort) + " == 1"
                    : chance(in_mirror_ ? 60 : 20) ? truth(narrow, 0)
                                                   : text({picked.name, " == ", literal(picked.sort)});
  return text({"\nif ", test, " {\n", assignment(narrow), "\n} else {\n", assignment(scope), "\n}"});
}

Text BookWriter::for_loop(Scope scope) {
  if (in_mirror_ && chance(60)) {
    // Each side has its turn.
    scope.locals.push_back({.name = fresh("x"), .sort = {Sort::enumeration}});
    return text({"for ", scope.locals.back().name, " in ", enums_[0].name, " {", consequence(scope), consequence(scope),
                 "\n}"});
  }
  const Text head = "for " + binders(scope, 2, false);
  return chance(60) ? head + body(scope) : text({head, " {", consequence(scope), "\n}"});
}

Text BookWriter::declaration(Scope& scope) {
  if (chance(25)) {
    const Text total = score(chance(50) ? things_.back() : one_of(things_));
    scope.locals.push_back({.name = fresh("t"), .sort = {Sort::number, 0, 0, 2}});
    return text({"let ", scope.locals.back().name, " = ", total});
  }
  Thing local{.name = fresh("t"), .sort = some_sort(), .changeable = chance(50)};
  Text result = text({"var ", local.name, ": ", spelt(local.sort), " = ", value(local.sort, scope, 1)});
  if (!local.changeable) {
    const std::optional<Text> found = named(local.sort, scope, 1);
    if (!found || local.sort.kind == Sort::number) local.sort = {Sort::number, 0, 0, 2};
    result = text({"let ", local.name, " = ", found && local.sort.kind != Sort::number ? *found : number(scope, 2)});
  }
  scope.locals.push_back(local);
  return result;
}

// Steps within steps, each of which a condition may keep from running.
Text BookWriter::guarded_step(Scope scope) {
  ++scope.depth;
  const Text name = fresh("part");
  nodes_.push_back({.name = name});
  const Text inside = scope.depth < 3 && chance(60)
                          ? text({"if ", chance(25) ? "false" : truth(scope, 0), guarded_step(scope)})
                          : assignment(scope);
  return text({" {\nstep ", name, " {\n", inside, "\n}\n}"});
}

Text BookWriter::branch(const Scope& scope) {
  Text first = text({"if ", truth(scope, between(0, 2)), chance(25) ? guarded_step(scope) : body(scope)});
  if (chance(55)) return first;
  return text({first, chance(25) ? " else " + branch(scope) : " else" + body(scope)});
}

// Left to chance, nearly every `while` would run never or for ever. Most therefore get a way out.
Text BookWriter::cycle(Scope scope) {
  ++scope.depth;
  const Text name = fresh("t");
  const int way_out = between(0, 5);
  const Text condition = way_out < 5 && chance(55) ? "true" : truth(scope, 1);
  if (way_out == 0) {
    return text({"if true {\nvar ", name, ": 0..2 = 0\nwhile ", name, " < 2 and ", condition, " {\n", name, " += 1\n",
                 block(scope, 2), "}\n}"});
  }
  const Text start = text({"while ", condition, " {\n", block(scope, 3)});
  if (way_out <= 2)
    return text({start, "roll ", name, " = d3\nif ", name, " == 1 {\n", chance(75) ? "break" : jump(scope), "\n}\n}"});
  if (way_out <= 4)
    return text({start, "may quit", chance(40) ? " when " + truth(scope, 0) : "", chooser(scope), " {\nbreak\n}\n}"});
  return start + "}";
}

// Prefers one that nothing runs yet.
std::optional<std::size_t> BookWriter::callee(const Scope& scope) {
  std::vector<std::size_t> fit;
  for (std::size_t i = 0; i < routines_.size(); ++i) {
    const auto at_hand = [&](const Thing& param) {
      const auto serves = [&](const Thing& local) {
        return local.sort.kind == Sort::unit && local.sort.index == param.sort.index && !local.sort.wide;
      };
      return param.sort.kind != Sort::unit || param.sort.wide ||
             std::any_of(scope.locals.begin(), scope.locals.end(), serves);
    };
    const auto& params = routines_[i].params;
    if (std::all_of(params.begin(), params.end(), at_hand)) fit.insert(fit.end(), routines_[i].used ? 1 : 4, i);
  }
  return fit.empty() ? std::nullopt : std::optional(one_of(fit));
}

Text BookWriter::call(std::size_t routine, const Scope& scope) {
  routines_[routine].used = true;
  Thing thing{.kind = Thing::function, .name = routines_[routine].name};
  for (const Thing& param : routines_[routine].params) thing.params.push_back(param.sort);
  // `callee` saw to it that some draw succeeds.
  while (true) {
    if (const std::optional<Text> result = mention(thing, scope, 1)) return "do " + *result;
  }
}

Text BookWriter::inline_step(const Text& name, Scope scope) {
  scope.may_return = true;
  nodes_.push_back({.name = name});
  return text({any_of({"step ", "step ", "phase "}), name, body(scope, 3)});
}

Text BookWriter::jump(const Scope& scope) {
  Texts jumps;
  for (const auto& [name, allowed] : scope.targets) {
    if (allowed) jumps.push_back("goto " + name);
  }
  if (scope.may_break) jumps.insert(jumps.end(), 2, "break");
  if (scope.may_return) jumps.insert(jumps.end(), 2, "return");
  if (scope.may_stop && (jumps.empty() || chance(40))) jumps.emplace_back("stop");
  return jumps.empty() ? assignment(scope) : one_of(jumps);
}

Text BookWriter::chooser(const Scope& scope) {
  if (chance(30)) return "";
  return chance(15) ? " by outside" : " by " + value({Sort::enumeration}, scope, 0);
}

Text BookWriter::options(const Scope& scope) {
  Text result = text({"choose", chooser(scope), " {\n"});
  const int count = between(2, 3);
  const int sure = rash() ? -1 : between(0, count - 1);
  for (int i = 0; i < count; ++i) {
    const Text when = i != sure && chance(70) ? " when " + truth(scope, 1) : "";
    result += text({"option o", std::to_string(i), when, body(scope, 1), "\n"});
  }
  return result + "}";
}

Text BookWriter::any_order(Scope scope) {
  scope.targets.clear();
  scope.may_break = scope.may_return = scope.may_stop = false;
  Text result = "any order" + (chance(40) ? "" : chooser(scope));
  if (chance(45)) return text({result, " for ", binders(scope, chance(30) ? 2 : 1, false), body(scope)});
  result += " {\n";
  ++scope.depth;
  std::vector<std::size_t> done;
  for (int count = chance(75) ? 2 : 3; count > 0; --count) {
    const std::optional<std::size_t> routine = chance(50) ? callee(scope) : std::nullopt;
    const bool again = routine && std::count(done.begin(), done.end(), *routine) > 0;
    if (routine) done.push_back(*routine);
    result +=
        text({routine && (!again || chance(50)) ? call(*routine, scope) : inline_step(fresh("part"), scope), "\n"});
  }
  return result + "}";
}

Text BookWriter::dice(Scope& scope) {
  Scope inner = scope;
  const Text name = fresh("r");
  const Text pool = chance(35) ? text({"for ", binders(inner, 1, false), ": "}) : "";
  const Text count = chance(55) ? any_of({"", "", "2"}) : text({"(", ranged(rash() ? -1 : 0, 2, inner, 0), ") "});
  const bool hitting = chance(60);
  const Text die = chance(35) ? die_with_words(scope, inner, hitting)
                   : hitting ? text({any_of({"d3", "d4", "d6"}), " hitting ", any_of({"<= ", ">= ", "== ", "< ", "> "}),
                                     chance(50) ? any_of({"2", "3"}) : number(inner, 1)})
                             : any_of({"d2", "d2", "d3"});
  scope.locals.push_back({.name = name, .sort = {Sort::number, 0, hitting ? 0 : 1, hitting ? 1 : 3}});
  return text({"roll ", name, " = ", pool, count, die});
}

Text BookWriter::pick(Scope& scope, bool random) {
  const Text who = random ? "" : chooser(scope);
  return text({random ? "roll " : "choose ", binders(scope, 2, !rash() && !chance(15)), who});
}

}  // namespace ruleproof::oracle
