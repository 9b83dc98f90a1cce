#include "tests/oracle/reference/mirrors.h"

#include <cmath>
#include <random>

#include "model/typing/cells.h"
#include "tests/oracle/reference/figures.h"
#include "tests/oracle/reference/mentions.h"
#include "tests/oracle/reference/survey.h"

namespace ruleproof::oracle {
namespace {

// Beyond these, states are picked at random. A step costs a graph for each.
constexpr std::size_t states_for_answers = 600;
constexpr std::size_t states_for_steps = 24;
constexpr std::size_t graph_budget = 6'000;

class MirrorTrial {
 public:
  // A mirror looks at no starting value, assumption, outcome or status chart, so the copy has none. Its properties are
  // of a play that does not exist.
  MirrorTrial(const typed::Book& book, const typed::Mirror& mirror) : book_(book), mirror_(mirror) {
    book_.assumptions.clear();
    book_.outcomes = {};
    for (typed::Property& property : book_.properties) property.play = RoutineId(book.routines.size());
    // A hole counts as a fault even where `meanwhile` stands in for it.
    for (typed::Ruling& ruling : book_.rulings) ruling.meanwhile = {};
    for (typed::Table& table : book_.tables) table.meanwhile = {};
    for (typed::Enum& chart : book_.enums) chart.is_states = false;
    std::set<VariableId> used = variables_used(book, mirror);
    for (const auto& [one, other] : mirror.variables) used.insert({one, other});
    for (const VariableId id : book_.variables.ids()) {
      typed::Variable& variable = book_.variables[id];
      variable.initial = used.contains(id) ? std::nullopt : std::optional(variable.type.range.lo);
    }
  }

  Likeness judge() {
    const bool of_steps = std::holds_alternative<RoutineId>(mirror_.a);
    const std::size_t most = of_steps ? states_for_steps : states_for_answers;
    std::vector<Values> states = all_setups(book_, most);
    exact_ = !of_steps && !states.empty();
    for (const bool pick = states.empty(); pick && states.size() < most;) states.push_back(random_state());
    for (const Values& readings : all_readings(book_)) {
      for (const Values& cells : states) {
        if (differs_in(readings, cells)) return Likeness::differs;
      }
    }
    return exact_ ? Likeness::equal : Likeness::plays_alike;
  }

 private:
  Value any_in(Interval range) { return range.lo + static_cast<Value>(random_() % range.size()); }

  Values random_state() {
    Values cells = first_setup(book_).cells;
    for (const typed::UnitType& type : book_.unit_types) cells[type.count_cell] = any_in(type.count);
    for (const typed::Variable& variable : book_.variables) {
      for (std::size_t offset = 0; !variable.initial && offset < variable.cell_count; ++offset)
        cells[variable.first_cell + offset] = any_in(open_values(book_, variable, offset, cells));
    }
    return cells;
  }

  Value image(const Type& type, Value value) const {
    for (const typed::Mirror::ValueSwap& swap : mirror_.values) {
      if (type.kind != TypeKind::enumeration || type.enumeration != swap.enumeration) continue;
      if (value == swap.a || value == swap.b) return swap.a + swap.b - value;
    }
    return value;
  }

  Values image(const std::vector<Type>& types, Values values) const {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = image(types[i], values[i]);
    return values;
  }

  // The variables that neither side uses are left as they are.
  Values image(const Values& cells) const {
    Values result = cells;
    for (const VariableId id : book_.variables.ids()) {
      const typed::Variable& variable = book_.variables[id];
      VariableId twin = id;
      for (const auto& [one, other] : mirror_.variables) twin = id == one ? other : id == other ? one : twin;
      for (std::size_t offset = 0; !variable.initial && offset < variable.cell_count; ++offset) {
        const std::size_t place = cell_offset(variable, image(variable.indexes, cell_indexes(variable, offset)));
        result[book_.variables[twin].first_cell + place] = image(variable.type, cells[variable.first_cell + offset]);
      }
    }
    return result;
  }

