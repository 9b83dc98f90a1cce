// The situations in which a ruling or a table has no answer.
#include <algorithm>

#include "model/base/words.h"
#include "model/english/speaker.h"
#include "model/flow/dataflow.h"
#include "model/machine/drive.h"
#include "model/typing/cells.h"
#include "solver/smt/options.h"
#include "solver/smt/ruling_terms.h"
#include "solver/smt/shape.h"
#include "solver/smt/smt.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

// The state and the arguments with which a run met the gap.
struct GapAsking {
  std::vector<Value> cells;
  std::vector<Value> arguments;
};

std::optional<GapAsking> find_asking(const Model& model, const Witness& witness, flow::Hit gap, Work& work) {
  Machine machine(Program(model, witness.scenario, {.every_choice = witness.every_choice, .trace = true}));
  std::span<const Value> moves = witness.moves;
  std::vector<Value> cells = witness.setup.cells;
  std::optional<GapAsking> asking;
  drive_along(machine, machine.start(cells), moves, [&](Stop) {
    const auto note = std::ranges::find(machine.notes, gap, &TracedNote::hit);
    if (note != machine.notes.end()) asking = {cells, note->shown};
    if (asking) return false;
    machine.notes.clear();
    work.spend(1 + cells.size() / options::copied_per_step);
    std::copy_n(machine.slots().begin(), cells.size(), cells.begin());
    return true;
  });
  return asking;
}

bool is_in_id(const Type& type) { return type.kind == TypeKind::enumeration || type.kind == TypeKind::boolean; }

std::string clause(const typed::Book& book, const Feature& feature, const std::vector<Interval>& runs) {
  if (!feature.opposite.empty()) return runs[0].lo == 1 ? feature.text : feature.opposite;
  return feature.text + " is " + show_runs(book, feature, runs);
}

// The same as a condition of the language.
std::string condition(const typed::Book& book, const Feature& feature, const std::vector<Interval>& runs) {
  if (!feature.opposite.empty()) return clause(book, feature, runs);
  const typed::Op op = book.exprs[feature.expr].op;
  const bool loose = op == typed::Op::conditional || op == typed::Op::implies || op == typed::Op::logical_or ||
                     op == typed::Op::logical_and || op == typed::Op::member;
  const std::string text = loose ? "(" + feature.text + ")" : feature.text;
  if (feature.type.kind == TypeKind::boolean) return runs[0].lo == 1 ? text : "not " + text;
  std::vector<std::string> tests;
  for (const Interval run : runs) {
    const auto test = [&](const char* sign, Value value) {
      return text + sign + show_value(book, feature.type, value);
    };
    if (feature.type.kind != TypeKind::integer) {
      for (Value value = run.lo; value <= run.hi; ++value) tests.push_back(test(" == ", value));
    } else if (run.lo == feature.classes.front().lo && (feature.open_below || !run.single())) {
      tests.push_back(test(" <= ", run.hi));
    } else if (run.hi == feature.classes.back().hi && (feature.open_above || !run.single())) {
      tests.push_back(test(" >= ", run.lo));
    } else {
      tests.push_back(run.single() ? test(" == ", run.lo) : test(" in ", run.lo) + ".." + std::to_string(run.hi));
    }
  }
  return tests.size() == 1 ? tests[0] : "(" + joined(tests, " or ") + ")";
}

// A clause may hold commas and an "or" of its own, so the last is set off by a comma too.
std::string sentence(std::vector<std::string> clauses) {
  if (clauses.empty()) return "every situation";
  if (clauses.size() > 1) clauses.back() = "and " + clauses.back();
  return joined(clauses, ", ");
}

class GapWords {
 public:
  GapWords(Session& session, const Model& model, const Witness& witness, flow::Hit gap, GapAsking asking)
      : session_(session),
        terms_(session.terms),
        model_(model),
        names_(model),
        gap_(gap),
        asking_(std::move(asking)),
        solver_(session) {
    readings_ = reading_terms(terms_, model.book, witness.scenario.readings);
  }

  // The situations of the latest answer.
  std::vector<std::string> in_english;
  std::vector<std::string> in_code;

