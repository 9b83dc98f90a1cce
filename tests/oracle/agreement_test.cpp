// Every engine and command against the reference interpreter, on random books. docs/testing.md tells how to run more.
// Each least share lies a little below what a long run measures, so that an engine which gives up fails its test.
#include "tests/oracle/comparisons/agreement.h"

#include <gtest/gtest.h>

#include "model/findings/kinds.h"
#include "tests/oracle/campaign.h"

namespace ruleproof::oracle {
namespace {

using OfSpecimen = std::function<Complaints(const Specimen&, Tally&)>;

Campaign agreed(Focus focus, std::uint64_t books, const Comparison& comparison) {
  Campaign campaign = run_campaign(focus, books, comparison);
  for (const std::string& failure : campaign.failures) ADD_FAILURE() << failure;
  EXPECT_GE(campaign.share("compared", "books"), 0.75);
  return campaign;
}

Campaign agreed(Focus focus, std::uint64_t books, const OfSpecimen& comparison) {
  return agreed(focus, books,
                [&](const std::string& text, Tally& tally) { return comparison(make_specimen(text), tally); });
}

Campaign agreed_with_options(std::uint64_t books, const std::vector<std::string>& options) {
  return agreed(Focus::anything, books,
                [&](const Specimen& book, Tally& tally) { return compare_partial_check(book, options, tally); });
}

void expect_some(const Campaign& campaign, const std::vector<std::string>& counts) {
  for (const std::string& count : counts) EXPECT_GT(campaign.share(count, "books"), 0) << "no " << count;
}

TEST(RandomBooks, TheMachineAgreesRunByRun) {
  agreed(Focus::anything, 200, [](const Specimen& book, Tally&) { return compare_machine(book); });
}

TEST(RandomBooks, TheExplorerFindsTheSameWithAndWithoutEachReduction) {
  agreed(Focus::units, 200, [](const Specimen& book, Tally&) { return compare_explorer(book); });
}

TEST(RandomBooks, TheFuzzerSeesMostAndNothingFalse) {
  EXPECT_GE(agreed(Focus::anything, 100, compare_fuzzer).share("reached and sighted", "reached"), 0.9);
}

TEST(RandomBooks, Z3SeesAndProvesMostAndNothingFalse) {
  const Campaign campaign = agreed(Focus::anything, 40, compare_z3);
  EXPECT_GE(campaign.share("reached and sighted", "reached"), 0.9);
  EXPECT_GE(campaign.share("probes never reached, proved", "probes never reached"), 0.9);
}

TEST(RandomBooks, CheckAndOddsAgree) {
  const Campaign campaign = agreed(Focus::anything, 400, [](const Specimen& book, Tally& tally) {
    const Complaints complaints = compare_check(book, tally);
    return complaints.empty() ? compare_odds(book.text, 1, tally) : complaints;
  });
  EXPECT_GE(campaign.share("claims settled", "claims"), 0.85);
  for (const KindInfo& kind : all_kinds()) {
    if (kind.kind <= Kind::asymmetry) expect_some(campaign, {"found " + std::string(kind.name)});
  }
}

TEST(RandomBooks, CheckFromOneSetupAgrees) {
  expect_some(agreed(Focus::units, 150, compare_check_from_setup),
              {"checks from one set-up", "findings from one set-up"});
}

TEST(RandomBooks, ErrataAndSpreadsheetsChangeNoAnswer) {
  expect_some(agreed(Focus::anything, 60, compare_sheets), {"replacements", "tables in spreadsheets"});
}

TEST(RandomBooks, ASearchThatIsCutShortSaysNothingFalse) {
  const Campaign campaign = agreed(Focus::anything, 150, [](const Specimen& book, Tally& tally) {
    const std::string states = std::to_string(1 + book.model.book.cell_count % 8 * 4);
    return compare_partial_check(book, {"--engine", "explore,fuzz", "--runs", "3", "--states", states}, tally);
  });
  EXPECT_GE(campaign.share("claims settled", "claims"), 0.5);
}

TEST(RandomBooks, Z3AloneSettlesMostAndSaysNothingFalse) {
  const Campaign campaign = agreed_with_options(60, {"--engine", "smt"});
  EXPECT_GE(campaign.share("claims settled", "claims"), 0.65);
  EXPECT_GE(campaign.share("alarms found", "alarms"), 0.8);
}

TEST(RandomBooks, TheFuzzerAloneFindsMostAndSaysNothingFalse) {
  EXPECT_GE(agreed_with_options(60, {"--engine", "fuzz", "--runs", "300"}).share("alarms found", "alarms"), 0.9);
}

TEST(RandomBooks, OddsAgreeFromEveryNamedSetup) {
  const Campaign campaign = agreed(
      Focus::units, 600, [](const std::string& text, Tally& tally) { return compare_odds(text, SIZE_MAX, tally); });
  EXPECT_GE(campaign.share("figures settled", "figures"), 0.95);
  expect_some(campaign, {"odds with --exact", "odds without --exact", "odds with --count", "odds with --best-for",
                         "outcomes with several values", "best play with picks made together"});
}

TEST(RandomBooks, BalancesAreJudgedByTheTrueOdds) {
  const Campaign campaign = agreed(Focus::units, 150, compare_balances);
  EXPECT_GE(campaign.share("balances, settled", "balances"), 0.95);
  EXPECT_GE(campaign.share("best play, settled", "best play"), 0.9);
  expect_some(campaign, {"estimated balances, settled"});
}

TEST(RandomBooks, EveryEngineAgreesOnCardsAndTriggers) {
  agreed(Focus::cards, 80, [](const Specimen& book, Tally& tally) {
    Complaints complaints = compare_machine(book);
    if (complaints.empty()) complaints = compare_check(book, tally);
    return complaints.empty() ? compare_odds(book.text, 1, tally) : complaints;
  });
}

TEST(RandomBooks, EveryEngineAgreesOnMaps) {
  agreed(Focus::maps, 150, [](const Specimen& book, Tally&) { return compare_machine(book); });
  agreed(Focus::maps, 60, [](const Specimen& book, Tally&) { return compare_explorer(book); });
  EXPECT_GE(agreed(Focus::maps, 30, compare_z3).share("probes never reached, proved", "probes never reached"), 0.85);
}

TEST(RandomBooks, QuestionsStateFacts) {
  const Campaign campaign = agreed(Focus::anything, 150, compare_questions);
  EXPECT_GE(campaign.share("questions confirmed", "questions"), 0.5);
  expect_some(campaign, {"confirmed never-read", "confirmed never-set", "confirmed changes-nothing",
                         "confirmed readings-part", "confirmed cleared-too-soon"});
}

TEST(RandomBooks, QuestionsOnMarksStateFacts) {
  const Campaign campaign = agreed(Focus::markers, 100, compare_questions);
  EXPECT_GE(campaign.share("questions confirmed", "questions"), 0.9);
  expect_some(campaign, {"confirmed never-cleared", "confirmed gone-but-acts", "confirmed no-escape"});
}

TEST(RandomBooks, MirrorsAgree) {
  const Campaign campaign = agreed(Focus::mirrors, 200, compare_mirrors);
  EXPECT_GE(campaign.share("mirrors that differ, refuted", "mirrors that differ"), 0.9);
  EXPECT_GE(campaign.share("mirrors that play alike, proved", "mirrors that play alike"), 0.8);
}

TEST(RandomBooks, DiffAgreesInBothDirections) {
  const Campaign campaign = agreed(Focus::edits, 200, compare_diff);
  for (const std::string kind : {"changed-outcome", "changed-ruling"}) {
    EXPECT_GE(campaign.share(kind + ", refuted", kind), 0.95) << kind;
    EXPECT_GE(campaign.share("no " + kind + ", proved", "no " + kind), 0.75) << kind;
  }
  expect_some(campaign, {"new findings", "fixed findings"});
}

TEST(RandomBooks, TheCacheChangesNoResult) {
  expect_some(agreed(Focus::edits, 80, compare_cached_check),
              {"answers that outlast an edit", "answers for the same book"});
}

TEST(RandomBooks, MutateAgrees) {
  const Campaign campaign = agreed(Focus::anything, 60, compare_mutate);
  EXPECT_GE(campaign.share("uncaught mutants with other odds, survived", "uncaught mutants with other odds"), 0.9);
  expect_some(campaign, {"mutants caught", "mutants survived", "mutants no_change"});
}

TEST(RandomBooks, NoAnswerChangesWhenABookIsRewritten) {
  expect_some(agreed(Focus::units, 60, compare_rewritings),
              {"checks reordered", "checks renamed", "checks without set-ups", "odds reordered", "odds renamed",
               "odds renumbered"});
}

}  // namespace
}  // namespace ruleproof::oracle
