// A book, loaded: its text, its typed form and its flow graph.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "model/flow/graph.h"
#include "model/text/book_file.h"

namespace ruleproof {

struct Model {
  Sources sources;
  typed::Book book;
  flow::Graph graph;
};

struct LoadOptions {
  // `-D NAME=VALUE`. A name that is no constant of the book is a mistake, unless `spare_defines` is set.
  std::map<std::string, std::string> defines;
  bool spare_defines = false;
  // Gives the bytes of the book and of what it includes, or throws InputError.
  std::function<std::string(const std::string& path)> read = read_bytes;
};

// Throws InputError with every mistake that can be told apart.
Model load_model(const std::string& path, const LoadOptions& options = {});
// The same for a book of one file that is already in memory. The path's ending gives its type.
Model load_text(const std::string& text, const std::string& path = "book.rules",
                const std::map<std::string, std::string>& defines = {});
// The files that one file includes, directly, as paths that can be read from here. Mistakes are passed over.
std::vector<std::string> included_paths(const SourceFile& file);
// The names of the constants that `-D` can replace in a book.
std::vector<std::string> constant_names(const Model& model);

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
bool has_open_reading(const Scenario& scenario);
// A play under the default readings, or those that a set-up assigns.
Scenario scenario_of(const Model& model, RoutineId play, const typed::NamedSetup* setup = nullptr);

// The citation of the declaration around a span, or else the rule number above it.
std::string citation_at(const Model& model, Span span);

}  // namespace ruleproof
