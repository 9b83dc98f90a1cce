#include "model/flow/model.h"

namespace ruleproof {

std::string citation_at(const Model& model, Span span) {
  const typed::Declared* innermost = nullptr;
  auto search = [&](const auto& declarations) {
    for (const typed::Declared& declared : declarations) {
      const Span whole = declared.whole;
      const bool around = whole.file == span.file && whole.begin <= span.begin && span.end <= whole.end;
      if (around && !declared.citation.empty() && (innermost == nullptr || whole.begin > innermost->whole.begin))
        innermost = &declared;
    }
  };
  const typed::Book& book = model.book;
  search(book.routines);
  search(book.rules);
  search(book.rulings);
  search(book.defs);
  search(book.tables);
  search(book.properties);
  search(book.variables);
  return innermost != nullptr ? innermost->citation : model.sources.number_above(span);
}

}  // namespace ruleproof
