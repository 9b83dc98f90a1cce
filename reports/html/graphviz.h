// Lays graphs out with Graphviz's `dot` program, if there is one.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "reports/html/markup.h"

namespace ruleproof::html {

// Text as a string of the DOT language, in which only a line end means anything.
std::string dot_string(std::string_view text);

class Graphviz {
 public:
  explicit Graphviz(std::string program = "dot", std::chrono::milliseconds limit = std::chrono::seconds(10))
      : program_(std::move(program)), limit_(limit) {}

  // An <svg> element, or nothing if the program is missing, fails or passes its limit. Once it has passed its limit it
  // is not run again, so that a report never waits for it twice.
  Html draw(const std::string& graph);

 private:
  std::string program_;
  std::chrono::milliseconds limit_;
  bool gave_up_ = false;
};

}  // namespace ruleproof::html
