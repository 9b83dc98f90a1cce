#include "reports/html/book_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "import/characters.h"
#include "model/prose/number.h"
#include "model/source/document.h"

namespace ruleproof::html {
namespace {

Html code_line(std::string_view line) {
  bool in_string = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') in_string = !in_string;
    if (!in_string && line.substr(at, 2) == "//") return markup("{}<i>{}</i>", line.substr(0, at), line.substr(at));
  }
  return line;
}

// As GitHub and most editors name a heading in a link.
std::string anchor_of(std::string_view words) {
  std::string anchor;
  const std::string folded = text::case_folded(words);
  for (std::size_t at = 0; at < folded.size();) {
    const text::Character letter = text::character_at(folded, at);
    if (letter.code == ' ' || letter.code == '-') anchor += '-';
    if (letter.in_word() || letter.code == '_') anchor += folded.substr(at, letter.size);
    at += letter.size;
  }
  return anchor;
}

std::string percent_decoded(std::string_view link) {
  std::string plain;
  for (std::size_t at = 0; at < link.size(); ++at) {
    unsigned byte = 0;
    const bool coded = link[at] == '%' && at + 2 < link.size() &&
                       std::from_chars(&link[at + 1], &link[at + 2] + 1, byte, 16).ptr == &link[at + 2] + 1;
    plain += coded ? static_cast<char>(byte) : link[at];
    if (coded) at += 2;
  }
  return plain;
}

// The number that a citation opens with, or a full one further on, as in "Case 5.1". In "page 3" there is none.
std::optional<text::Number> number_in(const std::string& citation) {
  if (const auto opening = text::read_number(citation, 0)) return opening->number;
  const auto later = text::read_number(citation, std::min(citation.find_first_of("0123456789"), citation.size()));
  return later && text::is_full(later->number) ? std::optional(later->number) : std::nullopt;
}

// From "(b)" or "b)" to the next item, or to the end of the passage.
Stretch run_in_item(std::string_view all, Stretch passage, text::Part part) {
  all = all.substr(0, passage.end);
  const auto find = [&](std::size_t from) {
    const std::string label = text::spelled(part) + ")";
    for (std::size_t at = all.find(label, from); at != std::string_view::npos; at = all.find(label, at + 1)) {
      if (at > 0 && text::is_one_of(all[at - 1], "( \n")) return all[at - 1] == '(' ? at - 1 : at;
    }
    return all.size();
  };
  const std::size_t begin = find(passage.begin);
  std::size_t end = all.size();
  for (const text::Part& reading : text::readings_of(part)) {
    part = reading;
    ++part.value;
    end = std::min(end, find(begin));
  }
  return {begin, end};
}

}  // namespace

BookText::BookText(const BookView& view, std::size_t number)
    : path_(view.path), number_(number), converted_(view.converted.get()) {
  for (const SourceFile& file : view.files) add(converted_ != nullptr ? converted_->file : file);
  lead_links();
}

BookText::BookText(const std::vector<SourceFile>& files) : path_(files.empty() ? "" : files.front().path) {
  for (const SourceFile& file : files) add(file);
}

void BookText::add(const SourceFile& file) {
  Place place{documents_.size()};
  std::map<std::string, int> repeats;
  for (const Passage& passage : documents_.emplace_back(read_passages(file)).passages) {
    for (const RuleLabel& label : passage.labels) (label.item ? items_ : rules_)[label.key].push_back(place);
    if (passage.type == Passage::Type::heading) {
      const std::string anchor = anchor_of(passage.text);
      const int earlier = repeats[anchor]++;
      headings_.try_emplace({place.document, earlier == 0 ? anchor : fmt::format("{}-{}", anchor, earlier)}, place);
    }
    ++place.passage;
  }
}

