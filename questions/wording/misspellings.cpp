// `misspelling`: a rare word that is in no dictionary is one slip from a word that the book uses often, in some form.
//
// A game's own words are in no dictionary either, but they are either common or far from any common word.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "platform/stop.h"
#include "questions/wording/dictionary.h"
#include "questions/wording/english.h"
#include "questions/wording/manuscript.h"

namespace ruleproof::questions::wording {
namespace {

// A slip may be copied once.
constexpr int most_slips = 2;
// Nearly any string that is shorter is one slip from a word.
constexpr std::size_t shortest_checked = 4;
constexpr std::size_t longest_checked = 30;
// From this length on, two uses make a word common. A shorter one has more neighbours, and needs more.
constexpr std::size_t long_word = 6;
constexpr int common_if_long = 2;
constexpr int common_if_short = 4;
// In English about two words in five are function words, and in other languages few of ours occur.
constexpr int words_per_function_word = 6;
// A shorter text may be a list of names, whose language nobody need be told.
constexpr int words_of_a_language = 200;

// A letter dropped, added or changed, or two exchanged. People seldom get the first letter wrong.
std::vector<std::string> slips_from(const std::string& word) {
  std::vector<std::string> slips;
  for (std::size_t at = 1; at <= word.size(); ++at) {
    if (at < word.size()) {
      std::string& exchanged = slips.emplace_back(word);
      std::swap(exchanged[at - 1], exchanged[at]);
      slips.push_back(std::string(word).erase(at, 1));
    }
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      slips.push_back(std::string(word).insert(at, 1, letter));
      if (at < word.size() && word.size() >= long_word) slips.emplace_back(word)[at] = letter;
    }
  }
  return slips;
}

// Also as a name, in British spelling, or as something that anyone may make of a word: "reroll", "firer".
bool is_english(const std::string& word) {
  if (in_dictionary(word) || in_dictionary(static_cast<char>(word[0] - 'a' + 'A') + word.substr(1))) return true;
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [british, american] : {Spelling{"our", "or"},
                                          {"ise", "ize"},
                                          {"isi", "izi"},
                                          {"isa", "iza"},
                                          {"yse", "yze"},
                                          {"tre", "ter"},
                                          {"bre", "ber"},
                                          {"elled", "eled"},
                                          {"elling", "eling"},
                                          {"eller", "eler"},
                                          {"alled", "aled"},
                                          {"alling", "aling"},
                                          {"ence", "ense"},
                                          {"ogue", "og"},
                                          {"dgement", "dgment"},
                                          {"lfil", "lfill"},
                                          {"ilful", "illful"},
                                          {"artef", "artif"}}) {
    const std::size_t at = word.rfind(british);
    if (at != std::string::npos && at > 0 && in_dictionary(std::string(word).replace(at, british.size(), american)))
      return true;
  }
  const auto is_root = [](const std::string& root) { return root.size() >= shortest_checked && in_dictionary(root); };
  for (const std::string_view prefix : {"re", "un", "non", "pre", "de", "sub", "mis"}) {
    if (word.starts_with(prefix) && is_root(word.substr(prefix.size()))) return true;
  }
  const std::string one = singular(word);
  if (one != word && is_root(one)) return true;
  return one.ends_with("er") && (in_dictionary(stem(one)) || in_dictionary(stem(one) + "e"));
}

class SpellingChecker {
 public:
  explicit SpellingChecker(const Manuscript& book) {
    for (const Sentence& sentence : book.sentences) {
      stop_point();
      for (int at = 0; at < sentence.size(); ++at) {
        const Token& token = sentence[at];
        if (!token.is_word()) continue;
        ++words_;
        function_words_ += is_function_word(token.text) ? 1 : 0;
        Uses& uses = uses_[std::string(token.text)];
        uses.capitals += token.capital && at > 0 ? 1 : 0;
        if (++uses.count == 1) firsts_.push_back({&sentence, at, at});
        ++stems_[stem(token.text)];
      }
    }
  }

