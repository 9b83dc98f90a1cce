// The units of a set-up, each named by what it is, and the set-up in a sentence.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/english/speaker.h"

namespace ruleproof::english {

class Cast {
 public:
  // The names must outlive it.
  Cast(const Names& names, Setup setup);

  // "the defender's second bomber", in the order of #1, #2, ….
  const Words& units() const { return units_; }
  // It has the names with it, so it may outlive the cast.
  const UnitNamer& namer() const { return namer_; }
  // That a cell holds a value: "the attacker has jets".
  Clause holding(VariableId id, std::size_t offset, Value value) const;
  Mention cell(VariableId id, std::size_t offset) const;
  // In clauses joined by semicolons, with no capital and no full stop. It leaves out what is as it would be if left
  // unsaid, but for the variables that are `wanted`, while those are few.
  std::string setup(const std::function<bool(VariableId)>& wanted = {}) const;

 private:
  struct Sort {
    std::optional<Noun> owner;
    std::string noun;
  };
  Sort sort_of(UnitRef unit) const;
  std::string forces() const;
  void add_facts(VariableId id, bool wanted, std::vector<Clause>& facts) const;

  const Names& names_;
  Setup setup_;
  std::vector<UnitRef> numbering_;
  Words units_;
  UnitNamer namer_;
};

}  // namespace ruleproof::english
