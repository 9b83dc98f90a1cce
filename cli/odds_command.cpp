// `ruleproof odds`: the odds of each outcome from one set-up.
#include "cli/commands.h"
#include "cli/publish.h"
#include "model/load/load.h"
#include "solver/odds/book_odds.h"

namespace ruleproof {
namespace {

std::uint64_t odds_budget(Effort effort) {
  switch (effort) {
    case Effort::quick: return 1'000'000;
    case Effort::normal: return 20'000'000;
    case Effort::deep: break;
  }
  return 1'000'000'000;
}

}  // namespace

Exit odds_command(const Invocation& call) {
  const Options& options = call.options;
  const Model model = load_model(options.inputs[0], load_options(options));
  check_report_paths(options, source_paths(model));
  const OddsRequest request{.selection = options.selection,
                            .setup = options.setup,
                            .outcome = options.outcome,
                            .counts = options.counts,
                            .best_for = options.best_for,
                            .exact = options.exact,
                            .states = options.states.value_or(odds_budget(options.effort)),
                            .samples = options.sample.value_or(0),
                            .seed = check_settings(options).seed};
  return publish(call, book_odds(model, request, call.control), model);
}

}  // namespace ruleproof
