// An option is never worth taking if one and the same rival is on offer wherever it is, and leaves the chooser as well
// off by every yardstick, and somewhere better off in an aim. Each aim is a yardstick twice: with everybody else
// against the chooser, and with everybody helping. So is the sum of the aims, since the best in each may not be
// had together.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/odds/tour.h"
#include "solver/compare/aims.h"
#include "solver/compare/variant.h"
#include "solver/odds/question.h"
#include "solver/odds/structure.h"
#include "solver/states/symmetry.h"

namespace ruleproof::questions {
namespace {

// Every two options are compared. A designer does not weigh more than so many one by one.
constexpr std::size_t most_options = 64;
// In the sum of aims, each runs over about so many points.
constexpr Value points_of_an_aim = 1'000;

using OptionValues = std::vector<Value>;

// A place where the rival is better.
struct Advantage {
  Scenario scenario;
  Setup setup;
  std::vector<std::size_t> path;
  std::string figures;
};

// One statement that offers a choice, as one player meets it.
struct Menu {
  const flow::Node* node = nullptr;
  // For each option that has been on offer: the rivals that have been as good every time.
  std::map<OptionValues, std::map<OptionValues, std::optional<Advantage>>> rivals;
  std::set<flow::EntryId> plays;
};

// What every state of a graph is worth to one player.
struct Prospects {
  std::vector<compare::Goal> goals;
  // The first are the goals under best play.
  std::vector<std::vector<double>> yardsticks;
  // A fault may follow, or the player cannot be sure of an end.
  std::vector<bool> doubtful;
};

Prospects prospects_of(const Model& model, const flow::Entry& entry, odds::RunGraph& runs, compare::Player player,
                       Tour& tour) {
  Prospects found{compare::goals_in(model, entry)};
  std::erase_if(found.goals, [&](const compare::Goal& goal) { return goal.player != player; });
  std::vector<std::vector<Value>> worths;
  std::vector<Value> sum(runs.ending_count());
  for (const compare::Goal& goal : found.goals) {
    const std::vector<Value>& worth = worths.emplace_back(compare::worth_of(runs, goal.outcome, goal.sign));
    const auto [least, most] = std::minmax_element(worth.begin(), worth.end());
    const Value weight = std::max<Value>(points_of_an_aim / std::max<Value>(*most - *least, 1), 1);
    for (std::size_t ending = 0; ending < sum.size(); ++ending) sum[ending] += weight * worth[ending];
  }
  if (worths.size() > 1) worths.push_back(std::move(sum));
  std::vector<odds::State> states(runs.graph().size());
  std::iota(states.begin(), states.end(), 0);
  tour.solve(compare::played_by(model, runs, player), [&](const odds::Solver& solver) {
    for (const odds::Striving aim : {odds::Striving::best, odds::Striving::highest}) {
      for (const std::vector<Value>& worth : worths)
        found.yardsticks.push_back(compare::mean_worth(solver, worth, aim, states));
    }
    found.doubtful = compare::may_lack_value(runs, entry.outcomes.size(), solver, states, false);
    if (!solver.can_go_on_for_ever()) return;
    const std::vector<odds::Figure> ends =
        solver.mean({std::vector<Value>(runs.ending_count(), 1)}, odds::Striving::best, states);
    for (const odds::State state : states) {
      if (compare::order_of_means(ends[state].value, 1) < 0) found.doubtful[state] = true;
    }
  });
  return found;
}

class Menus {
 public:
  explicit Menus(const Asking& asking) : asking_(asking), model_(asking.model), book_(asking.book) {}

