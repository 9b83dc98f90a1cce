// Runs the whole program inside a test, and gives it a folder to write in.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ruleproof {

struct ProgramRun {
  int status = 0;
  std::string out;
  std::string err;
};

// The arguments leave out the program's name. `typed` is its standard input.
ProgramRun run_ruleproof(const std::vector<std::string>& arguments, const std::string& typed = "");
// Runs a line of bash with the built program first on the PATH, and with no git settings but an author.
ProgramRun run_shell(const std::string& command);
// The folder that holds the built program.
std::string program_folder();
std::string file_text(const std::filesystem::path& path);

// A new, empty folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  // The absolute path of a name in the folder, or of the folder itself.
  std::string path(const std::string& name = "") const;
  // Makes the folders on the way, and returns the file's absolute path.
  std::string write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

// Changes the working folder for as long as it lives.
class WorkingFolder {
 public:
  explicit WorkingFolder(const std::string& folder);
  WorkingFolder(const WorkingFolder&) = delete;
  WorkingFolder& operator=(const WorkingFolder&) = delete;
  ~WorkingFolder();

 private:
  std::filesystem::path before_;
};

}  // namespace ruleproof
