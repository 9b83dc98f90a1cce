// The expressions of a random book. Unless the writer is rash, each keeps to its range and meets no fault.
#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

Text BookWriter::literal(const Sort& sort) {
  return rewritten(Site::literal, [&]() -> Text {
    if (sort.kind == Sort::boolean) return any_of({"false", "true"});
    if (sort.kind == Sort::enumeration)
      return text({chance(10) ? enum_of(sort).name + "." : "", one_of(enum_of(sort).values)});
    return sort.kind == Sort::unit ? "none" : std::to_string(between(sort.lo, sort.hi));
  });
}

Text BookWriter::applied(const Thing& thing, const Texts& args) {
  if (args.empty()) return thing.name;
  if (thing.kind == Thing::field) return text({args[0], ".", thing.name});
  if (thing.kind == Thing::function) return text({thing.name, "(", joined(args, ", "), ")"});
  return text({thing.name, "[", joined(args, "]["), "]"});
}

// Nothing if it needs a unit, and none is at hand.
std::optional<Text> BookWriter::spelling(const Thing& thing, const Scope& scope, int depth) {
  Texts args;
  for (const Sort& param : thing.params) {
    const std::optional<Text> arg = fitting(param, scope, depth - 1);
    if (!arg) return std::nullopt;
    args.push_back(*arg);
  }
  return applied(thing, args);
}

// Its value, as a member of its sort.
std::optional<Text> BookWriter::mention(const Thing& thing, const Scope& scope, int depth) {
  const std::optional<Text> spelled = spelling(thing, scope, depth);
  return spelled ? std::optional(moved(*spelled, thing.base, 0)) : std::nullopt;
}

// Something of this sort that the book declares. Any number will do for a number.
std::optional<Text> BookWriter::named(const Sort& sort, const Scope& scope, int depth) {
  std::vector<Thing> fit;
  const auto consider = [&](const Thing& thing, std::size_t weight) {
    const bool may_be_none = sort.kind == Sort::unit && thing.sort.wide && !sort.wide;
    if (thing.sort.kind != sort.kind || thing.sort.index != sort.index || (may_be_none && !rash())) return;
    if (depth >= 0 || thing.params.empty()) fit.insert(fit.end(), weight, thing);
  };
  for (const Thing& thing : things_) consider(thing, thing.kind == Thing::field ? 3 : 1);
  for (const Thing& local : scope.locals) consider(local, 2);
  for (int tries = 0; tries < 4 && !fit.empty(); ++tries) {
    const Thing thing = one_of(fit);
    Scope inner = scope;
    inner.may_look_back = scope.may_look_back && (thing.kind == Thing::local || chance(55));
    const bool back = scope.may_look_back && !inner.may_look_back;
    if (const auto result = mention(thing, inner, depth)) return back ? text({"old(", *result, ")"}) : *result;
    // A field, read through a reference that is first tested.
    if (thing.kind != Thing::field || (sort.kind == Sort::unit && !sort.wide)) continue;
    if (const auto unit = named({Sort::unit, thing.params[0].index, 0, 0, true}, scope, depth - 1)) {
      return text({"(if ", *unit, " == none then ", literal(thing.sort), " else ",
                   moved(text({*unit, ".", thing.name}), thing.base, 0), ")"});
    }
  }
  return std::nullopt;
}

std::optional<Text> BookWriter::fitting(const Sort& sort, const Scope& scope, int depth) {
  return sort.kind == Sort::unit && !sort.wide ? named(sort, scope, depth) : value(sort, scope, depth);
}

Text BookWriter::value(const Sort& sort, const Scope& scope, int depth) {
  if (sort.kind == Sort::boolean) return chance(30) ? literal(sort) : truth(scope, depth);
  if (sort.kind == Sort::number) return sort.wide ? number(scope, depth) : ranged(sort.lo, sort.hi, scope, depth);
  if (depth > 0 && chance(20)) {
    return text({"(if ", truth(scope, depth - 1), " then ", named(sort, scope, depth - 1).value_or(literal(sort)),
                 " else ", value(sort, scope, depth - 1), ")"});
  }
  const std::optional<Text> found =
      chance(sort.kind == Sort::unit ? 85 : 55) ? named(sort, scope, depth) : std::nullopt;
  return found ? *found : literal(sort);
}

Text BookWriter::ranged(int lo, int hi, const Scope& scope, int depth) {
  if (chance(35)) return std::to_string(between(lo, hi));
  Text raw = number(scope, depth);
  if (rash()) return raw;
  if (chance(50)) return text({"min(", std::to_string(hi), ", max(", raw, ", ", std::to_string(lo), "))"});
  const Text wrapped = text({"mod(", raw, ", ", std::to_string(hi - lo + 1), ")"});
  return lo == 0 ? wrapped : text({"(", wrapped, " + ", std::to_string(lo), ")"});
}

