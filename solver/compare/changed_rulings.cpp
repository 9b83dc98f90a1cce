// Z3 is asked, play by play, for a set-up of both editions in which a ruling answers differently. If there is none, it
// is asked again with all that a run can change left free. A difference there may be out of any run's reach, so the
// runs are searched for it; and if every one has been followed without meeting it, the ruling has not changed in play.
// Whatever Z3 finds is asked again of the machine, in both editions, before it is shown.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "model/story/replay.h"
#include "solver/compare/changes.h"
#include "solver/compare/ruling_runs.h"
#include "solver/compare/variant.h"
#include "solver/smt/equivalence.h"
#include "solver/states/cell_use.h"

namespace ruleproof::compare {
namespace {

// By variable.
using Marks = std::vector<bool>;

Marks written_variables(const Model& model, flow::EntryId play) {
  const std::vector<bool> cells = cell_use(model, model.graph.entries[play]).written;
  Marks written;
  for (const typed::Variable& variable : model.book.variables) {
    const auto first = cells.begin() + static_cast<std::ptrdiff_t>(variable.first_cell);
    written.push_back(std::count(first, first + static_cast<std::ptrdiff_t>(variable.cell_count), true) > 0);
  }
  return written;
}

bool any_marked(const std::vector<VariableId>& variables, const Marks& marks) {
  return std::any_of(variables.begin(), variables.end(), [&](VariableId id) { return marks[id.index]; });
}

smt::ValuePairs value_pairs(const Correspondence& link, const Type& type, const Type& other) {
  smt::ValuePairs pairs;
  if (type.kind != TypeKind::enumeration) return pairs;
  for (Value value = 0; value < static_cast<Value>(link.from.book.enums[type.enumeration].values.size()); ++value) {
    if (const std::optional<Value> same = link.value(type, other, value)) pairs.emplace_back(value, *same);
  }
  return pairs;
}

// The states of one edition that count: a variable that is not free holds its starting constant, if it has one.
struct Side {
  Side(const Asker& asker, RoutineId its_play, Marks its_free)
      : play(its_play), free(std::move(its_free)), graph(asker.model().graph) {
    const typed::Book& book = asker.model().book;
    for (const VariableId id : book.variables.ids()) {
      const std::optional<Value>& initial = book.variables[id].initial;
      if (initial && !free[id.index]) graph.stores[flow::StoreId(id.index)].range = {*initial, *initial};
    }
    for (const UnitTypeId id : book.unit_types.ids())
      graph.stores[flow::StoreId(book.variables.size() + id.index)].range = book.unit_types[id].count;
    assumptions = asker.assumptions(play);
    for (const flow::ExprId assumption : assumptions) {
      if (!any_marked(asker.reads(assumption), free)) lasting.push_back(assumption);
    }
  }

  RoutineId play;
  Marks free;
  flow::Graph graph;
  std::vector<flow::ExprId> assumptions;
  // Those that no run can make false.
  std::vector<flow::ExprId> lasting;
};

// The states of a play that the editions share: its set-ups, or all that its runs could come to.
struct Scope {
  flow::EntryId play;
  Side after;
  Side before;
};

class RulingStudy {
 public:
  explicit RulingStudy(const Edit& edit)
      : edit_(edit), after_(edit.after()), before_(edit.before()), comparer_(edit.control) {
    for (const Scenario& scenario : scenarios(edit.after(), edit.selection)) {
      if (scenario.entry.index < edit.back.plays.size() && edit.back.plays[scenario.entry])
        combinations_[scenario.entry].push_back(scenario);
    }
    for (const auto& [play, ignored] : combinations_) add_scopes(play);
  }

  void study(RulingId ruling, Result& result) {
    Claim claim = change_claim(edit_.after(), Kind::changed_ruling, edit_.after().book.rulings[ruling]);
    claim.status = Status::proved;
    claim.scope = "the same answer in every set-up and run that both editions allow";
    std::optional<Finding> note;
    if (!is_comparable(ruling) || setups_.empty()) {
      claim.status = Status::unknown;
      claim.scope = setups_.empty() ? "the editions share no play" : "its parameters or its type have changed";
    }
    const bool comparable = claim.status == Status::proved;
    for (const Scope& scope : setups_) {
      if (comparable && !note && (is_asked(ruling, scope.play) || !is_asked_at_all(ruling)))
        note = in_setups(ruling, scope, claim);
    }
    for (const Scope& scope : runs_) {
      if (comparable && !note && is_asked(ruling, scope.play)) note = in_runs(ruling, scope, claim, result.stats);
    }
    if (note) {
      claim.status = Status::refuted;
      claim.scope.clear();
      result.findings.push_back(std::move(*note));
    }
    result.claims.push_back(std::move(claim));
  }

