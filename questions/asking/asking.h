// What a kind of question is given, and how it answers.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "model/evidence/inquiry.h"
#include "questions/asking/conjectures.h"
#include "questions/asking/outline.h"

namespace ruleproof::questions {

// What all the questions of a book may spend together, in the measures of the check itself.
struct Allowance {
  std::uint64_t runs = 0;
  std::uint64_t states = 0;
  std::uint64_t solver_steps = 0;
};

struct Asking {
  const Model& model;
  const typed::Book& book;
  const Outline& outline;
  const Selection& selection;
  // What the check itself has found: which plays were visited whole, in how many states, and where faults end runs.
  const Inquiry& inquiry;
  Allowance allowance;
  std::uint64_t seed = 1;
  Control& control;
  // Those of the other analyses, and of what no run reaches, which no question need repeat.
  std::span<const Finding> findings;
  // Those of the other analyses.
  std::span<const Claim> claims;
};

class Trial;

// A kind works in two steps, so that one trial serves the conjectures of all. It first adds its conjectures, if it has
// any, and gives the function that makes its questions once they are settled. Those functions run side by side.
using Pending = std::function<std::vector<Finding>(const Trial&)>;
using Ask = Pending(const Asking&, Conjectures&);

// With the id `kind:subject`, or `kind:subject:detail`. The message states the fact.
Finding question_at(const Model& model, Kind kind, const std::string& subject, const std::string& detail, Span span,
                    std::string message);
// Another place that the question is about.
Related related_at(const Model& model, Span span, std::string role);

}  // namespace ruleproof::questions
