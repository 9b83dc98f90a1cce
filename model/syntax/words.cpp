// Parses `called`, `says` and `quiet`, which tell reports how to speak of something, and change no run.
#include <fmt/core.h>

#include "model/syntax/parser.h"

namespace ruleproof::syntax {

bool Parser::at_words(std::size_t ahead) {
  return (at("called", ahead) || at("says", ahead)) && peek(ahead + 1).kind == Token::Kind::string;
}

void Parser::sentence(Name& into) {
  const Token word = take();
  const bool again = !into.text.empty();
  into.text = string("the words");
  into.span = previous_;
  if (again) mistakes_.add(word.span, fmt::format("this has its `{}` already", word.text));
  if (into.text.find_first_not_of(' ') == std::string::npos)
    mistakes_.add(into.span, fmt::format("`{}` needs some words between its quotes", word.text));
}

void Parser::called(Name& name) {
  if (!at_words() || !at("called")) return;
  Name read{name.called};
  sentence(read);
  name.called = std::move(read.text);
}

Name Parser::declared_name(std::string_view what) {
  Name result = name(what);
  called(result);
  return result;
}

void Parser::words(Heading& heading) {
  while (at_words()) {
    if (at("called")) {
      called(heading.name);
      continue;
    }
    sentence(heading.says);
    if (at("else") && peek(1).kind == Token::Kind::string) sentence(heading.denial);
  }
}

void Parser::quiet(bool before_field) {
  quiet_ = false;
  if (!at("quiet") || !at_name(1)) return;
  // A field may be named `quiet`, and have words or a mark of its own.
  if (before_field && (at_words(1) || (at("assumed", 1) && peek(2).kind == Token::Kind::string))) return;
  const Span word = take().span;
  quiet_ = before_field || at("var") || at("procedure") || at("step") || at("phase") || at("ruling") || at("pile");
  if (!quiet_) mistakes_.add(word, "`quiet` stands before `var`, a field, `procedure`, `step`, `phase` or `ruling`");
}

void Parser::refuse_stray_words() {
  if (!at_words()) return;
  abandon(peek().span, fmt::format("`{}` has nothing to belong to here: write it after the name that it is for, and "
                                   "after any parameters",
                                   peek().text));
}

}  // namespace ruleproof::syntax
