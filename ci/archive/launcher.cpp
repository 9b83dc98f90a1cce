// Starts the archive's program of the same name with the archive's own loader and libraries.
//
// A program names its loader by an absolute path, which the machine may lack or fill with an older one. This file is
// linked statically, so it needs none.
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

int main(int count, char** words) {
  // The status that a shell gives for a command that it cannot start.
  constexpr int not_started = 127;
  // The path that was started, which the kernel gives whether or not /proc is mounted.
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel hands the address over as a number.
  const char* started = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  char* resolved = realpath(started, nullptr);
  if (resolved == nullptr) {
    std::perror(started);
    return not_started;
  }
  const std::string own = resolved;
  std::free(resolved);
  const std::string name = own.substr(own.rfind('/') + 1);
  const std::string root = own.substr(0, own.rfind('/', own.size() - name.size() - 2));

  if (name == "dot") setenv("GVBINDIR", (root + "/lib/graphviz").c_str(), 1);
  if (name == "ruleproof") {
    // Last, so that the user's own git, with its settings and extensions, comes first.
    const char* path = std::getenv("PATH");
    setenv("PATH", (std::string(path == nullptr ? "/usr/bin:/bin" : path) + ":" + root + "/tools").c_str(), 1);
  }
  std::vector<std::string> loading{root + "/lib/loader", "--library-path", root + "/lib", root + "/libexec/" + name};
  std::vector<char*> arguments;
  arguments.reserve(loading.size() + static_cast<std::size_t>(count));
  for (std::string& word : loading) arguments.push_back(word.data());
  // With the null pointer that ends them.
  arguments.insert(arguments.end(), words + 1, words + count + 1);
  execv(arguments[0], arguments.data());
  std::perror(arguments[0]);
  return not_started;
}
