#include "reports/explain/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "reports/text/built_in.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

std::string strong(std::string_view text, const TerminalStyle& style) {
  return style.colour ? fmt::format("\x1b[1m{}\x1b[0m", text) : std::string(text);
}

// Indented, with a mark beside each line that `other` lacks. The mark is a comment, so the book can still be pasted.
std::string shown_book(std::string_view book, std::string_view other, std::string_view mark,
                       const TerminalStyle& style) {
  const std::string others = "\n" + std::string(other);
  std::string text;
  while (!book.empty()) {
    const std::string_view line = book.substr(0, book.find('\n'));
    book.remove_prefix(std::min(book.size(), line.size() + 1));
    const bool differs = !line.starts_with("//") && others.find(fmt::format("\n{}\n", line)) == std::string::npos;
    text += fmt::format("    {}\n", differs ? strong(line, style) + std::string(mark) : std::string(line));
  }
  return text;
}

}  // namespace

Lesson lesson_for(Kind kind) {
  constexpr std::string_view divider = "=== then ===\n";
  const std::string path = fmt::format("explain/lessons/{}.lesson", info(kind).name);
  for (const BuiltInFile& file : built_in_files()) {
    const std::size_t middle = file.path == path ? file.text.find(divider) : std::string_view::npos;
    if (middle != std::string_view::npos)
      return {file.text.substr(0, middle), file.text.substr(middle + divider.size())};
  }
  throw std::logic_error("reports/" + path + " is missing, or has no line between its two books");
}

std::string explain_kind(Kind kind, const TerminalStyle& style) {
  const KindInfo& entry = info(kind);
  const Lesson lesson = lesson_for(kind);
  const bool editions = entry.command == "diff" || entry.command == "gate";
  const auto part = [&](std::string_view title, const std::string& body) {
    return fmt::format("\n{}\n{}", strong(title, style), body);
  };
  const std::string before =
      part(editions ? "An old edition" : fmt::format("A tiny book in which `ruleproof {}` finds it", entry.command),
           shown_book(lesson.before, lesson.after, "", style));
  const std::string after = part(
      editions ? fmt::format("A new edition in which `ruleproof {}` finds it", entry.command) : "The same book, mended",
      shown_book(lesson.after, lesson.before,
                 entry.command == "lint" || lesson.before.find("```") != std::string_view::npos ? "" : "  // changed",
                 style));
  const std::string mend = part("How it is usually mended", wrapped(entry.mend, style.width, 2));
  return fmt::format("{} ({}): {}\n{}{}{}", strong(entry.name, style), level_name(entry.level), entry.title,
                     wrapped(entry.meaning, style.width, 2), before, editions ? after + mend : mend + after);
}

std::string list_kinds(const TerminalStyle& style) {
  std::size_t widest = 0;
  for (const KindInfo& entry : all_kinds()) widest = std::max(widest, entry.name.size());
  std::string text;
  for (const KindInfo& entry : all_kinds()) {
    text +=
        fmt::format("{}  {:7}  {}\n", strong(padded(entry.name, widest), style), level_name(entry.level), entry.title);
  }
  return text + "\nFor what one means and how to mend it, name it: ruleproof explain gap\n";
}

}  // namespace ruleproof
