#include "model/prose/numbering.h"

#include <algorithm>

#include "model/prose/entries.h"

namespace ruleproof::text {

Numbering read_numbering(const Prose& prose) {
  Numbering numbering{find_labels(prose)};
  mark_entries(prose.text, numbering.layout);
  follow_full_numbers(numbering);
  follow_outline(numbering);
  return numbering;
}

std::vector<NumberedRule> citable_numbers(const Numbering& numbering) {
  const std::vector<Label>& labels = numbering.layout.labels;
  const bool has_full = std::any_of(numbering.rules.begin(), numbering.rules.end(),
                                    [&](const Rule& rule) { return is_full(labels[rule.label].number); });
  std::vector<NumberedRule> numbers;
  for (const Rule& rule : numbering.rules) {
    const Label& label = labels[rule.label];
    const bool list_item = !is_full(label.number) && label.form.heading == 0 && !label.form.bold && rule.parent;
    if (!has_full || !list_item) numbers.push_back({spelled(rule.number), static_cast<std::uint32_t>(label.begin)});
  }
  return numbers;
}

}  // namespace ruleproof::text
