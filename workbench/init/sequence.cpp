#include "workbench/init/sequence.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "import/characters.h"

namespace ruleproof {
namespace {

using text::among;

// In words: the longest name of a phase, and the longest subject before a verb.
constexpr int longest_name = 9;
// How many words, and bytes, of a title or of the sentence before a list are looked at.
constexpr std::size_t longest_lead = 40;
constexpr std::size_t lead_bytes = 200;

// How plainly the words over a list say that it is played in order.
enum class Cue : std::uint8_t { none, weak, strong };

Cue cue_in(std::string_view lead) {
  const std::string words = " " + text::first_words(lead, longest_lead) + " ";
  const auto holds = [&](std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) { return among(phrase, words); });
  };
  const bool of_play = holds({"turn", "turns", "round", "rounds", "play", "phase", "segment"});
  if (holds({"sequence", "phases", "segments", "following steps", "these steps"}) || (of_play && holds({"order"})))
    return Cue::strong;
  return of_play || holds({"order", "procedure", "steps", "step", "as follows"}) ? Cue::weak : Cue::none;
}

// Whether a title is a name that ends in one of these words: "Movement Phase", but not "During the Movement Phase".
bool is_named_as(std::string_view title, std::string_view kinds) {
  text::Word word = text::word_after(title, 0);
  if (word.text == "the") word = text::word_after(title, word.end);
  for (int count = 0; count < longest_name && !word.text.empty(); ++count) {
    const text::Word next = text::word_after(title, word.end);
    if (among(word.text, kinds)) {
      const text::Class after = text::character_at(title, next.begin).type;
      return count > 0 && after != text::Class::small &&
             (after != text::Class::digit || text::is_upper(title[word.begin]));
    }
    if (among(word.text, " the a an each every any this that in during per one is are . : , ")) return false;
    word = next;
  }
  return false;
}

bool names_a_phase(const text::Label& label) {
  return among(label.form.word, " step phase ") || is_named_as(label.title, " phase segment step ");
}

bool is_action(std::string_view word) {
  return among(
      word,
      " activate add adjust advance allocate announce apply assign attack bring build buy calculate check"
      " choose collect compare conduct count deal declare deploy determine discard draw eliminate end execute"
      " fire flip gain initiate intercept load make move pass pay perform pick place plan play purchase put rally"
      " receive recover refill remove repair repeat replenish resolve retreat return reveal roll score select"
      " shuffle spend take ");
}

// "Roll a die.", "The attacker rolls a die.", but not "Cavalry moves three." or "Attack 3".
bool tells_an_action(const text::Label& label) {
  if (names_a_phase(label) || is_named_as(label.title, " round rounds ")) return true;
  text::Word word = text::word_after(label.title, 0);
  if (is_action(word.text))
    return text::character_at(text::word_after(label.title, word.end).text, 0).type != text::Class::digit ||
           !has_bare_title(label);
  bool player = false;
  for (int count = 0; count < longest_name; ++count, word = text::word_after(label.title, word.end)) {
    const bool verb =
        is_action(word.text) || (word.text.ends_with('s') && is_action(word.text.substr(0, word.text.size() - 1)));
    if (player && verb) return true;
    player =
        player || among(word.text, " player players attacker defender side sides attacking defending you everyone ");
  }
  return false;
}

class StepFinder {
 public:
  StepFinder(std::string_view prose, const text::Numbering& numbering)
      : prose_(prose), numbering_(numbering), rules_(numbering.rules), steps_(rules_.size()) {}

