#include "import/word_references.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

// "Rule 3.1(a) above" has 3, 1 and a. Words are left out, since a field's switches add some and drop others.
std::vector<std::string> counts_in(std::string_view number) {
  std::vector<std::string> counts;
  for (std::size_t at = 0, end = 0; at < number.size(); at = std::max(end, at + 1)) {
    const auto same = is_digit(number[at]) ? is_digit : is_letter;
    for (end = at; same(byte_at(number, end));) ++end;
    std::string count = case_folded(number.substr(at, end - at));
    const bool word = count.size() > 1 && !is_digit(count[0]) && count.find_first_not_of("ivxl") != std::string::npos;
    if (!count.empty() && !word) counts.push_back(std::move(count));
  }
  return counts;
}

// A reference may leave out the levels that it shares with its target, or add those that the target does not show.
bool end_alike(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  const auto [one, other] = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  return one == a.rend() || other == b.rend();
}

bool is_dotted_number(std::string_view text) {
  text = trimmed(text, " .[]()*");
  return text.find('.') != std::string_view::npos && trimmed(text, "0123456789.").empty();
}

}  // namespace

void Bookmarks::add(std::string_view name) { waiting_.push_back(case_folded(name)); }

void Bookmarks::end_paragraph(const ParagraphLook& look, std::string_view text) {
  ParagraphLook target = look;
  const std::string_view first_word = trimmed(text).substr(0, trimmed(text).find(' '));
  if (target.label.empty() && is_dotted_number(first_word)) target.label = first_word;
  for (std::string& name : std::exchange(waiting_, {})) targets_.emplace(std::move(name), target);
}

std::string Bookmarks::why_stale(const CrossReference& reference) const {
  std::istringstream words(case_folded(reference.instruction));
  std::string field;
  std::string name;
  words >> field >> name;
  const bool link = field == "hyperlink" && name == "\\l";
  if (link) words >> name;
  const std::string_view shown = trimmed(reference.shown);
  // Word's own complaint is found in the text, where it is in any format.
  if ((field != "ref" && !link) || shown.empty() || shown.find_first_of("!:") != std::string_view::npos) return "";
  bool by_number = is_dotted_number(shown);
  for (std::string word; words >> word;) by_number = by_number || (!link && among(word, R"( \r \n \w )"));
  const auto target = targets_.find(std::string(trimmed(name, "\"")));
  if (target == targets_.end()) {
    if (link && !by_number) return "";
    return fmt::format("this cross-reference shows `{}`, but what it pointed to has been deleted; insert it afresh",
                       shown);
  }
  const ParagraphLook& look = target->second;
  const std::vector<std::string> counts = counts_in(shown);
  const std::vector<std::string> path = counts_in(look.path);
  const bool label_differs = !end_alike(counts, counts_in(look.label));
  // Only a reference that gives every level can be held to them all.
  const bool path_differs =
      counts.size() > counts_in(look.label).size() && counts.size() == path.size() && counts != path;
  if (!by_number || !(label_differs || path_differs)) return "";
  return fmt::format("this cross-reference shows {}, but the rule that it points to is now {}; {}", shown,
                     trimmed(label_differs ? look.label : look.path, "."),
                     link ? "correct the link's text" : "update the fields, in Word with Ctrl+A and then F9");
}

}  // namespace ruleproof::text
