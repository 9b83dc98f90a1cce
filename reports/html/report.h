// A result with what the parts of its page share: each book's text, and each finding's place on the page.
#pragma once

#include <string>
#include <vector>

#include "model/findings/result.h"
#include "reports/html/book_text.h"
#include "reports/text/grievances.h"

namespace ruleproof::html {

// How much a finding asks of the reader, the most first.
enum class FindingStanding : std::uint8_t { error, warning, ambiguity, note, question, known };

FindingStanding standing(const Finding& finding);
// As in the style sheet and the filter.
std::string_view standing_name(FindingStanding standing);
Html badge(FindingStanding standing);

class ReportPage {
 public:
  explicit ReportPage(const Result& result);

  const Result& result() const { return result_; }
  // Only the findings that it shows have a card.
  const Digest& digest() const { return digest_; }
  // One for each card.
  const std::vector<Grievance>& grievances() const { return grievances_; }
  bool several_books() const { return result_.books.size() > 1; }
  // Each is empty for a path that is none of the result's books.
  const BookView& book(const std::string& path) const;
  const BookText& text(const std::string& book) const;
  // The old edition of a diff.
  const BookText& earlier() const { return earlier_; }
  // The file that has the most of its examples, or else its own.
  std::string file_of_examples(const std::string& book) const;
  std::vector<const Finding*> findings_of(const std::string& book) const;
  // The id of its card: the finding's own, unless an earlier book has that too. It must be one of the result's.
  const std::string& id(const Finding& finding) const;
  // Its standing and message, as a link to its card.
  Html link(const Finding& finding) const;

 private:
  std::size_t position_of(const std::string& book) const;

  const Result& result_;
  Digest digest_;
  std::vector<Grievance> grievances_;
  BookView no_book_;
  BookText earlier_;
  // By book, and then the empty one.
  std::vector<BookText> texts_;
  std::vector<std::string> ids_;
};

// The parts of the page. Each is empty if there is nothing to show.
Html verdict_section(const ReportPage& report);
Html findings_section(const ReportPage& report);
Html book_section(const ReportPage& report, const BookView& book);
Html rulings_section(const ReportPage& report, const BookView& book);
Html claims_section(const ReportPage& report);

// The class that colours a claim, and names its list. A change that an edit made is no failure.
std::string_view claim_tone(Status status, Kind kind);
// The defects that cut a claim's runs short, as links.
Html claim_caveats(const ReportPage& report, const Claim& claim);

}  // namespace ruleproof::html
