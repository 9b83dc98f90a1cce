// Follows the short numbers of a text, such as `II.` `C.` `5.` `a.`, with a stack of the lists that are open. A label
// continues an open list or begins a new one if it can; only when it can do neither is it held to be wrong.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "model/prose/numbering.h"

namespace ruleproof::text {
namespace {

constexpr int widest_short_gap = 3;
constexpr std::size_t deepest_outline = 12;
// How many labels ahead the next item of a list is sought.
constexpr std::size_t look_ahead = 40;
// No list under a rule is so long. A book that numbers its rules by hundreds is.
constexpr int first_hundred = 100;

struct OpenList {
  Form form;
  // Its latest item, and that item's rule.
  Part part;
  std::size_t rule = 0;
  // Not a list, but a rule with a full number, under which lists may stand.
  bool full = false;
  // Two of its items were in order, so it is no row of initials or of dice results.
  bool confirmed = false;
  // Its numbers hold in the whole text.
  bool of_chapters = false;
  // The label of each value.
  std::map<int, std::size_t> items;
  // Where the earlier lists that looked the same had got to. One of them may have been an outer list that goes on.
  std::vector<int> interrupted;
};

class OutlineWalk {
 public:
  explicit OutlineWalk(Numbering& numbering) : numbering_(numbering), labels_(numbering.layout.labels) {}

  void walk() {
    auto heading = numbering_.layout.headings.begin();
    for (index_ = 0; index_ < labels_.size(); ++index_) {
      Label& label = labels_[index_];
      for (; heading != numbering_.layout.headings.end() && heading->offset <= label.start; ++heading) {
        if (!heading->numbered && heading->level != guessed_level) close_under_heading(heading->level - 1);
      }
      if (label.standing == Standing::mention || label.standing == Standing::entry) continue;
      if (label.form.heading > 0) close_under_heading(label.form.heading);
      if (is_full(label.number)) {
        take_full(label);
      } else {
        label.standing = take_short(label) ? Standing::rule : Standing::mention;
      }
    }
  }

 private:
  void close_under_heading(int deepest) {
    while (!open_.empty() && (open_.back().form.heading == 0 || open_.back().form.heading > deepest)) open_.pop_back();
  }

  void close_full_rule() {
    open_.erase(std::find_if(open_.begin(), open_.end(), [](const OpenList& list) { return list.full; }), open_.end());
  }

  void take_full(const Label& label) {
    close_full_rule();
    const auto holds_it = [&](const OpenList& list) {
      if (list.form.heading > 0) return list.form.heading != label.form.heading;
      const bool capital = list.part.style == Style::upper || list.part.style == Style::upper_roman;
      return capital || (list.part.style == Style::arabic && list.part.value == label.number[0].value);
    };
    while (!open_.empty() && !holds_it(open_.back())) open_.pop_back();
    std::optional<std::size_t> parent;
    if (!numbering_.rules.empty()) parent = numbering_.rules.size() - 1;
    while (parent && (open_.empty() || *parent != open_.back().rule)) {
      const Rule& rule = numbering_.rules[*parent];
      const Label& above = labels_[rule.label];
      if ((is_full(above.number) || !rule.parent) && lies_under(label.number, above.number)) break;
      parent = rule.parent;
    }
    open_.push_back({.form = label.form, .rule = numbering_.rules.size(), .full = true});
    numbering_.rules.push_back({label.number, index_, parent});
    chapter_ = label.number[0].value;
  }

  // "2. Combat", just before 2.1.
  bool opens_chapter(const Label& label) const {
    if (label.number[0].style != Style::arabic || label.number[0].value == chapter_) return false;
    for (std::size_t next = index_ + 1; next < std::min(labels_.size(), index_ + look_ahead); ++next) {
      if (labels_[next].standing != Standing::rule) continue;
      const bool titled = has_bare_title(label) || label.form.bold || label.form.heading > 0;
      return titled && is_full(labels_[next].number) && shared_parts(labels_[next].number, label.number) == 1;
    }
    return false;
  }

