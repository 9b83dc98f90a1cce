// The step becomes the only play of a book in which every variable starts as `any`, so that its set-ups are all the
// states that the types allow. The two orders differ if, from one of them, they give different odds of ending in some
// state or in a fault, which is the sense of `order-matters`; or if one player, against all the others, can make some
// cell's value likelier under one order. Either is a difference in play, and both are worked out by the machine.
#include "solver/compare/mirror/reordering.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "model/base/words.h"
#include "model/flow/lowering.h"
#include "model/typing/cells.h"
#include "solver/compare/mirror/turns.h"
#include "solver/compare/options.h"
#include "solver/compare/variant.h"
#include "solver/states/cell_use.h"
#include "solver/states/setups.h"

namespace ruleproof::mirror {
namespace {

namespace options = compare::options;

// Its cell comes after those of the other variables, and before the numbers of units.
typed::ExprId add_variable(typed::Book& book, const typed::Local& like, std::optional<Value> initial) {
  typed::Variable variable{{like.name, "", like.span, like.span}};
  variable.type = like.type;
  variable.initial = initial;
  variable.first_cell = book.cell_count++ - book.unit_types.size();
  for (typed::UnitType& type : book.unit_types) ++type.count_cell;
  return book.exprs.add({typed::Op::variable, like.type, like.span, book.variables.add(std::move(variable)).index});
}

// The last variable tells whether the routine came to its end, and not to a `stop`.
typed::Book book_of_one_step(typed::Book book, RoutineId id, const std::map<LocalId, Interval>& ranges,
                             typed::ExprId when) {
  const typed::Routine routine = book.routines[id];
  for (typed::Variable& variable : book.variables) {
    variable.initial.reset();
    variable.must_clear_by = {};
  }
  for (typed::Property& property : book.properties) property.play = id;
  // As in the walk, a `meanwhile` would pass off a fault as a value.
  const auto ask_plainly = [](auto& ruling_or_table) {
    ruling_or_table.swept = false;
    ruling_or_table.meanwhile = {};
  };
  std::for_each(book.rulings.begin(), book.rulings.end(), ask_plainly);
  std::for_each(book.tables.begin(), book.tables.end(), ask_plainly);
  book.outcomes = {};
  book.examples.clear();
  book.assumptions.clear();
  if (when) book.assumptions.push_back({book.exprs[when].span, {}, when});
  const auto any_value = [&](LocalId local) {
    typed::Local like = book.locals[local];
    like.type.open = false;
    // There may be no unit to point at.
    like.type.range = {like.type.unit ? 0 : ranges.at(local).lo, ranges.at(local).hi};
    return add_variable(book, like, std::nullopt);
  };
  typed::Routine play{routine, typed::Routine::Kind::play};
  for (const LocalId local : outer_locals(book, routine))
    play.body.push_back(book.stmts.add({routine.span, typed::Let{local, any_value(local)}}));
  typed::Do call{.routine = id, .in_place = true};
  for (const LocalId param : routine.params) call.args.push_back(any_value(param));
  play.body.push_back(book.stmts.add({routine.span, std::move(call)}));
  const Type boolean{.kind = TypeKind::boolean, .range = {0, 1}};
  const typed::Assign finish{.target = add_variable(book, {"", routine.span, boolean}, 0),
                             .value = book.exprs.add({typed::Op::constant, boolean, routine.span, 1})};
  play.body.push_back(book.stmts.add({routine.span, finish}));
  book.plays = {book.routines.add(std::move(play))};
  return book;
}

void reorder(typed::Book& book, const Reordering& reordering) {
  typed::Stmt& stmt = book.stmts[reordering.loop];
  typed::Binders& binders = std::get<typed::For>(stmt.what).binders;
  auto& [local, domain] = binders.list[reordering.binder];
  if (domain.kind == typed::Domain::Kind::subset) {
    const Type truth{.kind = TypeKind::boolean, .range = {0, 1}};
    const typed::ExprId each = book.exprs.add({typed::Op::local, domain.type, stmt.span, local.index});
    const typed::ExprId chosen =
        book.exprs.add({typed::Op::member, truth, stmt.span, 0, {each}, {{{LocalId(), domain}}}});
    binders.where =
        binders.where ? book.exprs.add({typed::Op::logical_and, truth, stmt.span, 0, {chosen, binders.where}}) : chosen;
  }
  domain = {typed::Domain::Kind::list, domain.type};
  for (const Value member : reordering.members)
    domain.items.push_back(book.exprs.add({typed::Op::constant, domain.type, stmt.span, member}));
}

struct Cell {
  VariableId variable;
  std::size_t offset = 0;
};

// What a run leaves in the changing cells; or nothing, for a fault.
using EndState = std::vector<Value>;
using Orders = std::array<odds::RunGraph, 2>;

EndState ending_at(const odds::RunGraph& runs, std::size_t ending, std::size_t cells) {
  EndState values;
  for (std::size_t cell = 0; cell < cells && ending != odds::RunGraph::fault_ending; ++cell)
    values.push_back(runs.outcome_at(ending, cell));
  return values;
}

std::string percent_range(odds::Chance chance) {
  const std::string low = fmt::format("{:.3g}%", 100 * chance.min);
  const std::string high = fmt::format("{:.3g}%", 100 * chance.max);
  return low == high ? low : low + " to " + high;
}

class OrderStudy {
 public:
  // The reordered book comes first.
  OrderStudy(std::array<Model, 2> models, Control& control) : models_(std::move(models)), control_(control) {
    std::array<std::vector<bool>, 2> written;
    for (std::size_t order = 0; order < 2; ++order) {
      Model& model = models_[order];
      model.graph = flow::Lowering(model.sources, model.book).lower();
      written[order] = cell_use(model, model.graph.entries[play]).written;
    }
    for (const VariableId id : book().variables.ids()) {
      for (std::size_t offset = 0; offset < book().variables[id].cell_count; ++offset) {
        const std::size_t cell = book().variables[id].first_cell + offset;
        if (written[0][cell] || written[1][cell]) add_outcome({id, offset});
      }
    }
    for (const flow::Node& node : models_[1].graph.nodes) {
      const auto* choice = std::get_if<flow::Choice>(&node.what);
      if (choice == nullptr || choice->by != flow::Choice::By::named) continue;
      const Interval who = models_[1].graph.exprs[choice->who].range;
      for (Value value = who.lo; value <= who.hi; ++value)
        choosers_.insert(book().enums[choice->who_enum].values[value]);
    }
    trial_.several_choosers = choosers_.size() > 1;
    if (!trial_.several_choosers) choosers_.clear();
    choosers_.insert("");
  }

