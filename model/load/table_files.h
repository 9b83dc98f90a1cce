// Reads the grid of each table that says `from`.
#pragma once

#include "model/load/load.h"
#include "model/syntax/mistakes.h"
#include "model/syntax/tree.h"

namespace ruleproof {

// The path that `relative` has, seen from a file.
std::string beside(const std::string& file, const std::string& relative);

// Each .csv or .tsv file becomes one of the sources, so that all that follows a book's files follows these too.
void read_table_files(const LoadOptions& options, Sources& sources, syntax::Tree& tree, Mistakes& mistakes);

}  // namespace ruleproof
