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

// zsh completes only at a terminal, so it is given one, and then made to print the line as it stands.
std::string zsh_offers(const std::string& line) {
  const Scratch scratch;
  scratch.write("_ruleproof", run_ruleproof({"completions", "zsh"}).out);
  const std::string script = scratch.write("drive", R"(zmodload zsh/zpty; cd ${0:h}
      zpty shell TERM=vt100 zsh -fi
      zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -uD; bindkey -e'
      zpty -w shell 'tell() { print -r -- ${${=BUFFER}[-1]} >told; BUFFER="print TO\"\"LD"; zle accept-line }'
      zpty -w shell 'zle -N tell; bindkey "^E" tell; PS1=RE""ADY'
      zpty -r shell seen '*READY*'
      zpty -w -n shell "$1"$'\t\C-e'
      zpty -r shell seen '*TOLD*'
      cat told)");
  return run_shell("timeout 30 zsh -f " + script + " '" + line + "'").out;
}

TEST(Completions, OfferCommandsAndEachCommandsOwnFlagsAndWords) {
  for (const auto offers : {bash_offers, fish_offers, zsh_offers}) {
    EXPECT_EQ(offers("ruleproof mut"), "mutate\n");
    EXPECT_EQ(offers("ruleproof odds --ex"), "--exact\n");
    EXPECT_EQ(offers("ruleproof play --ex"), "--example\n");
    EXPECT_EQ(offers("ruleproof check --effort q"), "quick\n");
    EXPECT_EQ(offers("ruleproof explain contr"), "contradiction\n");
  }
}

TEST(Completions, AreRefusedForAnotherShell) { EXPECT_EQ(run_ruleproof({"completions", "csh"}).status, 2); }

}  // namespace
}  // namespace ruleproof
