#include "editor/lsp/channel.h"

#include <libxml/uri.h>

#include <charconv>
#include <istream>
#include <memory>
#include <nlohmann/json.hpp>

#include "editor/wire/wire.h"
#include "import/characters.h"
#include "platform/files.h"
#include "platform/paths.h"

namespace ruleproof::lsp {
namespace {

// JSON may take six bytes for one of a text.
constexpr std::size_t most_message_bytes = 8 * most_text_bytes;

std::string taken_from_libxml(void* text) {
  const std::unique_ptr<void, xmlFreeFunc> owned(text, xmlFree);
  return text == nullptr ? "" : static_cast<const char*>(text);
}

}  // namespace

// Untied, since reading would otherwise flush the output under another thread's hands.
Channel::Channel(std::istream& in, std::ostream& out) : in_(in), out_(out) { in_.tie(nullptr); }

std::optional<std::string> Channel::receive() {
  constexpr std::string_view length_field = "content-length:";
  std::size_t length = 0;
  for (std::string line; std::getline(in_, line) && (length == 0 || !text::trimmed(line, " \r").empty());) {
    if (!text::case_folded(line).starts_with(length_field)) continue;
    const std::string_view digits = text::trimmed(std::string_view(line).substr(length_field.size()), " \r");
    if (std::from_chars(digits.begin(), digits.end(), length).ec != std::errc() || length > most_message_bytes)
      throw InputError("a message has a Content-Length that is no number, or is beyond the limit");
  }
  std::string body(length, '\0');
  return in_.read(body.data(), static_cast<std::streamsize>(length)) ? std::optional(std::move(body)) : std::nullopt;
}

void Channel::send(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = editor::wire_text(message);
  const std::lock_guard lock(mutex_);
  out_ << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

void Channel::notify(const std::string& method, Json params) {
  send({{"method", method}, {"params", std::move(params)}});
}

std::string path_of_uri(const std::string& uri) {
  constexpr std::string_view scheme = "file://";
  if (!uri.starts_with(scheme)) return "/dev/null/" + uri.substr(uri.find_last_of("/:") + 1);
  const std::string path = uri.substr(std::min(uri.find('/', scheme.size()), uri.size()));
  return real_path(taken_from_libxml(xmlURIUnescapeString(path.c_str(), 0, nullptr)));
}

std::string uri_of_path(const std::string& path) {
  const auto bytes = [](const char* text) { return reinterpret_cast<const xmlChar*>(text); };
  return "file://" + taken_from_libxml(xmlURIEscapeStr(bytes(path.c_str()), bytes("/")));
}

}  // namespace ruleproof::lsp
