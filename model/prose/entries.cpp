#include "model/prose/entries.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

bool may_be_rule(const Label& label) { return label.standing == Standing::likely || label.standing == Standing::rule; }

// Dots or a wide space, and then a page number.
bool leads_to_page(std::string_view title) {
  const std::size_t digits = title.find_last_not_of("0123456789") + 1;
  if (digits == title.size() || digits == 0 || title.size() > 200) return false;
  const std::string_view before = trimmed(title.substr(0, digits));
  return before.ends_with("...") || before.ends_with(". . .") || before.ends_with("…") || before.ends_with("___");
}

// The title's first words, without any page number.
std::string title_words(const Label& label) {
  std::string words = first_words(label.title.substr(0, label.title.find("](")), 6);
  while (!words.empty() && (is_digit(words.back()) || words.back() == ' ')) words.pop_back();
  return words + ' ';
}

bool same_title(const std::string& a, const std::string& b) {
  return a.size() > 1 && b.size() > 1 && (a.starts_with(b) || b.starts_with(a));
}

class EntryMarker {
 public:
  EntryMarker(std::string_view prose, Layout& layout) : prose_(prose), layout_(layout) {
    for (Label& label : layout.labels) {
      if (may_be_rule(label) && leads_to_page(label.title)) label.standing = Standing::entry;
      if (!may_be_rule(label)) continue;
      Item item{&label, key_of(without_end_zeros(label.number)), title_words(label)};
      // Short numbers repeat all the time, so only the title tells one from another.
      if (!is_full(label.number)) {
        item.key += ' ' + item.title.substr(0, item.title.find(' '));
      }
      namesakes_[item.key].push_back(items_.size());
      items_.push_back(std::move(item));
    }
  }

  void mark() {
    mark_listings();
    end_guessed_topics();
    mark_by_topic();
    for (std::size_t index = 0; index < items_.size(); ++index) {
      if (is_full(items_[index].label->number) && (stands_alone(index) || repeats_a_title(index))) demote(index);
    }
  }

 private:
  struct Item {
    Label* label;
    std::string key;
    std::string title;
  };
  struct Run {
    std::size_t begin;
    std::size_t end;
  };

  void demote(std::size_t index) { items_[index].label->standing = Standing::entry; }

  // The others with the same number that may still be rules. Only the nearest are looked at, which bounds the work.
  std::vector<std::size_t> namesakes(std::size_t index) const {
    constexpr std::ptrdiff_t reach = 8;
    const std::vector<std::size_t>& all = namesakes_.at(items_[index].key);
    const auto own = std::lower_bound(all.begin(), all.end(), index);
    std::vector<std::size_t> others;
    std::copy_if(own - std::min(reach, own - all.begin()), own + std::min(reach, all.end() - own),
                 std::back_inserter(others),
                 [&](std::size_t other) { return other != index && may_be_rule(*items_[other].label); });
    return others;
  }

  // Titles with no text between them, and no number twice.
  std::vector<Run> runs_of_titles() const {
    const auto listable = [&](std::size_t index) {
      const Label& label = *items_[index].label;
      return label.form.heading == 0 && (has_bare_title(label) || label.topic == Topic::contents);
    };
    std::vector<Run> runs;
    for (std::size_t begin = 0; begin < items_.size();) {
      std::unordered_set<std::string_view> keys;
      std::size_t end = begin;
      while (end < items_.size() && listable(end) && items_[end].label->topic == items_[begin].label->topic &&
             keys.insert(items_[end].key).second) {
        if (items_[end++].label->has_body) break;
      }
      if (end - begin >= 2) runs.push_back({begin, end});
      begin = std::max(end, begin + 1);
    }
    return runs;
  }

  // A heading and its first sub-heading are such a run too, but the contents are a longer one, and so go first.
  void mark_listings() {
    std::vector<Run> runs = runs_of_titles();
    const auto rank = [&](Run run) {
      return std::pair(items_[run.begin].label->topic == Topic::index, run.end - run.begin);
    };
    std::stable_sort(runs.begin(), runs.end(), [&](Run a, Run b) { return rank(a) > rank(b); });
    for (const Run run : runs) {
      if (!is_listing(run)) continue;
      bool fell_back = false;
      for (std::size_t index = run.begin; index < run.end; ++index) {
        const Label& label = *items_[index].label;
        fell_back =
            fell_back || (index > run.begin && label.number[0].value < items_[index - 1].label->number[0].value);
        if (!namesakes(index).empty() || !(fell_back || label.has_body)) demote(index);
      }
    }
  }