 private:
  void add_scopes(flow::EntryId play) {
    const flow::EntryId old_play = edit_.back.plays[play];
    const RoutineId now = edit_.after().graph.entries[play].play;
    const RoutineId then = edit_.before().graph.entries[old_play].play;
    Marks written = written_variables(edit_.after(), play);
    Marks old_written = written_variables(edit_.before(), old_play);
    setups_.push_back({play, {after_, now, Marks(written.size())}, {before_, then, Marks(old_written.size())}});
    for (const VariableId id : edit_.back.variables.ids()) {
      const VariableId old = edit_.back.variables[id];
      if (old && (written[id.index] || old_written[old.index])) written[id.index] = old_written[old.index] = true;
    }
    runs_.push_back({play, {after_, now, std::move(written)}, {before_, then, std::move(old_written)}});
  }

  bool is_comparable(RulingId ruling) const {
    const typed::Ruling& now = edit_.after().book.rulings[ruling];
    const typed::Ruling& then = edit_.before().book.rulings[edit_.back.rulings[ruling]];
    const auto alike = [&](LocalId a, LocalId b) {
      return edit_.back.comparable(edit_.after().book.locals[a].type, edit_.before().book.locals[b].type);
    };
    return after_.question(ruling).ask && before_.question(edit_.back.rulings[ruling]).ask &&
           edit_.back.comparable(now.type, then.type) &&
           std::equal(now.params.begin(), now.params.end(), then.params.begin(), then.params.end(), alike);
  }

  bool is_asked(RulingId ruling, flow::EntryId play) const {
    const flow::Graph& graph = edit_.after().graph;
    const std::vector<flow::ProbeId>& probes = graph.entries[play].probes;
    return std::any_of(probes.begin(), probes.end(), [&](flow::ProbeId probe) {
      const auto* about = std::get_if<RulingId>(&graph.probes[probe].about);
      return about != nullptr && *about == ruling;
    });
  }

  bool is_asked_at_all(RulingId ruling) const {
    return std::any_of(setups_.begin(), setups_.end(),
                       [&](const Scope& scope) { return is_asked(ruling, scope.play); });
  }

  void link_state(const Scope& scope, smt::Likeness& question) const {
    const typed::Book& now = edit_.after().book;
    const typed::Book& then = edit_.before().book;
    for (const Correspondence::CellPair& pair : edit_.back.cells) {
      const typed::Variable& one = now.variables[pair.variable];
      const typed::Variable& other = then.variables[edit_.back.variables[pair.variable]];
      if (one.initial && other.initial && !scope.after.free[pair.variable.index]) continue;
      question.slots.push_back({one.first_cell + pair.offset, other.first_cell + pair.other_offset,
                                value_pairs(edit_.back, one.type, other.type)});
    }
    for (const UnitTypeId id : now.unit_types.ids()) {
      const UnitTypeId old = edit_.back.unit_types[id];
      if (old) question.slots.push_back({now.unit_types[id].count_cell, then.unit_types[old].count_cell});
    }
  }

  // An ambiguity that only one edition has keeps its default.
  void link_readings(const Scope& scope, smt::Likeness& question) const {
    const typed::Book& now = edit_.after().book;
    question.first.readings = combinations_.at(scope.play)[0].readings;
    question.second.readings.assign(edit_.before().book.ambiguities.size(), 0);
    for (const AmbiguityId id : now.ambiguities.ids()) {
      const AmbiguityId old = edit_.back.ambiguities[id];
      if (!old) continue;
      const Type type{.kind = TypeKind::enumeration, .enumeration = now.ambiguities[id].readings};
      const Type other{.kind = TypeKind::enumeration, .enumeration = edit_.back.enums[type.enumeration]};
      smt::ValuePairs pairs = value_pairs(edit_.back, type, other);
      if (const auto given = edit_.selection.readings.find(now.ambiguities[id].name);
          given != edit_.selection.readings.end()) {
        std::erase_if(
            pairs, [&](const auto& pair) { return now.enums[type.enumeration].values[pair.first] != given->second; });
      }
      if (pairs.empty()) continue;
      question.first.readings[id.index] = question.second.readings[old.index] = Scenario::open;
      question.readings.push_back({id.index, old.index, std::move(pairs)});
    }
  }