  bool differs_in(const Values& readings, const Values& cells) {
    Seen seen;
    Evaluator b{book_, readings, &cells, locals_, &seen};
    if (mirror_.when && b.attempt(mirror_.when) != 1) {
      exact_ = exact_ && seen.alarms.empty();
      return false;
    }
    const Values exchanged = image(cells);
    Evaluator a{book_, readings, &exchanged, locals_, &seen};
    const std::vector<Type> types = b.types_of(params_of(mirror_.b));
    std::vector<Values> all_args = b.combinations(types);
    const bool of_steps = std::holds_alternative<RoutineId>(mirror_.a);
    if (of_steps && !all_args.empty()) all_args = {Values(all_args[random_() % all_args.size()])};
    for (const Values& args : all_args) {
      if (of_steps ? steps_differ(a, image(types, args), b, args) : answers_differ(a, image(types, args), b, args))
        return true;
    }
    exact_ = exact_ && seen.alarms.empty();
    return false;
  }

  const std::vector<LocalId>& params_of(const typed::Mirror::Side& side) const {
    if (const auto* def = std::get_if<DefId>(&side)) return book_.defs[*def].params;
    if (const auto* ruling = std::get_if<RulingId>(&side)) return book_.rulings[*ruling].params;
    return book_.routines[std::get<RoutineId>(side)].params;
  }

  std::optional<Value> answer(Evaluator& eval, const typed::Mirror::Side& side, const Values& args, bool exchanged) {
    const auto* def = std::get_if<DefId>(&side);
    const Type& type = def != nullptr ? book_.defs[*def].type : book_.rulings[std::get<RulingId>(side)].type;
    try {
      const Value value = def != nullptr ? eval.call(*def, args) : eval.ask(std::get<RulingId>(side), args);
      return exchanged ? image(type, value) : value;
    } catch (const Fault&) {
      return std::nullopt;
    }
  }

  bool answers_differ(Evaluator& a, const Values& a_args, Evaluator& b, const Values& b_args) {
    return answer(a, mirror_.a, a_args, true) != answer(b, mirror_.b, b_args, false);
  }

  // Each last state is worth an amount of its own, so that other odds of ending in it give another mean.
  std::vector<Figure> worth(const Evaluator& in, const typed::Mirror::Side& side, const Values& args, bool exchanged) {
    Seen seen;
    const Start start{std::get<RoutineId>(side), {}, in.readings};
    Run run(book_, start, seen);
    run.bind(params_of(side), args);
    StateGraph graph(budget_);
    graph.add(run, run.begin(*in.cells));
    const Payoff payoff = [&](const StateGraph::State& state) {
      if (state.pause != Pause::end) return 1.0;
      const Values last = exchanged ? image(state.run.cells()) : state.run.cells();
      return amounts_.try_emplace(last, 2 + static_cast<double>(random_() % 1'000'000) / 1e6).first->second;
    };
    const Range range = mean_payoff(graph, payoff);
    std::vector<Figure> figures{range.lowest, range.highest};
    for (const typed::Mirror::ValueSwap& swap : mirror_.values) {
      const auto player = static_cast<std::size_t>(exchanged ? swap.a : swap.b);
      figures.push_back(best_payoff(graph, payoff, book_.enums[swap.enumeration].values[player]));
    }
    return figures;
  }

  bool steps_differ(const Evaluator& a, const Values& a_args, const Evaluator& b, const Values& b_args) {
    const std::vector<Figure> first = worth(a, mirror_.a, a_args, true);
    const std::vector<Figure> second = worth(b, mirror_.b, b_args, false);
    return !std::equal(first.begin(), first.end(), second.begin(), [](const Figure& x, const Figure& y) {
      return !x.settled || !y.settled || std::abs(x.value - y.value) < 1e-9;
    });
  }

  typed::Book book_;
  const typed::Mirror& mirror_;
  Values locals_ = Values(book_.locals.size());
  std::mt19937_64 random_{1};
  std::map<Values, double> amounts_;
  std::size_t budget_ = graph_budget;
  bool exact_ = false;
};

}  // namespace

Likeness likeness_of(const typed::Book& book, const typed::Mirror& mirror) { return MirrorTrial(book, mirror).judge(); }

}  // namespace ruleproof::oracle
