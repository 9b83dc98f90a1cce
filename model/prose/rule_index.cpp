#include "model/prose/rule_index.h"

#include <algorithm>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

std::string digits_of(const Number& number) {
  std::string digits = key_of(number);
  std::erase(digits, '.');
  return digits;
}

Number first_parts(const Number& number, std::size_t count) {
  return {number.begin(), number.begin() + static_cast<std::ptrdiff_t>(count)};
}

// Whether a rule's text has "(c)", "c)" or "c." in it, as a list within a paragraph does.
bool runs_in(std::string_view words, const Part& part) {
  const std::string item = spelled(part);
  words = words.substr(0, 10'000);
  for (std::size_t at = words.find(item); at != std::string_view::npos; at = words.find(item, at + 1)) {
    const std::size_t begin = at > 0 && words[at - 1] == '(' ? at - 1 : at;
    if (character_before(words, begin).type == Class::space && is_one_of(byte_at(words, at + item.size()), ")."))
      return true;
  }
  return false;
}

}  // namespace

void RuleIndex::add(std::string_view prose, const Numbering& numbering) {
  const std::vector<Label>& labels = numbering.layout.labels;
  for (std::size_t index = 0; index < numbering.rules.size(); ++index) {
    const Rule& rule = numbering.rules[index];
    const Label& label = labels[rule.label];
    const bool last = index + 1 == numbering.rules.size();
    const std::size_t end = last ? prose.size() : labels[numbering.rules[index + 1].label].start;
    const std::string_view words = prose.substr(label.end, end - std::min(end, label.end));
    const Target target{rule.number, texts_, rule.label};
    add_path(rule.number, target, words);
    most_parts_ = std::max(most_parts_, rule.number.size());
    const bool full = is_full(label.number);
    if (rule.number.size() > 1) by_digits_.emplace(digits_of(rule.number), target);
    if (full || (rule.number.size() > 1 && rule.number[0].style != Style::arabic)) {
      Number& lowest = chapters_.emplace(spelled(rule.number[0]), rule.number).first->second;
      if (comes_before(rule.number, lowest)) lowest = rule.number;
    }
    // Within part II, "C.5" is short for II.C.5.
    if (!full && rule.number.size() > 1 && rule.number[0].style != Style::arabic) {
      add_path({rule.number.begin() + 1, rule.number.end()}, std::nullopt, words);
      if (rule.number.size() > 2 && rule.number[1].style != Style::arabic) {
        chapters_.emplace(spelled(rule.number[1]), Number{rule.number[1]});
      }
    }
  }
  ++texts_;
}

void RuleIndex::add_path(const Number& number, std::optional<Target> target, std::string_view words) {
  const Number path = without_end_zeros(number);
  for (std::size_t count = 1; count < path.size(); ++count) {
    Entry& above = entries_[key_of(first_parts(path, count))];
    (path[count].style == Style::arabic ? above.has_numbered_rules : above.has_lettered_rules) = true;
  }
  Entry& entry = entries_[key_of(path)];
  if (entry.target) return;
  entry.target = std::move(target);
  entry.words = words;
}

const RuleIndex::Entry* RuleIndex::find(const Number& number) const {
  const auto found = entries_.find(key_of(without_end_zeros(number)));
  return found == entries_.end() ? nullptr : &found->second;
}

bool RuleIndex::holds(const Number& number) const { return find(number) != nullptr; }

bool RuleIndex::dangles(const Reference& reference) const {
  const Number& number = reference.number;
  const auto chapter = chapters_.find(spelled(number[0]));
  if (chapter == chapters_.end() || holds(number)) return false;
  // An excerpt may begin in the middle of a chapter.
  const Number& first = chapter->second;
  if (!opens_its_chapter(first) && comes_before(number, first)) return false;
  std::size_t held = number.size() - 1;
  while (held > 1 && !holds(first_parts(number, held))) --held;
  const Entry* above = find(first_parts(number, held));
  if (!above) return false;
  const Part& wanting = number[held];
  // "3.1b" may mean the second bullet or sentence of 3.1, if that has no lettered rules to mean.
  if (wanting.style != Style::arabic || wanting.joint == '(') {
    const bool has_such = wanting.style == Style::arabic ? above->has_numbered_rules : above->has_lettered_rules;
    return has_such && !runs_in(above->words, wanting);
  }
  if (reference.announced) return !(held > 1 && !above->has_numbered_rules && runs_in(above->words, wanting));
  return number.size() <= most_parts_ && likely_target(number) != nullptr;
}

const RuleIndex::Target* RuleIndex::target_with_digits(const std::string& digits) const {
  const auto found = by_digits_.find(digits);
  return found == by_digits_.end() ? nullptr : &found->second;
}

// The slips are tried from the most telling to the least: a misplaced dot, two digits swapped, a digit typed twice, a
// neighbour that has gone, and a digit too many.
const RuleIndex::Target* RuleIndex::likely_target(const Number& number) const {
  const std::string digits = digits_of(number);
  if (const Target* target = target_with_digits(digits)) return target;
  const std::size_t chapter = spelled(number[0]).size();
  for (std::size_t at = chapter; at + 1 < digits.size(); ++at) {
    std::string slip = digits;
    std::swap(slip[at], slip[at + 1]);
    if (slip == digits) slip.erase(at, 1);
    if (const Target* target = target_with_digits(slip)) return target;
  }
  for (const int step : {-1, 1, -2, 2, -3}) {
    Number neighbour = without_end_zeros(number);
    neighbour.back().value += step;
    const Entry* entry = neighbour.back().value > 0 ? find(neighbour) : nullptr;
    if (entry && entry->target) return &*entry->target;
  }
  for (std::size_t at = digits.size(); at-- > chapter && digits.size() > chapter + 1;) {
    if (const Target* target = target_with_digits(std::string(digits).erase(at, 1))) return target;
  }
  // The last rule before it.
  Number earlier = without_end_zeros(number);
  for (int step = 0; step < 9 && --earlier.back().value > 0; ++step) {
    const Entry* entry = find(earlier);
    if (entry && entry->target) return &*entry->target;
  }
  return nullptr;
}

}  // namespace ruleproof::text
