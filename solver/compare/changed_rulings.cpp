// Z3 is asked, play by play, for a set-up of both editions in which a ruling answers differently. If there is none, it
// is asked again with all that a run can change left free. A difference there may be out of any run's reach, so the
// runs of each edition are searched for it; and if every one has been followed without meeting it, the ruling has not
// changed in play. Whatever Z3 finds is asked again of the machine, in both editions, before it is shown. What only one
// edition has cannot be compared, and keeps the claim from being proved.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "model/flow/queries.h"
#include "model/typing/cells.h"
#include "solver/compare/changes.h"
#include "solver/compare/ruling_runs.h"
#include "solver/compare/shared_states.h"
#include "solver/compare/variant.h"

namespace ruleproof::compare {
namespace {

using Among = SharedStates::Among;
using Is = smt::EquivalenceAnswer::Is;

struct PlayStates {
  Both<flow::EntryId> play;
  SharedStates setups;
  SharedStates runs;
};

// What the studies of all rulings share.
struct RulingTools {
  explicit RulingTools(const EditionPair& edit)
      : askers{Asker(edit.links[old_edition]), Asker(edit.links[new_edition])},
        anywhere(edit, askers, std::nullopt, Among::runs),
        comparer(edit.control) {
    for (const Both<flow::EntryId>& play : edit.plays) {
      const PlayStates& states = all_plays.emplace_back(
          PlayStates{play, {edit, askers, play, Among::setups}, {edit, askers, play, Among::runs}});
      if (comparer.compare(states.setups.any_state()).is != Is::same) plays.push_back(&states);
    }
  }

  Both<Asker> askers;
  // Z3 keeps pointers to the graphs of these two.
  SharedStates anywhere;
  std::deque<PlayStates> all_plays;
  // Those with a set-up that both editions allow.
  std::vector<const PlayStates*> plays;
  smt::Comparer comparer;
};

bool is_about(const flow::Probe& probe, RulingId ruling) {
  const auto* about = std::get_if<RulingId>(&probe.about);
  return about != nullptr && *about == ruling;
}

class RulingStudy {
 public:
  RulingStudy(const EditionPair& edit, RulingTools& tools, Both<RulingId> ids, Claim& claim)
      : edit_(edit), tools_(tools), ruling_{edit, tools.askers, ids}, claim_(claim) {}

  // Settles the claim, and gives its note if it is refuted.
  std::optional<Finding> run(Stats& stats) {
    if (!is_comparable()) {
      claim_.scope = {Fact::signature_changed};
      return std::nullopt;
    }
    claim_.scope = {Fact::same_answers};
    std::vector<const PlayStates*> plays = tools_.plays;
    std::erase_if(plays, [&](const PlayStates* states) {
      return !is_needed(old_edition, states->play[old_edition]) && !is_needed(new_edition, states->play[new_edition]);
    });
    for (const PlayStates* states : plays) {
      if (std::optional<Finding> found = in_setups(*states)) return found;
    }
    for (const PlayStates* states : plays) {
      if (std::optional<Finding> found = in_runs(*states, stats)) return found;
    }
    look_elsewhere(plays);
    leave_out_own_arguments();
    for (const SharedAmbiguity& ambiguity : edit_.ambiguities) {
      if (!ambiguity.left_out.empty() && is_consulted(ambiguity, consulted())) left_out_.insert(ambiguity.left_out);
    }
    admit_left_out(claim_, left_out_);
    return std::nullopt;
  }

 private:
  const typed::Ruling& declared(std::size_t edition) const {
    return edit_.model(edition).book.rulings[ruling_.ids[edition]];
  }
  const Type& argument_type(std::size_t edition, std::size_t index) const {
    return ruling_.askers[edition].model().graph.stores[ruling_.question(edition).params[index]].type;
  }
  Both<std::vector<AmbiguityId>> consulted() const { return {ruling_.ambiguities(0), ruling_.ambiguities(1)}; }

