// A book, loaded: its text, its typed form and its flow graph.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/flow/graph.h"
#include "model/source/source.h"

namespace ruleproof {

namespace english {
struct Vocabulary;
}

struct Model {
  Sources sources;
  typed::Book book;
  flow::Graph graph;
  // What the book's prose tells of its names. A model that is put together by hand may lack it.
  std::shared_ptr<const english::Vocabulary> vocabulary;
};

// One entry under one combination of readings: the unit of work of every engine.
struct Scenario {
  // Only Z3 is given a scenario with an open reading, which stands for all of them.
  static constexpr Value open = -1;
  flow::EntryId entry;
  // For each ambiguity of the book.
  std::vector<Value> readings;
  auto operator<=>(const Scenario&) const = default;
};

// What `--play` and `--reading` leave to be checked.
struct Selection {
  // Empty for all.
  std::vector<std::string> plays;
  std::map<std::string, std::string> readings;
};

// Every combination of the readings that each selected entry can consult; beyond the limit, each varied alone and then
// one with them all open. The default readings come first. Throws InputError for a name that the book does not have.
std::vector<Scenario> scenarios(const Model& model, const Selection& selection = {});
// The readings of the selection, and the optional rules that `-D` fixes.
std::map<std::string, std::string> given_readings(const typed::Book& book, const Selection& selection);
bool has_open_reading(const Scenario& scenario);
// A play under the default readings, or those that a set-up assigns.
Scenario scenario_of(const Model& model, RoutineId play, const typed::NamedSetup* setup = nullptr);

// The citation of the declaration around a span, or else the rule number above it.
std::string citation_at(const Model& model, Span span);

}  // namespace ruleproof
