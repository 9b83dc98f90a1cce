// Puts the questions that are no probes to each graph of states, and gathers the answers.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "model/evidence/evidence.h"
#include "solver/explore/liveness.h"
#include "solver/explore/orders.h"

namespace ruleproof {

class GraphQuestions {
 public:
  // It leaves out those that are already settled, and with `asked` false all of them.
  GraphQuestions(const Task& task, bool asked);

  // Adds what a program must do for these questions.
  void prepare(ProgramOptions& options) const;
  void prepare(GroupSearch& search) const;
  // The cells whose starting value can decide whether an order matters, even if nothing reads them.
  void add_ordered_cells(std::vector<bool>& cells) const;
  bool is_open(Kind kind) const;

  // The search must be over. Gives false if it must be done again with no symmetry to settle a stall.
  bool ask(GroupSearch& search);
  std::map<std::string, GraphAnswer> answers(bool exhaustive) const;

 private:
  struct OpenQuestion {
    Claim claim;
    std::vector<Finding> findings;
    bool cut = false;
    // A finding was too long to replay, and no more are tried.
    bool untold = false;

    void refute(const GroupSearch& search, const std::function<Finding()>& tell);
  };

  OpenQuestion* find(Kind kind, const std::string& subject);
  OpenQuestion* find(const flow::Order& order);
  void ask_of_promises(GroupSearch& search, const Liveness& liveness);
  void ask_of_orders(GroupSearch& search);

  const Task& task_;
  const flow::Entry& entry_;
  std::vector<OpenQuestion> questions_;
  // Those that are asked about, by the node at which they begin.
  std::map<flow::NodeId, const flow::Order*> orders_;
  std::optional<OrderComparer> comparer_;
  // Edges that may still be followed for promises.
  std::uint64_t promise_work_;
};

}  // namespace ruleproof
