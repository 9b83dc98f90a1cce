// How every part refuses bad input: with what is wrong, and where.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace ruleproof {

// A place as users see it. Lines and columns count from 1, columns in code points; the end is exclusive.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
  int end_line = 0;
  int end_column = 0;
  bool operator==(const Location&) const = default;
};

// One mistake in the input. A line of 0 means the file as a whole, and no file the command line.
struct Diagnostic {
  Location location;
  std::string message;
  // The line that the location is in, for the caret.
  std::string source_line;
  // Other places that take part in it.
  std::vector<Diagnostic> notes;
};

// Bad input or usage: exit status 2. Any other exception is a fault of the program.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics)
      : std::runtime_error(diagnostics.at(0).message), diagnostics_(std::move(diagnostics)) {}
  explicit InputError(const std::string& message, const std::string& file = "")
      : InputError(std::vector<Diagnostic>{{Location{file}, message}}) {}
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace ruleproof
