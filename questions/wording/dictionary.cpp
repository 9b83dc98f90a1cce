#include "questions/wording/dictionary.h"

#include <cstdlib>
#include <fstream>
#include <hunspell.hxx>
#include <mutex>

namespace ruleproof::questions::wording {

std::string dictionary_path() {
  const char* const folder = std::getenv("DICPATH");
  return std::string(folder ? folder : "/usr/share/hunspell") + "/en_US";
}

bool has_dictionary() { return std::ifstream(dictionary_path() + ".aff") && std::ifstream(dictionary_path() + ".dic"); }

bool in_dictionary(const std::string& word) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  static Hunspell hunspell((dictionary_path() + ".aff").c_str(), (dictionary_path() + ".dic").c_str());
  return hunspell.spell(word);
}

}  // namespace ruleproof::questions::wording
