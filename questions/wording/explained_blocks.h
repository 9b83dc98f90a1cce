// Which prose a block says again, and which numbers of that prose count something in the game.
#pragma once

#include <span>
#include <vector>

#include "questions/wording/manuscript.h"

namespace ruleproof::questions::wording {

struct ExplainedBlock {
  // Back to the last block, or to the last heading, which is among them.
  std::span<const Sentence> sentences;
  std::span<const syntax::Token> code;
};

// Without those from which an errata sheet has struck something.
std::vector<ExplainedBlock> explained_blocks(const Manuscript& book);

// Whether a number stands for a rule, a page or an item of a list.
bool is_a_reference(const Sentence& sentence, int at);

}  // namespace ruleproof::questions::wording
