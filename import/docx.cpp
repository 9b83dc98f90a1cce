#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "import/characters.h"
#include "import/converters.h"
#include "import/decode.h"
#include "import/markdown_writer.h"
#include "import/word_archive.h"
#include "import/word_numbering.h"
#include "import/word_references.h"
#include "import/word_symbols.h"
#include "platform/files.h"
#include "platform/input_error.h"

namespace ruleproof::text {
namespace {

// Reading recurses, and real documents nest a tenth as deep.
constexpr std::size_t deepest_document = 200;
constexpr int deepest_heading = 6;

bool is_last_tab(pugi::xml_node tab) {
  for (pugi::xml_node run = tab.parent().next_sibling(); run; run = run.next_sibling()) {
    if (word_child(run, "tab")) return false;
  }
  return !tab.next_sibling(tab.name());
}

std::string marks_of(const ParagraphLook& look) {
  std::string marks(4 * static_cast<std::size_t>(look.list_level), ' ');
  // An indent means nothing before a full number, and would make it code in Markdown.
  if (std::count_if(look.label.begin(), look.label.end(), is_digit) > 1 &&
      trimmed(look.label, ".").find('.') != std::string_view::npos) {
    marks.clear();
  }
  if (look.heading > 0)
    marks = std::string(static_cast<std::size_t>(std::min(look.heading, deepest_heading)), '#') + ' ';
  // A number alone, "3", is no label in running text.
  const bool bare = look.heading == 0 && look.label.size() < 4 && look.label != "-" &&
                    look.label.find_first_of(".)]") == std::string::npos;
  return look.label.empty() ? marks : marks + normalised(look.label) + (bare ? ". " : " ");
}

class WordReader {
 public:
  WordReader(const std::string& path, WordNumbering numbering)
      : path_(path), numbering_(numbering), numbering_with_hidden_(std::move(numbering)) {}

  void read_children(pugi::xml_node parent, std::size_t depth) {
    if (depth > deepest_document) {
      throw InputError(fmt::format("this document nests beyond the limit of {}", deepest_document), path_);
    }
    for (const pugi::xml_node node : parent) read(node, depth + 1);
  }

  // The only origins are those of the fields, and each is the field's place in the list.
  ImportedText finish() {
    ImportedText imported = writer_.finish();
    require_text_size(path_, imported.text.size());
    std::vector<std::optional<std::size_t>> places(fields_.size());
    for (const Origin& origin : std::exchange(imported.origins, {})) places[origin.original] = origin.offset;
    bookmarks_.end_paragraph({}, "");
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      std::string why = places[field] ? bookmarks_.why_stale(fields_[field]) : "";
      if (why.empty() || bookmarks_with_hidden_.why_stale(fields_[field]).empty()) continue;
      imported.stale_references.push_back({*places[field], std::move(why)});
    }
    imported.extracted = true;
    return imported;
  }

 private:
  void read(pugi::xml_node node, std::size_t depth) {
    const std::string_view name = local_name(node.name());
    // A text box is stored twice, and its fallback is the second copy.
    if (among(name, " pPr rPr del moveFrom Fallback sdtPr ")) return;
    if (name == "p") return read_paragraph(node, depth);
    if (name == "r") return read_run(node, depth);
    if (name == "txbxContent") return boxes_.push_back(node);
    if (name == "tr" && word_child(word_child(node, "trPr"), "del")) return;
    if (name == "bookmarkStart") {
      bookmarks_.add(word_attribute(node, "name"));
      bookmarks_with_hidden_.add(word_attribute(node, "name"));
    }
    const std::string_view anchor = name == "hyperlink" ? word_attribute(node, "anchor") : "";
    // A link with an id leads into another file.
    const bool field = name == "fldSimple" || (!anchor.empty() && word_attribute(node, "id").empty());
    if (field)
      begin_field(anchor.empty() ? std::string(word_attribute(node, "instr"))
                                 : fmt::format("HYPERLINK \\l {}", anchor));
    if (name == "tbl") writer_.begin_table();
    if (name == "tr") writer_.begin_row();
    if (name == "tc") {
      writer_.begin_cell(word_integer(word_attribute(word_child(word_child(node, "tcPr"), "gridSpan")), 1), 1);
    }
    read_children(node, depth);
    if (name == "tbl") writer_.end_table();
    if (field) end_field();
  }

  bool is_shown(pugi::xml_node run) const {
    const auto is_on = [&](std::string_view name) {
      return numbering_.run_has(word_child(run, "rPr"), paragraph_, name);
    };
    return !is_on("vanish") && !is_on("strike") && !is_on("dstrike");
  }

