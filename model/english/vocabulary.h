// What a book's prose tells of its words: how it capitalises them, and which articles it gives them.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "model/source/source.h"

namespace ruleproof::english {

struct Usage {
  std::size_t uses = 0;
  std::size_t after_the = 0;
  std::size_t after_a = 0;
  // How often it is written in each way, leaving out the capital that starts a sentence.
  std::map<std::string, std::size_t> spellings;

  // The commonest, if it has a capital.
  std::string capitalised() const;
};

// By word, or by a phrase of a few words that has capitals somewhere, in lower case.
using Usages = std::map<std::string, Usage>;

// It reads the prose when it is first asked, as most loadings of a book end in no report. Threads may share it.
struct Vocabulary {
  const Usages& usages(const Sources& sources) const;

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Usages> usages_;
};

}  // namespace ruleproof::english
