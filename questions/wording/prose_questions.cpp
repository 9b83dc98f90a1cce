#include "questions/wording/prose_questions.h"

#include "questions/wording/manuscript.h"

namespace ruleproof::questions {
namespace wording {
namespace {

Result ask_every_kind(const Manuscript& book, const std::string& path) {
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
  return wording::ask_every_kind(wording::manuscript_of(sources), sources.files[FileId(0)].path);
}

Result ask_of_prose(const Document& document) {
  return wording::ask_every_kind(wording::manuscript_of(document), document.file.path);
}

}  // namespace ruleproof::questions