  // The next label that could be an item of the same list, if it is under the same heading.
  const Label* next_alike(const Label& label, Style style) const {
    for (std::size_t next = index_ + 1; next < std::min(labels_.size(), index_ + look_ahead); ++next) {
      const Label& other = labels_[next];
      if (other.standing < Standing::likely || other.standing == Standing::entry) continue;
      if (label.form.heading == 0 && (other.form.heading > 0 || is_full(other.number))) break;
      if (!is_full(other.number) && value_as(other, style) > 0 && written_alike(label.form, other.form)) return &other;
    }
    return nullptr;
  }

  int next_value(const Label& label, Style style) const {
    const Label* next = next_alike(label, style);
    return next ? value_as(*next, style) : 0;
  }

  static int value_as(const Label& label, Style style) {
    for (const Part& part : readings_of(label.number[0])) {
      if (part.style == style) return part.value;
    }
    return 0;
  }

  // Numbers that are lined up on their right differ a little in their indent.
  static bool written_alike(const Form& a, const Form& b) {
    return a.heading == b.heading && a.word == b.word && std::abs(a.indent - b.indent) <= 2;
  }

  bool take_short(const Label& label) {
    const bool chapter = opens_chapter(label);
    if (chapter) close_full_rule();
    if (continue_list(label, true) || continue_list(label, false)) return true;
    if (label.standing == Standing::doubtful && !chapter) return false;
    const Part part = label.number[0];
    if (part.value == 1) return begin_list(label, chapter);
    if (label.standing != Standing::rule && !chapter) return false;
    if (break_list(label)) return true;
    // An excerpt, or a list that goes on after a heading, may begin anywhere.
    for (const Part& reading : readings_of(part)) {
      if (!chapter && label.form.heading == 0 && next_value(label, reading.style) != reading.value + 1) continue;
      const bool far_letter = reading.style == part.style && readings_of(part).size() > 1 && label.form.heading > 0;
      open_list(label, far_letter ? readings_of(part)[1] : reading);
      return true;
    }
    return false;
  }

  bool continue_list(const Label& label, bool exactly) {
    for (std::size_t depth = open_.size(); depth-- > 0;) {
      OpenList& list = open_[depth];
      if (list.full || !(exactly ? list.form == label.form : written_alike(list.form, label.form))) continue;
      const int value = value_as(label, list.part.style);
      const bool lettered = label.number.size() > 1 || labels_[numbering_.rules[list.rule].label].number.size() > 1;
      const bool resumed = !exactly && std::count(list.interrupted.begin(), list.interrupted.end(), value - 1) > 0;
      if (value != list.part.value + 1 && !(lettered && value == list.part.value) && !resumed) continue;
      // "… a roll of 4. Then", just before the true item 4.
      if (label.standing != Standing::rule && next_value(label, list.part.style) == value &&
          (label.standing == Standing::doubtful || !label.opens_line || !exactly)) {
        return false;
      }
      if (label.standing == Standing::doubtful && next_value(label, list.part.style) != value + 1) return false;
      list.confirmed = true;
      add_item(depth, label, value);
      return true;
    }
    return false;
  }

  bool begin_list(const Label& label, bool chapter) {
    const Part part = label.number[0];
    const int next = next_value(label, part.style);
    const Label* last = numbering_.rules.empty() ? nullptr : &labels_[numbering_.rules.back().label];
    const bool under_title = last && last + 1 == &label && has_bare_title(*last);
    const bool opens_outline = !last && part.style == Style::upper_roman;
    if (label.standing != Standing::rule && next != 2 && !under_title && !chapter && !opens_outline) return false;
    const auto same = std::find_if(open_.rbegin(), open_.rend(), [&](const OpenList& list) {
      return list.full || (list.form == label.form && list.part.style == part.style);
    });
    if (same == open_.rend() || same->full) {
      open_list(label, part);
      return true;
    }
    const auto depth = static_cast<std::size_t>(open_.rend() - same) - 1;
    const Label& first = labels_[numbering_.rules[same->rule].label];
    const bool twin_items = &first + 1 == &label && !first.has_body && !has_bare_title(first) &&
                            !has_bare_title(label) && (next == 2 || next == 3);
    if (same->items.size() == 1 && same->part.value == 1 && first.section == label.section &&
        first.number.size() == 1 && label.number.size() == 1 && (label.form.heading > 0 || twin_items)) {
      numbering_.repeats.push_back({same->items[1], index_});
    } else {
      if (same->interrupted.size() == deepest_outline) same->interrupted.erase(same->interrupted.begin() + 1);
      same->interrupted.push_back(same->part.value);
      same->items.clear();
      same->confirmed = false;
    }
    add_item(depth, label, 1);
    return true;
  }

