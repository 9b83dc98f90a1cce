#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/support/program.h"

namespace ruleproof {

std::string file_text(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "ruleproof-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = std::filesystem::canonical(name);
}

Scratch::~Scratch() {
  std::error_code error;
  std::filesystem::remove_all(folder_, error);
}

std::string Scratch::path(const std::string& name) const { return name.empty() ? folder_ : folder_ / name; }

std::string Scratch::write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  if (!(std::ofstream(path(name), std::ios::binary) << text)) throw std::runtime_error("cannot write " + path(name));
  return path(name);
}

std::string Scratch::read(const std::string& name) const { return file_text(path(name)); }

WorkingFolder::WorkingFolder(const std::string& folder) : before_(std::filesystem::current_path()) {
  std::filesystem::current_path(folder);
}

WorkingFolder::~WorkingFolder() {
  std::error_code error;
  std::filesystem::current_path(before_, error);
}

}  // namespace ruleproof
