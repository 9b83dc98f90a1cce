// Where players choose, the odds of an outcome can run from 0% to 100% under every reading, and so hide that they
// differ. Here two readings are played side by side with the same dice and choices, up to the first thing that is not
// the same.
#include <fmt/core.h>

#include <algorithm>

#include "model/machine/dice.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "properties/players/setup_source.h"
#include "questions/asking/trial.h"

namespace ruleproof::questions {
namespace {

// A narrated run costs as much as this many random ones.
constexpr std::uint64_t cost_of_a_pair = 20;
// Readings that have not parted by then get a fresh run.
constexpr int most_moves = 60;

using Difference = std::pair<std::string, std::string>;

std::optional<Difference> difference_of(const typed::Book& book, const Setup& setup, const Narration& a,
                                        const Narration& b) {
  const auto waits = [](const Narration& run) { return run.stop() == Stop::roll || run.stop() == Stop::choice; };
  const auto goes_well = [&](const Narration& run) { return waits(run) || run.stop() == Stop::end; };
  if (!goes_well(a) || !goes_well(b)) return std::nullopt;
  const auto next = [&](const Narration& run) {
    if (!waits(run)) return std::string("the run is over");
    std::string text = "next comes: " + run.question();
    for (std::size_t i = 0; run.stop() == Stop::choice && i < run.machine().option_count(); ++i)
      text += (i == 0 ? " (" : ", ") + run.option_text(i) + (i + 1 == run.machine().option_count() ? ")" : "");
    return text;
  };
  const std::vector<UnitRef> units = numbered_units(book, setup);
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      const auto value = [&](const Narration& run) { return run.machine().slots()[variable.first_cell + offset]; };
      const auto said = [&](const Narration& run) {
        return fmt::format("`{}` is {}", show_cell(book, variable, offset, units),
                           show_value(book, variable.type, value(run), units));
      };
      if (value(a) != value(b) && next(a) == next(b)) return Difference{said(a), said(b)};
    }
  }
  return next(a) == next(b) ? std::nullopt : std::optional(Difference{next(a), next(b)});
}

// Gives false if the two cannot go on alike.
bool make_one_move(Narration& a, Narration& b, fuzzing::Rng& rng) {
  if (a.stop() != b.stop()) return false;
  if (a.stop() == Stop::choice) {
    const std::size_t option = rng.below(a.machine().option_count());
    a.choose(option);
    b.choose(option);
    return true;
  }
  if (a.stop() != Stop::roll) return false;
  const Pool first = pool_of(a.machine());
  const Pool second = pool_of(b.machine());
  if (dice_count(first) != dice_count(second)) return false;
  std::vector<Value> faces;
  throw_faces(first, faces, [&] { return rng.within({1, std::min(first.sides, second.sides)}); });
  const auto on_both = [&](Value face) { return has_face(second, face); };
  if (!std::ranges::all_of(faces, on_both) || faces_wanted(second, faces) != faces.size()) return false;
  a.roll(faces);
  b.roll(faces);
  return true;
}

std::optional<Finding> find_parting(const Asking& asking, AmbiguityId id, const Scenario& first, const Scenario& second,
                                    std::uint64_t pairs) {
  const Model& model = asking.model;
  const Program programs[] = {Narration::compile(model, first), Narration::compile(model, second)};
  fuzzing::SetupSource source(model, first);
  fuzzing::Rng rng(asking.seed);
  const std::size_t fewest_units = unit_total(asking.book, first_setup(asking.book));
  Setup setup;
  for (std::uint64_t pair = 0; pair < pairs && !source.barren(); ++pair) {
    if (!source.draw(source.style(rng.next()), rng, setup.cells, fewest_units + pair / 4)) continue;
    Narration a(model, first, setup, programs[0]);
    Narration b(model, second, setup, programs[1]);
    std::optional<Difference> found = difference_of(asking.book, setup, a, b);
    for (int move = 0; !found && move < most_moves && make_one_move(a, b, rng); ++move)
      found = difference_of(asking.book, setup, a, b);
    if (!found) continue;
    const typed::Ambiguity& ambiguity = asking.book.ambiguities[id];
    const std::vector<std::string>& names = asking.book.enums[ambiguity.readings].values;
    Finding question = question_at(
        model, Kind::readings_part, ambiguity.name, "", ambiguity.whole,
        fmt::format("the readings of `{}` part after the same dice and choices: under `{}` {}, and under `{}` {}",
                    ambiguity.name, names[first.readings[id.index]], found->first, names[second.readings[id.index]],
                    found->second));
    question.notes.emplace_back(
        "The players' choices may hide this from the odds. If it matters, settle on one reading.");
    question.engine = Engine::fuzz;
    question.witness = a.story(ambiguity.name + "_parts");
    return question;
  }
  return std::nullopt;
}

bool has_a_chooser(const Asking& asking, const flow::Entry& entry) {
  return entry.is_play() && std::ranges::any_of(asking.outline.run_by(entry.play),
                                                [](const Site* site) { return typed::asks_a_player(*site->stmt); });
}

// Each play that consults the ambiguity, under its first readings and with this one changed.
std::vector<std::pair<Scenario, Scenario>> pairs_for(const Asking& asking, AmbiguityId id) {
  std::vector<std::pair<Scenario, Scenario>> pairs;
  std::set<flow::EntryId> seen;
  for (const Case& first : asking.inquiry.cases) {
    if (!seen.insert(first.scenario.entry).second || !has_a_chooser(asking, asking.inquiry.entry(first))) continue;
    for (const Case& other : asking.inquiry.cases) {
      Scenario changed = first.scenario;
      changed.readings[id.index] = other.scenario.readings[id.index];
      if (changed == other.scenario && changed != first.scenario && !has_open_reading(changed))
        pairs.emplace_back(first.scenario, changed);
    }
  }
  return pairs;
}

}  // namespace

Pending ask_readings_part(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial& /*shared*/) {
    std::vector<Finding> questions;
    for (const AmbiguityId id : asking.book.ambiguities.ids()) {
      if (std::ranges::count(asking.findings, "ambiguity:" + asking.book.ambiguities[id].name, &Finding::id) > 0)
        continue;
      const std::vector<std::pair<Scenario, Scenario>> pairs = pairs_for(asking, id);
      std::optional<Finding> question;
      for (std::size_t i = 0; i < pairs.size() && !question; ++i) {
        const std::uint64_t runs =
            asking.allowance.runs / cost_of_a_pair / asking.book.ambiguities.size() / pairs.size();
        if (runs > 0) question = find_parting(asking, id, pairs[i].first, pairs[i].second, runs);
      }
      if (question) questions.push_back(std::move(*question));
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
