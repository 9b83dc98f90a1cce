// Both editions play from one set-up with the same dice and whims (see keyed_run.h), so runs that end differently do so
// by the edit. Only an edit that reorders can change single runs and leave the odds alone, and there the odds are
// tested.
#include "properties/mutants/difference.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/machine/dice.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "properties/examples/examples.h"
#include "properties/mutants/keyed_run.h"
#include "properties/mutants/options.h"
#include "properties/players/player.h"
#include "properties/players/setup_source.h"

namespace ruleproof {
namespace mutation {
namespace {

using fuzzing::Cells;

// What differs, as it is in the unedited book and after the edit.
struct Contrast {
  // The lower, the better an example can show it.
  int rank = 0;
  std::string text;
  std::vector<std::string> expects;
};

std::uint64_t offers_sum(const Ending& ending) {
  std::uint64_t sum = 0;
  for (const Offer& offer : ending.offers) sum += offer.fingerprint;
  return sum;
}

// Plays one scenario of both books side by side.
class Pairing {
 public:
  Pairing(const Model& original, const Model& edited, const Scenario& scenario, flow::EntryId counterpart)
      : original_(original),
        edited_(edited),
        book_(original.book),
        scenario_(scenario),
        source_(original, scenario),
        before_(original, scenario),
        after_(edited, {counterpart, scenario.readings}) {}

  std::optional<Difference> search(const DifferenceSearch& search, std::uint64_t pairs, Control& control) {
    const std::uint64_t work_limit = (pairs + 200) * options::work_of_a_pair;
    fuzzing::Style style;
    fuzzing::Rng rng(search.seed);
    for (std::uint64_t pair = 0; pair < pairs && work() < work_limit && !source_.barren() && !control.stopped();
         ++pair) {
      if (pair % 8 == 0) style = source_.style(rng.next());
      if (!source_.draw(style, rng, cells_, best_ ? std::get<1>(best_size_) : SIZE_MAX)) continue;
      const bool first = !best_;
      compare(style.habits, rng, pair % 3 == 2, search.reordered);
      if (first && best_) pairs = pair + options::pairs_after_the_first;
    }
    if (!best_) return std::nullopt;
    return tell();
  }

 private:
  std::uint64_t work() const { return before_.work() + after_.work() + source_.work(); }

  // An edit may have changed what a variable starts as.
  Cells edited_cells() const {
    Cells cells = cells_;
    for (VariableId id : book_.variables.ids()) {
      const typed::Variable& variable = edited_.book.variables[id];
      const typed::Variable& before = book_.variables[id];
      if (variable.initial && (variable.initial != before.initial || variable.starts != before.starts))
        restart(variable, cells);
    }
    return cells;
  }

  void compare(const fuzzing::Habits& habits, fuzzing::Rng& rng, bool loaded, bool reordered) {
    const std::uint64_t seed = rng.next();
    const Ending& was = before_.play(cells_, habits, seed, loaded);
    const Ending& is = after_.play(edited_cells(), habits, seed, loaded);
    const Size size{0, source_.space().unit_total(cells_), was.faces.size() + was.picks.size()};
    if (best_ && size >= best_size_) return;
    std::optional<Contrast> found = contrast(was, is);
    if (!found) return;
    const Size ranked{found->rank, std::get<1>(size), std::get<2>(size)};
    if (best_ && ranked >= best_size_) return;
    Ending kept = was;
    if (reordered && !best_ && (odds_tests_++ >= options::odds_tests || !odds_differ(habits, rng))) return;
    best_ = std::move(found);
    best_size_ = ranked;
    best_cells_ = cells_;
    best_ending_ = std::move(kept);
  }

