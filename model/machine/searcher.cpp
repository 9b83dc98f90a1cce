#include "model/machine/searcher.h"

#include "model/machine/options.h"

namespace ruleproof {

void Searcher::forget() {
  ++round_;
  flooding_ = false;
}

void Searcher::look_again(const Value* registers, Value epoch) {
  const bool first = answers_.empty();
  if (first) answers_.resize(std::max(site_->map->links().size(), site_->map->size()));
  // A trace shows the notes of each node afresh.
  bool same = !first && has_same_keys(registers) && !(site_->traced && epoch != epoch_);
  keys_.resize(site_->keys.size());
  for (std::size_t i = 0; i < keys_.size(); ++i) keys_[i] = registers[site_->keys[i]];
  if (epoch != epoch_) {
    std::size_t offset = 0;
    for (const auto& [start, size] : site_->arrays) {
      if (first) arrays_.resize(offset + size);
      if (!std::equal(registers + start, registers + start + size, &arrays_[offset])) {
        same = false;
        std::copy_n(registers + start, size, &arrays_[offset]);
      }
      offset += size;
    }
  }
  epoch_ = epoch;
  if (!same) forget();
}

void Searcher::start(const Value* registers) {
  from_ = registers[site_->from];
  limit_ = registers[site_->limit];
  flood_.start(*site_->map, from_, limit_, site_->least);
  flooding_ = true;
  due_.clear();
  told_ = false;
}

void Searcher::pose(std::size_t question, Value* registers) const {
  const auto place = static_cast<Value>(question);
  const Map::Link link = site_->by_link ? site_->map->links()[question] : Map::Link{place, place};
  registers[site_->left] = link.from;
  registers[site_->entered] = link.to;
}

bool Searcher::ask(Value* registers, std::uint64_t& work) {
  if (asked_) answers_[question_] = {round_, registers[site_->answer]};
  std::uint64_t links = 0;
  const auto cost_of = [&](std::size_t link) -> std::optional<Value> {
    ++links;
    // No open link costs less than `least`, so this one could gain nothing.
    const Map::Link& ends = site_->map->links()[link];
    if (!site_->thorough && flood_.has_reached(ends.to) &&
        flood_.spent_on(ends.to) <= flood_.spent_on(ends.from) + site_->least)
      return flow::Search::closed;
    const std::size_t question = site_->by_link ? link : static_cast<std::size_t>(ends.to);
    const Answer& answer = answers_[question];
    if (answer.round != round_) {
      question_ = question;
      return std::nullopt;
    }
    if ((site_->notes && !answer.told) || answer.cost == flow::Search::faulty) due_.push_back(question);
    return answer.cost;
  };
  asked_ = !flood_.spread(site_->thorough ? Flood::nowhere : registers[site_->to], cost_of);
  work += 1 + links / machine_options::links_in_a_unit;
  if (asked_) pose(question_, registers);
  return asked_;
}

// A cost that fails never comes back here, so it stays due.
bool Searcher::retell(Value* registers) {
  if (telling_) {
    answers_[due_.back()].told = true;
    due_.pop_back();
  } else {
    std::sort(due_.begin(), due_.end(), std::greater());
    due_.erase(std::unique(due_.begin(), due_.end()), due_.end());
  }
  telling_ = !due_.empty();
  told_ = due_.empty();
  if (telling_) pose(due_.back(), registers);
  registers[site_->result] = flood_.has_reached(registers[site_->to]) ? 1 : 0;
  return telling_;
}

bool Machine::begin_search(std::size_t site) {
  const bool settled = searchers_[site].begin(registers_.data(), registers_[static_cast<std::size_t>(code_->epoch)]);
  if (!code_->searches[site].traced) return settled;
  if (!settled) ++open_searches_;
  if (settled && open_searches_ == 0) record_search(site, false);
  return settled;
}

bool Machine::retell_search(std::size_t site) {
  const bool due = searchers_[site].retell(registers_.data());
  if (!due && code_->searches[site].traced && --open_searches_ == 0) record_search(site, true);
  return due;
}

void Machine::record_search(std::size_t site_index, bool is_new) {
  const SearchSite& site = code_->searches[site_index];
  const Value* const r = registers_.data();
  auto record = std::find_if(searches_.rbegin(), searches_.rend(),
                             [&](const TracedSearch& earlier) { return earlier.site == site_index; });
  if (is_new || record == searches_.rend() || record->from != r[site.from]) {
    // The latest are nearest to whatever comes of them.
    if (searches_.size() >= machine_options::most_searches) searches_.erase(searches_.begin());
    TracedSearch& search = searches_.emplace_back(TracedSearch{site.expr, site_index, r[site.from], r[site.limit]});
    const Flood& flood = searchers_[site_index].flood();
    for (Value place = 0; place < static_cast<Value>(site.map->size()); ++place) {
      if (flood.has_reached(place)) search.reached[place] = {flood.entered_from(place), flood.spent_on(place)};
    }
    record = searches_.rbegin();
  }
  if (record->goals.size() < machine_options::most_notes) record->goals.push_back({r[site.to], option_count()});
}

}  // namespace ruleproof
