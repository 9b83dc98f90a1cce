#include "solver/explore/state_graph.h"
#include "solver/explore/options.h"

namespace ruleproof {

void PromiseProgress::follow(const flow::Entry& entry, Promise promise, std::span<const flow::Hit> signals) {
  const flow::Whenever& whenever = entry.whenevers[promise.whenever];
  for (const flow::Hit& signal : signals) {
    if (signal == flow::Hit{whenever.premise, promise.detail}) owed = true;
    if (signal == flow::Hit{whenever.goal, promise.detail}) *this = {.kept = true};
  }
}

PromiseLabels::PromiseLabels(const flow::Entry& entry) : entry_(&entry) {
  for (std::size_t index = 0; index < entry.whenevers.size(); ++index) {
    whenever_of_[entry.whenevers[index].premise] = index;
    whenever_of_[entry.whenevers[index].goal] = index;
  }
  clear();
}

void PromiseLabels::clear() {
  numbers_.clear();
  labels_.clear();
  scratch_.clear();
  bytes_ = 0;
  number_label();
}

std::uint32_t PromiseLabels::number(std::span<const flow::Hit> signals) {
  if (signals.empty()) return 0;
  scratch_.clear();
  for (const flow::Hit& signal : signals) {
    const Promise promise{whenever_of_.at(signal.probe), signal.detail};
    auto place =
        std::partition_point(scratch_.begin(), scratch_.end(), [&](const auto& item) { return item.first < promise; });
    if (place == scratch_.end() || place->first != promise) place = scratch_.insert(place, {promise, {}});
    place->second.follow(*entry_, promise, {&signal, 1});
  }
  return number_label();
}

std::uint32_t PromiseLabels::number_label() {
  constexpr std::size_t bytes_of_a_map_node = 96;
  const auto [place, is_new] = numbers_.try_emplace(scratch_, static_cast<std::uint32_t>(labels_.size()));
  if (is_new) {
    labels_.push_back(&place->first);
    bytes_ += bytes_of_a_map_node + scratch_.size() * sizeof(Label::value_type);
  }
  return place->second;
}

void StateGraph::reset(std::size_t words) {
  states.reset(words);
  for (Growing<std::uint32_t>* list : {&origins_, &first_edge, &targets, &labels}) list->clear();
  first_edge.push_back(0);
  is_setup_ = std::vector<bool>();
}

void StateGraph::add_setup(const std::uint64_t* key) {
  if (!states.intern(key).is_new) return;
  note_origin(expanded());
  is_setup_.resize(states.size());
  is_setup_.back() = true;
}

std::size_t StateGraph::bytes() const {
  return states.bytes() + origins_.bytes() + first_edge.bytes() + targets.bytes() + labels.bytes() +
         states.size() * explore_options::bytes_per_state_for_questions;
}

Path StateGraph::path_to(std::uint32_t state) const {
  Path path;
  while (state >= is_setup_.size() || !is_setup_[state]) {
    std::uint32_t source = origins_[state / states_per_origin];
    std::uint32_t edge = first_edge[source];
    while (targets[edge] != state) ++edge;
    while (first_edge[source + 1] <= edge) ++source;
    path.push_back({source, edge - first_edge[source]});
    state = source;
  }
  std::reverse(path.begin(), path.end());
  return path;
}

Path StateGraph::path_through(StateMove move) const {
  Path path = path_to(move.state);
  path.push_back(move);
  return path;
}

}  // namespace ruleproof
