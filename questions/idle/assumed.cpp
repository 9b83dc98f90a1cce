// Each `assumed` is a question that the text leaves open. It is named by the declaration that it stands in and by the
// words of its reason, so that no other mark changes its id. Marks with one reason are one question.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>

#include "model/base/words.h"
#include "questions/asking/asking.h"

namespace ruleproof::questions {
namespace {

// In lower case, without punctuation. Letters beyond ASCII stay as they are.
std::vector<std::string> plain_words(std::string text) {
  for (char& letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x80) letter = std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
  }
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

// A `const` or a `set` leaves no declaration in the typed book, and has its name as its second word.
std::string declaration_around(const Model& model, Span span) {
  const typed::Declared* innermost = nullptr;
  const auto search = [&](const auto&... lists) {
    const auto look = [&](const typed::Declared& declared) {
      const Span whole = declared.whole;
      const bool around = whole.file == span.file && whole.begin <= span.begin && span.begin < whole.end;
      if (around && (innermost == nullptr || whole.begin > innermost->whole.begin)) innermost = &declared;
    };
    (std::for_each(lists.begin(), lists.end(), look), ...);
  };
  const typed::Book& book = model.book;
  search(book.routines, book.rules, book.rulings, book.defs, book.tables, book.properties, book.outcomes,
         book.variables, book.unit_types, book.ambiguities, book.enums, book.mirrors, book.setups, book.examples);
  if (innermost != nullptr) return innermost->name;
  std::istringstream code(model.sources.quote(span));
  std::string word;
  if (code >> word && (word == "const" || word == "set")) code >> word;
  return word.substr(0, word.find('='));
}

}  // namespace

Pending ask_assumed(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    std::vector<Finding> questions;
    std::map<std::string, std::size_t> by_reason;
    for (const typed::Guess& guess : asking.book.guesses) {
      const std::string subject = declaration_around(asking.model, guess.span);
      const std::string words = joined(plain_words(guess.reason), "_");
      const auto [known, added] = by_reason.try_emplace(words.empty() ? ":" + subject : words, questions.size());
      if (added) {
        questions.push_back(question_at(asking.model, Kind::assumed, subject, words, guess.span,
                                        fmt::format("`{}` rests on a guess: \"{}\"", subject, guess.reason)));
      } else {
        questions[known->second].related.push_back(related_at(asking.model, guess.span, "rests on the same guess"));
      }
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
