// Follows the full numbers of a text, such as 3.1.2. A label that is in doubt is believed only where it continues the
// numbering, so doubt can hide a finding but cannot make one.
#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "import/characters.h"
#include "model/prose/numbering.h"
#include "platform/stop.h"

namespace ruleproof::text {
namespace {

// A wider gap is room left on purpose.
constexpr int widest_full_gap = 6;

using Indexes = std::vector<std::size_t>;

bool has_two_digit_case(const Number& number) {
  return number.size() >= 2 && number[1].style == Style::arabic && number[1].value > 10 && number[1].width == 0 &&
         (number.size() == 2 || number[2].style != Style::arabic);
}

// Many wargames number the cases under 5.1 as 5.11 and 5.12, and then go on to 5.2.
void split_decimal_cases(std::vector<Label>& labels, const Indexes& full) {
  int evidence = 0;
  for (std::size_t at = 1; at < full.size(); ++at) {
    const Number& last = labels[full[at - 1]].number;
    const Number& next = labels[full[at]].number;
    if (shared_parts(last, next) != 1 || last.size() != 2 || next.size() != 2) continue;
    if (last[1].value > 0 && next[1].value == last[1].value * 10 + 1) ++evidence;
    if (last[1].value == 9 && next[1].value == 10) --evidence;
  }
  if (evidence <= 0) return;
  for (const std::size_t index : full) {
    Number& number = labels[index].number;
    if (!has_two_digit_case(number)) continue;
    Number digits;
    for (const char digit : spelled(number[1]))
      digits.push_back({.value = digit - '0', .joint = digits.empty() ? '.' : '\0'});
    number.insert(number.erase(number.begin() + 1), digits.begin(), digits.end());
  }
}

// "(4.3)" at the start of a line is a reference, in a text whose rules have no brackets.
void doubt_odd_marks(std::vector<Label>& labels, const Indexes& full) {
  std::map<char, std::size_t> counts;
  for (const std::size_t index : full) ++counts[labels[index].form.mark];
  for (const std::size_t index : full) {
    Label& label = labels[index];
    if (label.form.mark == 0 || label.form.heading > 0 || counts[label.form.mark] * 2 > full.size()) continue;
    if (label.form.mark == '(' || label.form.mark == '[' || !(label.opens_paragraph || label.form.bold)) {
      label.standing = std::min(label.standing, Standing::likely);
    }
  }
}

// Where most rules begin with a small letter, one that does is in no doubt for that.
void trust_small_letters(std::vector<Label>& labels, const Indexes& full) {
  const auto small = [&](std::size_t index) {
    const Label& label = labels[index];
    return label.standing == Standing::likely && label.opens_paragraph && !label.form.in_table &&
           character_at(label.title, 0).type == Class::small;
  };
  if (static_cast<std::size_t>(std::count_if(full.begin(), full.end(), small)) * 2 <= full.size()) return;
  for (const std::size_t index : full) {
    if (small(index)) labels[index].standing = Standing::rule;
  }
}

Indexes believed_labels(std::vector<Label>& labels, const Indexes& full) {
  std::unordered_set<std::string> taken;
  for (const std::size_t index : full) {
    if (labels[index].standing == Standing::rule) taken.insert(key_of(labels[index].number));
  }
  Indexes believed;
  for (std::size_t at = 0; at < full.size(); ++at) {
    Label& label = labels[full[at]];
    const Label* last = believed.empty() ? nullptr : &labels[believed.back()];
    const Label* next = at + 1 < full.size() ? &labels[full[at + 1]] : nullptr;
    if (label.standing != Standing::rule) {
      const bool due = last && follows(last->number, label.number);
      const bool leads_on =
          next && follows(label.number, next->number) && (!last || comes_before(last->number, label.number));
      const bool alike = last && last->form.mark == label.form.mark && last->capital == label.capital;
      const bool likely = label.standing == Standing::likely;
      // A column of figures repeats itself freely, so a table must show that it counts.
      const bool counts = !label.form.in_table ||
                          (last && next && next->form.in_table && follows(label.number, next->number)) ||
                          (believed.size() > 1 && labels[believed.end()[-2]].form.in_table);
      const bool again = likely && counts && !(label.form.in_table && has_bare_title(label)) && alike &&
                         last->form == label.form && last->opens_line == label.opens_line &&
                         (label.capital || label.opens_paragraph == last->opens_paragraph || believed.size() == 1) &&
                         key_of(last->number) == key_of(label.number);
      const bool fits = likely ? due || leads_on : label.capital && ((due && alike) || leads_on);
      label.standing =
          again || (fits && taken.insert(key_of(label.number)).second) ? Standing::rule : Standing::mention;
    }
    if (label.standing == Standing::rule) believed.push_back(full[at]);
  }
  return believed;
}

// A text may open with the rules that have changed, under any heading or none. They are picked from here and there, and
// then the numbering begins in earnest and passes most of them again.
Indexes without_opening_changes(std::vector<Label>& labels, Indexes believed) {
  const auto number = [&](std::size_t at) -> const Number& { return labels[believed[at]].number; };
  if (believed.empty()) return believed;
  std::size_t begin = 1;
  std::size_t in_order = 0;
  for (;
       begin < believed.size() && !(opens_its_chapter(number(begin)) && comes_before(number(begin), number(begin - 1)));
       ++begin) {
    in_order += follows(number(begin - 1), number(begin)) ? 1 : 0;
  }
  if (begin * 2 >= believed.size() || in_order * 2 >= begin || !follows(number(begin), number(begin + 1)))
    return believed;
  std::unordered_set<std::string> later;
  for (std::size_t at = begin; at < believed.size(); ++at) later.insert(key_of(number(at)));
  std::size_t repeated = 0;
  for (std::size_t at = 0; at < begin; ++at) repeated += later.count(key_of(number(at)));
  if (repeated * 2 < begin) return believed;
  for (std::size_t at = 0; at < begin; ++at) labels[believed[at]].standing = Standing::mention;
  return {believed.begin() + static_cast<std::ptrdiff_t>(begin), believed.end()};
}

std::vector<Number> numbers_between(const Number& last, const Number& next) {
  if (!comes_before(last, next) || follows(last, next)) return {};
  std::size_t place = shared_parts(last, next);
  int from = 1;
  if (place < last.size() && last[place].style != next[place].style) return {};
  if (place < last.size() && next[place].value > last[place].value + 1) {
    from = last[place].value + 1;
  } else {
    if (place < last.size()) ++place;
    while (place < next.size() && next[place].value <= 1) ++place;
    if (place == next.size()) return {};
  }
  const int to = next[place].value;
  const bool round =
      to - from > 1 && ((to >= 10 && to % 10 <= 1) || (to % 5 == 0 && from % 5 == 1 && to - from == 4 && from > 1));
  if (to - from > (place == 0 ? 1 : widest_full_gap) || round) return {};
  std::vector<Number> missing;
  for (int value = from; value < to; ++value) {
    Number number(next.begin(), next.begin() + static_cast<std::ptrdiff_t>(place + 1));
    number[place].value = value;
    // Letters that look like digits are often left out.
    const bool digit_like = number[place].style != Style::arabic && (value == 9 || value == 12 || value == 15);
    // Where every number has three parts, the one after 19.1.2 is 19.2.0.
    if (place + 1 < next.size() && next.back().value == 0) {
      for (std::size_t rest = place + 1; rest < next.size(); ++rest)
        number.push_back({Style::arabic, 0, '.', next[rest].width});
    }
    if (!digit_like) missing.push_back(std::move(number));
  }
  return missing;
}

class FullNumberWalk {
 public:
  FullNumberWalk(Numbering& numbering, Indexes believed)
      : numbering_(numbering), labels_(numbering.layout.labels), believed_(std::move(believed)) {}

