// ci/layers, on small trees that break its rules and keep them.
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace ruleproof {
namespace {

int layers_status(const std::string& file, const std::string& included) {
  const Scratch tree;
  tree.write(file, "#include " + included + "\n");
  return run_shell("ci/layers '" + tree.path() + "'").status;
}

TEST(Layers, PassesIncludesThatLeadTheOneWay) {
  EXPECT_EQ(layers_status("model/flow/a.cpp", "\"model/typing/book.h\""), 0);
  EXPECT_EQ(layers_status("workbench/a.cpp", "\"solver/smt/smt.h\""), 0);
  EXPECT_EQ(layers_status("solver/smt/a.cpp", "<z3++.h>"), 0);
}

TEST(Layers, FailsEveryOtherWay) {
  EXPECT_EQ(layers_status("model/typing/a.cpp", "\"model/flow/graph.h\""), 1);
  EXPECT_EQ(layers_status("model/typing/a.cpp", "<model/flow/graph.h>"), 1);
  EXPECT_EQ(layers_status("model/typing/a.cpp", "\"../flow/graph.h\""), 1);
  EXPECT_EQ(layers_status("platform/a.h", "\"model/base/id.h\""), 1);
  EXPECT_EQ(layers_status("reports/html/a.cpp", "\"solver/smt/smt.h\""), 1);
  EXPECT_EQ(layers_status("solver/odds/a.cpp", "<z3++.h>"), 1);
  EXPECT_EQ(layers_status("workbench/a.cpp", "<iostream>"), 1);
  EXPECT_EQ(layers_status("model/attic/a.cpp", "<string>"), 1);
}

}  // namespace
}  // namespace ruleproof
