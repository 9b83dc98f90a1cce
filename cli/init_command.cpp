#include <ostream>

#include "cli/commands.h"
#include "platform/output_file.h"
#include "reports/text/plain_text.h"
#include "workbench/init/first_book.h"

namespace ruleproof {

Exit init_command(const Invocation& call) {
  const Options& options = call.options;
  const std::string book =
      options.inputs.empty() ? std::string(starter_book()) : first_book(read_document(options.inputs[0]));
  if (options.output.empty() || options.output == "-") {
    call.console.out << book;
  } else {
    create_file(options.output, book);
    call.console.err << "Wrote " << printable(options.output) << ". Next, run `ruleproof check` on it.\n";
  }
  return Exit::clean;
}

}  // namespace ruleproof