  OrderTrial run() {
    const std::vector<Scenario> all = scenarios(models_[1]);
    for (const Scenario& scenario : all) {
      if (has_open_reading(scenario)) trial_.complete = false;
      for (const std::string& chooser : choosers_) {
        if (!trial_.contrast && !has_open_reading(scenario))
          survey(scenario, chooser, options::reordering_budget / all.size() / choosers_.size());
      }
    }
    return trial_;
  }

 private:
  static constexpr flow::EntryId play{0};

  const typed::Book& book() const { return models_[1].book; }

  void add_outcome(Cell cell) {
    cells_.push_back(cell);
    for (Model& model : models_) {
      flow::Expr load{
          .op = flow::Op::load, .value = cell.variable.index, .range = book().variables[cell.variable].type.range};
      const auto offset = static_cast<Value>(cell.offset);
      if (!book().variables[cell.variable].indexes.empty())
        load.args = {model.graph.exprs.add({.value = offset, .range = {offset, offset}})};
      model.graph.entries[play].outcomes.push_back({{}, model.graph.exprs.add(std::move(load))});
    }
  }

  // Half of the budget goes to the states in order, and if they are too many, the rest to states picked at random.
  void survey(const Scenario& scenario, const std::string& chooser, std::uint64_t budget) {
    const auto graph = [&](const Model& model) {
      return odds::RunGraph(
          model, scenario,
          {.outcomes = model.graph.entries[play].outcomes, .raiser = chooser, .reductions = {.symmetry = false}},
          control_);
    };
    Orders orders{graph(models_[0]), graph(models_[1])};
    varied_ = cell_use(models_[0], models_[0].graph.entries[play]).read;
    const CellUse use = cell_use(models_[1], models_[1].graph.entries[play]);
    for (std::size_t cell = 0; cell < varied_.size(); ++cell) varied_[cell] = varied_[cell] || use.read[cell];
    other_work_ = 0;
    const auto goes_on = [&](std::uint64_t limit) {
      return !trial_.contrast && orders[0].spent() + orders[1].spent() + other_work_ < limit && !control_.stopped();
    };
    SetupList list(models_[1], scenario, control_, {.varied = varied_});
    bool more = list.next();
    for (; more && goes_on(budget / 2); more = list.next())
      compare(orders, scenario, chooser, list.setup(), budget / 4);
    if (!more && !list.gave_up()) return;
    trial_.complete = false;
    for (std::size_t cell = 0; cell < varied_.size(); ++cell) varied_[cell] = varied_[cell] || use.assumed[cell];
    std::mt19937_64 random(1);
    while (goes_on(budget)) compare(orders, scenario, chooser, random_state(random), budget / 4);
  }

