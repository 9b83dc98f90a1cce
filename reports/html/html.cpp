#include "reports/html/html.h"

#include <fmt/core.h>

#include <stdexcept>

#include "model/base/words.h"
#include "reports/html/charts.h"
#include "reports/html/diagrams.h"
#include "reports/html/errata.h"
#include "reports/html/lives.h"
#include "reports/html/maps.h"
#include "reports/html/promises.h"
#include "reports/html/sweep.h"
#include "reports/text/built_in.h"

namespace ruleproof::html {
namespace {

const BuiltInFile& page_file(const std::string& name) {
  for (const BuiltInFile& file : built_in_files()) {
    if (file.path == "html/page/" + name) return file;
  }
  throw std::logic_error(name + " is not built in");
}

std::string hex_to_base64(std::string_view hex) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string result;
  // Three hexadecimal digits are twelve bits, which are two digits of base 64.
  for (std::size_t at = 0; at < hex.size(); at += 3) {
    std::string group(hex.substr(at, 3));
    const bool needs_both = group.size() > 1;
    group.resize(3, '0');
    const auto bits = std::stoul(group, nullptr, 16);
    result += digits[bits / 64];
    if (needs_both) result += digits[bits % 64];
  }
  result.resize((result.size() + 3) / 4 * 4, '=');
  return result;
}

class Page {
 public:
  Page(std::string title, std::string subtitle) : title_(std::move(title)), subtitle_(std::move(subtitle)) {}

  // A section with no body is left out, and one with no `tab` is not in the navigation bar.
  void add(const std::string& id, const std::string& tab, const std::string& heading, const Html& body) {
    if (body.empty()) return;
    if (!tab.empty()) tabs_ += markup(R"(<a href="#{}">{}</a>)", id, tab);
    sections_ += markup("<section id=\"{}\">{}{}</section>\n", id, around("<h2>{}</h2>", heading), body);
  }

  // Fills each {{slot}} of the template in one pass, so that nothing filled in is taken for a slot.
  std::string str() const {
    const BuiltInFile& script = page_file("report.js");
    const std::map<std::string_view, Html> slots{
        {"title", title_},
        {"subtitle", subtitle_},
        {"tabs", tabs_},
        {"sections", sections_},
        {"style", Html::trusted(page_file("report.css").text) += Html::trusted(page_file("maps.css").text)},
        {"map_script", Html::trusted(page_file("maps.js").text)},
        {"map_script_hash", hex_to_base64(page_file("maps.js").sha256)},
        {"script", Html::trusted(script.text)},
        {"script_hash", hex_to_base64(script.sha256)}};
    std::string page;
    std::string_view rest = page_file("report.html").text;
    for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
      const std::size_t close = rest.find("}}", open);
      page += rest.substr(0, open);
      page += slots.at(rest.substr(open + 2, close - open - 2)).str();
      rest.remove_prefix(close + 2);
    }
    return page += rest;
  }

 private:
  std::string title_;
  std::string subtitle_;
  Html tabs_;
  Html sections_;
};

Page titled_page(const ReportPage& report) {
  const Result& result = report.result();
  const std::string job = result.command == "diff"   ? "What an edit changed"
                          : result.command == "lint" ? "Numbering and references"
                                                     : "Consistency report";
  if (result.books.size() != 1) return {counted(result.books.size(), "book"), job};
  return {report.text(result.books[0].path).title(), job + " · " + result.books[0].path};
}

void add_books(Page& page, const ReportPage& report) {
  Graphviz graphviz;
  std::size_t number = 0;
  for (const BookView& book : report.result().books) {
    const bool several = report.several_books();
    const std::string of = several ? report.text(book.path).title() + ": " : "";
    const auto add = [&](std::string_view id, const std::string& tab, const std::string& heading, const Html& body) {
      page.add(fmt::format("{}-{}", id, number), tab, of + heading, body);
    };
    add("promises", several ? "" : "Promises", "Promises", promises_section(report, book));
    add("book", !several ? "Rule book" : number == 0 ? "Books" : "", "The rule book", book_section(report, book));
    add("errata", several ? "" : "Errata", "Errata", errata_section(report, book));
    add("diagrams", several ? "" : "Diagrams", "Diagrams", diagrams_section(report, book, graphviz));
    add("lives", several ? "" : "Units", "The life of a unit", lives_section(report, book));
    add("rulings", several ? "" : "Rulings", "Rulings", rulings_section(report, book));
    ++number;
  }
}

}  // namespace
}  // namespace ruleproof::html

namespace ruleproof {

std::string render_html(const Result& result) {
  const html::ReportPage report(result);
  html::Page page = html::titled_page(report);
  page.add("verdict", "Verdict", "", html::verdict_section(report));
  page.add("findings", "Findings", "Findings", html::findings_section(report));
  html::add_books(page, report);
  page.add("claims", "Checks", "What was checked", html::claims_section(report));
  return page.str();
}

std::string render_card(const Result& result, const Finding& finding) {
  const Result one{.command = result.command, .books = result.books, .findings = {finding}};
  const html::ReportPage report(one);
  html::Page page = html::titled_page(report);
  page.add("findings", "", "", html::findings_section(report));
  return page.str();
}

std::string render_maps(const Story& story) {
  if (story.maps.empty()) return "";
  html::ReplayMaps maps(story);
  for (const Event& event : story.events) maps.attribute(event);
  return html::markup("<!DOCTYPE html><style>{}{}</style><main>{}</main>",
                      html::Html::trusted(html::page_file("report.css").text),
                      html::Html::trusted(html::page_file("maps.css").text), maps.figures())
      .str();
}

std::string render_html(const OddsResult& result) {
  html::Page page(result.book.substr(result.book.rfind('/') + 1), "Odds · " + result.book);
  page.add("odds", "", "", html::odds_section(result));
  page.add("readings", "", "Other readings", html::readings_section(result));
  return page.str();
}

std::string render_html(const OddsSweep& sweep) {
  html::Page page(sweep.book.substr(sweep.book.rfind('/') + 1), "Odds · " + sweep.book);
  page.add("odds", "", "", html::sweep_section(sweep));
  return page.str();
}

}  // namespace ruleproof
