// The entry as places and moves, for Spacer. Each loop that is not unrolled is a place. One walk holds the moves from
// all of them, under their flags; with one flag set and the others cleared, it gives the moves from that place.
#include <algorithm>
#include <deque>
#include <utility>

#include "solver/smt/methods.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

class Places {
 public:
  explicit Places(Prover& prover) : terms_(prover.session.terms), start_(terms_.flag()) {
    encoding_ = prover.encode_with_proofs(
        {.rest = WalkPlan::Rest::separate, .counted = options::passes_inside_a_move, .unroll_units = true}, start_);
    if (summaries().size() > options::most_places) throw Exhausted{};
    for (std::size_t source = 0; source <= summaries().size(); ++source) {
      auto& flags = sources_.emplace_back();
      for (std::size_t place = 0; place <= summaries().size(); ++place) {
        flags[(place < summaries().size() ? summaries()[place].flag : start_).index] = place == source ? always : never;
      }
    }
  }

  const Trace& trace() const { return encoding_.trace; }

  HornSystem system_for(Term goal) {
    const std::vector<std::vector<std::size_t>> slots = slots_that_matter(goal);
    std::vector<bool> seen;
    std::vector<Term> readings = terms_.below(encoding_.readings, seen);
    std::erase_if(readings, [&](Term term) { return terms_[term].op != TermNode::Op::variable; });
    HornSystem system;
    for (std::size_t place = 0; place < summaries().size(); ++place) {
      const Summary& summary = summaries()[place];
      if (slots[place].size() > options::most_variables) throw Exhausted{};
      std::vector<Term>& variables = system.places.emplace_back(readings);
      for (const std::size_t slot : slots[place]) variables.push_back(summary.head.slots[slot]);
      for (const Path* path : {&summary.entry, &summary.back}) {
        if (path->guard == never) continue;
        std::vector<Term> values = readings;
        for (const std::size_t slot : slots[place]) values.push_back(value_for(summary, *path, slot));
        add_moves(system, path->guard, place, values);
      }
    }
    add_moves(system, goal, HornSystem::outside, {});
    return system;
  }

 private:
  const std::vector<Summary>& summaries() const { return encoding_.trace.summaries; }

  Term value_for(const Summary& summary, const Path& path, std::size_t slot) {
    const Term variable = summary.head.slots[slot];
    if (!path.slots[slot]) return terms_.variable(terms_.range(variable));
    return terms_[variable].boolean ? terms_.both(always, path.slots[slot]) : path.slots[slot];
  }

  // By place: the slots that the goal or some guard depends on, directly or through other slots.
  std::vector<std::vector<std::size_t>> slots_that_matter(Term goal) const {
    std::map<Term, std::pair<std::size_t, std::size_t>> owners;
    std::vector<Term> roots{goal};
    for (std::size_t place = 0; place < summaries().size(); ++place) {
      const Summary& summary = summaries()[place];
      roots.insert(roots.end(), {summary.entry.guard, summary.back.guard});
      for (std::size_t slot = 0; slot < summary.head.slots.size(); ++slot) {
        const Term term = summary.head.slots[slot];
        if (term && !terms_.is_constant(term)) owners[term] = {place, slot};
      }
    }
    std::vector<std::vector<std::size_t>> slots(summaries().size());
    for (std::vector<bool> seen; !roots.empty();) {
      for (const Term term : terms_.below(std::exchange(roots, {}), seen)) {
        const auto owner = owners.find(term);
        if (owner == owners.end()) continue;
        const auto [place, slot] = owner->second;
        slots[place].push_back(slot);
        roots.push_back(summaries()[place].entry.slots[slot]);
        if (summaries()[place].back.guard != never) roots.push_back(summaries()[place].back.slots[slot]);
      }
    }
    return slots;
  }

  void add_moves(HornSystem& system, Term guard, std::size_t to, const std::vector<Term>& values) {
    for (std::size_t source = 0; source < sources_.size(); ++source) {
      HornSystem::Move move{source < summaries().size() ? source : HornSystem::outside, to,
                            terms_.substitute(guard, sources_[source])};
      if (move.condition == never) continue;
      for (const Term value : values) move.values.push_back(terms_.substitute(value, sources_[source]));
      system.moves.push_back(std::move(move));
    }
  }

  Terms& terms_;
  Term start_;
  EncodedEntry encoding_;
  // For each place and then for the start, what terms come to on the moves from there.
  std::vector<std::unordered_map<std::uint32_t, Term>> sources_;
};

}  // namespace

void prove_by_spacer(Prover& prover) {
  Session& session = prover.session;
  Places places(prover);
  if (places.trace().summaries.empty()) return;
  const std::vector<Goal> goals = prover.goals(places.trace(), prover.open());
  std::deque<std::pair<Goal, std::uint64_t>> waiting;
  // Every goal gets a short turn before any gets a long one.
  for (const Goal& goal : goals)
    waiting.emplace_back(goal, session.work.left() / goals.size() / (goals.size() > 1 ? 4 : 1));
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto [goal, steps] = waiting.front();
    const std::uint64_t before = session.work.spent();
    const Possibility outcome = solve(session, places.system_for(goal.term), steps);
    if (outcome == Possibility::impossible) prover.prove(goal.probe, Fact::by_spacer);
    if (outcome == Possibility::unknown && session.work.spent() - before >= steps && session.work.left() > steps) {
      waiting.emplace_back(goal, steps * 4 + 1);
    }
  }
}

}  // namespace ruleproof::smt
