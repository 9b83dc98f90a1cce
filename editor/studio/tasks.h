// The longer pieces of work that the page can ask for.
#pragma once

#include "editor/studio/session.h"

namespace ruleproof::studio {

// By the request's `kind`: "odds", "changes" or "promises".
Task task_for(const Json& request, const Folder& folder);

}  // namespace ruleproof::studio
