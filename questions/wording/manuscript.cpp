#include "questions/wording/manuscript.h"

#include <algorithm>

#include "platform/stop.h"
#include "questions/wording/english.h"

namespace ruleproof::questions::wording {
namespace {

// One question shows no more places than this.
constexpr std::size_t most_places = 10;
// Enough to tell one sentence from its neighbours.
constexpr int words_in_a_name = 5;

void add_file(Manuscript& book, const SourceFile& file, const Document* document) {
  std::vector<syntax::Token>& code = book.code[&file];
  syntax::Lexer lexer(FileId(0), file.code);
  for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next()) {
    stop_point();
    code.push_back(std::move(token));
  }
  if (file.parts) read_sentences(book.texts.emplace_back(file, document), book.vocabulary, book.sentences);
  std::erase_if(book.sentences, [](const Sentence& sentence) {
    return (sentence.topic != text::Topic::rules && sentence.topic != text::Topic::commentary) ||
           sentence.text->file.is_struck_prose(sentence[0].begin);
  });
}

}  // namespace

Manuscript manuscript_of(const Sources& sources) {
  Manuscript book;
  for (const SourceFile& file : sources.files) add_file(book, file, nullptr);
  return book;
}

Manuscript manuscript_of(const Document& document) {
  Manuscript book;
  add_file(book, document.file, &document);
  return book;
}

std::span<const syntax::Token> Manuscript::code_between(const text::PlacedText& text, std::size_t begin,
                                                        std::size_t end) const {
  const std::vector<syntax::Token>& tokens = code.at(&text.file);
  const auto from = [&](std::size_t at) {
    return std::ranges::partition_point(tokens, [at](const syntax::Token& token) { return token.span.begin < at; });
  };
  return {from(begin), from(end)};
}

std::string Phrase::name() const {
  std::string name;
  for (int at = first; at <= last; ++at) {
    const Token& token = (*sentence)[at];
    if (token.is_word() || token.type == Token::Type::number) name += (name.empty() ? "" : "_") + singular(token.text);
  }
  return name;
}

std::string Phrase::rule() const {
  const std::string number = sentence->text->number_at((*sentence)[first].begin);
  return number.empty() ? Phrase{sentence, 0, words_in_a_name - 1}.name() : number;
}

Related Phrase::related(std::string role) const {
  const std::size_t begin = (*sentence)[first].begin;
  return {sentence->text->locate(begin, (*sentence)[last].end), sentence->text->number_at(begin), std::move(role),
          sentence->written()};
}

void Questions::ask(Kind kind, const std::string& subject, const std::string& detail, const Phrase& place,
                    std::string message, std::vector<std::string> notes, std::vector<Related> related) {
  const Sentence& sentence = *place.sentence;
  Finding question = sentence.text->finding_at(kind, subject, sentence[place.first].begin, sentence[place.last].end);
  if (!detail.empty()) question.id += ":" + detail;
  if (const auto known = by_id_.find(question.id); known != by_id_.end()) {
    std::vector<Related>& places = result.findings[known->second].related;
    if (places.size() < most_places) places.push_back(place.related("also here"));
    return;
  }
  question.message = std::move(message);
  std::ranges::move(notes, std::back_inserter(question.notes));
  question.related = std::move(related);
  add(std::move(question));
}

void Questions::add(Finding question) {
  const auto [known, fresh] = by_id_.emplace(question.id, result.findings.size());
  if (fresh) return result.findings.push_back(std::move(question));
  std::vector<Related>& places = result.findings[known->second].related;
  if (places.size() < most_places) places.push_back({question.location, question.citation, "also here"});
}

}  // namespace ruleproof::questions::wording
