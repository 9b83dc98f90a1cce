// Runs the examples of a book.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "model/findings/result.h"
#include "model/machine/machine.h"

namespace ruleproof {

struct ExampleRun {
  Story story;
  // `unknown` if the run was too long or too large to follow.
  Claim claim;
  std::optional<Finding> failure;
};

// Compiles each play once for all of its examples. The model must outlive it.
class ExampleRunner {
 public:
  explicit ExampleRunner(const Model& model) : model_(model) {}
  // Takes a position in Book::examples.
  ExampleRun run(std::size_t index);

 private:
  const Model& model_;
  std::map<Scenario, Program> programs_;
};

// Throws InputError if the book has no such example.
ExampleRun run_example(const Model& model, const std::string& name);

// The condition that `what` has a value, as an `expect` would put it: `fuel == 3`, `not retreated`.
std::string expectation(const typed::Book& book, const std::string& what, const Type& type, Value value,
                        std::span<const UnitRef> units);

// The positions in Book::examples of those that belong to the selected plays, or to none.
std::vector<std::size_t> selected_examples(const Model& model, const Selection& selection);

// A claim for each example of the selected plays, and a `failed-example` finding for each that fails, complete but for
// `known`. An example runs under the readings that it assigns, and else under the default ones.
Result run_examples(const Model& model, const Selection& selection = {});

}  // namespace ruleproof
