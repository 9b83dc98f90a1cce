// The little of a page's styles that bears on its text: what is hidden, and what a style attribute sets.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/html_events.h"

namespace ruleproof::text {

// The value that declarations such as "top: 4pt; color: red" give to a property, in lower case.
std::string css_value(std::string_view declarations, std::string_view property);

class HiddenElements {
 public:
  explicit HiddenElements(const std::vector<HtmlEvent>& page);
  bool holds(const HtmlEvent& element) const;

 private:
  // Such as ".note", "#old" and "p.note".
  std::set<std::string> selectors_;
};

}  // namespace ruleproof::text
