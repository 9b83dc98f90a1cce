// Phase graphs and status diagrams in Graphviz's DOT language. The page's style sheet colours them, by class.
#pragma once

#include <set>
#include <string>

#include "reports/html/book_text.h"

namespace ruleproof::html {

struct PhaseDot {
  std::string source;
  // The graph was too dense for the arrows that only skip ahead.
  bool skips_left_out = false;
};

// `id` starts the id of each element. `flagged` names the steps that are the subject of a finding.
PhaseDot phase_dot(const BookText& text, const PhaseGraph& graph, const std::set<std::string>& flagged,
                   const std::string& id);
std::string status_dot(const BookText& text, const StatusDiagram& diagram, const std::string& id);

}  // namespace ruleproof::html