  void ask(Questions& questions, const std::string& path) const {
    if (function_words_ * words_per_function_word < words_) {
      if (words_ >= words_of_a_language)
        questions.result.notices.push_back("Spelling was not checked in " + path +
                                           ", which does not read as English sentences.");
      return;
    }
    if (!has_dictionary()) {
      questions.result.notices.push_back(
          fmt::format("Spelling was not checked, as {}.dic is missing; install hunspell-en-us.", dictionary_path()));
      return;
    }
    // Until some word has a common neighbour, the dictionary is not loaded. After that, it is the cheaper test.
    bool loaded = false;
    for (const Phrase& place : firsts_) {
      stop_point();
      const std::string word((*place.sentence)[place.first].text);
      if (!is_rare_word(word, place) || (loaded && is_english(word))) continue;
      const std::vector<std::string> near = common_neighbours(word);
      loaded = loaded || !near.empty();
      if (near.empty() || is_english(word)) continue;
      const auto meant = std::ranges::find_if(
          near, [&](const std::string& one) { return uses_of(one).count > most_slips || in_dictionary(one); });
      // A capital inside a word is a misread letter, as in "TransTer", or else it is meant.
      const bool inner_capital = std::ranges::any_of(place.written().substr(1), text::is_upper);
      if (meant == near.end() || (inner_capital && meant->size() != word.size())) continue;
      questions.ask(
          Kind::misspelling, word, "", place,
          fmt::format(R"("{}" is not in the dictionary, and is one slip from "{}")", place.written(), *meant));
    }
  }

 private:
  struct Uses {
    int count = 0;
    // In mid-sentence.
    int capitals = 0;
  };

  Uses uses_of(const std::string& word) const {
    const auto found = uses_.find(word);
    return found == uses_.end() ? Uses{} : found->second;
  }

  int uses_of_stem(const std::string& word) const {
    const auto found = stems_.find(stem(word));
    return found == stems_.end() ? 0 : found->second;
  }

  // Not an abbreviation, nor a piece of a word that is broken over two lines or has brackets in it.
  bool is_rare_word(const std::string& word, const Phrase& place) const {
    const Sentence& sentence = *place.sentence;
    if (word.size() < shortest_checked || word.size() > longest_checked || !std::ranges::all_of(word, text::is_lower))
      return false;
    const Token& token = sentence[place.first];
    const Token& after = sentence[place.first + 1];
    const Token& before = sentence[place.first - 1];
    const bool broken = (after.is(" - ( ") && after.begin == token.end) ||
                        (before.text == "-" && before.begin == sentence[place.first - 2].end);
    return !broken && uses_of(word).count <= most_slips && !std::ranges::all_of(place.written(), text::is_upper);
  }

  // The commonest first, and then the longest, as a letter is most often dropped. A name is only ever a slip from
  // another.
  std::vector<std::string> common_neighbours(const std::string& word) const {
    const Uses own = uses_of(word);
    const int common = std::max(word.size() < long_word ? common_if_short : common_if_long, own.count + 1);
    std::vector<std::string> near = slips_from(word);
    const std::string own_stem = stem(word);
    std::erase_if(near, [&](const std::string& one) {
      const int uses =
          word.size() < long_word ? uses_of(one).count : uses_of_stem(one) - (stem(one) == own_stem ? own.count : 0);
      return uses < common || singular(one) == singular(word) || (own.capitals > 0 && uses_of(one).capitals == 0);
    });
    std::ranges::stable_sort(near, std::greater(),
                             [&](const std::string& one) { return std::pair(uses_of(one).count, one.size()); });
    return near;
  }

  std::unordered_map<std::string, Uses> uses_;
  std::unordered_map<std::string, int> stems_;
  std::vector<Phrase> firsts_;
  int words_ = 0;
  int function_words_ = 0;
};

}  // namespace

void ask_misspellings(const Manuscript& book, Questions& questions) {
  if (!book.sentences.empty()) SpellingChecker(book).ask(questions, book.texts[0].file.path);
}

}  // namespace ruleproof::questions::wording
