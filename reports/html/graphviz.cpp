// The program reads from and writes to unnamed temporary files, so that neither side can block on a full pipe.
#include "reports/html/graphviz.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <memory>
#include <optional>
#include <thread>

extern char** environ;

namespace ruleproof::html {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using TemporaryFile = std::unique_ptr<std::FILE, CloseFile>;

std::optional<pid_t> start_dot(std::string program, std::FILE* input, std::FILE* output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::string format = "-Tsvg";
  const std::array<char*, 3> arguments{program.data(), format.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? std::optional(child) : std::nullopt;
}

// Whether it succeeded, or nothing if it had to be ended.
std::optional<bool> await_dot(pid_t child, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  int status = 0;
  while (std::chrono::steady_clock::now() < deadline) {
    const pid_t ended = waitpid(child, &status, WNOHANG);
    if (ended != 0) return ended == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  kill(child, SIGKILL);
  waitpid(child, &status, 0);
  return std::nullopt;
}

std::string whole_file(std::FILE* file) {
  std::rewind(file);
  std::string text;
  std::array<char, 4096> buffer{};
  while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file)) text.append(buffer.data(), size);
  return text;
}

std::string without(std::string_view text, std::string_view opening, std::string_view closing) {
  std::string kept;
  while (true) {
    const std::size_t begin = text.find(opening);
    const std::size_t end = begin == std::string_view::npos ? begin : text.find(closing, begin);
    if (end == std::string_view::npos) return kept += text;
    kept += text.substr(0, begin);
    text.remove_prefix(end + closing.size());
  }
}

}  // namespace

std::string dot_string(std::string_view text) {
  // Graphviz reads entities in a label, so text that is safe in a page is safe here but for its backslashes.
  const Html escaped = text;
  std::string result = "\"";
  for (const char letter : escaped.str()) {
    if (letter == '\\' || letter == '\n') result += '\\';
    result += letter == '\n' ? 'n' : letter;
  }
  return result + '"';
}

Html Graphviz::draw(const std::string& graph) {
  if (gave_up_) return {};
  const TemporaryFile input(std::tmpfile());
  const TemporaryFile output(std::tmpfile());
  if (!input || !output || std::fputs(graph.c_str(), input.get()) < 0 || std::fflush(input.get()) != 0) return {};
  std::rewind(input.get());
  const std::optional<pid_t> child = start_dot(program_, input.get(), output.get());
  if (!child) return {};
  const std::optional<bool> succeeded = await_dot(*child, limit_);
  gave_up_ = !succeeded.has_value();
  if (!succeeded.value_or(false)) return {};

  const std::string svg = whole_file(output.get());
  const std::size_t begin = svg.find("<svg");
  if (begin == std::string::npos || svg.find("</svg>", begin) == std::string::npos) return {};
  // The comments and titles hold only our numbers for the nodes, and a title would show as a tool tip.
  return Html::trusted(without(without(svg.substr(begin), "<!--", "-->"), "<title>", "</title>"));
}

}  // namespace ruleproof::html
