// `twin-sentences`: two sentences are the same word for word, but that sides are exchanged, and one side is not.
//
// Two words are sides if they are a well-known pair, or if some two sentences of the book exchange them both ways. A
// sentence that has a perfect twin is left alone: a third one like it states a third case.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "platform/stop.h"
#include "questions/wording/english.h"
#include "questions/wording/manuscript.h"

namespace ruleproof::questions::wording {
namespace {

// Shorter sentences are alike by chance.
constexpr std::size_t shortest_twin = 6;
// A sentence is compared with so many before it of its own length, which keeps the work linear.
constexpr std::size_t twin_reach = 300;

// The forms of one side count as one word.
std::string side_word(std::string_view written) {
  std::string word = singular(written);
  if (word == "attacking") return "attacker";
  if (word == "defending") return "defender";
  return word == "allies" || word == "ally" ? "allied" : word;
}

bool are_known_sides(const std::string& a, const std::string& b) {
  constexpr std::string_view pairs =
      " attacker/defender enemy/friendly allied/axis black/white blue/red confederate/union active/passive"
      " active/inactive loser/winner ";
  return text::among(std::min(a, b) + "/" + std::max(a, b), pairs);
}

struct Skeleton {
  const Sentence* sentence = nullptr;
  // Each word's number, and its token.
  std::vector<std::size_t> words;
  std::vector<int> tokens;
};

using Sides = std::pair<std::size_t, std::size_t>;

struct Twins {
  std::size_t earlier = 0;
  std::size_t later = 0;
  Sides sides;
  int exchanged = 0;
  bool both_ways = false;
  // The places at which both have the same side.
  std::vector<std::size_t> kept;
};

class TwinFinder {
 public:
  explicit TwinFinder(const Manuscript& book) {
    std::set<std::vector<std::size_t>> seen;
    std::map<std::size_t, std::vector<std::size_t>> by_length;
    for (const Sentence& sentence : book.sentences) {
      Skeleton skeleton = skeleton_of(sentence);
      if (skeleton.words.size() < shortest_twin || !seen.insert(skeleton.words).second) continue;
      std::vector<std::size_t>& alike = by_length[skeleton.words.size()];
      skeletons_.push_back(std::move(skeleton));
      for (std::size_t at = alike.size() - std::min(alike.size(), twin_reach); at < alike.size(); ++at) {
        compare(alike[at], skeletons_.size() - 1);
      }
      alike.push_back(skeletons_.size() - 1);
    }
  }

  void ask(Questions& questions) const {
    for (const Twins& twins : flawed_) {
      if (matched_.contains(twins.earlier) || matched_.contains(twins.later) || !are_sides(twins)) continue;
      const Phrase here = place(twins.later, twins.kept[0]);
      const Phrase there = place(twins.earlier, twins.kept[0]);
      questions.ask(Kind::twin_sentences, here.rule(), here.name(), here,
                    fmt::format(R"(two sentences are the same with the sides exchanged, but both say "{}")",
                                here.sentence->written(
                                    here.first, here.last + ((*here.sentence)[here.last + 1].is_word() ? 1 : 0))),
                    {"One says: " + there.sentence->written(), "The other: " + here.sentence->written()},
                    {there.related("its twin")});
    }
  }

 private:
  // Without signs, articles and pronouns, which copying by hand changes. "Allied/Soviet" counts as its first word.
  Skeleton skeleton_of(const Sentence& sentence) {
    Skeleton skeleton{&sentence};
    for (int at = 0; at < sentence.size(); ++at) {
      const Token& token = sentence[at];
      if (token.type == Token::Type::sign || token.is(" a an the his her its their ")) continue;
      if (token.capital && sentence[at - 1].text == "/" && sentence[at - 2].capital) continue;
      const auto [entry, fresh] = numbers_.emplace(side_word(token.text), words_.size());
      if (fresh) words_.push_back(entry->first);
      skeleton.words.push_back(entry->second);
      skeleton.tokens.push_back(at);
    }
    return skeleton;
  }

  void compare(std::size_t earlier, std::size_t later) {
    stop_point();
    const std::vector<std::size_t>& a = skeletons_[earlier].words;
    const std::vector<std::size_t>& b = skeletons_[later].words;
    Twins twins{earlier, later};
    Sides first;
    for (std::size_t at = 0; at < a.size(); ++at) {
      if (a[at] == b[at]) continue;
      if (twins.exchanged++ == 0) first = {a[at], b[at]};
      if (first == Sides{b[at], a[at]}) {
        twins.both_ways = true;
      } else if (first != Sides{a[at], b[at]}) {
        return;
      }
    }
    twins.sides = {std::min(first.first, first.second), std::max(first.first, first.second)};
    for (const std::size_t side : {first.first, first.second}) {
      if (!text::is_letter(words_[side][0]) || is_function_word(words_[side]) || whole_number(words_[side])) return;
    }
    for (std::size_t at = 0; at < a.size(); ++at) {
      if (a[at] == b[at] && (a[at] == first.first || a[at] == first.second)) twins.kept.push_back(at);
    }
    if (twins.both_ways) exchanged_.insert(twins.sides);
    if (twins.kept.empty() && (twins.both_ways || are_sides(twins))) matched_.insert({earlier, later});
    if (twins.kept.size() == 1) flawed_.push_back(std::move(twins));
  }

  // Two names that are exchanged twice in one sentence are sides as well.
  bool are_sides(const Twins& twins) const {
    const auto is_name = [&](std::size_t index) {
      const Skeleton& skeleton = skeletons_[index];
      for (std::size_t at = 0; at < skeleton.words.size(); ++at) {
        const bool side = skeleton.words[at] == twins.sides.first || skeleton.words[at] == twins.sides.second;
        if (side && !(*skeleton.sentence)[skeleton.tokens[at]].capital) return false;
      }
      return true;
    };
    return exchanged_.contains(twins.sides) || are_known_sides(words_[twins.sides.first], words_[twins.sides.second]) ||
           (twins.exchanged > 1 && is_name(twins.earlier) && is_name(twins.later));
  }

  Phrase place(std::size_t index, std::size_t word) const {
    const Skeleton& skeleton = skeletons_[index];
    const int first = skeleton.tokens[word];
    return {skeleton.sentence, first,
            (*skeleton.sentence)[first + 1].text == "/" ? std::min(first + 2, skeleton.sentence->size() - 1) : first};
  }

  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<std::string> words_;
  std::vector<Skeleton> skeletons_;
  std::set<Sides> exchanged_;
  std::set<std::size_t> matched_;
  std::vector<Twins> flawed_;
};

}  // namespace

void ask_twin_sentences(const Manuscript& book, Questions& questions) { TwinFinder(book).ask(questions); }

}  // namespace ruleproof::questions::wording
