// Tables that are read from spreadsheets and from Markdown.
#include "tests/sheets/folder.h"

namespace ruleproof {
namespace {

const std::string grid_types = R"(enum Odds { poor called "1:2", even called "1:1" }
enum Ground { clear, deep_woods, road }
set Open = { clear, road }
)";

class TableFiles : public BookFolder {
 protected:
  // "1..2,poor=3" for each row of the book's first table.
  static std::string cells_of(const std::string& path) {
    const typed::Book book = load_model(path).book;
    const typed::Table& table = book.tables[TableId(0)];
    Words rows;
    for (const typed::TableRow& row : table.rows) {
      Words keys;
      for (std::size_t axis = 0; axis < row.keys.size(); ++axis) {
        const auto show = [&](Value key) { return show_value(book, table.indexes[axis], key); };
        Words parts;
        for (const Interval part : row.keys[axis])
          parts.push_back(show(part.lo) + (part.single() ? "" : ".." + show(part.hi)));
        keys.push_back(joined(parts, "+"));
      }
      rows.push_back(joined(keys, ",") + "=" + show_value(book, table.type, book.exprs[row.value].value));
    }
    return joined(rows, " ");
  }

  void put(const std::string& shape, const std::string& bytes, const std::string& more = "") const {
    write("t.csv", bytes);
    write("t.rules", grid_types + "table t" + shape + " from \"t.csv\" " + more);
  }

