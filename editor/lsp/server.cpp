#include "editor/lsp/server.h"

#include <nlohmann/json.hpp>

#include "editor/lsp/answers.h"
#include "editor/wire/wire.h"
#include "reports/text/summary.h"
#include "workbench/editing/mends.h"
#include "workbench/suggest.h"

namespace ruleproof::lsp {
namespace {

// The protocol's numbers.
enum class Failure : std::int16_t {
  not_json = -32700,
  bad_request = -32600,
  no_method = -32601,
  bad_params = -32602,
  internal = -32603,
  not_begun = -32002
};
constexpr int refused = -32803;
constexpr int whole_texts = 1;
constexpr int information = 3;

struct Refusal : std::runtime_error {
  Refusal(Failure failure, const std::string& why) : std::runtime_error(why), code(static_cast<int>(failure)) {}
  int code;
};

Json introduction() {
  const Json sync{{"openClose", true}, {"change", whole_texts}, {"save", true}};
  return {{"capabilities",
           {{"positionEncoding", "utf-16"},
            {"textDocumentSync", sync},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"referencesProvider", true},
            {"renameProvider", {{"prepareProvider", true}}},
            {"completionProvider", {{"triggerCharacters", Json::array({"."})}}},
            {"documentSymbolProvider", true},
            {"documentFormattingProvider", true},
            {"codeActionProvider", true},
            {"executeCommandProvider", {{"commands", Json::array({suggest_command})}}}}},
          {"serverInfo", {{"name", "ruleproof"}, {"version", program_version()}}}};
}

// Whole texts are asked for, but a change with a range is understood too.
std::string changed(std::string text, const Json& changes) {
  for (const Json& change : changes) {
    if (!change.contains("range")) {
      text = change.at("text");
      continue;
    }
    const TextMap map(text);
    const std::size_t begin = map.written_offset(editor::place_from(change["range"].at("start")));
    const std::size_t end = std::max(begin, map.written_offset(editor::place_from(change["range"].at("end"))));
    text.replace(begin, end - begin, change.at("text").get<std::string>());
  }
  return text;
}

class Server {
 public:
  Server(std::istream& in, std::ostream& out, const CheckSettings& settings, const LoadOptions& load)
      : channel_(in, out),
        settings_(settings),
        workspace_(channel_, settings, load),
        suggester_([this](const std::string& why) { say(why); }) {}

  bool run() {
    while (const std::optional<std::string> body = channel_.receive()) {
      const Json message = Json::parse(*body, nullptr, false);
      if (message.is_object() && message.contains("method") && message["method"] == "exit") break;
      take(message);
    }
    return shut_down_;
  }

 private:
  void say(const std::string& sentence) {
    channel_.notify("window/showMessage", {{"type", information}, {"message", sentence}});
  }

  // A notification gets no answer, so its failure is shown.
  void take(const Json& message) {
    const bool is_notification = message.is_object() && message.contains("method") && !message.contains("id");
    const Json id = message.is_object() ? message.value("id", Json()) : Json();
    const auto fail = [&](int code, const std::string& why) {
      is_notification ? say(why) : channel_.send({{"id", id}, {"error", {{"code", code}, {"message", why}}}});
    };
    try {
      if (!message.is_object())
        throw Refusal(message.is_discarded() ? Failure::not_json : Failure::bad_request,
                      "a message must be a JSON object");
      if (message.contains("result") || message.contains("error")) return;
      const Json params = message.value("params", Json::object());
      if (is_notification) return note(message["method"], params);
      channel_.send({{"id", id}, {"result", answer(message.at("method"), params)}});
    } catch (const Refusal& refusal) {
      fail(refusal.code, refusal.what());
    } catch (const InputError& error) {
      fail(refused, error.what());
    } catch (const Json::exception& error) {
      fail(static_cast<int>(Failure::bad_params), error.what());
    } catch (const std::exception& error) {
      fail(static_cast<int>(Failure::internal), error.what());
    }
  }

  void note(const std::string& method, const Json& params) {
    if (!begun_ || shut_down_) return;
    if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") return workspace_.look_again();
    if (!method.starts_with("textDocument/did")) return;
    const Json& document = params.at("textDocument");
    const std::string uri = document.at("uri");
    // Its edit would be for a text that is gone.
    suggester_.start({});
    if (method == "textDocument/didOpen") workspace_.set_text(uri, document.at("text"));
    if (method == "textDocument/didChange")
      workspace_.set_text(uri, changed(workspace_.text_of(path_of_uri(uri)), params.at("contentChanges")));
    if (method == "textDocument/didClose") workspace_.close(path_of_uri(uri));
  }

  Json answer(const std::string& method, const Json& params) {
    if (shut_down_) throw Refusal(Failure::bad_request, "the server has been shut down");
    if (method == "initialize") {
      begun_ = true;
      if (params.contains("rootUri") && params["rootUri"].is_string()) workspace_.top = path_of_uri(params["rootUri"]);
      return introduction();
    }
    if (!begun_) throw Refusal(Failure::not_begun, "`initialize` must come first");
    shut_down_ = method == "shutdown";
    if (shut_down_) return nullptr;
    if (method == "workspace/executeCommand" && params.at("command") == suggest_command)
      return suggest(path_of_uri(params.at("arguments").at(0)));
    const Answer work = answer_to(method);
    if (work == nullptr) throw Refusal(Failure::no_method, "there is no method " + method);
    const std::string file = path_of_uri(params.at("textDocument").at("uri"));
    const std::shared_ptr<const OpenBook> book = workspace_.home_of(file);
    return book ? work({workspace_, params, file, *book}) : Json();
  }

  Json suggest(const std::string& file) {
    const std::shared_ptr<const OpenBook> book = workspace_.home_of(file);
    if (!book || !book->whole()) throw InputError("mend the book's mistakes first");
    suggester_.start([this, book, uri = workspace_.uri_of(book->path())](Control& control) {
      std::string promises;
      for (const Suggestion& one : suggest_promises(book->model(), book->load(), settings_, control))
        promises += one.text + (one.claim.status() == Status::proved ? "\n" : "  // Only tested.\n");
      if (control.interrupted) return;
      if (promises.empty()) return say("No promise was found that holds and that the book does not yet make.");
      const Json edits = Json::array({editor::edit_json(*book, adding(*book, "promise", "", promises).edits.front())});
      channel_.send({{"id", suggest_command},
                     {"method", "workspace/applyEdit"},
                     {"params", {{"edit", {{"changes", {{uri, edits}}}}}}}});
    });
    return nullptr;
  }

  Channel channel_;
  const CheckSettings settings_;
  Workspace workspace_;
  Background suggester_;
  bool begun_ = false;
  bool shut_down_ = false;
};

}  // namespace
}  // namespace ruleproof::lsp

bool ruleproof::serve_language(std::istream& in, std::ostream& out, const CheckSettings& settings,
                               const LoadOptions& load) {
  return lsp::Server(in, out, settings, load).run();
}