  bool is_comparable() const {
    const Correspondence& back = edit_.links[new_edition];
    const typed::Ruling& now = declared(new_edition);
    const typed::Ruling& then = declared(old_edition);
    const auto alike = [&](LocalId a, LocalId b) {
      return back.comparable(back.from.book.locals[a].type, back.to.book.locals[b].type);
    };
    return ruling_.question(new_edition).ask && ruling_.question(old_edition).ask &&
           back.comparable(now.type, then.type) &&
           std::equal(now.params.begin(), now.params.end(), then.params.begin(), then.params.end(), alike);
  }

  bool is_asked(std::size_t edition, flow::EntryId play) const {
    const flow::Graph& graph = edit_.model(edition).graph;
    const std::vector<flow::ProbeId>& probes = graph.entries[play].probes;
    return std::any_of(probes.begin(), probes.end(),
                       [&](flow::ProbeId probe) { return is_about(graph.probes[probe], ruling_.ids[edition]); });
  }

  // One that no play asks is compared in the set-ups of them all.
  bool is_needed(std::size_t edition, flow::EntryId play) const {
    bool asked_anywhere = false;
    for (const flow::EntryId id : edit_.links[edition].plays.ids()) asked_anywhere |= is_asked(edition, id);
    return !asked_anywhere || is_asked(edition, play);
  }

  bool is_asked_by_assumptions(std::size_t edition, flow::EntryId play) const {
    const Asker& asker = ruling_.askers[edition];
    const flow::Graph& graph = asker.model().graph;
    bool asked = false;
    flow::walk(graph, asker.assumptions(asker.model().book.plays[play.index]), [&](const flow::Expr& expr) {
      asked |= expr.op == flow::Op::note && is_about(graph.probes[expr.id<flow::ProbeId>()], ruling_.ids[edition]);
    });
    return asked;
  }

  // It may also be asked in a play that was not compared, or by an `assume` of a set-up that is then refused. That does
  // not matter if it is the same in every state.
  void look_elsewhere(const std::vector<const PlayStates*>& compared) {
    LeftOut places;
    for (const std::size_t edition : both_editions) {
      for (const flow::EntryId play : edit_.links[edition].plays.ids()) {
        const auto is_it = [&](const PlayStates* states) { return states->play[edition] == play; };
        if (is_needed(edition, play) && std::none_of(compared.begin(), compared.end(), is_it))
          places.insert(edit_.play_words(edition, play));
        if (is_asked_by_assumptions(edition, play)) places.insert("the set-ups that an `assume` refuses by asking it");
      }
    }
    if (places.empty()) return;
    if (ask_z3(tools_.anywhere, false).is == Is::same &&
        tools_.comparer.compare(tools_.anywhere.any_state()).is == Is::different) {
      leave_out_own_values(tools_.anywhere);
    } else if (compared.empty()) {
      weaken({Fact::no_shared_setup_asks_it});
    } else {
      left_out_.merge(places);
    }
  }

  bool have_same_values(const Both<Type>& types) const {
    return edit_.links[0].covers(types[0], types[1]) && edit_.links[1].covers(types[1], types[0]);
  }

  void leave_out_own_arguments() {
    const std::vector<LocalId>& params = declared(new_edition).params;
    for (std::size_t index = 0; index < params.size(); ++index) {
      if (have_same_values({argument_type(old_edition, index), argument_type(new_edition, index)})) continue;
      left_out_.insert(
          fmt::format("the values of `{}` that only one edition has", edit_.after().book.locals[params[index]].name));
    }
  }

  void leave_out_own_values(const SharedStates& states) {
    for (const std::size_t edition : both_editions) {
      const Correspondence& link = edit_.links[edition];
      for (const VariableId id : ruling_.variables(edition)) {
        if (!link.variables[id] || !states.changing(edition)[id.index]) continue;
        const typed::Variable& one = link.from.book.variables[id];
        const typed::Variable& other = link.to.book.variables[link.variables[id]];
        const auto& [then, now] = edition == old_edition ? std::tie(one, other) : std::tie(other, one);
        if (!have_same_values({then.type, now.type}))
          left_out_.insert(fmt::format("the values of `{}` that only one edition has", now.name));
        if (one.initial && other.initial && !link.starts_alike(id))
          left_out_.insert(fmt::format("what follows from the new start of `{}`", now.name));
      }
    }
  }

