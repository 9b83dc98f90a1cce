#include "workbench/load.h"

#include <set>

#include "platform/paths.h"
#include "reports/text/summary.h"

namespace ruleproof {

LoadOptions with_texts(const std::map<std::string, std::string>& texts, LoadOptions options) {
  std::map<std::filesystem::path, std::string> by_file;
  for (const auto& [path, text] : texts) by_file[real_path(path)] = text;
  options.read = [by_file = std::move(by_file), otherwise = std::move(options.read)](const std::string& path) {
    const auto found = by_file.find(real_path(path));
    return found == by_file.end() ? otherwise(path) : found->second;
  };
  return options;
}

std::vector<Model> load_books(const std::vector<std::string>& paths, LoadOptions options) {
  if (paths.size() > 1) options.spare_defines = true;
  std::vector<Model> models;
  std::vector<Diagnostic> mistakes;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    try {
      models.push_back(load_model(path, options));
    } catch (const InputError& error) {
      for (const Diagnostic& mistake : error.diagnostics()) {
        if (seen.insert(place_text(mistake.location) + mistake.message).second) mistakes.push_back(mistake);
      }
    }
  }
  if (!mistakes.empty()) throw InputError(std::move(mistakes));
  return models;
}

std::vector<std::string> source_paths(const Model& model) {
  std::vector<std::string> paths;
  for (const SourceFile& file : model.sources.files) paths.push_back(file.path);
  return paths;
}

}  // namespace ruleproof
