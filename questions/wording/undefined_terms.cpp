// `undefined-term`: a capitalised or bold term is used a few times, and nowhere in a way that could explain it.
//
// Most capitals mark names, so a phrase is taken for a term of the game only on some further sign. Almost any use but a
// passing one counts as an explanation, since a term that is wrongly doubted costs more than one that is missed.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/base/words.h"
#include "platform/stop.h"
#include "questions/wording/english.h"
#include "questions/wording/manuscript.h"

namespace ruleproof::questions::wording {
namespace {

// A term that is used more often is explained by its uses.
constexpr std::size_t most_passing_uses = 4;
constexpr int longest_term = 4;
// A sentence with no stop and no more tokens than this is a title, a cell or an item of a list of components.
constexpr int longest_title = 8;
// So many explained terms of a family show that the book means to explain them all.
constexpr std::size_t explained_siblings = 2;

bool is_game_noun(std::string_view word) {
  return text::among(singular(word),
                     " token marker counter card point check test roll die action order tile cube chit bonus penalty ");
}

bool is_determiner(const Token& token) {
  return token.is(" a an the each every any no another its their his her your ") || whole_number(token.text);
}

struct Term {
  // Where it is marked as a term.
  std::vector<Phrase> marked;
  std::vector<Phrase> uses;
  bool explained = false;
  // It has a heading, or opens a sentence.
  bool introduced = false;
};

// The run of capitalised or bold words that begins at a place.
std::optional<Phrase> marked_at(const Sentence& sentence, int first) {
  const bool bold = sentence[first].bold;
  const auto in_run = [&](int at) {
    return sentence[at].is_word() && !is_function_word(sentence[at].text) &&
           (bold ? sentence[at].bold : sentence[at].capital);
  };
  if (!in_run(first) || (first > 1 && in_run(first - 1)) || sentence[first - 1].is(" - / ")) return std::nullopt;
  int last = first;
  while (in_run(last + 1)) ++last;
  if (last - first >= longest_term || sentence[last + 1].is(" - / ")) return std::nullopt;
  // "a Morale check"
  if (!is_game_noun(sentence[last].text) &&
      text::among(singular(sentence[last + 1].text), " token marker counter chit check test "))
    ++last;
  return Phrase{&sentence, first, last};
}

bool is_title(const Sentence& sentence) { return sentence.size() <= longest_title && !sentence.has(" . ! ? "); }

bool may_explain(const Phrase& use) {
  const Sentence& sentence = *use.sentence;
  if (sentence.heading || is_title(sentence) || use.first == 0 || (use.first == 1 && is_determiner(sentence[0])))
    return true;
  const Token& after = sentence[use.last + 1];
  if (after.is(" ( : = — – \" ” means represents ") || sentence[use.first - 1].is(" ( \" “ ")) return true;
  if (after.is(" is are , ") && sentence[use.last + 2].is(" a an the which ")) return true;
  // "To make a Morale Check, roll…", "A unit is Shaken when…"
  if (sentence[0].text == "to" && after.text == ",") return true;
  const bool status = sentence[use.first - 1].is(" is are becomes become ");
  if (status && (after.is(" if when while once after until ") || sentence[use.first - 1].is(" becomes become ")))
    return true;
  if (sentence.has(" see described explained defined called known termed named ")) return true;
  // The text says where it comes from.
  int verb = use.first - 1;
  while (is_determiner(sentence[verb])) --verb;
  return text::among(stem(sentence[verb].text), " gain get receiv earn plac put tak draw giv buy award scor ") ||
         (sentence[verb].text == "with" && sentence[verb - 1].is(" start starts begin begins ")) ||
         (verb < use.first - 1 && sentence[verb].is(" is are ") && sentence[verb - 1].is(" this these that it "));
}

class TermFinder {
 public:
  explicit TermFinder(const Manuscript& book) {
    std::set<std::string> first_words;
    for_each_token(book, [&](const Sentence& sentence, int at) {
      const std::optional<Phrase> phrase = marked_at(sentence, at);
      if (!phrase) return;
      terms_[phrase->name()].marked.push_back(*phrase);
      first_words.insert(singular(sentence[at].text));
    });
    for_each_token(book, [&](const Sentence& sentence, int at) {
      if (!sentence[at].is_word() || !first_words.contains(singular(sentence[at].text))) return;
      for (int last = at; last <= at + longest_term && sentence[last].is_word(); ++last) {
        const Phrase use{&sentence, at, last};
        const auto term = terms_.find(use.name());
        if (term == terms_.end()) continue;
        term->second.uses.push_back(use);
        term->second.explained = term->second.explained || may_explain(use);
        term->second.introduced = term->second.introduced || sentence.heading || at == 0 ||
                                  (at == 1 && is_determiner(sentence[0])) || is_title(sentence);
      }
    });
    // A block that has it by name says what it does.
    for (const auto& [file, code] : book.code) {
      for (const syntax::Token& token : code) {
        const auto term = terms_.find(singular(text::case_folded(token.text)));
        if (term != terms_.end()) term->second.explained = true;
      }
    }
    for (const auto& [name, term] : terms_) {
      if (term.explained && name.find('_') != std::string::npos) ++explained_by_noun_[noun_of(name)];
    }
  }

