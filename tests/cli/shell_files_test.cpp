// The manual page and the completions, as their own readers take them.
#include <gtest/gtest.h>

#include "cli/commands.h"
#include "cli/flags.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

TEST(ManualPage, IsSoundRoffThatNamesEveryCommandAndFlag) {
  const ProgramRun run = run_shell("ruleproof manual | groff -man -ww -Tascii -P-cbou");
  EXPECT_EQ(run.err, "");
  for (const Command& command : all_commands())
    EXPECT_TRUE(contains_in_order(run.out, {"ruleproof " + std::string(command.name)}));
  for (const Flag& flag : all_flags()) EXPECT_TRUE(contains_in_order(run.out, {flag.name()}));
}

// What each shell offers for the last word of a line.
std::string bash_offers(const std::string& line) {
  return run_shell("source <(ruleproof completions bash); COMP_WORDS=(" + line +
                   R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _ruleproof ruleproof "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}")")
      .out;
}

std::string fish_offers(const std::string& line) {
  return run_shell("fish --no-config -c 'ruleproof completions fish | source; complete -C \"" + line + "\"' | cut -f1")
      .out;
}

// zsh completes only at a terminal, so this gives what the script hands to zsh's own functions.
std::string zsh_is_told(const std::string& line) {
  return run_shell("zsh -fc 'words=(" + line + R"(); CURRENT=$#words
      _arguments() { print -rl -- $@ }; _describe() { print -rl -- ${(P)2} }
      source <(ruleproof completions zsh)')")
      .out;
}

TEST(Completions, OfferCommandsAndEachCommandsOwnFlagsAndWords) {
  for (const auto offers : {bash_offers, fish_offers}) {
    EXPECT_EQ(offers("ruleproof mut"), "mutate\n");
    EXPECT_EQ(offers("ruleproof odds --ex"), "--exact\n");
    EXPECT_EQ(offers("ruleproof play --ex"), "--example\n");
    EXPECT_EQ(offers("ruleproof check --effort q"), "quick\n");
    EXPECT_EQ(offers("ruleproof explain contr"), "contradiction\n");
  }
}

TEST(Completions, TellZshOfCommandsAndEachCommandsOwnFlagsAndWords) {
  EXPECT_TRUE(contains_in_order(zsh_is_told("ruleproof mut"), {"check:", "mutate:"}));
  const std::string odds = zsh_is_told("ruleproof odds x");
  EXPECT_TRUE(contains_in_order(odds, {"*--exact[", "]:LEVEL:(quick normal deep)\n", "]:FILE:_files\n"}));
  EXPECT_EQ(odds.find("--example"), std::string::npos);
}

TEST(Completions, AreRefusedForAnotherShell) { EXPECT_EQ(run_ruleproof({"completions", "csh"}).status, 2); }

}  // namespace
}  // namespace ruleproof