  bool is_listing(Run run) const {
    std::size_t repeated = 0;
    std::size_t titled = 0;
    std::size_t paged = 0;
    std::size_t full = 0;
    for (std::size_t index = run.begin; index < run.end; ++index) {
      const Item& item = items_[index];
      const std::vector<std::size_t> others = namesakes(index);
      const auto confirms = [&](std::size_t other) {
        // Two phases may have steps of the same names; the contents name something that has text under it.
        const Label& label = *items_[other].label;
        return same_title(item.title, items_[other].title) &&
               (is_full(label.number) || label.has_body || label.form.heading > 0 ||
                item.label->topic == Topic::contents);
      };
      repeated += others.empty() ? 0 : 1;
      titled += std::any_of(others.begin(), others.end(), confirms) ? 1 : 0;
      paged += !others.empty() && !item.label->title.empty() && is_digit(item.label->title.back()) ? 1 : 0;
      full += is_full(item.label->number) ? 1 : 0;
    }
    const std::size_t half = (run.end - run.begin) / 2;
    const Label& first = *items_[run.begin].label;
    const bool chapters = first.number[0].value != items_[run.end - 1].label->number[0].value;
    // The contents of an excerpt list more than it holds.
    if (first.topic == Topic::contents && titled >= 2) return true;
    return titled > half || paged > half ||
           (repeated > half && (first.topic == Topic::contents || (chapters && full > half)));
  }

  // For each item of a history: whether the rules begin with it. They do where a chapter opens, goes on in order, and
  // is below all the numbers that follow; a history of versions 1.0 and 1.1 does the same, but straight after its
  // heading.
  std::vector<bool> find_first_rules() const {
    std::vector<bool> first(items_.size());
    const Label* next = nullptr;
    const Label* lowest = nullptr;
    for (std::size_t index = items_.size(); index-- > 0;) {
      const Label& label = *items_[index].label;
      if (label.topic != Topic::history) next = lowest = nullptr;
      if (label.topic != Topic::history || !is_full(label.number)) continue;
      if (!lowest || comes_before(label.number, lowest->number)) {
        const auto heading = std::ranges::lower_bound(layout_.headings, label.start, {}, &Heading::offset);
        const std::size_t from = heading == layout_.headings.begin() ? 0 : line_end(prose_, heading[-1].offset);
        first[index] = next && opens_its_chapter(label.number) && follows(label.number, next->number) &&
                       from < label.start && !trimmed(prose_.substr(from, label.start - from), " \n=-").empty();
        lowest = &label;
      }
      next = &label;
    }
    return first;
  }

  // Plain text does not show where a section ends, but the rules have gone on once their numbering does.
  void end_guessed_topics() {
    const Label* last_rule = nullptr;
    const Label* last = nullptr;
    std::size_t next_heading = 0;
    bool guessed = false;
    bool ended = false;
    const std::vector<bool> first_rules = find_first_rules();
    for (std::size_t index = 0; index < items_.size(); ++index) {
      Label& label = *items_[index].label;
      for (; next_heading < layout_.headings.size() && layout_.headings[next_heading].offset < label.start;
           ++next_heading) {
        guessed = layout_.headings[next_heading].level == guessed_level;
        ended = false;
        last = nullptr;
      }
      if (may_be_rule(label) && is_full(label.number)) {
        // A history that counts down falls back at every line.
        const bool rises = index + 1 == items_.size() || !is_full(items_[index + 1].label->number) ||
                           comes_before(label.number, items_[index + 1].label->number);
        const bool begins =
            !last_rule && rises && label.number[0].value <= 1 &&
            ((has_bare_title(label) && label.has_body) || (last && !comes_before(last->number, label.number)));
        ended = ended || (guessed && (begins || (last_rule && follows(last_rule->number, label.number))));
        ended =
            ended || (label.topic == Topic::commentary && last_rule && comes_before(last_rule->number, label.number));
        ended = ended || (!last_rule && first_rules[index]);
        last = &label;
      }
      // A rule's own heading is no part of the history above it either, whatever its level.
      if (ended && label.topic == Topic::history && next_heading < layout_.headings.size() &&
          layout_.headings[next_heading].offset == label.start) {
        layout_.headings[next_heading++].topic = Topic::rules;
      }
      if (ended || label.topic == Topic::contents) label.topic = Topic::rules;
      if (may_be_rule(label) && is_full(label.number) && label.topic == Topic::rules) last_rule = &label;
    }
  }