  smt::EquivalenceAnswer ask_z3(const SharedStates& states, bool every_assumption) {
    const Asker::Question& now = ruling_.question(new_edition);
    const Asker::Question& then = ruling_.question(old_edition);
    smt::Equivalence question = states.question({then.ask, now.ask}, every_assumption);
    question.first.holes = ruling_.askers[new_edition].holes(ruling_.ids[new_edition]);
    question.second.holes = ruling_.askers[old_edition].holes(ruling_.ids[old_edition]);
    question.results = value_pairs(edit_, declared(new_edition).type, declared(old_edition).type);
    for (std::size_t index = 0; index < now.params.size(); ++index) {
      const flow::Store& one = states.graph(new_edition).stores[now.params[index]];
      const flow::Store& other = states.graph(old_edition).stores[then.params[index]];
      question.slots.push_back({one.first, other.first, value_pairs(edit_, one.type, other.type)});
    }
    return tools_.comparer.compare(question);
  }

  Answers confirm(const smt::EquivalenceAnswer& verdict) const {
    Answers answers;
    bool worked_out = true;
    for (const std::size_t edition : both_editions) {
      const Asker& asker = ruling_.askers[edition];
      const smt::SideState& side = edition == new_edition ? verdict.first : verdict.second;
      AskedState& situation = answers.situations[edition] = situation_in(asker.model().book, side);
      for (const flow::StoreId param : ruling_.question(edition).params)
        situation.arguments.push_back(side.slots[asker.model().graph.stores[param].first]);
      Machine machine = asker.machine(ruling_.ids[edition], situation.readings);
      answers.replies[edition] = asker.reply(machine, ruling_.ids[edition], situation);
      worked_out = worked_out && !machine.gave_up();
    }
    if (worked_out && !disagree(ruling_, answers))
      throw std::logic_error("Z3 and the machine disagree on how an edit changed " + claim_.subject);
    return answers;
  }

  Finding note(const Answers& answers, Story story) const {
    const auto reply = [&](std::size_t edition) {
      return ruling_.askers[edition].reply_text(ruling_.ids[edition], answers.replies[edition],
                                                answers.situations[edition]);
    };
    const AskedState& now = answers.situations[new_edition];
    Finding finding = change_note(claim_);
    finding.message = fmt::format("{} now answers differently", claim_.subject);
    finding.notes = {fmt::format("{} was {}, and is now {}.",
                                 ruling_.askers[new_edition].call_text(ruling_.ids[new_edition], now),
                                 reply(old_edition), reply(new_edition))};
    finding.readings = unusual_readings(edit_.after(), now.readings);
    finding.witness = std::move(story);
    return finding;
  }

  // Its witness is an example that sets the situation up, and asks.
  Finding note_with_ask(const smt::EquivalenceAnswer& verdict, const PlayStates& states) const {
    const Answers answers = confirm(verdict);
    const RoutineId play = edit_.after().book.plays[states.play[new_edition].index];
    return note(answers,
                tools_.askers[new_edition].story(ruling_.ids[new_edition], play, answers.situations[new_edition],
                                                 answers.replies[new_edition]));
  }

  void weaken(Grounds scope) {
    if (claim_.status() != Status::unknown) claim_.scope = std::move(scope);
  }

  bool differs(const smt::EquivalenceAnswer& verdict) {
    if (verdict.is == Is::unknown) weaken(left_undecided(Fact::undecided, edit_.control));
    return verdict.is == Is::different;
  }

  std::optional<Finding> in_setups(const PlayStates& states) {
    const smt::EquivalenceAnswer verdict = ask_z3(states.setups, true);
    return differs(verdict) ? std::optional(note_with_ask(verdict, states)) : std::nullopt;
  }

  // The name of a changing variable that it reads in this edition; with `own`, of one that the other edition lacks.
  std::string changing_read(std::size_t edition, const SharedStates& runs, bool own) const {
    const std::vector<bool> cells = ruling_.cells(edition);
    for (const VariableId id : ruling_.variables(edition)) {
      const typed::Variable& variable = edit_.model(edition).book.variables[id];
      for (std::size_t cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell) {
        if (runs.changing(edition)[id.index] && cells[cell] && (!own || edit_.links[other_than(edition)].added[cell]))
          return variable.name;
      }
    }
    return "";
  }