  void look_at(const Scenario& scenario, const Leg& leg, Tour& tour) {
    const odds::DecisionGraph& graph = leg.runs.graph();
    const flow::Entry& entry = model_.graph.entries[scenario.entry];
    std::map<compare::Player, Prospects> prospects;
    for (const compare::Goal& goal : compare::goals_in(model_, entry)) {
      if (!prospects.contains(goal.player))
        prospects.emplace(goal.player, prospects_of(model_, entry, leg.runs, goal.player, tour));
    }
    Scene scene{scenario, leg, Paths(graph, leg.starts), std::vector<std::size_t>(graph.size())};
    odds::Meter meter(asking_.control, UINT64_MAX);
    std::size_t number = 0;
    for (const std::vector<odds::State>& component : odds::end_components(graph, odds::layers_of(graph), meter)) {
      ++number;
      for (const odds::State state : component) scene.end_component[state] = number;
    }
    for (odds::State state = 0; state < graph.size(); ++state) {
      const flow::Choice* choice = compare::choice_in(model_, leg.runs, state);
      if (choice == nullptr || !has_named_options(*choice)) continue;
      const Machine& machine = leg.runs.reopen(state);
      const auto chooser = prospects.find({choice->who_enum, machine.chooser()});
      if (chooser == prospects.end()) continue;
      const flow::Node& node = model_.graph.nodes[leg.runs.node_of(state)];
      Menu& menu = menus_[{node.span, chooser->first}];
      menu.node = &node;
      menu.plays.insert(scenario.entry);
      weigh(menu, scene, state, machine, chooser->second);
    }
  }

  // By play: from which set-ups it was worked out. Nothing for a play of which too little was seen.
  std::vector<Finding> questions(const std::map<flow::EntryId, std::string>& scopes) const {
    std::vector<Finding> found;
    std::set<Span> asked;
    for (const auto& [key, menu] : menus_) {
      std::vector<std::string> scope;
      for (const flow::EntryId play : menu.plays) {
        if (scopes.contains(play)) scope.push_back(scopes.at(play));
      }
      if (scope.empty() || asked.contains(key.first)) continue;
      if (std::optional<Finding> question = question_about(menu, key.second, listed(scope))) {
        found.push_back(std::move(*question));
        asked.insert(key.first);
      }
    }
    return found;
  }

 private:
  struct Scene {
    const Scenario& scenario;
    const Leg& leg;
    Paths paths;
    // By state: its number from 1, or 0 for none.
    std::vector<std::size_t> end_component;
  };

  // A unit's number says nothing of what it is, and an item of an `any order` is taken sooner or later. Nobody
  // means a good die to be worth rerolling.
  bool has_named_options(const flow::Choice& choice) const {
    const auto is_unit = [&](const flow::ChoiceBinder& binder) {
      return model_.graph.stores[binder.store].type.kind == TypeKind::unit;
    };
    return choice.by == flow::Choice::By::named && !choice.sets_order() && choice.of != flow::Choice::Of::reroll &&
           std::ranges::none_of(choice.binders, is_unit);
  }

  void weigh(Menu& menu, const Scene& scene, odds::State state, const Machine& machine, const Prospects& prospects) {
    const odds::DecisionGraph& graph = scene.leg.runs.graph();
    const std::span<const odds::State> edges = graph.edges(state);
    std::map<OptionValues, std::size_t> offered;
    for (std::size_t edge = 0; edge < edges.size(); ++edge)
      offered[{machine.option(edge).begin(), machine.option(edge).end()}] = edge;
    for (const auto& one : offered) {
      const auto [place, is_new] = menu.rivals.try_emplace(one.first);
      auto& rivals = place->second;
      if (prospects.doubtful[state] || edges.size() > most_options) {
        rivals.clear();
        continue;
      }
      if (is_new) {
        for (const auto& other : offered) rivals[other.first];
        rivals.erase(one.first);
      }
      const odds::State taken = edges[one.second];
      for (auto rival = rivals.begin(); rival != rivals.end();) {
        const auto other = offered.find(rival->first);
        const auto [order, better, worse] =
            other == offered.end() ? Verdict{-1}
                                   : compare_picks(graph, prospects, edges[other->second], taken, graph.sealed(state));
        // To wait is worth as much as the best option, but only because that can be taken later.
        const bool only_waits = order == 0 && scene.end_component[state] != 0 &&
                                scene.end_component[state] == scene.end_component[edges[other->second]];
        if (order > 0 && !rival->second) {
          auto [start, path] = scene.paths.to(state);
          path.push_back(one.second);
          rival->second = {scene.scenario, scene.leg.setups[start], std::move(path),
                           figures(scene.scenario, prospects, worse, better) +
                               (graph.sealed(state) > 1 ? ", against one way in which the others may pick" : "")};
        }
        rival = order < 0 || only_waits ? rivals.erase(rival) : std::next(rival);
      }
    }
  }

