#include "reports/html/diagrams.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "reports/html/dot.h"
#include "reports/html/order_of_play.h"

namespace ruleproof::html {
namespace {

Html use_mark(Use use) {
  if (use == Use::used) return {};
  return use == Use::never ? markup(R"( <span class="use warning">never happens</span>)")
                           : markup(R"( <span class="use unknown">not seen in play</span>)");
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

  Html all = order_of_play(report, book);
  for (const StatusDiagram& diagram : book.status_diagrams) {
    all += diagram_panel(markup("How “{}” changes", spaced(book.plain_name(diagram.name))),
                         book.status_diagrams.size() == 1 || flagged.contains(diagram.name),
                         framed(graphviz.draw(status_dot(text, diagram, next_id()))), change_list(diagram));
  }
  return around(R"(<p class="aside">Play runs from top to bottom, and a phase opens into its steps. Dashed: never )"
                "happens. Dotted: not seen in any run, but not ruled out.</p>{}",
                all);
}

}  // namespace ruleproof::html
