// Reads a report's page as text.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "reports/html/html.h"
#include "reports/html/markup.h"

#define EXPECT_HAS(text, part) EXPECT_NE(std::string(text).find(part), std::string::npos) << "lacks: " << (part)
#define EXPECT_LACKS(text, part) EXPECT_EQ(std::string(text).find(part), std::string::npos) << "has: " << (part)

namespace ruleproof::html {

// Each stretch from an opening to the next closing, without the closing.
inline std::vector<std::string> stretches(const std::string& page, const std::string& opening,
                                          const std::string& closing) {
  std::vector<std::string> all;
  for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at + 1))
    all.push_back(page.substr(at, page.find(closing, at + opening.size()) - at));
  return all;
}

// Without the style sheet and the script, which name every class.
template <typename AnyResult>
std::string content(const AnyResult& result) {
  return stretches(render_html(result), "<main>", "</main>").at(0);
}

inline std::string words_in(const std::string& markup) { return without_tags(Html::trusted(markup)); }

inline std::string card_in(const std::string& page, const std::string& id) {
  for (const std::string& card : stretches(page, "<details class=\"finding ", "</div></div></details>\n")) {
    if (card.find(" id=\"" + id + "\"") != std::string::npos) return card;
  }
  ADD_FAILURE() << "no card " << id;
  return "";
}

// The markup of the paragraph that has these words, with its marks.
inline std::string paragraph_in(const std::string& page, const std::string& words) {
  for (const std::string& passage : stretches(page, "<div class=\"passage", "<div class=\"passage")) {
    if (words_in(passage.substr(0, passage.find("<div class=\"m"))).find(words) != std::string::npos)
      return passage.substr(0, passage.find("<div class=\"meaning"));
  }
  ADD_FAILURE() << "no paragraph " << words;
  return "";
}

}  // namespace ruleproof::html
