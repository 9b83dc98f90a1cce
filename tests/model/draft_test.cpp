// What is left of a book with mistakes, its comments, and what its names refer to.
#include <gtest/gtest.h>

#include "model/load/load.h"
#include "model/syntax/lexer.h"
#include "tests/support/contains.h"

namespace ruleproof {
namespace {

Draft draft_of(const std::map<std::string, std::string>& files) {
  return load_draft(files.begin()->first, {.read = [&](const std::string& path) {
                      if (!files.contains(path)) throw InputError("there is no such file", path);
                      return files.at(path);
                    }});
}

Draft draft_of_text(const std::string& text) { return draft_of({{"a.rules", text}}); }

// For each place where the name stands, "its line>the line of its declaration".
std::string references_to(const Draft& draft, const std::string& name) {
  std::string said;
  const Sources& sources = draft.model.sources;
  for (const auto& [use, declaration] : draft.references) {
    if (sources.quote(use) != name) continue;
    said += std::to_string(sources.locate(use).line) + ">" + std::to_string(sources.locate(declaration).line) + " ";
  }
  return said;
}

// Every name that it declares and that a rule can refer to begins with `x` or `X`.
const char* const book_of_every_construct = R"(
  const XN = 2  enum XSide { xred, xblue }  set XAll = { xred, XSide.xblue }
  states XStatus { xup -> xdown in xfire;  xdown -> xup }
  ambiguity xway { xone "1", xtwo "2" }
  units XU[1..XN] { xside: XSide = xred;  xa[XSide]: bool = false;  xb[XSide]: bool = false must clear by xfire }
  var xn: 0..XN = 0  var xm: 0..XN = 0  var xheld: XU? = none
  table xt[XSide][0..1]: int meanwhile XN = { XAll: { 0: 1, _: XN } }
  def xf(xp: XSide): int = xt[xp][0] + count(xu in XU where xu.xside not in {xp})
  ruling xr(xq: XSide): bool
  rule xfirst: xr = xq in XAll when xway == xone  rule xsecond: xr = true overrides xfirst
  assume of xplay: xn == 0
  step xfire(xs: XSide) { let xl = xf(xs);  roll xd = for xu in XU: d6;  choose xv in XU by xs;  xv.xa[xs] = xr(xs) }
  step xother { xm = 1 }
  play xplay { do xfire(xred);  goto xlast;  step xlast { var xw: 0..1 = 0;  xw += 1 } }
  always xsafe of xplay after xfire: old(xn) == xn or xs == xblue
  whenever xlive(xs: XSide): xs == xred leads to xn == 0
  outcome xscore for xred: xn
  mirror xfair: xother, xlast swapping xred <-> xblue, xn <-> xm, XU.xa <-> XU.xb except xfire
  setup xstart { add XU { xside: xblue };  xway = xtwo }
  example xcase of xplay from xstart { rolls XN;  expect #1.xside == xblue })";

}  // namespace

TEST(Draft, EveryNameLeadsToADeclarationOfThatName) {
  const Draft draft = draft_of_text(book_of_every_construct);
  ASSERT_TRUE(draft.mistakes.empty()) << draft.mistakes[0].message;
  std::size_t names = 0;
  syntax::Lexer lexer(FileId(0), book_of_every_construct);
  for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next()) {
    if (token.text[0] != 'x' && token.text[0] != 'X') continue;
    ++names;
    const auto found = draft.references.find(token.span);
    ASSERT_NE(found, draft.references.end())
        << token.text << " in line " << draft.model.sources.locate(token.span).line;
    EXPECT_EQ(draft.model.sources.quote(found->second), token.text);
    EXPECT_EQ(draft.references.at(found->second), found->second);
  }
  EXPECT_EQ(draft.references.size(), names);
}

TEST(Draft, TellsApartThingsOfOneName) {
  const Draft draft = draft_of_text(R"(enum Sky { clear }
    enum Road { clear }
    var road: Road = clear
    var clear: bool = Sky.clear == Sky.clear
    def f(clear: int): int =
      clear
    always a: clear)");
  EXPECT_EQ(references_to(draft, "clear"), "1>1 2>2 3>2 4>4 4>1 4>1 5>5 6>5 7>4 ");
}

TEST(Draft, KeepsWhatStandsAroundAMistake) {
  const Draft draft = draft_of_text(R"(var fuel: 0..3 = 0  // in tons
    def broken: int = fuel + ;
    step fly { fuel = = 1  // spent
      fuel = true }
    always safe after fly: fuel < 3 and "// no comment")");
  EXPECT_EQ(draft.mistakes.size(), 4U);
  const typed::Book& book = draft.model.book;
  EXPECT_EQ(book.variables[VariableId(0)].type.range.hi, 3);
  EXPECT_EQ(book.routines[RoutineId(0)].name, "fly");
  EXPECT_EQ(book.routines[RoutineId(0)].body.size(), 1U);
  EXPECT_EQ(references_to(draft, "fuel"), "1>1 4>1 ");
  std::vector<std::string> comments;
  for (const Span span : draft.comments)
    comments.push_back(draft.model.sources.files[span.file].text.substr(span.begin, span.end - span.begin));
  EXPECT_EQ(comments, (std::vector<std::string>{"// in tons", "// spent"}));
}

TEST(Draft, FollowsIncludesAndThrowsNoMistake) {
  const Draft draft = draft_of({{"a.rules", "include \"b.rules\"  const A = B"}, {"b.rules", "\nconst B = 1"}});
  EXPECT_EQ(references_to(draft, "B"), "1>2 2>2 ");
  EXPECT_TRUE(contains_in_order(draft_of_text("include \"gone.rules\"").mistakes.at(0).message, {"cannot include"}));
}

// As a book is while somebody types it.
TEST(Draft, EveryBeginningOfABookGivesTheMistakesThatLoadingDoes) {
  const std::string whole = book_of_every_construct;
  for (std::size_t length = 1; length < whole.size(); length += 5) {
    const std::string text = whole.substr(0, length);
    std::size_t refused_for = 0;
    try {
      load_text(text);
    } catch (const InputError& error) {
      refused_for = error.diagnostics().size();
    }
    const Draft draft = draft_of_text(text);
    EXPECT_EQ(draft.mistakes.size(), refused_for) << text;
    for (const auto& [use, declaration] : draft.references)
      EXPECT_EQ(draft.model.sources.quote(use), draft.model.sources.quote(declaration)) << text;
  }
}

}  // namespace ruleproof
