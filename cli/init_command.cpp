#include <ostream>

#include "cli/commands.h"
#include "platform/output_file.h"
#include "reports/text/plain_text.h"
#include "workbench/init/first_book.h"

namespace ruleproof {

Exit init_command(const Invocation& call) {
  const Options& options = call.options;
  std::string book(starter_book());
  if (!options.inputs.empty()) {
    const Document document = read_document(options.inputs[0]);
    book = first_book(document);
    if (!document.file.notice.empty()) call.console.err << "Note: " << printable(document.file.notice) << '\n';
  }
  if (options.output.empty() || options.output == "-") {
    call.console.out << book;
  } else {
    options.force ? replace_file(options.output, book, options.inputs) : create_file(options.output, book);
    call.console.err << "Wrote " << printable(options.output) << ". Next, run `ruleproof check` on it.\n";
  }
  return Exit::clean;
}

}  // namespace ruleproof
