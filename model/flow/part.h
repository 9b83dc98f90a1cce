// Some entries of a book as a model of their own, which no edit to the rest of the book can change.
//
// Engines are given parts, with or without a cache. What an engine answers may depend on every id and size in its
// graph, so only in this way is a kept answer the very one that it would give again.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "model/flow/model.h"

namespace ruleproof::flow {

// Each of the longest plays by itself, the longest first, and then all other entries together.
std::vector<std::vector<EntryId>> entries_of_parts(const Graph& graph);

// Which id of a part stands for which of the whole.
template <class Key>
class Correspondence {
 public:
  // Absent if it is not in the part.
  Key own(Key whole) const {
    const auto found = own_.find(whole);
    return found == own_.end() ? Key() : found->second;
  }
  Key whole(Key own) const { return own ? whole_[own] : own; }
  Key add(Key whole) { return own_[whole] = whole_.add(whole); }

 private:
  std::map<Key, Key> own_;
  IdVector<Key, Key> whole_;
};

class Part {
 public:
  Part(const Model& whole, const std::vector<EntryId>& chosen);

  // It has the whole book's text, typed form and state. Its graph has just what the entries use, numbered in the order
  // in which they use it; no examples and no `admits`; and probes with no premises or anchors.
  Model model;
  Correspondence<EntryId> entries;
  Correspondence<NodeId> nodes;
  Correspondence<ProbeId> probes;

  // The same for two parts only if the engines cannot tell them apart, but for the wording of findings and doubts.
  const std::string& fingerprint() const;

 private:
  mutable std::once_flag once_;
  mutable std::string fingerprint_;
};

// The parts of `entries_of_parts`, each made when it is first asked for. Several tasks may ask at once.
class Parts {
 public:
  explicit Parts(const Model& whole);
  const Part& with(EntryId entry);

 private:
  struct LazyPart {
    std::vector<EntryId> entries;
    std::mutex mutex;
    std::optional<Part> made;
  };

  const Model& whole_;
  std::deque<LazyPart> parts_;
  std::map<EntryId, LazyPart*> part_of_;
};

}  // namespace ruleproof::flow
