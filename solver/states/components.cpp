// Tarjan's search, with one number for each vertex, after Pearce. While a vertex is open its number is the least rank
// that it is known to reach. A finished vertex holds its component counted down from the top, which is above every
// rank, so that it never lowers another's.
#include "solver/states/components.h"

#include "solver/states/growing.h"

namespace ruleproof {
namespace {

class ComponentSearch {
 public:
  ComponentSearch(std::span<const std::uint32_t> first_edge, std::span<const std::uint32_t> targets)
      : first_edge_(first_edge), targets_(targets), count_(first_edge.empty() ? 0 : first_edge.size() - 1) {
    found_.of = zeros_on_large_pages<std::uint32_t>(count_);
    found_.order = zeros_on_large_pages<std::uint32_t>(count_);
  }

  Components run() {
    // Searches number their states so that most edges lead forwards, and from the back those need no descent.
    for (std::size_t vertex = count_; vertex-- > 0;) {
      if (found_.of[vertex] == 0) search(static_cast<std::uint32_t>(vertex));
    }
    for (std::uint32_t& number : found_.of) number = UINT32_MAX - number;
    return std::move(found_);
  }

 private:
  struct OpenVertex {
    std::uint32_t vertex;
    std::uint32_t edge;
    std::uint32_t rank;
    // The least number of any target so far.
    std::uint32_t low;
  };

  OpenVertex open(std::uint32_t vertex) {
    found_.of[vertex] = ++rank_;
    return {vertex, first_edge_[vertex], rank_, UINT32_MAX};
  }

  // The edge by which it descends is looked at again on the way back.
  void search(std::uint32_t root) {
    std::uint32_t* const number = found_.of.data();
    for (OpenVertex at = open(root);;) {
      const std::uint32_t end = first_edge_[at.vertex + 1];
      for (; at.edge < end; ++at.edge) {
        const std::uint32_t target = targets_[at.edge];
        if (target >= count_) continue;
        if (number[target] == 0) break;
        at.low = std::min(at.low, number[target]);
      }
      number[at.vertex] = std::min(at.low, at.rank);
      if (at.edge < end) {
        path_.push_back(at);
        at = open(targets_[at.edge]);
        continue;
      }
      close(at);
      if (path_.size() == 0) return;
      at = path_[path_.size() - 1];
      path_.shrink_to(path_.size() - 1);
    }
  }

  // Vertices that wait for their root are stacked at the far end of `order`.
  void close(const OpenVertex& frame) {
    if (frame.low < frame.rank) {
      found_.order[count_ - ++waiting_] = frame.vertex;
      return;
    }
    if (frame.low == frame.rank) found_.cyclic.push_back(static_cast<std::uint32_t>(finished_));
    while (waiting_ > 0 && found_.of[found_.order[count_ - waiting_]] >= frame.rank) {
      finish(found_.order[count_ - waiting_--]);
    }
    finish(frame.vertex);
    rank_ = frame.rank - 1;
    --component_;
  }

  void finish(std::uint32_t vertex) {
    found_.of[vertex] = component_;
    found_.order[finished_++] = vertex;
  }

  std::span<const std::uint32_t> first_edge_;
  std::span<const std::uint32_t> targets_;
  std::size_t count_;
  Components found_;
  Growing<OpenVertex> path_;
  std::size_t waiting_ = 0;
  std::size_t finished_ = 0;
  std::uint32_t rank_ = 0;
  std::uint32_t component_ = UINT32_MAX;
};

}  // namespace

std::span<const std::uint32_t> Components::starting_at(std::size_t position) const {
  std::size_t end = position + 1;
  while (end < order.size() && of[order[end]] == of[order[position]]) ++end;
  return std::span(order).subspan(position, end - position);
}

Components strong_components(std::span<const std::uint32_t> first_edge, std::span<const std::uint32_t> targets) {
  return ComponentSearch(first_edge, targets).run();
}

}  // namespace ruleproof
