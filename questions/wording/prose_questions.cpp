#include "questions/wording/prose_questions.h"

#include "platform/stop.h"
#include "questions/wording/manuscript.h"

namespace ruleproof::questions {
namespace wording {
namespace {

void add_file(Manuscript& book, const SourceFile& file, const Document* document) {
  std::vector<syntax::Token>& code = book.code[&file];
  syntax::Lexer lexer(FileId(0), file.code);
  for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next()) {
    stop_point();
    code.push_back(std::move(token));
  }
  if (file.parts) read_sentences(book.texts.emplace_back(file, document), book.vocabulary, book.sentences);
}

Result ask_every_kind(Manuscript& book, const std::string& path) {
  std::erase_if(book.sentences, [](const Sentence& sentence) {
    return (sentence.topic != text::Topic::rules && sentence.topic != text::Topic::commentary) ||
           sentence.text->file.is_struck_prose(sentence[0].begin);
  });
  if (book.texts.empty()) return {};
  Questions questions;
  for (const auto ask : {ask_twin_sentences, ask_number_drift, ask_vague_wording, ask_undefined_terms,
                         ask_defined_twice, ask_misspellings, ask_empty_sections}) {
    ask(book, questions);
  }
  for (Finding& question : questions.result.findings) question.book = path;
  return std::move(questions.result);
}

}  // namespace
}  // namespace wording

Result ask_of_prose(const Sources& sources) {
  wording::Manuscript book;
  for (const SourceFile& file : sources.files) wording::add_file(book, file, nullptr);
  return wording::ask_every_kind(book, sources.files[FileId(0)].path);
}

Result ask_of_prose(const Document& document) {
  wording::Manuscript book;
  wording::add_file(book, document.file, &document);
  return wording::ask_every_kind(book, document.file.path);
}

}  // namespace ruleproof::questions
