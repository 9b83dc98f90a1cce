#include "solver/compare/edit.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/base/words.h"

namespace ruleproof::compare {
namespace {

Type readings_type(const typed::Book& book, AmbiguityId id) {
  const EnumId readings = book.ambiguities[id].readings;
  const auto last = static_cast<Value>(book.enums[readings].values.size()) - 1;
  return {.kind = TypeKind::enumeration, .enumeration = readings, .range = {0, last}};
}

// A default that the other edition lacks is set against that one's default.
SharedAmbiguity pair_readings(const EditionPair& edit, Both<AmbiguityId> ids) {
  SharedAmbiguity shared{ids};
  Both<Type> types;
  std::string name;
  for (const std::size_t edition : {old_edition, new_edition}) {
    if (!ids[edition]) continue;
    types[edition] = readings_type(edit.model(edition).book, ids[edition]);
    name = edit.model(edition).book.ambiguities[ids[edition]].name;
  }
  const auto counterpart = [&](std::size_t edition, Value reading) {
    return ids[edition] ? edit.links[edition].value(types[edition], types[other_than(edition)], reading) : std::nullopt;
  };
  if (!counterpart(old_edition, 0) || !counterpart(new_edition, 0)) shared.readings.push_back({0, 0});
  for (Value reading = 0; reading <= types[new_edition].range.hi; ++reading) {
    if (const std::optional<Value> old = counterpart(new_edition, reading)) shared.readings.push_back({*old, reading});
  }
  const std::map<std::string, std::string> readings = given_readings(edit.after().book, edit.selection);
  const auto given = readings.find(name);
  if (ids[new_edition] && given != readings.end()) {
    const std::vector<std::string>& names = edit.after().book.enums[types[new_edition].enumeration].values;
    const Value reading = std::find(names.begin(), names.end(), given->second) - names.begin();
    shared.readings = {{counterpart(new_edition, reading).value_or(0), reading}};
  }
  for (const std::size_t edition : both_editions) {
    std::set<Value> compared;
    for (const Both<Value>& pair : shared.readings) compared.insert(pair[edition]);
    if (compared.size() < types[edition].range.size())
      shared.left_out = fmt::format("the other readings of `{}`", name);
  }
  return shared;
}

void set_reading(Both<Scenario>& scenarios, const SharedAmbiguity& ambiguity, std::size_t reading) {
  for (const std::size_t edition : both_editions) {
    if (const AmbiguityId id = ambiguity.ids[edition])
      scenarios[edition].readings[id.index] = ambiguity.readings[reading][edition];
  }
}

}  // namespace

EditionPair::EditionPair(const Model& before, const Model& after, const Selection& chosen, std::uint64_t budget,
                         Control& its_control)
    : links{{{before, after}, {after, before}}}, selection(chosen), states(budget), control(its_control) {
  const Correspondence& back = links[new_edition];
  for (const flow::EntryId play : back.plays.ids()) {
    if (back.plays[play] && is_selected(play)) plays.push_back({back.plays[play], play});
  }
  for (const AmbiguityId id : after.book.ambiguities.ids())
    ambiguities.push_back(pair_readings(*this, {back.ambiguities[id], id}));
  for (const AmbiguityId id : before.book.ambiguities.ids()) {
    if (!links[old_edition].ambiguities[id]) ambiguities.push_back(pair_readings(*this, {id, AmbiguityId()}));
  }
}

bool EditionPair::is_selected(flow::EntryId play) const {
  const std::string& name = after().book.routines[after().graph.entries[play].play].name;
  return selection.plays.empty() || std::count(selection.plays.begin(), selection.plays.end(), name) > 0;
}

std::string EditionPair::play_words(std::size_t edition, flow::EntryId play) const {
  return fmt::format("the play `{}`", model(edition).book.routines[model(edition).graph.entries[play].play].name);
}

std::vector<Both<Scenario>> EditionPair::combinations(Both<flow::EntryId> play,
                                                      const Both<std::vector<AmbiguityId>>& consulted,
                                                      LeftOut& left_out) const {
  std::vector<Both<Scenario>> all(1);
  for (const std::size_t edition : both_editions)
    all[0][edition] = {play[edition], std::vector<Value>(model(edition).book.ambiguities.size())};
  std::size_t count = 1;
  for (const SharedAmbiguity& ambiguity : ambiguities) {
    set_reading(all[0], ambiguity, 0);
    if (!is_consulted(ambiguity, consulted)) continue;
    count = std::min(count * ambiguity.readings.size(), limits::reading_combinations + 1);
    if (!ambiguity.left_out.empty()) left_out.insert(ambiguity.left_out);
  }
  const bool every = count <= limits::reading_combinations;
  if (!every) left_out.insert("combinations of readings, which are too many");
  for (const SharedAmbiguity& ambiguity : ambiguities) {
    const std::size_t earlier = every ? all.size() : 1;
    for (std::size_t reading = 1; reading < ambiguity.readings.size() && is_consulted(ambiguity, consulted);
         ++reading) {
      for (std::size_t index = 0; index < earlier; ++index) {
        Both<Scenario> next = all[index];
        set_reading(next, ambiguity, reading);
        all.push_back(std::move(next));
      }
    }
  }
  return all;
}

bool is_consulted(const SharedAmbiguity& ambiguity, const Both<std::vector<AmbiguityId>>& consulted) {
  return std::any_of(both_editions.begin(), both_editions.end(), [&](std::size_t edition) {
    return std::count(consulted[edition].begin(), consulted[edition].end(), ambiguity.ids[edition]) > 0;
  });
}

Claim change_claim(const Model& model, Kind kind, const typed::Declared& subject) {
  return {.id = fmt::format("{}:{}", info(kind).name, subject.name),
          .kind = kind,
          .subject = subject.name,
          .book = model.sources.files[FileId(0)].path,
          .engine = kind == Kind::changed_ruling ? Engine::smt : Engine::compare,
          .citation = subject.citation,
          .location = model.sources.locate(subject.span)};
}

Finding change_note(const Claim& claim) {
  return {.id = claim.id,
          .kind = claim.kind,
          .subject = claim.subject,
          .book = claim.book,
          .citation = claim.citation,
          .location = claim.location,
          .engine = claim.engine};
}

Grounds left_undecided(Ground ground, const Control& control) {
  if (control.stopped()) return {Ground(Fact::cut_short, control.cut_short())};
  return control.solver_timed_out ? Grounds{std::move(ground), Fact::solver_timed_out} : Grounds{std::move(ground)};
}

void admit_left_out(Claim& claim, const LeftOut& left_out) {
  if (left_out.empty() || claim.status() == Status::unknown) return;
  claim.scope.emplace_back(Fact::not_compared, joined({left_out.begin(), left_out.end()}, "; "));
}

}  // namespace ruleproof::compare
