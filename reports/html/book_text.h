// A book's passages, and the way from a location or a citation to the paragraph that a designer wrote.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "reports/html/passages.h"

namespace ruleproof::html {

struct Place {
  std::size_t document = 0;
  std::size_t passage = 0;
  auto operator<=>(const Place&) const = default;
};

// The rule that a citation names.
struct CitedRule {
  Place place;
  // The words of an item that has no paragraph of its own, as in "(a) move or (b) fire".
  Stretch item;
};

// The files must outlive it.
class BookText {
 public:
  // `number` keeps the ids of several books apart.
  BookText(const BookView& view, std::size_t number);
  // For an edition that is not on the page: it can be quoted, but nothing leads to it.
  explicit BookText(const std::vector<SourceFile>& files);

  // Its opening heading, or else its file's name.
  std::string title() const;
  const std::vector<PassageFile>& documents() const { return documents_; }
  const Passage& passage(Place place) const { return documents_[place.document].passages[place.passage]; }
  std::string id_prefix(std::size_t document) const;
  std::string id(Place place) const;
  // From the folder of the book.
  std::string short_path(const std::string& path) const;

  std::optional<Place> passage_at(const Location& location) const;
  // The words at a location, in the file that `passage_at` gives.
  Stretch words_at(const Location& location) const;
  std::optional<Place> heading_over(Place place) const;
  std::optional<Place> prose_above(Place block) const;
  // Of two rules with one number, the last above `from` is meant, and one in its file before one in another.
  std::optional<CitedRule> cited(const std::string& citation, Place from) const;
  // Whether no other rule begins between the two. The items of a rule are no others.
  bool is_under(Place place, Place rule) const;
  // The prose that a location says again: the paragraph that it cites, or the one above its block. Where there is no
  // such prose, the passage at the location.
  std::optional<Place> paragraph_for(const Location& location, const std::string& citation) const;
  // "#id" of that paragraph, or nothing.
  std::string href(const Location& location, const std::string& citation) const;
  // "chase.md, line 12"
  std::string file_and_line(const Location& location) const;
  std::string file_and_line(Place place) const;
  // The citation, or else the file and line, as a link to that paragraph.
  Html cite(const Location& location, const std::string& citation) const;

 private:
  void add(const SourceFile& file);
  void lead_links();
  std::optional<std::size_t> document_at(const std::string& path) const;
  std::optional<Place> linked(const std::string& link, std::size_t from) const;
  std::optional<Place> numbered(const std::string& key, Place from) const;
  std::size_t offset_of(std::size_t document, int line, int column) const;

  std::string path_;
  // Absent if it is not on the page.
  std::optional<std::size_t> number_;
  const Document* converted_ = nullptr;
  std::vector<PassageFile> documents_;
  // By key: the rules, and the items of lists.
  std::map<std::string, std::vector<Place>> rules_;
  std::map<std::string, std::vector<Place>> items_;
  // By document and by the name that a link gives it.
  std::map<std::pair<std::size_t, std::string>, Place> headings_;
};

// Lines `first` to `last` of a passage of rules, numbered, with those in `marked` picked out.
Html listing(const Passage& rules, int first, int last, const std::set<int>& marked);

}  // namespace ruleproof::html
