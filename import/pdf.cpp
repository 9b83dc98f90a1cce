#include "import/converters.h"
#include "platform/files.h"
#include "platform/input_error.h"
#include "platform/process.h"

namespace ruleproof::text {

std::string pdf_to_text(const std::string& path, std::string_view bytes) {
  // The order in which the text was written keeps a number with its rule. The order by position, which is the default,
  // takes numbers that hang in the margin for a column of their own.
  FilterRun run =
      run_filter({"pdftotext", "-raw", "-enc", "UTF-8", "-", "-"}, bytes, std::chrono::minutes(2), most_text_bytes);
  switch (run.end) {
    case FilterRun::End::succeeded: break;
    case FilterRun::End::not_started:
      throw InputError(
          "reading a PDF file needs the program pdftotext; install poppler-utils, or save the text as .docx", path);
    case FilterRun::End::failed:
      throw InputError("this PDF file cannot be read: it is damaged, or locked with a password", path);
    case FilterRun::End::too_slow: throw InputError("pdftotext did not finish this PDF file within two minutes", path);
    case FilterRun::End::too_long: require_text_size(path, SIZE_MAX);
  }
  return std::move(run.output);
}

}  // namespace ruleproof::text
