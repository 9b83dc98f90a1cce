#include "reports/html/errata.h"

#include <algorithm>
#include <map>
#include <set>

namespace ruleproof::html {
namespace {

// A paragraph, and the declarations under it that take part in an erratum. Some have no paragraph.
using Amended = std::map<Span, std::set<Span>>;

Html amended_wording(const BookText& text, const Amended& paragraphs, bool old) {
  Html all;
  for (const auto& [paragraph, declarations] : paragraphs) {
    const PassageFile& document = text.documents()[paragraph.file.index];
    const SourceFile& file = *document.file;
    Html prose;
    for (const Passage& passage : document.passages) {
      const bool within = paragraph.begin <= passage.stretch.begin && passage.stretch.begin < paragraph.end;
      if (within && passage.type == Passage::Type::prose) prose += passage.body();
    }
    std::string code;
    for (const Span span : declarations) code += file.text.substr(span.begin, span.end - span.begin) + "\n";
    const Html formal = old ? markup("<pre><del>{}</del></pre>", code) : markup("<pre>{}</pre>", code);
    const auto line =
        std::ranges::upper_bound(file.line_starts, declarations.begin()->begin) - file.line_starts.begin();
    all += text.cite({file.path, static_cast<int>(line), 1}, "");
    all += prose.empty() ? formal
                         : markup(R"({}<details class="formal"><summary>Formal rules</summary>{}</details>)",
                                  old ? markup("<del>{}</del>", prose) : prose, formal);
  }
  return all;
}

}  // namespace

Html errata_section(const ReportPage& report, const BookView& book) {
  const BookText& text = report.text(book.path);
  // By the new paragraph, or the erratum that has none: the old and the new.
  std::map<Span, std::pair<Amended, Amended>> rows;
  for (const SourceFile& file : book.files) {
    for (const Struck& struck : file.struck) {
      auto& [was, is] = rows[struck.new_paragraph.end > 0 ? struck.new_paragraph : struck.erratum];
      was[struck.paragraph].insert(struck.code);
      is[struck.new_paragraph].insert(struck.erratum);
    }
  }
  Html body;
  for (const auto& entry : rows) {
    body += markup("<tr><td>{}</td><td>{}</td></tr>\n", amended_wording(text, entry.second.first, true),
                   amended_wording(text, entry.second.second, false));
  }
  return around(R"(<table class="errata"><tr><th>As first printed</th><th>As amended</th></tr>{}</table>)", body);
}

}  // namespace ruleproof::html