  std::vector<bool> find() {
    std::vector<bool> played(rules_.size());
    for (const List& list : lists()) {
      const bool all = is_sequence(list);
      for (const std::size_t rule : list) played[rule] = all || names_a_phase(label(rule));
    }
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      if (played[rule]) take(rule);
    }
    return std::move(steps_);
  }

 private:
  using List = std::vector<std::size_t>;

  const text::Label& label(std::size_t rule) const { return numbering_.layout.labels[rules_[rule].label]; }

  // The rules that stand side by side under one rule or heading, until their numbers begin again.
  std::vector<List> lists() const {
    std::vector<List> lists;
    std::map<std::optional<std::size_t>, std::size_t> latest;
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      const auto [entry, is_first] = latest.emplace(rules_[rule].parent, lists.size());
      const text::Label& last = label(is_first ? rule : lists[entry->second].back());
      const bool restarts = !is_full(last.number) && label(rule).number[0].value == 1;
      const bool new_section = last.section != label(rule).section && is_full(last.number) && !rules_[rule].parent;
      if (is_first || restarts || new_section || is_full(last.number) != is_full(label(rule).number)) {
        entry->second = lists.size();
        lists.emplace_back();
      }
      lists[entry->second].push_back(rule);
    }
    return lists;
  }

  // The strongest of: the sentence before the list, the title of the rule above it, and its heading.
  Cue cue_for(std::size_t first) const {
    const std::optional<std::size_t> parent = rules_[first].parent;
    const std::size_t start = label(first).start;
    const std::size_t floor = first > 0 ? label(first - 1).end : 0;
    const std::size_t from = std::min(start, std::max(floor, start - std::min(start, lead_bytes)));
    std::string_view lead = text::trimmed(prose_.substr(from, start - from), " \t\n.=-");
    lead.remove_prefix(std::max(lead.rfind(". ") + 1, lead.rfind("\n\n") + 1));
    // Only a sentence that leads into the list speaks of it.
    Cue cue = text::ends_sentence(lead, ":") ? cue_in(lead) : std::min(cue_in(lead), Cue::weak);
    if (parent && has_bare_title(label(*parent))) cue = std::max(cue, cue_in(label(*parent).title));
    // A phase's steps may be gathered under sub-headings.
    const std::optional<std::size_t> grandparent = parent ? rules_[*parent].parent : std::nullopt;
    if (grandparent && tells_an_action(label(*grandparent))) cue = std::max(cue, Cue::weak);
    const std::vector<text::Heading>& headings = numbering_.layout.headings;
    const auto after = std::ranges::lower_bound(headings, start, {}, &text::Heading::offset);
    if (after == headings.begin() || after[-1].offset < floor) return cue;
    return std::max(
        cue, cue_in(prose_.substr(after[-1].offset, text::line_end(prose_, after[-1].offset) - after[-1].offset)));
  }

  bool is_sequence(const List& list) const {
    const auto count = [&](bool (*test)(const text::Label&)) {
      return static_cast<std::size_t>(std::ranges::count_if(list, [&](std::size_t rule) { return test(label(rule)); }));
    };
    const std::size_t phases = count(names_a_phase);
    const std::size_t actions = count(tells_an_action);
    const bool full = is_full(label(list[0]).number);
    const Cue cue = label(list[0]).topic == text::Topic::history ? Cue::none : cue_for(list[0]);
    // Chapters and their paragraphs are numbered whether or not they are played in turn, so more is asked of them.
    const bool chapters = full || label(list[0]).form.heading > 0 || holds_full_numbers(list[0]);
    const bool listed =
        !chapters || (phases == 0 && count(text::has_bare_title) == list.size() && (full || rules_[list[0]].parent));
    const std::optional<std::size_t> parent = rules_[list[0]].parent;
    if (!chapters && actions > 0 && parent && names_a_phase(label(*parent))) return true;
    return (cue == Cue::strong && listed && list.size() > 1) || (cue != Cue::none && actions * 2 > list.size()) ||
           (!chapters && list.size() > 1 && (actions == list.size() || phases * 2 > list.size()));
  }

  bool holds_full_numbers(std::size_t rule) const {
    return rule + 1 < rules_.size() && rules_[rule + 1].parent == rule && is_full(label(rule + 1).number);
  }

  // A chapter that explains a phase of the outline is not played a second time.
  void take(std::size_t rule) {
    const std::optional<std::size_t> parent = rules_[rule].parent;
    const bool chapter = is_full(label(rule).number) || label(rule).form.heading > 0 || holds_full_numbers(rule);
    const std::string_view title = label(rule).title;
    const bool is_new =
        names_.insert(text::first_words(title.substr(0, title.find_first_of(".:(")), longest_name)).second;
    if (!is_new && chapter && !(parent && steps_[*parent])) return;
    steps_[rule] = true;
    if (parent) steps_[*parent] = true;
  }

  std::string_view prose_;
  const text::Numbering& numbering_;
  const std::vector<text::Rule>& rules_;
  std::vector<bool> steps_;
  std::set<std::string> names_;
};

}  // namespace

std::vector<bool> find_steps(std::string_view prose, const text::Numbering& numbering) {
  return StepFinder(prose, numbering).find();
}

}  // namespace ruleproof
