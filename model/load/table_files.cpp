#include "model/load/table_files.h"

#include <fmt/core.h>

#include <filesystem>

#include "import/characters.h"
#include "import/decode.h"
#include "model/base/limits.h"

namespace ruleproof {
namespace {

// Absent after a mistake.
FileId add_table_file(const syntax::Name& named, const LoadOptions& options, Sources& sources, Mistakes& mistakes) {
  const std::string path = beside(sources.files[named.span.file].path, named.text);
  std::size_t bytes = 0;
  for (const FileId id : sources.files.ids()) {
    if (sources.files[id].path == path) return id;
    bytes += sources.files[id].text.size();
  }
  DecodedText decoded;
  try {
    decoded = decode_text(path, options.read(path));
  } catch (const InputError& error) {
    mistakes.add(named.span, fmt::format("cannot read `{}`: {}", path, error.what()));
    return {};
  }
  if (bytes + decoded.text.size() > limits::text_bytes)
    mistakes.give_up(named.span, beyond_limit(limits::text_bytes >> 20U, "MB of text"));
  SourceFile file{.path = path, .text = decoded.text, .code = decoded.text};
  text::blank(file.code, 0, file.code.size());
  file.line_starts = find_line_starts(file.text);
  file.notice = std::move(decoded.notice);
  return sources.files.add(std::move(file));
}

std::optional<Grid> grid_of(const syntax::Name& named, const LoadOptions& options, Sources& sources,
                            Mistakes& mistakes) {
  if (!named.text.empty()) {
    const FileId id = add_table_file(named, options, sources, mistakes);
    return id ? std::optional(read_grid_file(id, sources.files[id])) : std::nullopt;
  }
  std::optional<Grid> grid = read_grid_above(sources.files[named.span.file], named.span);
  if (!grid) {
    mistakes.add(named.span,
                 "no Markdown table stands in the prose above this block; one needs a header, a line of `|---|---|` "
                 "under that, and a line for each row");
  }
  return grid;
}

}  // namespace

std::string beside(const std::string& file, const std::string& relative) {
  return (std::filesystem::path(file).parent_path() / relative).lexically_normal().string();
}

void read_table_files(const LoadOptions& options, Sources& sources, syntax::Tree& tree, Mistakes& mistakes) {
  for (syntax::Table& table : tree.tables) {
    if (!table.source) continue;
    std::optional<Grid> grid = grid_of(table.source->file, options, sources, mistakes);
    if (!grid) continue;
    if (grid->cell_count > limits::grid_cells)
      mistakes.give_up(table.source->file.span, beyond_limit(limits::grid_cells, "cells in a table that is read"));
    sources.files[grid->span.file].grids[table.name.text] = grid->span;
    if (grid->open_quote.file) {
      mistakes.add(grid->open_quote, "this quotation mark opens a cell, and nothing closes it");
    } else {
      table.source->grid = std::move(grid);
    }
  }
}

}  // namespace ruleproof
