#include "questions/conduct/pots.h"

#include <algorithm>
#include <map>

namespace ruleproof::questions {
namespace {

// `a -= n;  b += n`, or `b += a;  a = 0`.
bool moves_to(const Asking& asking, const Site& from, const Site& to) {
  const auto* taking = from.as<typed::Assign>();
  const auto* giving = to.as<typed::Assign>();
  const auto text = [&](typed::ExprId id) { return asking.model.sources.quote(asking.book.exprs[id].span); };
  if (giving->kind == typed::Assign::Kind::subtract || from.routine != to.routine || from.around != to.around)
    return false;
  if (asking.outline.constant_set_by(from) == 0) return text(taking->target) == text(giving->value);
  return taking->kind == typed::Assign::Kind::subtract && giving->kind == typed::Assign::Kind::add &&
         text(taking->value) == text(giving->value);
}

}  // namespace

std::vector<Pot> guess_pots(const Asking& asking) {
  std::map<RoutineId, std::vector<const Site*>> writers;
  for (const Site& site : asking.outline.sites()) {
    const VariableId written = asking.outline.written_by(site);
    if (written && asking.book.variables[written].type.kind == TypeKind::integer)
      writers[site.routine].push_back(&site);
  }
  std::vector<Pot> pots;
  for (const auto& [routine, sites] : writers) {
    for (const Site* from : sites) {
      // `deck -= 1;  hand += 1;  score += 1` gives to the nearest, which is the next or else the one before.
      const auto takes = [&](const Site* to) { return to != from && moves_to(asking, *from, *to); };
      const auto here = std::ranges::find(sites, from);
      auto to = std::find_if(here, sites.end(), takes);
      if (to == sites.end()) to = std::ranges::find_if(sites, takes);
      if (to == sites.end()) continue;
      Pot joined{asking.outline.written_by(*from), asking.outline.written_by(**to)};
      std::erase_if(pots, [&joined](const Pot& pot) {
        if (std::ranges::find_first_of(pot, joined) == pot.end()) return false;
        joined.insert(pot.begin(), pot.end());
        return true;
      });
      pots.push_back(std::move(joined));
    }
  }
  return pots;
}

}  // namespace ruleproof::questions
