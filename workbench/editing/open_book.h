// A book as it stands in an editor at one moment, mistakes and all. Threads may share it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "model/load/load.h"
#include "workbench/layout/text_map.h"

namespace ruleproof {

// UTF-8 by the path of its file.
using UnsavedTexts = std::map<std::string, std::string>;

// Options that take these texts in place of what `load` reads.
LoadOptions with_unsaved(UnsavedTexts texts, LoadOptions load);

struct EditorRange {
  // Its real path.
  std::string file;
  EditorPlace start;
  EditorPlace end;
};

class OpenBook {
 public:
  // Each file is read once, so what is loaded again from `load()` is this very book.
  OpenBook(std::string path, LoadOptions load);

  const std::string& path() const { return path_; }
  const LoadOptions& load() const { return load_; }
  const Draft& draft() const { return draft_; }
  const Model& model() const { return draft_.model; }
  bool whole() const { return draft_.mistakes.empty(); }

  // A file as a whole is its first line, and no file the book's own.
  EditorRange range_of(const Location& location) const;
  EditorRange range_of(const TextEdit& edit) const;
  EditorRange range_of(Span span) const;
  // An empty span. It has no file if the book does not include this one.
  Span point_at(const std::string& file, EditorPlace place) const;
  Span span_of(const Location& location) const;
  // A file that cannot be read has no text.
  const TextMap& map_of(const std::string& file) const;

 private:
  FileId file_named(const std::string& file) const;

  std::string path_;
  LoadOptions load_;
  Draft draft_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, TextMap> maps_;
};

}  // namespace ruleproof
