// Cuts a replay down to a short story: the fields and events that bear on its finding.
#pragma once

#include <map>
#include <set>
#include <string>

#include "model/findings/result.h"
#include "model/flow/model.h"

namespace ruleproof {

class Relevance {
 public:
  // What a finding rests on. A field is named with its type, as `Unit.status`.
  struct Slice {
    // What its own code reads or changes, through defs and rulings.
    std::set<std::string> read;
    // Those, what is assigned to them, and every status, but for what is `quiet`.
    std::set<std::string> shown;
    std::set<RulingId> rulings;
  };

  // The model must outlive it.
  explicit Relevance(const Model& model);

  const Slice& slice_of(const Finding& finding);
  // Sets the `relevant` flags.
  void mark(const Slice& slice, Story& story) const;

 private:
  Span span_at(const Location& location) const;
  std::vector<Span> spans_of(const Finding& finding) const;
  void add_reads(std::vector<typed::ExprId> waiting, std::set<VariableId>& variables,
                 std::set<RulingId>& rulings) const;
  bool is_quiet(const Event& event) const;
  bool bears_on(const Slice& slice, const Story& story, const Event& event) const;

  const Model& model_;
  std::map<LocalId, typed::ExprId> definitions_;
  std::vector<Location> quiet_places_;
  // Those that a set-up must give.
  std::set<std::string> open_variables_;
  std::map<std::vector<Span>, Slice> slices_;
};

// The variable that a change is to, as a slice names it.
std::string variable_changed(const Story& story, const Change& change);

}  // namespace ruleproof