Text BookWriter::number(const Scope& scope, int depth) {
  const Text plain = rewritten(Site::expression, [&] { return plain_number(scope, depth); });
  const Text more = added(Site::extension, [&] {
    return chance(30) ? " + " + plain_number(scope, 1) : text({" + (if ", corner(scope), " then 1 else 0)"});
  });
  const Text sum = more.empty() ? plain : text({"(", plain, more, ")"});
  return huge_ && chance(10) ? detour(sum) : sum;
}

Text BookWriter::counting(Scope scope) {
  const std::size_t outer = scope.locals.size();
  const Text count = text({"count(", binders(scope, 2, false), ")"});
  int most = 1;
  for (std::size_t i = outer; i < scope.locals.size(); ++i) most *= size_of(scope.locals[i].sort);
  return reworded(count, text({"min(", std::to_string(most), ", ", count, ")"}));
}

Text BookWriter::plain_number(const Scope& scope, int depth) {
  const auto part = [&] { return number(scope, depth - 1); };
  Scope inner = scope;
  if (in_mirror_ && depth >= 0 && chance(25)) return counting(scope);
  if (const std::optional<Text> pile = !piles_.empty() && depth >= 0 && chance(15) ? some_pile(scope) : std::nullopt)
    return text({"size(", *pile, ")"});
  if (has_map() && depth >= 0 && chance(15)) return map_number(scope, depth);
  switch (depth <= 0 ? 0 : between(0, 14)) {
    case 1:
    case 2:
    case 3: return text({"(", part(), any_of({" + ", " + ", " - ", " * "}), part(), ")"});
    case 4: return text({any_of({"min(", "max("}), part(), ", ", part(), chance(20) ? ", " + part() : "", ")"});
    case 5: return text({any_of({"abs(", "(- "}), part(), ")"});
    case 6: {
      const Text divisor = rash() ? part() : chance(70) ? any_of({"2", "3", "-2"}) : text({"(abs(", part(), ") + 1)"});
      return text({any_of({"div_down(", "div_up(", "mod("}), part(), ", ", divisor, ")"});
    }
    case 7:
      return rash() ? text({"(", part(), " / ", chance(50) ? "2" : part(), ")"}) : text({"(", part(), " * 4 / 2)"});
    case 8: return text({"(if ", truth(scope, depth - 1), " then ", part(), " else ", part(), ")"});
    case 9:
    case 11: return counting(scope);
    case 13: {
      const Text bound = binders(inner, 2, false);
      const Text best = text({any_of({"min(", "max("}), bound, ": ", number(inner, depth - 1), ")"});
      return rash() ? best : text({"(if count(", bound, ") > 0 then ", best, " else 0)"});
    }
    case 12:
    case 10: return text({"sum(", binders(inner, 2, false), ": ", number(inner, depth - 1), ")"});
    default: break;
  }
  const std::optional<Text> found = chance(80) ? named({Sort::number}, scope, depth) : std::nullopt;
  return found ? *found : std::to_string(between(-1, 3));
}

// Of one ambiguity, or of several that matter only together.
Text BookWriter::reading() {
  Texts tests;
  for (const Enum& ambiguity : chance(50) ? ambiguities_ : std::vector{one_of(ambiguities_)}) {
    const Text test =
        chance(50) ? " == " + ambiguity.values.back() : text({any_of({" == ", " != "}), one_of(ambiguity.values)});
    tests.push_back(ambiguity.name + test);
  }
  return text({"(", joined(tests, any_of({" and ", " and ", " or "})), ")"});
}

Text BookWriter::comparison(const Scope& scope, int depth) {
  if (!ambiguities_.empty() && chance(edition_ ? 50 : 25)) return reading();
  for (int tries = 0; tries < 6; ++tries) {
    Sort sort = one_of(!scope.locals.empty() && chance(50) ? scope.locals : things_).sort;
    sort.wide = sort.kind == Sort::unit;
    const std::optional<Text> left = named(sort, scope, depth);
    if (!left) continue;
    if (sort.kind == Sort::boolean && chance(85)) return *left;
    if (depth >= 0 && chance(15)) {
      Sort narrow = sort;
      narrow.wide = false;
      return text({"(", *left, " in ", domain(narrow, scope, false), ")"});
    }
    const Text sign = sort.kind == Sort::number ? any_of({"==", "!=", "<", "<=", ">", ">="}) : any_of({"==", "!="});
    const Text right = sort.kind == Sort::number && chance(45) ? number(scope, depth) : value(sort, scope, depth - 1);
    if (sort.kind == Sort::number) return compared(*left, sign, right);
    return reworded(text({"(", *left, " ", sign, " ", right, ")"}),
                    text({"(not ", *left, sign == "==" ? " != " : " == ", right, ")"}));
  }
  return literal({});
}