  // With equal odds, each measure of an ending differs between the books by zero on average. The sum of the differences
  // then passes six times the root of the sum of their squares only by a chance too small to matter.
  bool odds_differ(const fuzzing::Habits& habits, fuzzing::Rng& rng) {
    const auto measures = [](const Ending& ending) {
      std::vector<double> all(ending.cells.begin(), ending.cells.end());
      for (std::uint64_t print : {fuzzing::fingerprint(1, ending.cells), fuzzing::scramble(offers_sum(ending))}) {
        for (unsigned bit = 0; bit < 8; ++bit) all.push_back(static_cast<double>((print >> bit) & 1U));
      }
      return all;
    };
    const Cells cells = edited_cells();
    std::vector<std::pair<double, double>> sums;
    const std::uint64_t limit = work() + 300 * options::work_of_a_pair;
    for (int pair = 0; pair < 2'000 && work() < limit; ++pair) {
      const std::uint64_t seed = rng.next();
      const std::vector<double> was = measures(before_.play(cells_, habits, seed, false));
      const std::vector<double> is = measures(after_.play(cells, habits, seed, false));
      sums.resize(was.size());
      for (std::size_t i = 0; i < was.size(); ++i) {
        auto& [sum, squares] = sums[i];
        sum += is[i] - was[i];
        squares += (is[i] - was[i]) * (is[i] - was[i]);
        if (sum * sum > 36 * squares) return true;
      }
    }
    return false;
  }

  std::optional<Contrast> contrast(const Ending& was, const Ending& is) const {
    const auto known = [](const Ending& ending) { return is_final(ending.stop) && ending.stop != Stop::exhausted; };
    if (!known(was)) return std::nullopt;
    if (is.stop == Stop::loop) return Contrast{3, "play ends, but after the edit it goes on and on"};
    if (!known(is)) return std::nullopt;
    if (is.stop == Stop::rejected) return Contrast{3, "the edited book does not allow this set-up"};
    const auto end_of = [](const Model& model, const Ending& ending) {
      if (ending.stop != Stop::fault) return std::string("as it should");
      return ending.fault ? "in `" + flow::claim_id(model.graph.probes[ending.fault]) + "`" : "in a fault";
    };
    if (was.stop == Stop::fault || is.stop == Stop::fault) {
      if (end_of(original_, was) == end_of(edited_, is)) return std::nullopt;
      return Contrast{
          3, fmt::format("the run ends {}, and after the edit {}", end_of(original_, was), end_of(edited_, is))};
    }
    if (auto found = contrast_answers(was, is)) return found;
    if (auto found = contrast_cells(was, is)) return found;
    if (auto found = contrast_outcomes(was, is)) return found;
    return offers_sum(was) == offers_sum(is) ? std::nullopt : contrast_offers(was, is);
  }

  Contrast changed(const std::string& what, const Type& type, Value was, Value is) const {
    const std::vector<UnitRef> units = numbered_units(book_, Setup{cells_});
    const std::string value = show_value(book_, type, was, units);
    return {0,
            fmt::format("`{}` comes to {}, and after the edit to {}", what, value, show_value(book_, type, is, units)),
            {expectation(book_, what, type, was, units)}};
  }

  std::optional<Contrast> contrast_cells(const Ending& was, const Ending& is) const {
    if (was.cells == is.cells) return std::nullopt;
    for (const typed::Variable& variable : book_.variables) {
      for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
        const std::size_t cell = variable.first_cell + offset;
        if (was.cells[cell] == is.cells[cell] || !cell_exists(book_, variable, offset, cells_)) continue;
        return changed(show_cell(book_, variable, offset, numbered_units(book_, Setup{cells_})), variable.type,
                       was.cells[cell], is.cells[cell]);
      }
    }
    return std::nullopt;
  }

  std::optional<Contrast> contrast_outcomes(const Ending& was, const Ending& is) const {
    for (std::size_t i = 0; i < was.outcomes.size(); ++i) {
      if (was.outcomes[i] == is.outcomes[i] || was.outcomes[i] == no_value || is.outcomes[i] == no_value) continue;
      const typed::Expr& value = book_.exprs[book_.outcomes[entry().outcomes[i].outcome].value];
      return changed("(" + original_.sources.quote(value.span) + ")", value.type, was.outcomes[i], is.outcomes[i]);
    }
    return std::nullopt;
  }

