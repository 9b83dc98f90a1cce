// SARIF 2.1.0, with all that GitHub's code scanning asks for beyond the schema.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "model/base/words.h"
#include "platform/paths.h"
#include "platform/stop.h"
#include "reports/formats/formats.h"
#include "reports/formats/json_text.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

// GitHub shows no more steps of a flow than this.
constexpr std::size_t most_flow_steps = 100;

std::string percent_encoded(const std::string& path) {
  std::string uri;
  for (const char byte : path) {
    const bool plain = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
                       std::string_view("-._~/").find(byte) != std::string_view::npos;
    uri += plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

// In a SARIF message, `[words](target)` is a link and `{0}` a placeholder. No book's text may become either.
Json sarif_message(const std::string& text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    safe += text[at];
    const char next = text[at + 1];
    if ((text[at] == ']' && next == '(') || (text[at] == '{' && next >= '0' && next <= '9')) safe += ' ';
  }
  return {{"text", safe}};
}

// SARIF has no level for a question.
std::string_view sarif_level(Level level) { return level_name(std::max(level, Level::note)); }

Json sarif_rule(const KindInfo& kind) {
  return {{"id", kind.name},
          {"shortDescription", {{"text", kind.title}}},
          {"fullDescription", {{"text", kind.meaning}}},
          {"help", {{"text", fmt::format("{} See `ruleproof explain {}`.", kind.mend, kind.name)}}},
          {"defaultConfiguration", {{"level", sarif_level(kind.level)}}}};
}

Json mistake_rule() {
  return {{"id", mistake_id},
          {"shortDescription", {{"text", "A book does not load"}}},
          {"fullDescription", {{"text", "A mistake in its rules keeps the book from being checked at all."}}},
          {"help", {{"text", "Mend the line as the message says."}}},
          {"defaultConfiguration", {{"level", "error"}}}};
}

class SarifWriter {
 public:
  // From the repository's root; failing that, from the working folder; failing that, absolute.
  const std::string& uri(const std::string& file) {
    const auto [entry, is_new] = uris_.try_emplace(file);
    if (is_new) {
      std::string name = repository_path(file);
      if (name.empty()) name = real_path(file).lexically_relative(real_path("."));
      entry->second = name.starts_with("../") ? "file://" + percent_encoded(real_path(file)) : percent_encoded(name);
    }
    return entry->second;
  }

  Json result(const Finding& finding) {
    const Location place = finding.location.file.empty() ? Location{finding.book} : finding.location;
    Json json{
        {"ruleId", info(finding.kind).name},
        {"ruleIndex", static_cast<int>(finding.kind)},
        {"level", sarif_level(finding.level())},
        {"message", sarif_message(finding_text(finding))},
        {"locations", Json::array({location(place)})},
        {"partialFingerprints", {{"ruleproofFinding/v1", uri(finding.book) + ":" + short_name(finding)}}},
        {"properties", {{"id", finding.id}, {"citation", finding.citation}, {"engine", engine_name(finding.engine)}}}};
    for (const Related& related : finding.related) {
      if (related.location.file.empty()) continue;
      Json entry = location(related.location);
      entry["id"] = json["relatedLocations"].size() + 1;
      entry["message"] = sarif_message(related.role.empty() ? related.code : related.plain_role());
      json["relatedLocations"].push_back(std::move(entry));
    }
    if (finding.witness && !finding.witness->events.empty()) json["codeFlows"].push_back(flow(*finding.witness, place));
    if (finding.known) json["suppressions"].push_back({{"kind", "external"}, {"justification", finding.known_reason}});
    return json;
  }

  Json result(const Diagnostic& mistake) {
    return {{"ruleId", mistake_id},
            {"ruleIndex", all_kinds().size()},
            {"level", "error"},
            {"message", sarif_message(printable(mistake.message))},
            {"locations", Json::array({location(mistake.location)})},
            {"partialFingerprints", {{"ruleproofFinding/v1", uri(mistake.location.file) + ":" + mistake.message}}}};
  }

 private:
  Json location(const Location& place) {
    stop_point();
    const int line = std::max(place.line, 1);
    const int column = std::max(place.column, 1);
    const int end_line = std::max(place.end_line, line);
    const int end_column = std::max(place.end_column, end_line == line ? column + 1 : 1);
    return {{"physicalLocation",
             {{"artifactLocation", {{"uri", uri(place.file)}}},
              {"region",
               {{"startLine", line}, {"startColumn", column}, {"endLine", end_line}, {"endColumn", end_column}}}}}};
  }

  // Of a long run, the end is kept: that is where it goes wrong.
  Json flow(const Story& story, const Location& fallback) {
    Json steps = Json::array();
    const std::size_t first = story.events.size() - std::min(story.events.size(), most_flow_steps);
    for (std::size_t at = first; at < story.events.size(); ++at) {
      const Event& event = story.events[at];
      Json step = location(event.location.file.empty() ? fallback : event.location);
      step["message"] = sarif_message(event.plain());
      steps.push_back({{"location", std::move(step)},
                       {"nestingLevel", event.within.size()},
                       {"importance", event.relevant ? "essential" : "unimportant"}});
    }
    Json json{{"message", sarif_message(story.plain_setup())}};
    json["threadFlows"].push_back({{"locations", std::move(steps)}});
    return json;
  }

  std::map<std::string, std::string> uris_;
};

}  // namespace

std::string render_sarif(const Result& result) {
  SarifWriter writer;
  Json driver{{"name", "Ruleproof"}, {"semanticVersion", program_version()}};
  for (const KindInfo& kind : all_kinds()) driver["rules"].push_back(sarif_rule(kind));
  if (!result.mistakes.empty()) driver["rules"].push_back(mistake_rule());
  Json run{{"tool", {{"driver", std::move(driver)}}}, {"columnKind", "unicodeCodePoints"}, {"results", Json::array()}};
  // GitHub takes several files in one upload only if each has a category of its own.
  if (result.command == "gate") {
    run["automationDetails"]["id"] = "ruleproof/";
  } else if (!result.books.empty() && !has_several_books(result)) {
    run["automationDetails"]["id"] = "ruleproof/" + writer.uri(result.books.front().path) + "/";
  }
  Json invocation{{"executionSuccessful", result.cut_short.empty()}};
  for (const std::string& notice : result.notices) {
    invocation["toolExecutionNotifications"].push_back({{"level", "note"}, {"message", sarif_message(notice)}});
  }
  run["invocations"].push_back(std::move(invocation));
  run["properties"] = {{"verdict", verdict_text(result)}, {"claims", joined(claims_text(result), " ")}};
  Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  LongJson text(log);
  text.go_to_list("results", 3);
  for (const Finding& finding : result.findings) text.add(writer.result(finding));
  for (const Diagnostic& mistake : result.mistakes) text.add(writer.result(mistake));
  return std::move(text).finished();
}

}  // namespace ruleproof
