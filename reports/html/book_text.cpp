#include "reports/html/book_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace ruleproof::html {
namespace {

// The most paragraphs that are quoted for one rule.
constexpr std::size_t longest_quote = 5;

Html code_line(std::string_view line) {
  bool in_string = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') in_string = !in_string;
    if (!in_string && line.substr(at, 2) == "//") return markup("{}<i>{}</i>", line.substr(0, at), line.substr(at));
  }
  return line;
}

}  // namespace

BookText::BookText(const BookView& view, std::size_t number) : path_(view.path), number_(number) {
  for (const SourceFile& file : view.files) {
    const std::size_t document = documents_.size();
    documents_.push_back(read_passages(file, id_prefix(document)));
    const std::vector<Passage>& passages = documents_.back().passages;
    for (std::size_t index = 0; index < passages.size(); ++index) {
      for (const std::string& rule : passages[index].numbers) numbered_[rule].push_back({document, index});
    }
  }
}

std::string BookText::title() const {
  if (!documents_.empty() && !documents_[0].passages.empty()) {
    const Passage& first = passage({});
    if (first.heading_level == 1) return first.text;
  }
  return path_.substr(path_.rfind('/') + 1);
}

std::string BookText::id_prefix(std::size_t document) const { return fmt::format("b{}f{}", number_, document); }

std::string BookText::id(Place place) const { return fmt::format("{}p{}", id_prefix(place.document), place.passage); }

std::optional<Place> BookText::passage_at(const Location& location) const {
  for (std::size_t document = 0; document < documents_.size(); ++document) {
    const std::vector<Passage>& passages = documents_[document].passages;
    if (documents_[document].path != location.file || passages.empty() || location.line == 0) continue;
    const auto found = std::partition_point(passages.begin(), passages.end() - 1,
                                            [&](const Passage& passage) { return passage.last_line < location.line; });
    return Place{document, static_cast<std::size_t>(found - passages.begin())};
  }
  return std::nullopt;
}

std::optional<Place> BookText::prose_above(Place block) const {
  if (!documents_[block.document].markdown) return std::nullopt;
  while (block.passage > 0) {
    --block.passage;
    if (passage(block).type != Passage::Type::rules) return block;
  }
  return std::nullopt;
}

// "3.2.3(ii)" cites 3.2.3 unless it is a number itself. Of two rules with one number, the last above `from` is meant.
std::optional<Place> BookText::cited(const std::string& citation, Place from) const {
  auto found = numbered_.find(citation);
  if (found == numbered_.end()) found = numbered_.find(citation.substr(0, citation.find_first_of("( ,;")));
  if (found == numbered_.end()) return std::nullopt;
  const std::vector<Place>& places = found->second;
  const auto below = std::upper_bound(places.begin(), places.end(), from);
  return below == places.begin() ? *below : *(below - 1);
}

std::optional<Place> BookText::paragraph_for(const Location& location, const std::string& citation) const {
  const std::optional<Place> block = passage_at(location);
  if (!block || passage(*block).type != Passage::Type::rules) return block;
  const std::optional<Place> above = prose_above(*block);
  const std::optional<Place> rule = cited(citation, *block);
  if (!rule) return above ? above : block;
  if (!above || rule->document != above->document || *rule > *above) return rule;
  // The paragraph above is the more exact, if it belongs to the cited rule.
  for (Place between = *above; between > *rule; --between.passage) {
    if (!passage(between).numbers.empty() || passage(between).type == Passage::Type::heading) return rule;
  }
  return above;
}

std::string BookText::href(const Location& location, const std::string& citation) const {
  const std::optional<Place> place = paragraph_for(location, citation);
  return place ? "#" + id(*place) : "";
}

Html BookText::cite(const Location& location, const std::string& citation) const {
  const std::string label = citation.empty() && location.line > 0 ? fmt::format("line {}", location.line) : citation;
  const std::string target = href(location, citation);
  if (target.empty()) return around(R"(<span class="cite">{}</span>)", label);
  return markup(R"(<a class="cite" href="{}">{}</a>)", target, label);
}

// The numbered paragraph that this one goes on from, if that is near and only prose stands between them.
Place BookText::start_of_rule(Place paragraph) const {
  for (Place start = paragraph; paragraph.passage - start.passage < longest_quote; --start.passage) {
    if (!passage(start).numbers.empty()) return start;
    if (passage(start).type != Passage::Type::prose || start.passage == 0) break;
  }
  return paragraph;
}

Html BookText::quote(const Location& location, const std::string& citation) const {
  const std::optional<Place> paragraph = paragraph_for(location, citation);
  if (!paragraph || passage(*paragraph).type == Passage::Type::rules) return {};
  Html text;
  for (Place place = start_of_rule(*paragraph); place <= *paragraph; ++place.passage) {
    const Passage& part = passage(place);
    text += part.type == Passage::Type::heading ? markup("<p><strong>{}</strong></p>", part.body) : part.body;
  }
  return text;
}

Html listing(const Passage& rules, int first, int last, const std::set<int>& marked) {
  Html lines;
  std::string_view rest = rules.text;
  for (int line = rules.first_line; line <= last && !rest.empty(); ++line) {
    const std::string_view text = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), text.size() + 1));
    if (line < first) continue;
    lines += marked.contains(line) ? markup("<mark>{}\n</mark>", code_line(text))
                                   : markup("<span>{}\n</span>", code_line(text));
  }
  return markup(R"(<pre class="listing" style="counter-reset:line {}">{}</pre>)", std::max(first, rules.first_line) - 1,
                lines);
}

}  // namespace ruleproof::html
