#include "cli/commands.h"

#include <cstdint>

namespace ruleproof {
namespace {

// In the order of the help. The first example of each is also shown in the program's own help.
// clang-format off
constexpr Command commands[] = {
    {"studio", studio_command, "Write, check and play a book in the browser", "[BOOK_OR_FOLDER]", 0, 1, true,
     "ruleproof studio\n"
     "ruleproof studio rules.md --port 8400 --no-open"},
    {"check", check_command, "Find the defects in books, or in all the books under a folder", "BOOK...", 1, SIZE_MAX, true,
     "ruleproof check rules.md --html report.html\n"
     "ruleproof check rules.md --play battle -D N=6 --effort deep\n"
     "ruleproof check books/ --baseline known.json --fail-on warning --sarif rules.sarif"},
    {"odds", odds_command, "Give the exact odds of each outcome from one set-up", "BOOK", 1, 1, true,
     "ruleproof odds rules.md --setup duel --exact\n"
     "ruleproof odds rules.md --play battle --setup duel --outcome attacker_wins --best-for attacker\n"
     "ruleproof odds rules.md --setup duel --vary attacker=1..8 --vary defender=1..8 --html odds.html\n"
     "ruleproof odds rules.md --setup armada --count round --sample 100000"},
    {"diff", diff_command, "Show what an edit changed in play", "[OLD] NEW", 1, 2, true,
     "ruleproof diff rules.md --since main\n"
     "ruleproof diff first-edition.md second-edition.md --html changes.html"},
    {"gate", gate_command, "Fail a change in git that brings new findings into a rule book", "[BOOK...]", 0, SIZE_MAX, true,
     "ruleproof gate --base origin/main --guard-promises\n"
     "ruleproof gate books/ --staged --effort quick\n"
     "ruleproof gate --install-hook"},
    {"lint", lint_command, "Check the numbering and references of a rule book that has no model", "TEXT...", 1, SIZE_MAX, true,
     "ruleproof lint rules.docx\n"
     "ruleproof lint rules.pdf scenarios.txt --fail-on warning --html report.html"},
    {"init", init_command, "Turn a rule book into a book to start from, or print a starter game", "[TEXT]", 0, 1, false,
     "ruleproof init rules.docx -o rules.md\n"
     "ruleproof init -o starter.md"},
    {"explain", explain_command, "Say what a kind of finding means, and how to mend it", "[KIND]", 0, 1, false,
     "ruleproof explain gap\n"
     "ruleproof explain"},
    {"play", play_command, "Step through a run at the terminal, or narrate an example", "BOOK", 1, 1, false,
     "ruleproof play rules.md\n"
     "ruleproof play rules.md --play battle --setup duel --seed 7\n"
     "ruleproof play rules.md --example first_blood"},
    {"read", read_command, "Say in English what each block of a book means", "BOOK", 1, 1, false,
     "ruleproof read rules.md"},
    {"mutate", mutate_command, "Edit the rules in small ways, and list the edits that no check notices", "BOOK", 1, 1, true,
     "ruleproof mutate rules.md\n"
     "ruleproof mutate rules.md --file combat.md --sample 100 --verbose\n"
     "ruleproof mutate rules.md --min-score 90 --json mutants.json"},
    {"suggest", suggest_command, "Print promises that hold and that the book does not yet make", "BOOK", 1, 1, true,
     "ruleproof suggest rules.md\n"
     "ruleproof suggest rules.md --effort quick > promises.rules"},
    {"fmt", fmt_command, "Lay out the blocks of files, or of all those under a folder", "[FILE...]", 0, SIZE_MAX, false,
     "ruleproof fmt rules.md\n"
     "ruleproof fmt --check books/"},
    {"lsp", lsp_command, "Serve an editor as a language server, on standard input and output", "", 0, 0, false,
     "ruleproof lsp"},
    {"completions", completions_command, "Print a script that completes commands and options in bash, zsh or fish", "SHELL", 1, 1, false,
     "ruleproof completions fish > ~/.config/fish/completions/ruleproof.fish"},
    {"manual", manual_command, "Print the manual page", "", 0, 0, false,
     "ruleproof manual | man -l -"},
};
// clang-format on

}  // namespace

std::span<const Command> all_commands() { return commands; }

}  // namespace ruleproof
