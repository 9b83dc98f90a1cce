// Every place but one keeps the sum of a pot. Random runs tell which places keep it.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/conduct/pots.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

// Fewer places than this are no habit for another to break.
constexpr std::size_t least_keepers = 2;

struct Dealing {
  const Site* first;
  ConjectureId keeps;
  ConjectureId never_happens;
};

ExprId total_in(Conjectures& c, const Pot& pot) {
  ExprId total;
  for (const VariableId id : pot) {
    auto [binders, cell] = c.each_cell(id);
    const ExprId part = binders.list.empty() ? cell : c.number(Op::sum, {cell}, std::move(binders));
    total = total ? c.number(Op::add, {total, part}) : part;
  }
  return total;
}

// A dealing is the stretch of a block from its first change of the pot to its last, with the blocks inside it.
void add_dealings(const Asking& asking, Conjectures& c, const Pot& pot, const typed::Block& block,
                  std::vector<Dealing>& dealings) {
  const Outline& outline = asking.outline;
  const auto changes = [&](typed::StmtId id) { return pot.contains(outline.written_by(outline.site(id))); };
  const std::function<bool(typed::StmtId)> holds_a_change = [&](typed::StmtId id) {
    return changes(id) || std::ranges::any_of(typed::blocks_in(asking.book.stmts[id]), [&](const typed::Block* inner) {
             return std::ranges::any_of(*inner, holds_a_change);
           });
  };
  if (std::ranges::none_of(block, changes)) {
    for (const typed::StmtId id : block) {
      for (const typed::Block* inner : typed::blocks_in(asking.book.stmts[id]))
        add_dealings(asking, c, pot, *inner, dealings);
    }
    return;
  }
  const typed::StmtId first = *std::ranges::find_if(block, holds_a_change);
  const typed::StmtId last = *std::find_if(block.rbegin(), block.rend(), holds_a_change);
  const ExprId total = total_in(c, pot);
  const ConjectureId keeps = c.after(last, c.test(Op::equal, {total, c.kept_before(first, total)}));
  dealings.push_back({&outline.site(first), keeps, c.after(last, c.truth(false))});
}

}  // namespace

Pending ask_odd_sum(const Asking& asking, Conjectures& conjectures) {
  std::set<RoutineId> routines;
  for (const Site& site : asking.outline.sites()) routines.insert(site.routine);
  // A `goto` could land in the middle of a dealing.
  for (const Site& site : asking.outline.sites()) {
    if (const auto* jump = site.as<typed::Jump>(); jump && jump->target)
      routines.erase(asking.outline.site(jump->target).routine);
  }
  std::vector<std::pair<Pot, std::vector<Dealing>>> pots;
  for (Pot& pot : guess_pots(asking)) {
    std::vector<Dealing> dealings;
    for (const RoutineId id : routines) add_dealings(asking, conjectures, pot, asking.book.routines[id].body, dealings);
    pots.emplace_back(std::move(pot), std::move(dealings));
  }
  return [&asking, pots](const Trial& trial) {
    std::vector<Finding> questions;
    for (const auto& [pot, dealings] : pots) {
      std::vector<const Dealing*> keepers;
      std::vector<const Dealing*> breakers;
      for (const Dealing& dealing : dealings) {
        if (trial.broken(dealing.never_happens)) (trial.broken(dealing.keeps) ? breakers : keepers).push_back(&dealing);
      }
      if (breakers.size() != 1 || keepers.size() < least_keepers) continue;
      std::vector<std::string> names;
      for (const VariableId id : pot) names.push_back(qualified_name(asking.book, asking.book.variables[id]));
      std::ranges::sort(names);
      const Site& odd = *breakers[0]->first;
      const std::string& step = asking.outline.name_around(odd);
      Finding& question = questions.emplace_back(question_at(
          asking.model, Kind::odd_one_out, step, joined(names, "+"), odd.stmt->span,
          fmt::format("`{}` changes the total of `{}`, which the {} that deal with it kept in every run that was tried",
                      step, joined(names, " + "), counted(keepers.size(), "other place"))));
      for (const Dealing* keeper : keepers)
        question.related.push_back(related_at(asking.model, keeper->first->stmt->span, "keeps it"));
      question.notes.emplace_back(
          "If nothing should be made or lost here, take from one place what is given to another.");
      trial.add_witness(question, breakers[0]->keeps);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