void BookText::lead_links() {
  for (std::size_t document = 0; document < documents_.size(); ++document) {
    for (Passage& passage : documents_[document].passages) {
      for (Piece& piece : passage.pieces) {
        if (piece.link.empty()) continue;
        if (const auto place = linked(piece.link, document)) piece.markup = markup(R"(<a href="#{}">)", id(*place));
      }
    }
  }
}

// A link to a heading that a chapter lacks leads to the top of the chapter, as it does in a browser.
std::optional<Place> BookText::linked(const std::string& link, std::size_t from) const {
  const std::size_t mark = std::min(link.find('#'), link.size());
  const std::filesystem::path folder = std::filesystem::path(documents_[from].file->path).parent_path();
  const std::optional<std::size_t> document =
      mark == 0 ? from : document_at((folder / percent_decoded(link.substr(0, mark))).string());
  if (!document) return std::nullopt;
  const auto heading = headings_.find({*document, anchor_of(percent_decoded(link.substr(mark)))});
  return heading == headings_.end() ? Place{*document} : heading->second;
}

std::optional<std::size_t> BookText::document_at(const std::string& path) const {
  const auto is_it = [&](const PassageFile& document) { return document.file->path == path; };
  const auto is_another_spelling = [&](const PassageFile& document) {
    return std::filesystem::path(document.file->path).lexically_normal() ==
           std::filesystem::path(path).lexically_normal();
  };
  auto found = std::ranges::find_if(documents_, is_it);
  if (found == documents_.end()) found = std::ranges::find_if(documents_, is_another_spelling);
  if (found == documents_.end() || found->passages.empty()) return std::nullopt;
  return static_cast<std::size_t>(found - documents_.begin());
}

std::string BookText::title() const {
  if (!documents_.empty() && !documents_[0].passages.empty()) {
    const Passage& first = passage({});
    if (first.heading_level == 1) return first.text;
  }
  return short_path(path_);
}

std::string BookText::id_prefix(std::size_t document) const {
  return fmt::format("b{}f{}", number_.value_or(0), document);
}

std::string BookText::id(Place place) const { return fmt::format("{}p{}", id_prefix(place.document), place.passage); }

std::string BookText::short_path(const std::string& path) const {
  const std::string folder = path_.substr(0, path_.rfind('/') + 1);
  return path.starts_with(folder) ? path.substr(folder.size()) : path;
}

// The locations of a web page are in its markup, and its passages in the text that was read from that.
std::size_t BookText::offset_of(std::size_t document, int line, int column) const {
  const SourceFile& file = converted_ != nullptr ? converted_->original : *documents_[document].file;
  std::size_t offset = file.line_starts[std::min(static_cast<std::size_t>(line), file.line_starts.size()) - 1];
  for (; column > 1 && text::byte_at(file.text, offset) != '\n'; --column)
    offset += text::character_at(file.text, offset).size;
  if (converted_ == nullptr) return offset;
  Origin nearest;
  for (const Origin& origin : converted_->origins) {
    if (origin.original <= offset && origin.original >= nearest.original) nearest = origin;
  }
  return std::min(nearest.offset + offset - nearest.original, converted_->file.text.size());
}

std::optional<Place> BookText::passage_at(const Location& location) const {
  const std::optional<std::size_t> document = location.line > 0 ? document_at(location.file) : std::nullopt;
  if (!document) return std::nullopt;
  const std::vector<Passage>& passages = documents_[*document].passages;
  const std::size_t offset = offset_of(*document, location.line, location.column);
  const auto found = std::partition_point(passages.begin(), passages.end() - 1,
                                          [&](const Passage& passage) { return passage.stretch.end <= offset; });
  return Place{*document, static_cast<std::size_t>(found - passages.begin())};
}

Stretch BookText::words_at(const Location& location) const {
  const std::optional<Place> place = passage_at(location);
  if (!place) return {};
  const std::size_t begin = offset_of(place->document, location.line, location.column);
  if (location.end_line < location.line) return {begin, begin};
  return {begin, std::max(begin, offset_of(place->document, location.end_line, location.end_column))};
}

std::optional<Place> BookText::heading_over(Place place) const {
  while (passage(place).type != Passage::Type::heading) {
    if (place.passage-- == 0) return std::nullopt;
  }
  return place;
}

std::optional<Place> BookText::prose_above(Place block) const {
  if (!documents_[block.document].file->markdown) return std::nullopt;
  while (block.passage > 0) {
    --block.passage;
    if (passage(block).type != Passage::Type::rules) return block;
  }
  return std::nullopt;
}

std::optional<Place> BookText::numbered(const std::string& key, Place from) const {
  const auto& index = rules_.contains(key) ? rules_ : items_;
  const auto found = index.find(key);
  if (found == index.end()) return std::nullopt;
  const std::vector<Place>& places = found->second;
  const auto below = std::upper_bound(places.begin(), places.end(), from);
  if (below == places.begin()) return *below;
  const bool only_below = below != places.end() && below->document == from.document;
  return below[-1].document != from.document && only_below ? *below : below[-1];
}

// "3.2.3(ii)" cites 3.2.3 where that has no such item of its own. "3.2.3" never cites 3.2.
std::optional<CitedRule> BookText::cited(const std::string& citation, Place from) const {
  std::optional<text::Number> number = number_in(citation);
  std::optional<text::Part> item;
  while (number) {
    if (const std::optional<Place> place = numbered(text::key_of(*number), from)) {
      const std::string& all = documents_[place->document].file->text;
      return CitedRule{*place, item ? run_in_item(all, passage(*place).stretch, *item) : Stretch()};
    }
    item = number->back();
    if (number->size() == 1 || (item->style == text::Style::arabic && item->joint != '(')) break;
    number->pop_back();
  }
  return std::nullopt;
}

bool BookText::is_under(Place place, Place rule) const {
  if (place.document != rule.document || place < rule) return false;
  const std::vector<RuleLabel>& own = passage(rule).labels;
  const auto is_its_item = [&](const RuleLabel& label) {
    return label.item && !own.empty() && label.key.starts_with(own.back().key + ".");
  };
  for (; place > rule; --place.passage) {
    if (!std::ranges::all_of(passage(place).labels, is_its_item)) return false;
  }
  return true;
}

std::optional<Place> BookText::paragraph_for(const Location& location, const std::string& citation) const {
  const std::optional<Place> block = passage_at(location);
  if (!block || passage(*block).type != Passage::Type::rules) return block;
  const std::optional<Place> above = prose_above(*block);
  const std::optional<CitedRule> rule = cited(citation, *block);
  if (!rule || passage(rule->place).struck) return above ? above : block;
  if (!above || !is_under(*above, rule->place)) return rule->place;
  // The paragraph above is the more exact, unless it only ends a list that the block speaks for as a whole.
  const bool ends_a_list = !passage(*above).at_top || !passage(*above).opening.empty();
  if (!ends_a_list && passage(*above).labels.empty()) return above;
  Place lead = *above;
  while (lead > rule->place && passage({lead.document, lead.passage - 1}).type == Passage::Type::prose) --lead.passage;
  return lead;
}

std::string BookText::href(const Location& location, const std::string& citation) const {
  const std::optional<Place> place = number_ ? paragraph_for(location, citation) : std::nullopt;
  return place ? "#" + id(*place) : "";
}

std::string BookText::file_and_line(const Location& location) const {
  return short_path(location.file) + (location.line > 0 ? fmt::format(", line {}", location.line) : "");
}

// The lines of a converted text are none that its writer can see.
std::string BookText::file_and_line(Place place) const {
  return file_and_line(
      Location{documents_[place.document].file->path, converted_ != nullptr ? 0 : passage(place).first_line});
}

Html BookText::cite(const Location& location, const std::string& citation) const {
  const std::string label = citation.empty() ? file_and_line(location) : citation;
  const std::string target = href(location, citation);
  if (target.empty()) return around(R"(<span class="cite">{}</span>)", label);
  if (citation.empty()) return markup(R"(<a class="cite unnumbered" href="{}">{}</a>)", target, label);
  return markup(R"(<a class="cite" href="{}">{}</a>)", target, label);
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
