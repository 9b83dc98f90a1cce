// The rule book itself, with each finding and each rule's use marked at its paragraph.
#include <algorithm>

#include "model/base/words.h"
#include "reports/html/report.h"

namespace ruleproof::html {
namespace {

struct Margin {
  std::vector<const Finding*> findings;
  // Findings that stand elsewhere, in which this passage takes part.
  std::vector<const Finding*> involved;
  std::set<int> marked_lines;
  Html rules;
};

Html rule_use(const RuleUse& rule) {
  const auto chip = [&](std::string_view tone, std::string_view words) {
    return markup(R"(<span class="use {}">{}: {}</span> )", tone, spaced(rule.name), words);
  };
  if (rule.use == Use::used) return chip("proved", "used");
  return rule.use == Use::never ? chip("warning", "never used") : chip("unknown", "not seen in use");
}

std::map<Place, Margin> margins(const ReportPage& report, const BookView& book) {
  const BookText& text = report.text(book.path);
  std::map<Place, Margin> all;
  for (const Finding* finding : report.findings_of(book.path)) {
    const std::optional<Place> own = text.paragraph_for(finding->location, finding->citation);
    if (own) all[*own].findings.push_back(finding);
    if (const auto block = text.passage_at(finding->location)) all[*block].marked_lines.insert(finding->location.line);
    std::set<Place> others;
    for (const Related& related : finding->related) {
      const std::optional<Place> place = text.paragraph_for(related.location, related.citation);
      if (place && place != own && others.insert(*place).second) all[*place].involved.push_back(finding);
    }
  }
  for (const RuleUse& rule : book.rules) {
    if (const auto place = text.paragraph_for(rule.location, rule.citation)) all[*place].rules += rule_use(rule);
  }
  return all;
}

Html flags(const ReportPage& report, const Margin& margin) {
  constexpr std::size_t most_shown = 3;
  Html shown;
  Html folded;
  std::size_t count = 0;
  for (const Finding* finding : margin.findings) (count++ < most_shown ? shown : folded) += report.link(*finding);
  if (count > most_shown) {
    shown += markup("<details><summary>{}</summary>{}</details>", counted(count - most_shown, "more finding"), folded);
  }
  Html involved;
  for (const Finding* finding : margin.involved) involved += report.link(*finding);
  if (!involved.empty()) {
    shown += markup("<details><summary>Takes part in {}</summary>{}</details>",
                    counted(margin.involved.size(), "finding"), involved);
  }
  return around(R"(<div class="margin">{}</div>)", markup("{}{}", shown, margin.rules));
}

Html passage_body(const BookText& text, Place place, const Margin& margin) {
  const Passage& passage = text.passage(place);
  if (passage.type == Passage::Type::prose) return passage.body;
  if (passage.type == Passage::Type::heading) {
    // The page's own headings take the first two levels.
    const int level = std::min(passage.heading_level + 2, 6);
    return markup("<h{}>{}</h{}>", level, passage.body, level);
  }
  Html code = listing(passage, passage.first_line, passage.last_line, margin.marked_lines);
  if (!text.documents()[place.document].markdown) return code;
  return markup(R"(<details class="formal"><summary>Formal rules</summary>{}</details>)", code);
}

Html passage_html(const ReportPage& report, const BookText& text, Place place, const Margin& margin) {
  FindingStanding worst = FindingStanding::known;
  const bool flagged = !margin.findings.empty();
  const std::vector<const Finding*>& findings = flagged ? margin.findings : margin.involved;
  for (const Finding* finding : findings) worst = std::min(worst, standing(*finding));
  return markup("<div class=\"passage{}\" id=\"{}\"><div>{}</div>{}</div>\n",
                findings.empty() ? Html() : markup(" {} {}", flagged ? "flagged" : "involved", standing_name(worst)),
                text.id(place), passage_body(text, place, margin), flags(report, margin));
}

Html contents(const BookText& text) {
  constexpr int fewest_headings = 6;
  Html links;
  int count = 0;
  for (Place place; place.document < text.documents().size(); ++place.document) {
    for (place.passage = 0; place.passage < text.documents()[place.document].passages.size(); ++place.passage) {
      const Passage& passage = text.passage(place);
      if (passage.type != Passage::Type::heading || passage.heading_level > 3) continue;
      links +=
          markup(R"(<li class="level{}"><a href="#{}">{}</a>)", passage.heading_level, text.id(place), passage.text);
      ++count;
    }
  }
  if (count < fewest_headings) return {};
  return markup(R"(<details class="contents"><summary>Contents</summary><ul>{}</ul></details>)", links);
}

}  // namespace

Html book_section(const ReportPage& report, const BookView& book) {
  const BookText& text = report.text(book.path);
  std::map<Place, Margin> margin = margins(report, book);
  std::set<std::string> heading_ids;
  Html all;
  for (Place place; place.document < text.documents().size(); ++place.document) {
    const PassageFile& document = text.documents()[place.document];
    if (text.documents().size() > 1) all += markup(R"(<p class="file">{}</p>)", document.path);
    for (place.passage = 0; place.passage < document.passages.size(); ++place.passage) {
      const Passage& passage = text.passage(place);
      all += passage.lead_in;
      if (passage.type == Passage::Type::heading) {
        const auto [id, is_new] = heading_ids.insert(heading_id(text.id_prefix(place.document), passage.text));
        if (is_new) all += markup(R"(<div id="{}"></div>)", *id);
      }
      all += passage_html(report, text, place, margin[place]);
    }
    all += document.lead_out;
  }
  return all.empty() ? all : markup(R"({}<div class="book">{}</div>)", contents(text), all);
}

}  // namespace ruleproof::html
