// A copy of a book in which each condition can be lifted, and one play of that copy as a model of its own.
#pragma once

#include <string>
#include <vector>

#include "model/flow/part.h"

namespace ruleproof::smt {

// One part of a condition that is a conjunction, and what it means for a run that it must hold, or must not.
struct Conjunct {
  typed::ExprId expr;
  std::string if_needed;
  std::string if_refused;
};

// Conjunct i stands as `if it holds then reading 2i else reading 2i + 1`, counted from the book's last own reading.
// Lowering can fold none of those away, and each can be given another value.
struct LoosenedBook {
  explicit LoosenedBook(const Model& original);

  std::vector<Conjunct> conjuncts;
  Model model;
};

// A piece of the text. They are numbered as a play meets them, so that an edit elsewhere shifts none.
using PlaceId = Id<struct PlaceTag>;

// What a piece of the text does to keep runs from somewhere.
struct Cause {
  PlaceId place;
  std::string role;
  // Or else it is a starting value or a change.
  bool is_condition = false;
  auto operator<=>(const Cause&) const = default;
};

class LoosenedPlay {
 public:
  LoosenedPlay(const LoosenedBook& book, flow::EntryId entry);

  // Its only added readings are those of its own conjuncts.
  flow::Part part;
  // By added reading. That a conjunct cannot be made false and that it cannot be made true are two causes, which tells
  // which way it is needed.
  std::vector<Cause> of_readings;
  // Absent for a node that has no text.
  std::vector<PlaceId> of_nodes;
  std::vector<PlaceId> of_variables;

  struct Place {
    Span span;
    // If it is a conjunct.
    typed::ExprId condition;
  };
  IdVector<PlaceId, Place> places;
};

}  // namespace ruleproof::smt
