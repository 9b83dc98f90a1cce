#include "reports/formats/own_report.h"

#include <algorithm>
#include <regex>
#include <string>
#include "import/decode.h"

namespace ruleproof {
namespace {

// How each format opens, once its white space is taken out. A pattern must go on matching what older releases wrote.
constexpr const char* baseline_opening = R"(\{"format":\d+,"books":\[)";
constexpr const char* report_openings[] = {
    R"-(\{"format":\d+,"command":"[a-z-]+","(version|book)":)-",
    R"(\{"\$schema":"[^"]*","version":"[^"]*","runs":\[\{"tool":\{"driver":\{"name":"Ruleproof")",
    R"(<\?xml[^>]*><testsuitesname="ruleproof")",
    R"(<!DOCTYPEhtml><html[^>]*><head>(<meta[^>]*>)*<metaname="generator"content="Ruleproof">)",
    R"(##Ruleproof:(`.*`|[\d,]+(book|text)s?)\*\*)",
    R"(<!--Ruleproofwrotethislist,)",
    R"(Norulebookhaschanged\.$|##Ruleproof\*\*Achangedbookcouldnot)",
    R"(::(error|warning|notice)file=[^,]*,line=\d+,[^:]*title=[a-z-]+%3A)",
    R"(::(error|warning|notice)(file=[^,]*,line=\d+,title=syntax-error|title=Ruleproof)::)",
    R"(\[(\]$|\{"check_name":"[a-z-]+","description":.*?"fingerprint":))",
};

}  // namespace

Written how_written(std::string_view opening) {
  if (opening.starts_with(utf8_mark)) opening.remove_prefix(utf8_mark.size());
  const std::string_view header = opening.substr(0, opening.find_first_of("\r\n"));
  if (header.ends_with(",ruleproof_warning")) return Written::report;
  std::string text(opening.substr(0, report_opening_bytes));
  std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; });
  const auto opens_with = [&](const char* pattern) {
    return std::regex_search(text, std::regex(pattern), std::regex_constants::match_continuous);
  };
  if (opens_with(baseline_opening)) return Written::baseline;
  return std::ranges::any_of(report_openings, opens_with) ? Written::report : Written::by_others;
}

}  // namespace ruleproof
