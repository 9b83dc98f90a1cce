#include <filesystem>
#include <ostream>

#include "cli/commands.h"
#include "platform/output_file.h"
#include "reports/text/plain_text.h"
#include "workbench/books.h"
#include "workbench/layout/layout.h"

namespace ruleproof {

// A file with a mistake keeps no other from being laid out.
Exit fmt_command(const Invocation& call) {
  std::vector<std::string> paths;
  for (const std::string& input : call.options.inputs.empty() ? std::vector<std::string>{"."} : call.options.inputs) {
    std::error_code error;
    for (const std::string& path :
         std::filesystem::is_directory(input, error) ? rule_files_under(input, call.options.load) : std::vector{input})
      paths.push_back(path);
  }
  std::vector<Diagnostic> mistakes;
  bool differs = false;
  for (const std::string& path : paths) {
    try {
      const std::string bytes = read_bytes(path);
      const std::string tidy = laid_out(path, bytes);
      if (tidy == bytes) continue;
      differs = true;
      if (!call.options.only_check) replace_file(path, tidy);
      call.console.out << printable(path)
                       << (call.options.only_check ? " is not laid out; run `ruleproof fmt` on it.\n"
                                                   : " was laid out.\n");
    } catch (const InputError& error) {
      mistakes.insert(mistakes.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  if (!mistakes.empty()) throw InputError(std::move(mistakes));
  return differs && call.options.only_check ? Exit::findings : Exit::clean;
}

}  // namespace ruleproof
