// Each ruling as a decision table, with its holes and clashes coloured.
#include <algorithm>

#include "model/base/words.h"
#include "reports/html/report.h"

namespace ruleproof::html {
namespace {

using Verdict = DecisionRow::Verdict;

Html answers(const BookText& text, const BookView& book, const DecisionRow& row) {
  if (row.verdict == Verdict::hole) return markup("<strong>Hole:</strong> no rule answers");
  Html all = row.verdict == Verdict::clash ? markup("<div><strong>Clash:</strong></div>") : Html();
  for (const NamedValue& answer : row.answers) {
    const auto rule =
        std::find_if(book.rules.begin(), book.rules.end(), [&](const RuleUse& use) { return use.name == answer.name; });
    all += markup("<div><b>{}</b> <small>by {}</small> {}</div>", answer.plain_value(),
                  spaced(book.plain_name(answer.name)),
                  rule == book.rules.end() ? Html() : text.cite(rule->location, rule->citation));
  }
  return all;
}

// For a reader who does not know the language: "p.kind is fighter".
std::string in_words(std::string condition) {
  for (const auto& [sign, words] :
       {std::pair{" == ", " is "}, {" != ", " is not "}, {" <= ", " ≤ "}, {" >= ", " ≥ "}}) {
    for (auto at = condition.find(sign); at != std::string::npos; at = condition.find(sign, at)) {
      condition.replace(at, std::string_view(sign).size(), words);
    }
  }
  return spaced(condition);
}

Html decision_grid(const BookText& text, const BookView& book, const DecisionTable& table) {
  Html head;
  for (std::size_t at = 0; at < table.conditions.size(); ++at) {
    const std::string& code = table.conditions[at];
    head += markup(R"(<th scope="col" title="{}">{})", code,
                   sentence(at < table.english_conditions.size() ? table.english_conditions[at] : in_words(code)));
  }
  Html rows;
  for (const DecisionRow& row : table.rows) {
    const std::string_view tone = row.verdict == Verdict::hole ? "hole" : row.verdict == Verdict::clash ? "clash" : "";
    rows += markup("<tr{}>", around(R"( class="{}")", tone));
    for (const std::string& cell : row.cells) {
      rows += cell.empty() ? markup(R"(<td class="any">any)") : markup("<td>{}", spaced(cell));
    }
    rows += markup(R"(<td class="answer">{})", answers(text, book, row));
  }
  return markup(R"(<div class="scroll"><table class="decisions"><thead><tr>{}<th scope="col" class="answer">Answer)"
                "<tbody>{}</table></div>{}",
                head, rows,
                table.complete ? Html() : markup(R"(<p class="aside">There are more cases than can be listed.</p>)"));
}

Html ruling_card(const ReportPage& report, const BookView& book, const DecisionTable& table) {
  const auto rows = [&](Verdict verdict) {
    return static_cast<std::uint64_t>(std::count_if(table.rows.begin(), table.rows.end(),
                                                    [&](const DecisionRow& row) { return row.verdict == verdict; }));
  };
  Html marks;
  if (const auto holes = rows(Verdict::hole))
    marks += markup(R"( <span class="badge hole">{}</span>)", counted(holes, "hole"));
  if (const auto clashes = rows(Verdict::clash)) {
    marks += markup(R"( <span class="badge clash">{}</span>)", counted(clashes, "clash", "clashes"));
  }
  Html links;
  for (const Finding* finding : report.findings_of(book.path)) {
    if (finding->subject == table.ruling) links += report.link(*finding);
  }
  const bool open = !links.empty();
  if (links.empty() && !marks.empty()) {
    links = markup(R"(<p class="aside">No run was found that asks in a coloured case, so this is not a finding.</p>)");
  }
  const BookText& text = report.text(book.path);
  return markup(
      R"(<details class="panel"{}><summary>{} <small>{}</small>{}</summary>{}<p class="aside">The question is put in {}</p>{}</details>)",
      open ? " open" : "", sentence(english_or(table.english_ruling, spaced(table.ruling))),
      counted(table.rows.size(), "case"), marks, decision_grid(text, book, table),
      text.cite(table.location, table.citation), links);
}

}  // namespace

Html rulings_section(const ReportPage& report, const BookView& book) {
  Html all;
  for (const DecisionTable& table : book.decision_tables) all += ruling_card(report, book, table);
  return around(R"(<p class="aside">A ruling is a question that the book must answer. Each table lists every case, )"
                "whether or not play can get there.</p>{}",
                all);
}

}  // namespace ruleproof::html
