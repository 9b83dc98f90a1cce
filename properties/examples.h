// Runs the examples of a book.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/model.h"
#include "model/result/result.h"

namespace ruleproof {

struct ExampleRun {
  Story story;
  // `unknown` if the run was too long or too large to follow.
  Claim claim;
  std::optional<Finding> failure;
};

// Takes a position in Book::examples.
ExampleRun run_example(const Model& model, std::size_t index);
// Throws InputError if the book has no such example.
ExampleRun run_example(const Model& model, const std::string& name);

// The condition that `what` has a value, as an `expect` would put it: `fuel == 3`, `not retreated`.
std::string expectation(const typed::Book& book, const std::string& what, const Type& type, Value value,
                        std::span<const UnitRef> units);

// A claim for each example of the selected plays, and a `failed-example` finding for each that fails, complete but for
// `known`. An example runs under the readings that it assigns, and else under the default ones.
Result run_examples(const Model& model, const Selection& selection = {});

}  // namespace ruleproof
