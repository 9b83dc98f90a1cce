// Three kinds of stranger are kept out. Other machines cannot reach the loopback address. Other users of this one lack
// the secret. A web page in the designer's own browser would have the cookie sent for it, but cannot choose the Host,
// the Origin or the Sec-Fetch-Site that go with it.
#include "editor/studio/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <random>
#include <thread>

#include "editor/studio/routes.h"
#include "import/characters.h"
#include "platform/files.h"

namespace ruleproof::studio {
namespace {

constexpr const char* loopback = "127.0.0.1";
// A dropped document may have pictures, and JSON takes more room than its text.
constexpr std::size_t most_request_bytes = 2 * most_text_bytes;
constexpr int forbidden = 403;
constexpr int length_required = 411;
constexpr int too_large = 413;

std::string new_secret() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

class Door {
 public:
  explicit Door(int port) : port_(port), secret_(new_secret()) {}

  std::string address() const { return fmt::format("http://{}:{}/?token={}", loopback, port_, secret_); }
  // Cookies take no notice of ports, so each studio has a name of its own.
  std::string cookie() const { return fmt::format("ruleproof_{}={}", port_, secret_); }
  bool has_token(const httplib::Request& request) const { return same(request.get_param_value("token"), secret_); }

  // Before the body is read.
  std::optional<Reply> objection(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    if (host != fmt::format("{}:{}", loopback, port_) && host != fmt::format("localhost:{}", port_))
      return refusal(forbidden, "the studio answers only at its own address");
    const bool foreign =
        text::among(request.get_header_value("Sec-Fetch-Site"), " cross-site same-site ") && !has_token(request);
    if (foreign || (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host))
      return refusal(forbidden, "the studio answers only its own page");
    if (!has_token(request) && !has_cookie(request))
      return refusal(forbidden, "open the address that `ruleproof studio` printed, with its secret");
    const bool measured = request.method == "GET" || request.has_header("Content-Length");
    if (!measured || request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
      return refusal(length_required, "a request must give its length, and not be compressed");
    if (request.get_header_value<std::uint64_t>("Content-Length") > most_request_bytes)
      return refusal(too_large, fmt::format("this is beyond the limit of {} MB", most_request_bytes >> 20U));
    return std::nullopt;
  }

 private:
  // In a time that does not tell how much was right.
  static bool same(std::string_view given, std::string_view wanted) {
    unsigned difference = given.size() == wanted.size() ? 0 : 1;
    for (std::size_t at = 0; at < std::min(given.size(), wanted.size()); ++at)
      difference |= static_cast<unsigned char>(given[at] ^ wanted[at]);
    return difference == 0;
  }

  bool has_cookie(const httplib::Request& request) const {
    std::istringstream all(request.get_header_value("Cookie"));
    for (std::string one; std::getline(all, one, ';');) {
      if (same(text::trimmed(one), cookie())) return true;
    }
    return false;
  }

  int port_;
  std::string secret_;
};

// The library would compress a text, which takes longer than sending it.
void send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  if (!body->empty()) {
    response.set_content_provider(body->size(), reply.type,
                                  [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                    return sink.write(body->data() + offset, length);
                                  });
  }
  response.set_header("Content-Security-Policy",
                      reply.is_report
                          ? "frame-ancestors 'self'"
                          : "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; "
                            "form-action 'none'; frame-ancestors 'none'");
  response.set_header("X-Content-Type-Options", "nosniff");
  response.set_header("Referrer-Policy", "same-origin");
  response.set_header("Cache-Control", "no-store");
}

int bind(httplib::Server& server, unsigned port) {
  // The library's own options would let another program listen on the same port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int wanted = static_cast<int>(port);
  const int bound = port == 0 ? server.bind_to_any_port(loopback) : server.bind_to_port(loopback, wanted) ? wanted : -1;
  if (bound < 0)
    throw InputError(fmt::format("cannot listen on port {}, which may be taken; give another --port, or none", port));
  return bound;
}

void route(httplib::Server& server, const Door& door, Session& session) {
  // The body of a request that is refused is never read, and must not be taken for the next.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(most_request_bytes);
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const std::optional<Reply> objection = door.objection(request);
    if (objection) send(*objection, response);
    return objection ? httplib::Server::HandlerResponse::Handled : httplib::Server::HandlerResponse::Unhandled;
  });
  const auto handle = [&](const httplib::Request& request, httplib::Response& response) {
    if (door.has_token(request))
      response.set_header("Set-Cookie", door.cookie() + "; Path=/; HttpOnly; SameSite=Strict");
    send(answer(session, {request.method == "POST", request.path, request.params, request.body}), response);
  };
  server.Get(".*", handle).Post(".*", handle);
}

}  // namespace
}  // namespace ruleproof::studio

void ruleproof::serve_studio(const StudioOptions& options, const Control& control,
                             const std::function<void(const std::string&)>& listening) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path path = fs::canonical(options.path, error);
  const bool is_book = !error && !fs::is_directory(path, error);
  if (!error) fs::current_path(is_book ? path.parent_path() : path, error);
  if (error) throw InputError("cannot open this: " + error.message(), options.path);
  studio::Folder folder(".");
  studio::Session session(folder, options.settings, options.load);
  if (is_book) session.open(path.filename());

  httplib::Server server;
  const studio::Door door(studio::bind(server, options.port));
  studio::route(server, door, session);
  const std::jthread watcher([&](const std::stop_token& over) {
    // A signal handler can only set a flag, so this looks at it.
    constexpr std::chrono::milliseconds pause(50);
    for (; !over.stop_requested(); std::this_thread::sleep_for(pause)) {
      if (control.interrupted) server.stop();
    }
  });
  listening(door.address());
  server.listen_after_bind();
}
