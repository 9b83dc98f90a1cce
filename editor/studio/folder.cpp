#include "editor/studio/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "editor/wire/wire.h"
#include "import/characters.h"
#include "import/decode.h"
#include "platform/files.h"
#include "platform/output_file.h"
#include "platform/paths.h"
#include "workbench/books.h"

namespace ruleproof::studio {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const fs::path& part) { return part.string().starts_with('.'); }

std::optional<std::string> bytes_at(const std::string& name) {
  std::error_code error;
  return fs::is_regular_file(name, error) ? std::optional(read_bytes(name)) : std::nullopt;
}

std::size_t digest(const std::optional<std::string>& bytes) { return std::hash<std::string>()(bytes.value_or("")); }

std::string page_text(const std::string& name, const std::optional<std::string>& bytes) {
  const std::string written = as_written(name, bytes.value_or("")).utf8;
  std::string text;
  for (std::size_t at = written.starts_with(utf8_mark) ? utf8_mark.size() : 0; at < written.size(); ++at) {
    if (written[at] != '\r' || written[at + 1] != '\n') text += written[at] == '\r' ? '\n' : written[at];
  }
  return text;
}

}  // namespace

Folder::Folder(const fs::path& root) : root_(real_path(root)) {}

std::string Folder::name_of(const std::string& path) const {
  const fs::path within =
      path.find('\0') == std::string::npos ? real_path(root_ / path).lexically_relative(root_) : fs::path();
  std::error_code error;
  // A link that is left leads to nothing yet, and writing would follow it.
  if (within.empty() || std::any_of(within.begin(), within.end(), is_hidden) || fs::is_symlink(root_ / within, error))
    throw InputError(
        "this file is outside the studio's folder, or hidden; start the studio in a folder that holds the whole book",
        path);
  return within;
}

std::vector<std::string> Folder::candidates() const {
  // More than any shelf of games has, and few enough to list at once in a home folder.
  constexpr std::size_t most_entries = 20'000;
  std::vector<std::string> names;
  std::error_code error;
  fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied, error);
  for (std::size_t seen = 0; !error && entry != decltype(entry)(); entry.increment(error)) {
    if (++seen > most_entries)
      throw InputError("this folder has too many files to look through; start the studio on a book, or in its folder");
    std::error_code unreadable;
    if (is_hidden(entry->path().filename())) {
      entry.disable_recursion_pending();
    } else if (has_book_ending(entry->path()) && !entry->is_symlink(unreadable) && entry->is_regular_file(unreadable)) {
      names.push_back(entry->path().lexically_relative(root_));
    }
  }
  std::ranges::sort(names);
  return names;
}

std::string Folder::free_name(const std::string& stem, const std::string& ending) const {
  std::string name = stem + ending;
  std::error_code error;
  for (int number = 2; fs::exists(fs::symlink_status(root_ / name, error)); ++number)
    name = fmt::format("{}-{}{}", stem, number, ending);
  return name_of(name);
}

std::string Folder::typing_path(const std::string& name) const {
  const fs::path path = fs::path(name).replace_filename("." + fs::path(name).filename().string() + ".unsaved");
  std::error_code error;
  if (fs::is_symlink(path, error))
    throw InputError("this is a link, where the studio keeps unsaved typing; remove it", path);
  return path;
}

void Folder::keep_typing(const std::string& name, const Open& file) const {
  std::error_code error;
  if (file.sheet.unsaved)
    return replace_file(typing_path(name), editor::wire_text({{"base", file.base}, {"text", file.sheet.text}}));
  fs::remove(typing_path(name), error);
}

Folder::Open& Folder::open(const std::string& name) {
  if (open_.contains(name)) return open_.at(name);
  if (!has_book_ending(name) && !text::among(path_ending(name), " .csv .tsv "))
    throw InputError("the studio opens only Markdown, .rules, .csv and .tsv files", name);
  Open file{.bytes = wanted_[name] = bytes_at(name)};
  const std::optional<std::string> typing = bytes_at(typing_path(name));
  if (!file.bytes && !typing) throw InputError("there is no such file", name);
  file.sheet.text = page_text(name, file.bytes);
  file.base = digest(file.bytes);
  if (typing) {
    const Json kept = Json::parse(*typing, nullptr, false);
    if (!kept.contains("text") || !kept["text"].is_string() || !kept.contains("base") ||
        !kept["base"].is_number_unsigned())
      throw InputError("this file of unsaved typing is damaged; take from it what you want, and remove it",
                       typing_path(name));
    file.sheet.unsaved = kept["text"] != file.sheet.text;
    if (file.sheet.unsaved && kept["base"] != file.base) {
      file.base = kept["base"];
      file.sheet.outside = file.sheet.text;
    }
    file.sheet.text = kept["text"];
  }
  wanted_.erase(name);
  return open_.emplace(name, std::move(file)).first->second;
}

