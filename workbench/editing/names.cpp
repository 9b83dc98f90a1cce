#include "workbench/editing/names.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "import/characters.h"
#include "model/source/markdown.h"
#include "workbench/layout/blocks.h"

namespace ruleproof {
namespace {

std::string text_of(const Sources& sources, Span span) {
  return sources.files[span.file].code.substr(span.begin, span.end - span.begin);
}

// Between the fences, where the code and the text agree.
bool is_in_a_block(const SourceFile& file, std::size_t at) {
  if (!file.markdown) return true;
  if (at >= file.text.size()) return false;
  const layout::CodeBlock block = layout::block_around(file, at);
  const auto opens = [&](const text::MarkdownEvent& event) {
    return event.type == text::MarkdownEvent::Type::enter_block && event.block == MD_BLOCK_CODE && event.offset &&
           text::case_folded(event.text).starts_with("rules") &&
           layout::next_line(file.text, *event.offset) == block.begin;
  };
  return std::ranges::any_of(file.parts->events, opens);
}

bool is_in_words(const Draft& draft, Span point) {
  const auto inside = [&](Span span, bool or_at_end) {
    return holds(span, point) && span.begin < point.begin && (or_at_end || point.end < span.end);
  };
  return std::ranges::any_of(draft.comments, [&](Span comment) { return inside(comment, true); }) ||
         std::ranges::any_of(tokens_of(draft.model.sources, point.file), [&](const syntax::Token& token) {
           return token.kind == syntax::Token::Kind::string && inside(token.span, false);
         });
}

bool follows_a_dot(const std::string& code, std::size_t at) {
  while (at > 0 && (text::character_before(code, at).in_word() || code[at - 1] == '_'))
    at -= text::character_before(code, at).size;
  return at > 1 && code[at - 1] == '.' && code[at - 2] != '.';
}

}  // namespace

std::vector<syntax::Token> tokens_of(const Sources& sources, FileId file) {
  std::vector<syntax::Token> tokens;
  syntax::Lexer lexer(file, sources.files[file].code);
  for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next())
    tokens.push_back(std::move(token));
  return tokens;
}

Span name_at(const Draft& draft, Span point) {
  const auto after = draft.references.upper_bound({point.file, point.begin, UINT32_MAX});
  return after != draft.references.begin() && holds(std::prev(after)->first, point) ? std::prev(after)->first : Span();
}

Span declaration_of(const Draft& draft, Span point) {
  const Span name = name_at(draft, point);
  return name.file ? draft.references.at(name) : name;
}

std::vector<Span> uses_of(const Draft& draft, Span declaration) {
  std::vector<Span> uses;
  for (const auto& [use, declared] : draft.references) {
    if (declaration.file && declared == declaration) uses.push_back(use);
  }
  return uses;
}

// A declared name that the typed book has no record of is a value, or else follows the word that declares it.
std::vector<Declaration> declarations_in(const Draft& draft) {
  const typed::Book& book = draft.model.book;
  const Sources& sources = draft.model.sources;
  std::map<Span, const typed::Declared*> known;
  const auto note = [&](const auto&... lists) {
    (std::for_each(lists.begin(), lists.end(), [&](const typed::Declared& one) { known.emplace(one.span, &one); }),
     ...);
  };
  note(book.ambiguities, book.enums, book.dice, book.unit_types, book.variables, book.tables, book.defs, book.rulings,
       book.rules, book.routines, book.properties, book.outcomes, book.mirrors, book.setups, book.examples,
       book.named_constants, book.sets);
  std::set<Span> locals;
  for (const typed::Local& local : book.locals) locals.insert(local.span);
  std::vector<Declaration> all;
  for (const FileId file : sources.files.ids()) {
    Declaration outer;
    syntax::Token before;
    for (const syntax::Token& token : tokens_of(sources, file)) {
      const syntax::Token word = std::exchange(before, token);
      const auto target = draft.references.find(token.span);
      if (target == draft.references.end() || target->second != token.span || locals.contains(token.span)) continue;
      Declaration one{word.text, token.text, "", token.span, token.span};
      if (const auto record = known.find(token.span); record != known.end()) {
        one.citation = record->second->citation;
        if (holds(record->second->whole, token.span)) one.whole = record->second->whole;
      }
      if (!holds(outer.whole, token.span)) {
        outer = one;
      } else if (word.text != "step" && word.text != "phase") {
        one.word = outer.word == "units" ? "field" : "value";
      }
      all.push_back(std::move(one));
    }
  }
  return all;
}

