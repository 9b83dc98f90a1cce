#include "reports/summary.h"

namespace ruleproof {

std::string_view program_version() { return RULEPROOF_VERSION; }

}  // namespace ruleproof
