// Judges a change to a git repository by what it brings into the rule books.
#pragma once

#include <string>
#include <vector>

#include "reports/formats/baseline.h"
#include "workbench/check.h"
#include "workbench/load.h"

namespace ruleproof {

struct GateRequest {
  // The books and folders to guard. If empty, the working folder.
  std::vector<std::string> places;
  // The change is all since HEAD left this revision. If empty, it is what the next commit would add to its parents. All
  // zeros, as git's hosts write it for a first push, makes every book new.
  std::string base;
  // Judge the index, not the working tree.
  bool staged = false;
  const Baseline* baseline = nullptr;
};

struct GatedBook {
  std::string path;
  // Its findings are the new ones, and any that are known. A book that does not load has only `mistakes`.
  Result result;
  // A sentence on how it was judged, unless that was against its own base edition.
  std::string remark;
};

struct GateResult {
  // Those that the change touches.
  std::vector<GatedBook> books;
  std::vector<std::string> notices;
};

// Each book gets as much time as the Control's deadline leaves now. The sink hears of progress alone. Throws InputError
// if the request does not fit the repository.
GateResult gate_change(const GateRequest& request, LoadOptions load, const CheckSettings& settings, Control& control,
                       const Sink& sink = {});

// Makes the gate git's pre-commit hook, and gives the hook's path. Throws InputError if another hook is there.
std::string install_hook();

}  // namespace ruleproof
