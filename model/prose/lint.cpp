#include "model/prose/lint.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "import/characters.h"
#include "import/decode.h"
#include "model/base/words.h"
#include "model/prose/numbering.h"
#include "model/prose/references.h"
#include "model/prose/rule_index.h"

namespace ruleproof {
namespace {

using text::Label;
using text::Number;

// One finding shows no more places than this.
constexpr std::size_t most_related = 20;

// Gives locations in constant time, even in a text that is all one line.
class Locator {
 public:
  explicit Locator(const SourceFile& file) : file_(file) {
    for (std::size_t at = 0; at <= file.text.size(); at += stride) {
      characters_.push_back(at == 0 ? 0 : characters_.back() + count(at - stride, at));
    }
  }

  Location locate(std::size_t begin, std::size_t size) const {
    begin = std::min(begin, file_.text.size());
    const auto after = std::upper_bound(file_.line_starts.begin(), file_.line_starts.end(), begin);
    const auto line = static_cast<int>(after - file_.line_starts.begin());
    const int column = characters_before(begin) - characters_before(after[-1]) + 1;
    const std::size_t room = std::string_view(file_.text).substr(begin, size).find('\n');
    return {file_.path, line, column, line,
            column + static_cast<int>(std::min({size, room, file_.text.size() - begin}))};
  }

 private:
  static constexpr std::size_t stride = 1024;