  // Order tends to matter in ties and at the ends of ranges, so half of the cells take those.
  Setup random_state(std::mt19937_64& random) const {
    const auto draw = [&](Interval range) { return range.lo + static_cast<Value>(random() % range.size()); };
    Setup state = first_setup(book());
    for (const typed::UnitType& type : book().unit_types)
      state.cells[type.count_cell] = draw({type.count.lo, draw(type.count)});
    for (const typed::Variable& variable : book().variables) {
      Interval range = variable.type.range;
      if (variable.type.unit) range.hi = state.cells[book().unit_types[variable.type.unit].count_cell];
      const std::array<Value, 3> likely{range.lo, range.hi, draw(range)};
      const Value common = likely[random() % likely.size()];
      for (std::size_t offset = 0; offset < variable.cell_count && !variable.initial; ++offset) {
        const std::size_t cell = variable.first_cell + offset;
        if (varied_[cell] && cell_exists(book(), variable, offset, state.cells))
          state.cells[cell] = random() % 2 == 0 ? common : draw(range);
      }
    }
    return state;
  }

  void compare(Orders& orders, const Scenario& scenario, const std::string& chooser, const Setup& state,
               std::uint64_t budget) {
    ++other_work_;
    if (!orders[1].admits(state)) return;
    try {
      std::array<odds::State, 2> starts{};
      for (std::size_t order = 0; order < 2; ++order) {
        orders[order].clear();
        const std::optional<odds::State> start = orders[order].add(state, orders[order].spent() + budget);
        if (!start) throw odds::Abandoned();
        starts[order] = *start;
      }
      const odds::SolverOptions limit{.work_limit = compare::solver_steps(budget)};
      const std::array<odds::Solver, 2> solvers{odds::Solver(orders[0].graph(), control_, limit),
                                                odds::Solver(orders[1].graph(), control_, limit)};
      units_ = numbered_units(book(), state);
      trial_.contrast =
          chooser.empty() ? compare_endings(orders, solvers, starts) : compare_power(orders, solvers, starts, chooser);
      other_work_ += (solvers[0].work() + solvers[1].work()) / options::steps_per_state;
      if (chooser.empty()) ++trial_.states;
    } catch (const odds::Abandoned&) {
      other_work_ += budget;
      trial_.complete = false;
    }
    if (trial_.contrast) trial_.contrast->state = state_words(scenario, state);
  }

