#include "import/word_archive.h"

#include <fmt/core.h>
#include <libxml/uri.h>
#include <zip.h>

#include <charconv>
#include <filesystem>

#include "platform/files.h"
#include "platform/input_error.h"

namespace ruleproof::text {
namespace {

// Word's tags take several times the room of its text.
constexpr std::size_t largest_part = 4 * most_text_bytes;
// Real documents pack to no less than a hundredth.
constexpr std::size_t densest_packing = 300;

std::string unescaped(std::string uri) {
  xmlURIUnescapeString(std::string(uri).c_str(), 0, uri.data());
  return uri.substr(0, uri.find('\0'));
}

}  // namespace

WordArchive::WordArchive(std::string path, std::string_view bytes)
    : path_(std::move(path)), packed_size_(bytes.size()), archive_(nullptr, &zip_discard) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  archive_.reset(source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr);
  if (archive_) return;
  zip_source_free(source);
  refuse_as_damaged("its zip archive cannot be opened");
}

void WordArchive::refuse_as_damaged(const std::string& how) const {
  throw InputError("this Word document is damaged: " + how, path_);
}

pugi::xml_document WordArchive::load(const std::string& name) const {
  pugi::xml_document document;
  zip_stat_t entry{};
  if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) return document;
  if (entry.size > largest_part || (entry.size > most_text_bytes && entry.size / densest_packing > packed_size_)) {
    throw InputError(fmt::format("this file would unpack to {} MB, beyond the limit of {} MB for a part of a Word "
                                 "document, or of {} times the file's size",
                                 entry.size >> 20U, largest_part >> 20U, densest_packing),
                     path_);
  }
  // No more is unpacked than the archive declares, whatever it holds.
  std::string xml(entry.size + 1, '\0');
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                &zip_fclose);
  if (!file || zip_fread(file.get(), xml.data(), xml.size()) != static_cast<zip_int64_t>(entry.size)) {
    refuse_as_damaged(name + " cannot be unpacked");
  }
  if (!document.load_buffer(xml.data(), entry.size, pugi::parse_default | pugi::parse_ws_pcdata_single)) {
    refuse_as_damaged(name + " is not well-formed XML");
  }
  return document;
}

std::string WordArchive::related(const std::string& from, const std::string& type) const {
  const std::filesystem::path source(from);
  const pugi::xml_document relations = load(source.parent_path() / "_rels" / (source.filename().string() + ".rels"));
  for (const pugi::xml_node relation : relations.document_element()) {
    if (!word_attribute(relation, "Type").ends_with("/" + type)) continue;
    const std::string target(word_attribute(relation, "Target"));
    const auto name_of = [&](const std::string& link) {
      return (source.parent_path() / link).lexically_normal().relative_path().string();
    };
    // Writers differ on whether the archive's own names are escaped.
    const bool as_written = zip_name_locate(archive_.get(), name_of(target).c_str(), ZIP_FL_NOCASE) >= 0;
    return name_of(as_written ? target : unescaped(target));
  }
  // Word's own names, for a file that a script made without the relationships.
  return from.empty() ? "word/document.xml" : "word/" + type + ".xml";
}

std::string_view local_name(const char* name) {
  const std::string_view whole = name;
  return whole.substr(whole.find(':') + 1);
}

pugi::xml_node word_child(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

std::string_view word_attribute(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute attribute) { return local_name(attribute.name()) == name; })
      .value();
}

int word_integer(std::string_view digits, int otherwise) {
  // Six digits leave room to count on.
  digits = digits.substr(0, 6);
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

}  // namespace ruleproof::text
