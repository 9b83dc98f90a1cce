// Z3 on a few nodes at a time, for any number of units. It reads the flow graph for itself, and takes nothing from the
// search on trust.
#pragma once

#include <memory>
#include <set>

#include "solver/smt/steps/certificate.h"
#include "solver/smt/steps/subject.h"
#include "solver/smt/work.h"

namespace ruleproof::steps {

class Footprints;
class Oracle;

// Each answer is a proof if it is true, and says nothing if it is false. Each may throw smt::Exhausted.
class Checker {
 public:
  Checker(const Subject& subject, smt::Work& work);
  ~Checker();

  // Whether, in every state in which the node reaches the probe, some units can be followed that put it in the set.
  // If a type has a spare place, that must be so however that is filled.
  bool covers(flow::NodeId node, flow::ProbeId probe, const Diagram& diagram, const Followed& followed, Set set,
              UnitTypeId spare = {});
  // Whether the certificate holds, given its lemmas.
  bool confirms(const Diagram& diagram, const Certificate& certificate);
  // Whether no run that enters the stretch, in whatever state, reaches the probe at the node before it leaves.
  bool rules_out(flow::EntryId entry, const Stretch& stretch, flow::NodeId node, flow::ProbeId probe,
                 const std::vector<flow::ProbeId>& lemmas);

 private:
  // For each node at which an invariant is supposed, the nodes that follow it up to the next such, in order.
  using Steps = std::map<flow::NodeId, std::vector<flow::NodeId>>;
  using Edge = std::pair<flow::NodeId, flow::NodeId>;
  class StepCheck;

  // Whether the change takes in all that can happen along the edge, as far as these atoms can tell.
  bool allows(const Diagram& diagram, const Followed& followed, Edge edge, const Change& change,
              const std::set<std::uint32_t>& asked);
  const Steps& steps_of(flow::EntryId entry);
  Oracle& oracle();

  const Subject& subject_;
  smt::Work& work_;
  std::unique_ptr<Oracle> oracle_;
  std::unique_ptr<Footprints> footprints_;
  std::map<flow::EntryId, Steps> steps_;
  std::map<std::tuple<std::shared_ptr<const bool>, Followed, Edge, std::vector<std::uint32_t>>, std::vector<Change>>
      allowed_;
};

}  // namespace ruleproof::steps
