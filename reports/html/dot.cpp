#include "reports/html/dot.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "reports/html/graphviz.h"

namespace ruleproof::html {
namespace {

std::string dot_opening(const std::string& id) {
  return fmt::format(R"(digraph {{
id="{}"; bgcolor=transparent; ranksep=0.4; nodesep=0.4; pad=0.1;
node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11, height=0.3, margin="0.14,0.04"];
edge [arrowsize=0.6, fontname=Helvetica, fontsize=10];
)",
                     id);
}

std::string dot_link(const std::string& href) {
  return href.empty() ? "" : fmt::format(R"(, href="{}", tooltip="Go to its text")", href);
}

// Long labels are broken at spaces, and very long ones cut, so that one name cannot widen the whole diagram.
std::string dot_label(std::string text) {
  constexpr std::size_t width = 34;
  std::size_t longest = 4 * width;
  if (text.size() > longest) {
    while (longest > 0 && (text[longest] & 0xC0) == 0x80) --longest;
    text = text.substr(0, longest) + "…";
  }
  std::size_t line_start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t word_end = std::min(text.find_first_of(" \n", at + 1), text.size());
    if (text[at] == ' ' && word_end - line_start > width) text[at] = '\n';
    if (text[at] == '\n') line_start = at + 1;
  }
  return dot_string(text);
}

}  // namespace

std::string status_dot(const BookText& text, const StatusDiagram& diagram, const std::string& id) {
  std::string source = dot_opening(id);
  const auto number = [&](const std::string& state) {
    return std::find(diagram.states.begin(), diagram.states.end(), state) - diagram.states.begin();
  };
  for (const std::string& state : diagram.states) {
    source += fmt::format("n{} [label={}, class=step{}];\n", number(state), dot_label(spaced(state)),
                          dot_link(text.href(diagram.location, "")));
  }
  for (const StatusEdge& edge : diagram.edges) {
    std::vector<std::string> label;
    if (!edge.within.empty()) label.push_back(" in " + spaced(listed(edge.within, "or")) + " ");
    std::string_view tone = edge.use == Use::unknown ? "unseen" : "on";
    if (edge.illegal || edge.use == Use::never) {
      label.emplace_back(edge.illegal ? " (not allowed, but happens) " : " (never happens) ");
      tone = edge.illegal ? "illegal" : "never";
    }
    source += fmt::format("n{} -> n{} [label={}, class={}];\n", number(edge.from), number(edge.to),
                          dot_label(joined(label, "\n")), tone);
  }
  return source + "}\n";
}

}  // namespace ruleproof::html
