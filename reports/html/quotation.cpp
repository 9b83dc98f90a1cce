#include "reports/html/quotation.h"

#include <algorithm>

namespace ruleproof::html {
namespace {

// The most paragraphs that are quoted on end, and the most bytes of one that is the point, or that only leads up to it.
constexpr std::size_t most_paragraphs = 8;
constexpr std::size_t longest_paragraph = 1'500;
constexpr std::size_t longest_context = 240;

class Quoter {
 public:
  explicit Quoter(const BookText& text) : text_(text) {}

  void add_words(Place place, Stretch words, const std::optional<CitedRule>& rule) {
    if (rule && text_.is_under(place, rule->place)) parts_[rule->place] = {.context = true};
    parts_[place] = {words};
  }

  // A rule goes on as far as its block, or the next rule or heading.
  void add_rule(const CitedRule& rule) {
    parts_[rule.place] = {rule.item};
    add_lead_in(rule.place);
    const std::size_t end = std::min(text_.documents()[rule.place.document].passages.size(),
                                     rule.place.passage + (is_item(rule.place) ? 1 : most_paragraphs));
    for (Place next{rule.place.document, rule.place.passage + 1}; next.passage < end; ++next.passage) {
      if (text_.passage(next).type != Passage::Type::prose || !text_.is_under(next, rule.place)) break;
      parts_[next];
    }
  }

  // The paragraph above a block; and if that ends a list, the list and what leads into it.
  void add_above(Place above) {
    for (std::size_t count = 0; count < most_paragraphs; ++count, --above.passage) {
      parts_[above];
      const Passage& passage = text_.passage(above);
      if ((passage.at_top && passage.opening.empty()) || above.passage == 0) break;
      if (text_.passage({above.document, above.passage - 1}).type == Passage::Type::rules) break;
    }
  }

  void add_context(Place place) { parts_.try_emplace(place, Part{.context = true}); }
  bool is_item(Place place) const { return std::ranges::any_of(text_.passage(place).labels, &RuleLabel::item); }

  Html write() const {
    Html all;
    std::optional<Place> last;
    for (const auto& [place, part] : parts_) {
      if (last && Place{last->document, last->passage + 1} != place) all += markup(R"(<p class="elision">…</p>)");
      all += part.context ? markup(R"(<div class="context">{}</div>)", paragraph(place, part)) : paragraph(place, part);
      last = place;
    }
    return all;
  }

 private:
  struct Part {
    Stretch marked;
    bool context = false;
  };

  // An item often only completes the sentence of its rule.
  void add_lead_in(Place item) {
    if (!is_item(item)) return;
    for (Place lead = item; lead.passage-- > 0;) {
      if (text_.passage(lead).labels.empty() || !text_.is_under(item, lead)) continue;
      add_context(lead);
      return add_lead_in(lead);
    }
  }

  // Whole words, around those that are marked.
  Stretch window(Place place, const Part& part) const {
    const Stretch whole = text_.passage(place).stretch;
    const std::size_t room = part.context ? longest_context : longest_paragraph;
    if (whole.end - whole.begin <= room + room / 4) return whole;
    const std::string& all = text_.documents()[place.document].file->text;
    const auto word_start = [&](std::size_t at) {
      const std::size_t space = all.find_last_of(" \n", at);
      if (space != std::string::npos && at - space < 40) return space;
      while (at > 0 && (all[at] & 0xC0) == 0x80) --at;
      return at;
    };
    const bool far_in = part.marked.end > whole.begin + room && part.marked.begin > whole.begin + room / 2;
    const std::size_t begin = far_in ? word_start(part.marked.begin - room / 2) : whole.begin;
    return {begin, begin + room < whole.end ? word_start(begin + room) : whole.end};
  }

  Html paragraph(Place place, const Part& part) const {
    const Passage& passage = text_.passage(place);
    Html body = passage.body(part.marked, window(place, part));
    if (passage.struck) body = markup("<del>{}</del>", body);
    if (passage.type == Passage::Type::heading) return markup("<p><strong>{}</strong></p>", body);
    // The number of a Markdown list's item is no part of its text.
    const bool hides_number = !passage.labels.empty() && passage.labels.front().offset < passage.stretch.begin;
    if (hides_number) return markup(R"(<div class="item"><b>{}</b> {}</div>)", passage.labels.front().number, body);
    return passage.at_top && passage.opening.empty() ? body : markup(R"(<div class="item">{}</div>)", body);
  }

  const BookText& text_;
  std::map<Place, Part> parts_;
};

// It is prose, and no rule begins between it and its heading.
bool stands_apart(const BookText& text, Place paragraph) {
  const Place heading = text.heading_over(paragraph).value_or(Place{paragraph.document});
  return text.passage(paragraph).type == Passage::Type::prose && text.passage(heading).labels.empty() &&
         text.is_under(paragraph, heading);
}

}  // namespace

Html quotation(const BookText& text, const Location& location, const std::string& citation) {
  const std::optional<Place> here = text.passage_at(location);
  if (!here) return {};
  const std::optional<CitedRule> rule = text.cited(citation, *here);
  Quoter quoter(text);
  if (text.passage(*here).type != Passage::Type::rules) {
    quoter.add_words(*here, text.words_at(location), rule);
    return quoter.write();
  }
  const std::optional<Place> above = text.prose_above(*here);
  if (!rule) {
    if (above) quoter.add_above(*above);
    return quoter.write();
  }
  // As in "D.2, E.2".
  for (std::size_t comma = citation.find(", "); comma != std::string::npos; comma = citation.find(", ", comma + 1)) {
    if (const std::optional<CitedRule> more = text.cited(citation.substr(comma + 2), *here)) quoter.add_rule(*more);
  }
  const std::optional<Place> paragraph = text.paragraph_for(location, citation);
  // Where an earlier block has said the opening of a rule again, this one is about what follows that.
  const auto& passages = text.documents()[here->document].passages;
  const bool goes_on = above && paragraph != rule->place &&
                       std::any_of(&passages[rule->place.passage], &passages[above->passage],
                                   [](const Passage& between) { return between.type == Passage::Type::rules; });
  // So is an erratum's, where the rule that it cites is struck out.
  if (goes_on || (above && text.passage(rule->place).struck)) {
    quoter.add_above(*above);
    quoter.is_item(rule->place) ? quoter.add_rule(*rule) : quoter.add_context(rule->place);
    return quoter.write();
  }
  quoter.add_rule(*rule);
  // A paragraph of no number that names the rule amends it, or says how it is read. So does one that is part of no
  // rule.
  const std::string& number = text.passage(rule->place).labels.front().number;
  const bool amends = above && text.passage(*above).labels.empty() &&
                      (text.passage(*above).text.find(number.substr(0, number.find('('))) != std::string::npos ||
                       stands_apart(text, *above));
  if (above && (amends || (paragraph != rule->place && text.is_under(*above, rule->place)))) quoter.add_above(*above);
  return quoter.write();
}

}  // namespace ruleproof::html
