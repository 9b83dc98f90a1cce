// The machine's side of one `search` of the flow graph. The machine works out each cost when this asks for it.
//
// A choice among the hexes within reach asks one search for hundreds of goals, and a check of supply asks it from many
// starts. So it keeps its costs for as long as nothing that they read has changed, and its flood for as long as the
// start and the limit stay as well. A cost has the same effects each time, and a note counts only once, so those need
// not be repeated either.
#pragma once

#include "model/base/flood.h"
#include "model/machine/code.h"

namespace ruleproof {

class Searcher {
 public:
  // The site must outlive it.
  explicit Searcher(const SearchSite& site) : site_(&site) {}

  // Each of these takes the machine's registers. `epoch` changes whenever an array may have.
  // Gives true if it has set the result.
  bool begin(Value* registers, Value epoch) {
    if (epoch != epoch_ || !has_same_keys(registers)) look_again(registers, epoch);
    if (!flooding_ || registers[site_->from] != from_ || registers[site_->limit] != limit_) start(registers);
    asked_ = telling_ = false;
    const bool found = flood_.has_reached(registers[site_->to]);
    registers[site_->result] = found ? 1 : 0;
    return site_->thorough ? told_ : found || flood_.is_over();
  }
  // Gives true if it has set the places of a cost that it needs as the next answer.
  bool ask(Value* registers, std::uint64_t& work);
  // Gives true if it has set the places of a cost whose effects are due, and else sets the result.
  bool retell(Value* registers);
  void forget();

  const Flood& flood() const { return flood_; }

 private:
  struct Answer {
    std::uint64_t round = 0;
    Value cost = 0;
    bool told = false;
  };

  bool has_same_keys(const Value* registers) const {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (keys_[i] != registers[site_->keys[i]]) return false;
    }
    return true;
  }
  void look_again(const Value* registers, Value epoch);
  void start(const Value* registers);
  // A question is the number of a link, or where the place left does not matter, of the place entered.
  void pose(std::size_t question, Value* registers) const;

  const SearchSite* site_;
  // What the costs read, as it was when they were worked out.
  std::vector<Value> keys_;
  std::vector<Value> arrays_;
  Value epoch_ = 0;
  // By question. One of an earlier round is no answer.
  std::vector<Answer> answers_;
  std::uint64_t round_ = 1;

  Flood flood_;
  bool flooding_ = false;
  Value from_ = 0;
  Value limit_ = 0;
  bool asked_ = false;
  std::size_t question_ = 0;
  // The questions of this flood whose effects are due, the first one last.
  std::vector<std::size_t> due_;
  bool telling_ = false;
  bool told_ = false;
};

}  // namespace ruleproof