  smt::Verdict ask_z3(RulingId ruling, const Scope& scope, bool all_assumptions) {
    const RulingId old = edit_.back.rulings[ruling];
    const Asker::Question& now = after_.question(ruling);
    const Asker::Question& then = before_.question(old);
    smt::Likeness question{
        .first = {&scope.after.graph, now.ask, all_assumptions ? scope.after.assumptions : scope.after.lasting},
        .second = {&scope.before.graph, then.ask, all_assumptions ? scope.before.assumptions : scope.before.lasting},
        .results =
            value_pairs(edit_.back, edit_.after().book.rulings[ruling].type, edit_.before().book.rulings[old].type)};
    link_state(scope, question);
    link_readings(scope, question);
    for (std::size_t index = 0; index < now.params.size(); ++index) {
      const flow::Store& one = scope.after.graph.stores[now.params[index]];
      const flow::Store& other = scope.before.graph.stores[then.params[index]];
      smt::link_stores(question.slots, one, other, value_pairs(edit_.back, one.type, other.type));
    }
    return comparer_.compare(question);
  }

  static Situation situation_of(const Asker& asker, RulingId ruling, const smt::SideState& side) {
    const typed::Book& book = asker.model().book;
    Situation situation{side.readings,
                        {{side.slots.begin(), side.slots.begin() + static_cast<std::ptrdiff_t>(book.cell_count)}}};
    situation.readings.resize(book.ambiguities.size());
    for (Value& reading : situation.readings) reading = std::max<Value>(reading, 0);
    for (const flow::StoreId param : asker.question(ruling).params)
      situation.arguments.push_back(side.slots[asker.model().graph.stores[param].first]);
    return situation;
  }

  Dissent confirm(RulingId ruling, const smt::Verdict& verdict) const {
    const RulingId old = edit_.back.rulings[ruling];
    Dissent dissent{situation_of(after_, ruling, verdict.first), situation_of(before_, old, verdict.second)};
    Machine now = after_.machine(ruling, dissent.own.readings);
    Machine then = before_.machine(old, dissent.other.readings);
    dissent.own_reply = after_.reply(now, ruling, dissent.own);
    dissent.other_reply = before_.reply(then, old, dissent.other);
    if (!now.gave_up() && !then.gave_up() && !dissents({edit_.back, after_, before_, ruling}, dissent)) {
      throw std::logic_error("Z3 and the machine disagree on how an edit changed " +
                             edit_.after().book.rulings[ruling].name);
    }
    return dissent;
  }

  Finding note(const Claim& claim, RulingId ruling, const Dissent& dissent, Story story) const {
    Finding finding = change_note(claim);
    finding.message = fmt::format("{} now answers differently", claim.subject);
    finding.notes = {fmt::format("{} was {}, and is now {}.", after_.call_text(ruling, dissent.own),
                                 before_.reply_text(edit_.back.rulings[ruling], dissent.other_reply, dissent.other),
                                 after_.reply_text(ruling, dissent.own_reply, dissent.own))};
    finding.readings = unusual_readings(edit_.after(), dissent.own.readings);
    finding.witness = std::move(story);
    return finding;
  }

  static void weaken(Claim& claim, Status status, const std::string& scope) {
    if (claim.status == Status::unknown) return;
    claim.status = status;
    claim.scope = scope;
  }

  bool differs(const smt::Verdict& verdict, Claim& claim) const {
    if (verdict.is == smt::Verdict::Is::unknown)
      weaken(claim, Status::unknown, edit_.control.stopped() ? edit_.control.cut_short() : "Z3 could not decide it");
    return verdict.is == smt::Verdict::Is::different;
  }

  std::optional<Finding> in_setups(RulingId ruling, const Scope& scope, Claim& claim) {
    const smt::Verdict verdict = ask_z3(ruling, scope, true);
    if (!differs(verdict, claim)) return std::nullopt;
    const Dissent dissent = confirm(ruling, verdict);
    return note(claim, ruling, dissent, after_.story(ruling, scope.after.play, dissent.own, dissent.own_reply));
  }

  // Whether a ruling reads something that runs change and the other edition lacks.
  static bool has_own_state(const Correspondence& link, const Asker& asker, RulingId ruling, const Side& side) {
    const std::vector<VariableId> reads = asker.reads(asker.question(ruling).ask);
    return std::any_of(reads.begin(), reads.end(),
                       [&](VariableId id) { return side.free[id.index] && !link.variables[id]; });
  }

