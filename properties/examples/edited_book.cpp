#include "properties/examples/edited_book.h"

#include <algorithm>

namespace ruleproof {

std::string with_declarations(std::string text, bool markdown, const std::string& declarations) {
  if (!text.empty()) text += text.back() == '\n' ? "\n" : "\n\n";
  const std::string lines = declarations.ends_with('\n') ? declarations : declarations + "\n";
  return text + (markdown ? "```rules\n" + lines + "```\n" : lines);
}

Model load_edited(const Model& model, LoadOptions options, Span span, const std::string& replacement,
                  const std::string& addition) {
  options.read = [&, from_disk = options.read](const std::string& path) {
    for (FileId id : model.sources.files.ids()) {
      const SourceFile& file = model.sources.files[id];
      if (file.path != path) continue;
      std::string text = file.text;
      if (span.file == id) text.replace(span.begin, span.end - span.begin, replacement);
      return id.index == 0 && !addition.empty() ? with_declarations(std::move(text), file.markdown, addition) : text;
    }
    return from_disk(path);
  };
  return load_model(model.sources.files[FileId(0)].path, options);
}

std::string unused_name(const Model& model, const std::string& wanted) {
  const auto& files = model.sources.files;
  std::string name = wanted;
  const auto has_name = [&name](const SourceFile& file) { return file.code.find(name) != std::string::npos; };
  for (int number = 2; std::any_of(files.begin(), files.end(), has_name); ++number) {
    name = wanted + "_" + std::to_string(number);
  }
  return name;
}

}  // namespace ruleproof
