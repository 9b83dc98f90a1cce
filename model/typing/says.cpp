#include "model/typing/says.h"

#include <algorithm>
#include <cctype>
#include <map>

namespace ruleproof::typed {
namespace {

void split_at_blanks(std::string_view text, std::vector<SaysPart>& parts) {
  while (!text.empty()) {
    const std::size_t open = text.find('{');
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) {
      parts.push_back({std::string(text)});
      return;
    }
    if (open > 0) parts.push_back({std::string(text.substr(0, open))});
    std::string name(text.substr(open + 1, close - open - 1));
    std::erase(name, ' ');
    parts.push_back({std::move(name), true});
    text.remove_prefix(close + 1);
  }
}

bool names_type(const Book& book, const std::string& name, const Type& type) {
  if (!type.enumeration && !type.unit) return false;
  const std::string& own = type.unit ? book.unit_types[type.unit].name : book.enums[type.enumeration].name;
  return std::ranges::equal(name, own,
                            [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

std::optional<std::size_t> slot_named(const Book& book, const std::string& name, const std::vector<Slot>& slots) {
  for (std::size_t at = 0; at < slots.size(); ++at) {
    if (name == slots[at].name || name == std::to_string(at + 1)) return at;
  }
  for (std::size_t at = 0; at < slots.size(); ++at) {
    if (names_type(book, name, slots[at].type)) return at;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Slot> slots_of(const Book& book, const std::vector<LocalId>& params) {
  std::vector<Slot> slots;
  slots.reserve(params.size());
  for (const LocalId param : params) slots.push_back({book.locals[param].name, book.locals[param].type});
  return slots;
}

std::vector<Slot> slots_of(const std::vector<Type>& indexes) {
  std::vector<Slot> slots;
  slots.reserve(indexes.size());
  for (const Type& index : indexes) slots.push_back({"", index});
  return slots;
}

std::vector<SaysPart> says_parts(const Book& book, const Declared& declared, const std::vector<Slot>& slots,
                                 bool denial) {
  // A name means the same in the sentence and in its denial, so the two are read together.
  std::vector<SaysPart> parts;
  split_at_blanks(declared.says, parts);
  const auto of_says = static_cast<std::ptrdiff_t>(parts.size());
  split_at_blanks(declared.denial, parts);
  std::vector<bool> taken(slots.size());
  for (SaysPart& part : parts) {
    if (!part.blank || part.text.empty()) continue;
    part.slot = slot_named(book, part.text, slots);
    if (part.slot) taken[*part.slot] = true;
  }
  std::map<std::string, std::size_t> others;
  std::size_t next = 0;
  for (SaysPart& part : parts) {
    if (!part.blank || part.slot || part.text == "value") continue;
    while (next < slots.size() && (taken[next] || !slots[next].name.empty())) ++next;
    if (!others.contains(part.text) && next < slots.size()) others[part.text] = next++;
    if (others.contains(part.text)) part.slot = others[part.text];
  }
  if (denial) return {parts.begin() + of_says, parts.end()};
  return {parts.begin(), parts.begin() + of_says};
}

}  // namespace ruleproof::typed