const std::vector<std::string>& keywords() {
  static const std::vector<std::string> words = [] {
    std::istringstream all(
        "accept add adjacent after against all always ambiguity and announce any ask assume assumed balance before "
        "bool break by called "
        "can cards check choose clear const costing count def die distance div_down div_up do draw else enum event "
        "example except "
        "expect exploding false for from goto hexes highest hitting if implies in include int keep leads let lowest "
        "map max may "
        "meanwhile min mirror mod move must none not of old on option optional or order otherwise outcome outside "
        "overrides path phase picks "
        "pile play possible procedure quiet reach repeat replace reroll return roll rolls rule ruling says set setup "
        "size some squares "
        "states step stop sum swapping table then to together true units var when whenever where while withdraw "
        "within");
    return std::vector<std::string>(std::istream_iterator<std::string>(all), {});
  }();
  return words;
}

std::vector<Completion> completions_at(const Draft& draft, Span point) {
  if (!point.file) return {};
  const Sources& sources = draft.model.sources;
  if (!is_in_a_block(sources.files[point.file], point.begin) || is_in_words(draft, point)) return {};
  const bool field = follows_a_dot(sources.files[point.file].code, point.begin);
  const std::vector<Declaration> declared = declarations_in(draft);
  std::vector<Completion> all;
  std::set<std::string> seen;
  const auto offer = [&](Completion one) {
    if (seen.insert(one.text).second) all.push_back(std::move(one));
  };
  // The declaration that is being typed may not parse, and then its locals are not known.
  const auto around = std::ranges::find_if(declared, [&](const Declaration& one) { return holds(one.whole, point); });
  if (around != declared.end() && !field) {
    std::vector<Span> scopes{{point.file, around->whole.begin, point.begin}};
    for (const typed::Rule& rule : draft.model.book.rules) {
      if (rule.span == around->span && rule.ruling) scopes.push_back(draft.model.book.rulings[rule.ruling].whole);
    }
    for (const typed::Local& local : draft.model.book.locals) {
      const bool in_sight = std::ranges::any_of(scopes, [&](Span scope) { return holds(scope, local.span); });
      if (in_sight && text_of(sources, local.span) == local.name) offer({local.name, "local"});
    }
  }
  for (const Declaration& one : declared) {
    if (field ? one.word == "field" || one.word == "value" : one.word != "field")
      offer({one.name, one.word, one.citation});
  }
  for (const std::string& word : field ? std::vector<std::string>() : keywords()) offer({word, "keyword"});
  return all;
}

Span paragraph_above(const Sources& sources, Span span) {
  const SourceFile& file = sources.files[span.file];
  std::size_t at = layout::line_start(file.text, span.begin);
  const bool in_prose = file.markdown && !is_in_a_block(file, span.begin);
  if (file.markdown && !in_prose) at = layout::line_start(file.text, layout::block_around(file, span.begin).begin - 1);
  std::size_t end = in_prose ? layout::next_line(file.text, span.begin) : at;
  while (at > 0) {
    const std::size_t before = layout::line_start(file.text, at - 1);
    const std::string_view line = text::trimmed(std::string_view(file.text).substr(before, at - before), " \t\n>");
    if (line.empty() && at == end && file.markdown) {
      end = before;
    } else if (file.markdown ? line.empty() || line.starts_with("```") || line.starts_with("~~~")
                             : !line.starts_with("//")) {
      break;
    }
    at = before;
  }
  return {span.file, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)};
}

}  // namespace ruleproof
