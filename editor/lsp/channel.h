// JSON-RPC as the Language Server Protocol frames it, and its names for files.
#pragma once

#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>

#include "reports/formats/json_text.h"

namespace ruleproof::lsp {

class Channel {
 public:
  Channel(std::istream& in, std::ostream& out);

  // The next message's body, or nothing at the end of the input. Throws InputError for a header that cannot be
  // followed.
  std::optional<std::string> receive();
  // From any thread.
  void send(Json message);
  void notify(const std::string& method, Json params);

 private:
  std::istream& in_;
  std::ostream& out_;
  std::mutex mutex_;
};

// The real path of a `file:` address. Any other, such as that of a text never saved, gives a path at which nothing
// exists.
std::string path_of_uri(const std::string& uri);
std::string uri_of_path(const std::string& path);

}  // namespace ruleproof::lsp
