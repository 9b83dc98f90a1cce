#include "workbench/editing/open_book.h"

#include "import/decode.h"
#include "platform/paths.h"
#include "workbench/load.h"

namespace ruleproof {
namespace {

LoadOptions reading_once(LoadOptions load) {
  struct Read {
    std::mutex mutex;
    std::map<std::string, std::string> bytes;
  };
  load.read = [read = std::make_shared<Read>(), afresh = std::move(load.read)](const std::string& path) {
    const std::lock_guard lock(read->mutex);
    const std::string key = real_path(path);
    const auto known = read->bytes.find(key);
    return known != read->bytes.end() ? known->second : read->bytes.emplace(key, afresh(path)).first->second;
  };
  return load;
}

}  // namespace

// The mark spares the decoder a guess.
LoadOptions with_unsaved(UnsavedTexts texts, LoadOptions load) {
  for (auto& entry : texts) entry.second.insert(0, utf8_mark);
  return with_texts(texts, std::move(load));
}

OpenBook::OpenBook(std::string path, LoadOptions load)
    : path_(std::move(path)), load_(reading_once(std::move(load))), draft_(load_draft(path_, load_)) {}

// Editors do not count a mark at the start.
const TextMap& OpenBook::map_of(const std::string& file) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = maps_.find(file); known != maps_.end()) return known->second;
  std::string text;
  try {
    text = as_written(file, load_.read(file)).utf8;
  } catch (const InputError&) {
    text.clear();
  }
  if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
  return maps_.try_emplace(file, std::move(text)).first->second;
}

EditorRange OpenBook::range_of(const TextEdit& edit) const {
  const TextMap& map = map_of(edit.file);
  return {real_path(edit.file), map.place_of(edit.begin), map.place_of(edit.end)};
}

EditorRange OpenBook::range_of(const Location& location) const {
  const std::string& file = location.file.empty() ? path_ : location.file;
  const TextMap& map = map_of(file);
  const std::size_t begin = map.offset_of(location.line, location.column);
  const std::size_t end = location.end_line > 0 ? map.offset_of(location.end_line, location.end_column)
                                                : map.offset_of(std::max(location.line, 1), INT32_MAX);
  return range_of(TextEdit{file, begin, std::max(begin, end)});
}

EditorRange OpenBook::range_of(Span span) const {
  return range_of(TextEdit{model().sources.files[span.file].path, span.begin, span.end});
}

FileId OpenBook::file_named(const std::string& file) const {
  const std::filesystem::path real = real_path(file);
  for (const FileId id : model().sources.files.ids()) {
    if (real_path(model().sources.files[id].path) == real) return id;
  }
  return {};
}

Span OpenBook::point_at(const std::string& file, EditorPlace place) const {
  const FileId id = file_named(file);
  if (!id) return {};
  const auto at = static_cast<std::uint32_t>(map_of(model().sources.files[id].path).offset_of(place));
  return {id, at, at};
}

Span OpenBook::span_of(const Location& location) const {
  const FileId id = file_named(location.file);
  if (!id || location.line == 0) return {};
  const TextMap& map = map_of(location.file);
  return {id, static_cast<std::uint32_t>(map.offset_of(location.line, location.column)),
          static_cast<std::uint32_t>(map.offset_of(location.end_line, location.end_column))};
}

}  // namespace ruleproof
