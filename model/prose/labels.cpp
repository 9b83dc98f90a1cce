#include "model/prose/labels.h"

#include <algorithm>

#include "import/characters.h"
#include "model/prose/label_reader.h"
#include "platform/stop.h"

namespace ruleproof::text {
namespace {

// A line that is shorter was not broken for lack of room.
constexpr std::size_t shortest_wrapped_line = 40;
constexpr std::size_t longest_title = 80;

bool is_underline(std::string_view line) {
  line = trimmed(line);
  return line.size() >= 3 && is_one_of(line[0], "=-") && line.find_first_not_of(line[0]) == std::string_view::npos;
}

// Whether the words before a number lead into it, as "see" and "a roll of" do.
bool is_led_into(std::string_view prose, std::size_t at) {
  const Word word = leading_word(prose, at);
  if (word.text.empty()) return false;
  // An item of a list may end with "; and".
  if (among(word.text, " and or ") && among(word_before(prose, word.begin).text, " ; ")) return false;
  return points_to_rule(word.text) || leaves_sentence_open(word.text) || speaks_of_version(word.text) ||
         among(word.text, " g e vs approx turn phase page ");
}

// "Movement Phase" and then "1." is a title and its first step, not phase 1.
bool opens_steps(std::string_view before, const Label& label) {
  const Word last = word_before(before, before.size());
  const Word earlier = word_before(before, last.begin);
  return !is_full(label.number) && label.number[0].value == 1 && among(last.text, " phase turn step ") &&
         is_upper(before[last.begin]) && character_at(earlier.text, 0).in_word() && is_upper(before[earlier.begin]) &&
         !leaves_sentence_open(earlier.text) && !points_to_rule(earlier.text);
}

class LabelFinder {
 public:
  explicit LabelFinder(const Prose& prose) : prose_(prose.text), shown_numbers_(prose.shown_numbers) {
    std::size_t lines = 0;
    for (std::size_t at = 0; at < prose_.size() && lines < 5; at = line_end(prose_, at) + 1) {
      lines += trimmed(line_from(at)).empty() ? 0 : 1;
    }
    few_lines_ = lines < 5;
  }

  Layout find() {
    for (std::size_t begin = 0; begin < prose_.size(); begin = line_end(prose_, begin) + 1) take_line(begin);
    measure_bodies();
    return std::move(layout_);
  }

 private:
  std::string_view line_from(std::size_t begin) const {
    return begin < prose_.size() ? prose_.substr(begin, line_end(prose_, begin) - begin) : std::string_view();
  }

  void take_line(std::size_t begin) {
    stop_point();
    const std::string_view whole = line_from(begin);
    const std::string_view line = trimmed(whole, " \t\f>");
    if (line.empty() || is_underline(line)) {
      after_gap_ = true;
      return;
    }
    const std::size_t end = begin + whole.size();
    std::optional<Label> label = read_label(prose_.substr(0, end), begin, true);
    int level = static_cast<int>(std::min(line.find_first_not_of('#'), std::size_t{guessed_level - 1}));
    if (level == 0 && after_gap_ && line.size() < longest_title && is_underline(line_from(end + 1))) {
      level = trimmed(line_from(end + 1))[0] == '=' ? 1 : 2;
      if (label) label->form.heading = level;
    }
    if (label) judge_opening(*label, end);
    const bool numbered = label && label->standing >= Standing::likely;
    take_heading(begin, numbered ? label->title : line, level, numbered ? &*label : nullptr);
    std::size_t rest = begin;
    if (label) {
      rest = label->end;
      add(std::move(*label));
    }
    if (level == 0 || few_lines_) take_run_in_labels(rest, end, whole.size());
    if (!label) citing_ = line.ends_with(':') && among(leading_word(prose_, end).text, " see also ");
    previous_ = level > 0 ? std::string_view() : line;
    previous_numbered_ = numbered;
    after_gap_ = false;
  }

