// Loads the books to be compared, and reduces those on which an engine disagrees.
#include <sstream>

#include "model/base/words.h"
#include "model/load/load.h"
#include "tests/oracle/comparisons/agreement.h"

namespace ruleproof::oracle {
namespace {

constexpr std::size_t state_budget = 4'000;

using Lines = std::vector<std::string>;

// The line that closes the block which a line opens, or else that line itself.
std::size_t closing_line(const Lines& lines, std::size_t first) {
  std::ptrdiff_t open = lines[first].starts_with('}') ? 1 : 0;
  for (std::size_t i = first; i < lines.size(); ++i) {
    open += std::count(lines[i].begin(), lines[i].end(), '{') - std::count(lines[i].begin(), lines[i].end(), '}');
    if (open <= 0) return i;
  }
  return first;
}

bool complains(const Lines& lines, const Comparison& comparison) {
  try {
    const std::optional<Specimen> book = make_specimen(joined(lines, "\n") + "\n");
    return book && !comparison(*book).empty();
  } catch (const InputError&) {
    return false;
  }
}

// Tries a block whole, and then its first and last lines alone.
bool remove_at(Lines& lines, std::size_t first, const Comparison& comparison) {
  const std::size_t last = closing_line(lines, first);
  for (const bool keep_inside : {false, true}) {
    Lines fewer;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (i < first || i > last || (keep_inside && i != first && i != last)) fewer.push_back(lines[i]);
    }
    if ((keep_inside && last <= first + 1) || !complains(fewer, comparison)) continue;
    lines = std::move(fewer);
    return true;
  }
  return false;
}

}  // namespace

std::optional<Specimen> make_specimen(const std::string& text) {
  Model model = load_text(text);
  std::optional<Truth> truth = find_truth(model.book, state_budget);
  if (!truth) return std::nullopt;
  return Specimen{text, std::move(model), std::move(*truth)};
}

Start start_of(const Model& model, const Scenario& scenario) {
  const flow::Entry& entry = model.graph.entries[scenario.entry];
  return {entry.play, entry.sweep, scenario.readings};
}

void compare_ids(const std::string& who, const Ids& given, const Ids& required, const Ids& allowed, Complaints& out) {
  for (const std::string& id : required) {
    if (!given.contains(id)) out.push_back(joined({who, "lacks", id}, " "));
  }
  for (const std::string& id : given) {
    if (!required.contains(id) && !allowed.contains(id)) out.push_back(joined({who, "wrongly gives", id}, " "));
  }
}

std::string reduce(const std::string& text, const Comparison& comparison) {
  Lines lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      while (i < lines.size() && remove_at(lines, i, comparison)) shrank = true;
    }
  }
  return joined(lines, "\n") + "\n";
}

}  // namespace ruleproof::oracle
