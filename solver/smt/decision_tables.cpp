// A ruling as a table: for each set of rules that can decide together, the situations in which they do.
#include <algorithm>

#include "model/english/speaker.h"
#include "solver/smt/options.h"
#include "solver/smt/ruling_terms.h"
#include "solver/smt/smt.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

class Tabulator {
 public:
  Tabulator(Session& session, const Model& model, RulingId ruling)
      : model_(model),
        rules_(model.book.rulings[ruling].rules),
        terms_(session.terms),
        ruling_(session, model, ruling),
        solver_(session),
        describer_(terms_, solver_, ruling_.features) {
    ruling_.evaluate(reading_terms(terms_, model.book, {}));
    solver_.require(ruling_.asked);
  }

  void fill(DecisionTable& table, english::Speaker& speaker) {
    for (const Feature& feature : ruling_.features) {
      const bool truth = feature.type.kind == TypeKind::boolean;
      table.conditions.push_back(feature.text);
      table.english_conditions.push_back(truth ? speaker.clause(feature.expr).text() : speaker.noun(feature.expr).text);
    }
    bool complete = true;
    Term left = always;
    Possibility outcome = solver_.check({left});
    for (; outcome == Possibility::possible && table.rows.size() < options::most_rows;
         outcome = solver_.check({left})) {
      std::vector<std::size_t> deciding;
      Term these = always;
      for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
        const bool decides = solver_.example().holds(ruling_.decides[rule]);
        if (decides) deciding.push_back(rule);
        these = terms_.both(these, decides ? ruling_.decides[rule] : terms_.negation(ruling_.decides[rule]));
      }
      const Cover cover = describer_.cover(these, options::most_rows - table.rows.size());
      for (const Situation& situation : cover.situations) add_row(table, situation, deciding);
      if (cover.situations.empty()) return;
      complete = complete && cover.complete;
      left = terms_.both(left, terms_.negation(these));
    }
    table.complete = complete && outcome == Possibility::impossible;
  }

 private:
  void add_row(DecisionTable& table, const Situation& situation, const std::vector<std::size_t>& deciding) {
    DecisionRow row;
    for (std::size_t index = 0; index < situation.size(); ++index) {
      const Feature& feature = ruling_.features[index];
      const std::vector<Interval>& runs = situation[index];
      const bool yes_or_no = feature.type.kind == TypeKind::boolean && !runs.empty();
      row.cells.push_back(yes_or_no ? (runs[0].lo == 1 ? "yes" : "no") : show_runs(model_.book, feature, runs));
    }
    Term agree = always;
    for (const std::size_t index : deciding) {
      const typed::Rule& rule = model_.book.rules[rules_[index]];
      row.answers.push_back({rule.name, model_.sources.quote(model_.book.exprs[rule.value].span)});
      agree = terms_.both(agree, terms_.equal(ruling_.values[index], ruling_.values[deciding[0]]));
    }
    if (deciding.empty()) row.verdict = DecisionRow::Verdict::hole;
    if (solver_.check({describer_.term_of(situation), terms_.negation(agree)}) == Possibility::possible) {
      row.verdict = DecisionRow::Verdict::clash;
    }
    const auto place = std::upper_bound(order_.begin(), order_.end(), situation);
    table.rows.insert(table.rows.begin() + (place - order_.begin()), std::move(row));
    order_.insert(place, situation);
  }

  const Model& model_;
  const std::vector<RuleId>& rules_;
  Terms& terms_;
  RulingTerms ruling_;
  TermSolver solver_;
  Describer describer_;
  // The situations of the rows, which are kept sorted by them.
  std::vector<Situation> order_;
};

}  // namespace

std::vector<DecisionTable> decision_tables(const Model& model, Control& control) {
  Session session(options::most_tables * options::steps_per_table, control);
  std::vector<DecisionTable> tables;
  const english::Names names(model);
  for (const RulingId id : model.book.rulings.ids()) {
    const typed::Ruling& ruling = model.book.rulings[id];
    DecisionTable table{ruling.name, ruling.citation, model.sources.locate(ruling.span), {}, {}, false};
    english::Speaker speaker(names);
    table.english_ruling = question_of(names, speaker.with_params(english::mention_of(model.book, id), ruling.params));
    try {
      if (session.work.left() > 0 && !control.stopped()) {
        session.work.within(options::steps_per_table, [&] { Tabulator(session, model, id).fill(table, speaker); });
      }
    } catch (const InputError&) {
      // With any arguments at all its numbers could pass a limit, which with the book's own they do not.
      table.complete = false;
    }
    tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace ruleproof::smt
