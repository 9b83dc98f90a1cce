#include "platform/git_snapshot.h"

#include <sstream>

#include "platform/files.h"

namespace ruleproof::git {
namespace {

constexpr std::string_view link_mode = "120000";
constexpr std::string_view submodule_mode = "160000";
// As many as Linux follows. More are taken for a ring.
constexpr int most_links = 40;

std::vector<std::string> listing_of(const std::string& commit) {
  return {"ls-tree", "-r", "-z", "--full-tree", commit};
}

}  // namespace

Snapshot::Snapshot(Repository repository, const std::optional<std::string>& commit)
    : repository_(std::move(repository)) {
  const std::vector<std::string> listing_of_index{"ls-files", "-z", "--stage"};
  add_listing(repository_.ask(commit ? listing_of(*commit) : listing_of_index), "", !commit);
}

// The folder is named outright, since a hook's variables point git at the outer repository.
std::vector<std::string> Snapshot::in_module(const std::string& module, std::vector<std::string> words) const {
  if (!module.empty()) words.insert(words.begin(), "--git-dir=" + (repository_.root() / module / ".git").string());
  return words;
}

// A line is "MODE TYPE OBJECT\tPATH", or of the index "MODE OBJECT STAGE\tPATH".
void Snapshot::add_listing(const std::string& listing, const std::string& module, bool of_index) {
  for (const std::string& line : fields(listing)) {
    const std::size_t tab = line.find('\t');
    const std::vector<std::string> words = fields(line.substr(0, tab) + ' ', ' ');
    const std::string path = std::filesystem::path(module) / line.substr(tab + 1);
    const std::string& object = words.at(of_index ? 1 : 2);
    if (words[0] != submodule_mode) {
      entries_.try_emplace(path, Entry{object, words[0] == link_mode, module});
    } else if (const std::optional<std::string> inner = repository_.try_ask(in_module(path, listing_of(object)))) {
      add_listing(*inner, path, false);
    }
  }
}

std::vector<std::string> Snapshot::files() const {
  std::vector<std::string> paths;
  for (const auto& [path, entry] : entries_) {
    if (entry.module.empty()) paths.push_back(path);
  }
  return paths;
}

void Snapshot::prefetch(const std::vector<std::string>& paths) {
  std::string objects;
  for (const std::string& path : paths) {
    if (const auto entry = entries_.find(path); entry != entries_.end()) objects += entry->second.object + '\n';
  }
  // Each comes as "OBJECT blob SIZE\nBYTES\n", or as "OBJECT missing\n".
  std::istringstream answer(repository_.ask({"cat-file", "--batch"}, objects));
  for (std::string object, type; answer >> object >> type;) {
    std::size_t size = 0;
    if (type != "blob" || !(answer >> size)) continue;
    std::string& bytes = fetched_[object];
    bytes.resize(size);
    answer.ignore().read(bytes.data(), static_cast<std::streamsize>(size));
  }
}

std::string Snapshot::contents(const Entry& entry) const {
  if (const auto found = fetched_.find(entry.object); found != fetched_.end()) return found->second;
  return repository_.ask(in_module(entry.module, {"cat-file", "blob", entry.object}));
}

std::optional<std::string> Snapshot::read(const std::string& path) const {
  std::string wanted = path;
  int links = 0;
  // Each folder on the way may be a link too.
  for (std::size_t end = 0; end != std::string::npos && links <= most_links;) {
    end = wanted.find('/', end + 1);
    const std::filesystem::path head = wanted.substr(0, end);
    const auto entry = entries_.find(head);
    if (entry == entries_.end()) continue;
    if (!entry->second.link) return end == std::string::npos ? std::optional(contents(entry->second)) : std::nullopt;
    std::filesystem::path target = repository_.root() / head.parent_path() / contents(entry->second);
    if (end != std::string::npos) target /= wanted.substr(end + 1);
    const std::optional<std::string> within = repository_.path_from_root(target);
    if (!within) return read_bytes(target);
    wanted = *within;
    end = 0;
    ++links;
  }
  return std::nullopt;
}

}  // namespace ruleproof::git
