#include "reports/html/lives.h"

#include <fmt/core.h>

#include "model/base/words.h"

namespace ruleproof::html {
namespace {

Html life_cell(const LifeStage& stage, std::size_t state) {
  const bool begins = stage.at_start[state];
  const bool ends = stage.at_end[state];
  if (!stage.inside[state]) return markup(R"(<td class="never" title="Never">–)");
  return markup(R"(<td class="may" title="{}">{})",
                begins && ends ? "As it begins and as it ends"
                : begins       ? "As it begins, but never as it ends"
                : ends         ? "As it ends, but never as it begins"
                               : "Only on the way",
                begins && ends ? "●"
                : begins       ? "◐"
                : ends         ? "◑"
                               : "○");
}

// One clause for each state that is left: "ready → hit or fled".
std::vector<std::string> life_moves(const UnitLife& life, const std::vector<LifeMove>& moves) {
  std::map<std::size_t, std::vector<std::string>> targets;
  for (const LifeMove& move : moves) targets[move.from].push_back(spaced(life.states[move.to]));
  std::vector<std::string> clauses;
  clauses.reserve(targets.size());
  for (const auto& [from, to] : targets)
    clauses.push_back(fmt::format("{} → {}", spaced(life.states[from]), listed(to, "or")));
  return clauses;
}

Html life_chart(const ReportPage& report, const BookView& book, const UnitLife& life) {
  Html head;
  for (const std::string& state : life.states) head += markup(R"(<th scope="col">{})", spaced(state));
  Html rows;
  // A step that moves nothing has the same states throughout, which the stage around it shows.
  for (const LifeStage& stage : life.stages) {
    if (stage.kind != "phase" && stage.moves.empty() && stage.at_start == stage.inside && stage.at_end == stage.inside)
      continue;
    Html row = markup(R"(<tr class="{}"><th scope="row">)", stage.kind == "phase" ? "life-phase" : "life-step");
    for (std::size_t level = 0; level < stage.depth; ++level) row += markup(R"(<span class="inset"></span>)");
    row += markup("{} {}", spaced(stage.name), report.text(book.path).cite(stage.location, stage.citation));
    for (std::size_t state = 0; state < life.states.size(); ++state) row += life_cell(stage, state);
    rows += markup("{}<td>{}", row, joined(life_moves(life, stage.moves), "; "));
  }
  Html never;
  for (const std::string& clause : life_moves(life, life.never)) never += markup("<li>{}", clause);
  const Html chart =
      rows.empty() ? Html()
                   : markup(R"(<div class="scroll"><table class="life"><thead><tr><th scope="col">Phase or step{})"
                            R"(<th scope="col">Its own moves<tbody>{}</table></div>)",
                            head, rows);
  return markup(R"(<details class="panel"><summary>{}: {} <small>{} ruled out{}</small></summary>{}{}</details>)",
                life.type, spaced(life.field), counted(life.never.size(), "move"),
                life.any_size ? ", for any number of units" : "", chart,
                around("<p>Proved never to happen:</p><ul>{}</ul>", never));
}

}  // namespace

Html lives_section(const ReportPage& report, const BookView& book) {
  Html all;
  for (const UnitLife& life : book.lives) all += life_chart(report, book, life);
  return around(R"(<p class="aside">The states that one unit may be in: ● as the phase or step begins and as it ends, )"
                "◐ only as it begins, ◑ only as it ends, ○ only on the way. A dash is proved. A mark or a move is only "
                "not ruled out. Steps that move nothing are left out.</p>{}",
                all);
}

}  // namespace ruleproof::html
