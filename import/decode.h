// Turns bytes, as any editor saves them, into composed UTF-8 with "\n" line ends.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ruleproof {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

struct DecodedText {
  std::string text;
  // For the user, if some of the letters rest on a guess at the encoding.
  std::string notice;
};

// Throws InputError for bytes that are no text, saying what they are if that can be told.
DecodedText decode_text(const std::string& path, std::string_view bytes);
// A file's text with its own line ends and marks, for changing it and writing it back as it was.
struct WrittenText {
  std::string utf8;
  std::string encoding = "UTF-8";
};
// Throws as `decode_text` does.
WrittenText as_written(const std::string& path, std::string_view bytes);
// Nothing if the encoding lacks one of its characters.
std::optional<std::string> encoded(const WrittenText& text);
// As `decode_text`, for text that is known to be UTF-8.
std::string normalised(std::string_view utf8);

// The ending of a path in lower case, with its dot: ".md".
std::string path_ending(const std::string& path);
bool is_markdown_path(const std::string& path);

}  // namespace ruleproof