  void mark_by_topic() {
    std::unordered_set<std::string> ruled;
    for (const Item& item : items_) {
      if (may_be_rule(*item.label) && item.label->topic == Topic::rules) ruled.insert(key_of(item.label->number));
    }
    for (const Item& item : items_) {
      Label& label = *item.label;
      // With no rules to comment on, these are the rules.
      if (label.topic == Topic::commentary && ruled.empty()) label.topic = Topic::rules;
      if (label.topic == Topic::rules || !may_be_rule(label)) continue;
      if (label.topic != Topic::commentary || (is_full(label.number) && ruled.contains(key_of(label.number)))) {
        label.standing = Standing::entry;
      }
    }
  }

  // How much a label looks like the place where its rule stands.
  int weight(std::size_t index) const {
    const Label& label = *items_[index].label;
    const bool fits_before = index == 0 || follows(items_[index - 1].label->number, label.number);
    const bool fits_after = index + 1 == items_.size() || follows(label.number, items_[index + 1].label->number);
    return (label.form.heading > 0 ? 4 : 0) + (fits_before ? 2 : 0) + (fits_after ? 1 : 0) +
           (label.has_body || !has_bare_title(label) ? 1 : 0) - (at_page_edge(label) ? 3 : 0);
  }

  bool at_page_edge(const Label& label) const {
    const std::size_t from = label.begin - std::min<std::size_t>(label.begin, 20);
    return prose_.substr(from, 40 + label.title.size()).find('\f') != std::string_view::npos;
  }

  // Whether it is in sequence with a neighbour whose number is used elsewhere too.
  bool is_among_repeats(std::size_t index) const {
    const auto number = [&](std::size_t of) -> const Number& { return items_[of].label->number; };
    return (index + 1 < items_.size() && follows(number(index), number(index + 1)) && !namesakes(index + 1).empty()) ||
           (index > 0 && follows(number(index - 1), number(index)) && !namesakes(index - 1).empty());
  }

  // A number with no words of its own, as in an index or a table that has lost its shape, while its rule is elsewhere.
  bool stands_alone(std::size_t index) const {
    const auto has_words = [&](std::size_t of) {
      return !items_[of].label->title.empty() || items_[of].label->has_body;
    };
    return may_be_rule(*items_[index].label) && !has_words(index) && std::ranges::any_of(namesakes(index), has_words);
  }

  // A running head, a heading that is continued, or a line that points to a rule by its number and title.
  bool repeats_a_title(std::size_t index) const {
    const Item& item = items_[index];
    const Label& label = *item.label;
    if (!may_be_rule(label)) return false;
    const std::vector<std::size_t> others = namesakes(index);
    return std::any_of(others.begin(), others.end(), [&](std::size_t other) {
      const Label& original = *items_[other].label;
      if (other < index && (among("continued", " " + item.title) || among("cont", " " + item.title))) return true;
      // A heading, and then its own paragraph under the same number.
      if (other + 1 == index && original.form.heading > 0 && label.form.heading == 0 && !original.has_body) return true;
      if (label.form.heading > 0 || !same_title(item.title, items_[other].title)) return false;
      // A list of questions, and then each again with its answer.
      if (!has_bare_title(label)) {
        return index < other && !label.has_body && original.has_body &&
               (label.form != original.form || is_among_repeats(other));
      }
      // A second set of rules, such as a scenario's, may have the same titles as the first.
      if (label.has_body && original.has_body && !at_page_edge(label) && is_among_repeats(index) &&
          is_among_repeats(other))
        return false;
      const bool adjacent = other + 1 == index || index + 1 == other;
      if (adjacent && label.form == original.form && !at_page_edge(label)) return false;
      return std::pair(weight(index), other) < std::pair(weight(other), index);
    });
  }

  std::string_view prose_;
  Layout& layout_;
  std::vector<Item> items_;
  std::unordered_map<std::string, std::vector<std::size_t>> namesakes_;
};

}  // namespace

void mark_entries(std::string_view prose, Layout& layout) { EntryMarker(prose, layout).mark(); }

}  // namespace ruleproof::text
