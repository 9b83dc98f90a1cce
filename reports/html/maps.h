// The maps of a replay, with counters on their places and the paths that were traced.
//
// All that can change is a numbered mark, and each event lists the marks that it moves, shows or hides. So the page
// holds a map once, however long the run. Without a script it shows how the run ends.
#pragma once

#include <memory>

#include "model/findings/result.h"
#include "reports/html/markup.h"

namespace ruleproof::html {

class MapDrawing;

class ReplayMaps {
 public:
  // The story must outlive it.
  explicit ReplayMaps(const Story& story);
  ~ReplayMaps();

  // For each event that is listed, in order: an attribute for its element, or nothing.
  Html attribute(const Event& event);
  // After the last event.
  Html figures() const;

 private:
  // By number, how each mark stands: "" if hidden, and else "x y" or "x y gone".
  std::vector<std::string> marks_;
  std::vector<std::string> first_marks_;
  std::vector<std::unique_ptr<MapDrawing>> drawings_;
};

}  // namespace ruleproof::html
