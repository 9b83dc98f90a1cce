// Results as the reports that other programs read.
#pragma once

#include <string>
#include <string_view>

#include "model/findings/result.h"
#include "model/findings/sweep.h"
#include "reports/text/summary.h"

namespace ruleproof {

// The value of "format" in the JSON that this version writes, and the newest that it reads.
inline constexpr int json_format = 1;
// What stands for the kind and the id of a mistake that keeps a book from loading.
inline constexpr std::string_view mistake_id = "syntax-error";

// `destination` is the file that the report is for, if any. It lets a baseline find its books from any working folder.
std::string render_json(const Result& result, const std::string& destination = "");
// Just what --baseline reads, in an order that makes it easy to keep in git.
std::string render_baseline(const Result& result, const std::string& destination = "");
std::string render_json(const OddsResult& odds);
std::string render_json(const OddsSweep& sweep);
std::string render_csv(const OddsSweep& sweep);

std::string render_sarif(const Result& result);
std::string render_junit(const Result& result, const Policy& policy);
// A GitHub workflow command for each finding that is not known.
std::string render_annotations(const Result& result);
// For GitLab, of the findings that are not known.
std::string render_code_quality(const Result& result);
// Short enough for a comment on a pull request.
std::string render_markdown(const Result& result);

}  // namespace ruleproof
