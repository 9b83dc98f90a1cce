// The rule book itself: each finding, promise and rule's use marked at its paragraph, and beside the paragraph what its
// block says.
#include <algorithm>

#include "model/base/words.h"
#include "reports/html/promises.h"
#include "reports/html/read_back.h"

namespace ruleproof::html {
namespace {

// What goes with one passage.
struct Margin {
  std::vector<const Finding*> findings;
  // Findings that stand elsewhere, in which this passage takes part.
  std::vector<const Finding*> involved;
  Html marks;
  bool lacks_block = false;
  // Of a block.
  std::set<int> marked_lines;
  std::vector<const ReadBack::Line*> read_back;
};

using Margins = std::map<Place, Margin>;

Html rule_use(const BookView& book, const RuleUse& rule) {
  const auto chip = [&](std::string_view tone, std::string_view words) {
    return markup(R"(<span class="use {}">{}: {}</span> )", tone, spaced(book.plain_name(rule.name)), words);
  };
  if (rule.use == Use::used) return chip("proved", "used");
  return rule.use == Use::never ? chip("warning", "never used") : chip("unknown", "not seen in use");
}

void mark_finding(const BookText& text, const Finding& finding, Margins& all) {
  if (const auto block = text.passage_at(finding.location)) all[*block].marked_lines.insert(finding.location.line);
  const PlacesAtIssue places = places_at_issue(finding);
  std::set<Place> marked;
  for (const std::vector<Related>* list : {&places.chief, &places.others}) {
    for (const Related& related : *list) {
      const std::optional<Place> place = text.paragraph_for(related.location, related.citation);
      if (place && marked.insert(*place).second)
        (list == &places.chief ? all[*place].findings : all[*place].involved).push_back(&finding);
    }
  }
}

Margins margins(const ReportPage& report, const BookView& book) {
  const BookText& text = report.text(book.path);
  Margins all;
  for (const Grievance& grievance : report.grievances()) {
    if (!report.several_books() || grievance.first().book == book.path) mark_finding(text, grievance.first(), all);
  }
  for (const RuleUse& rule : book.rules) {
    if (const auto place = text.paragraph_for(rule.location, rule.citation)) all[*place].marks += rule_use(book, rule);
  }
  for (const Claim* promise : promises_of(report, book)) {
    if (const auto place = text.paragraph_for(promise->location, promise->citation))
      all[*place].marks += promise_mark(report, book, *promise);
  }
  for (const ReadBack& block : book.read_backs) {
    std::optional<Place> place = text.passage_at(block.location);
    for (const ReadBack::Line& line : block.lines) {
      if (line.depth == 0 && line.location.line > 0) place = text.passage_at(line.location);
      if (place) all[*place].read_back.push_back(&line);
    }
  }
  for (const Location& paragraph : book.prose_cover.without_block) {
    if (const auto place = text.passage_at(paragraph)) all[*place].lacks_block = true;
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
  return around(R"(<div class="margin">{}</div>)", markup("{}{}", shown, margin.marks));
}

class BookWriter {
 public:
  BookWriter(const ReportPage& report, const BookView& book)
      : report_(report), text_(report.text(book.path)), margins_(margins(report, book)) {}

  Html write() {
    for (Place place; place.document < text_.documents().size(); ++place.document) {
      const PassageFile& document = text_.documents()[place.document];
      if (text_.documents().size() > 1)
        all_ += markup(R"(<p class="file">{}</p>)", text_.short_path(document.file->path));
      for (place.passage = 0; place.passage < document.passages.size(); ++place.passage) add(place);
      row_.prose += document.lead_out;
      end_row();
    }
    return all_;
  }

 private:
  // Some paragraphs, and beside them the blocks that follow them.
  struct Row {
    Html prose;
    Html meaning;
    bool has_block = false;
    bool lacks_block = false;
    bool is_heading = false;
  };

  void end_row() {
    if (row_.meaning.empty() && row_.lacks_block)
      row_.meaning = markup(R"(<p class="no-block">No block, so not checked.</p>)");
    if (!row_.prose.empty() || !row_.meaning.empty()) {
      all_ += markup("<div class=\"row\"><div class=\"prose\">{}</div>{}</div>\n", row_.prose,
                     around(R"(<div class="meaning">{}</div>)", row_.meaning));
    }
    row_ = {};
  }

  // A row can end only outside all lists. A block speaks for the paragraph above it, with any list that goes on from
  // it.
  void add(Place place) {
    const Passage& passage = text_.passage(place);
    const Margin& margin = margins_[place];
    const bool is_block = passage.type == Passage::Type::rules;
    const bool bare = !text_.documents()[place.document].file->markdown;
    const bool begins = passage.type == Passage::Type::heading || row_.is_heading || row_.has_block ||
                        margin.lacks_block != row_.lacks_block ||
                        !std::ranges::all_of(passage.labels, &RuleLabel::item);
    row_.prose += passage.closing;
    if (passage.at_top && (bare || (!is_block && begins))) end_row();
    row_.prose += passage.opening;
    row_.has_block = row_.has_block || is_block;
    row_.lacks_block = row_.lacks_block || margin.lacks_block;
    row_.is_heading = passage.type == Passage::Type::heading;
    if (!is_block) {
      row_.prose += marked(place, prose(passage));
      return;
    }
    const Html code = listing(passage, passage.first_line, passage.last_line, margin.marked_lines);
    if (bare) {
      row_.prose += marked(place, code);
      row_.meaning += read_back(margin.read_back);
    } else {
      row_.meaning += marked(place, markup(R"({}<details class="formal"><summary>Formal rules</summary>{}</details>)",
                                           read_back(margin.read_back), code));
    }
  }

  static Html prose(const Passage& passage) {
    if (passage.type == Passage::Type::prose)
      return passage.struck ? markup("<del>{}</del>", passage.body()) : passage.body();
    // The page's own headings take the first two levels.
    const int level = std::min(passage.heading_level + 2, 6);
    return markup("<h{}>{}</h{}>", level, passage.body(), level);
  }

  Html marked(Place place, const Html& body) {
    const Margin& margin = margins_[place];
    FindingStanding worst = FindingStanding::known;
    const bool flagged = !margin.findings.empty();
    const std::vector<const Finding*>& findings = flagged ? margin.findings : margin.involved;
    for (const Finding* finding : findings) worst = std::min(worst, standing(*finding));
    return markup(R"(<div class="passage{}" id="{}">{}{}</div>)",
                  findings.empty() ? Html() : markup(" {} {}", flagged ? "flagged" : "involved", standing_name(worst)),
                  text_.id(place), body, flags(report_, margin));
  }

  const ReportPage& report_;
  const BookText& text_;
  Margins margins_;
  Html all_;
  Row row_;
};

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
  const Html all = BookWriter(report, book).write();
  if (all.empty()) return {};
  const bool beside = report.result().command != "lint";
  const Html key =
      markup("<p>Beside each paragraph stands what its formal block says, which is all that was checked. {}</p>",
             phrase(book.prose_cover.english));
  return markup(R"({}{}<div class="book{}">{}</div>)", book.prose_cover.english.empty() ? Html() : key,
                contents(report.text(book.path)), beside ? " beside" : "", all);
}

}  // namespace ruleproof::html
