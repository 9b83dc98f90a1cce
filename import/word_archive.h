// The parts of a Word document, which is a zip archive of XML files that name one another through relationships.
#pragma once

#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>

struct zip;

namespace ruleproof::text {

// Throws InputError for an archive or a part that is damaged, or would unpack to too much.
class WordArchive {
 public:
  // The bytes must outlive it.
  WordArchive(std::string path, std::string_view bytes);

  // Empty if there is no such part.
  pugi::xml_document load(const std::string& name) const;
  // The name of the part that another relates to as "styles" or the like. The archive's own name is empty.
  std::string related(const std::string& from, const std::string& type) const;

 private:
  [[noreturn]] void refuse_as_damaged(const std::string& how) const;

  std::string path_;
  std::size_t packed_size_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

// A namespace may have any prefix, so names are matched without one.
std::string_view local_name(const char* name);
pugi::xml_node word_child(pugi::xml_node node, std::string_view name);
std::string_view word_attribute(pugi::xml_node node, std::string_view name = "val");
int word_integer(std::string_view digits, int otherwise);

}  // namespace ruleproof::text
