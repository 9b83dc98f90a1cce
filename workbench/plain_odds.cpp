#include "workbench/plain_odds.h"

#include "model/english/names.h"
#include "model/story/telling.h"
#include "platform/stop.h"
#include "solver/odds/question.h"

namespace ruleproof {

OddsResult plain_odds(const Model& model, const OddsRequest& request, OddsResult odds, Control& control) {
  const auto translate = [&](std::size_t) {
    const odds::OddsQuestion question = odds::pose(model, request, control);
    const english::Names names(model);
    odds.setup = plain_setup(model, question.scenario, question.setup);
    for (std::size_t at = 0; at < odds.outcomes.size(); ++at) {
      OutcomeOdds& outcome = odds.outcomes[at];
      outcome.wanted_by = outcome.unwanted_by = {};
      for (const typed::Aim& aim : model.book.outcomes[question.outcomes[at].outcome].aims) {
        const Type players{.kind = TypeKind::enumeration, .enumeration = aim.enumeration};
        (aim.high ? outcome.wanted_by : outcome.unwanted_by).push_back(names.value(players, aim.player).text);
      }
    }
  };
  try {
    if (!control.stopped()) run_stage(control, Stage::explaining, [&] { run_tasks(1, 1, translate); });
  } catch (const InputError&) {
    // The request was posed once already, so only a cap can refuse it now.
    if (!control.stopped()) throw;
  }
  return odds;
}

}  // namespace ruleproof
