// `map`, which is an enum that has links, and `path( … )`.
#include <fmt/core.h>

#include "model/base/map.h"
#include "model/syntax/parser.h"

namespace ruleproof::syntax {
namespace {

class AreaReader {
 public:
  AreaReader(Parser& parser, Enum& declared) : parser_(parser), declared_(declared) {}

  // `a - b, c;  c -> d - e;  f`
  std::shared_ptr<const Map> read() {
    while (!parser_.accept("}")) {
      if (parser_.accept(";") || parser_.accept(",")) continue;
      for (Name from = area(); at_link();) from = links_from(from);
    }
    std::vector<Map::Link> links;
    for (const auto& [link, both_ways] : links_) {
      links.push_back(link);
      if (both_ways) links.push_back({link.to, link.from});
    }
    return std::make_shared<const Map>(std::max<std::size_t>(numbers_.size(), 1), std::move(links));
  }

 private:
  bool at_link(std::size_t ahead = 0) {
    return parser_.at("-", ahead) || parser_.at("->", ahead) || parser_.at("<->", ahead);
  }

  Name area() {
    if (parser_.peek().kind == Token::Kind::number || parser_.peek().kind == Token::Kind::string) {
      parser_.abandon(parser_.peek().span,
                      "an area needs a name that begins with a letter and has no spaces, such as "
                      "`zone_12` or `north_sea`");
    }
    Name name = parser_.declared_name("the name of an area");
    if (parser_.at(":") || parser_.at("=") || parser_.at("<")) {
      parser_.abandon(parser_.peek().span,
                      fmt::format("write a link as `{0} - other`, or for one way only as `{0} -> other`", name.text));
    }
    numbers_.try_emplace(name.text, static_cast<Value>(numbers_.size()));
    if (numbers_.size() > limits::areas) parser_.abandon(name.span, beyond_limit(limits::areas, "areas on a map"));
    declared_.transitions.push_back({name});
    return name;
  }

  // Gives the last area, from which a chain may go on. After a comma, a name that a link follows opens the next entry.
  Name links_from(const Name& from) {
    const std::string sign = parser_.take().text;
    if (parser_.at("-") || parser_.at("->"))
      parser_.abandon(parser_.peek().span, fmt::format("the link from `{}` takes one `-`, or one `->`", from.text));
    while (true) {
      if (parser_.at(";") || parser_.at("}") || parser_.at(","))
        parser_.abandon(parser_.since(from.span), fmt::format("the link `{} {}` leads to no area", from.text, sign));
      Name to = area();
      add_link(from, sign, to);
      if (!parser_.at(",") || parser_.at("}", 1) || parser_.at(";", 1) || at_link(parser_.at("called", 2) ? 4 : 2))
        return to;
      parser_.take();
    }
  }

  void add_link(const Name& from, const std::string& sign, const Name& to) {
    const std::string written = fmt::format("the link `{} {} {}`", from.text, sign, to.text);
    if (from.text == to.text) parser_.abandon(to.span, written + " leads from an area to itself");
    const Map::Link link{numbers_.at(from.text), numbers_.at(to.text)};
    const bool both_ways = sign != "->";
    for (const Map::Link& earlier : {link, Map::Link{link.to, link.from}}) {
      const auto found = links_.find(earlier);
      if (found == links_.end() || found->second == both_ways) continue;
      parser_.abandon(
          to.span, fmt::format("{} runs {}, but an earlier link between these two runs {}: keep one of them", written,
                               both_ways ? "both ways" : "one way", both_ways ? "one way" : "both ways"));
    }
    links_[link] = both_ways;
    if (links_.size() > limits::links) parser_.abandon(to.span, beyond_limit(limits::links, "links on a map"));
  }

