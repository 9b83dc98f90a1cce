// Loads the books to be compared, and compares ids.
#include "model/base/words.h"
#include "model/load/load.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/writer/book_text.h"

namespace ruleproof::oracle {

Model load_with_legal_setups(std::string& text) {
  try {
    return load_text(text);
  } catch (const InputError& error) {
    Texts kept = declarations_of(text);
    for (const Diagnostic& mistake : error.diagnostics()) {
      if (!mistake.source_line.starts_with("setup ") || mistake.message.find("assum") == Text::npos) throw;
      std::erase_if(kept, [&](const Text& declaration) { return declaration.starts_with(mistake.source_line); });
    }
    text = joined(kept, "");
    return load_with_legal_setups(text);
  }
}

Specimen make_specimen(const std::string& text) {
  Specimen book{text};
  book.model = load_with_legal_setups(book.text);
  book.truth = find_truth(book.model.book, state_budget);
  return book;
}

Start start_of(const Model& model, const Scenario& scenario) {
  const flow::Entry& entry = model.graph.entries[scenario.entry];
  return {entry.play, entry.sweep, scenario.readings};
}

bool is_about(const std::string& id, const std::string& claim) { return id == claim || id.starts_with(claim + ":"); }

std::string kind_of(const std::string& id) { return id.substr(0, id.find(':')); }

void compare_ids(const std::string& who, const Ids& given, const Ids& required, const Ids& allowed, Complaints& out) {
  for (const std::string& id : required) {
    if (!given.contains(id)) out.push_back(joined({who, "lacks", id}, " "));
  }
  for (const std::string& id : given) {
    if (!required.contains(id) && !allowed.contains(id)) out.push_back(joined({who, "wrongly gives", id}, " "));
  }
}

}  // namespace ruleproof::oracle
