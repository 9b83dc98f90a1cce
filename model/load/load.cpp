#include "model/load/load.h"

#include <fmt/core.h>

#include <filesystem>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/english/vocabulary.h"
#include "model/flow/lowering.h"
#include "model/load/errata.h"
#include "model/load/table_files.h"
#include "model/machine/machine.h"
#include "model/syntax/parser.h"
#include "model/typing/check/check.h"
#include "platform/control.h"

namespace ruleproof {
namespace {

// The same for every way of naming one file.
std::string identity(const std::string& path) {
  std::error_code error;
  const std::filesystem::path resolved =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : resolved.string();
}

// A file is taken off `includes` once all that lies under it is known to hold no cycle.
void refuse_cycles(std::vector<FileId>& trail, Includes& includes, const Sources& sources, Mistakes& mistakes) {
  const auto own = includes.find(trail.back());
  if (own == includes.end()) return;
  for (const auto& [span, target] : own->second) {
    const auto first = std::find(trail.begin(), trail.end(), target);
    if (first != trail.end()) {
      std::vector<std::string> names;
      for (auto file = first; file != trail.end(); ++file) names.push_back("`" + sources.files[*file].path + "`");
      names.push_back(names.front());
      mistakes.give_up(span, "the includes go round in a cycle: " + joined(names, " includes ") +
                                 "; a file sees the whole book's names, so this line can go");
    }
    trail.push_back(target);
    refuse_cycles(trail, includes, sources, mistakes);
    trail.pop_back();
  }
  includes.erase(own);
}

void parse_files(const std::string& path, const LoadOptions& options, Sources& sources, syntax::Tree& tree,
                 Mistakes& mistakes) {
  std::map<std::string, FileId> seen{{identity(path), FileId(0)}};
  Includes includes;
  std::size_t bytes = 0;
  auto parse = [&](SourceFile file, Span included_at) {
    bytes += file.text.size();
    if (included_at.file && bytes > limits::text_bytes)
      mistakes.give_up(included_at, beyond_limit(limits::text_bytes >> 20U, "MB of text"));
    const FileId id = sources.files.add(std::move(file));
    syntax::Parser(id, sources.files[id].code, syntax::all_sugar(), tree, mistakes).parse_file();
  };
  parse(options.files->read(path, options.read(path)), {});
  // Parsing an included file adds its own includes to the list.
  for (std::size_t next = 0; next < tree.includes.size();) {
    const syntax::Name include = tree.includes[next++];
    const std::string target = beside(sources.files[include.span.file].path, include.text);
    const auto [entry, is_new] = seen.emplace(identity(target), FileId(sources.files.size()));
    includes[include.span.file].emplace_back(include.span, entry->second);
    if (!is_new) continue;
    if (is_grid_path(target)) {
      mistakes.give_up(include.span,
                       fmt::format("a spreadsheet is not included: write `table NAME[ROW][COLUMN]: TYPE from \"{}\"`",
                                   include.text));
    }
    std::optional<SourceFile> file;
    try {
      file = options.files->read(target, options.read(target));
    } catch (const InputError& error) {
      if (error.diagnostics()[0].location.line > 0) throw;
      mistakes.give_up(include.span, fmt::format("cannot include `{}`: {}", target, error.what()));
    }
    parse(std::move(*file), include.span);
  }
  std::vector<FileId> trail{FileId(0)};
  Includes unchecked = includes;
  refuse_cycles(trail, unchecked, sources, mistakes);
  apply_errata(includes, sources, tree, mistakes);
}

// Every claim about such a book would be proved, so a file that was saved empty would pass for sound.
void refuse_if_empty(const Sources& sources) {
  for (const FileId id : sources.files.ids()) {
    syntax::Lexer lexer(id, sources.files[id].code);
    for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next()) {
      if (token.kind == syntax::Token::Kind::name && token.text != "include") return;
    }
  }
  const SourceFile& book = sources.files[FileId(0)];
  throw InputError(
      fmt::format("{}, so there is nothing to check; `ruleproof init` prints a small game to start from",
                  book.markdown ? "the `rules` blocks of this book declare nothing" : "this book declares nothing"),
      book.path);
}

void check_defines(const Model& model, const LoadOptions& options) {
  const std::vector<std::string>& names = model.book.constants;
  for (const auto& define : options.defines) {
    if (options.spare_defines || std::find(names.begin(), names.end(), define.first) != names.end()) continue;
    const std::string meant = closest(define.first, names);
    throw InputError(fmt::format("-D names `{}`, which is no constant of this book{}", define.first,
                                 meant.empty() ? "" : "; did you mean `" + meant + "`?"),
                     model.sources.files[FileId(0)].path);
  }
}

// A set-up is held to the assumptions that all plays share, and an example to those of its own play too. An
// example that is played may meet a fault in one: it is then the witness of that fault, and fails when it is run.
void check_assumptions(const Model& model, Mistakes& mistakes) {
  const typed::Book& book = model.book;
  std::map<Scenario, Machine> machines;
  auto check = [&](const typed::NamedSetup& setup, RoutineId play, bool played) {
    const Scenario scenario = scenario_of(model, play ? play : book.plays[0], &setup);
    const flow::Entry& entry = model.graph.entries[scenario.entry];
    auto found = machines.find(scenario);
    if (found == machines.end())
      found =
          machines
              .emplace(scenario, Machine(Program(model, scenario, {.roots = {model.graph.admits}, .roots_only = true})))
              .first;
    Machine& machine = found->second;
    if (machine.evaluate_in(setup.setup, play ? entry.admits : model.graph.admits) == 1 || machine.gave_up()) return;
    std::string which;
    for (const flow::ExprId assumption : entry.assumptions) {
      if (machine.evaluate(assumption) != 0) continue;
      const Span span = model.graph.exprs[assumption].span;
      const Location place = model.sources.locate(span);
      which = fmt::format("`{}` ({}:{})", model.sources.quote(span), place.file, place.line);
      break;
    }
    if (which.empty() && played) return;
    if (which.empty()) which = "the book's assumptions, as working one of them out meets a fault";
    mistakes.add(setup.span, fmt::format("`{}` does not meet {}", setup.name, which));
  };
  if (book.assumptions.empty()) return;
  for (const typed::NamedSetup& setup : book.setups)
    check(setup, book.plays.size() == 1 ? book.plays[0] : RoutineId(), false);
  for (const typed::Example& example : book.examples) check(example, example.play, example.asks.empty());
  mistakes.throw_if_any();
}

void run_stages(const std::string& path, const LoadOptions& options, syntax::Tree& tree, Model& model,
                std::map<Span, Span>* references) {
  // On a thread with a stack for the deepest book allowed.
  run_tasks(1, 1, [&](std::size_t) {
    Mistakes mistakes(model.sources);
    parse_files(path, options, model.sources, tree, mistakes);
    read_table_files(options, model.sources, tree, mistakes);
    for (const auto rewrite : syntax::all_sugar().rewrites) rewrite(tree, mistakes);
    typed::checking::check_types(model.sources, tree, options.defines, mistakes, model.book, references);
    check_defines(model, options);
    if (!options.may_be_empty) refuse_if_empty(model.sources);
    model.graph = flow::Lowering(model.sources, model.book).lower();
    model.vocabulary = std::make_shared<const english::Vocabulary>();
    check_assumptions(model, mistakes);
  });
}

}  // namespace

