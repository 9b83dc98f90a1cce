// Takes a book through every stage, from its files to its flow graph.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/flow/model.h"
#include "model/prose/book_file.h"

namespace ruleproof {

struct LoadOptions {
  // `-D NAME=VALUE`. A name that is no constant of the book is a mistake, unless `spare_defines` is set.
  std::map<std::string, std::string> defines;
  bool spare_defines = false;
  // A book that declares nothing is a mistake, unless this is set, as it is for what a book once was.
  bool may_be_empty = false;
  // Gives the bytes of the book and of what it includes, or throws InputError.
  std::function<std::string(const std::string& path)> read = read_bytes;
  // Copies of these options share it.
  std::shared_ptr<BookFiles> files = std::make_shared<BookFiles>();
};

// A book as far as it can be read, mistakes and all: what an editor needs.
struct Draft {
  // With no mistakes it is whole. Otherwise no engine may be given it, and its typed book lacks each statement and
  // declaration that could not be parsed, and may hold absent ids and `unknown` types. Reading ends early at a limit,
  // at a file that cannot be included, and at the fiftieth mistake.
  Model model;
  std::vector<Diagnostic> mistakes;
  // From `//` to the end of the line, in the order of the text.
  std::vector<Span> comments;
  // From each name to that name in its declaration, which leads to itself. Options and checks have no entry, as no rule
  // refers to them; nor have the bare names in an example's script, which only a run resolves.
  std::map<Span, Span> references;
};

// Bad input is no exception here, but among the mistakes.
Draft load_draft(const std::string& path, const LoadOptions& options = {});
// Throws InputError with every mistake that can be told apart.
Model load_model(const std::string& path, const LoadOptions& options = {});
// The same for a book of one file that is already in memory. The path's ending gives its type.
Model load_text(const std::string& text, const std::string& path = "book.rules",
                const std::map<std::string, std::string>& defines = {});
// The files that one file includes or reads a table from, directly, as paths that can be read from here. Mistakes are
// passed over.
std::vector<std::string> included_paths(const SourceFile& file);
// The names of the constants that `-D` can replace in a book.
std::vector<std::string> constant_names(const Model& model);

}  // namespace ruleproof
