// Serves the studio to this machine's browser, and to nobody else.
#pragma once

#include <functional>
#include <string>

#include "model/load/load.h"
#include "workbench/check.h"

namespace ruleproof {

struct StudioOptions {
  // A book to open, or a folder to offer the books of.
  std::string path = ".";
  // 0 for any that is free.
  unsigned port = 0;
  CheckSettings settings;
  LoadOptions load;
};

// Makes the studio's folder the working one, tells `listening` the address with its secret, and serves until `control`
// is interrupted. Throws InputError if there is no such path, or the port is taken.
void serve_studio(const StudioOptions& options, const Control& control,
                  const std::function<void(const std::string& address)>& listening);

}  // namespace ruleproof