  std::optional<Contrast> contrast_answers(const Ending& was, const Ending& is) const {
    if (was.asked.empty() || is.asked.empty() || was.asked.back() == is.asked.back()) return std::nullopt;
    const auto* id = std::get_if<RulingId>(&entry().sweep);
    const typed::Ruling* ruling = id != nullptr ? &book_.rulings[*id] : nullptr;
    const typed::Table* table = id != nullptr ? nullptr : &book_.tables[std::get<TableId>(entry().sweep)];
    const std::vector<UnitRef> units = numbered_units(book_, Setup{cells_});
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i + 1 < was.asked.size(); ++i) {
      const Type& type = table != nullptr ? table->indexes[i] : book_.locals[ruling->params[i]].type;
      arguments.push_back(show_value(book_, type, was.asked[i], units));
    }
    const std::string question = table != nullptr    ? table->name + "[" + joined(arguments, "][") + "]"
                                 : arguments.empty() ? ruling->name
                                                     : ruling->name + "(" + joined(arguments, ", ") + ")";
    return changed(question, table != nullptr ? table->type : ruling->type, was.asked.back(), is.asked.back());
  }

  std::optional<Contrast> contrast_offers(const Ending& was, const Ending& is) const {
    const auto same = [](const Offer& a, const Offer& b) { return a.fingerprint == b.fingerprint; };
    const auto [mine, theirs] =
        std::mismatch(was.offers.begin(), was.offers.end(), is.offers.begin(), is.offers.end(), same);
    const bool in_original = mine != was.offers.end();
    const Model& model = in_original ? original_ : edited_;
    const flow::Node& node = model.graph.nodes[(in_original ? mine : theirs)->node];
    const std::string where = node.routine ? " in `" + model.book.routines[node.routine].name + "`" : "";
    return Contrast{2,
                    "the run ends alike, but after the edit other choices are offered, or to another player" + where};
  }

  const flow::Entry& entry() const { return original_.graph.entries[scenario_.entry]; }

  Difference tell() const {
    const Setup setup{best_cells_};
    Narration run(original_, scenario_, setup);
    std::span<const Value> faces = best_ending_.faces;
    for (std::size_t pick = 0; run.stop() == Stop::roll || run.stop() == Stop::choice;) {
      if (run.stop() == Stop::choice) {
        run.choose(best_ending_.picks.at(pick++));
        continue;
      }
      const std::size_t dice = faces_wanted(pool_of(run.machine()), faces);
      run.roll(faces.first(dice));
      faces = faces.subspan(dice);
    }
    const std::string name = fmt::format("run_{:08x}", with_name(0, run.story("", best_->expects).example) >> 32U);
    const Story story = run.story(name, best_->expects);
    const std::string fuller = name + "_by";
    return {fmt::format("In a run of `{}`, {}.", story.play, best_->text),
            {{name, story.example}, {fuller, run.story(fuller, best_->expects, true).example}}};
  }

  using Size = std::tuple<int, std::size_t, std::size_t>;

  const Model& original_;
  const Model& edited_;
  const typed::Book& book_;
  Scenario scenario_;
  fuzzing::SetupSource source_;
  KeyedRunner before_;
  KeyedRunner after_;
  Cells cells_;
  int odds_tests_ = 0;
  std::optional<Contrast> best_;
  // Its rank, units and entries.
  Size best_size_;
  Cells best_cells_;
  Ending best_ending_;
};

flow::EntryId counterpart(const Model& edited, const flow::Entry& entry) {
  for (flow::EntryId id : edited.graph.entries.ids()) {
    const flow::Entry& other = edited.graph.entries[id];
    if (other.sweep == entry.sweep && other.play == entry.play) return id;
  }
  return {};
}

}  // namespace
}  // namespace mutation

std::optional<Difference> find_difference(const Model& original, const Model& edited, const DifferenceSearch& search,
                                          Control& control) {
  const std::vector<Scenario> all = scenarios(original, search.selection);
  for (const Scenario& scenario : all) {
    const flow::EntryId other = mutation::counterpart(edited, original.graph.entries[scenario.entry]);
    if (!other || has_open_reading(scenario) || control.stopped()) continue;
    const auto sharing =
        std::count_if(all.begin(), all.end(), [&](auto& each) { return each.entry == scenario.entry; });
    const std::uint64_t pairs = std::max<std::uint64_t>(search.runs / static_cast<std::uint64_t>(sharing), 100);
    if (auto found = mutation::Pairing(original, edited, scenario, other).search(search, pairs, control)) return found;
  }
  return std::nullopt;
}

}  // namespace ruleproof