  void ask(Questions& questions) const {
    for (const auto& [name, term] : terms_) {
      if (term.explained || term.uses.empty() || term.uses.size() > most_passing_uses) continue;
      const auto place =
          std::ranges::find_if(term.marked, [&, &term = term](const Phrase& one) { return is_term(one, term); });
      if (place == term.marked.end()) continue;
      std::vector<Related> others;
      for (const Phrase& use : term.uses) {
        if (use.sentence != place->sentence) others.push_back(use.related("also here"));
      }
      const std::string often = term.uses.size() == 1 ? "once" : counted(term.uses.size(), "time");
      questions.ask(Kind::undefined_term, name, "", *place,
                    fmt::format(R"("{}" is used {}, and has no heading or definition)", place->written(), often),
                    {"The text: " + place->sentence->written()}, std::move(others));
    }
  }

 private:
  template <class Visit>
  static void for_each_token(const Manuscript& book, Visit visit) {
    for (const Sentence& sentence : book.sentences) {
      stop_point();
      for (int at = 0; at < sentence.size(); ++at) visit(sentence, at);
    }
  }

  static std::string noun_of(const std::string& name) { return name.substr(name.rfind('_') + 1); }

  bool is_term(const Phrase& phrase, const Term& term) const {
    const Sentence& sentence = *phrase.sentence;
    const Token& before = sentence[phrase.first - 1];
    const Token& noun = sentence[phrase.last];
    const Token& after = sentence[phrase.last + 1];
    if (sentence.topic != text::Topic::rules) return false;
    // Capitals throughout are an abbreviation, or shouting.
    if (std::ranges::none_of(sentence.written(phrase.first, phrase.first), text::is_lower)) return false;
    // "German Truck Point" is a use of "Truck Point".
    if (phrase.last - phrase.first > 1 && terms_.contains(Phrase{&sentence, phrase.first + 1, phrase.last}.name()))
      return false;
    // Otherwise it may only describe the next word, as in "a New York street".
    const bool ends_phrase = after.type == Token::Type::sign || is_function_word(after.text);
    if (phrase.first == phrase.last) {
      const bool status = before.is(" is are ") && (noun.text.ends_with("ed") || noun.text.ends_with("en"));
      // Bold that is used once is emphasis, or is itself the introduction of the term.
      return noun.bold ? term.marked.size() > 1 && (status || is_determiner(before)) : status && ends_phrase;
    }
    if (is_odd_in_its_list(phrase)) return true;
    if (!is_determiner(before) && !(before.text == "of" && is_game_noun(noun.text))) return false;
    const auto family = explained_by_noun_.find(singular(noun.text));
    if (is_game_noun(noun.text) ||
        (family != explained_by_noun_.end() && family->second >= explained_siblings && noun.is(" phase step segment ")))
      return true;
    return noun.bold ? term.marked.size() > 1 : before.is(" a an ") && ends_phrase;
  }

  // The only one of a list of terms that is not explained.
  bool is_odd_in_its_list(const Phrase& phrase) const {
    const Sentence& sentence = *phrase.sentence;
    const auto is_item = [&](const Phrase& item) {
      return sentence[item.first - 1].is(" , and or ") || sentence[item.last + 1].is(" , and or ");
    };
    std::size_t siblings = 0;
    for (int at = 1; at < sentence.size(); ++at) {
      const std::optional<Phrase> other = marked_at(sentence, at);
      if (!other || at == phrase.first || !is_item(*other)) continue;
      if (!terms_.at(other->name()).introduced) return false;
      siblings += other->last > other->first ? 1 : 0;
    }
    return is_item(phrase) && siblings >= explained_siblings;
  }

  std::map<std::string, Term> terms_;
  std::map<std::string, std::size_t> explained_by_noun_;
};

}  // namespace

void ask_undefined_terms(const Manuscript& book, Questions& questions) { TermFinder(book).ask(questions); }

}  // namespace ruleproof::questions::wording
