#include "tests/support/program.h"

#include <sys/wait.h>

#include <cstdlib>
#include <sstream>

#include "cli/program.h"

namespace ruleproof {

ProgramRun run_ruleproof(const std::vector<std::string>& arguments, const std::string& typed) {
  std::istringstream in(typed);
  std::ostringstream out;
  std::ostringstream err;
  Console console{in, out, err};
  const Exit status = run_program(arguments, console);
  return {static_cast<int>(status), out.str(), err.str()};
}

std::string program_folder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path(); }

ProgramRun run_shell(const std::string& command) {
  const Scratch scratch;
  // A test may itself be run from a git hook, whose variables would point git at the real repository.
  const std::string preamble =
      "unset \"${!GIT_@}\" \"${!GITHUB_@}\" RULEPROOF\n"
      "export PATH='" +
      program_folder() +
      "':$PATH\n"
      "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1\n"
      "export GIT_{AUTHOR,COMMITTER}_NAME=Test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid\n";
  const std::string script = scratch.write("script", preamble + command + '\n');
  const std::string line =
      "bash '" + script + "' </dev/null >'" + scratch.path("out") + "' 2>'" + scratch.path("err") + "'";
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, scratch.read("out"), scratch.read("err")};
}

}  // namespace ruleproof
