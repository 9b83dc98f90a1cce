// A recursive-descent parser. After a mistake it skips to the next statement or declaration, and goes on.
#pragma once

#include <deque>
#include <functional>

#include "model/syntax/lexer.h"
#include "model/syntax/mistakes.h"
#include "model/syntax/sugar.h"
#include "model/syntax/tree.h"

namespace ruleproof::syntax {

class Parser {
 public:
  Parser(FileId file, std::string_view code, const Sugar& sugar, Tree& tree, Mistakes& mistakes)
      : code_(code), lexer_(file, code, &tree.comments), sugar_(sugar), tree_(tree), mistakes_(mistakes) {}

  // Adds the file's declarations to the tree.
  void parse_file();
  // For laying a file out: it is told of each token at which a declaration, a statement or the like may begin.
  std::vector<Span>* item_starts = nullptr;

  // The rest are the parts that sugar reads with. `what` says what is wanted, for a message.
  Tree& tree() { return tree_; }
  const Token& peek(std::size_t ahead = 0);
  Token take();
  bool at(std::string_view text, std::size_t ahead = 0);
  bool at_name(std::size_t ahead = 0) { return peek(ahead).kind == Token::Kind::name; }
  // As it was typed, also if it is no token of the language.
  std::string_view spelling(std::size_t ahead = 0);
  bool accept(std::string_view text);
  void expect(std::string_view text);
  Name name(std::string_view what);
  std::vector<Name> names(std::string_view what);
  std::string string(std::string_view what);
  // These tell of a mistake, and give up the statement or declaration.
  [[noreturn]] void expected(std::string_view what);
  [[noreturn]] void abandon(Span span, std::string message);
  // Up to the last token taken.
  Span since(Span start) const { return {start.file, start.begin, previous_.end}; }
  // Reads items up to the closing bracket, which may follow a last comma.
  template <class ReadItem>
  void items_until(std::string_view closing, const ReadItem& read_item) {
    while (!accept(closing)) {
      read_item();
      if (!accept(",") && !(closing == "}" && accept(";")) && !at(closing)) {
        expected("`,` or `" + std::string(closing) + "`");
      }
    }
  }

  // Gives the expression the span since `start`.
  ExprId add(Expr expr, Span start);
  ExprId expression();
  ExprId domain();
  ExprId type();
  ExprId unary();
  ExprId primary();
  bool at_assignment();
  Binders binders();
  Block block();
  ExprId chooser();
  Option option();
  // A name and its citation.
  Heading heading(std::string_view what);
  std::vector<Param> params();
  std::vector<ExprId> indexes();
  // A name where it is declared, with its `called "…"`.
  Name declared_name(std::string_view what);
  void called(Name& name);
  // Reads any `called "…"` and `says "…" else "…"` that stand here.
  void words(Heading& heading);
  std::vector<ExprId> arguments();
  void late_citation(Heading& heading);
  // `must clear by NAME`, if that comes next.
  Name must_clear();

 private:
  // Thrown once a mistake has been recorded, to the nearest place that can go on.
  struct Abandon {};
  // Counts one level of nesting for as long as it lives.
  class Level {
   public:
    explicit Level(Parser& parser, bool chained = false);
    Level(const Level&) = delete;
    ~Level() { --depth_; }

   private:
    std::size_t& depth_;
  };

  // tokens.cpp
  // Skips the rest of what began with `braces` open and `names_before` names read.
  void recover(Span start, std::size_t braces, std::size_t names_before);
  // Whether a `:` comes before the list or the item that begins at this token ends, outside all inner brackets.
  bool colon_follows(std::size_t ahead, bool within_item);
  // The reader that this part of the sugar has for the next word, or null.
  template <class Reader>
  Reader reader_in(const std::map<std::string, Reader>& readers) {
    const auto found = at_name() ? readers.find(peek().text) : readers.end();
    return found == readers.end() ? nullptr : found->second;
  }

  // guesses.cpp
  // Reads a statement or declaration with the `assumed "why"` marks above it, within it and after it.
  void with_marks(const std::function<void()>& read);
  // Reads the marks that stand here, for the statement or declaration being read.
  void marks();
  bool at_mark(std::size_t ahead = 0);
  void take_mark();
  bool mark_trails(Span item);

  // words.cpp
  bool at_words(std::size_t ahead = 0);
  void sentence(Name& into);
  // Takes a `quiet` that stands here, for the heading that comes next.
  void quiet(bool before_field = false);
  void refuse_stray_words();

  // outline.cpp
  // Reads a declaration or an erratum, and lists it in the outline.
  void listed_declaration();
  // Lists what begins here, under the next heading that is read.
  void list(Listed::Role role);
  Name words_since(Span start) const;
  void withdrawal();

  // expressions.cpp
  const Operator* next_operator();
  ExprId binary(int level);
  ExprId conditional();
  ExprId call();

  // statements.cpp
  // Sugar may stand for several.
  void statement(Block& into);
  Stmt::What core_statement();
  Assign assignment();
  Let let();
  If if_statement();
  Choose choose_among_options();
  AnyOrder any_order();

  // picks.cpp
  Pick pick();
  void choose_together(Block& into);

  // balance.cpp
  Property balance();

  // dice.cpp
  Roll roll();
  Die die();

  // declarations.cpp
  bool at_declaration(bool inside_body);
  void declaration();
  template <class Declaration>
  void declare(std::vector<Declaration>& list, Declaration (Parser::*read)());
  Const constant();
  Enum enumeration();
  void transitions(Enum& states);
  Enum optional_rule();
  Set set();
  Variable variable();
  Units units();
  Def def();
  Ruling ruling();
  Rule rule();
  Routine routine();
  Assume assume();
  Property property();
  Mirror mirror();

  // tables.cpp
  Table table();
  TableSource table_source();
  void table_value(TableEntry& entry);

  // setups.cpp
  Setup setup();
  void setup_statement(Setup& setup);
  Add add_units();

  std::string_view code_;
  Lexer lexer_;
  const Sugar& sugar_;
  Tree& tree_;
  Mistakes& mistakes_;
  std::deque<Token> ahead_;
  Span previous_;
  // The word that opened the declaration or inline step being read.
  std::string word_;
  // The entry of the outline that waits for its heading.
  std::optional<std::size_t> unnamed_;
  // Those of the present declaration.
  std::vector<std::string> names_read_;
  // Of the marks whose statements and declarations are still being read.
  std::vector<std::string> reasons_;
  bool quiet_ = false;
  std::size_t open_braces_ = 0;
  std::size_t nesting_ = 0;
  std::size_t chaining_ = 0;
};

// A `move` may also stand in a set-up.
Move read_move(Parser& parser);

}  // namespace ruleproof::syntax
