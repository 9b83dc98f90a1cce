#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "cli/program.h"

int main(int count, char** words) {
  // A limit on file size is then an error that can be reported, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const char* terminal = std::getenv("TERM");
  const bool capable = terminal == nullptr || std::string_view(terminal) != "dumb";
  ruleproof::Console console{std::cin,
                             std::cout,
                             std::cerr,
                             isatty(STDIN_FILENO) != 0,
                             capable && isatty(STDOUT_FILENO) != 0,
                             capable && isatty(STDERR_FILENO) != 0};
  const auto folder_in = [](const char* name, const char* below) {
    const char* value = std::getenv(name);
    return value != nullptr && *value == '/' ? std::string(value) + below : "";
  };
  console.cache_folder = folder_in("XDG_CACHE_HOME", "/ruleproof");
  if (console.cache_folder.empty()) console.cache_folder = folder_in("HOME", "/.cache/ruleproof");
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    console.width = std::clamp<std::size_t>(size.ws_col, 40, 120);
  }
  return static_cast<int>(ruleproof::run_program({words + std::min(count, 1), words + count}, console));
}
