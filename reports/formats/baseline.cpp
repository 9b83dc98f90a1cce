#include "reports/formats/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "import/decode.h"
#include "model/base/words.h"
#include "platform/files.h"
#include "platform/paths.h"
#include "reports/formats/formats.h"
#include "reports/formats/json_text.h"

namespace ruleproof {
namespace {

constexpr std::size_t most_baseline_bytes = std::size_t{128} << 20U;
constexpr int most_baseline_depth = 64;

// Keeps only the few strings that a baseline needs, so that no input can build a deep or a huge tree.
class BaselineReader : public nlohmann::json_sax<Json> {
 public:
  using Entry = std::map<std::string, std::string>;
  std::optional<std::uint64_t> format;
  // "findings", "questions", "books" and "code", if they are lists.
  std::map<std::string, std::vector<Entry>> lists;
  std::string problem;
  std::size_t position = 0;

  bool null() override { return other_value(); }
  bool boolean(bool /*value*/) override { return other_value(); }
  bool number_integer(number_integer_t /*value*/) override { return other_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return other_value(); }
  bool binary(binary_t& /*value*/) override { return other_value(); }
  bool number_unsigned(number_unsigned_t value) override {
    if (depth_ == 1 && key_ == "format") format = value;
    return other_value();
  }
  bool string(string_t& value) override {
    if (depth_ == 4 && list_ != nullptr && key_ == "lines") list_->back()[key_] += value + '\n';
    if (depth_ != 3 || list_ == nullptr || !is_wanted()) return other_value();
    list_->back()[key_] = value;
    return true;
  }
  bool key(string_t& name) override {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) override {
    if (depth_ == 2 && list_ != nullptr) {
      list_->emplace_back();
    } else {
      other_value();
    }
    return descend();
  }
  bool start_array(std::size_t /*size*/) override {
    other_value();
    if (depth_ == 1 && (key_ == "findings" || key_ == "books" || key_ == "code" || key_ == "questions"))
      list_ = &lists[key_];
    return descend();
  }
  bool end_object() override {
    if (depth_ == 3 && list_ != nullptr && list_->back().empty()) fail("an entry has neither an id nor a path");
    return ascend();
  }
  bool end_array() override { return ascend(); }
  bool parse_error(std::size_t at, const std::string& /*token*/, const Json::exception& /*error*/) override {
    position = at;
    problem = "it is not valid JSON";
    return false;
  }

 private:
  bool is_wanted() const {
    return key_ == "id" || key_ == "place" || key_ == "book" || key_ == "path" || key_ == "repository_path" ||
           key_ == "path_from_report";
  }
  // Reading goes on, since "format" may come later and a newer format is the better explanation.
  void fail(const std::string& why) {
    if (problem.empty()) problem = why;
    list_ = nullptr;
  }
  bool other_value() {
    if (list_ != nullptr && depth_ == 2) fail("a list holds something that is no entry");
    if (list_ != nullptr && depth_ == 3 && is_wanted()) fail("an entry's \"" + key_ + "\" is not a string");
    return true;
  }
  bool descend() {
    if (++depth_ > most_baseline_depth) fail("it is nested too deeply");
    return depth_ <= most_baseline_depth;
  }
  bool ascend() {
    if (--depth_ == 1) list_ = nullptr;
    return true;
  }

