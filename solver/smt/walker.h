// Follows all runs of an entry at once, as terms.
//
// A path is a condition and a state. A branch splits a path, and paths that meet at a node are merged, so the formula
// grows with the nodes and not with the runs. A loop is unrolled for some passes; what is still in it then is cut off,
// or stood for by one more pass from a state of which less is known.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "solver/smt/evaluator.h"
#include "solver/smt/shape.h"

namespace ruleproof::smt {

struct Path {
  Term guard = never;
  Slots slots;
};

struct Site {
  flow::NodeId node;
  Term when;
  // With no term, it may be any.
  Term detail;
};

// A roll or a choice. In the order of the list, those whose condition holds are the moves of a witness.
struct MoveTerms {
  Term when;
  std::vector<Term> values;
};

// One pass that stands for all the rest. It starts from `head`, whose guard needs `flag`, and comes round as `back`.
struct Summary {
  const Region* loop = nullptr;
  Term flag;
  Path entry;
  Path head;
  Path back;
};

struct Trace {
  std::map<flow::ProbeId, std::vector<Site>> sites;
  // Where runs end in each fault.
  std::map<flow::ProbeId, std::vector<Site>> faults;
  std::vector<MoveTerms> moves;
  std::vector<Summary> summaries;
  std::vector<Term> cut_off;
};

struct WalkPlan {
  enum class Rest : std::uint8_t {
    cut_off,
    // What the loop writes may hold anything. The rest of the state, and all that was known on entry, is kept.
    summarise,
    // Only constants that the loop does not write are kept, and the guard is the summary's flag alone.
    separate,
  } rest = Rest::summarise;
  // Passes to unroll: of any loop, and of one that counts, if so many will finish it.
  std::uint64_t depth = 0;
  std::uint64_t counted = 0;
  bool unroll_units = false;
  // A node with a fault does anything that its types allow, and the run goes on.
  bool past_faults = false;
  // Wherever a phase or step begins or ends, the path starts afresh under a flag of its own, with any value in all that
  // the entry writes. Paths then exclude each other only while one flag is set, so the first guard must be a flag too.
  bool step_by_step = false;
  // Paths end at the node that holds this probe.
  flow::ProbeId until;
  // Gives the condition under which a note is known not to occur; paths on which it does are dropped.
  std::function<Term(const Reached&)> ruled_out;
  // May replace what a node stores.
  std::function<Term(flow::NodeId, const flow::Store&, Term)> relax_store;
};

Trace walk_entry(Terms& terms, Work& work, const flow::Graph& graph, const Shape& shape, TermEvaluator& evaluator,
                 Path start, const WalkPlan& plan);

}  // namespace ruleproof::smt