  Parser& parser_;
  Enum& declared_;
  std::map<std::string, Value> numbers_;
  // As written, and whether each runs both ways.
  std::map<Map::Link, bool> links_;
};

Value read_side(Parser& parser, const std::string& mend) {
  if (parser.peek().kind != Token::Kind::number) parser.abandon(parser.peek().span, mend);
  const Token side = parser.take();
  if (side.number < 1) parser.abandon(side.span, "a map needs at least one column and one row");
  if (side.number > Value{limits::grid_side})
    parser.abandon(side.span, beyond_limit(limits::grid_side, "columns or rows on a map"));
  return side.number;
}

Map::Shape read_low_columns(Parser& parser, Span size) {
  const bool even = parser.at("even");
  if ((even || parser.at("odd")) && parser.at("high", 1))
    parser.abandon(parser.peek().span, fmt::format("say which columns are low: write `{} low`", even ? "odd" : "even"));
  if ((!even && !parser.at("odd")) || !parser.at("low", 1)) {
    parser.abandon(size,
                   "say which columns sit half a hex lower: add `even low` if 0201 is lower than 0101, and "
                   "otherwise `odd low`");
  }
  parser.take();
  parser.take();
  return even ? Map::Shape::hexes_even_low : Map::Shape::hexes_odd_low;
}

Map::Shape read_corners(Parser& parser) {
  if (!parser.accept("with")) return Map::Shape::squares;
  parser.expect("corners");
  return Map::Shape::squares_with_corners;
}

std::shared_ptr<const Map> read_grid(Parser& parser, Enum& declared) {
  const Token word = parser.take();
  const bool hexes = word.text == "hexes";
  const std::string mend = fmt::format("give the columns and rows as two plain numbers, as in `{}`",
                                       hexes ? "hexes 30 by 20 even low" : "squares 8 by 8");
  const Value columns = read_side(parser, mend);
  if (!parser.accept("by")) parser.abandon(parser.peek().span, mend);
  const Value rows = read_side(parser, mend);
  const Span size = parser.since(word.span);
  if (columns * rows > Value{limits::grid_places})
    parser.abandon(size, beyond_limit(limits::grid_places, word.text + " on a map"));
  auto map = std::make_shared<const Map>(hexes ? read_low_columns(parser, size) : read_corners(parser), columns, rows);
  for (Value place = 0; place < columns * rows; ++place) declared.values.push_back({map->label(place), size});
  return map;
}

void read_map(Parser& parser) {
  const Span start = parser.take().span;
  Enum declared{parser.heading("a name for the map"), "map"};
  if (parser.accept("{")) {
    declared.map = AreaReader(parser, declared).read();
  } else if (parser.at("hexes") || parser.at("squares")) {
    declared.map = read_grid(parser, declared);
  } else {
    parser.expected("areas such as `{ town - ford, wood }`, or `hexes 30 by 20 even low`, or `squares 8 by 8`");
  }
  parser.words(declared);
  declared.whole = parser.since(start);
  parser.tree().enums.push_back(std::move(declared));
}

// Gives the cost and the limit.
std::pair<ExprId, ExprId> read_path_clauses(Parser& parser, Binders& binders) {
  ExprId cost;
  ExprId limit;
  while (!parser.accept(")")) {
    ExprId* clause = parser.at("where")     ? &binders.where
                     : parser.at("costing") ? &cost
                     : parser.at("within")  ? &limit
                                            : nullptr;
    if (clause == nullptr) parser.expected("`where`, `costing`, `within` or `)`");
    const Token word = parser.take();
    if (*clause) {
      parser.abandon(word.span, fmt::format("a path has one `{}`{}", word.text,
                                            word.text == "where" ? ": join the conditions with `and`" : ""));
    }
    *clause = parser.expression();
  }
  return {cost, limit};
}

// Nothing that a book's own `path` could be called with looks like these.
ExprId read_path(Parser& parser) {
  if (!parser.at("(", 1) || !parser.at_name(2)) return {};
  const bool unnamed = parser.at("from", 2) && parser.at_name(3) && !parser.at("from", 3);
  if (unnamed || (parser.at("in", 3) && parser.at("from", 5))) {
    parser.abandon(parser.peek(2).span,
                   "a path names the place that it enters, and needs no domain for it: write "
                   "`path(x from a to b where …)`");
  }
  const std::size_t next = parser.at("called", 3) ? 5 : 3;
  if (!parser.at("from", next) && !parser.at("->", next)) return {};
  Expr path{.kind = Expr::Kind::path, .name = parser.name("a name")};
  parser.take();
  path.binders.list.push_back({parser.declared_name("a name")});
  if (parser.accept("->")) path.binders.list.push_back({parser.declared_name("a name for the place that is entered")});
  parser.expect("from");
  path.args.push_back(parser.expression());
  parser.expect("to");
  path.args.push_back(parser.expression());
  for (Binder& binder : path.binders.list) binder.domain = path.args[0];
  const auto [cost, limit] = read_path_clauses(parser, path.binders);
  path.value = cost ? 1 : 0;
  if (cost) path.args.push_back(cost);
  if (limit) path.args.push_back(limit);
  const Span start = path.name.span;
  return parser.add(std::move(path), start);
}

}  // namespace

void add_maps(Sugar& sugar) {
  sugar.declarations["map"] = read_map;
  sugar.values["path"] = read_path;
}

}  // namespace ruleproof::syntax