std::string Folder::read(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const Open& file = open(name_of(path));
  return file.sheet.unsaved ? std::string(utf8_mark) + file.sheet.text : file.bytes.value_or("");
}

std::string Folder::read_saved(const std::string& path) const {
  const std::optional<std::string> bytes = bytes_at(name_of(path));
  if (!bytes) throw InputError("there is no such file", path);
  return *bytes;
}

Sheet Folder::sheet(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return open(name_of(path)).sheet;
}

std::uint64_t Folder::type(const std::string& path, std::uint64_t revision, std::string text) {
  const std::lock_guard lock(mutex_);
  const std::string name = name_of(path);
  Open file = open(name);
  if (revision != file.sheet.revision) throw Conflict("this file was changed elsewhere while you typed");
  require_text_size(name, text.size());
  file.sheet.unsaved = file.sheet.outside || !file.bytes || text != page_text(name, file.bytes);
  file.sheet.text = std::move(text);
  ++file.sheet.revision;
  keep_typing(name, file);
  open_[name] = std::move(file);
  return revision + 1;
}

std::string Folder::save(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const std::string name = name_of(path);
  Open& file = open(name);
  refresh(name, file);
  if (file.sheet.outside) throw Conflict("`" + name + "` was changed by another program, so it was not saved");
  if (!file.sheet.unsaved) return "";
  WrittenText written = as_written(name, file.bytes.value_or(""));
  const std::string_view mark = written.utf8.starts_with(utf8_mark) ? utf8_mark : "";
  const TextMap old(written.utf8);
  const bool had_mixed_ends = std::string(mark) + old.in_own_line_ends(page_text(name, file.bytes)) != written.utf8;
  written.utf8 = std::string(mark) + old.in_own_line_ends(file.sheet.text);
  const std::optional<std::string> own = encoded(written);
  replace_file(name, own.value_or(written.utf8));
  file.bytes = own.value_or(written.utf8);
  file.base = digest(file.bytes);
  file.sheet.unsaved = false;
  keep_typing(name, file);
  if (!own) return fmt::format("`{}` is now in UTF-8, since {} lacks some of its characters.", name, written.encoding);
  return had_mixed_ends ? fmt::format("`{}` had several kinds of line end, and now has only its first.", name) : "";
}

std::string Folder::resolve(const std::string& path, bool keep_mine) {
  const std::lock_guard lock(mutex_);
  const std::string name = name_of(path);
  Open& file = open(name);
  if (refresh(name, file) || !file.sheet.outside) throw Conflict("`" + name + "` has changed again");
  std::string copy = free_name(name + (keep_mine ? ".outside" : ".typed"), ".txt");
  create_file(copy, keep_mine ? file.bytes.value_or("") : file.sheet.text);
  if (!keep_mine) file.sheet = {page_text(name, file.bytes), file.sheet.revision + 1};
  file.sheet.outside.reset();
  file.base = digest(file.bytes);
  keep_typing(name, file);
  return copy;
}

// A file that is gone keeps its sheet, which can be saved to bring it back.
bool Folder::refresh(const std::string& name, Open& file) {
  std::optional<std::string> bytes = name_of(name) == name ? bytes_at(name) : std::nullopt;
  if (bytes == file.bytes) return false;
  const std::string text = page_text(name, bytes);
  file.bytes = std::move(bytes);
  file.sheet.outside.reset();
  if (!file.bytes) {
    file.sheet.unsaved = true;
  } else if (!file.sheet.unsaved || text == file.sheet.text) {
    file.sheet = {text, file.sheet.revision + (text == file.sheet.text ? 0 : 1)};
    file.base = digest(file.bytes);
    keep_typing(name, file);
  } else if (digest(file.bytes) != file.base) {
    file.sheet.outside = text;
  }
  return true;
}

bool Folder::refresh() {
  const std::lock_guard lock(mutex_);
  bool changed = false;
  // One that cannot be read now may be in the middle of being written. Saving it says what is wrong.
  const auto look = [&](const auto& has_changed) {
    try {
      changed = has_changed() || changed;
    } catch (const InputError&) {
      return;
    }
  };
  for (auto& entry : open_) look([&] { return refresh(entry.first, entry.second); });
  for (auto& entry : wanted_) {
    look([&] {
      const std::optional<std::string> bytes = bytes_at(name_of(entry.first));
      return std::exchange(entry.second, bytes) != bytes;
    });
  }
  return changed;
}

}  // namespace ruleproof::studio