  std::optional<DifferingState> compare_endings(const Orders& orders, const std::array<odds::Solver, 2>& solvers,
                                                std::array<odds::State, 2> starts) const {
    std::map<EndState, std::array<odds::Chance, 2>> endings;
    for (std::size_t order = 0; order < 2; ++order) {
      odds::Grouping each{.groups = orders[order].ending_count()};
      while (each.group_of.size() < each.groups)
        each.group_of.push_back(static_cast<std::uint32_t>(each.group_of.size()));
      solvers[order].group_odds(
          each, {&starts[order], 1},
          [&](std::size_t, std::size_t ending, const odds::Figure& lowest, const odds::Figure& highest) {
            if (highest.value > 0)
              endings[ending_at(orders[order], ending, cells_.size())][order] = {lowest.value, highest.value};
          });
    }
    for (const auto& [ending, chances] : endings) {
      if (!odds::different_odds(chances[0], chances[1])) continue;
      std::vector<std::string> facts;
      for (std::size_t cell = 0; cell < ending.size(); ++cell) {
        const auto tells_apart = [&, value = ending[cell]](const auto& other) {
          return !other.first.empty() && other.first[cell] != value;
        };
        if (std::any_of(endings.begin(), endings.end(), tells_apart)) facts.push_back(cell_words(cell, ending[cell]));
      }
      const std::string event = ending.empty()  ? "it meets a fault"
                                : facts.empty() ? "it comes to an end"
                                                : listed(facts);
      return DifferingState{"", fmt::format("has a chance of {} that {}", percent_range(chances[0]), event),
                            "has a chance of " + percent_range(chances[1])};
    }
    return std::nullopt;
  }

  std::optional<DifferingState> compare_power(const Orders& orders, const std::array<odds::Solver, 2>& solvers,
                                              std::array<odds::State, 2> starts, const std::string& chooser) const {
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      const std::vector<Value> values = orders[1].values_of(cell);
      for (std::size_t index = 0; index < values.size() && values.size() > 1; ++index) {
        std::array<odds::Chance, 2> best;
        for (std::size_t order = 0; order < 2; ++order) {
          odds::Payoffs wins;
          for (std::size_t ending = 0; ending < orders[order].ending_count(); ++ending)
            wins.by_ending.push_back(orders[order].outcome_at(ending, cell) == values[index] ? 1 : 0);
          best[order].min = best[order].max =
              solvers[order].mean(wins, odds::Striving::best, {&starts[order], 1})[0].value;
        }
        if (!odds::different_odds(best[0], best[1])) continue;
        return DifferingState{"",
                              fmt::format("lets {} make sure of a chance of {} that {}", chooser,
                                          percent_range(best[0]), cell_words(cell, values[index])),
                              "of " + percent_range(best[1])};
      }
    }
    return std::nullopt;
  }

  std::string cell_words(std::size_t cell, Value value) const {
    const typed::Variable& variable = book().variables[cells_[cell].variable];
    if (variable.initial) return value == 1 ? "play goes on" : "play stops";
    return fmt::format("{} ends as {}", show_cell(book(), variable, cells_[cell].offset, units_),
                       show_value(book(), variable.type, value, units_));
  }

  std::string state_words(const Scenario& scenario, const Setup& state) const {
    std::set<std::size_t> shown;
    for (std::size_t cell = 0; cell < varied_.size(); ++cell) {
      if (varied_[cell]) shown.insert(cell);
    }
    shown.erase(book().variables[VariableId(book().variables.size() - 1)].first_cell);
    std::vector<std::string> facts = describe_state(book(), state.cells, shown);
    for (const auto& [ambiguity, reading] : compare::unusual_readings(models_[1], scenario.readings))
      facts.push_back(fmt::format("{} is read as {}", ambiguity, reading[0]));
    return listed(facts);
  }

  std::array<Model, 2> models_;
  Control& control_;
  // Those that the step can change: each is an outcome of both books.
  std::vector<Cell> cells_;
  // The empty name stands for all players together.
  std::set<std::string> choosers_;
  std::vector<bool> varied_;
  std::vector<UnitRef> units_;
  // In states.
  std::uint64_t other_work_ = 0;
  OrderTrial trial_;
};

}  // namespace

OrderTrial try_reordering(const Model& model, RoutineId routine, const std::map<LocalId, Interval>& ranges,
                          typed::ExprId when, const std::vector<Reordering>& reorderings, Control& control) {
  Model written{model.sources, book_of_one_step(model.book, routine, ranges, when)};
  Model reordered = written;
  for (const Reordering& reordering : reorderings) reorder(reordered.book, reordering);
  return OrderStudy({std::move(reordered), std::move(written)}, control).run();
}

}  // namespace ruleproof::mirror