  // A line may begin with a number only because the line above it was full.
  void judge_opening(Label& label, std::size_t end) {
    const auto shown = shown_numbers_.find(label.start);
    if (shown != shown_numbers_.end()) label.number[0].value = shown->second;
    label.opens_paragraph = after_gap_ || previous_.empty();
    if (label.form.heading > 0) return;
    if (label.title.empty() && label.standing == Standing::likely) {
      const Word next = word_after(prose_, end + (trimmed(line_from(end + 1)).empty() ? 1 : 0));
      label.capital = character_at(prose_, next.begin).type == Class::capital;
      if (label.capital && is_full(label.number) && label.form.mark == 0 && !looks_like_fraction(label.number)) {
        label.standing = Standing::rule;
      }
    }
    const bool bulleted = !trimmed(prose_.substr(label.start, label.begin - label.start), " \t\f>([*_").empty();
    if (citing_ && is_full(label.number) && (!after_gap_ || bulleted)) {
      label.standing = std::min(label.standing, Standing::doubtful);
      return;
    }
    citing_ = false;
    if (previous_.empty() || previous_.back() == code_mark || (bulleted && label.form.word.empty())) return;
    const bool full_line = previous_.size() >= shortest_wrapped_line;
    const bool titled =
        !full_line && (opens_steps(previous_, label) || ((previous_numbered_ || after_gap_) && label.form.mark != '.'));
    if (is_led_into(previous_, previous_.size()) && !titled && (full_line || !after_gap_)) {
      label.standing = std::min(label.standing, Standing::doubtful);
    } else if (full_line && !after_gap_ && !ends_sentence(previous_, ".!?:;")) {
      label.standing = std::min(label.standing, Standing::likely);
    }
  }

  bool looks_like_heading(std::string_view line) const {
    if (line.size() > 60 || ends_sentence(line, ".!?,;") || line.find_first_of("|\t") != std::string_view::npos) {
      return false;
    }
    const std::string_view words = trimmed(line, "*_= ");
    if (words.size() < 3 || character_at(words, 0).type != Class::capital) return false;
    if (!after_gap_ && !previous_.empty() && !ends_sentence(previous_)) return false;
    // An entry of an index ends in a number, and a wrapped line in the middle of a phrase.
    const Word last = word_before(words, words.size());
    const bool rule_number = is_digit(words.back()) && character_before(words, last.begin).code == '.';
    if (rule_number && topic_of(words) != Topic::history) return false;
    return !leaves_sentence_open(last.text) && (after_gap_ || words.size() < shortest_wrapped_line);
  }

  bool in_index() const { return !open_.empty() && open_.back().topic == Topic::index; }

  // Whether a line is a word of an index, whose numbers or whose first sub-entry's have a line of their own.
  bool numbers_follow(std::size_t begin) const {
    int lines = 0;
    for (std::size_t at = line_end(prose_, begin) + 1; at < prose_.size() && lines < 3; at = line_end(prose_, at) + 1) {
      const std::string_view line = trimmed(line_from(at), " \t\f*");
      if (line.empty()) continue;
      if (is_digit(line[0]) || ends_sentence(line, ".")) return trimmed(line, "0123456789.,;-– abcdef").empty();
      ++lines;
    }
    return false;
  }

  void take_heading(std::size_t begin, std::string_view title, int level, const Label* label) {
    if (level == 0) {
      if (label ? !has_bare_title(*label) || !is_full(label->number) : !looks_like_heading(title)) return;
      level = guessed_level;
    }
    Topic topic = topic_of(title);
    if (level == guessed_level && !label && in_index() && numbers_follow(begin)) return;
    const bool document_title = layout_.headings.empty() && layout_.labels.empty() && level == 1;
    if (document_title && topic == Topic::commentary) topic = Topic::rules;
    // "2.0 Contents" is about the box. A numbered line of plain text only ever begins a topic.
    if (label && topic == Topic::contents) topic = Topic::rules;
    if (label && level == guessed_level && topic == Topic::rules) return;
    while (!open_.empty() && open_.back().level >= level) open_.pop_back();
    if (topic == Topic::rules && !open_.empty() && open_.back().topic != Topic::contents && open_.back().level > 1) {
      topic = open_.back().topic;
    }
    if (label) own_topic_ = open_.empty() ? Topic::rules : open_.back().topic;
    open_.push_back({begin, level, label != nullptr, topic});
    layout_.headings.push_back(open_.back());
    const bool opens_part = label && names_a_part(label->form.word);
    sections_ += !label || opens_part ? 1 : 0;
  }