  struct Verdict {
    int order = 0;
    // Where it is 1: two states that show it.
    odds::State better = 0;
    odds::State worse = 0;
  };

  // A secret pick is only as good as another if it is so against all that is picked along with it.
  static Verdict compare_picks(const odds::DecisionGraph& graph, const Prospects& prospects, odds::State a,
                               odds::State b, std::uint32_t sealed) {
    if (sealed <= 1 || graph.sealed(a) == 0) return {compare_ends(prospects, a, b), a, b};
    Verdict all;
    for (std::size_t edge = 0; edge < graph.edges(a).size() && all.order >= 0; ++edge) {
      const Verdict one = compare_picks(graph, prospects, graph.edges(a)[edge], graph.edges(b)[edge], sealed - 1);
      if (one.order != 0) all = one;
    }
    return all;
  }

  // -1 if `a` is worse than `b` by any yardstick; or else 1 if it is better in an aim under best play.
  static int compare_ends(const Prospects& prospects, odds::State a, odds::State b) {
    int order = 0;
    for (std::size_t i = 0; i < prospects.yardsticks.size(); ++i) {
      const int here = compare::order_of_means(prospects.yardsticks[i][a], prospects.yardsticks[i][b]);
      if (here < 0) return -1;
      if (here > 0 && i < prospects.goals.size()) order = 1;
    }
    return order;
  }

  std::string figures(const Scenario& scenario, const Prospects& prospects, odds::State taken,
                      odds::State rival) const {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < prospects.goals.size(); ++i) {
      const OutcomeId id = model_.graph.entries[scenario.entry].outcomes[prospects.goals[i].outcome].outcome;
      const bool chance = odds::type_of(model_, id).kind == TypeKind::boolean;
      const auto sign = static_cast<double>(prospects.goals[i].sign);
      const auto [own, other] =
          compare::means_text(sign * prospects.yardsticks[i][taken], sign * prospects.yardsticks[i][rival], chance);
      parts.push_back(fmt::format("the {} of `{}` is {} {}", chance ? "chance" : "mean", book_.outcomes[id].name, own,
                                  own == other ? "either way" : "in place of " + other));
    }
    return listed(parts);
  }

  // It does nothing, but perhaps to end a loop.
  bool is_pass(const typed::Block& body) const {
    const Outline& outline = asking_.outline;
    return std::ranges::all_of(body, [&](typed::StmtId id) {
      const Site& site = outline.site(id);
      const VariableId flag = outline.written_by(site);
      const auto is_ended = [&](const Site& loop) {
        return loop.as<typed::While>() && outline.read_by(loop).contains(flag);
      };
      const bool sets_flag =
          flag && book_.variables[flag].type.kind == TypeKind::boolean && outline.constant_set_by(site);
      return site.as<typed::Jump>() || site.as<typed::Check>() ||
             (sets_flag && std::ranges::any_of(outline.sites(), is_ended));
    });
  }

  // Nobody is surprised that passing, or taking less, is worse than a gain that costs nothing.
  bool only_declines(const flow::Node& node, const OptionValues& option, const OptionValues& rival) const {
    for (const Site& site : asking_.outline.sites()) {
      if (const auto* choose = site.as<typed::Choose>(); choose != nullptr && site.stmt->span == node.span)
        return is_pass(choose->options[static_cast<std::size_t>(option[0])].body);
    }
    const auto& choice = std::get<flow::Choice>(node.what);
    // Of a subset, all that can be asked is whether a member is ever worth adding.
    if (choice.of == flow::Choice::Of::subset) return rival[0] != 0;
    for (std::size_t i = 0; i < option.size(); ++i) {
      const bool is_amount = model_.graph.stores[choice.binders[i].store].type.kind != TypeKind::enumeration;
      if (is_amount && option[i] < rival[i]) return true;
      const std::string name = show_value(book_, model_.graph.stores[choice.binders[i].store].type, option[i]);
      if (name.starts_with("no_") || name == "nothing" || name == "pass") return true;
    }
    return false;
  }