  int depth_ = 0;
  std::string key_;
  std::vector<Entry>* list_ = nullptr;
};

[[noreturn]] void refuse_damaged(Location place, const std::string& why) {
  throw InputError(
      {Diagnostic{std::move(place), "this baseline is damaged: " + why + ". Write it again with --save-baseline"}});
}

Location place_of_byte(const std::string& path, std::string_view text, std::size_t position) {
  if (position == 0) return {path};
  const std::string_view before = text.substr(0, position - 1);
  return {path, static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1,
          static_cast<int>(before.size() - (before.rfind('\n') + 1)) + 1};
}

// Whether the names of a relative path, after any `..`, end an absolute one.
bool ends_path(const std::filesystem::path& whole, const std::filesystem::path& tail) {
  std::string names = tail.lexically_normal();
  while (names.starts_with("../")) names.erase(0, 3);
  return whole.string().ends_with("/" + names);
}

// The `kind:subject` that an id starts with.
std::string claim_id_of(const std::string& id) { return id.substr(0, id.find(':', id.find(':') + 1)); }

bool is_lint_id(const std::string& id) {
  const std::optional<Kind> kind = kind_named(id.substr(0, id.find(':')));
  return kind && info(*kind).command == "lint";
}

void note_stale_entries(const std::set<std::string>& ids, const std::string& book, Result& result) {
  std::set<std::string> proved;
  for (const Claim& claim : result.claims) {
    if (claim.book == book && claim.status() == Status::proved && claim.assuming.empty() && result.setup.empty())
      proved.insert(claim.id);
  }
  std::vector<std::string> gone;
  std::vector<std::string> unseen;
  for (const std::string& id : ids) {
    if ((is_lint_id(id) && result.cut_short.empty()) || proved.contains(claim_id_of(id))) {
      gone.push_back(id);
    } else if (result.command == "check") {
      unseen.push_back(id);
    }
  }
  if (!gone.empty()) {
    result.notices.push_back(
        fmt::format("Gone from {}, and no longer needed in the baseline: {}.", book, joined(gone, ", ")));
  }
  if (!unseen.empty()) {
    result.notices.push_back(
        fmt::format("In the baseline, but no longer found in {} by this check: {}.", book, joined(unseen, ", ")));
  }
}

}  // namespace

Baseline::Baseline(std::string path, std::string_view text) : path_(std::move(path)) {
  BaselineReader reader;
  Json::sax_parse(text, &reader);
  if (reader.format > std::uint64_t{json_format}) {
    throw InputError(
        fmt::format("this baseline has format {}, which is newer than the format {} that this version reads. "
                    "Update Ruleproof, or write the baseline again",
                    reader.format.value_or(0), json_format),
        path_);
  }
  if (!reader.problem.empty()) refuse_damaged(place_of_byte(path_, text, reader.position), reader.problem);
  if (reader.format != std::uint64_t{json_format} || !reader.lists.contains("findings")) {
    throw InputError("this is no baseline: it needs the \"format\" and the \"findings\" that `check --json` writes",
                     path_);
  }
  for (BaselineReader::Entry& entry : reader.lists["books"]) {
    books_[entry["path"]] = {entry["repository_path"], entry["path_from_report"]};
  }
  for (BaselineReader::Entry& entry : reader.lists["code"]) {
    Code& code = books_[entry["book"]].code;
    code.book = entry["book"];
    code.files[entry["path"]] = entry["lines"];
  }
  std::ranges::move(reader.lists["questions"], std::back_inserter(reader.lists["findings"]));
  for (BaselineReader::Entry& entry : reader.lists["findings"]) {
    if (entry["id"].empty()) refuse_damaged({path_}, "a finding has no id");
    books_[entry["book"]].places[entry["id"]].push_back(entry["place"]);
  }
}

// The surest name decides. A name that leads to another file that exists is a no; one that leads nowhere, because the
// baseline or the books have moved, hands on to the next.
bool Baseline::is_same_book(const std::string& recorded, const Book& book, const std::string& checked) const {
  if (recorded.empty()) return true;
  const std::filesystem::path real = real_path(checked);
  std::error_code error;
  if (const auto root = repository_root(checked); !root.empty() && !book.repository_path.empty()) {
    if (std::filesystem::exists(root / book.repository_path, error))
      return real_path(root / book.repository_path) == real;
  }
  if (std::filesystem::path(recorded).lexically_normal() == std::filesystem::path(checked).lexically_normal())
    return true;
  const std::filesystem::path folder = real_path(path_).parent_path();
  const std::array<std::filesystem::path, 2> guesses{
      folder / (book.path_from_report.empty() ? recorded : book.path_from_report), recorded};
  for (const std::filesystem::path& guess : guesses) {
    if (std::filesystem::exists(guess, error)) return real_path(guess) == real;
  }
  return ends_path(real, recorded) || (!book.repository_path.empty() && ends_path(real, book.repository_path));
}

void Baseline::apply_to_book(const std::string& path, Result& result) const {
  std::map<std::string, std::vector<std::string>> places;
  bool recorded = books_.empty();
  for (const auto& [name, book] : books_) {
    if (!is_same_book(name, book, path)) continue;
    recorded = true;
    for (const auto& [id, own] : book.places) places[id].insert(places[id].end(), own.begin(), own.end());
  }
  if (!recorded) result.notices.push_back(fmt::format("The baseline {} is for other books than {}.", path_, path));
  std::map<std::string, std::vector<const Finding*>> by_id;
  for (const Finding& finding : result.findings) {
    if (finding.book == path) by_id[finding.id].push_back(&finding);
  }
  std::set<std::string> stale;
  std::set<const Finding*> held;
  for (const auto& [id, own] : places) {
    if (by_id[id].empty()) stale.insert(id);
    for (const Finding* finding : among(by_id[id], own)) held.insert(finding);
  }
  for (Finding& finding : result.findings) {
    if (!held.contains(&finding)) continue;
    if (!finding.known) finding.known_reason = reason;
    finding.known = true;
  }
  // A diff lists only what is new, so an entry that it lacks need not be gone.
  if (result.command != "diff") note_stale_entries(stale, path, result);
}

void Baseline::apply(Result& result) const {
  std::set<std::string> paths;
  for (const BookView& book : result.books) paths.insert(book.path);
  for (const Finding& finding : result.findings) paths.insert(finding.book);
  for (const std::string& path : paths) apply_to_book(path, result);
}

const Baseline::Code* Baseline::code_of(const std::string& book) const {
  for (const auto& [name, recorded] : books_) {
    if (!recorded.code.files.empty() && is_same_book(name, recorded, book)) return &recorded.code;
  }
  return nullptr;
}

Baseline read_baseline(const std::string& path) {
  const std::string bytes = read_at_most(path, most_baseline_bytes);
  if (bytes.size() > most_baseline_bytes) throw InputError("this baseline is beyond the limit of 128 MB", path);
  // Some shells save redirected output as UTF-16.
  return {path, bytes.find('\0') < 4 ? decode_text(path, bytes).text : bytes};
}

}  // namespace ruleproof
