// The plays and claims of a random book, and the order of its parts. Each declaration may name only those made before
// it, so nothing is recursive.
#include "tests/oracle/writer/random_book.h"

#include <utility>

#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"
#include "tests/oracle/writer/marker_book.h"

namespace ruleproof::oracle {

std::string random_book(std::uint64_t seed, Focus focus) {
  if (focus == Focus::markers) return random_marker_book(seed);
  // Edits are rare enough that some books draw none, and are written again.
  for (std::mt19937_64 seeds(seed);;) {
    Text book = BookWriter(seeds(), focus).book();
    if (focus != Focus::edits || book.find('|') != Text::npos) return book;
  }
}

BookWriter::BookWriter(std::uint64_t seed, Focus focus) : random_(seed), focus_(focus), huge_(chance(12)) {
  wants_map_ = focus == Focus::maps || seed % 5 == 0;
  rashness_ = one_of<int>({0, 0, 0, 4, 10, 30});
  for (std::size_t i = 0; i < features_.size(); ++i) features_[i] = chance(55);
  if (focus == Focus::units) features_.set(static_cast<std::size_t>(Feature::units));
  if (focus == Focus::edits) draw_edit_rates();
  if (edit_rates_[Site::rule] > 0) features_.set(static_cast<std::size_t>(Feature::rulings));
  forms_.assign(4, Form::assign);
  forms_.insert(forms_.end(), {Form::step, Form::call, chance(50) ? Form::dice : Form::draw});
  for (int form = 0; form <= static_cast<int>(Form::check); ++form) {
    forms_.insert(forms_.end(), one_of<std::size_t>({0, 0, 1, 1, 2}), static_cast<Form>(form));
  }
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

void BookWriter::several(bool wanted, int least, int most, void (BookWriter::*add)()) {
  for (int count = wanted ? between(least, most) : 0; count > 0; --count) (this->*add)();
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

// A promise about what a step does to one thing, or about how it stood before. The latest thing is often a ruling that
// nothing else asks.
void BookWriter::add_watch() {
  if (nodes_.empty()) return;
  const Text watched = score(chance(60) ? things_.back() : one_of(things_));
  declarations_.push_back(text({"always ", fresh("promise"), " after ", one_of(nodes_).name, ": old(", watched,
                                any_of({") <= ", ") >= "}), chance(30) ? watched : any_of({"0", "1", "2"})}));
}

void BookWriter::add_assumption() {
  const Text play = of_play();
  const Text premise = chance(50) ? theme_ : chance(50) ? truth({}, 1) : limit_on_setups();
  const Text first = chance(25) ? "" : premise + any_of({" or ", " implies "});
  const Text last = rewritten(Site::assumption, [&] {
    return chance(75) ? limit_on_setups() : chance(50) ? truth({}, 1) : score(one_of(things_)) + " > 0";
  });
  declarations_.push_back(text({"assume", play, play.empty() ? " " : ": ", first, last}));
}

Text BookWriter::book() {
  add_enum(false);
  if (with(Feature::states) || chance(30)) add_enum(with(Feature::states));
  if (chance(25)) {
    things_.push_back({Thing::function, fresh("N"), {.kind = Sort::number, .wide = true}});
    declarations_.push_back(text({"const ", things_.back().name, " = ", literal({.kind = Sort::number, .hi = 3})}));
  }
  if (wants_map_) add_map();
  add_state();
  several(chance(focus_ == Focus::cards ? 70 : 20), 1, 1, &BookWriter::add_cards);
  several(chance(focus_ == Focus::cards ? 70 : 20), 1, 2, &BookWriter::add_event);
  draw_themes();
  if (focus_ == Focus::mirrors || (focus_ == Focus::anything && chance(15))) add_mirror();
  several(with(Feature::tables), 1, 2, &BookWriter::add_table);
  several(with(Feature::defs), 0, 1, &BookWriter::add_def);
  several(with(Feature::rulings), 1, 2, &BookWriter::add_ruling);
  several(with(Feature::defs), 0, 1, &BookWriter::add_def);
  several(true, 0, 3, &BookWriter::add_routine);
  add_triggers();
  several(chance(98), 1, chance(40) ? 2 : 1, &BookWriter::add_play);
  several(with(Feature::assumptions), 0, 2, &BookWriter::add_assumption);
  if (edit_rates_[Site::assumption] > 0) add_assumption();
  several(with(Feature::rulings) && chance(30), 1, 1, &BookWriter::add_ruling);
  several(chance(35), 1, 1, &BookWriter::add_watch);
  // A fault in a property ends no run, so any book can afford some.
  const int usual = std::exchange(rashness_, chance(15) ? 50 : rashness_);
  several(with(Feature::properties) || with(Feature::whenevers), 1, 3, &BookWriter::add_property);
  rashness_ = usual;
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