  std::string read(const std::string& shape, const std::string& bytes, const std::string& more = "") const {
    put(shape, bytes, more);
    return cells_of("t.rules");
  }
};

TEST_F(TableFiles, AFileIsReadAsSpreadsheetsSaveIt) {
  const Words savings{"Die,1:2,1:1\n1-2,-1,\n3+,2,1000\n",
                      "\uFEFFDie,1:2,1:1\r\n1-2,-1,\r\n3+,2,1000",
                      "Die;1:2;1:1\r1-2;-1,0;\r3+;2,00;1 000\r",
                      "Die\t1:2\t1:1\n1\2262\t-1\n3+\t+2\t1,000\n",
                      "Die,1:2,1:1,Notes\n1-2,-1,,\n3+,2,1000,\"see 4.2\"\n",
                      "sep=|\nDie|1:2|1:1\n1-2|-1|\n3+|2|1000\n",
                      "\"Die\nroll, d6\",\"1:2\",\"1:1\"\n\"1-2\",\"-1\",\"\"\n\"3+\",\"2\",\"1,000\"\n",
                      "Combat results,,,\n,,,\n,,Odds,\n,, POOR ,Even,\n,'1 to 2,−1,,\n\n,3 or more,2.0,1000,\n,,,\n",
                      "Die,=\"1:2\",=\"1:1\"\n≤2,-1, \n>2,2,1000\n"};
  for (const std::string& bytes : savings)
    EXPECT_EQ(read("[1..6][Odds]: int", bytes), "1..2,poor=-1 3..6,poor=2 3..6,even=1000") << bytes;
}

TEST_F(TableFiles, LabelsAreRangesSetsAndLists) {
  EXPECT_EQ(read("[-3..9]: bool", "Roll,Hit\n-3 or less,no\n-2–-1,N\n\"0, 2\",YES\n1-,✓\n7 and up,TRUE\n"),
            "-3=false -2..-1=false 0+2=true -3..1=true 7..9=true");
  EXPECT_EQ(read("[Ground]: Odds", "open,1:1\nDeep-Woods / Road,Poor\n"), "clear+road=even deep_woods+road=poor");
}

TEST_F(TableFiles, AListGivesTheColumnThatIsNamed) {
  const std::string sheet = "Ground,Cover,T,Notes\nClear,0,1,\"flat, dry\"\nRoad,1,2,\n";
  EXPECT_EQ(read("[Ground]: int", sheet), "clear=1 road=2");
  EXPECT_EQ(read("[Ground]: int", sheet, "column \"cover\""), "clear=0 road=1");
  EXPECT_EQ(read("[Ground][Odds]: int", "Ground,Odds,Loss\nClear,1:2,3\n,1:1,4\n"), "clear,poor=3 clear,even=4");
}

TEST_F(TableFiles, AMatrixMayHaveOneIndexOrThree) {
  EXPECT_EQ(read("[1..3]: int", "Die,1,2-3\nLoss,2,1\n"), "1=2 2..3=1");
  EXPECT_EQ(read("[Ground]: int", "Clear,Road\n2,1\n"), "clear=2 road=1");
  EXPECT_EQ(read("[1..2]: int", "1,2\n2,1\n"), "1=2 2=1");
  EXPECT_EQ(read("[Ground][1..2][Odds]: int", "Ground,Die,1:2,1:1\nRoad,1,5,6\n,2,7,\n"),
            "road,1,poor=5 road,1,even=6 road,2,poor=7");
}

TEST_F(TableFiles, WhatCannotBeReadIsRefusedWithItsPlace) {
  const std::vector<std::pair<std::string, Words>> cases{
      {"Die,1:2,1:1\n\n1,2,x\n", {"t.csv:3:5", "row 3, column C", "`x` is no whole number"}},
      {"Die,1:2,1:1\n1,2,1.000\n", {"row 2, column C", "two ways"}},
      {"Die;1:2;1:1\n1;2;1,000\n", {"row 2, column C", "two ways"}},
      {"Die,1:2,1:1\n1,2,–\n", {"leave the cell empty"}},
      {"Die,1:2,1:1\n02-Jan,2,3\n3,1,1\n", {"row 2, column A", "format the cell as text"}},
      {"Die,01:02,01:01\n1,2,3\n", {"row 1, column C", "format the cell as text"}},
      {"Die,1:2,3:1\n1,2,3\n", {"row 1, column C", "called \"3:1\""}},
      {"Die,1:2,1:1\n5-7,2,3\n", {"row 2, column A", "within `1..6`"}},
      {"Die,1:2,1:1\n1,2,3\nTotal,2,3\n", {"row 3, column A", "`Total`"}},
      {"Die,1:2,1:1\n1,2,3,4\n", {"row 2, column D", "no label in the header"}},
      {"Die,1:2,1:1\n1,2,3\n,4,5\n", {"row 3", "no label"}},
      {"Die,1:2,1:1\n1,\"2,3\n2,3,4\n", {"t.csv:2:3", "nothing closes it"}},
      {"Odds,1,2\n1:2,3,4\n1:1,5,6\n", {"write `t[Odds][1..6]`"}},
      {"1,2,3\n2,3,4\n", {"no header"}},
      {"Die,1:2,1:1\n", {"no row under it"}},
      {"\n", {"t.rules:4"}}};
  for (const auto& [bytes, said] : cases) {
    put("[1..6][Odds]: int", bytes);
    EXPECT_TRUE(contains_in_order(refusal_of("t.rules"), said)) << bytes;
  }
  put("[Ground]: int", "Ground,Cover,Cost\nClear,0,1\nRoad,1,1\n");
  EXPECT_TRUE(contains_in_order(refusal_of("t.rules"), {"no column is headed `t`", "\"Cover\" or \"Cost\""}));
  put("[Ground]: int", "Ground,Cost\nCleer,1\nRoad,1\n");
  EXPECT_TRUE(contains_in_order(refusal_of("t.rules"), {"row 2, column A", "did you mean `clear`?"}));
}

TEST_F(TableFiles, OnlySpreadsheetsWithinTheLimitAreRead) {
  EXPECT_TRUE(contains_in_order(refusal_of_text("table t[bool]: int from \"t.xlsx\""), {"only .csv and .tsv"}));
  EXPECT_TRUE(contains_in_order(refusal_of_text("table t[bool]: int from \"gone.csv\""), {"cannot read `gone.csv`"}));
  EXPECT_TRUE(contains_in_order(refusal_of_text("table t[bool]: int from above"), {"no Markdown table"}));
  EXPECT_TRUE(contains_in_order(refusal_of_text("include \"t.csv\""), {"from \"t.csv\""}));
  std::string many = "sep=,\n";
  for (int cell = 0; cell <= 100'000; ++cell) many += "1,";
  put("[1..6]: int", many);
  EXPECT_TRUE(contains_in_order(refusal_of("t.rules"), {"limit of 100,000 cells"}));
}

TEST_F(TableFiles, TheNearestMarkdownTableIsReadHoweverItIsTyped) {
  const std::string earlier = "| Ground | Cost |\n|---|---|\n| Clear | 9 |\n\nText.\n\n";
  const std::string block = "```rules\n" + grid_types + "table t[Ground]: int from above\n```\n\n" + earlier;
  const Words tables{
      "| Ground | Cost |\n|:--|--:|\n| **Clear** | 1 |\n| Road | |\n| Deep<br>woods | ~~3~~ `2` |\n\nMore.\n\n",
      "Ground | Cost\n--- | ---\nClear | 1\nDeep\u00A0woods | 2\n",
      "> | Ground | Cost |\n> |-|-|\n> | Clear | 1 |\n> | Deep woods | 2 |\n\n"};
  for (const std::string& table : tables) {
    write("t.md", joined({earlier, table, block}, ""));
    EXPECT_EQ(cells_of("t.md"), "clear=1 deep_woods=2") << table;
  }
  write("t.md", "| Ground | Cost |\n|---|---|\n| Clear | one |\n\n" + block);
  EXPECT_TRUE(contains_in_order(refusal_of("t.md"), {"t.md:3:11", "row 2, column B"}));
}

TEST_F(TableFiles, APastedMarkdownTableIsToldOnceWhereToGo) {
  const std::string said = refusal_of_text("table t[bool]: int =\n| On | Cost |\n|---|---|\n| yes | 1 |\nconst N = 1");
  EXPECT_TRUE(contains_in_order(said, {"Markdown table", "from above"}));
  EXPECT_EQ(occurrences(said, "error:"), 1U);
  EXPECT_TRUE(contains_in_order(refusal_of_text("const B = true | false"), {"write `or`"}));
}

TEST_F(TableFiles, TheGateAndDiffFollowTheFile) {
  put("[1..2]: int", "Die,Loss\n1,1\n2,2\n", "var x: 0..2 = 0\nplay p { roll d = d2;  x = t[d] }\noutcome loss: x");
  ASSERT_EQ(run_shell("git init -q && git add . && git commit -qm base").status, 0);
  write("t.csv", "Die,Loss\n1,1\n2,3\n");
  const Json edit = with_id(report({"diff", "t.rules", "--since", "HEAD"}).at("findings"), "out-of-range:p:x");
  EXPECT_EQ(edit.at("location").at("file"), "t.csv");
  EXPECT_EQ(edit.at("location").at("line"), 3);
  EXPECT_EQ(run_ruleproof({"gate", "--effort", "quick"}).status, 1);
  EXPECT_EQ(run_ruleproof({"gate", "--effort", "quick", "--staged"}).status, 0);
}

TEST_F(TableFiles, ABaselineKnowsWhichCellsWereEmpty) {
  const auto save = [&](const std::string& rows) {
    write("t.csv", "Die,Loss\n" + rows);
    std::string bars = rows;
    std::ranges::replace(bars, ',', '|');
    write("t.rules", "table t[1..3]: int from \"t.csv\"");
    write("t.md",
          "```rules\nconst N = 3\n```\n\nDie|Loss\n-|-\n" + bars + "\n```rules\ntable t[1..N]: int from above\n```\n");
  };
  for (const std::string book : {"t.rules", "t.md"}) {
    save("1,1\n2,2\n");
    run_ruleproof({"check", book, "--save-baseline", "known.json"});
    save("1,5\n2,2\n");
    const ProgramRun same = run_ruleproof({"check", book, "--baseline", "known.json"});
    EXPECT_EQ(same.status, 0) << same.out;
    EXPECT_EQ(occurrences(same.out, "do not load"), 0U) << same.out;
    save("1,1\n");
    EXPECT_EQ(run_ruleproof({"check", book, "--baseline", "known.json"}).status, 1) << book;
  }
}

TEST_F(TableFiles, AnEditOfACellIsNoEditOfTheProseAlone) {
  const auto book = [](const std::string& cost) {
    return "**1.1** Ground has a cost.\n\n| Ground | Cost |\n|-|-|\n| Open | " + cost +
           " |\n| Deep woods | 7 |\n\n```rules\n" + grid_types + "table t[Ground]: int from above\n```\n";
  };
  write("old.md", book("4"));
  write("new.md", book("5"));
  EXPECT_FALSE(ids_in(report({"diff", "old.md", "new.md"})).contains("number-changed:1.1"));
  EXPECT_EQ(occurrences(report({"check", "new.md"}).at("questions").dump(), "number-drift"), 0U);
}

TEST_F(TableFiles, MutateEditsTheCells) {
  put("[1..2]: 0..2", "Die,Loss\n1,+1\n2,\"2\"\n",
      "var x: 0..2 = 0\nplay p { roll d = d2;  x = t[d] }\noutcome loss: x\nexample one { rolls 1;  expect x == 1 }");
  const ProgramRun run = run_ruleproof({"mutate", "t.rules", "--file", "t.csv", "--jobs", "1"});
  EXPECT_TRUE(contains_in_order(run.out, {"t.csv:3"})) << run.err;
  EXPECT_EQ(occurrences(run.out, "t.csv:2"), 0U);
}

TEST_F(TableFiles, EntriesWithNoKeysStandInOrder) {
  write("t.rules", grid_types + "table t[Odds][Ground]: int = { { 1, _, -3 }, { { clear, road }: 4, _: 5 } }");
  EXPECT_EQ(cells_of("t.rules"), "poor,clear=1 poor,road=-3 even,clear+road=4 even,deep_woods=5");
  EXPECT_TRUE(contains_in_order(refusal_of_text("table t[1..3]: int = { 1, 2 }"), {"lists 2 entries", "3 values"}));
  EXPECT_TRUE(contains_in_order(refusal_of_text("table t[1..2]: int = { 1, 2: 2 }"), {"give each a key"}));
}

}  // namespace
}  // namespace ruleproof
