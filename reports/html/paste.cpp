#include "reports/html/paste.h"

#include <algorithm>

#include "model/base/words.h"
#include "reports/text/summary.h"

namespace ruleproof::html {
namespace {

// "the last rules block of examples.md, after line 70"
Html end_of_file(const BookText& text, const std::string& path) {
  for (Place place; place.document < text.documents().size(); ++place.document) {
    const PassageFile& document = text.documents()[place.document];
    if (document.file->path != path || !document.file->markdown) continue;
    for (place.passage = document.passages.size(); place.passage-- > 0;) {
      if (text.passage(place).type != Passage::Type::rules) continue;
      return markup(R"(in <b>{}</b>, at the end of <a href="#{}">its last rules block</a>, after line {})",
                    text.short_path(path), text.id(place), text.passage(place).last_line);
    }
  }
  return markup("at the end of <b>{}</b>", text.short_path(path));
}

Html example_part(const ReportPage& report, const Finding& finding) {
  if (!finding.witness || finding.witness->example.empty() || finding.kind == Kind::failed_example) return {};
  const std::vector<Event>& events = finding.witness->events;
  const bool meets_it = !events.empty() && events.back().type == Event::Type::finding;
  const char* effect = "Add an `expect` line to say how it ought to end.";
  if (finding.level() == Level::error && meets_it && !finding.known)
    effect = "It fails until this defect is mended, and from then on guards against its return.";
  return markup(
      R"(<details class="paste"><summary>Keep this case as an example</summary><p>Paste it {}. )"
      R"(Every check then plays it. {}</p><pre>{}</pre><button type="button">Copy the example</button></details>)",
      end_of_file(report.text(finding.book), report.file_of_examples(finding.book)), phrase(effect),
      finding.witness->example);
}

Html accept_part(const ReportPage& report, const Grievance& grievance) {
  const Finding& first = grievance.first();
  if (report.result().command == "lint" || first.known || first.level() == Level::note) return {};
  Html lines;
  for (const Finding* finding : grievance.findings) {
    const std::string line = accept_line(*finding);
    lines += markup(R"({}{}<span class="reason">{}</span>&quot;)", lines.empty() ? "" : "\n",
                    line.substr(0, line.rfind(placeholder_reason)), placeholder_reason);
  }
  return markup(
      R"(<details class="paste"><summary>Say that it is intended</summary><p>Give your reason, and paste this {}. )"
      R"(The finding is then listed as known, and fails nothing.</p><label class="scripted-only">Why is it intended? )"
      R"(<input type="text" autocomplete="off"></label><pre>{}</pre><button type="button">Copy the accept line</button>)"
      "</details>",
      end_of_file(report.text(first.book), report.book(first.book).path), lines);
}

}  // namespace

Html lines_to_paste(const ReportPage& report, const Grievance& grievance) {
  return markup("{}{}", example_part(report, grievance.first()), accept_part(report, grievance));
}

}  // namespace ruleproof::html
