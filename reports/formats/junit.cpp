// A suite for each book, with a case for each claim and for each finding that belongs to no claim.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "platform/stop.h"
#include "reports/formats/formats.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

std::string xml_escaped(std::string_view text) {
  std::string safe;
  for (const char byte : printable_lines(text)) {
    switch (byte) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += byte;
    }
  }
  return safe;
}

struct TestCase {
  std::string name;
  Location location;
  const Claim* claim = nullptr;
  std::vector<const Finding*> findings;
};

struct Suite {
  std::string xml;
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t skipped = 0;
};

std::map<std::string, std::vector<TestCase>> cases_by_book(const Result& result) {
  std::map<std::string, std::vector<TestCase>> cases;
  std::map<std::pair<std::string, std::string>, std::size_t> positions;
  for (const BookView& book : result.books) cases[book.path];
  for (const Claim& claim : result.claims) {
    positions[{claim.book, claim.id}] = cases[claim.book].size();
    cases[claim.book].push_back({claim.id, claim.location, &claim});
  }
  for (const Finding& finding : result.findings) {
    const auto found = positions.find({finding.book, std::string(info(finding.kind).name) + ":" + finding.subject});
    if (found == positions.end()) {
      cases[finding.book].push_back({finding.id, finding.location, nullptr, {&finding}});
    } else {
      cases[finding.book][found->second].findings.push_back(&finding);
    }
  }
  return cases;
}

std::string case_output(const TestCase& test) {
  std::string text;
  for (const Finding* finding : test.findings) {
    text += fmt::format("{}: {} [{}]: {}\n\n", place_text(finding->location),
                        finding->known ? "known" : level_name(finding->level()), finding->id, finding_text(*finding));
  }
  if (test.claim != nullptr && test.claim->status() != Status::refuted) {
    text += fmt::format("{}: {}\n", status_name(test.claim->status()), scope_text(test.claim->scope));
    for (const std::string& fault : test.claim->assuming) text += "assuming that no run meets " + fault + '\n';
  }
  return text;
}

void add_case(Suite& suite, const std::string& book, const TestCase& test, const Policy& policy) {
  stop_point();
  const auto failing = std::find_if(test.findings.begin(), test.findings.end(),
                                    [&](const Finding* finding) { return policy.fails(*finding); });
  const std::string output = xml_escaped(case_output(test));
  std::string body;
  const auto fail = [&](std::string_view type, const std::string& message) {
    body =
        fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", type, xml_escaped(printable(message)), output);
    ++suite.failures;
  };
  const auto skip = [&](const std::string& message) {
    body = fmt::format(R"(<skipped message="{}"/>)", xml_escaped(printable(message)));
    ++suite.skipped;
  };
  const bool fails = failing != test.findings.end() || (test.claim != nullptr && policy.fails(*test.claim));
  if (failing != test.findings.end()) {
    fail(info((*failing)->kind).name, (*failing)->plain_message());
  } else if (fails) {
    fail(status_name(test.claim->status()), "not proved: " + scope_text(test.claim->scope));
  } else if (!test.findings.empty()) {
    const Finding& first = *test.findings.front();
    skip(std::string(first.known ? "known" : level_name(first.level())) + ": " + first.plain_message());
  } else if (test.claim->status() == Status::unknown) {
    skip("unknown: " + scope_text(test.claim->scope));
  } else if (test.claim->status() == Status::refuted) {
    skip("refuted, by findings that are not new");
  }
  if (!fails) body += "<system-out>" + output + "</system-out>";
  ++suite.tests;
  suite.xml +=
      fmt::format("    <testcase classname=\"{}\" name=\"{}\" file=\"{}\" line=\"{}\">{}</testcase>\n",
                  xml_escaped(book), xml_escaped(test.name),
                  xml_escaped(test.location.file.empty() ? book : test.location.file), test.location.line, body);
}

Suite suite_of(const std::vector<Diagnostic>& mistakes) {
  Suite suite{.tests = mistakes.size(), .failures = mistakes.size()};
  for (const auto& [place, message, line, notes] : mistakes) {
    suite.xml += fmt::format(
        "    <testcase classname=\"{0}\" name=\"{1}:{2}:{3}\" file=\"{0}\" line=\"{2}\">"
        "<failure type=\"{1}\" message=\"{4}\">{4}\n{5}</failure></testcase>\n",
        xml_escaped(place.file), mistake_id, place.line, place.column, xml_escaped(printable(message)),
        xml_escaped(line));
  }
  return suite;
}

std::string suite_counts(const Suite& suite) {
  return fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}")", suite.tests, suite.failures, suite.skipped);
}

}  // namespace

std::string render_junit(const Result& result, const Policy& policy) {
  Suite all;
  const auto add_suite = [&all](const std::string& book, const Suite& suite) {
    all.xml += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", xml_escaped(book), suite_counts(suite),
                           suite.xml);
    all.tests += suite.tests;
    all.failures += suite.failures;
    all.skipped += suite.skipped;
  };
  if (!result.mistakes.empty()) add_suite(std::string(mistake_id), suite_of(result.mistakes));
  for (const auto& [book, cases] : cases_by_book(result)) {
    Suite suite;
    for (const TestCase& test : cases) add_case(suite, book, test, policy);
    add_suite(book, suite);
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ruleproof\" {}>\n{}</testsuites>\n",
      suite_counts(all), all.xml);
}

}  // namespace ruleproof
