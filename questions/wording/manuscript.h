// What each kind of question on prose is given, and where it puts its questions.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "model/syntax/lexer.h"
#include "questions/wording/sentences.h"

namespace ruleproof::questions::wording {

// All the prose of a book, or of one document.
struct Manuscript {
  std::deque<text::PlacedText> texts;
  Vocabulary vocabulary;
  // In the order of the texts, without their contents, indexes and lists of changes.
  std::vector<Sentence> sentences;
  // The tokens of the blocks of each file, and of each .rules file.
  std::map<const SourceFile*, std::vector<syntax::Token>> code;

  std::span<const syntax::Token> code_between(const text::PlacedText& text, std::size_t begin, std::size_t end) const;
};

// What they are read from must outlive them.
Manuscript manuscript_of(const Sources& sources);
Manuscript manuscript_of(const Document& document);

// Some tokens of a sentence.
struct Phrase {
  const Sentence* sentence = nullptr;
  int first = 0;
  int last = 0;

  std::string written() const { return sentence->written(first, last); }
  // Its words in the singular, joined by "_".
  std::string name() const;
  // The number of its rule, or else the first words of its sentence.
  std::string rule() const;
  // It quotes the whole sentence.
  Related related(std::string role) const;
};

class Questions {
 public:
  // The id is `kind:subject`, or `kind:subject:detail`. Places that share one are one question.
  void ask(Kind kind, const std::string& subject, const std::string& detail, const Phrase& place, std::string message,
           std::vector<std::string> notes = {}, std::vector<Related> related = {});
  void add(Finding question);

  Result result;

 private:
  std::map<std::string, std::size_t> by_id_;
};

void ask_twin_sentences(const Manuscript& book, Questions& questions);
void ask_number_drift(const Manuscript& book, Questions& questions);
void ask_vague_wording(const Manuscript& book, Questions& questions);
void ask_undefined_terms(const Manuscript& book, Questions& questions);
void ask_defined_twice(const Manuscript& book, Questions& questions);
void ask_misspellings(const Manuscript& book, Questions& questions);
void ask_empty_sections(const Manuscript& book, Questions& questions);

}  // namespace ruleproof::questions::wording
