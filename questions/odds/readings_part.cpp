// Where players choose, the odds of an outcome can run from 0% to 100% under every reading, and so hide that they
// differ. So two readings are compared under best play and under random choices, and are played side by side with the
// same dice and choices, up to the first thing that is not the same. A game too large to solve is sampled instead.
#include <fmt/core.h>

#include <algorithm>

#include "model/machine/dice.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "properties/players/setup_source.h"
#include "questions/asking/trial.h"
#include "questions/odds/tour.h"
#include "questions/odds/ways_of_playing.h"

namespace ruleproof::questions {
namespace {

// A narrated run costs as much as this many random ones.
constexpr std::uint64_t cost_of_a_pair = 20;
// Readings that have not parted by then get a fresh run.
constexpr int most_moves = 60;

using Difference = std::pair<std::string, std::string>;

struct SteppedApart {
  // A clause.
  std::string how;
  Story story;
};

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

std::optional<SteppedApart> stepped_apart(const Asking& asking, AmbiguityId id, const Scenario& first,
                                          const Scenario& second, std::uint64_t pairs) {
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
    return SteppedApart{fmt::format("under `{}` {}, and under `{}` {}", names[first.readings[id.index]], found->first,
                                    names[second.readings[id.index]], found->second),
                        a.story(ambiguity.name + "_parts")};
  }
  return std::nullopt;
}

bool has_a_chooser(const Asking& asking, const flow::Entry& entry) {
  return entry.is_play() && std::ranges::any_of(asking.outline.run_by(entry.play),
                                                [](const Site* site) { return typed::asks_a_player(*site->stmt); });
}

bool is_too_large_to_compare(const Asking& asking, AmbiguityId id) {
  const auto claim = std::ranges::find(asking.claims, "ambiguity:" + asking.book.ambiguities[id].name, &Claim::id);
  return claim != asking.claims.end() && std::ranges::count(claim->scope, Fact::no_setup_compared, &Ground::fact) > 0;
}

// Each play that consults the ambiguity, under its first readings and with this one changed.
std::vector<std::pair<Scenario, Scenario>> pairs_for(const Asking& asking, AmbiguityId id, bool too_large) {
  std::vector<std::pair<Scenario, Scenario>> pairs;
  std::set<flow::EntryId> seen;
  for (const Case& first : asking.inquiry.cases) {
    const flow::Entry& entry = asking.inquiry.entry(first);
    const bool may_hide = has_a_chooser(asking, entry) || (too_large && !entry.outcomes.empty());
    if (!seen.insert(first.scenario.entry).second || !may_hide) continue;
    for (const Case& other : asking.inquiry.cases) {
      Scenario changed = first.scenario;
      changed.readings[id.index] = other.scenario.readings[id.index];
      if (changed == other.scenario && changed != first.scenario && !has_open_reading(changed))
        pairs.emplace_back(first.scenario, changed);
    }
  }
  return pairs;
}

// The first way in which they part is the message, and the others are notes.
std::optional<Finding> parting_question(const Asking& asking, AmbiguityId id, std::size_t ambiguities) {
  const bool too_large = is_too_large_to_compare(asking, id);
  const std::vector<std::pair<Scenario, Scenario>> pairs = pairs_for(asking, id, too_large);
  const typed::Ambiguity& ambiguity = asking.book.ambiguities[id];
  Finding question = question_at(asking.model, Kind::readings_part, ambiguity.name, "", ambiguity.whole, "");
  const auto tell = [&](const char* when, const std::string& how) {
    if (how.empty()) return;
    if (!question.message.empty()) return question.notes.push_back(fmt::format("They also part {}: {}.", when, how));
    question.message = fmt::format("the readings of `{}` part {}: {}", ambiguity.name, when, how);
  };
  for (const auto& [first, second] : pairs) {
    const std::optional<PlayedApart> apart = (too_large ? estimated_apart : played_apart)(
        asking, id, first, second, budget_of_each(asking, ambiguities * pairs.size()));
    if (!apart) continue;
    tell("under best play", apart->under_best_play);
    tell("under random choices", apart->under_random_choices);
    if (!apart->basis.empty()) question.notes.push_back(apart->basis);
    if (const std::string setup = plain_setup(asking.model, first, apart->setup); !setup.empty())
      question.notes.push_back(fmt::format("Those odds are from this set-up: {}.", setup));
    question.engine = Engine::compare;
    question.witness = story_along(asking.model, first, apart->setup, {}, question.id);
    break;
  }
  for (const auto& [first, second] : pairs) {
    const std::uint64_t runs = asking.allowance.runs / cost_of_a_pair / ambiguities / pairs.size();
    std::optional<SteppedApart> apart = runs > 0 ? stepped_apart(asking, id, first, second, runs) : std::nullopt;
    if (!apart) continue;
    if (question.message.empty()) question.engine = Engine::fuzz;
    tell("after the same dice and choices", apart->how);
    question.witness = std::move(apart->story);
    break;
  }
  if (question.message.empty()) return std::nullopt;
  if (!too_large)
    question.notes.emplace_back(
        "The range of odds over all choices may hide this. If it matters, settle on one reading.");
  return question;
}

}  // namespace

Pending ask_readings_part(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial& /*shared*/) {
    std::vector<AmbiguityId> unreported;
    for (const AmbiguityId id : asking.book.ambiguities.ids()) {
      if (asking.book.ambiguities[id].is_optional_rule) continue;
      if (std::ranges::count(asking.findings, "ambiguity:" + asking.book.ambiguities[id].name, &Finding::id) == 0)
        unreported.push_back(id);
    }
    std::vector<Finding> questions;
    for (const AmbiguityId id : unreported) {
      if (std::optional<Finding> question = parting_question(asking, id, unreported.size()))
        questions.push_back(std::move(*question));
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
