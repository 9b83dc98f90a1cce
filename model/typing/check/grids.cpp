// The rows of a table that is read from a spreadsheet or from Markdown.
//
// A grid has one of two shapes. In a *matrix*, the header labels the last index, and the first columns the others. In a
// *list*, the first columns label every index, and one further column holds the values. Only what stands above the
// header is passed over, with a column of notes and a list's other columns: any other cell is read, or refused.
#include <fmt/core.h>

#include <algorithm>

#include "import/characters.h"
#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/check/constructs.h"
#include "model/typing/check/labels.h"
#include "platform/stop.h"

namespace ruleproof::typed::checking {
namespace {

const GridCell* cell_in(const Grid::Row& row, std::size_t column) {
  const auto found = std::ranges::lower_bound(row, column, {}, &GridCell::column);
  return found != row.end() && found->column == column ? &*found : nullptr;
}

class GridTable {
 public:
  GridTable(Context& c, Table& table, const syntax::TableSource& source, const Grid& grid)
      : c_(c), table_(table), source_(source), rows_(grid.rows), values_(c, table.type, grid.decimal_comma) {
    indexes_.reserve(table.indexes.size());
    for (const Type& index : table.indexes) indexes_.emplace_back(c, index, grid.decimal_comma);
  }

  void read() {
    const bool laid_out = indexes_.size() == 1 || !source_.column.text.empty()
                              ? find_list() || find_matrix() || refuse_shape()
                              : find_matrix() || find_list() || refuse_shape();
    if (!laid_out) return;
    if (first_row_ == rows_.size()) c_.mistakes.add(source_.file.span, "this table has a header, and no row under it");
    keys_.resize(label_columns_.size());
    for (std::size_t row = first_row_; row < rows_.size(); ++row) read_row(rows_[row]);
  }

 private:
  void refuse(const GridCell& cell, const std::string& why) {
    c_.mistakes.add(cell.span, fmt::format("{} of `{}`: {}", cell.place(), table_.name, why));
  }

  bool is_label(std::size_t index, const GridCell& cell) const { return !indexes_[index].keys(cell.text).empty(); }

  // Of the rows from one on.
  std::vector<std::size_t> filled_columns(std::size_t from) const {
    std::set<std::size_t> columns;
    for (std::size_t row = from; row < rows_.size(); ++row) {
      for (const GridCell& cell : rows_[row]) columns.insert(cell.column);
    }
    return {columns.begin(), columns.end()};
  }

  // The first row that begins with a label of the first index.
  std::size_t first_labelled_row() const {
    const auto found = std::ranges::find_if(rows_, [&](const Grid::Row& row) { return is_label(0, row.front()); });
    return static_cast<std::size_t>(found - rows_.begin());
  }

  bool find_matrix() {
    if (!source_.column.text.empty()) return false;
    const std::size_t last = indexes_.size() - 1;
    const auto labels_a_column = [&](const GridCell& cell) { return is_label(last, cell); };
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const Grid::Row& header = rows_[row];
      const bool is_title = header.size() == 1 && row + 1 < rows_.size() && rows_[row + 1].size() > 2;
      if (is_title) continue;
      if (std::ranges::none_of(header, labels_a_column)) {
        if (is_label(0, header.front())) return false;
        continue;
      }
      const std::vector<std::size_t> columns = filled_columns(row);
      // A table with one index may run sideways, with or without a word before each of its two rows.
      const bool has_corner = header.front().column == columns[0];
      const std::size_t before_values = last == 0 && !(has_corner && labels_a_column(header.front())) ? 1 : last;
      if (columns.size() <= before_values || (last == 0 && rows_.size() != row + 2)) return false;
      if (last > 0 && has_corner && is_label(0, header.front())) return false;
      first_value_column_ = columns[before_values];
      const auto heads_values = [&](const GridCell& cell) {
        return cell.column >= std::max(first_value_column_, columns[0] + 1) && labels_a_column(cell);
      };
      if (std::ranges::none_of(header, heads_values)) return false;
      label_columns_.assign(columns.begin(), columns.begin() + static_cast<std::ptrdiff_t>(last));
      first_row_ = row + 1;
      read_header(header);
      return true;
    }
    return false;
  }

  void read_header(const Grid::Row& header) {
    for (const GridCell& cell : header) {
      if (cell.column < first_value_column_) continue;
      std::vector<Interval>& keys = column_keys_[cell.column] = indexes_.back().keys(cell.text);
      const bool holds_remarks = text::among(label_form(cell.text), " note notes comment comments remark remarks ");
      if (keys.empty() && !holds_remarks) refuse(cell, indexes_.back().why_not(cell.text, true));
    }
  }

