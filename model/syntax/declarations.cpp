// Parses the declarations of a file.
#include <fmt/core.h>

#include <utility>

#include "model/base/words.h"
#include "model/syntax/parser.h"

namespace ruleproof::syntax {
namespace {

const std::vector<std::string>& declaration_words() {
  static const std::vector<std::string> words{
      "include", "const",  "enum",   "set",   "states",  "var",  "units",     "table",    "assume",   "ambiguity",
      "def",     "ruling", "rule",   "play",  "phase",   "step", "procedure", "always",   "possible", "whenever",
      "outcome", "mirror", "accept", "setup", "example", "die",  "replace",   "withdraw", "optional", "balance"};
  return words;
}

}  // namespace

void Parser::parse_file() {
  while (peek().kind != Token::Kind::end) {
    if (accept(";")) continue;
    const Span start = peek().span;
    names_read_.clear();
    try {
      with_marks([&] { listed_declaration(); });
    } catch (const Abandon&) {
      recover(start, 0, 0);
    }
  }
}

// Inside a body, the words that also begin statements do not count.
bool Parser::at_declaration(bool inside_body) {
  const auto& words = declaration_words();
  const bool core = at_name() && std::find(words.begin(), words.end(), peek().text) != words.end();
  if (!core && reader_in(sugar_.declarations) == nullptr) return false;
  if (inside_body && (at("var") || at("phase") || at("step") || reader_in(sugar_.statements) != nullptr)) return false;
  return at_name(1) || peek(1).kind == Token::Kind::string || (at("assume") && !at_assignment() && !at(":", 1));
}

template <class Declaration>
void Parser::declare(std::vector<Declaration>& list, Declaration (Parser::*read)()) {
  const Token opening = take();
  word_ = opening.text;
  Declaration declaration = (this->*read)();
  words(declaration);
  declaration.whole = since(opening.span);
  list.push_back(std::move(declaration));
}

void Parser::declaration() {
  refuse_stray_words();
  quiet();
  const Span start = peek().span;
  if (const auto read = reader_in(sugar_.declarations)) return read(*this);
  if (at("const")) return declare(tree_.consts, &Parser::constant);
  if (at("enum") || at("states") || at("ambiguity")) return declare(tree_.enums, &Parser::enumeration);
  if (at("optional")) return declare(tree_.enums, &Parser::optional_rule);
  if (at("set")) return declare(tree_.sets, &Parser::set);
  if (at("die")) return declare(tree_.dice, &Parser::die);
  if (at("var")) return declare(tree_.variables, &Parser::variable);
  if (at("units")) return declare(tree_.units, &Parser::units);
  if (at("table")) return declare(tree_.tables, &Parser::table);
  if (at("def")) return declare(tree_.defs, &Parser::def);
  if (at("ruling")) return declare(tree_.rulings, &Parser::ruling);
  if (at("rule")) return declare(tree_.rules, &Parser::rule);
  if (at("play") || at("phase") || at("step") || at("procedure")) return declare(tree_.routines, &Parser::routine);
  if (at("always") || at("possible") || at("whenever") || at("outcome"))
    return declare(tree_.properties, &Parser::property);
  if (at("balance")) return declare(tree_.properties, &Parser::balance);
  if (at("mirror")) return declare(tree_.mirrors, &Parser::mirror);
  if (at("setup") || at("example")) return declare(tree_.setups, &Parser::setup);
  if (at("assume")) return tree_.assumes.push_back(assume());
  if (accept("include")) return tree_.includes.push_back({string("the path of a file"), previous_});
  if (accept("accept")) {
    std::string id = plain_symbols(string("the id of a finding"));
    std::string reason = string("the reason");
    return tree_.accepts.push_back({since(start), std::move(id), std::move(reason)});
  }
  if (!at_name()) expected("a declaration");
  std::vector<std::string> words = declaration_words();
  for (const auto& entry : sugar_.declarations) words.push_back(entry.first);
  const std::string meant = closest(peek().text, words);
  abandon(start, fmt::format("`{}` does not begin a declaration{}", peek().text,
                             meant.empty() ? "" : "; did you mean `" + meant + "`?"));
}

Heading Parser::heading(std::string_view what) {
  Heading result{.name = name(what), .quiet = std::exchange(quiet_, false)};
  late_citation(result);
  if (unnamed_) tree_.outline[*unnamed_].heading = result;
  unnamed_.reset();
  return result;
}

// A citation may also follow the parameters or indexes, and a mark may follow either.
void Parser::late_citation(Heading& heading) {
  words(heading);
  if (!heading.citation && peek().kind == Token::Kind::string) heading.citation = take().text;
  if (!tree_.outline.empty() && tree_.outline.back().heading.name.span == heading.name.span)
    tree_.outline.back().heading.citation = heading.citation;
  marks();
  words(heading);
  marks();
}

std::vector<Param> Parser::params() {
  std::vector<Param> list;
  if (!accept("(")) return list;
  items_until(")", [&] {
    Name param = declared_name("the name of a parameter");
    expect(":");
    list.push_back({std::move(param), type()});
  });
  return list;
}

std::vector<ExprId> Parser::indexes() {
  std::vector<ExprId> list;
  while (accept("[")) {
    list.push_back(type());
    expect("]");
  }
  return list;
}

Const Parser::constant() {
  Const result{heading("a name for the constant")};
  expect("=");
  result.value = expression();
  return result;
}

Enum Parser::enumeration() {
  Enum result{heading("a name"), word_};
  expect("{");
  if (result.word == "states") {
    transitions(result);
    return result;
  }
  items_until("}", [&] {
    result.values.push_back(declared_name("the name of a value"));
    result.descriptions.push_back(peek().kind == Token::Kind::string ? take().text : "");
    called(result.values.back());
  });
  return result;
}

void Parser::transitions(Enum& states) {
  // A name that an arrow follows opens the next entry.
  auto list = [&](std::string_view what) {
    std::vector<Name> found{declared_name(what)};
    while (accept(",") && !at("}") && !at("->", at_words(1) ? 3 : 1)) found.push_back(declared_name(what));
    return found;
  };
  while (!accept("}")) {
    if (accept(";") || accept(",")) continue;
    Transition entry{declared_name("the name of a status")};
    if (accept("->")) {
      entry.to = list("the name of a status");
      if (accept("in")) entry.within = list("the name of a step or phase");
    }
    states.transitions.push_back(std::move(entry));
  }
}

// Its one string is its title, unless that is a rule number. Of two, the first is the citation.
Enum Parser::optional_rule() {
  Enum result{heading("a name for the optional rule"), word_};
  const std::string first = result.citation.value_or("");
  const bool is_number = first.find(' ') == std::string::npos && first.find_first_of("0123456789") != std::string::npos;
  std::string title;
  if (peek().kind == Token::Kind::string) {
    title = take().text;
  } else if (!is_number) {
    title = first;
    result.citation.reset();
  }
  if (at("=") || at("{") || at(":")) {
    abandon(peek().span, "an optional rule is only a name, and is checked both on and off: write `if " +
                             result.name.text + " { … }` or `when " + result.name.text + "` where it applies");
  }
  if (result.name.called.empty()) result.name.called = title;
  result.descriptions = {"", title};
  return result;
}

Set Parser::set() {
  Set result{heading("a name for the set")};
  expect("=");
  if (!at("{")) expected("`{`");
  result.members = domain();
  return result;
}

Variable Parser::variable() {
  Variable result{heading("a name"), indexes()};
  late_citation(result);
  expect(":");
  result.type = type();
  words(result);
  if (!accept("=")) expected("`=` and a starting value, or `= any`");
  if (at("{")) {
    table_value(result.cells.emplace());
  } else if (!accept("any")) {
    result.initial = expression();
  }
  // The next field may be named `called` or `says`, and have a citation.
  const auto trailing_words = [&] {
    if (!at(":", 2) && !at("[", 2)) words(result);
  };
  trailing_words();
  result.must_clear_by = must_clear();
  trailing_words();
  result.whole = since(result.name.span);
  return result;
}

Name Parser::must_clear() {
  if (!at("must") || !at("clear", 1)) return {};
  take();
  take();
  expect("by");
  return name("the name of a step or phase");
}

Units Parser::units() {
  Units result{heading("a name for the units")};
  if (!accept("[")) expected("the number of units, such as `[2..6]`");
  result.count = domain();
  expect("]");
  late_citation(result);
  expect("{");
  while (!accept("}")) {
    if (accept(";") || accept(",")) continue;
    with_marks([&] {
      quiet(true);
      result.fields.push_back(variable());
    });
  }
  return result;
}

Def Parser::def() {
  Def result{heading("a name for the def"), params()};
  late_citation(result);
  if (!accept(":")) expected("a `:` and the type of the result");
  result.type = type();
  words(result);
  expect("=");
  result.body = expression();
  return result;
}

Ruling Parser::ruling() {
  Ruling result{heading("a name for the ruling"), params()};
  late_citation(result);
  if (!accept(":")) expected("a `:` and the type of the answer");
  result.type = type();
  words(result);
  if (accept("meanwhile")) result.meanwhile = expression();
  return result;
}

Rule Parser::rule() {
  Rule result{heading("a name for the rule")};
  expect(":");
  result.ruling = name("the name of a ruling");
  if (at("(")) abandon(peek().span, "a rule takes no parameters: it uses those of its ruling, by their names");
  expect("=");
  result.value = expression();
  while (at("when") || at("otherwise") || (at("overrides") && result.overrides.empty())) {
    const Token word = take();
    if (word.text == "overrides") {
      result.overrides = names("the name of a rule");
      result.overrides_span = since(word.span);
    } else if (result.when || result.otherwise) {
      abandon(word.span, "a rule has either one `when` or `otherwise`");
    } else if (word.text == "when") {
      result.when = expression();
    } else {
      result.otherwise = true;
    }
  }
  return result;
}

Routine Parser::routine() {
  Routine result{heading("a name for the " + word_), word_, params()};
  late_citation(result);
  result.body = block();
  return result;
}

Assume Parser::assume() {
  const Span start = take().span;
  Assume result;
  if (at("of") && at_name(1) && at(":", 2)) {
    take();
    result.play = name("the name of a play");
    take();
  }
  result.condition = expression();
  result.span = since(start);
  return result;
}

Property Parser::property() {
  Property result{heading("a name"), word_};
  const bool whenever = result.word == "whenever";
  while (!accept(":")) {
    if (result.play.text.empty() && accept("of")) {
      result.play = name("the name of a play");
    } else if (whenever && result.params.empty() && at("(")) {
      result.params = params();
    } else if (result.word == "outcome" && (at("for") || at("against"))) {
      const bool high = take().text == "for";
      if (!at_name()) expected("the name of a player");
      result.aims.push_back({unary(), high});
    } else if (!whenever && result.word != "outcome" && result.moment.empty() && (at("before") || at("after"))) {
      result.moment = take().text;
      result.routine = name("the name of a step or phase");
    } else {
      expected("`:`");
    }
    late_citation(result);
  }
  result.condition = expression();
  if (whenever) {
    if (!at("leads") && !at("can")) expected("`leads to` or `can reach`");
    result.word = take().text;
    expect(result.word == "leads" ? "to" : "reach");
    result.goal = expression();
  }
  return result;
}

Mirror Parser::mirror() {
  Mirror result{heading("a name for the mirror")};
  expect(":");
  result.a = name("the name of a step, phase, def or ruling");
  expect(",");
  result.b = name("the name of a step, phase, def or ruling");
  if (accept("swapping")) {
    do {
      const ExprId first = unary();
      expect("<->");
      result.swaps.emplace_back(first, unary());
    } while (accept(","));
  }
  if (accept("when")) result.when = expression();
  if (accept("except")) result.except = names("the name of a step or phase");
  return result;
}

}  // namespace ruleproof::syntax
