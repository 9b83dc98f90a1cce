#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "reports/formats/formats.h"
#include "reports/formats/markdown_text.h"
#include "reports/text/digest.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

// GitHub refuses a comment of over 65,536 characters. What follows the findings keeps to the difference.
constexpr std::size_t findings_room = 45'000;
constexpr std::size_t list_room = 3'000;

// Longer than any run of backticks in the text, so that the text cannot close it.
std::string fence_for(const std::string& text, std::size_t least) {
  std::size_t run = 0;
  for (const char byte : text) {
    run = byte == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string fence(least, '`');
  return fence;
}

std::string md_code(std::string_view text) {
  const std::string line = clipped(text, 300);
  const std::string fence = fence_for(line, 1);
  const std::string gap = fence.size() > 1 ? " " : "";
  return fence + gap + line + gap + fence;
}

std::string md_table(const TextTable& table) {
  std::string text;
  for (const auto& row : table) {
    for (const std::string& cell : row) text += "| " + md_escaped(cell) + " ";
    text += "|\n";
    if (&row != &table.front()) continue;
    for (std::size_t at = 0; at < row.size(); ++at) text += at == 0 ? "|---" : "|--:";
    text += "|\n";
  }
  return text + '\n';
}

std::string md_finding(const Finding& finding) {
  std::string text = fmt::format("### {}: {}\n\n{} at {}{}\n\n", level_name(finding.level()),
                                 md_escaped(finding.plain_message()), md_code(finding.id),
                                 md_code(finding.location.file.empty() ? finding.book : place_text(finding.location)),
                                 finding.citation.empty() ? "" : ", rule " + md_escaped(finding.citation));
  std::vector<std::string> details = finding_details(finding);
  for (const Related& related : finding.related)
    details.push_back(related_text(
        has_reason(finding, related) ? Related{related.location, related.citation, related.role} : related));
  if (!finding.english.advice.empty()) details.push_back(advice_text(finding));
  for (const std::string& detail : details) text += "- " + md_escaped(detail) + '\n';
  if (finding.shares_id) text += fmt::format("- {} {}\n", accept_one_place, md_code(accept_line(finding)));
  if (!details.empty()) text += '\n';
  if (finding.comparison) text += md_table(comparison_table(*finding.comparison));
  if (const std::vector<std::string> code = code_details(finding); !code.empty()) {
    const std::string lines = printable_lines(joined(code, "\n")) + '\n';
    text += fmt::format("<details><summary>In the book's code</summary>\n\n{0}text\n{1}{0}\n\n</details>\n\n",
                        fence_for(lines, 3), lines);
  }
  if (finding.witness && !finding.witness->example.empty()) {
    std::string example = printable_lines(finding.witness->example);
    if (!example.ends_with('\n')) example += '\n';
    // Not a `rules` block, or this report would itself be taken for a book.
    text += fmt::format(
        "<details><summary>An example to paste into the book</summary>\n\n{0}text\n{1}{0}\n\n</details>\n\n",
        fence_for(example, 3), example);
  }
  return text;
}

std::string md_list(const std::string& heading, const std::vector<std::string>& items) {
  if (items.empty()) return "";
  std::string text;
  std::size_t count = 0;
  for (; count < items.size() && text.size() < list_room; ++count) text += "- " + items[count] + '\n';
  if (count < items.size()) text += "- … and " + with_commas(items.size() - count) + " more\n";
  return "### " + heading + "\n\n" + text + '\n';
}

std::vector<std::string> md_claims(const Result& result) {
  std::vector<std::string> items;
  for (const Status status : {Status::unknown, Status::tested, Status::proved}) {
    for (const ClaimGroup& group : claim_groups(result, status)) {
      std::vector<std::string> ids;
      for (std::size_t at = 0; status != Status::proved && at < std::min<std::size_t>(group.ids.size(), 6); ++at) {
        ids.push_back(at < 5 ? md_code(group.ids[at]) : "…");
      }
      items.push_back(fmt::format("{} {}{}: {}{}", with_commas(group.ids.size()),
                                  status == Status::tested ? "only " : "", status_name(status), md_escaped(group.scope),
                                  ids.empty() ? "" : " (" + joined(ids, ", ") + ")"));
    }
  }
  if (const std::string assuming = assuming_text(result); !assuming.empty()) items.push_back(md_escaped(assuming));
  return items;
}

}  // namespace

// Hosts link mentions, issue numbers and addresses even when they are escaped, but not across a word joiner.
std::string md_escaped(std::string_view text) {
  const std::string line = clipped(text, 2000);
  std::string safe;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char byte = line[at];
    const std::string_view before = std::string_view(line).substr(0, at);
    const bool opens_list = (byte == '.' || byte == ')') && line[at + 1] == ' ' &&
                            before.find_first_not_of("0123456789") == std::string_view::npos;
    if (byte == '<' || byte == '>' || byte == '&') {
      safe += byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : "&amp;";
      continue;
    }
    if (opens_list || std::string_view("\\`*_[]#|~$!").find(byte) != std::string_view::npos ||
        (at == 0 && (byte == '-' || byte == '+' || byte == '='))) {
      safe += '\\';
    }
    safe += byte;
    if (byte == '@' || byte == '#' || (byte == ':' && line[at + 1] == '/') || (byte == 'w' && before.ends_with("ww"))) {
      safe += "&#8288;";
    }
  }
  return safe;
}

std::string render_markdown(const Result& result) {
  const bool one_book = !result.books.empty() && !has_several_books(result);
  std::string text =
      fmt::format("## Ruleproof: {}\n\n**{}**\n\n", one_book ? md_code(result.books.front().path) : books_text(result),
                  verdict_text(result));
  if (!result.claims.empty()) text += joined(claims_text(result), " ") + "\n\n";
  std::vector<std::string> known;
  std::vector<std::string> crowded_out;
  const Digest digest = digest_of(result);
  for (const std::string& sum : digest.sums) text += text.size() < list_room ? md_escaped(sum) + "\n\n" : "";
  for (const Finding& finding : result.findings) {
    if (!digest.shows(finding)) continue;
    const std::string whole = finding.known || !crowded_out.empty() ? "" : md_finding(finding);
    if (!whole.empty() && text.size() + whole.size() <= findings_room) {
      text += whole;
    } else {
      (finding.known ? known : crowded_out)
          .push_back(md_code(short_name(finding)) + ": " + md_escaped(finding.plain_message()));
    }
  }
  std::vector<std::string> fixed(result.fixed.size());
  std::transform(result.fixed.begin(), result.fixed.end(), fixed.begin(), md_code);
  for (const Finding& finding : result.mended)
    std::ranges::replace(fixed, md_code(short_name(finding)),
                         md_code(short_name(finding)) + ": " + md_escaped(finding.plain_message()));
  std::vector<std::string> notices(result.notices.size());
  std::transform(result.notices.begin(), result.notices.end(), notices.begin(), md_escaped);
  std::vector<std::string> mistakes;
  mistakes.reserve(result.mistakes.size());
  for (const Diagnostic& one : result.mistakes)
    mistakes.push_back(md_code(place_text(one.location)) + ": " + md_escaped(one.message));
  return text + md_list("Mistakes", mistakes) + md_list("More findings", crowded_out) + md_list("Fixed", fixed) +
         md_list("Known", known) + md_list("Notes", notices) + md_list("How far the check went", md_claims(result));
}

}  // namespace ruleproof
