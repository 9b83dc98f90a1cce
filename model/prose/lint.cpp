#include "model/prose/lint.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "import/characters.h"
#include "import/decode.h"
#include "model/base/words.h"
#include "model/prose/numbering.h"
#include "model/prose/placed_text.h"
#include "model/prose/references.h"
#include "model/prose/rule_index.h"

namespace ruleproof {
namespace {

using text::Label;
using text::Number;
using text::PlacedText;

// One finding shows no more places than this.
constexpr std::size_t most_related = 20;

class Linter {
 public:
  explicit Linter(std::string book) : book_(std::move(book)) {}

  // Returns how many rules it has.
  std::size_t add(const SourceFile& file, const Document* document = nullptr) {
    const PlacedText& added = texts_.emplace_back(file, document);
    index_.add(added.prose.text, added.numbering);
    return added.numbering.rules.size();
  }

  std::vector<Finding> lint() {
    for (const PlacedText& linted : texts_) {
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
  Finding* report(const PlacedText& linted, Kind kind, const std::string& subject, std::size_t begin, std::size_t end) {
    const std::string id = fmt::format("{}:{}", info(kind).name, subject);
    const auto [known, fresh] = by_id_.emplace(id, findings_.size());
    if (!fresh) {
      std::vector<Related>& related = findings_[known->second].related;
      if (related.size() < most_related) {
        related.push_back(
            {linted.locate(begin, end), linted.number_at(begin), "also here", linted.words_around(begin)});
      }
      return nullptr;
    }
    Finding finding = linted.finding_at(kind, subject, begin, end);
    finding.book = book_;
    return &findings_.emplace_back(std::move(finding));
  }

  // Its subject is the rule that it stands in.
  void report_remark(const PlacedText& linted, Kind kind, const Remark& remark) {
    const std::string number = linted.number_at(remark.offset);
    const std::size_t end = std::max(text::word_after(linted.file.text, remark.offset).end, remark.offset + 1);
    Finding* finding = report(linted, kind, number.empty() ? "start" : number, remark.offset, end);
    if (finding) finding->message = remark.message;
  }

  // On an errata sheet, the number of another file's rule only says which rule is meant.
  bool amends(const PlacedText& linted, const std::string& number) const {
    return linted.file.has_errata && std::ranges::any_of(texts_, [&](const PlacedText& other) {
             return &other != &linted && std::ranges::count(other.file.numbers, number, &NumberedRule::number) > 0;
           });
  }

  void report_repeat(const PlacedText& linted, const text::Repeat& repeat) {
    const Label& again = linted.label(repeat.again);
    const std::string number = linted.number_at(again.begin);
    if (amends(linted, number) || linted.file.is_struck_prose(again.begin) ||
        linted.file.is_struck_prose(linted.label(repeat.first).begin))
      return;
    Finding* finding = report(linted, Kind::duplicate_number, number, again.begin, again.end);
    if (!finding) return;
    finding->message = fmt::format("the number {} is given to more than one rule", number);
    const Related& first = finding->related.emplace_back(linted.related(repeat.first, "first used here"));
    const bool has_lines = linted.document == nullptr || !linted.document->extracted;
    finding->notes.push_back(fmt::format(
        "It is first used {}: {}", has_lines ? fmt::format("on line {}", first.location.line) : "for", first.code));
  }

  // A label that was not believed, or a rule that is out of its place, shows that the writer did not lose the number.
  bool is_accounted_for(const PlacedText& linted, const text::Jump& jump, const Number& missing) const {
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

  void report_jump(const PlacedText& linted, const text::Jump& jump) {
    std::vector<std::string> missing;
    for (const Number& number : jump.missing) {
      if (!is_accounted_for(linted, jump, number)) {
        missing.push_back(spelled(number));
      } else if (!index_.holds(number)) {
        return;
      }
    }
    const Label& to = linted.label(jump.to);
    if (missing.empty() || amends(linted, linted.number_at(to.begin))) return;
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
  static std::optional<std::size_t> find_damaged(const PlacedText& linted, const text::Jump& jump) {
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

  void report_reference(const PlacedText& linted, const text::Reference& reference) {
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
  std::vector<PlacedText> texts_;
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