  void walk() {
    for (std::size_t at = 0; at < believed_.size(); ++at) {
      if (last_ && !comes_before(number(*last_), number(at))) {
        if (restarts(at, *last_)) {
          seen_.clear();
          last_.reset();
        } else if (const std::size_t end = end_of_quotes(at, *last_); end > at) {
          for (; at < end; ++at) labels_[believed_[at]].standing = Standing::entry;
          --at;
          continue;
        }
      }
      take(at);
    }
  }

 private:
  const Label& label(std::size_t at) const { return labels_[believed_[at]]; }
  const Number& number(std::size_t at) const { return label(at).number; }

  // A second set of rules, with numbers of its own, begins at 1 and does not go back to the first set's numbering.
  bool restarts(std::size_t at, std::size_t last) const {
    if (!opens_its_chapter(number(at))) return false;
    if (number(at)[0].value > 1) return chapters_restart(at, last);
    const bool has_next = at + 1 < believed_.size();
    if (has_next && !follows(number(at), number(at + 1))) return false;
    bool new_part = label(at).section != label(last).section;
    for (std::size_t between = believed_[last] + 1; between < believed_[at]; ++between) {
      const Label& other = labels_[between];
      if (other.standing != Standing::rule) continue;
      const Style style = other.number[0].style;
      if (style == Style::upper || style == Style::upper_roman) new_part = true;
      if (style == Style::arabic && other.form.heading > 0 && other.form.word.empty())
        new_part = other.number[0].value == 1;
    }
    const bool goes_on_afresh = has_next && !comes_before(number(last), number(at + 1));
    if (new_part) return goes_on_afresh || !has_next || !follows(number(last), number(at + 1));
    const bool goes_on_further = at + 2 < believed_.size() && !comes_before(number(last), number(at + 2));
    return goes_on_afresh && goes_on_further && number(last)[0].value > 1;
  }