Draft load_draft(const std::string& path, const LoadOptions& options) {
  Draft draft;
  syntax::Tree tree;
  try {
    run_stages(path, options, tree, draft.model, &draft.references);
  } catch (const InputError& error) {
    draft.mistakes = error.diagnostics();
  }
  draft.comments = std::move(tree.comments);
  return draft;
}

Model load_model(const std::string& path, const LoadOptions& options) {
  Model model;
  syntax::Tree tree;
  run_stages(path, options, tree, model, nullptr);
  return model;
}

Model load_text(const std::string& text, const std::string& path, const std::map<std::string, std::string>& defines) {
  return load_model(path, {.defines = defines, .read = [&](const std::string& wanted) {
                             return wanted == path ? text : read_bytes(wanted);
                           }});
}

std::vector<std::string> included_paths(const SourceFile& file) {
  std::vector<std::string> paths;
  syntax::Lexer lexer(FileId(0), file.code);
  std::string word_before;
  for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next()) {
    const bool is_path = word_before == "include" || (word_before == "from" && is_grid_path(token.text));
    if (is_path && token.kind == syntax::Token::Kind::string) paths.push_back(beside(file.path, token.text));
    word_before = token.kind == syntax::Token::Kind::name ? token.text : "";
  }
  return paths;
}

std::vector<std::string> constant_names(const Model& model) { return model.book.constants; }

}  // namespace ruleproof