  std::optional<Finding> in_runs(const PlayStates& states, Stats& stats) {
    const SharedStates& runs = states.runs;
    if (changing_read(old_edition, runs, false).empty() && changing_read(new_edition, runs, false).empty())
      return std::nullopt;
    leave_out_own_values(runs);
    smt::EquivalenceAnswer verdict = ask_z3(runs, false);
    if (!differs(verdict)) return std::nullopt;
    // Only the runs of an edition can tell what its own variables hold.
    const Both<std::string> own{changing_read(old_edition, runs, true), changing_read(new_edition, runs, true)};
    if (!own[old_edition].empty() && !own[new_edition].empty()) {
      weaken({Fact::reads_own_variables});
      return std::nullopt;
    }
    const Answers hint = confirm(verdict);
    bool complete = true;
    for (const std::size_t edition : both_editions) {
      if (!is_asked(edition, states.play[edition])) continue;
      if (const std::string& lacking = own[other_than(edition)]; !lacking.empty()) {
        left_out_.insert(fmt::format("the runs of the edition without `{}`", lacking));
        continue;
      }
      RulingSearch search =
          search_runs(ruling_, edition, combinations(states.play, edition), runs.changing(edition), hint);
      stats.states += search.states;
      complete = complete && search.complete;
      if (!search.every_numbering) left_out_.insert("some numberings of the units");
      if (!search.found) continue;
      Finding finding = note(*search.found, std::move(search.story));
      finding.notes.emplace_back(edition == old_edition ? "It is asked so in this run of the old edition."
                                                        : "It is asked so in this run.");
      return finding;
    }
    if (complete) return std::nullopt;
    weaken({Fact::differs_unasked});
    // A state that meets the assumptions can still be set up in an example.
    verdict = ask_z3(runs, true);
    if (verdict.is != Is::different) return std::nullopt;
    Finding finding = note_with_ask(verdict, states);
    finding.notes.emplace_back("This situation is from the middle of a run; whether a run gets there is not known.");
    return finding;
  }

  // All that the runs of one edition, the other's assumptions or the other's ruling can consult.
  std::vector<Both<Scenario>> combinations(Both<flow::EntryId> play, std::size_t edition) {
    Both<std::vector<AmbiguityId>> all = consulted();
    all[edition] = edit_.model(edition).graph.entries[play[edition]].ambiguities;
    const Model& other = edit_.model(other_than(edition));
    for (const std::size_t assumed :
         flow::assumed_readings(other.graph, other.graph.entries[play[other_than(edition)]]))
      all[other_than(edition)].emplace_back(assumed);
    return edit_.combinations(play, all, left_out_);
  }

  const EditionPair& edit_;
  RulingTools& tools_;
  SharedRuling ruling_;
  Claim& claim_;
  LeftOut left_out_;
};

}  // namespace

void add_changed_rulings(const EditionPair& edit, Result& result) {
  const Correspondence& back = edit.links[new_edition];
  std::map<std::string, RulingId> shared;
  for (const RulingId ruling : back.rulings.ids()) {
    if (back.rulings[ruling]) shared[edit.after().book.rulings[ruling].name] = ruling;
  }
  if (shared.empty()) return;
  std::optional<RulingTools> tools;
  Grounds obstacle;
  try {
    tools.emplace(edit);
  } catch (const InputError& limit) {
    // Both books were accepted, so a limit that only the comparison passes must not refuse them.
    obstacle = {Ground(Fact::too_large_to_compare, limit.diagnostics().front().message)};
  }
  for (const auto& [name, ruling] : shared) {
    Claim claim = change_claim(edit.after(), Kind::changed_ruling, edit.after().book.rulings[ruling]);
    claim.scope = obstacle;
    if (std::optional<Finding> note =
            tools ? RulingStudy(edit, *tools, {back.rulings[ruling], ruling}, claim).run(result.stats) : std::nullopt) {
      claim.scope = {Fact::differs};
      result.findings.push_back(std::move(*note));
    }
    result.claims.push_back(std::move(claim));
  }
}

}  // namespace ruleproof::compare
