#include "workbench/editions/code.h"

#include "model/syntax/parser.h"

namespace ruleproof::editions {

Tokens tokens_of(std::string_view code, Span from) {
  using Kind = syntax::Token::Kind;
  Tokens tokens;
  syntax::Lexer lexer(from.file, code);
  for (syntax::Token token = lexer.next(); token.kind != Kind::end; token = lexer.next()) {
    if (token.kind == Kind::string) {
      if (!tokens.empty() && tokens.back().text == "assumed") tokens.pop_back();
      continue;
    }
    const Span span{from.file, from.begin + token.span.begin, from.begin + token.span.end};
    tokens.push_back({token.kind == Kind::number || token.kind == Kind::invalid
                          ? std::string(code.substr(token.span.begin, span.end - span.begin))
                          : token.text,
                      span, token.kind == Kind::name, !tokens.empty() && tokens.back().text == ".",
                      !tokens.empty() && tokens.back().span.end < span.begin});
  }
  return tokens;
}

Tokens tokens_of(const Sources& sources, Span span) {
  return tokens_of(std::string_view(sources.files[span.file].code).substr(span.begin, span.end - span.begin), span);
}

std::string code_text(const Tokens& tokens, const std::function<std::string(const CodeToken&)>& name) {
  std::string text;
  for (const CodeToken& token : tokens)
    text += (token.after_space ? " " : "") + (token.is_name ? name(token) : token.text);
  return text;
}

bool is_within(Span inner, Span outer) {
  return inner.file == outer.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

std::map<std::string, Shorthand> shorthands_of(const Sources& sources) {
  syntax::Tree tree;
  Mistakes mistakes(sources);
  for (const FileId file : sources.files.ids())
    syntax::Parser(file, sources.files[file].code, syntax::all_sugar(), tree, mistakes).parse_file();
  std::erase_if(tree.setups, [](const syntax::Setup& setup) { return setup.is_example; });
  std::map<std::string, Shorthand> all;
  const auto add = [&](const auto& declarations) {
    for (const syntax::Heading& declared : declarations)
      all[declared.name.text] = {declared.whole, tokens_of(sources, declared.whole)};
  };
  add(tree.consts);
  add(tree.sets);
  add(tree.dice);
  add(tree.defs);
  add(tree.tables);
  add(tree.setups);
  return all;
}

std::set<std::string> shorthands_named(const Tokens& tokens, const std::map<std::string, Shorthand>& all) {
  std::set<std::string> named;
  for (std::vector<const Tokens*> waiting{&tokens}; !waiting.empty();) {
    const Tokens& next = *waiting.back();
    waiting.pop_back();
    for (const CodeToken& token : next) {
      const auto found = all.find(token.text);
      if (found != all.end() && !token.is_member && named.insert(token.text).second)
        waiting.push_back(&found->second.tokens);
    }
  }
  return named;
}

}  // namespace ruleproof::editions
