// Reads the files of a book as they were at a git revision, leaving the working tree alone.
#pragma once

#include <string>

namespace ruleproof {

class Revision {
 public:
  // Throws InputError if git cannot be run, the book is in no repository, or that has no such revision.
  Revision(std::string name, const std::string& book);

  // The path is as it would be read from the working tree. Throws InputError if the revision has no such file.
  std::string read(const std::string& path) const;

 private:
  std::string name_;
  std::string root_;
  std::string commit_;
};

}  // namespace ruleproof
