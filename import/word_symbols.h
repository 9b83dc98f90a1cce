// The characters that Word's "Insert symbol" stands for.
#pragma once

#include <string>
#include <string_view>

namespace ruleproof::text {

// From a font's name and a code in hexadecimal. A picture that is not known keeps the private code that Word gave it.
std::string word_symbol(std::string_view font, std::string_view code);
// The same for text in a font, where LibreOffice writes those private codes.
std::string with_symbols(std::string_view font, std::string_view text);

}  // namespace ruleproof::text
