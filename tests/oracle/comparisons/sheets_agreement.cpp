// Errata and spreadsheets are gone before the reference sees a book, so they are held to the book that has neither.
#include <nlohmann/json.hpp>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"
#include "tests/oracle/writer/book_text.h"
#include "tests/support/program.h"

namespace ruleproof::oracle {
namespace {

// One line for each cell of each row, so that holes and overlaps stay as they are.
Text spreadsheet_of(const typed::Book& book, const typed::Table& table) {
  Text sheet = Text(table.indexes.size(), ';') + table.name + "\r\n";
  for (const typed::TableRow& row : table.rows) {
    Texts lines{""};
    for (std::size_t axis = 0; axis < row.keys.size(); ++axis) {
      Texts longer;
      for (const Interval part : row.keys[axis]) {
        for (Value key = part.lo; key <= part.hi; ++key) {
          for (const Text& line : lines)
            longer.push_back(text({line, show_value(book, table.indexes[axis], key), ";"}));
        }
      }
      lines = std::move(longer);
    }
    for (const Text& line : lines)
      sheet += text({line, show_value(book, table.type, book.exprs[row.value].value), "\r\n"});
  }
  return sheet;
}

Ids answers_of(const Text& book) {
  const Json report = report_of("check", {book}, {"--engine", "explore"});
  Ids answers = finding_ids(report);
  for (const auto& [id, status] : claim_statuses(report)) answers.insert(text({id, " ", status}));
  return answers;
}

}  // namespace

Complaints compare_sheets(const Specimen& book, Tally& tally) {
  const Scratch scratch;
  Text printed;
  Text errata;
  bool amends = false;
  for (Text declaration : declarations_of(book.text)) {
    for (const typed::Table& table : book.model.book.tables) {
      if (!declaration.starts_with("table " + table.name + "[") || table.rows.empty()) continue;
      const Text path = scratch.write(table.name + ".csv", spreadsheet_of(book.model.book, table));
      declaration = text({declaration.substr(0, declaration.find(" = {")), " from \"", path, "\"\n"});
      ++tally["tables in spreadsheets"];
    }
    const std::size_t begin = declaration.find(' ') + 1;
    const Text name = declaration.substr(begin, declaration.find_first_of(" ([:", begin) - begin);
    amends = !amends && begin > 0 && !declaration.starts_with("assume") && !declaration.starts_with("on ");
    if (!amends) {
      printed += declaration;
      continue;
    }
    printed += text({"step ", name, " { }\nalways no_", name, ": false\n"});
    errata += text({"replace ", declaration, "withdraw no_", name, "\n"});
    ++tally["replacements"];
  }
  const Text sheet = text({"include \"", scratch.write("printed.rules", printed), "\"\n", errata});
  Complaints out;
  compare_ids("`check`, of an errata sheet,", answers_of(sheet), answers_of(book.text), {}, out);
  return out;
}

}  // namespace ruleproof::oracle
