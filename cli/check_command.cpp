#include <ostream>

#include "cli/commands.h"
#include "cli/publish.h"
#include "cli/watch.h"
#include "reports/text/plain_text.h"
#include "workbench/books.h"
#include "workbench/known.h"
#include "workbench/several.h"

namespace ruleproof {
namespace {

void list_books(const std::vector<std::string>& paths, const Invocation& call) {
  std::string lines;
  for (const std::string& path : paths) {
    read_bytes(path);
    for (const std::string& file : files_of_book(path, call.options.load)) lines += printable(file) + '\t';
    lines.back() = '\n';
  }
  stop_progress(call);
  call.console.out << lines;
}

Exit check_once(const Invocation& call) {
  const auto books = [&] { return find_books(call.options.inputs, call.options.load); };
  const auto unread = [&] { return unread_outside_books(call.options.inputs, call.options.load); };
  if (call.options.list) {
    list_books(books(), call);
    for (const std::string& notice : unread()) call.console.err << "Note: " << printable(notice) << '\n';
    return Exit::clean;
  }
  return publish(call, [&] {
    const std::vector<Model> models = load_books(books(), call.options.load);
    for (const Model& model : models) check_report_paths(call.options, source_paths(model));
    const CheckSettings settings = check_settings(call.options);
    Result result = check_books(models, call.options.load, settings, call.control);
    if (call.baseline != nullptr)
      apply_baseline(*call.baseline, models, call.options.load, settings, call.control, result);
    for (const std::string& notice : unread()) result.notices.push_back(notice);
    return result;
  });
}

}  // namespace

Exit check_command(const Invocation& call) { return call.options.watch ? watch(call, check_once) : check_once(call); }

}  // namespace ruleproof