  int count(std::size_t begin, std::size_t end) const {
    const std::string_view piece = std::string_view(file_.text).substr(begin, end - begin);
    return static_cast<int>(std::count_if(piece.begin(), piece.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
  }
  int characters_before(std::size_t at) const { return characters_[at / stride] + count(at / stride * stride, at); }

  const SourceFile& file_;
  std::vector<int> characters_;
};

struct LintedText {
  LintedText(const SourceFile& source, const Document* whole)
      : file(source),
        document(whole),
        prose(source.parts->prose),
        numbering(text::read_numbering(prose)),
        locator(whole && !whole->origins.empty() ? whole->original : source) {
    for (std::size_t at = file.text.find('\f'); at != std::string::npos; at = file.text.find('\f', at + 1)) {
      page_ends.push_back(at);
    }
  }

  const Label& label(std::size_t index) const { return numbering.layout.labels[index]; }

  // The whole number of the last rule that begins at or before a place.
  std::string number_at(std::size_t offset) const {
    const auto after = std::partition_point(numbering.rules.begin(), numbering.rules.end(),
                                            [&](const text::Rule& rule) { return label(rule.label).begin <= offset; });
    return after == numbering.rules.begin() ? "" : spelled(after[-1].number);
  }

  Location locate(std::size_t begin, std::size_t end) const {
    if (!document || document->origins.empty()) return locator.locate(begin, end - begin);
    const auto after = std::partition_point(document->origins.begin() + 1, document->origins.end(),
                                            [&](const Origin& origin) { return origin.offset <= begin; });
    return locator.locate(after[-1].original + begin - std::min<std::size_t>(begin, after[-1].offset), end - begin);
  }

  // The words from a place on, to the end of their line or as many as a message has room for.
  std::string words_from(std::size_t begin) const {
    constexpr std::size_t room = 70;
    std::string_view words = std::string_view(file.text).substr(begin, room + 1);
    words = words.substr(0, words.find_first_of("\n\f"));
    if (words.size() <= room) return std::string(text::trimmed(words));
    std::size_t end = words.rfind(' ') == std::string_view::npos ? room : words.rfind(' ');
    while (end > 0 && (words[end] & 0xC0) == 0x80) --end;
    return std::string(words.substr(0, end)) + " …";
  }

  std::string words_around(std::size_t at) const {
    std::size_t begin = at;
    for (std::size_t from = at; from > 0 && at - from < 45; --from) {
      if (text::is_one_of(file.text[from - 1], " \n\f")) begin = from;
      if (text::is_one_of(file.text[from - 1], "\n\f")) return words_from(begin);
    }
    return at < 45 ? words_from(0) : "… " + words_from(begin);
  }

  Related related(std::size_t index, std::string role) const {
    const Label& place = label(index);
    return {locate(place.begin, place.end), number_at(place.begin), std::move(role), words_from(place.start)};
  }

  const SourceFile& file;
  const Document* document;
  const text::Prose& prose;
  text::Numbering numbering;
  Locator locator;
  std::vector<std::size_t> page_ends;
};

class Linter {
 public:
  explicit Linter(std::string book) : book_(std::move(book)) {}

  // Returns how many rules it has.
  std::size_t add(const SourceFile& file, const Document* document = nullptr) {
    const LintedText& added = texts_.emplace_back(file, document);
    index_.add(added.prose.text, added.numbering);
    return added.numbering.rules.size();
  }

  std::vector<Finding> lint() {
    for (const LintedText& linted : texts_) {
      const auto first = static_cast<std::ptrdiff_t>(findings_.size());
      for (const text::Repeat& repeat : linted.numbering.repeats) report_repeat(linted, repeat);
      for (const text::Jump& jump : linted.numbering.jumps) report_jump(linted, jump);
      for (const text::Reference& reference : text::find_references(linted.prose.text, linted.numbering)) {
        if (index_.dangles(reference)) report_reference(linted, reference);
      }
      for (const Remark& remark : text::find_lost_references(linted.prose.text))
        report_remark(linted, Kind::stale_reference, remark);
      if (linted.document) {
        for (const Remark& remark : linted.document->stale_references)
          report_remark(linted, Kind::stale_reference, remark);
      }
      // In a converted text, a fence was only ever text.
      if (!linted.document || is_markdown_path(linted.file.path)) {
        for (const Remark& remark : linted.file.parts->unread) report_remark(linted, Kind::unread_block, remark);
      }
      std::stable_sort(findings_.begin() + first, findings_.end(), [](const Finding& a, const Finding& b) {
        return std::pair(a.location.line, a.location.column) < std::pair(b.location.line, b.location.column);
      });
      for (auto at = static_cast<std::size_t>(first); at < findings_.size(); ++at) by_id_[findings_[at].id] = at;
    }
    return std::move(findings_);
  }

 private:
  // Places that share an id are one finding. Returns nothing for any but the first.
  Finding* report(const LintedText& linted, Kind kind, const std::string& subject, std::size_t begin, std::size_t end) {
    const std::string id = fmt::format("{}:{}", info(kind).name, subject);
    const Location location = linted.locate(begin, end);
    const auto [known, fresh] = by_id_.emplace(id, findings_.size());
    if (!fresh) {
      std::vector<Related>& related = findings_[known->second].related;
      if (related.size() < most_related) {
        related.push_back({location, linted.number_at(begin), "also here", linted.words_around(begin)});
      }
      return nullptr;
    }
    Finding finding{.id = id, .kind = kind, .subject = subject, .book = book_};
    finding.citation = linted.number_at(begin);
    finding.location = location;
    finding.engine = Engine::lint;
    if (linted.document && linted.document->extracted) {
      const auto page =
          std::upper_bound(linted.page_ends.begin(), linted.page_ends.end(), begin) - linted.page_ends.begin();
      const std::string where = linted.page_ends.empty() ? "The text" : fmt::format("Page {}", page + 1);
      finding.notes.push_back(fmt::format("{} reads: {}", where, linted.words_around(begin)));
    }
    return &findings_.emplace_back(std::move(finding));
  }

  // Its subject is the rule that it stands in.
  void report_remark(const LintedText& linted, Kind kind, const Remark& remark) {
    const std::string number = linted.number_at(remark.offset);
    const std::size_t end = std::max(text::word_after(linted.file.text, remark.offset).end, remark.offset + 1);
    Finding* finding = report(linted, kind, number.empty() ? "start" : number, remark.offset, end);
    if (finding) finding->message = remark.message;
  }

  void report_repeat(const LintedText& linted, const text::Repeat& repeat) {
    const Label& again = linted.label(repeat.again);
    const std::string number = linted.number_at(again.begin);
    Finding* finding = report(linted, Kind::duplicate_number, number, again.begin, again.end);
    if (!finding) return;
    finding->message = fmt::format("the number {} is given to more than one rule", number);
    const Related& first = finding->related.emplace_back(linted.related(repeat.first, "first used here"));
    const bool has_lines = linted.document == nullptr || !linted.document->extracted;
    finding->notes.push_back(fmt::format(
        "It is first used {}: {}", has_lines ? fmt::format("on line {}", first.location.line) : "for", first.code));
  }

  // A label that was not believed, or a rule that is out of its place, shows that the writer did not lose the number.
  bool is_accounted_for(const LintedText& linted, const text::Jump& jump, const Number& missing) const {
    const bool full = is_full(linted.label(jump.to).number);
    if ((full || missing.size() == 1) && index_.holds(missing) && (full || linted.label(jump.to).form.heading > 0))
      return true;
    const std::string key = key_of(full ? without_end_zeros(missing) : Number{missing.back()});
    for (std::size_t between = jump.from + 1; between < jump.to; ++between) {
      const Label& label = linted.label(between);
      // "3-4. Rain", "1.2–1.5 (Reserved)"
      const text::Word joint = text::word_after(linted.prose.text, label.end);
      if (label.standing != text::Standing::rule && text::among(joint.text, " - – — , & / and or to ") &&
          text::is_digit(text::byte_at(text::word_after(linted.prose.text, joint.end).text, 0))) {
        return true;
      }
      if (key_of(without_end_zeros(label.number)) != key) continue;
      if (label.capital || (label.standing == text::Standing::rule && full) || (!full && label.form.mark != 0))
        return true;
    }
    return false;
  }

  void report_jump(const LintedText& linted, const text::Jump& jump) {
    std::vector<std::string> missing;
    for (const Number& number : jump.missing) {
      if (!is_accounted_for(linted, jump, number)) {
        missing.push_back(spelled(number));
      } else if (!index_.holds(number)) {
        return;
      }
    }
    const Label& to = linted.label(jump.to);
    if (missing.empty()) return;
    // A chapter's heading and its first rule both show that the chapter before is missing.
    const Number& first = jump.missing[0];
    if (is_full(to.number) && without_end_zeros(first).size() == 1 &&
        by_id_.contains("skipped-number:" + spelled(first[0])))
      return;
    Finding* finding = report(linted, Kind::skipped_number, missing[0], to.begin, to.end);
    if (!finding) return;
    finding->message =
        fmt::format("the numbering goes from {} to {}, with no {}", linted.number_at(linted.label(jump.from).begin),
                    finding->citation, listed(missing, "or"));
    finding->related.push_back(linted.related(jump.from, "the rule before"));
    if (const std::optional<std::size_t> damaged = find_damaged(linted, jump)) {
      finding->notes.push_back("Its number may be damaged here: " + linted.words_from(*damaged));
    }
  }

  // The missing number at the start of a sentence, without the mark that would make it a label.
  static std::optional<std::size_t> find_damaged(const LintedText& linted, const text::Jump& jump) {
    const Label& to = linted.label(jump.to);
    const std::string number = is_full(to.number) ? spelled(jump.missing[0]) : spelled(jump.missing[0].back());
    const std::string_view prose = std::string_view(linted.prose.text).substr(0, to.start);
    for (std::size_t at = prose.find(number, linted.label(jump.from).end); at != std::string_view::npos;
         at = prose.find(number, at + 1)) {
      const bool opens = text::is_one_of(prose[at - 1], " \n") && text::ends_sentence(prose.substr(0, at));
      if (opens && !text::character_at(prose, at + number.size()).in_word()) return at;
    }
    return std::nullopt;
  }

  void report_reference(const LintedText& linted, const text::Reference& reference) {
    const std::string number = spelled(reference.number);
    Finding* finding = report(linted, Kind::dangling_reference, number, reference.begin, reference.end);
    if (!finding) return;
    finding->message = fmt::format("this refers to {}, but no rule has that number", number);
    if (const text::RuleIndex::Target* target = index_.likely_target(reference.number)) {
      finding->message += fmt::format("; the likeliest is {}", spelled(target->number));
      finding->related.push_back(texts_[target->text].related(target->label, "may be meant"));
    }
  }

  std::string book_;
  std::vector<LintedText> texts_;
  text::RuleIndex index_;
  std::vector<Finding> findings_;
  std::unordered_map<std::string, std::size_t> by_id_;
};

}  // namespace

std::vector<Finding> lint_prose(const SourceFile& file) {
  Linter linter(file.path);
  if (file.markdown) linter.add(file);
  return linter.lint();
}

std::vector<Finding> lint_prose(const Sources& sources) {
  if (sources.files.empty()) return {};
  Linter linter(sources.files.begin()->path);
  for (const SourceFile& file : sources.files) {
    if (file.markdown) linter.add(file);
  }
  return linter.lint();
}

DocumentLint lint_document(const Document& document) {
  Linter linter(document.file.path);
  const std::size_t rules = linter.add(document.file, &document);
  return {linter.lint(), rules};
}

}  // namespace ruleproof
