// What the studio answers to each request that is let in.
#pragma once

#include <map>
#include <string>

#include "editor/studio/session.h"

namespace ruleproof::studio {

struct Asking {
  bool posts = false;
  std::string path;
  std::multimap<std::string, std::string> query;
  std::string_view body;
};

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
  // It is one of the reports, which say in their own markup what they may load.
  bool is_report = false;
};

// Only a POST changes anything. A refusal is JSON with an `error`.
Reply answer(Session& session, const Asking& asking);
Reply refusal(int status, const std::string& why);

}  // namespace ruleproof::studio