  bool find_list() {
    const std::size_t labelled = first_labelled_row();
    if (labelled == rows_.size()) return false;
    const std::string wanted = label_form(source_.column.text.empty() ? table_.name : source_.column.text);
    const std::vector<std::size_t> columns = filled_columns(labelled);
    if (columns.size() < indexes_.size()) return false;
    const std::size_t last_label = columns[indexes_.size() - 1];
    const auto take_list = [&](std::size_t first_row, std::size_t values) {
      label_columns_.assign(columns.begin(), columns.begin() + static_cast<std::ptrdiff_t>(indexes_.size()));
      first_row_ = first_row;
      list_column_ = values;
      return true;
    };
    for (std::size_t row = labelled; row-- > 0;) {
      const auto is_wanted = [&](const GridCell& cell) {
        return cell.column > last_label && label_form(cell.text) == wanted;
      };
      const auto found = std::ranges::find_if(rows_[row], is_wanted);
      if (found == rows_[row].end()) continue;
      if (const auto again = std::find_if(found + 1, rows_[row].end(), is_wanted); again != rows_[row].end())
        refuse(*again, fmt::format("an earlier column is also headed `{}`", found->text));
      return take_list(row + 1, found->column);
    }
    if (!source_.column.text.empty() || columns.size() != indexes_.size() + 1) return false;
    const GridCell* inner = cell_in(rows_[labelled], last_label);
    const bool runs_sideways = rows_.size() == 2 && !is_label(0, rows_[1].front()) && is_label(0, rows_[0].back());
    if (inner == nullptr || !is_label(indexes_.size() - 1, *inner) || runs_sideways) return false;
    // With no name to know the header by, it ends where a row has a value.
    const auto has_value = [&](const Grid::Row& row) {
      const GridCell* cell = cell_in(row, columns.back());
      return cell != nullptr && values_.value(cell->text);
    };
    const auto valued = static_cast<std::size_t>(std::ranges::find_if(rows_, has_value) - rows_.begin());
    return take_list(std::min(labelled, valued), columns.back());
  }

  // Says what is most likely meant by a grid of neither shape.
  bool refuse_shape() {
    const Span here = source_.file.span;
    const auto header =
        std::ranges::max_element(rows_, {}, [](const Grid::Row& row) { return std::min<std::size_t>(row.size(), 3); });
    if (header == rows_.end() || header->size() < 2) {
      c_.mistakes.add(here, rows_.empty() ? "this table has no cells"
                                          : "this table has only one column; its cells are parted by commas, "
                                            "semicolons or tabs, and its first column holds the labels of the rows");
    } else if (indexes_.size() == 2 && source_.column.text.empty() && is_label(0, header->back()) &&
               !is_label(0, header->front()) && is_label(1, rows_.back().front())) {
      c_.mistakes.add(
          here, fmt::format("the rows of this table are `{1}` and its columns `{0}`: write `{2}[{1}][{0}]`",
                            show_type(c_.book, table_.indexes[0]), show_type(c_.book, table_.indexes[1]), table_.name));
    } else if (first_labelled_row() == rows_.size()) {
      refuse(rows_.back().front(), indexes_[0].why_not(rows_.back().front().text, true));
    } else if (is_label(0, header->front())) {
      refuse(header->front(), "the table has no header; put a row above this one that names each column");
    } else if (indexes_.size() == 1 || !source_.column.text.empty()) {
      std::vector<std::string> headings;
      for (const GridCell& cell : *header) headings.push_back("\"" + cell.text + "\"");
      c_.mistakes.add(source_.column.text.empty() ? here : source_.column.span,
                      fmt::format("no column is headed `{}`; end this line with `column` and one of {}",
                                  source_.column.text.empty() ? table_.name : source_.column.text,
                                  listed({headings.begin() + 1, headings.end()}, "or")));
    } else {
      refuse(header->back(), indexes_.back().why_not(header->back().text, true));
    }
    return false;
  }

  // A label that is left out is that of the row above, as under a merged cell; but the last is always needed.
  bool read_labels(const Grid::Row& row) {
    bool sound = true;
    for (std::size_t index = 0; index < label_columns_.size(); ++index) {
      if (const GridCell* label = cell_in(row, label_columns_[index])) {
        keys_[index] = indexes_[index].keys(label->text);
        if (keys_[index].empty()) refuse(*label, indexes_[index].why_not(label->text, true));
      } else if (index + 1 == label_columns_.size() || &row == &rows_[first_row_]) {
        refuse(row.front(), "this row has no label");
        return false;
      }
      sound = sound && !keys_[index].empty();
    }
    return sound;
  }

  void read_row(const Grid::Row& row) {
    stop_point();
    if (!read_labels(row)) return;
    for (const GridCell& cell : row) {
      if (list_column_ ? cell.column != *list_column_ : cell.column < first_value_column_) continue;
      const auto column = column_keys_.find(cell.column);
      const std::optional<Value> value = values_.value(cell.text);
      if (!list_column_ && column == column_keys_.end()) {
        refuse(cell, "this column has no label in the header");
      } else if (!list_column_ && column->second.empty()) {
        continue;
      } else if (!value) {
        refuse(cell, values_.why_not(cell.text, false));
      } else {
        table_.rows.push_back({keys_, constant(c_, *value, table_.type, cell.span)});
        if (!list_column_) table_.rows.back().keys.push_back(column->second);
      }
    }
  }

  Context& c_;
  Table& table_;
  const syntax::TableSource& source_;
  const std::vector<Grid::Row>& rows_;
  Labels values_;
  std::vector<Labels> indexes_;

  std::size_t first_row_ = 0;
  std::vector<std::size_t> label_columns_;
  // Of a list.
  std::optional<std::size_t> list_column_;
  // Of a matrix.
  std::size_t first_value_column_ = 0;
  std::map<std::size_t, std::vector<Interval>> column_keys_;
  // What the labels of the present row stand for.
  std::vector<std::vector<Interval>> keys_;
};

}  // namespace

void add_rows(Context& c, Table& table, const syntax::TableSource& source) {
  const auto is_unknown = [](const Type& type) { return type.kind == TypeKind::unknown; };
  if (!source.grid || is_unknown(table.type) || std::ranges::any_of(table.indexes, is_unknown)) return;
  GridTable(c, table, source, *source.grid).read();
}

}  // namespace ruleproof::typed::checking
