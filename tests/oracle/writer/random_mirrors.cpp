// The mirrors of a random book. Some declarations are written, and then their image, which is often slightly edited.
#include <algorithm>
#include <set>

#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

// A second variable of the same type as one that there is. Nothing if there is none to be had.
std::optional<std::pair<Text, Text>> BookWriter::twin_variables() {
  Thing twin = one_of(things_);
  if (twin.kind != Thing::variable || !twin.params.empty() || twin.base != 0) return std::nullopt;
  const Text first = std::exchange(twin.name, fresh("v"));
  declarations_.push_back(text({"var ", twin.name, ": ", spelt(twin.sort), " = ", literal(twin.sort)}));
  things_.push_back(twin);
  return std::pair(first, twin.name);
}

void BookWriter::add_mirror() {
  in_mirror_ = true;
  several(true, 1, 2, &BookWriter::add_variable);
  std::vector<std::pair<Text, Text>> swaps{{enums_[0].values[0], enums_[0].values[1]}};
  if (const auto twins = chance(30) ? twin_variables() : std::nullopt) swaps.push_back(*twins);
  const Text condition = chance(15) ? " when " + truth({}, 0) : "";
  const std::size_t first_name = names_.size();
  const std::size_t first_declaration = declarations_.size();

  const std::vector<Form> usual_forms = forms_;
  forms_.insert(forms_.end(), forms_.size() / 4, Form::loop);
  if (chance(60)) allow_edits(static_cast<Site>(between(0, static_cast<int>(Site::rule))));
  for (auto& [site, rate] : edit_rates_) rate *= 3;
  edit_rates_[Site::rewording] = chance(60) ? 60 : 0;
  if (with(Feature::tables) && chance(40)) add_table();
  const bool of_steps = chance(60);
  if (!of_steps || chance(25)) chance(65) ? add_def() : add_ruling();
  if (of_steps) add_routine();
  const Text side = of_steps ? routines_.back().name : things_.back().name;
  edit_rates_.clear();
  forms_ = usual_forms;
  in_mirror_ = false;

  const std::set<Text> declared(names_.begin() + static_cast<std::ptrdiff_t>(first_name), names_.end());
  const auto image = [&](const Text& word) {
    for (const auto& [one, other] : swaps) {
      if (word == one || word == other) return word == one ? other : one;
    }
    return declared.contains(word) ? "twin_" + word : word;
  };
  const bool with_itself = chance(20);
  for (std::size_t i = first_declaration, end = declarations_.size(); i < end; ++i) {
    if (!with_itself) declarations_.push_back(with_words(edition(declarations_[i], 1), image));
    declarations_[i] = edition(declarations_[i], 0);
  }
  Texts pairs;
  for (const auto& [one, other] : swaps) pairs.push_back(text({one, " <-> ", other}));
  declarations_.push_back(text({"mirror ", fresh("alike"), ": ", side, ", ", with_itself ? side : image(side),
                                " swapping ", joined(pairs, ", "), condition}));
}

}  // namespace ruleproof::oracle
