#include "editor/studio/routes.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "editor/studio/start.h"
#include "editor/studio/table.h"
#include "editor/studio/tasks.h"
#include "editor/studio/views.h"
#include "editor/wire/wire.h"
#include "reports/html/html.h"
#include "workbench/editing/names.h"
#include "workbench/layout/layout.h"

namespace ruleproof::studio {
namespace {

constexpr int bad_request = 400;
constexpr int not_found = 404;
constexpr int conflict = 409;
constexpr int own_fault = 500;

std::string parameter(const Asking& asking, const std::string& name) {
  const auto found = asking.query.find(name);
  return found == asking.query.end() ? "" : found->second;
}

const Finding& finding_of(const Result& result, const std::string& key) {
  const auto found = std::ranges::find(result.findings, key, &Finding::full_name);
  if (found == result.findings.end()) throw Conflict("that finding is gone");
  return *found;
}

Json sheet_json(Session& session, const Json& request) {
  const Sheet sheet = session.folder().sheet(request.at("file"));
  return {
      {"text", sheet.text}, {"revision", sheet.revision}, {"outside", sheet.outside ? Json(*sheet.outside) : Json()}};
}

Json take_typing(Session& session, const Json& request) {
  const std::uint64_t revision = session.folder().type(request.at("file"), request.at("revision"), request.at("text"));
  session.reload();
  return {{"revision", revision}, {"state", session.state(0)}};
}

Json save_file(Session& session, const Json& request) {
  const std::string notice = session.folder().save(request.at("file"));
  session.touch();
  return {{"notice", notice}};
}

Json resolve_conflict(Session& session, const Json& request) {
  const std::string copy = session.folder().resolve(request.at("file"), request.at("keepMine"));
  session.reload();
  return {{"copy", copy}};
}

Json open_book(Session& session, const Json& request) {
  session.open(request.contains("game") ? copy_game(session.folder(), request["game"])
                                        : request.at("book").get<std::string>());
  return Json::object();
}

Json completions_json(Session& session, const Json& request) {
  const std::shared_ptr<const OpenBook> book = session.book(false);
  const Span point = book->point_at(session.folder().name_of(request.at("file")), editor::place_from(request));
  Json list = Json::array();
  for (const Completion& one : completions_at(book->draft(), point))
    list.push_back({{"text", one.text}, {"kind", one.kind}});
  return list;
}

Json language_json(Session& /*session*/, const Json& /*request*/) {
  Json recipes = Json::array();
  for (const Recipe& recipe : editor::recipes()) recipes.push_back({{"title", recipe.title}, {"code", recipe.code}});
  return {{"keywords", keywords()}, {"recipes", recipes}};
}

Json mends_json(Session& session, const Json& request) {
  const auto [book, result] = session.checked();
  Json list = Json::array();
  for (const Mend& mend : mends_for(*book, finding_of(*result, request.at("key")), request.value("reason", "")))
    list.push_back(mend_json(session.folder(), *book, mend));
  return list;
}

// The edits that add a promise, keep a run, or lay a file out.
Json edit_json(Session& session, const Json& request) {
  const std::shared_ptr<const OpenBook> book = session.book();
  if (request.contains("promise"))
    return mend_json(session.folder(), *book, adding(*book, "promise", "Add the promise", request["promise"]));
  if (request.contains("moves"))
    return mend_json(session.folder(), *book,
                     adding(*book, "example", "Keep the run as an example", Table(*book, request).example()));
  const std::string file = session.folder().name_of(request.at("file"));
  return mend_json(session.folder(), *book, {"layout", "Tidy the blocks", layout_edits(file, book->load().read(file))});
}

Json set_effort(Session& session, const Json& request) {
  session.set_effort(
      static_cast<Effort>(std::clamp(request.at("effort").get<int>(), 0, static_cast<int>(Effort::deep))));
  return Json::object();
}

Json start_task(Session& session, const Json& request) {
  session.start(task_for(request, session.folder()));
  return session.state(0);
}

Reply json_reply(const Json& json) { return {.type = "application/json", .body = editor::wire_text(json)}; }
Reply report_reply(std::string page) {
  return {.type = "text/html; charset=utf-8", .body = std::move(page), .is_report = true};
}

Reply answer_post(Session& session, const Asking& asking) {
  using Call = Json (*)(Session&, const Json&);
  static const std::map<std::string, Call> calls{
      {"/api/state", [](Session& own, const Json& request) { return own.state(request.at("version")); }},
      {"/api/offers", [](Session& own, const Json&) { return offers(own.folder()); }},
      {"/api/play", [](Session& own, const Json& request) { return Table(*own.book(), request).view(); }},
      {"/api/language", language_json},
      {"/api/open", open_book},
      {"/api/sheet", sheet_json},
      {"/api/type", take_typing},
      {"/api/save", save_file},
      {"/api/resolve", resolve_conflict},
      {"/api/complete", completions_json},
      {"/api/mends", mends_json},
      {"/api/edit", edit_json},
      {"/api/effort", set_effort},
      {"/api/task", start_task}};
  if (asking.path == "/api/import") {
    const Json imported = import_document(session.folder(), parameter(asking, "name"), std::string(asking.body));
    session.open(imported["book"]);
    return json_reply(imported);
  }
  if (!calls.contains(asking.path)) return refusal(not_found, "there is nothing at this address");
  return json_reply(calls.at(asking.path)(session, Json::parse(asking.body)));
}

Reply answer_get(Session& session, const Asking& asking) {
  if (asking.path == "/report") return report_reply(render_html(*session.checked().second));
  if (asking.path == "/task") return report_reply(session.task_page());
  if (asking.path == "/card") {
    const std::shared_ptr<const Result> result = session.checked().second;
    return report_reply(render_card(*result, finding_of(*result, parameter(asking, "key"))));
  }
  const std::string path = asking.path == "/" ? "/studio.html" : asking.path;
  const BuiltInFile* file =
      editor::editor_file(path.starts_with("/codemirror/") ? path.substr(1) : "editor/studio/page" + path);
  if (file == nullptr) return refusal(not_found, "there is nothing at this address");
  const char* type = path.ends_with(".js") ? "text/javascript" : path.ends_with(".css") ? "text/css" : "text/html";
  return {.type = std::string(type) + "; charset=utf-8", .body = std::string(file->text)};
}

}  // namespace

Reply refusal(int status, const std::string& why) {
  Reply reply = json_reply({{"error", why}});
  reply.status = status;
  return reply;
}

Reply answer(Session& session, const Asking& asking) {
  try {
    Reply reply;
    // For the stack, which must hold the deepest book allowed.
    run_tasks(1, 1,
              [&](std::size_t) { reply = asking.posts ? answer_post(session, asking) : answer_get(session, asking); });
    return reply;
  } catch (const InputError& error) {
    const Diagnostic& first = error.diagnostics().front();
    return refusal(bad_request,
                   first.location.file.empty() ? first.message : first.location.file + ": " + first.message);
  } catch (const Conflict& error) {
    return refusal(conflict, error.what());
  } catch (const Json::exception& error) {
    return refusal(bad_request, error.what());
  } catch (const std::exception& error) {
    return refusal(own_fault, std::string("a fault of the program, not of your book: ") + error.what());
  }
}

}  // namespace ruleproof::studio