  // In a text that has lost its line breaks, these are all the labels there are. Elsewhere they are seldom labels.
  void take_run_in_labels(std::size_t from, std::size_t end, std::size_t line_size) {
    const std::string_view prose = prose_.substr(0, end);
    std::vector<Label> found;
    std::size_t sure = 0;
    for (std::size_t at = from + 1; at < end; ++at) {
      if (!is_one_of(prose[at - 1], " \t\xA0") || prose[at] == ' ') continue;
      if (is_letter(prose[at]) && is_lower(byte_at(prose, at + 1)) && !is_one_of(prose[at], "ivx")) continue;
      std::optional<Label> label = read_label(prose, at, false);
      if (!label || label->standing < Standing::doubtful || !label->capital) continue;
      std::string_view before =
          trimmed(prose.substr(at - std::min<std::size_t>(at, 80), std::min<std::size_t>(at, 80)), " \t-#");
      if (before.ends_with("§")) before.remove_suffix(std::string_view("§").size());
      if (is_led_into(before, before.size()) && !opens_steps(before, *label)) {
        label->standing = Standing::doubtful;
      } else if (!ends_sentence(before) || label->form.mark == '(') {
        label->standing = std::min(label->standing, Standing::likely);
      }
      sure += label->standing >= (few_lines_ ? Standing::likely : Standing::rule) ? 1 : 0;
      at = label->end;
      found.push_back(std::move(*label));
    }
    const bool unbroken = few_lines_ ? sure >= 2 : sure >= 4 && line_size > 600;
    for (Label& label : found) {
      if (!unbroken && (label.standing != Standing::rule || !is_full(label.number))) continue;
      if (!unbroken && !label.form.bold) label.standing = Standing::doubtful;
      if (!unbroken && label.form.bold) label.standing = Standing::likely;
      add(std::move(label));
    }
  }

  void add(Label label) {
    label.topic = own_topic_.value_or(open_.empty() ? Topic::rules : open_.back().topic);
    own_topic_.reset();
    label.section = sections_;
    layout_.labels.push_back(std::move(label));
  }

  void measure_bodies() {
    std::size_t next = prose_.size();
    for (std::size_t index = layout_.labels.size(); index-- > 0;) {
      Label& label = layout_.labels[index];
      const auto title_begin = static_cast<std::size_t>(label.title.data() - prose_.data());
      label.title = trimmed(label.title.substr(0, next - std::min(next, title_begin)));
      if (label.standing < Standing::likely && !label.opens_line) continue;
      const std::size_t title_end = std::min(title_begin + label.title.size(), next);
      const std::string_view body = trimmed(prose_.substr(title_end, std::min(next - title_end, std::size_t{400})));
      label.has_body = body.size() > longest_title || body.find(code_mark) != std::string_view::npos ||
                       ends_sentence(body, ".!?") || body.find(". ") != std::string_view::npos ||
                       body.find(".\n") != std::string_view::npos;
      next = label.start;
    }
  }

  std::string_view prose_;
  const std::map<std::size_t, int>& shown_numbers_;
  bool few_lines_ = false;
  Layout layout_;
  // The headings that the current line is under, outermost first.
  std::vector<Heading> open_;
  // A numbered heading is not itself a part of the topic that it begins.
  std::optional<Topic> own_topic_;
  std::size_t sections_ = 0;
  // The last line with text, or nothing if that was a heading.
  std::string_view previous_;
  bool previous_numbered_ = false;
  bool after_gap_ = true;
  // In a list that began with "See also:".
  bool citing_ = false;
};

}  // namespace

Layout find_labels(const Prose& prose) { return LabelFinder(prose).find(); }

bool has_bare_title(const Label& label) {
  return label.title.size() <= longest_title && !ends_sentence(label.title, ".!?");
}

}  // namespace ruleproof::text
