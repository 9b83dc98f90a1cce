// Finds the headings of prose, and the numbers that look as if they open a rule. Whether they do is settled later,
// from the numbers around them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/prose/number.h"
#include "model/prose/wording.h"
#include "model/source/markdown.h"

namespace ruleproof::text {

enum class Standing : std::uint8_t {
  // It opens no rule, though it may be a reference.
  mention,
  // It opens one only if it is the very number that is due.
  doubtful,
  // It opens one if it fits the numbers around it.
  likely,
  rule,
  // A line of the contents or the index, or a rule that is quoted again.
  entry,
};

// How a label is written. The items of one list are written alike.
struct Form {
  // The level of its heading, or 0.
  int heading = 0;
  int indent = 0;
  // '.', ')' or ':' after the number, '(' or '[' for brackets around it, or nothing.
  char mark = 0;
  bool bold = false;
  bool in_table = false;
  // As in "Step 3".
  std::string word;
  bool operator==(const Form&) const = default;
};

struct Label {
  Number number;
  Form form;
  Standing standing = Standing::rule;
  // Where its marks begin, and where the number itself is.
  std::size_t start = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  // What follows it on its line, up to any next label.
  std::string_view title;
  bool opens_line = true;
  bool opens_paragraph = false;
  // Its title begins with a capital.
  bool capital = false;
  // Sentences or code come between its title and the next label.
  bool has_body = false;
  Topic topic = Topic::rules;
  // How many headings without a number come before it.
  std::size_t section = 0;
};

// The level of a line of plain text that only looks like a heading.
inline constexpr int guessed_level = 7;

struct Heading {
  std::size_t offset = 0;
  int level = guessed_level;
  bool numbered = false;
  // Of the text from here on.
  Topic topic = Topic::rules;
};

struct Layout {
  std::vector<Label> labels;
  std::vector<Heading> headings;
};

// The result points into the prose.
Layout find_labels(const Prose& prose);

// Whether a label's title is a few words that are no sentence.
bool has_bare_title(const Label& label);

}  // namespace ruleproof::text
