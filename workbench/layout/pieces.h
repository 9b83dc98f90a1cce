// The code of a file as it matters to its layout: tokens in their brackets, with the comments around them.
#pragma once

#include <string>
#include <vector>

#include "model/syntax/lexer.h"
#include "workbench/layout/blocks.h"

namespace ruleproof::layout {

// What has a line to itself between tokens: a comment, or with no text the end of one block and the start of the next.
struct Aside {
  std::string comment;
  bool after_blank_line = false;
};

struct Piece {
  syntax::Token::Kind kind = syntax::Token::Kind::end;
  // A symbol in its plain spelling, and anything else as it was typed.
  std::string text;
  bool starts_item = false;
  bool after_space = false;
  bool after_blank_line = false;
  std::vector<Aside> above;
  std::string comment_beside;
  // Of an opening bracket: what is inside it, and last the closing one.
  std::vector<Piece> inside;

  bool is(std::string_view word) const { return text == word; }
};

struct Pieces {
  // The last is the end of the file, and holds the comments that come before it.
  std::vector<Piece> all;
  // Those that hold something.
  std::vector<CodeBlock> blocks;
  // All that the parser makes of the file which white space or a separator could change.
  std::vector<std::string> meaning;
};

// Separators between items are left out unless they are to be kept. Throws InputError for a syntax error.
Pieces pieces_of(const SourceFile& file, bool keep_separators);

}  // namespace ruleproof::layout