  static bool has_own_any(const Correspondence& link, const Asker& asker, RulingId ruling) {
    const std::vector<VariableId> reads = asker.reads(asker.question(ruling).ask);
    return std::any_of(reads.begin(), reads.end(),
                       [&](VariableId id) { return !link.from.book.variables[id].initial && !link.variables[id]; });
  }

  // Only the runs of an edition can tell what its own variables hold.
  RulingSearch search(RulingId ruling, const Scope& scope, const Dissent& hint, bool old_runs) const {
    const std::uint64_t budget = edit_.states / 8;
    const std::vector<Scenario>& combinations = combinations_.at(scope.play);
    if (!old_runs)
      return search_runs({edit_.back, after_, before_, ruling}, combinations, hint.own, budget, edit_.control);
    const Selection play{.plays = {edit_.before().book.routines[scope.before.play].name}};
    std::vector<Scenario> earlier = scenarios(edit_.before(), play);
    std::erase_if(earlier, [&](const Scenario& scenario) { return scenario.entry != edit_.back.plays[scope.play]; });
    RulingSearch found = search_runs({edit_.forth, before_, after_, edit_.back.rulings[ruling]}, earlier, hint.other,
                                     budget, edit_.control);
    if (found.dissent) {
      std::swap(found.dissent->own, found.dissent->other);
      std::swap(found.dissent->own_reply, found.dissent->other_reply);
    }
    return found;
  }

  std::optional<Finding> in_runs(RulingId ruling, const Scope& scope, Claim& claim, Stats& stats) {
    const RulingId old = edit_.back.rulings[ruling];
    if (!any_marked(after_.reads(after_.question(ruling).ask), scope.after.free) &&
        !any_marked(before_.reads(before_.question(old).ask), scope.before.free)) {
      return std::nullopt;
    }
    smt::Verdict verdict = ask_z3(ruling, scope, false);
    if (!differs(verdict, claim)) return std::nullopt;
    const bool old_runs = has_own_state(edit_.forth, before_, old, scope.before);
    if (old_runs && has_own_state(edit_.back, after_, ruling, scope.after)) {
      weaken(claim, Status::unknown, "in each edition it reads a variable that the other lacks");
      return std::nullopt;
    }
    RulingSearch found = search(ruling, scope, confirm(ruling, verdict), old_runs);
    stats.states += found.states;
    if (found.dissent) {
      Finding finding = note(claim, ruling, *found.dissent, std::move(found.story));
      finding.notes.emplace_back(old_runs ? "It is asked so in this run of the old edition."
                                          : "It is asked so in this run.");
      return finding;
    }
    // The search gives only one value to an `any` that the other edition has for itself.
    const bool left_open = old_runs ? has_own_any(edit_.back, after_, ruling) : has_own_any(edit_.forth, before_, old);
    if (found.complete && !left_open) return std::nullopt;
    weaken(claim, Status::tested, "it differs in some situations, but no run was found that asks it there");
    // A state that meets the assumptions can still be set up in an example.
    verdict = ask_z3(ruling, scope, true);
    if (verdict.is != smt::Verdict::Is::different) return std::nullopt;
    const Dissent dissent = confirm(ruling, verdict);
    Finding finding =
        note(claim, ruling, dissent, after_.story(ruling, scope.after.play, dissent.own, dissent.own_reply));
    finding.notes.emplace_back("This situation is from the middle of a run; whether a run gets there is not known.");
    return finding;
  }

  const Edit& edit_;
  Asker after_;
  Asker before_;
  std::map<flow::EntryId, std::vector<Scenario>> combinations_;
  // Z3 keeps pointers to their graphs.
  std::deque<Scope> setups_;
  std::deque<Scope> runs_;
  smt::Comparer comparer_;
};

}  // namespace

void add_changed_rulings(const Edit& edit, Result& result) {
  std::map<std::string, RulingId> shared;
  for (const RulingId ruling : edit.back.rulings.ids()) {
    if (edit.back.rulings[ruling]) shared[edit.after().book.rulings[ruling].name] = ruling;
  }
  if (shared.empty()) return;
  RulingStudy study(edit);
  for (const auto& [name, ruling] : shared) study.study(ruling, result);
}

}  // namespace ruleproof::compare
