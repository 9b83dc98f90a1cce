#include "cli/commands.h"
#include "cli/publish.h"
#include "workbench/plain_odds.h"
#include "workbench/sweep/sweep.h"

namespace ruleproof {

Exit odds_command(const Invocation& call) {
  const Options& options = call.options;
  const Model model = load_model(options.inputs[0], options.load);
  check_report_paths(options, source_paths(model));
  OddsRequest request = options.odds;
  request.setup = options.setup;
  request.samples = options.sample.value_or(0);
  const CheckSettings settings = check_settings(options);
  request.playouts = options.playouts.value_or(budgets_for(settings.effort).playouts);
  if (!options.varied.empty())
    return publish(call, sweep_odds(model, options.load, options.varied, request, settings, call.control), model);
  const OddsResult odds = work_out_odds(model, request, settings, call.control);
  request.selection = settings.selection;
  return publish(call, odds, plain_odds(model, request, odds, call.control), model);
}

}  // namespace ruleproof
