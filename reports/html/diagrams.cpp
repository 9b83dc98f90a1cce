#include "reports/html/diagrams.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "reports/html/dot.h"

namespace ruleproof::html {
namespace {

Html use_mark(Use use) {
  if (use == Use::used) return {};
  return use == Use::never ? markup(R"( <span class="use warning">never happens</span>)")
                           : markup(R"( <span class="use unknown">not seen in play</span>)");
}

// The list is in the order of play, so only the ways back need saying.
Html ways_back(const PhaseGraph& graph, std::size_t node) {
  std::vector<std::string> names;
  for (const auto& [from, to] : graph.edges) {
    if (from == node && to <= node) names.push_back(spaced(graph.nodes[to].name));
  }
  return around(" <small>may go back to {}</small>", listed(names, "or"));
}

Html step_list(const BookText& text, const PhaseGraph& graph, std::optional<std::size_t> parent) {
  Html items;
  for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
    const PhaseNode& node = graph.nodes[index];
    if (node.parent != parent) continue;
    items += markup("<li>{} {}{}{}{}</li>", spaced(node.name), text.cite(node.location, node.citation),
                    use_mark(node.use), ways_back(graph, index), step_list(text, graph, index));
  }
  return around(R"(<ul class="outline">{}</ul>)", items);
}

Html change_list(const StatusDiagram& diagram) {
  Html items;
  for (const std::string& state : diagram.states) {
    Html changes;
    for (const StatusEdge& edge : diagram.edges) {
      if (edge.from != state) continue;
      changes += markup(
          "<li>becomes {}{}{}</li>", spaced(edge.to), around(" in {}", spaced(listed(edge.within, "or"))),
          edge.illegal ? markup(R"( <span class="use error">not allowed, but happens</span>)") : use_mark(edge.use));
    }
    items += markup("<li>{}{}</li>", spaced(state), around(R"(<ul class="outline">{}</ul>)", changes));
  }
  return markup(R"(<ul class="outline">{}</ul>)", items);
}

// The list is there with the drawing too, for small screens and screen readers.
Html diagram_panel(const Html& title, bool open, const Html& drawing, const Html& list) {
  const Html body =
      drawing.empty()
          ? markup(
                R"({}<p class="aside">This is a list because Graphviz is not installed, or could not draw it in time.</p>)",
                list)
          : markup("{}<details><summary>As a list</summary>{}</details>", drawing, list);
  return markup(R"(<details class="panel"{}><summary>{}</summary>{}</details>)", open ? " open" : "", title, body);
}

Html framed(const Html& svg) { return around(R"(<div class="diagram scroll">{}</div>)", svg); }

}  // namespace

Html diagrams_section(const ReportPage& report, const BookView& book, Graphviz& graphviz) {
  const BookText& text = report.text(book.path);
  std::set<std::string> flagged;
  for (const Finding* finding : report.findings_of(book.path)) {
    if (!finding->known) flagged.insert(finding->subject);
  }
  int drawn = 0;
  const auto next_id = [&] { return fmt::format("{}g{}", text.id_prefix(0), drawn++); };

  Html all;
  for (const PhaseGraph& graph : book.phase_graphs) {
    const auto& nodes = graph.nodes;
    const auto steps = std::count_if(nodes.begin(), nodes.end(), [](const auto& node) { return node.kind != "play"; });
    const auto dead =
        std::count_if(nodes.begin(), nodes.end(), [](const auto& node) { return node.use == Use::never; });
    if (steps == 0) continue;
    const PhaseDot dot = phase_dot(text, graph, flagged, next_id());
    Html drawing = framed(graphviz.draw(dot.source));
    if (dot.skips_left_out && !drawing.empty()) {
      drawing += markup(R"(<p class="aside">Arrows that only skip over steps are left out, as there are so many.</p>)");
    }
    const Html title =
        markup("{} <small>{}</small>{}",
               graph.play.empty() ? "Steps that no play runs" : "The sequence of “" + spaced(graph.play) + "”",
               counted(static_cast<std::uint64_t>(steps), "step", "phases and steps"),
               dead == 0 ? Html() : markup(R"( <span class="badge warning">{} never reached</span>)", dead));
    all += diagram_panel(title, drawn == 1, drawing, step_list(text, graph, std::nullopt));
  }
  for (const StatusDiagram& diagram : book.status_diagrams) {
    all += diagram_panel(markup("How “{}” changes", spaced(diagram.name)),
                         book.status_diagrams.size() == 1 || flagged.contains(diagram.name),
                         framed(graphviz.draw(status_dot(text, diagram, next_id()))), change_list(diagram));
  }
  return around(R"(<p class="aside">Each box leads to its text. Dashed: never happens. Dotted: not seen in any run, )"
                "but not ruled out. (!): has a finding.</p>{}",
                all);
}

}  // namespace ruleproof::html
