// Tells of the paths that a run looks for, and of the maps that it is played on.
#pragma once

#include <map>

#include "model/story/telling.h"

namespace ruleproof {

struct ToldWay {
  std::string text;
  std::string english;
  Span span;
  std::shared_ptr<const Way> way;
};

// A run may look for thousands of paths. This picks the few that a player would trace with a finger.
class WayTeller {
 public:
  explicit WayTeller(const Model& model) : model_(model) {}

  // What a node looked for. That of a promise or a list of options is told only if it comes to a defect.
  std::vector<ToldWay> after(const flow::Node& node, const Machine& machine, bool defect);
  // The path to the place that is picked, if the latest choice looked for one.
  std::optional<ToldWay> picked(std::size_t option, std::span<const Value> values);

 private:
  // With no goal, none was reached.
  ToldWay tell(const TracedSearch& search, std::optional<Value> goal) const;

  const Model& model_;
  std::vector<TracedSearch> offered_;
  // By the text of a path and its start: what was last told, and how much has been since the last pick.
  std::map<std::pair<Span, Value>, std::string> last_told_;
  std::map<std::pair<Span, Value>, std::size_t> times_told_;
};

// The maps that the story's board or its events have to do with.
std::vector<std::shared_ptr<const MapView>> map_views(const Model& model, const Teller& teller, const Story& story);

// The paths that lead straight to the story's last event.
std::vector<const Event*> ways_to_the_end(const Story& story);

}  // namespace ruleproof
