// Rewrites a book in ways that mean nothing, and holds the program's answers against its own earlier ones.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/base/words.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"
#include "tests/oracle/writer/book_text.h"

namespace ruleproof::oracle {
namespace {

// The writer ends each name in a number. So do a die and a square.
bool is_own_name(const Text& word) {
  return word.size() > 1 && std::isalpha(word[0]) != 0 && std::isdigit(word.back()) != 0 &&
         !(word[0] >= 'a' && word[0] <= 'd' && word.size() == 2);
}

// A letter in front, taken from the name's end, puts the names in another alphabetical order.
Text renamed(const Text& book) {
  return with_words(book, [](const Text& word) {
    return is_own_name(word) ? Text(1, static_cast<char>('z' - (word.back() - '0'))) + "__" + word : word;
  });
}

Text reordered(const Text& book) {
  Texts declarations = declarations_of(book);
  std::reverse(declarations.begin(), declarations.end());
  return joined(declarations, "");
}

// Each set-up adds its units in the reverse order.
Text renumbered(const Text& book) {
  Text result;
  for (const Text& declaration : declarations_of(book)) {
    Texts lines = lines_of(declaration);
    const auto adds = [](const Text& line) { return line.starts_with("add "); };
    const auto units = std::count_if(lines.begin(), lines.end(), adds);
    std::reverse(lines.begin() + 1, lines.begin() + 1 + units);
    result += with_words(joined(lines, "\n") + "\n", [&](const Text& word) {
      return word.starts_with('#') ? "#" + std::to_string(units + 1 - std::stoi(word.substr(1))) : word;
    });
  }
  return result;
}

Text without_setups(const Text& book) {
  Texts declarations = declarations_of(book);
  std::erase_if(declarations, [](const Text& declaration) { return declaration.starts_with("setup "); });
  return joined(declarations, "");
}

// In the names that the book was written with, and with the two rules of a contradiction sorted by those.
Text first_name(const Text& id) {
  Text plain = with_words(id, [](const Text& word) { return word.find("__") == 1 ? word.substr(3) : word; });
  const std::size_t plus = plain.find('+');
  if (plus == Text::npos) return plain;
  const std::size_t begin = plain.rfind(':', plus) + 1;
  const std::size_t end = std::min(plain.find(':', plus), plain.size());
  const Text one = plain.substr(begin, plus - begin);
  const Text other = plain.substr(plus + 1, end - plus - 1);
  return text({plain.substr(0, begin), std::min(one, other), "+", std::max(one, other), plain.substr(end)});
}

Ids first_names(const Ids& ids) {
  Ids result;
  for (const Text& id : ids) result.insert(first_name(id));
  return result;
}

Ids verdicts_in(const Json& report) {
  Ids answers = finding_ids(report);
  for (const auto& [id, status] : claim_statuses(report)) answers.insert(text({id, " ", status}));
  return first_names(answers);
}

// Fractions, which are equal or not. Nothing if the question is refused.
Ids exact_figures(const Text& book, const Text& play, const Text& setup) {
  Ids figures;
  try {
    const Json report = report_of("odds", {book}, {"--exact", "--play", play, "--setup", setup}).flatten();
    for (const auto& [path, value] : report.items()) {
      if (path.ends_with("_exact")) figures.insert(first_name(text({path, " ", value.dump()})));
    }
  } catch (const NoReport& failure) {
    if (!failure.refused) throw;
  }
  return figures;
}

// The only place where the numbers of units show.
bool loops_over_units(const typed::Book& book) {
  return std::any_of(book.stmts.begin(), book.stmts.end(), [](const typed::Stmt& stmt) {
    const auto* loop = std::get_if<typed::For>(&stmt.what);
    const auto of_units = [](const typed::Binder& binder) { return binder.domain.type.kind == TypeKind::unit; };
    return loop != nullptr && std::any_of(loop->binders.list.begin(), loop->binders.list.end(), of_units);
  });
}

void compare_checks(const Specimen& book, Tally& tally, Complaints& out) {
  const Json report = report_of("check", {book.text});
  if (report_of("check", {book.text}, {"--jobs", "2"}) != report) out.emplace_back("two jobs give another report");
  const auto compare = [&](const Text& how, const Text& rewritten) {
    ++tally["checks " + how];
    compare_ids("`check`, " + how + ",", verdicts_in(report_of("check", {rewritten})), verdicts_in(report), {}, out);
  };
  compare("reordered", reordered(book.text));
  compare("without set-ups", without_setups(book.text));
  // Rules are evaluated in the order of their names, which decides between two faults in one ruling.
  if (book.truth.has_fault && first_names(make_specimen(renamed(book.text)).truth.allowed()) != book.truth.allowed()) {
    ++tally["books in which names decide which fault is met"];
  } else {
    compare("renamed", renamed(book.text));
  }
}

}  // namespace

Complaints compare_rewritings(const Specimen& book, Tally& tally) {
  Complaints out;
  compare_checks(book, tally, out);
  const typed::Book& typed = book.model.book;
  const Text& play = typed.routines[typed.plays[0]].name;
  for (const typed::NamedSetup& setup : typed.setups) {
    const Ids figures = exact_figures(book.text, play, setup.name);
    if (figures.empty()) continue;
    const auto compare = [&](const Text& how, const Ids& given) {
      ++tally["odds " + how];
      compare_ids("`odds`, " + how + ",", given, figures, {}, out);
    };
    compare("reordered", exact_figures(reordered(book.text), play, setup.name));
    compare("renamed", exact_figures(renamed(book.text), renamed(play), renamed(setup.name)));
    if (setup.setup.numbering.size() > 1 && !loops_over_units(typed))
      compare("renumbered", exact_figures(renumbered(book.text), play, setup.name));
  }
  return out;
}

}  // namespace ruleproof::oracle