  std::optional<Finding> question_about(const Menu& menu, compare::Player player, const std::string& scope) const {
    const auto& choice = std::get<flow::Choice>(menu.node->what);
    std::optional<Finding> question;
    std::vector<std::string> others;
    for (const auto& entry : menu.rivals) {
      const auto better = std::ranges::find_if(entry.second, [&](const auto& rival) {
        return rival.second && !only_declines(*menu.node, entry.first, rival.first);
      });
      if (better == entry.second.end()) continue;
      const std::string name = option_name(model_, choice, entry.first);
      const std::string rival = option_name(model_, choice, better->first);
      if (question) {
        others.push_back(fmt::format("`{}` beside `{}`", name, rival));
        continue;
      }
      const Advantage& shown = *better->second;
      question =
          question_at(model_, Kind::never_worth_taking, book_.routines[menu.node->routine].name, name, menu.node->span,
                      fmt::format("in the battles that were solved, `{}` is never worth taking for `{}`: `{}` is "
                                  "always on offer beside it, is as good "
                                  "in every aim that the book declares, and is sometimes better",
                                  name, compare::player_name(book_, player), rival));
      question->engine = Engine::explore;
      question->witness = story_along(model_, shown.scenario, shown.setup, shown.path, question->id);
      question->notes = {fmt::format("With `{}` in place of `{}` at the last pick of this run, and best play after it, "
                                     "{}. That is worse for `{}`.",
                                     name, rival, shown.figures, compare::player_name(book_, player)),
                         fmt::format("This was worked out from {}.", scope)};
    }
    if (!question) return question;
    if (!others.empty()) question->notes.push_back(fmt::format("The same goes for {}.", listed(others)));
    question->notes.emplace_back("Make it cheaper or stronger, take it out, or declare the aim that it serves.");
    return question;
  }

  const Asking& asking_;
  const Model& model_;
  const typed::Book& book_;
  std::map<std::pair<Span, compare::Player>, Menu> menus_;
};

}  // namespace

Pending ask_never_worth_taking(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    const Model& model = asking.model;
    const std::vector<Scenario> plays =
        plays_where(asking, [&](const flow::Entry& entry) { return !compare::goals_in(model, entry).empty(); });
    Menus menus(asking);
    std::map<flow::EntryId, std::string> scopes;
    for (const Scenario& scenario : plays) {
      const flow::Entry& entry = model.graph.entries[scenario.entry];
      // An option that is at times the only one has its use, so those choices must be states too. That takes about
      // four times as many.
      const odds::RunOptions options{
          .outcomes = entry.outcomes, .reductions = {.skip_forced = false}, .every_choice = true};
      const std::uint64_t budget = 4 * budget_of_each(asking, plays.size());
      Tour tour(asking, scenario, budget);
      const auto visit = [&](const Leg& leg) { menus.look_at(scenario, leg, tour); };
      const Extent extent = tour.listed(options, {.multisets = interchangeable_types(model, entry)}, visit);
      std::vector<std::string> scope;
      if (extent.complete) {
        scope.emplace_back("every set-up");
      } else {
        if (extent.units > 0) scope.push_back("every set-up of up to " + counted(extent.units - 1, "unit"));
        Tour again(asking, scenario, budget / 2);
        for (const std::string& name :
             again.named(options, [&](const Leg& leg) { menus.look_at(scenario, leg, again); }))
          scope.push_back("the set-up `" + name + "`");
      }
      if (!scope.empty()) scopes[scenario.entry] = listed(scope) + " of `" + model.book.routines[entry.play].name + "`";
    }
    return menus.questions(scopes);
  };
}

}  // namespace ruleproof::questions
