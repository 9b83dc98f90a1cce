#include "questions/wording/explained_blocks.h"

#include <algorithm>

namespace ruleproof::questions::wording {

std::vector<ExplainedBlock> explained_blocks(const Manuscript& book) {
  const std::span<const Sentence> all = book.sentences;
  std::vector<ExplainedBlock> blocks;
  for (std::size_t first = 0, index = 0; index < all.size(); ++index) {
    const Sentence& sentence = all[index];
    if (sentence.heading) first = index;
    const bool last = index + 1 == all.size() || all[index + 1].text != sentence.text;
    const std::size_t next = last ? sentence.text->file.text.size() : all[index + 1][0].begin;
    const std::span<const syntax::Token> code = book.code_between(*sentence.text, sentence[0].begin, next);
    const bool struck = std::ranges::any_of(sentence.text->file.struck, [&](const Struck& old) {
      return sentence[0].begin < old.code.begin && old.code.begin < next;
    });
    if (!code.empty() && !struck) blocks.push_back({all.subspan(first, index + 1 - first), code});
    if (!code.empty() || struck || last) first = index + 1;
  }
  return blocks;
}

// "Per 3.1" points to a rule, and "per 3 units" does not.
bool is_a_reference(const Sentence& sentence, int at) {
  const std::string_view number = sentence[at].text;
  const Token& before = sentence[at - 1];
  const auto stops = std::ranges::count(number, '.');
  const bool is_pointed_to = (text::points_to_rule(before.text) && (stops > 0 || !before.is(" per also "))) ||
                             before.is(" page pages table figure ");
  const bool is_label = at == 0 && sentence[at].type == Token::Type::number && sentence[1].is(" . ) ");
  return is_pointed_to || is_label || stops > 1 ||
         (stops == 1 && std::ranges::count(sentence.text->file.numbers, number, &NumberedRule::number) > 0);
}

}  // namespace ruleproof::questions::wording
