#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "import/characters.h"
#include "import/converters.h"
#include "import/markdown_writer.h"
#include "import/word_numbering.h"
#include "platform/files.h"
#include "platform/input_error.h"

namespace ruleproof::text {
namespace {

constexpr std::size_t largest_part = 4 * most_text_bytes;
// Real documents pack to no less than a hundredth.
constexpr std::size_t densest_packing = 300;
// Reading recurses, and real documents nest a tenth as deep.
constexpr std::size_t deepest_document = 200;

class WordArchive {
 public:
  WordArchive(const std::string& path, std::string_view bytes) : path_(path), packed_size_(bytes.size()) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr);
    if (archive_) return;
    zip_source_free(source);
    throw damaged("its zip archive cannot be opened");
  }

  // Leaves the document empty if there is no such part.
  void load(const std::string& name, pugi::xml_document& document) const {
    zip_stat_t entry{};
    if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) return;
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
      throw damaged(name + " cannot be unpacked");
    }
    if (!document.load_buffer(xml.data(), entry.size, pugi::parse_default | pugi::parse_ws_pcdata_single)) {
      throw damaged(name + " is not well-formed XML");
    }
  }

  std::string main_part() const {
    pugi::xml_document relations;
    load("_rels/.rels", relations);
    for (const pugi::xml_node relation : relations.document_element()) {
      if (!word_attribute(relation, "Type").ends_with("/officeDocument")) continue;
      return std::string(trimmed(word_attribute(relation, "Target"), "/"));
    }
    return "word/document.xml";
  }

 private:
  InputError damaged(const std::string& how) const {
    return InputError("this Word document is damaged: " + how, path_);
  }

  const std::string& path_;
  std::size_t packed_size_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, &zip_discard};
};

bool is_switched_on(pugi::xml_node setting) { return setting && !among(word_attribute(setting), " 0 false off "); }

class WordReader {
 public:
  WordReader(const std::string& path, WordNumbering numbering) : path_(path), numbering_(std::move(numbering)) {}

  void read_children(pugi::xml_node parent, std::size_t depth) {
    if (depth > deepest_document)
      throw InputError(fmt::format("this document nests beyond the limit of {}", deepest_document), path_);
    for (const pugi::xml_node node : parent) read(node, depth + 1);
    require_text_size(path_, writer_.size());
  }

  std::string finish() { return writer_.finish(); }

 private:
  void read(pugi::xml_node node, std::size_t depth) {
    const std::string_view name = local_name(node.name());
    // A text box is stored twice, and its fallback is the second copy.
    if (among(name, " pPr rPr del moveFrom Fallback sdtPr ")) return;
    if (name == "p") return read_paragraph(node, depth);
    if (name == "txbxContent") return boxes_.push_back(node);
    if (name == "t") return writer_.write(node.child_value());
    if (name == "r" && !begin_run(word_child(node, "rPr"))) return;
    if (name == "tr") writer_.begin_row();
    if (name == "tc") writer_.begin_cell();
    if (name == "br" || name == "cr") writer_.end_line();
    if (name == "noBreakHyphen") writer_.write("-");
    if (name == "tab" || name == "ptab") writer_.write(in_contents_ && is_last_tab(node) ? " ... " : " ");
    read_children(node, depth);
    if (name == "tr") writer_.begin_marked("");
  }

  static bool is_last_tab(pugi::xml_node tab) {
    for (pugi::xml_node run = tab.parent().next_sibling(); run; run = run.next_sibling()) {
      if (word_child(run, "tab")) return false;
    }
    return !tab.next_sibling(tab.name());
  }

  // Returns whether the run is shown.
  bool begin_run(pugi::xml_node properties) {
    if (is_switched_on(word_child(properties, "vanish")) || is_switched_on(word_child(properties, "strike")))
      return false;
    writer_.set_bold(!in_heading_ && is_switched_on(word_child(properties, "b")));
    if (word_attribute(word_child(properties, "vertAlign")) == "superscript") writer_.write("^");
    return true;
  }

  void read_paragraph(pugi::xml_node paragraph, std::size_t depth) {
    const pugi::xml_node properties = word_child(paragraph, "pPr");
    const pugi::xml_node mark = word_child(properties, "rPr");
    const bool deleted = word_child(mark, "del") || word_child(mark, "moveFrom");
    const ParagraphLook look = deleted ? ParagraphLook{} : numbering_.next_paragraph(properties);
    in_contents_ = look.in_contents;
    in_heading_ = look.heading > 0;
    std::string marks(4 * static_cast<std::size_t>(look.list_level), ' ');
    // An indent means nothing before a full number, and would make it code in Markdown.
    if (std::count_if(look.label.begin(), look.label.end(), is_digit) > 1 &&
        trimmed(look.label, ".").find('.') != std::string_view::npos) {
      marks.clear();
    }
    if (in_heading_) marks = std::string(static_cast<std::size_t>(std::min(look.heading, 6)), '#') + ' ';
    // A number alone, "3", is no label in running text.
    const bool bare = !in_heading_ && look.label.size() < 4 && look.label != "-" &&
                      look.label.find_first_of(".)]") == std::string::npos;
    if (!look.label.empty()) marks += look.label + (bare ? ". " : " ");
    writer_.end_paragraph();
    if (in_heading_ || !look.label.empty()) writer_.begin_marked(std::move(marks));
    read_children(paragraph, depth);
    if (!deleted) writer_.end_marked();
    for (const pugi::xml_node box : std::exchange(boxes_, {})) read_children(box, depth + 1);
  }

  const std::string& path_;
  WordNumbering numbering_;
  MarkdownWriter writer_;
  // The text boxes of the current paragraph, which are read after it.
  std::vector<pugi::xml_node> boxes_;
  bool in_contents_ = false;
  bool in_heading_ = false;
};

}  // namespace

std::string docx_to_markdown(const std::string& path, std::string_view bytes) {
  const WordArchive archive(path, bytes);
  pugi::xml_document document;
  archive.load(archive.main_part(), document);
  const pugi::xml_node body = word_child(document.document_element(), "body");
  if (!body) throw InputError("this is a zip archive, but no Word document; save the text as .docx", path);
  pugi::xml_document styles;
  pugi::xml_document numbering;
  archive.load("word/styles.xml", styles);
  archive.load("word/numbering.xml", numbering);
  WordReader reader(path, WordNumbering(styles.document_element(), numbering.document_element()));
  reader.read_children(body, 0);
  for (const char* part : {"word/footnotes.xml", "word/endnotes.xml"}) {
    pugi::xml_document notes;
    archive.load(part, notes);
    reader.read_children(notes.document_element(), 0);
  }
  return reader.finish();
}

}  // namespace ruleproof::text
