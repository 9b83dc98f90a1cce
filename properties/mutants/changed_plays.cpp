#include "properties/mutants/changed_plays.h"

#include "model/flow/part.h"

namespace ruleproof {

Fingerprints fingerprints_of(const Model& model) {
  std::map<RoutineId, std::vector<flow::EntryId>> by_play;
  for (const flow::EntryId id : model.graph.entries.ids()) by_play[model.graph.entries[id].play].push_back(id);
  Fingerprints found;
  for (const auto& [play, entries] : by_play)
    found[model.book.routines[play].name] = flow::Part(model, entries).fingerprint();
  return found;
}

std::vector<std::string> changed_plays(const Fingerprints& original, const Model& edited) {
  std::vector<std::string> names;
  for (const auto& [name, fingerprint] : fingerprints_of(edited)) {
    if (!original.contains(name) || original.at(name) != fingerprint) names.push_back(name);
  }
  return names;
}

}  // namespace ruleproof
