// Loads the books that a command works on, from files or from memory.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/load/load.h"

namespace ruleproof {

// Options that take these texts for the files at their paths, as an editor does with what is not yet saved. Other
// files are read as before.
LoadOptions with_texts(const std::map<std::string, std::string>& texts, LoadOptions options = {});

// Throws InputError with the mistakes of all the books at once, and those of a shared file only once. Among several
// books, a define holds for those that have its constant.
std::vector<Model> load_books(const std::vector<std::string>& paths, LoadOptions options = {});

// The book's own path, and then those of the files that it includes.
std::vector<std::string> source_paths(const Model& model);

}  // namespace ruleproof
