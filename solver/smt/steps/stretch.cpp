// A stretch of play is walked once, from any state. A loop is passed once, from a state in which all that it writes is
// unknown, which stands for each of its passes.
//
// That alone forgets every count. So a few *measures* are followed through it: a count or a `some` that the stretch
// keeps in a local or that the probe asks about, its negative, and in a `repeat` either plus or less the passes left.
// If no pass from any state raises a measure, it is no higher at any pass than before the loop.
#include "model/flow/queries.h"
#include "solver/smt/steps/checker.h"
#include "solver/smt/steps/meaning.h"
#include "solver/smt/steps/options.h"

namespace ruleproof::steps {
namespace {

struct Measure {
  // Either may be absent.
  flow::ExprId fold;
  bool negated = false;
  flow::StoreId passes_left;
  bool less_passes = false;
};

struct Tools {
  const Subject& subject;
  Oracle& oracle;
  Footprints& footprints;
  const std::vector<flow::ProbeId>& lemmas;
  std::vector<flow::ExprId> folds;
  // By the head of the loop.
  std::map<flow::NodeId, std::vector<Measure>> never_raised;
};

class Walk {
 public:
  Walk(Tools& tools, bool from_setup)
      : tools_(tools),
        subject_(tools.subject),
        army_(subject_, tools.oracle, from_setup),
        meaning_(army_, tools.footprints) {}

  bool rules_out(const Stretch& stretch, flow::NodeId site, flow::ProbeId probe) {
    const std::optional<Path> path = walk(stretch.first, site, site);
    return !path || army_.rules_out_in_rounds(meaning_.may_reach(site, *path, probe), options::rounds);
  }

 private:
  // The runs that arrive at `target` along an edge, having passed no node beyond `last`; or, if `target` is both the
  // first and the last node, all runs.
  std::optional<Path> walk(flow::NodeId first, flow::NodeId last, flow::NodeId target) {
    if (first == last && first == target) return Path();
    std::optional<Path> arrived;
    std::map<flow::NodeId, Path> waiting{{first, {}}};
    while (!waiting.empty() && waiting.begin()->first <= last) {
      const flow::NodeId node = waiting.begin()->first;
      Path path = std::move(waiting.extract(node).mapped());
      if (node != first && subject_.end_of_loop(node)) enter_loop(node, path);
      if (node != first && node == target) return path;
      for (const flow::ProbeId lemma : tools_.lemmas) meaning_.avoid(node, path, lemma);
      for (auto& [next, onward] : meaning_.after(node, std::move(path))) {
        if (next == first && target == first) {
          arrived ? meaning_.join(*arrived, onward) : void(arrived = onward);
        } else if (node < next) {
          if (const auto [earlier, added] = waiting.try_emplace(next, onward); !added)
            meaning_.join(earlier->second, onward);
        }
      }
    }
    return arrived;
  }

  void enter_loop(flow::NodeId head, Path& path) {
    const flow::NodeId last = subject_.end_of_loop(head);
    const Army::State before = path.state;
    std::set<flow::StoreId> written;
    for (const flow::NodeId node : flow::nodes_between(head, last)) {
      army_.spend();
      const std::vector<flow::NodeId>& from = subject_.predecessors(node);
      // Only a `goto` can lead into the middle of a loop.
      if (node != head && !from.empty() && (from.front() < head || last < from.back())) throw NotUnderstood{};
      for (const flow::StoreId store : flow::written_by(subject_.graph.nodes[node])) written.insert(store);
    }
    for (const flow::StoreId store : written) army_.forget(path.state, store);
    if (!tools_.never_raised.contains(head)) tools_.never_raised.emplace(head, measures_never_raised(head, written));
    for (const Measure& measure : tools_.never_raised.at(head)) {
      const Term at_first = value(measure, before);
      path.guard = army_.terms.both(path.guard, army_.terms.at_most(value(measure, path.state), at_first));
    }
  }

  std::vector<Measure> measures_never_raised(flow::NodeId head, const std::set<flow::StoreId>& written) {
    std::vector<Measure> found;
    const auto holds = [&](const Measure& measure) {
      const bool kept = Walk(tools_, false).no_pass_raises(head, measure);
      if (kept) found.push_back(measure);
      return kept;
    };
    const flow::StoreId left = passes_left(head);
    if (left) holds({.passes_left = left});
    for (const flow::ExprId fold : tools_.folds) {
      const std::vector<flow::StoreId>& read = tools_.footprints.read_by(fold);
      const auto is_written = [&](flow::Store::Role role) {
        return std::ranges::any_of(read, [&](flow::StoreId store) {
          return written.contains(store) && subject_.graph.stores[store].role == role;
        });
      };
      if (!is_written(flow::Store::Role::variable) || is_written(flow::Store::Role::local)) continue;
      const std::array never_rises{holds({fold, false}), holds({fold, true})};
      if (!left || subject_.graph.exprs[fold].range.size() <= 2) continue;
      for (const bool negated : {false, true}) {
        if (!never_rises[negated ? 1 : 0]) holds({fold, negated, left});
        if (never_rises[negated ? 1 : 0] && !never_rises[negated ? 0 : 1]) holds({fold, negated, left, true});
      }
    }
    return found;
  }

