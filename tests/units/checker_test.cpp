// Plants faults in the abstraction, and requires the checker to refuse what comes of them.
//
// The search is given a book in which the promise holds. The checker is given a twin with the same nodes, in which one
// constant makes it false. So the search has a wrong picture of one step, and of just that.
#include <gtest/gtest.h>

#include "model/flow/queries.h"
#include "model/flow/widened.h"
#include "model/load/load.h"
#include "solver/units/backward.h"

namespace ruleproof::units {
namespace {

struct Twins {
  const char* name;
  // With a `$` where they differ.
  const char* play;
  const char* right;
  const char* wrong;
  std::size_t followed = 1;
  bool spare = false;
};

// Enough cells come into each set that its steps are also checked node by node.
constexpr const char* army = R"(enum Side { red, blue }  enum Status { well, hurt, gone }
  enum Kind { a, b, c, d, e, f }
  units Man[0..2] { side: Side = any;  status: Status = well;  kind: Kind = any;  rank: Kind = any;  mate: Man? = none }
  var alarm: bool = false
)";

constexpr Twins twins[] = {
    {"AWriteOfAnotherValue", "for m in Man { m.status = $ }  check it: all(m in Man: m.status != hurt)", "gone",
     "hurt"},
    {"AGuardThatLetsMoreThrough",
     "for m in Man where m.side == $ and m.kind == m.rank { m.status = hurt }\n"
     "check it: all(m in Man where m.status == hurt: m.side == red and m.kind == m.rank)",
     "red", "blue"},
    {"ALoopThatIsLeftEarly",
     "for m in Man { if alarm == $ { break };  m.status = gone }  check it: all(m in Man: m.status == gone)", "true",
     "false"},
    {"AChoiceOfOtherUnits",
     "repeat 3 { choose m in Man where m.side == $ and m.kind != m.rank by outside;  m.status = hurt }\n"
     "check it: all(m in Man where m.side == blue or m.kind == m.rank: m.status == well)",
     "red", "blue"},
    {"AWriteThroughAReference",
     "for m in Man, n in Man where n.side == $ { m.mate = n }\n"
     "for m in Man where m.mate != none { m.mate.status = hurt }\n"
     "check it: all(m in Man where m.mate != none: m.mate.side == red)",
     "red", "blue", 2},
    {"AWitnessOfAnotherKind",
     "if some(m in Man: m.side == $) { alarm = true };  for m in Man { m.status = hurt }\n"
     "check it: alarm implies some(m in Man: m.side == red)",
     "red", "blue", 1, true},
};

class PlantedFault : public testing::TestWithParam<Twins> {
 protected:
  static Model wide_book(const char* word) {
    std::string play = GetParam().play;
    play.replace(play.find('$'), 1, word);
    return flow::widened(load_text(army + ("play day {\n" + play + " }"))).value_or(Model());
  }

  void SetUp() override {
    ASSERT_EQ(right_.graph.nodes.size(), wrong_.graph.nodes.size());
    for (const flow::ProbeId id : right_.graph.probes.ids()) {
      if (flow::claim_id(right_.graph.probes[id]) == "violation:it") probe_ = id;
    }
    const flow::NodeId site = searched_.sites(entry_, probe_).at(0);
    const std::vector<flow::ProbeId> no_lemmas;
    const UnitTypeId spare = GetParam().spare ? UnitTypeId(0) : UnitTypeId();
    const std::optional<steps::Certificate> found =
        Backward(view_, entry_, {{site, view_.reaching(site, probe_)}}, no_lemmas, {}, spare).search();
    ASSERT_TRUE(found);
    found_ = found.value_or(found_);
  }

  bool is_confirmed(const Subject& subject, const steps::Certificate& certificate) {
    steps::Checker checker(subject, work_);
    const auto& [site, goal] = *certificate.goals.begin();
    return checker.covers(site, probe_, view_.sets.diagram(), certificate.followed, goal, certificate.spare) &&
           checker.confirms(view_.sets.diagram(), certificate);
  }

  Control control_;
  smt::Work work_{100'000'000, control_};
  const Model right_ = wide_book(GetParam().right);
  const Model wrong_ = wide_book(GetParam().wrong);
  const Subject searched_{right_, {}};
  Abstraction view_{searched_, {GetParam().followed}, work_};
  const flow::EntryId entry_{0};
  flow::ProbeId probe_;
  steps::Certificate found_;
};

TEST_P(PlantedFault, InTheMeaningOfOneStepIsRefused) {
  EXPECT_TRUE(is_confirmed(searched_, found_));
  EXPECT_FALSE(is_confirmed(Subject(wrong_, {}), found_));
}

TEST_P(PlantedFault, ThatLosesTheStatesBeforeAnyNodeIsRefused) {
  const Subject checked(wrong_, {});
  for (steps::Certificate cut = found_; std::ranges::count(cut.excluded, no_state) < std::ssize(cut.excluded);) {
    *std::ranges::find_if(cut.excluded, std::identity()) = no_state;
    EXPECT_FALSE(is_confirmed(checked, cut));
  }
}

TEST_P(PlantedFault, ThatExcludesEverythingOrHasNoGoalIsRefused) {
  steps::Certificate all = found_;
  std::ranges::fill(all.excluded, any_state);
  EXPECT_FALSE(is_confirmed(Subject(wrong_, {}), all));
  steps::Certificate none = found_;
  none.goals.begin()->second = no_state;
  EXPECT_FALSE(is_confirmed(searched_, none));
}

INSTANTIATE_TEST_SUITE_P(Twins, PlantedFault, testing::ValuesIn(twins), [](const auto& one) { return one.param.name; });

}  // namespace
}  // namespace ruleproof::units
