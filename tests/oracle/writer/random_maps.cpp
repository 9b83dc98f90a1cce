// The map of a random book, and its distances and paths.
#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// Unless the writer is rash, a ring joins all the areas, so that every distance has a value.
Text BookWriter::areas(Enum& made) {
  const auto count = static_cast<std::size_t>(between(3, 5));
  for (std::size_t i = 0; i < count; ++i) made.values.push_back(fresh("place"));
  Text links = joined(made.values, "; ");
  for (std::size_t b = 1; b < count; ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      const bool closes_ring = a == 0 && b + 1 == count;
      const bool forward = b == a + 1 || (!closes_ring && chance(50));
      Text link = text({"; ", made.values[forward ? a : b], any_of({" - ", " -> "}), made.values[forward ? b : a]});
      const bool needed = (b == a + 1 || closes_ring) && !(rashness_ > 0 && chance(30));
      links += needed || chance(20) ? link : added(Site::declaration, [&] { return link; });
    }
  }
  return text({"{ ", links, " }"});
}

Text BookWriter::grid(Enum& made) {
  const bool hexes = chance(60);
  const int columns = between(1, 3);
  const int rows = columns == 2 ? between(2, 3) : columns == 1 ? 3 : between(1, 2);
  for (int column = 1; column <= columns; ++column) {
    for (int row = 1; row <= rows; ++row) {
      const Text across =
          hexes ? text({"0", std::to_string(column), "0"}) : Text(1, static_cast<char>('a' + column - 1));
      made.values.push_back(across + std::to_string(row));
    }
  }
  const Text layout = rewritten(Site::declaration, [&] {
    return hexes ? any_of({" even low", " odd low"}) : any_of({"", " with corners"});
  });
  return text({hexes ? "hexes " : "squares ", std::to_string(columns), " by ", std::to_string(rows), layout});
}

void BookWriter::add_map() {
  Enum made{.name = fresh("Map")};
  map_is_grid_ = chance(50);
  const Text shape = map_is_grid_ ? grid(made) : areas(made);
  declarations_.push_back(text({"map ", made.name, " ", shape}));
  place_ = Sort{Sort::enumeration, static_cast<int>(enums_.size())};
  enums_.push_back(made);
  declarations_.push_back("var " + cell_declaration({Thing::variable, fresh("v"), place_}, 1));
  if (chance(40)) declarations_.push_back("var " + cell_declaration({Thing::variable, fresh("v"), {}, {place_}}, 1));
}

Text BookWriter::path(const Scope& scope, int depth) {
  Scope inner = scope;
  Texts names{fresh("x")};
  if (chance(35)) names.push_back(fresh("x"));
  // Twice, so that they are named more often than the other locals.
  for (const Text& name : names) inner.locals.insert(inner.locals.end(), 2, {.name = name, .sort = place_});
  Text result =
      text({"path(", joined(names, " -> "), " from ", value(place_, scope, 0), " to ", value(place_, scope, 0)});
  if (chance(80)) {
    const Text elsewhere = text({one_of(names), " != ", value(place_, scope, 0)});
    result += " where " + (chance(30) ? elsewhere : truth(inner, depth - 1));
  }
  if (chance(40)) return result + ")";
  if (chance(55)) {
    const Text by_place =
        text({"(if ", one_of(names), " == ", value(place_, scope, 0), " then ", any_of({"0", "2", "3"}), " else 1)"});
    result += " costing " + (chance(40) ? by_place : ranged(0, 2, inner, depth - 1));
  }
  return text({result, " within ", ranged(chance(15) ? -1 : 1, 3, scope, 0), ")"});
}

Text BookWriter::map_truth(const Scope& scope, int depth) {
  if (chance(70)) return path(scope, depth);
  return text({"adjacent(", value(place_, scope, depth - 1), ", ", value(place_, scope, depth - 1), ")"});
}

Text BookWriter::map_number(const Scope& scope, int depth) {
  if (map_is_grid_ && chance(35)) return text({any_of({"column(", "row("}), value(place_, scope, depth - 1), ")"});
  if (depth <= 0 || chance(60))
    return text({"distance(", value(place_, scope, depth - 1), ", ", value(place_, scope, depth - 1), ")"});
  // One search with many starts, goals or limits, which is where the machine remembers.
  Scope inner = scope;
  const Text name = fresh("x");
  inner.locals.insert(inner.locals.end(), 3, {.name = name, .sort = place_});
  return text({"count(", name, " in ", spelt(place_), " where ", path(inner, depth), ")"});
}

}  // namespace ruleproof::oracle