  // Without `assuming`, it gives only the witness's own situation, as the others may be impossible.
  std::vector<std::string> of_ruling(RulingId id, bool assuming) {
    const typed::Book& book = model_.book;
    RulingTerms ruling(session_, model_, id);
    if (assuming) solver_.require(keep_to_assumptions(ruling.slots));
    std::vector<std::string> given;
    std::vector<std::string> given_code;
    std::vector<Term> own;
    english::Speaker speaker(names_);
    for (std::size_t index = 0; index < book.rulings[id].params.size(); ++index) {
      const typed::Local& param = book.locals[book.rulings[id].params[index]];
      const Value value = asking_.arguments.at(index);
      own.push_back(terms_.is(ruling.argument(index), value));
      if (!is_in_id(param.type)) continue;
      ruling.argument(index) = terms_.constant(value);
      speaker.facts.locals[book.rulings[id].params[index]] = value;
      given.push_back(param.name + " is " + show_value(book, param.type, value));
      given_code.push_back(param.name + " == " + show_value(book, param.type, value));
    }
    for (std::size_t cell = 0; cell < book.cell_count; ++cell) {
      own.push_back(terms_.is(ruling.slots[cell], asking_.cells[cell]));
    }
    ruling.evaluate(readings_);
    solver_.require(ruling.asked);
    const Term hole = terms_.negation(terms_.any(ruling.decides));
    std::vector<std::string> lines = describe(ruling.features, hole, terms_.all(own), [&](const Situation& situation) {
      std::vector<std::string> clauses = given;
      std::vector<std::string> tests = given_code;
      std::vector<english::Clause> said;
      for (std::size_t index = 0; index < situation.size(); ++index) {
        if (situation[index].empty()) continue;
        clauses.push_back(clause(book, ruling.features[index], situation[index]));
        tests.push_back(condition(book, ruling.features[index], situation[index]));
        said.push_back(say_runs(speaker, ruling.features[index], situation[index]));
      }
      if (!said.empty()) in_english.push_back(english::all_of(said).text());
      in_code.push_back(joined(tests, " and "));
      return sentence(clauses);
    });
    for (std::vector<std::string>* form : {&lines, &in_english, &in_code}) {
      if (!assuming && form->size() > 1) form->resize(1);
    }
    // If the assumptions leave nothing but the hole, it is what they fix that tells the situation.
    return assuming && lines == std::vector{sentence(given)} ? std::vector<std::string>() : lines;
  }

  std::vector<std::string> of_table(const typed::Table& table) {
    std::vector<Feature> indexes;
    Term own = always;
    for (std::size_t index = 0; index < table.indexes.size(); ++index) {
      indexes.push_back(index_feature(table, index));
      own = terms_.both(own, terms_.is(indexes.back().value, asking_.arguments.at(index)));
    }
    std::vector<Term> rows;
    for (const typed::TableRow& row : table.rows) {
      Term covers = always;
      for (std::size_t index = 0; index < indexes.size(); ++index) {
        Term listed = never;
        for (const Interval key : row.keys[index])
          listed = terms_.either(listed, terms_.within(indexes[index].value, key));
        covers = terms_.both(covers, listed);
      }
      rows.push_back(covers);
    }
    return describe(indexes, terms_.negation(terms_.any(rows)), own, [&](const Situation& situation) {
      std::string text = table.name;
      std::vector<english::Clause> said;
      for (std::size_t index = 0; index < indexes.size(); ++index) {
        const Interval all = terms_.range(indexes[index].value);
        const std::vector<Interval> runs = all.single() ? std::vector{all} : situation[index];
        text += "[" + (runs.empty() ? "any" : show_runs(model_.book, indexes[index], runs)) + "]";
        if (runs.empty() || is_in_id(table.indexes[index])) continue;
        const std::string which =
            indexes.size() == 1 ? "the number" : "the " + english::ordinal(static_cast<Value>(index) + 1) + " key";
        said.push_back({which + " looked up", "is " + show_runs(model_.book, indexes[index], runs)});
      }
      if (!said.empty()) in_english.push_back(english::all_of(said).text());
      return text;
    });
  }

