// Which statement of a mirror's first side answers to which of its second.
#pragma once

#include <bitset>
#include <map>
#include <utility>
#include <vector>

#include "solver/compare/mirror/image.h"

namespace ruleproof::mirror {

// A statement of each side. One is absent where the other has no counterpart.
using Match = std::pair<typed::StmtId, typed::StmtId>;

class Aligner {
 public:
  Aligner(const Image& image, const typed::Mirror& mirror) : image_(image), mirror_(mirror) {}

  // By position, if the kinds match throughout. Otherwise the most similar statements are paired, in order, so that
  // one missing step does not put all that follows it out of step.
  std::vector<Match> align(const typed::Block& a, const typed::Block& b);
  // Triggers have no order. There are as many on each side.
  std::vector<std::pair<RoutineId, RoutineId>> pair_triggers(const std::vector<RoutineId>& a,
                                                             const std::vector<RoutineId>& b);
  // Whether it runs a step that is meant to differ.
  bool excepted(typed::StmtId id) const;

 private:
  // The variables, values and kinds of statement that it holds at any depth, as bits of a hash.
  using Traits = std::bitset<512>;
  bool same_form(typed::StmtId a, typed::StmtId b) const;
  Traits traits(typed::StmtId id, bool exchanged);
  void add_traits(typed::ExprId id, Traits& traits) const;
  double similarity(typed::StmtId a, typed::StmtId b);

  const Image& image_;
  const typed::Mirror& mirror_;
  std::map<std::pair<typed::StmtId, bool>, Traits> traits_;
};

}  // namespace ruleproof::mirror
