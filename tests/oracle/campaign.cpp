#include "tests/oracle/campaign.h"

#include <fmt/core.h>
#include <malloc.h>

#include <cstdlib>
#include <iostream>

#include "model/base/words.h"
#include "platform/control.h"
#include "tests/oracle/reference/state_graph.h"
#include "tests/oracle/writer/book_text.h"

namespace ruleproof::oracle {
namespace {

// Reducing one takes hundreds of comparisons.
constexpr std::uint64_t usual_reductions = 2;

std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* value = std::getenv(name);
  return value == nullptr ? usual : std::stoull(value);
}

// Each Z3 context takes 17 MB. Having the kernel clear them anew for each book would take longer than all else.
void keep_freed_memory() {
  constexpr int megabyte = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
  mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
  mallopt(M_ARENA_MAX, 1);
}

// An engine that catches itself out, a refusal and a report that lacks a field are all ways to disagree.
Complaints complaints_of(const Text& book, const Comparison& comparison, Tally& tally) {
  try {
    Complaints complaints = comparison(book, tally);
    ++tally["compared"];
    return complaints;
  } catch (const TooLarge&) {
    ++tally["skipped"];
    return {};
  } catch (const std::exception& error) {
    return {error.what()};
  }
}

// Figures and line numbers change as a book shrinks.
Text gist_of(const Texts& lines, const Comparison& comparison) {
  Tally unused;
  const Complaints complaints = complaints_of(joined(lines, "\n") + "\n", comparison, unused);
  Text gist = complaints.empty() ? "" : complaints[0].substr(0, complaints[0].find('\n'));
  std::erase_if(gist, [](unsigned char letter) { return std::isalpha(letter) == 0; });
  return gist;
}

// Tries a block whole, and then its first and last lines alone.
bool remove_at(Texts& lines, std::size_t first, const std::function<bool(const Texts&)>& still_fails) {
  const std::size_t last = closing_line(lines, first);
  for (const bool keep_inside : {false, true}) {
    Texts fewer;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (i < first || i > last || (keep_inside && i != first && i != last)) fewer.push_back(lines[i]);
    }
    if ((keep_inside && last <= first + 1) || !still_fails(fewer)) continue;
    lines = std::move(fewer);
    return true;
  }
  return false;
}

}  // namespace

double Campaign::share(const std::string& part, const std::string& whole) const {
  const auto count = [&](const std::string& name) {
    return tally.contains(name) ? static_cast<double>(tally.at(name)) : 0;
  };
  return count(whole) == 0 ? 0 : count(part) / count(whole);
}

std::string reduce(const std::string& text, const Comparison& comparison) {
  Texts lines = lines_of(text);
  const Text gist = gist_of(lines, comparison);
  const auto still_fails = [&](const Texts& fewer) { return gist_of(fewer, comparison) == gist; };
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      while (i < lines.size() && remove_at(lines, i, still_fails)) shrank = true;
    }
  }
  return joined(lines, "\n") + "\n";
}

Campaign run_campaign(Focus focus, std::uint64_t usual_books, const Comparison& comparison) {
  keep_freed_memory();
  const std::uint64_t first = setting("RULEPROOF_FIRST_SEED", 1);
  const std::uint64_t books = setting("RULEPROOF_BOOKS", usual_books);
  const std::uint64_t reductions = setting("RULEPROOF_REDUCE", usual_reductions);
  const bool shown = setting("RULEPROOF_SHOW", 0) != 0;
  Campaign campaign{{{"books", books}}};
  // A task has the deep stack that the engines need.
  run_tasks(1, 1, [&](std::size_t) {
    for (std::uint64_t seed = first; seed < first + books; ++seed) {
      const Text book = random_book(seed, focus);
      if (shown) std::cout << "// seed " << seed << '\n' << book;
      const Complaints complaints = shown ? Complaints() : complaints_of(book, comparison, campaign.tally);
      if (complaints.empty()) continue;
      const Text small = campaign.failures.size() < reductions ? "\n" + reduce(book, comparison) : "";
      campaign.failures.push_back(fmt::format("seed {}: {}{}", seed, joined(complaints, "; "), small));
    }
  });
  for (const auto& [name, count] : campaign.tally) std::cout << fmt::format("{:>10}  {}\n", count, name);
  return campaign;
}

}  // namespace ruleproof::oracle
