// Each mend is tried by loading the book with it, and is offered only if that works.
#include "workbench/editing/mends.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/decode.h"
#include "model/base/words.h"
#include "model/typing/cells.h"
#include "properties/examples/edited_book.h"
#include "reports/text/summary.h"
#include "workbench/editing/names.h"
#include "workbench/editing/rename.h"
#include "workbench/editing/settle.h"
#include "workbench/layout/blocks.h"

namespace ruleproof {
namespace {

bool loads_with(const OpenBook& book, const std::vector<TextEdit>& edits) {
  return load_draft(book.path(), with_edits(book, edits)).mistakes.empty();
}

TextEdit at_the_end(const Model& model, const std::string& declarations) {
  const SourceFile& file = model.sources.files[FileId(0)];
  return {file.path, file.text.size(), file.text.size(),
          with_declarations(file.text, file.markdown, declarations).substr(file.text.size())};
}

// On the line after the declaration that holds a place, where that is a place for it.
std::vector<TextEdit> beside(const OpenBook& book, Span place, const std::string& line) {
  const std::vector<Declaration> all = declarations_in(book.draft());
  const auto around = std::ranges::find_if(all, [&](const Declaration& one) { return holds(one.whole, place); });
  if (around != all.end()) {
    const SourceFile& file = book.model().sources.files[place.file];
    const std::size_t at = layout::next_line(file.text, around->whole.end);
    const std::string text = layout::with_margin(layout::block_around(file, around->whole.end - 1), line);
    std::vector<TextEdit> edits{{file.path, at, at, file.text[at - 1] == '\n' ? text : "\n" + text}};
    if (loads_with(book, edits)) return edits;
  }
  std::vector<TextEdit> edits{at_the_end(book.model(), line)};
  return loads_with(book, edits) ? edits : std::vector<TextEdit>();
}

std::string as_string(const std::string& words) {
  std::string text = "\"";
  for (const char byte : normalised(words)) {
    if (byte == '"' || byte == '\\') text += '\\';
    text += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
  }
  return text + '"';
}

void add_skeletons(const OpenBook& book, const Finding& finding, std::vector<Mend>& mends) {
  const typed::Book& rules = book.model().book;
  const auto ruling = std::ranges::find(rules.rulings, finding.subject, &typed::Ruling::name);
  if (ruling == rules.rulings.end()) return;
  Span last = ruling->whole;
  for (const RuleId rule : ruling->rules) last = std::max(last, rules.rules[rule].whole);
  const std::string value = show_value(rules, ruling->type, ruling->type.open ? 0 : ruling->type.range.lo);
  for (std::size_t at = 0; at < finding.uncovered_code.size(); ++at) {
    const std::string& condition = finding.uncovered_code[at];
    const std::string rule = fmt::format(R"(rule {}: {} = {} {} assumed "{} is a stand-in: say what holds here")",
                                         unused_name(book.model(), ruling->name + "_case"), ruling->name, value,
                                         condition.empty() ? "otherwise" : "when " + condition, value);
    const std::string& situation = at < finding.plain_uncovered().size() ? finding.plain_uncovered()[at] : condition;
    mends.push_back({"rule", condition.empty() ? "Add a rule for all other cases" : "Add a rule for when " + situation,
                     beside(book, last, rule)});
  }
}

void add_settlements(const OpenBook& book, const Finding& finding, std::vector<Mend>& mends) {
  const typed::Book& rules = book.model().book;
  for (const AmbiguityId id : rules.ambiguities.ids()) {
    const typed::Ambiguity& ambiguity = rules.ambiguities[id];
    if (ambiguity.name != finding.subject) continue;
    for (std::size_t reading = 0; reading < ambiguity.descriptions.size(); ++reading) {
      const std::string& said = ambiguity.descriptions[reading];
      Mend mend{"reading",
                "Settle on “" + (said.empty() ? rules.enums[ambiguity.readings].values[reading] : said) + "”"};
      for (const bool prune : {true, false}) {
        const Settlement settlement = settling(book.draft(), id, static_cast<Value>(reading), prune);
        if (!mend.edits.empty() || !loads_with(book, settlement.edits)) continue;
        mend.edits = settlement.edits;
        if (!settlement.dropped.empty()) mend.title += ", and take out " + listed(settlement.dropped);
      }
      mends.push_back(std::move(mend));
    }
  }
}

}  // namespace

std::vector<Mend> mends_for(const OpenBook& book, const Finding& finding, const std::string& reason) {
  std::vector<Mend> mends;
  if (finding.kind == Kind::gap) add_skeletons(book, finding, mends);
  add_settlements(book, finding, mends);
  if (finding.witness && !finding.witness->example.empty() && finding.kind != Kind::failed_example) {
    std::vector<TextEdit> edits{at_the_end(book.model(), finding.witness->example)};
    if (loads_with(book, edits)) mends.push_back({"example", "Keep this case as an example", std::move(edits)});
  }
  const std::string accept =
      reason.empty() ? accept_line(finding) : "accept " + as_string(finding.full_name()) + " " + as_string(reason);
  if (!finding.known)
    mends.push_back({"accept", "Accept it as intended", beside(book, book.span_of(finding.location), accept)});
  std::erase_if(mends, [](const Mend& mend) { return mend.edits.empty(); });
  return mends;
}

Mend adding(const OpenBook& book, std::string kind, std::string title, const std::string& declarations) {
  Mend mend{std::move(kind), std::move(title), {at_the_end(book.model(), declarations)}};
  load_model(book.path(), with_edits(book, mend.edits));
  return mend;
}

}  // namespace ruleproof
