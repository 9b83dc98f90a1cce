// Tells a `rules` fence, and what was meant for one but is none to Markdown.
#pragma once

#include <string>
#include <string_view>

namespace ruleproof::text {

// Whether the words after a fence open a `rules` block: "rules", "Rules title=…", "rules,wide", "{.rules}".
bool names_rules(std::string_view info);

// Each of these says why something was not read and what would mend it, or nothing if it does not look like rules.
// A fenced block of another name, or of none.
std::string why_block_is_unread(std::string_view info, std::string_view first_line, bool among_rules);
// A line of prose.
std::string why_line_is_unread(std::string_view line);

}  // namespace ruleproof::text
