#include "reports/html/graphviz.h"

#include "platform/process.h"
#include "platform/stop.h"

namespace ruleproof::html {
namespace {

std::string without(std::string_view text, std::string_view opening, std::string_view closing) {
  std::string kept;
  while (true) {
    const std::size_t begin = text.find(opening);
    const std::size_t end = begin == std::string_view::npos ? begin : text.find(closing, begin);
    if (end == std::string_view::npos) return kept += text;
    kept += text.substr(0, begin);
    text.remove_prefix(end + closing.size());
  }
}

}  // namespace

std::string dot_string(std::string_view text) {
  // Graphviz reads entities in a label, so text that is safe in a page is safe here but for its backslashes.
  const Html escaped = text;
  std::string result = "\"";
  for (const char letter : escaped.str()) {
    if (letter == '\\' || letter == '\n') result += '\\';
    result += letter == '\n' ? 'n' : letter;
  }
  return result + '"';
}

Html Graphviz::draw(const std::string& graph) {
  if (gave_up_) return {};
  FilterRun run{FilterRun::End::too_slow};
  const auto lay_out = [&] { run = run_filter({program_, "-Tsvg"}, graph, limit_); };
  // It is stopped before the report is, which does well enough with lists in place of diagrams.
  if (const Control* control = current_stage().control) {
    run_stage(*control, Stage::explaining, lay_out);
  } else {
    lay_out();
  }
  gave_up_ = run.end == FilterRun::End::too_slow;
  if (run.end != FilterRun::End::succeeded) return {};
  const std::string& svg = run.output;
  const std::size_t begin = svg.find("<svg");
  if (begin == std::string::npos || svg.find("</svg>", begin) == std::string::npos) return {};
  // The comments and titles hold only our numbers for the nodes, and a title would show as a tool tip.
  return Html::trusted(without(without(svg.substr(begin), "<!--", "-->"), "<title>", "</title>"));
}

}  // namespace ruleproof::html