Text BookWriter::truth(const Scope& scope, int depth) {
  const Text plain = rewritten(Site::expression, [&] { return plain_truth(scope, depth); });
  const Text more = added(Site::extension, [&] {
    return text({any_of({" and ", " or "}), chance(50) ? corner(scope) : plain_truth(scope, 1)});
  });
  return more.empty() ? plain : text({"(", plain, more, ")"});
}

Text BookWriter::plain_truth(const Scope& scope, int depth) {
  const auto part = [&] { return truth(scope, depth - 1); };
  Scope inner = scope;
  if (has_map() && depth >= 0 && chance(25)) return map_truth(scope, depth);
  if (depth > 0 && rash() && rash()) return text({"(", number(scope, 0), " / 2 == ", number(scope, 0), ")"});
  switch (depth <= 0 ? 0 : between(0, 10)) {
    case 1:
    case 2:
    case 3: return text({"(", part(), any_of({" and ", " or ", " and ", " or ", " implies "}), part(), ")"});
    case 4: return text({"(not ", part(), ")"});
    case 5:
    case 6: return text({any_of({"all(", "some("}), binders(inner, 2, false), ": ", truth(inner, depth - 1), ")"});
    case 7: {
      const Texts parts{number(scope, depth), any_of({"<", ">=", "=="}), number(scope, depth - 1)};
      return compared(parts[0], parts[1], parts[2]);
    }
    default: return depth < -1 ? literal({}) : comparison(scope, depth);
  }
}

Text BookWriter::domain(Sort& sort, const Scope& scope, bool never_empty) {
  for (const Thing& subset : scope.subsets) {
    const Sort& held = subset.sort;
    if (!never_empty && held.kind == sort.kind && held.index == sort.index && held.lo == sort.lo &&
        held.hi == sort.hi && chance(60))
      return subset.name;
  }
  const bool of_cards = !piles_.empty() && sort.kind == Sort::enumeration && sort.index == card_.index;
  if (const std::optional<Text> pile = of_cards && !never_empty && chance(70) ? some_pile(scope) : std::nullopt)
    return *pile;
  if (sort.kind == Sort::number && chance(75)) {
    if (chance(60)) return spelt(sort);
    const Text lo = chance(70) ? std::to_string(sort.lo) : ranged(sort.lo, sort.lo + 1, scope, -1);
    return text({lo, "..", ranged(never_empty ? sort.lo + 1 : sort.lo - 1, std::max(sort.hi, sort.lo + 1), scope, -1)});
  }
  if (sort.kind == Sort::number || chance(sort.kind == Sort::unit ? 15 : 25)) {
    const std::optional<Text> first = fitting(sort, scope, -1);
    const std::optional<Text> second = fitting(sort, scope, -1);
    // An item that may be `none` would make the binder such a reference too.
    if (first && second && (sort.kind != Sort::unit || rashness_ == 0)) return text({"{", *first, ", ", *second, "}"});
  }
  if (sort.kind == Sort::enumeration && !enum_of(sort).subset.empty() && chance(50)) return enum_of(sort).subset;
  return spelt(sort);
}

Text BookWriter::binders(Scope& scope, int most, bool never_empty) {
  Texts parts;
  for (int count = most > 1 && chance(20) ? 2 : 1; count > 0; --count) {
    Sort sort = some_index();
    if (!unit_types_.empty() && chance(focus_ == Focus::units || in_mirror_ ? 70 : 45))
      sort = {Sort::unit, between(0, static_cast<int>(unit_types_.size()) - 1)};
    if (!piles_.empty() && chance(25)) sort = card_;
    const Text name = fresh("x");
    parts.push_back(text({name, " in ", domain(sort, scope, never_empty)}));
    scope.locals.push_back({.name = name, .sort = sort});
  }
  return text({joined(parts, ", "), !never_empty && chance(45) ? " where " + truth(scope, 0) : ""});
}

Text BookWriter::promise(const Scope& scope) {
  Scope inner = scope;
  if (chance(25)) return text({"all(", binders(inner, 2, false), ": ", promise(inner), ")"});
  return chance(60) ? text({truth(scope, 1), any_of({" implies ", " or "}), truth(scope, 1)}) : truth(scope, 2);
}

}  // namespace ruleproof::oracle