  void read_run(pugi::xml_node run, std::size_t depth) {
    const pugi::xml_node properties = word_child(run, "rPr");
    const bool shown = is_shown(run);
    writer_.set_bold(look_.heading == 0 && numbering_.run_has(properties, {}, "b"));
    if (shown && word_attribute(word_child(properties, "vertAlign")) == "superscript") writer_.write("^");
    for (const pugi::xml_node node : run) {
      const std::string_view name = local_name(node.name());
      const std::string_view mark = name == "fldChar" ? word_attribute(node, "fldCharType") : "";
      if (mark == "begin") begin_field("");
      if (mark == "end") end_field();
      if (name == "instrText" && !open_fields_.empty()) fields_[open_fields_.back()].instruction += node.child_value();
      if (!shown) continue;
      if (name == "t")
        write(with_symbols(word_attribute(word_child(properties, "rFonts"), "ascii"), node.child_value()));
      if (name == "sym") write(word_symbol(word_attribute(node, "font"), word_attribute(node, "char")));
      if (name == "br" || name == "cr") writer_.end_line();
      if (name == "noBreakHyphen") write("-");
      if (name == "tab" || name == "ptab") write(look_.in_contents && is_last_tab(node) ? " ... " : " ");
      read(node, depth + 1);
    }
  }

  void begin_field(std::string instruction) {
    open_fields_.push_back(fields_.size());
    fields_.push_back({std::move(instruction)});
  }

  void end_field() {
    if (!open_fields_.empty()) open_fields_.pop_back();
  }

  void write(std::string_view raw) {
    const std::string text = normalised(raw);
    if (!open_fields_.empty() && !look_.in_contents && !trimmed(text).empty()) {
      std::string& shown = fields_[open_fields_.back()].shown;
      if (trimmed(shown).empty()) writer_.set_origin(open_fields_.back());
    }
    if (!open_fields_.empty()) fields_[open_fields_.back()].shown += text;
    paragraph_text_ += text;
    writer_.write(text);
  }

  // One that is hidden with its mark takes no number.
  bool is_hidden(pugi::xml_node paragraph) const {
    const auto shows_text = [&](pugi::xml_node node) {
      return local_name(node.name()) == "t" && is_shown(node.parent());
    };
    return numbering_.run_has(word_child(paragraph_, "rPr"), paragraph_, "vanish") && !paragraph.find_node(shows_text);
  }

  void read_paragraph(pugi::xml_node paragraph, std::size_t depth) {
    paragraph_ = word_child(paragraph, "pPr");
    const pugi::xml_node mark = word_child(paragraph_, "rPr");
    const bool deleted = word_child(mark, "del") || word_child(mark, "moveFrom");
    const bool gone = deleted || is_hidden(paragraph);
    const ParagraphLook with_hidden = deleted ? ParagraphLook{} : numbering_with_hidden_.next_paragraph(paragraph_);
    look_ = gone ? ParagraphLook{} : numbering_.next_paragraph(paragraph_);
    writer_.end_paragraph();
    if (look_.heading > 0 || !look_.label.empty()) writer_.begin_marked(marks_of(look_));
    read_children(paragraph, depth);
    if (!gone) writer_.end_marked();
    bookmarks_with_hidden_.end_paragraph(with_hidden, paragraph_text_);
    bookmarks_.end_paragraph(look_, std::exchange(paragraph_text_, ""));
    for (const pugi::xml_node box : std::exchange(boxes_, {})) read_children(box, depth + 1);
  }

  const std::string& path_;
  WordNumbering numbering_;
  Bookmarks bookmarks_;
  // LibreOffice counts hidden paragraphs, so a cross-reference that does so too is not held to be stale.
  WordNumbering numbering_with_hidden_;
  Bookmarks bookmarks_with_hidden_;
  MarkdownWriter writer_;
  std::vector<CrossReference> fields_;
  // Fields nest, as a page number does in a table of contents.
  std::vector<std::size_t> open_fields_;
  // Of the current paragraph: its properties, its look, its text so far, and its text boxes, which are read after it.
  pugi::xml_node paragraph_;
  ParagraphLook look_;
  std::string paragraph_text_;
  std::vector<pugi::xml_node> boxes_;
};

}  // namespace

ImportedText docx_to_markdown(const std::string& path, std::string_view bytes) {
  const WordArchive archive(path, bytes);
  const std::string main_part = archive.related("", "officeDocument");
  const auto part = [&](const std::string& type) { return archive.load(archive.related(main_part, type)); };
  const pugi::xml_document document = archive.load(main_part);
  const pugi::xml_node body = word_child(document.document_element(), "body");
  if (!body) throw InputError("this is a zip archive, but no Word document; save the text as .docx", path);
  const pugi::xml_document styles = part("styles");
  const pugi::xml_document numbering = part("numbering");
  WordReader reader(path, WordNumbering(styles.document_element(), numbering.document_element()));
  reader.read_children(body, 0);
  for (const char* notes : {"footnotes", "endnotes"}) reader.read_children(part(notes).document_element(), 0);
  return reader.finish();
}

}  // namespace ruleproof::text
