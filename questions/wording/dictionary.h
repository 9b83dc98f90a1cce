// Hunspell's dictionary of English.
#pragma once

#include <string>

namespace ruleproof::questions::wording {

// Without the ending of its two files. It is in the folder that DICPATH names, or else where Debian puts it.
std::string dictionary_path();
bool has_dictionary();
// The first call loads the dictionary, which is slow, for the rest of the process. Threads may share it.
bool in_dictionary(const std::string& word);

}  // namespace ruleproof::questions::wording