  // An appendix may count its chapters from 1 again, and have no full numbers in the first of them.
  bool chapters_restart(std::size_t at, std::size_t last) const {
    int due = 1;
    for (std::size_t between = believed_[last] + 1; between < believed_[at]; ++between) {
      if (labels_[between].form.heading > 0 && labels_[between].number[0].value == due) ++due;
    }
    return due > number(at)[0].value;
  }

  // A section of its own that holds nothing but earlier numbers, and not merely of this chapter, is about those rules.
  std::size_t end_of_quotes(std::size_t at, std::size_t last) const {
    if (label(at).section == label(last).section) return at;
    bool other_chapter = false;
    std::size_t end = at;
    for (; end < believed_.size() && label(end).section == label(at).section; ++end) {
      if (!seen_.contains(key_of(number(end)))) return at;
      other_chapter = other_chapter || shared_parts(number(end), number(last)) == 0;
    }
    return other_chapter && end - at >= 2 ? end : at;
  }

  void take(std::size_t at) {
    stop_point();
    const auto [first, fresh] = seen_.emplace(key_of(number(at)), believed_[at]);
    if (!fresh) numbering_.repeats.push_back({first->second, believed_[at]});
    if (last_ && label(at).topic == Topic::rules) note_jump(*last_, at);
    last_ = at;
  }

  void note_jump(std::size_t last, std::size_t at) {
    // A stray number, after which the numbering goes on as if it were not there.
    if (at + 1 < believed_.size() && follows(number(last), number(at + 1))) return;
    std::vector<Number> missing = numbers_between(number(last), number(at));
    // An excerpt may hold any chapters.
    if (missing.empty() || (shared_parts(number(last), number(at)) == 0 && number(0)[0].value > 1 &&
                            shared_parts(missing[0], number(at)) == 0)) {
      return;
    }
    numbering_.jumps.push_back({believed_[last], believed_[at], std::move(missing)});
  }

  Numbering& numbering_;
  std::vector<Label>& labels_;
  Indexes believed_;
  // The first label of each number since the numbering last began.
  std::unordered_map<std::string, std::size_t> seen_;
  std::optional<std::size_t> last_;
};

}  // namespace

void follow_full_numbers(Numbering& numbering) {
  std::vector<Label>& labels = numbering.layout.labels;
  Indexes full;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const Standing standing = labels[index].standing;
    if (is_full(labels[index].number) && standing != Standing::mention && standing != Standing::entry)
      full.push_back(index);
  }
  split_decimal_cases(labels, full);
  trust_small_letters(labels, full);
  doubt_odd_marks(labels, full);
  FullNumberWalk(numbering, without_opening_changes(labels, believed_labels(labels, full))).walk();
}

}  // namespace ruleproof::text
