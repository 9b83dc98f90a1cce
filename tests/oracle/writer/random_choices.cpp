// The words that may follow dice, `choose some` and `choose together`.
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// Only `inner` has the binder of the pool, which some words cannot go with.
Text BookWriter::die_with_words(const Scope& outer, const Scope& inner, bool hitting) {
  Text result = any_of({"d2", "d3"});
  if (chance(30) && !edition_) {
    const Text name = fresh("die");
    declarations_.push_back(
        text({"die ", name, any_of({" { 0, 0, 1 }", " { -1, 1 }", " { 3, 1, 3 }", " { 0, 2, -1, 2 }"})}));
    result = " " + name;
  }
  const bool rerolls = chance(35);
  const bool picks = chance(35);
  const bool explodes = chance(30);
  const bool keeps = chance(40);
  const Scope& of_die = keeps || (picks && (rerolls || explodes)) ? outer : inner;
  const auto threshold = [&] {
    return chance(60) ? rewritten(Site::literal,
                                  [&] {
                                    return any_of({"1", "2", "3"});
                                  })
                      : text({"(", number(of_die, 1), ")"});
  };
  const auto amount = [&] {
    return chance(70) ? any_of({"1", "1", "2"}) : text({"(", ranged(rash() ? -1 : 0, 2, outer, 0), ")"});
  };
  if (rerolls) result += text({" reroll ", any_of({"<= ", ">= ", "== ", "!= ", "< "}), threshold()});
  if (picks) result += text({" reroll up to ", amount(), chooser(outer)});
  if (explodes) result += " exploding up to " + any_of({"4", "5", "7"});
  if (keeps)
    result += text({" keep ", rewritten(Site::literal, [&] { return any_of({"highest ", "lowest "}); }), amount()});
  return hitting ? text({result, " hitting ", any_of({"<= ", ">= ", "== ", "< ", "> "}), threshold()}) : result;
}

Text BookWriter::choose_some(Scope& scope) {
  Sort sort = some_index();
  if (!unit_types_.empty() && chance(60)) sort = {Sort::unit, between(0, static_cast<int>(unit_types_.size()) - 1)};
  const Text from = sort.kind == Sort::enumeration ? domain(sort, scope, false) : spelt(sort);
  Scope inner = scope;
  inner.locals.push_back({.name = fresh("x"), .sort = sort});
  const Text member = inner.locals.back().name;
  const Text name = fresh("t");
  const Text head = text({"choose some ", member, " in ", from, chance(50) ? " where " + truth(inner, 0) : "", " as ",
                          name, chooser(scope)});
  scope.subsets.push_back({.name = name, .sort = sort});
  inner.subsets = scope.subsets;
  if (chance(60)) return text({head, "\nfor ", member, " in ", name, " {", consequence(inner), "\n}"});
  return text({head, "\nif count(", member, " in ", name, ") == 1 {\n", assignment(scope), "\n}"});
}

// Most are a guessing game between two players, in which best play mixes.
Text BookWriter::choose_together(Scope& scope) {
  const Scope before = scope;
  const Sort guessed = some_index();
  const bool guessing = chance(70);
  Text result = "choose together {";
  Texts names;
  for (std::size_t seat = 0, seats = chance(80) ? 2 : 3; seat < seats; ++seat) {
    Scope own = before;
    if (guessing && seat < 2) {
      own.locals.push_back({.name = fresh("x"), .sort = guessed});
      result += text({" ", own.locals.back().name, " in ", spelt(guessed), " by ",
                      enums_[0].values[seat % enums_[0].values.size()], ";"});
    } else {
      result += text({" ", binders(own, 1, !rash() && chance(70)), chooser(before), ";"});
    }
    scope.locals.push_back(own.locals.back());
    names.push_back(own.locals.back().name);
  }
  if (!guessing) return text({result, " }", consequence(scope)});
  return text({result, " }\nif ", names[0], " == ", names[1], " {\n", assignment(scope), "\n} else {\n",
               assignment(scope), "\n}"});
}

}  // namespace ruleproof::oracle
