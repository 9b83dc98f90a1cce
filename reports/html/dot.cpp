#include "reports/html/dot.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/evidence/phase_graph.h"
#include "reports/html/graphviz.h"

namespace ruleproof::html {
namespace {

std::string dot_opening(const std::string& id) {
  return fmt::format(R"(digraph {{
id="{}"; bgcolor=transparent; compound=true; newrank=true; ranksep=0.22; nodesep=0.25; pad=0.1;
node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11, height=0.3, margin="0.14,0.04"];
edge [arrowsize=0.6, fontname=Helvetica, fontsize=10];
)",
                     id);
}

std::string dot_link(const std::string& href, const std::string& remark = "") {
  return href.empty() ? "" : fmt::format(R"(, href="{}", tooltip={})", href, dot_string(remark + "Go to its text"));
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

// A node that has others inside it is a cluster, headed by the node itself.
class PhaseWriter {
 public:
  PhaseWriter(const BookText& text, const PhaseGraph& graph, const std::set<std::string>& flagged)
      : text_(text),
        nodes_(graph.nodes),
        places_(phase_places(graph)),
        flagged_(flagged),
        children_(nodes_.size()),
        next_(nodes_.size()) {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      const std::optional<std::size_t>& parent = nodes_[node].parent;
      (parent ? children_[*parent] : roots_).push_back(node);
    }
    for (const auto& [from, to] : graph.edges) next_[from].insert(to);
    dense_ = graph.edges.size() > std::max<std::size_t>(24, 2 * nodes_.size());
  }

  PhaseDot write(const std::string& id) {
    id_ = id;
    dot_.source = dot_opening(id);
    for (const std::size_t root : roots_) write_node(root);
    for (std::size_t from = 0; from < nodes_.size(); ++from) {
      for (const std::size_t to : next_[from]) write_edge(from, to);
    }
    dot_.source += "}\n";
    return dot_;
  }

 private:
  bool is_cluster(std::size_t node) const { return nodes_[node].kind != "play" && !children_[node].empty(); }

  bool inside(std::size_t node, std::size_t outer) const {
    const std::optional<std::size_t>& parent = nodes_[node].parent;
    return parent && (*parent == outer || inside(*parent, outer));
  }

  std::size_t last_inside(std::size_t node) const {
    return is_cluster(node) ? last_inside(children_[node].back()) : node;
  }

  // Whether the arrow of some step inside `outer` already leads to `to`.
  bool left_from_inside(std::size_t outer, std::size_t to) const {
    return std::any_of(children_[outer].begin(), children_[outer].end(),
                       [&](std::size_t child) { return next_[child].contains(to) || left_from_inside(child, to); });
  }

  // A live step between the two leads there as well. By induction on the distance, `to` stays reachable without this
  // arrow.
  bool only_skips(std::size_t from, std::size_t to) const {
    return std::any_of(next_[from].begin(), next_[from].end(), [&](std::size_t between) {
      return from < between && between < to && nodes_[between].use != Use::never && next_[between].contains(to);
    });
  }

  void write_node(std::size_t index) {
    const PhaseNode& node = nodes_[index];
    const bool cluster = is_cluster(index);
    std::string label = (node.citation.empty() ? "" : node.citation + "  ") + spaced(node.name);
    std::string classes = cluster ? "head" : node.kind == "play" ? "start" : "step";
    if (node.use == Use::never) {
      label += "\n(never happens)";
      classes += " never";
    } else if (flagged_.contains(node.name)) {
      label += " (!)";
      classes += " flagged";
    } else if (node.use == Use::unknown) {
      classes += " unseen";
    }
    const std::optional<std::size_t>& before = places_[index].only_after;
    const std::string remark =
        before && before != node.parent ? "Never before " + spaced(nodes_[*before].name) + ". " : "";
    // A cluster with no id of its own would take that of the graph.
    if (cluster)
      dot_.source +=
          fmt::format("subgraph cluster{0} {{ id={1}c{0}; style=\"rounded,filled\"; margin=10;\n", index, id_);
    dot_.source += fmt::format("n{} [label={}, class=\"{}\"{}{}];\n", index, dot_label(label), classes,
                               cluster ? ", fontname=\"Helvetica-Bold\"" : "",
                               dot_link(text_.href(node.location, node.citation), remark));
    for (const std::size_t child : children_[index]) write_node(child);
    if (cluster) dot_.source += "}\n";
  }

  void write_edge(std::size_t from, std::size_t to) {
    const bool leaves = is_cluster(from) && !inside(to, from);
    if (leaves && left_from_inside(from, to)) return;
    if (dense_ && only_skips(from, to)) {
      dot_.skips_left_out = true;
      return;
    }
    const std::size_t tail = leaves ? last_inside(from) : from;
    const bool dead = nodes_[from].use == Use::never || nodes_[to].use == Use::never;
    if (to < tail) {
      const bool loops = places_[from].component == places_[to].component;
      // Written the other way round, so that the steps stay in the order of play from top to bottom.
      dot_.source += fmt::format("n{} -> n{} [dir=back, class=\"{}\"];\n", to, tail,
                                 dead    ? "never"
                                 : loops ? "back"
                                         : "on");
      return;
    }
    const std::string clip = leaves && to != from ? fmt::format(", ltail=cluster{}", from) : "";
    dot_.source += fmt::format("n{} -> n{} [weight={}, class=\"{}\"{}];\n", tail, to, to == tail + 1 ? 20 : 2,
                               dead         ? "never"
                               : to == tail ? "back"
                                            : "on",
                               clip);
  }

  const BookText& text_;
  const std::vector<PhaseNode>& nodes_;
  std::vector<PhasePlace> places_;
  const std::set<std::string>& flagged_;
  std::vector<std::size_t> roots_;
  std::vector<std::vector<std::size_t>> children_;
  std::vector<std::set<std::size_t>> next_;
  std::string id_;
  bool dense_ = false;
  PhaseDot dot_;
};

}  // namespace

PhaseDot phase_dot(const BookText& text, const PhaseGraph& graph, const std::set<std::string>& flagged,
                   const std::string& id) {
  return PhaseWriter(text, graph, flagged).write(id);
}

std::string status_dot(const BookText& text, const StatusDiagram& diagram, const std::string& id) {
  std::string source = dot_opening(id) + "ranksep=0.4; nodesep=0.4;\n";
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
