// Makes a book's near neighbour.
#pragma once

#include <boost/algorithm/string/replace.hpp>
#include <stdexcept>
#include <string>

namespace ruleproof {

// The text, with every `from` in it replaced. Throws if there is none.
inline std::string edited(const std::string& text, const std::string& from, const std::string& to) {
  if (text.find(from) == std::string::npos) throw std::invalid_argument("the text has no " + from);
  return boost::replace_all_copy(text, from, to);
}

}  // namespace ruleproof
