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
  for (std::size_t index = 0; index < numbering.rules.size(); ++index) {
    const Rule& rule = numbering.rules[index];
    const Label& label = labels[rule.label];
    const Rule& next = numbering.rules[std::min(index + 1, numbering.rules.size() - 1)];
    const bool chapter =
        rule.number.size() == 1 && next.parent == index && lies_under(labels[next.label].number, rule.number);
    const bool list_item =
        !chapter && !is_full(label.number) && label.form.heading == 0 && !label.form.bold && rule.parent;
    if (!has_full || !list_item) numbers.push_back({spelled(rule.number), static_cast<std::uint32_t>(label.begin)});
  }
  return numbers;
}

}  // namespace ruleproof::text
