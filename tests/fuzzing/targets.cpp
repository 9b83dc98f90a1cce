#include "tests/fuzzing/targets.h"

#include "model/load/load.h"
#include "model/machine/dice.h"
#include "model/prose/lint.h"
#include "model/typing/cells.h"
#include "reports/formats/baseline.h"

namespace ruleproof {
namespace {

// A book that loads must also compile, and run from its first set-up.
void feed_book(const std::string& bytes) {
  const std::string path = bytes.find("```") == std::string::npos ? "book.rules" : "book.md";
  const Model model = load_model(path, {.read = [&](const std::string& wanted) {
                                   if (wanted != path) throw InputError("there is no such file", wanted);
                                   return bytes;
                                 }});
  for (const RoutineId play : model.book.plays) {
    Machine machine(Program(model, scenario_of(model, play)));
    machine.loop_limit = machine.work_limit = 1'000;
    Stop stop = machine.start(first_setup(model.book).cells);
    for (int moves = 0; moves < 20 && (stop == Stop::choice || stop == Stop::roll); ++moves) {
      stop = stop == Stop::roll ? machine.roll(totals(pool_of(machine)).hi)
                                : machine.choose(machine.option(machine.option_count() - 1));
    }
  }
}

void feed_numbers(const std::string& bytes) {
  const SourceFile markdown = read_book_file("book.md", "```rules\n```\n" + bytes);
  lint_prose(markdown);
  lint_document({prose_source("book.txt", markdown.text, false)});
}

void feed_baseline(const std::string& bytes) {
  Result result{.books = {{.path = "book.rules"}}, .findings = {{.id = "gap:a", .book = "book.rules"}}};
  Baseline("baseline.json", bytes).apply(result);
}

}  // namespace

bool feed_parser(std::string_view target, const std::string& bytes) {
  try {
    (target == "book" ? feed_book : target == "numbers" ? feed_numbers : feed_baseline)(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace ruleproof
