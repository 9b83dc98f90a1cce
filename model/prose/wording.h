// What the words around a number say about it. The words are English, with the commonest of a few other languages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ruleproof::text {

// A word in lower case, a run of digits, or one sign. White space and the marks of emphasis are passed over.
struct Word {
  std::string text;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Empty at the end of the text or of the paragraph.
Word word_before(std::string_view prose, std::size_t at);
Word word_after(std::string_view prose, std::size_t at);
// The same as `word_before`, but past the full stop of an abbreviation and the colon of "see:".
Word leading_word(std::string_view prose, std::size_t at);

// "see", "rule", "§"
bool points_to_rule(std::string_view word);
// "part", "appendix": what may have a numbering of its own.
bool names_a_part(std::string_view word);
// "of", "the", "and": no sentence or title ends with one.
bool leaves_sentence_open(std::string_view word);
// "inches", "mp", "%"
bool is_unit(std::string_view word);
// "average", "ratio", "multiply"
bool speaks_of_quantity(std::string_view word);
// "version", "edition"
bool speaks_of_version(std::string_view word);

// Whether the text ends as a sentence does, before any closing brackets, quotes and marks.
bool ends_sentence(std::string_view text, std::string_view stops = ".!?:");

// What a section is for, which tells whether the numbers that open its lines are rules.
enum class Topic : std::uint8_t { rules, contents, index, history, commentary };
Topic topic_of(std::string_view title);
// The first words of a text, in lower case and with single spaces.
std::string first_words(std::string_view text, std::size_t most);

}  // namespace ruleproof::text
