#include "editor/studio/views.h"

#include <nlohmann/json.hpp>
#include <set>

#include "editor/wire/wire.h"
#include "reports/text/digest.h"
#include "reports/text/summary.h"
#include "workbench/editing/names.h"
#include "workbench/play/opening.h"

namespace ruleproof::studio {
namespace {

Json place_json(const Folder& folder, const EditorRange& range) {
  Json place = editor::range_json(range);
  place["file"] = folder.name_of(range.file);
  return place;
}

std::vector<std::string> players_of(const Model& model) {
  std::set<EnumId> choosers;
  for (const flow::Node& node : model.graph.nodes) {
    const auto* choice = std::get_if<flow::Choice>(&node.what);
    if (choice != nullptr && choice->by == flow::Choice::By::named) choosers.insert(choice->who_enum);
  }
  std::vector<std::string> players;
  for (const EnumId id : choosers)
    players.insert(players.end(), model.book.enums[id].values.begin(), model.book.enums[id].values.end());
  return players;
}

Json names_json(const Model& model) {
  const typed::Book& book = model.book;
  std::vector<std::string> plays;
  plays.reserve(book.plays.size());
  for (const RoutineId play : book.plays) plays.push_back(book.routines[play].name);
  std::vector<std::string> varied = book.constants;
  for (const auto& names : {declared_names(book.ambiguities), declared_names(book.unit_types)})
    varied.insert(varied.end(), names.begin(), names.end());
  for (const typed::Variable& variable : book.variables) {
    if (variable.indexes.empty()) varied.push_back(variable.name);
  }
  return {
      {"plays", plays}, {"setups", declared_names(book.setups)}, {"players", players_of(model)}, {"varied", varied}};
}

}  // namespace

Json book_json(const Folder& folder, const OpenBook& book) {
  Json mistakes = Json::array();
  for (const Diagnostic& mistake : book.draft().mistakes) {
    const bool placed = mistake.location.line > 0;
    mistakes.push_back({{"message", mistake.message},
                        {"place", place_json(folder, book.range_of(placed ? mistake.location : Location()))}});
  }
  Json numbers = Json::array();
  for (const SourceFile& file : book.model().sources.files) {
    const std::string name = folder.name_of(file.path);
    for (const NumberedRule& rule : file.numbers)
      numbers.push_back(
          {{"number", rule.number}, {"file", name}, {"line", book.map_of(file.path).place_of(rule.offset).line}});
  }
  return {{"name", book.path()},
          {"mistakes", mistakes},
          {"numbers", numbers},
          {"names", book.whole() ? names_json(book.model()) : Json()}};
}

Json read_backs_json(const Folder& folder, const OpenBook& book, const std::vector<ReadBack>& read_backs) {
  Json blocks = Json::array();
  for (const ReadBack& block : read_backs) {
    Json lines = Json::array();
    for (const ReadBack::Line& line : block.lines)
      lines.push_back({{"text", line.text}, {"depth", line.depth}, {"assumed", line.assumed}});
    blocks.push_back({{"place", place_json(folder, book.range_of(block.location))}, {"lines", lines}});
  }
  return blocks;
}

Json check_json(const Folder& folder, const OpenBook& book, const Result& result, bool done) {
  const Digest digest = digest_of(result);
  Json findings = Json::array();
  for (const Finding& finding : result.findings) {
    if (!digest.shows(finding)) continue;
    const Span span = book.span_of(finding.location);
    findings.push_back(
        {{"key", finding.full_name()},
         {"level", finding.known ? "accepted" : level_name(finding.level())},
         {"message", finding.plain_message()},
         {"citation", finding.citation},
         {"place", place_json(folder, book.range_of(finding.location))},
         {"paragraph", span.file ? book.range_of(paragraph_above(book.model().sources, span)).start.line : 0}});
  }
  std::vector<std::string> notes = digest.sums;
  // A glance proves little, and says so at length.
  for (const auto& more : {claims_text(result), result.notices}) {
    if (done) notes.insert(notes.end(), more.begin(), more.end());
  }
  return {{"done", done}, {"verdict", done ? verdict_text(result) : ""}, {"notes", notes}, {"findings", findings}};
}

Json mend_json(const Folder& folder, const OpenBook& book, const Mend& mend) {
  Json edits = Json::array();
  for (const TextEdit& edit : mend.edits)
    edits.push_back({{"place", place_json(folder, book.range_of(edit))}, {"text", edit.text}});
  return {{"kind", mend.kind}, {"title", mend.title}, {"edits", edits}};
}

}  // namespace ruleproof::studio
