// An end component is a set of states that no die leaves and in which every choice can stay. If some choice can also
// leave it, play lasts for as long as the choosers like. The graph holds every run from its set-ups, so this is exact.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/base/words.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/odds/tour.h"
#include "solver/compare/aims.h"
#include "solver/compare/variant.h"
#include "solver/odds/structure.h"

namespace ruleproof::questions {
namespace {

bool can_repeat_for_ever(const Site* site) {
  const auto* jump = site->as<typed::Jump>();
  return site->as<typed::While>() || site->as<typed::Announce>() ||
         (jump != nullptr && jump->kind == typed::Jump::Kind::go_to);
}

bool is_players_choice(const Site* site) { return typed::asks_a_player(*site->stmt); }

// A `stall` or an `endless` has said it already, also if that was found in another play with the same loop.
bool may_wait_unremarked(const Asking& asking, const flow::Entry& entry) {
  std::vector<const Site*> sites = asking.outline.run_by(entry.play);
  if (std::ranges::none_of(sites, is_players_choice)) return false;
  std::erase_if(sites, [](const Site* site) { return !can_repeat_for_ever(site); });
  const auto is_loop = [](const Finding& found) { return found.kind == Kind::stall || found.kind == Kind::endless; };
  for (const Case& one : asking.inquiry.cases) {
    for (const auto& [id, answer] : one.evidence.answers) {
      if (std::ranges::none_of(answer.findings, is_loop)) continue;
      const std::vector<const Site*> remarked = asking.outline.run_by(asking.inquiry.entry(one).play);
      if (std::ranges::find_first_of(sites, remarked) != sites.end()) return false;
    }
  }
  return !sites.empty();
}

class Waits {
 public:
  explicit Waits(const Asking& asking) : asking_(asking), model_(asking.model) {}

  void look_at(const Scenario& scenario, const Leg& leg, Tour& tour) {
    // What is decided `by outside` counts as a roll, as it does for a `stall`.
    const odds::DecisionGraph& whole = leg.runs.graph();
    odds::DecisionGraph graph;
    for (odds::State state = 0; state < whole.size(); ++state) {
      const flow::Choice* choice = compare::choice_in(model_, leg.runs, state);
      if (choice != nullptr && choice->by == flow::Choice::By::outside) {
        graph.add_draw(whole.edges(state));
      } else {
        graph.add_like(whole, state, whole.edges(state));
      }
    }
    odds::Meter meter(asking_.control, compare::solver_steps(tour.left() + graph.size()));
    std::vector<std::vector<odds::State>> components = odds::end_components(graph, odds::layers_of(graph), meter);
    tour.spend(meter.spent() / compare::options::steps_per_state);
    for (std::vector<odds::State>& component : components) std::sort(component.begin(), component.end());
    std::sort(components.begin(), components.end());
    std::vector<bool> within(graph.size());
    for (const std::vector<odds::State>& component : components) {
      for (const odds::State state : component) within[state] = true;
      ask_about(scenario, leg, component, within);
      for (const odds::State state : component) within[state] = false;
    }
  }

  std::vector<Finding> questions;

 private:
  void ask_about(const Scenario& scenario, const Leg& leg, const std::vector<odds::State>& component,
                 const std::vector<bool>& within) {
    const odds::DecisionGraph& graph = leg.runs.graph();
    const auto stays = [&](odds::State target) { return within[target]; };
    std::vector<odds::State> deciding;
    std::ranges::copy_if(component, std::back_inserter(deciding),
                         [&](odds::State state) { return !std::ranges::all_of(graph.edges(state), stays); });
    bool is_new = !deciding.empty();
    const auto span_of = [&](odds::State state) { return model_.graph.nodes[leg.runs.node_of(state)].span; };
    for (const odds::State state : deciding) is_new = is_new && !asked_.contains(span_of(state));
    if (!is_new) return;
    std::set<std::string> names;
    for (const odds::State state : deciding) {
      asked_.insert(span_of(state));
      const flow::Choice& choice = *compare::choice_in(model_, leg.runs, state);
      names.insert(choice.by == flow::Choice::By::named
                       ? "`" + compare::player_name(model_.book, {choice.who_enum, leg.runs.reopen(state).chooser()}) +
                             "`"
                       : "whoever chooses");
    }

    const odds::State at = deciding.front();
    const std::span<const odds::State> edges = graph.edges(at);
    const auto edge = static_cast<std::size_t>(std::ranges::find_if(edges, stays) - edges.begin());
    auto [start, path] = Paths(graph, leg.starts).to(at);
    path.push_back(edge);
    const std::vector<std::size_t> back = Paths(graph, edges.subspan(edge, 1), within).to(at).second;
    path.insert(path.end(), back.begin(), back.end());

    const flow::Choice& choice = *compare::choice_in(model_, leg.runs, at);
    const std::string& step = model_.book.routines[model_.graph.nodes[leg.runs.node_of(at)].routine].name;
    const std::string option =
        choice.labels.empty() ? "" : option_name(model_, choice, leg.runs.reopen(at).option(edge));
    Finding question =
        question_at(model_, Kind::can_wait, step, option, span_of(at),
                    fmt::format("{}{} can keep `{}` going for ever, whatever the dice show{}",
                                listed({names.begin(), names.end()}), names.size() > 1 ? " together" : "",
                                model_.book.routines[model_.graph.entries[scenario.entry].play].name,
                                option.empty() ? "" : fmt::format(", with the help of `{}`", option)));
    question.engine = Engine::explore;
    question.witness = story_along(model_, scenario, leg.setups[start], path, question.id);
    question.notes = {"The run ends at a choice that it has met before, with nothing changed that matters to play.",
                      "If play should have to move on, limit the waiting, or make it cost something."};
    questions.push_back(std::move(question));
  }

  const Asking& asking_;
  const Model& model_;
  // The choices that questions have been about.
  std::set<Span> asked_;
};

}  // namespace

Pending ask_can_wait(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    const std::vector<Scenario> plays =
        plays_where(asking, [&](const flow::Entry& entry) { return may_wait_unremarked(asking, entry); });
    Waits waits(asking);
    for (const Scenario& scenario : plays) {
      Tour tour(asking, scenario, budget_of_each(asking, plays.size()));
      // One numbering of the same units is enough to look in.
      tour.listed({}, {.multisets = std::vector<bool>(asking.book.unit_types.size(), true)},
                  [&](const Leg& leg) { waits.look_at(scenario, leg, tour); });
    }
    return std::move(waits.questions);
  };
}

}  // namespace ruleproof::questions
