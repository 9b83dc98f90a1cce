// What an edit to a book changed in play.
#pragma once

#include <string>

#include "reports/formats/baseline.h"
#include "workbench/check.h"
#include "workbench/load.h"

namespace ruleproof {

// A book with the way to load it again, which trying one edition's runs on the other needs.
struct LoadedBook {
  Model model;
  LoadOptions options;
};

// For `LoadOptions::read`: the files as a revision of the book's git repository has them.
std::function<std::string(const std::string&)> reader_at(const std::string& revision, const std::string& book);

// The old edition, which need not have the constants that `options` defines. With a revision of git it is read from
// there, and its mistakes say so.
LoadedBook load_earlier(const std::string& path, LoadOptions options, const std::string& revision = "");

// The sink hears of findings at the end, when it is known which are new. Those that the baseline holds are known.
Result diff_books(const LoadedBook& before, const LoadedBook& after, CheckSettings settings, Control& control,
                  const Sink& sink = {}, const Baseline* baseline = nullptr);

}  // namespace ruleproof
