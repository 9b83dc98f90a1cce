// Hands an engine's task to it in terms of one part of the book, by way of the cache.
#pragma once

#include "model/evidence/evidence.h"
#include "model/flow/part.h"

namespace ruleproof {

struct EngineCall {
  // Tells it from every other function, and from the same one with other options.
  std::string name;
  std::function<Evidence(const Task&)> run;
};

// The task and the answer are about the whole book. The engine is not given the witnesses of what is known.
Evidence run_on_part(flow::Parts& parts, const EngineCall& engine, const Task& task);

}  // namespace ruleproof