 private:
  // An index is taken to go off an edge only where the witness did.
  Feature index_feature(const typed::Table& table, std::size_t index) {
    const Type& type = table.indexes[index];
    const Value own = asking_.arguments.at(index);
    const Interval range = is_in_id(type) ? Interval{own, own} : hull(type.range, {own, own});
    std::vector<Value> cuts;
    for (const typed::TableRow& row : table.rows) {
      for (const Interval key : row.keys[index]) {
        cuts.insert(cuts.end(), {key.lo, std::min(key.hi, INT64_MAX - 1) + 1});
      }
    }
    return {.type = type,
            .value = terms_.variable(range),
            .classes = classes_of(type, range, cuts),
            .open_below = own<type.range.lo, .open_above = own> type.range.hi};
  }

  // What no play that asks can change is as it was at set-up, where the assumptions of one of them held.
  Term keep_to_assumptions(Slots& slots) {
    const flow::Graph& graph = model_.graph;
    const Slots setup = setup_slots(terms_, model_);
    TermEvaluator evaluator(terms_, session_.work, graph, readings_);
    std::vector<bool> written(graph.stores.size());
    Term admitted = never;
    for (const flow::Entry& entry : graph.entries) {
      if (std::find(entry.probes.begin(), entry.probes.end(), gap_.probe) == entry.probes.end()) continue;
      for (std::size_t node = entry.start.index; node <= entry.last.index; ++node) {
        for (const flow::StoreId store : flow::written_by(graph.nodes[flow::NodeId(node)])) written[store.index] = true;
      }
      Term met = always;
      for (const flow::ExprId assumption : entry.assumptions)
        met = terms_.both(met, evaluator.holds(assumption, setup));
      admitted = terms_.either(admitted, met);
    }
    for (const flow::StoreId id : graph.stores.ids()) {
      const flow::Store& store = graph.stores[id];
      if (store.first >= model_.book.cell_count || written[id.index]) continue;
      for (std::size_t cell = store.first; cell < store.first + store.size; ++cell) slots[cell] = setup[cell];
    }
    return admitted;
  }

  std::vector<std::string> describe(const std::vector<Feature>& features, Term hole, Term own,
                                    const std::function<std::string(const Situation&)>& words) {
    Describer describer(terms_, solver_, features);
    Cover cover = describer.cover(hole, options::most_situations, own);
    std::vector<std::string> lines;
    for (Situation& situation : cover.situations) {
      session_.work.within(session_.work.left() / 2, [&] { describer.tighten(situation); });
      lines.push_back(words(situation));
    }
    if (!cover.complete && !lines.empty()) lines.emplace_back("possibly others");
    if (!cover.complete && !in_english.empty()) in_english.emplace_back("possibly in other situations too");
    return lines;
  }

  Session& session_;
  Terms& terms_;
  const Model& model_;
  english::Names names_;
  flow::Hit gap_;
  GapAsking asking_;
  TermSolver solver_;
  std::vector<Term> readings_;
};

}  // namespace

std::vector<std::string> uncovered_situations(const Model& model, const Witness& witness, flow::Hit gap,
                                              Control& control, Finding* finding) {
  Session session(options::steps_per_gap, control);
  std::vector<std::string> lines;
  const auto describe = [&] {
    const std::optional<GapAsking> asking = find_asking(model, witness, gap, session.work);
    if (!asking) return;
    const auto ask = [&](const auto& question) {
      GapWords words(session, model, witness, gap, *asking);
      lines = question(words);
      if (finding == nullptr || lines.empty()) return;
      finding->english.uncovered = words.in_english;
      finding->uncovered_code = words.in_code;
    };
    const auto& about = model.graph.probes[gap.probe].about;
    if (const auto* ruling = std::get_if<RulingId>(&about)) {
      ask([&](GapWords& words) { return words.of_ruling(*ruling, true); });
      if (lines.empty()) ask([&](GapWords& words) { return words.of_ruling(*ruling, false); });
    }
    if (const auto* table = std::get_if<TableId>(&about))
      ask([&](GapWords& words) { return words.of_table(model.book.tables[*table]); });
  };
  try {
    session.work.within(options::steps_per_gap, describe);
  } catch (const InputError&) {
    // With any arguments at all its numbers could pass a limit, which with the book's own they do not.
    return {};
  }
  return lines;
}

}  // namespace ruleproof::smt
