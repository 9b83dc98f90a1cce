// `ruleproof manual`: the manual page, in roff, made from the tables of commands and flags.
#include <fmt/core.h>

#include <ostream>

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/usage.h"
#include "model/base/words.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

// No line of it is a request, and its dashes and quotes can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string safe = R"(\&)";
  for (const char byte : text) {
    switch (byte) {
      case '\\': safe += R"(\e)"; break;
      case '-': safe += R"(\-)"; break;
      case '\'': safe += R"(\(aq)"; break;
      case '\n': safe += "\n\\&"; break;
      default: safe += byte;
    }
  }
  return safe;
}

std::string command_section(const Command& command) {
  std::string text = fmt::format(".SS {}\n{}.\n", roff(usage_line(command)), roff(command.summary));
  for (const Flag* flag : flags_of(command)) {
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(joined(flag->all_names(), ", ")), roff(flag->value),
                        roff(flag->help));
  }
  return text + fmt::format(".PP\nFor example:\n.RS 2\n.EX\n{}\n.EE\n.RE\n", roff(command.examples));
}

}  // namespace

Exit manual_command(const Invocation& call) {
  std::string commands;
  for (const Command& command : all_commands()) commands += command_section(command);
  call.console.out << fmt::format(R"(.TH RULEPROOF 1 "" "Ruleproof {}"
.SH NAME
ruleproof \- find the defects in a game's rules
.SH SYNOPSIS
\fBruleproof\fR \fICOMMAND\fR [\fIARGUMENT\fR...]
.SH DESCRIPTION
A book is a Markdown file with blocks of formal rules under its prose, or a .rules file.
Ruleproof looks in it for gaps, contradictions, broken promises and play that never ends.
Each finding comes with a replayed case or a proof, and what is not known is called unknown.
.SH COMMANDS
{}.SH EXIT STATUS
{}
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off, unless it is asked for.
.TP
.B XDG_CACHE_HOME
Holds the folder ruleproof, in which checks keep what they find about each play. The default is ~/.cache.
.SH SEE ALSO
The whole manual is in share/doc/ruleproof/, and example books are in share/ruleproof/examples/,
beside the bin/ that holds the program.
)",
                                  program_version(), commands, roff(exit_statuses));
  return Exit::clean;
}

}  // namespace ruleproof
