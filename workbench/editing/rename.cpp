#include "workbench/editing/rename.h"

#include <fmt/core.h>

#include <algorithm>

#include "workbench/editing/names.h"

namespace ruleproof {
namespace {

class Renamer {
 public:
  Renamer(const Draft& draft, Span declaration, std::string name)
      : draft_(draft),
        book_(draft.model.book),
        declaration_(declaration),
        old_(draft.model.sources.quote(declaration)),
        new_(std::move(name)) {
    for (const Declaration& one : declarations_in(draft)) {
      if (one.span == declaration) word_ = one.word;
      if (!around_.file && holds(one.whole, declaration)) around_ = one.whole;
    }
  }

  std::vector<TextEdit> edits() {
    for (const Span use : uses_of(draft_, declaration_)) replace(use);
    for (const FileId file : draft_.model.sources.files.ids()) {
      std::string leading;
      for (const syntax::Token& token : tokens_of(draft_.model.sources, file)) {
        if (token.kind == syntax::Token::Kind::name && token.text == old_ && is_a_pick_of_it(token.span))
          replace(token.span);
        if (token.kind == syntax::Token::Kind::string) rename_within(token.span, leading);
        if (token.kind != syntax::Token::Kind::string && token.text != "else") leading = token.text;
      }
    }
    return std::move(edits_);
  }

 private:
  void replace(Span span) {
    edits_.push_back({draft_.model.sources.files[span.file].path, span.begin, span.end, new_});
  }

  // Only a run can tell what a pick names. An option of that name is the likelier.
  bool is_a_pick_of_it(Span span) const {
    if (draft_.references.contains(span) || (word_ != "value" && word_ != "step" && word_ != "phase")) return false;
    const auto has_the_option = [&](const typed::Stmt& stmt) {
      const auto* choose = std::get_if<typed::Choose>(&stmt.what);
      return choose != nullptr && std::ranges::any_of(choose->options, [&](const typed::Option& option) {
               return option.declared.name == old_;
             });
    };
    return std::ranges::any_of(book_.examples,
                               [&](const typed::Example& example) { return holds(example.whole, span); }) &&
           std::ranges::none_of(book_.stmts, has_the_option);
  }

  // An id begins with its kind, which is no name of the book's.
  void rename_within(Span string, const std::string& leading) {
    const bool is_id = (leading == "accept" || leading == "until") && !word_.empty() && string != latest_reason_;
    const bool has_blanks = leading == "says" && (!word_.empty() || holds(around_, string));
    if (!is_id && !has_blanks) return;
    const std::string& code = draft_.model.sources.files[string.file].code;
    const std::string_view opening = is_id ? ":+,.> ([" : "{";
    const std::string_view closing = is_id ? ":+,.- \")]([" : "}";
    for (std::size_t at = code.find(old_, string.begin); at < string.end; at = code.find(old_, at + 1)) {
      const bool whole =
          opening.find(code[at - 1]) != std::string::npos && closing.find(code[at + old_.size()]) != std::string::npos;
      if (whole) replace({string.file, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + old_.size())});
    }
    if (!is_id) return;
    syntax::Lexer rest(string.file, std::string_view(code).substr(string.end));
    const Span next = rest.next().span;
    latest_reason_ = {string.file, string.end + next.begin, string.end + next.end};
  }

  const Draft& draft_;
  const typed::Book& book_;
  Span declaration_;
  std::string old_;
  std::string new_;
  // Empty for a local.
  std::string word_;
  Span around_;
  // What follows an id is the user's own words.
  Span latest_reason_;
  std::vector<TextEdit> edits_;
};

// For each name in the order of the text, the position of its declaration in that order.
std::vector<std::ptrdiff_t> wiring(const Draft& draft) {
  std::vector<Span> names;
  names.reserve(draft.references.size());
  for (const auto& entry : draft.references) names.push_back(entry.first);
  std::vector<std::ptrdiff_t> targets;
  targets.reserve(names.size());
  for (const auto& entry : draft.references)
    targets.push_back(std::ranges::lower_bound(names, entry.second) - names.begin());
  return targets;
}

}  // namespace

LoadOptions with_edits(const OpenBook& book, const std::vector<TextEdit>& edits) {
  std::map<std::string, std::vector<TextEdit>> by_file;
  for (const TextEdit& edit : edits) by_file[edit.file].push_back(edit);
  UnsavedTexts texts;
  for (auto& [file, own] : by_file) texts[file] = book.map_of(file).edited(std::move(own));
  LoadOptions load = with_unsaved(std::move(texts), book.load());
  load.files = std::make_shared<BookFiles>();
  return load;
}

std::vector<TextEdit> renaming(const OpenBook& book, Span point, const std::string& name) {
  if (!book.whole()) throw InputError("mend the book's mistakes first, as they may hide uses of this name");
  const Span declaration = declaration_of(book.draft(), point);
  if (!declaration.file) throw InputError("there is no declared name here");
  const syntax::Token token = syntax::Lexer(point.file, name).next();
  if (token.kind != syntax::Token::Kind::name || token.text != name)
    throw InputError(fmt::format("`{}` cannot be a name: use letters, digits and `_`, and no reserved word", name));
  std::vector<TextEdit> edits = Renamer(book.draft(), declaration, name).edits();
  const Draft renamed = load_draft(book.path(), with_edits(book, edits));
  if (!renamed.mistakes.empty()) throw InputError("with that name, " + renamed.mistakes.front().message);
  if (wiring(renamed) != wiring(book.draft()))
    throw InputError(fmt::format("`{}` would be taken for something else that has this name", name));
  return edits;
}

}  // namespace ruleproof
