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
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of a generated comparison for a pointer.
  auto operator<=>(const Place&) const = default;
};

class BookText {
 public:
  // `number` keeps the ids of several books apart.
  BookText(const BookView& view, std::size_t number);

  // Its opening heading, or else its file's name.
  std::string title() const;
  const std::vector<PassageFile>& documents() const { return documents_; }
  const Passage& passage(Place place) const { return documents_[place.document].passages[place.passage]; }
  std::string id_prefix(std::size_t document) const;
  std::string id(Place place) const;

  std::optional<Place> passage_at(const Location& location) const;
  // The prose that a location says again: the paragraph that it cites, or the one above its block. Where there is no
  // such prose, the passage at the location.
  std::optional<Place> paragraph_for(const Location& location, const std::string& citation) const;
  // "#id" of that paragraph, or nothing.
  std::string href(const Location& location, const std::string& citation) const;
  // The citation, or else the line, as a link to that paragraph.
  Html cite(const Location& location, const std::string& citation) const;
  // That paragraph, with the rest of its rule if the rule has several. Nothing if there is no prose.
  Html quote(const Location& location, const std::string& citation) const;

 private:
  std::optional<Place> prose_above(Place block) const;
  std::optional<Place> cited(const std::string& citation, Place from) const;
  Place start_of_rule(Place paragraph) const;

  std::string path_;
  std::size_t number_;
  std::vector<PassageFile> documents_;
  std::map<std::string, std::vector<Place>> numbered_;
};

// Lines `first` to `last` of a passage of rules, numbered, with those in `marked` picked out.
Html listing(const Passage& rules, int first, int last, const std::set<int>& marked);

}  // namespace ruleproof::html
