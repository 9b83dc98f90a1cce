#include "model/syntax/mistakes.h"

#include "model/base/words.h"

namespace ruleproof {

void Mistakes::add(Span span, std::string message) { add(span, std::move(message), {}, ""); }

void Mistakes::add(Span span, std::string message, Span other, std::string note) {
  constexpr std::size_t most = 50;
  if (found_.contains({span.file, span.begin})) return;
  Diagnostic& added = found_[{span.file, span.begin}] = diagnose(sources_, span, std::move(message));
  if (other.file) added.notes.push_back(diagnose(sources_, other, std::move(note)));
  if (found_.size() >= most) raise();
}

void Mistakes::give_up(Span span, std::string message) {
  found_.insert_or_assign({span.file, span.begin}, diagnose(sources_, span, std::move(message)));
  raise();
}

void Mistakes::throw_if_any() const {
  if (any()) raise();
}

void Mistakes::raise() const {
  std::vector<Diagnostic> all;
  all.reserve(found_.size());
  for (const auto& entry : found_) all.push_back(entry.second);
  throw InputError(std::move(all));
}

std::string beyond_limit(std::size_t limit, std::string_view things) {
  return ("this book passes the limit of " + with_commas(limit) + " ").append(things);
}

}  // namespace ruleproof