  bool no_pass_raises(flow::NodeId head, const Measure& measure) {
    const Term at_first = value(measure, {});
    const std::optional<Path> back = walk(head, subject_.end_of_loop(head), head);
    if (!back) return true;
    const Term raised = army_.terms.less(at_first, value(measure, back->state));
    return army_.rules_out_in_rounds(army_.terms.both(back->guard, raised), options::rounds_of_a_measure);
  }

  flow::StoreId passes_left(flow::NodeId head) const {
    const flow::Graph& graph = subject_.graph;
    const auto* test = std::get_if<flow::Branch>(&graph.nodes[graph.nodes[head].next].what);
    if (test == nullptr || graph.exprs[test->condition].op != flow::Op::less) return {};
    const flow::Expr& count = graph.exprs[graph.exprs[test->condition].args[1]];
    return count.op == flow::Op::load && count.args.empty() ? count.id<flow::StoreId>() : flow::StoreId();
  }

  Term value(const Measure& measure, const Army::State& state) {
    Term sum = measure.fold ? meaning_.value(measure.fold, state) : never;
    if (measure.negated) sum = army_.terms.subtract(never, sum);
    if (!measure.passes_left) return sum;
    const Term left = army_.read(state, measure.passes_left, never);
    return measure.less_passes ? army_.terms.subtract(sum, left) : army_.terms.add(sum, left);
  }

  Tools& tools_;
  const Subject& subject_;
  Army army_;
  Meaning meaning_;
};

// The folds over units in an expression, and the calls that have one, that can be evaluated by themselves.
class FoldFinder {
 public:
  FoldFinder(const Subject& subject, flow::ProbeId probe) : subject_(subject), graph_(subject.graph), probe_(probe) {}

  std::vector<flow::ExprId> found;

  void look_in(flow::ExprId id) {
    const flow::Expr& expr = graph_.exprs[id];
    if (found.size() == options::measures || !seen_.insert(id).second) return;
    const bool is_about_probe = subject_.notes(id, probe_);
    if (expr.op == flow::Op::attempt && !is_about_probe) return;
    if (expr.op == flow::Op::call && is_about_probe) look_in(graph_.functions[expr.id<flow::FunctionId>()].body);
    if (expr.op != flow::Op::call && !is_fold(expr)) {
      for (const flow::ExprId arg : expr.args) look_in(arg);
    } else if (!expr.range.single() && has_fold_over_units(id) && stands_alone(id, {})) {
      found.push_back(id);
    }
  }

 private:
  static bool is_fold(const flow::Expr& expr) { return expr.op == flow::Op::sum || expr.op == flow::Op::exists; }

  bool has_fold_over_units(flow::ExprId id) const {
    bool has = false;
    flow::walk(graph_, {&id, 1},
               [&](const flow::Expr& part) { has = has || (is_fold(part) && subject_.counted_by(part.args[1])); });
    return has;
  }

  bool stands_alone(flow::ExprId root, std::set<flow::StoreId> bound) const {
    std::set<flow::StoreId> read;
    flow::walk(graph_, {&root, 1}, [&](const flow::Expr& part) {
      if (part.op == flow::Op::load) read.insert(part.id<flow::StoreId>());
      if (part.op == flow::Op::bind || is_fold(part)) bound.insert(part.id<flow::StoreId>());
      if (part.op != flow::Op::call) return;
      for (const flow::StoreId param : graph_.functions[part.id<flow::FunctionId>()].params) bound.insert(param);
    });
    return std::ranges::all_of(read, [&](flow::StoreId store) {
      return bound.contains(store) || graph_.stores[store].role != flow::Store::Role::temporary;
    });
  }

  const Subject& subject_;
  const flow::Graph& graph_;
  flow::ProbeId probe_;
  std::set<flow::ExprId> seen_;
};

}  // namespace

bool Checker::rules_out(flow::EntryId entry, const Stretch& stretch, flow::NodeId node, flow::ProbeId probe,
                        const std::vector<flow::ProbeId>& lemmas) {
  const flow::Graph& graph = subject_.graph;
  FoldFinder finder(subject_, probe);
  std::set<flow::StoreId> wanted;
  const auto want = [&](flow::ExprId expr) {
    for (const flow::StoreId store : footprints_->read_by(expr)) wanted.insert(store);
  };
  // The test of the last loop that begins before the node.
  for (flow::NodeId at = node; stretch.first < at && wanted.empty(); --at.index) {
    if (!subject_.end_of_loop(at)) continue;
    for (const flow::ExprId expr : flow::expressions(graph.nodes[graph.nodes[at].next])) want(expr);
  }
  for (flow::NodeId at = node; stretch.loops > 0 && at.index + 1 > stretch.first.index; --at.index) {
    const auto* assign = std::get_if<flow::Assign>(&graph.nodes[at].what);
    const bool is_wanted = assign != nullptr && wanted.contains(assign->store) &&
                           graph.stores[assign->store].role == flow::Store::Role::local;
    if (at != node && !is_wanted) continue;
    for (const flow::ExprId expr : flow::expressions(graph.nodes[at])) {
      for (const flow::ExprId part :
           subject_.notes(expr, probe) ? subject_.parts_noting(expr, probe) : std::vector{expr}) {
        finder.look_in(part);
        want(part);
      }
    }
  }
  Tools tools{subject_, oracle(), *footprints_, lemmas, std::move(finder.found)};
  try {
    return Walk(tools, stretch.first == graph.entries[entry].start).rules_out(stretch, node, probe);
  } catch (const NotUnderstood&) {
    return false;
  }
}

}  // namespace ruleproof::steps