  // Takes a label that is written as the items of an open list are, but repeats a number or jumps.
  bool break_list(const Label& label) {
    for (std::size_t depth = open_.size(); depth-- > 0;) {
      OpenList& list = open_[depth];
      if (list.full && label.form.heading == 0) return false;
      const int value = value_as(label, list.part.style);
      if (list.full || list.form != label.form || value == 0) continue;
      const int last = list.part.value;
      const bool repeated = list.items.contains(value);
      if (!repeated && (value < last || value - last - 1 > widest_short_gap)) continue;
      const std::size_t from = numbering_.rules[list.rule].label;
      const int next = next_value(label, list.part.style);
      const bool in_order = list.confirmed || next == value + 1 || (label.form.heading > 0 && list.items.contains(1));
      const bool certain = in_order && label.number.size() == 1 && label.topic == Topic::rules &&
                           (label.form.heading > 0 || labels_[from].section == label.section);
      if (certain && repeated && (value == last || next > last))
        numbering_.repeats.push_back({list.items[value], index_});
      add_item(depth, label, value);
      if (certain && !repeated && next != last + 1) note_jump(from, last, value);
      return true;
    }
    return false;
  }

  void note_jump(std::size_t from, int last, int value) {
    Jump jump{from, index_};
    Number number = numbering_.rules.back().number;
    for (int missing = last + 1; missing < value; ++missing) {
      number.back().value = missing;
      const bool lettered = number.back().style == Style::upper || number.back().style == Style::lower;
      if (!lettered || (missing != 9 && missing != 12 && missing != 15)) jump.missing.push_back(number);
    }
    if (!jump.missing.empty()) numbering_.jumps.push_back(std::move(jump));
  }

  void open_list(const Label& label, const Part& part) {
    const auto beside = [&](const OpenList& list) {
      return label.form.heading > 0 && list.form.heading == label.form.heading;
    };
    if (!open_.empty() && (open_.size() == deepest_outline || beside(open_.back()))) open_.pop_back();
    open_.push_back({.part = part});
    add_item(open_.size() - 1, label, part.value);
  }

  void add_item(std::size_t depth, const Label& label, int value) {
    open_.resize(depth + 1);
    OpenList& list = open_.back();
    list.form = label.form;
    list.part.value = value;
    list.items.emplace(value, index_);
    list.rule = numbering_.rules.size();
    Rule rule{.label = index_};
    Part part = list.part;
    if (depth > 0) {
      const OpenList& above = open_[depth - 1];
      rule.parent = above.rule;
      rule.number = numbering_.rules[above.rule].number;
      // Under "Part 2" or "Scenario 3", numbers stand alone.
      if (!above.full && names_a_part(above.form.word)) rule.number.clear();
      // So do those that full numbers go on from, as 100.1 does from the rule 100 of chapter 1.
      list.of_chapters = list.of_chapters || (!above.full && above.part.style == Style::arabic &&
                                              (value >= first_hundred || opens_chapter(label)));
      if (list.of_chapters) rule.number.clear();
      const bool bracketed = label.form.mark == '(' || label.form.mark == ')';
      const bool suffix =
          above.full && part.style == Style::lower && !bracketed && rule.number.back().style == Style::arabic;
      if (!rule.number.empty() && !suffix) part.joint = above.full || bracketed ? '(' : '.';
    }
    rule.number.push_back(part);
    rule.number.insert(rule.number.end(), label.number.begin() + 1, label.number.end());
    numbering_.rules.push_back(std::move(rule));
  }

  Numbering& numbering_;
  std::vector<Label>& labels_;
  std::size_t index_ = 0;
  std::vector<OpenList> open_;
  // The first part of the latest full number.
  int chapter_ = -1;
};

}  // namespace

void follow_outline(Numbering& numbering) { OutlineWalk(numbering).walk(); }

}  // namespace ruleproof::text
