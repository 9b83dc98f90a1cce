// What the tests of documents share.
#pragma once

#include <string>
#include <vector>

#include "model/base/words.h"
#include "model/prose/lint.h"

namespace ruleproof {

inline std::string ids_in(const Document& document) {
  std::vector<std::string> ids;
  for (const Finding& finding : lint_document(document).findings) ids.push_back(finding.id);
  return joined(ids, " ");
}

inline std::string why_unread(const std::string& path) {
  try {
    read_document(path);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string repeated(const std::string& piece, std::size_t times) {
  return joined(std::vector<std::string>(times, piece), "");
}

}  // namespace ruleproof
