#include "reports/html/report.h"

#include <algorithm>
#include <array>

namespace ruleproof::html {

FindingStanding standing(const Finding& finding) {
  if (finding.known) return FindingStanding::known;
  if (finding.kind == Kind::ambiguity) return FindingStanding::ambiguity;
  if (finding.level() == Level::question) return FindingStanding::question;
  if (finding.level() == Level::error) return FindingStanding::error;
  return finding.level() == Level::warning ? FindingStanding::warning : FindingStanding::note;
}

std::string_view standing_name(FindingStanding standing) {
  constexpr std::array<std::string_view, 6> names{"error", "warning", "ambiguity", "note", "question", "known"};
  return names.at(static_cast<std::size_t>(standing));
}

Html badge(FindingStanding standing) {
  return markup(R"(<span class="badge {}">{}</span>)", standing_name(standing), standing_name(standing));
}

ReportPage::ReportPage(const Result& result)
    : result_(result), digest_(digest_of(result)), grievances_(grievances_of(digest_)), earlier_(result.earlier_files) {
  for (const BookView& book : result.books) texts_.emplace_back(book, texts_.size());
  texts_.emplace_back(no_book_, texts_.size());
  std::map<std::string, int> uses;
  for (const Finding& finding : result.findings) {
    std::string id = finding.id;
    std::replace_if(
        id.begin(), id.end(), [](char letter) { return letter == ' ' || letter == '%'; }, '_');
    const int use = ++uses[id];
    ids_.push_back(use == 1 ? id : id + "~" + std::to_string(use));
  }
}

std::size_t ReportPage::position_of(const std::string& book) const {
  const auto& books = result_.books;
  return books.size() == 1 ? 0
                           : static_cast<std::size_t>(std::ranges::find(books, book, &BookView::path) - books.begin());
}

const BookView& ReportPage::book(const std::string& path) const {
  const std::size_t position = position_of(path);
  return position < result_.books.size() ? result_.books[position] : no_book_;
}

const BookText& ReportPage::text(const std::string& book) const { return texts_[position_of(book)]; }

std::string ReportPage::file_of_examples(const std::string& path) const {
  std::map<std::string, int> examples{{book(path).path, 0}};
  for (const Claim& claim : result_.claims) {
    if (claim.kind == Kind::failed_example && (!several_books() || claim.book == path)) ++examples[claim.location.file];
  }
  return std::ranges::max_element(examples, {}, [](const auto& file) { return file.second; })->first;
}

std::vector<const Finding*> ReportPage::findings_of(const std::string& book) const {
  std::vector<const Finding*> findings;
  for (const Finding* finding : digest_.shown) {
    if (!several_books() || finding->book == book) findings.push_back(finding);
  }
  return findings;
}

const std::string& ReportPage::id(const Finding& finding) const {
  return ids_.at(static_cast<std::size_t>(&finding - result_.findings.data()));
}

Html ReportPage::link(const Finding& finding) const {
  return markup(R"(<a class="flag {}" href="#{}">{} <span>{}</span></a>)", standing_name(standing(finding)),
                id(finding), badge(standing(finding)), sentence(finding.plain_message()));
}

}  // namespace ruleproof::html
