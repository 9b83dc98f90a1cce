#include "questions/all/questions.h"

#include "questions/asking/trial.h"

namespace ruleproof::questions {

#define ASK(function) Ask function;
#include "questions/all/table.def"
#undef ASK

std::vector<Finding> ask_all(const Inquiry& inquiry, std::span<const Finding> findings, std::span<const Claim> claims,
                             const Selection& selection, Allowance allowance, std::uint64_t seed, Control& control) {
  const Model& model = inquiry.model;
  const Outline outline(model.book);
  const Asking asking{model, model.book, outline, selection, inquiry, allowance, seed, control, findings, claims};
  Conjectures conjectures(model.book);
  const std::vector<Pending> kinds{
#define ASK(function) function(asking, conjectures),
#include "questions/all/table.def"
#undef ASK
  };
  const Trial trial(asking, conjectures, allowance);
  std::vector<std::vector<Finding>> asked(kinds.size());
  run_tasks(kinds.size(), control.jobs, [&](std::size_t i) {
    if (!control.stopped()) asked[i] = kinds[i](trial);
  });
  std::vector<Finding> questions;
  for (std::vector<Finding>& some : asked) std::move(some.begin(), some.end(), std::back_inserter(questions));
  return questions;
}

}  // namespace ruleproof::questions
