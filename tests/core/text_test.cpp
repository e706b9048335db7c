#include "components/core/text.hpp"

#include <array>

#include <gmock/gmock.h>

#include "components/core/csv.hpp"
#include "tests/support/files.hpp"

namespace farshore::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_view_literals;

TEST(Text, LinesEndWithLfCrlfOrCrAndStartAfterTheByteOrderMark) {
    std::string seen;
    for (const Line& line : splitLines("\xef\xbb\xbfone\r\n\ntwo\rthree", "f")) {
        seen.append(std::to_string(line.number)).append(line.text);
    }
    EXPECT_EQ(seen, "1one23two4three");
}

TEST(Text, Utf16AndBinaryAreRefusedByName) {
    EXPECT_THAT(test::errorOf([] { return splitLines("\xff\xfex\0"sv, "f"); }), HasSubstr("f: is saved as UTF-16"));
    EXPECT_THAT(test::errorOf([] { return splitLines("PK\0\0"sv, "f"); }), HasSubstr("binary"));
}

TEST(Text, TrimmingAndLetterCaseLeaveAccentsAlone) {
    EXPECT_EQ(trim("\xc2\xa0\t voilà \r"), "voilà");
    EXPECT_EQ(lowerCase("ÉTÉ"), "ÉtÉ");
    EXPECT_TRUE(equalsIgnoringCase("Lod Factor", "LOD factor"));
    EXPECT_FALSE(equalsIgnoringCase("lod", "lods"));
}

TEST(Text, NumbersAreFiniteAndUnambiguous) {
    for (const char* text : {"0.125", " +0,125 ", "1.25E-1", ".125", "1,25e-1"}) EXPECT_EQ(parseNumber(text), 0.125);
    EXPECT_EQ(parseNumber("-1234,500"), -1234.5);
    EXPECT_EQ(parseNumber("\u221245.5"), -45.5);
    for (const char* text : {"", "nan", "-inf", "1e999", "1,000", "1,", "1,2,3", "1,000.5", "+-1", "0x10", "2 m"}) {
        EXPECT_EQ(parseNumber(text), std::nullopt) << text;
    }
    EXPECT_THAT(whyNotANumber("1,000"), HasSubstr("as 1000 or as 1.000"));
}

TEST(Text, AQuoteIsOneShortLineOfWholeLetters) {
    EXPECT_EQ(inQuotes("a\n\x1b[1mé"), R"("a\x0a\x1b[1mé")");
    EXPECT_EQ(inQuotes(std::string(79, 'a') + "é"), '"' + std::string(79, 'a') + "...\"");
}

TEST(Text, OnlyANearMissGetsASuggestion) {
    constexpr std::array choices{"slope"sv, "scale"sv, "per hectare"sv, "x"sv};
    EXPECT_EQ(nearestWord("SLPOE", choices), "slope");
    EXPECT_EQ(didYouMean("per hektar", choices), "; did you mean \"per hectare\"?");
    EXPECT_EQ(nearestWord("density", choices), std::nullopt);
    EXPECT_EQ(nearestWord("q", choices), std::nullopt);
}

using Row = std::tuple<std::string, double, std::optional<double>>;

std::vector<Row> readTable(std::string_view text, const Log& log = {}) {
    constexpr std::array<CsvColumn, 3> columns{{{"name"}, {"look_x"}, {"scale", false}}};
    CsvReader table(text, "t.csv", columns, log);
    std::vector<Row> rows;
    while (table.next()) rows.emplace_back(table.text(0), table.number(1), table.optionalNumber(2));
    return rows;
}

TEST(Csv, EveryWayOfSavingATableGivesTheSameRows) {
    for (const char* text : {
             "name,look_x,scale\na,1.125,0.5\nb,-2,\n",
             "\xef\xbb\xbfName;Look X;SCALE\r\na;1,125;0,5\r\nb;-2\r\n",
             "scale\tlook-x\tname\r0.5\t1.125\ta\r\t-2\tb",
             "My \"village, by name\n,,\nname, look_x (m), scale,\n\n a , 1.125 , .5,\n,,\n# a note\nb,-2,,\n\n",
             "sep=,\n\"name\",\"look_x\",\"scale\"\n\"a\",\"1,125\",\"0,5\"\n\"b\",\"-2\",\"\"\n",
         }) {
        EXPECT_THAT(readTable(text), ElementsAre(Row{"a", 1.125, 0.5}, Row{"b", -2, std::nullopt})) << text;
    }
}

TEST(Csv, QuotesHoldSeparatorsQuotesAndLineEnds) {
    EXPECT_THAT(readTable("name,look_x\n\"a, \"\"b\"\"\nc\",1"), ElementsAre(Row{"a, \"b\"\nc", 1, std::nullopt}));
}

TEST(Csv, ARowThatStartsWithAColourIsNoComment) {
    EXPECT_THAT(readTable("name,look_x\n#note\n# a, b\n#c03020,1"), ElementsAre(Row{"#c03020", 1, std::nullopt}));
}

TEST(Csv, CommentsMakeNoDifference) {
    for (const char* text : {
             "name,look_x,scale  # in metres, or so\na,1.125,0.5  # a note, with a comma\nb,-2 # short, too\n",
             "# name,look_x,scale\na,1.125,0.5#note\nb,-2,, #\n",
             "name,look_x,scale\n# says, \"hello\n  #two words, 3\n#\n\"a\",1.125,0.5,#note\nb,-2,# see b.txt",
             "# name,look_x,scale\nname,look_x,scale\na,1.125,0.5\nb,-2",
             "#name,look_x\n# version,2\n\nMy village\nscale;look_x;name\n0.5;1.125;a\n;-2;b",
             "# name,look_x,scale\n# look_x,name\na,1.125,0.5\nb,-2",
             "name;look_x;scale\n\"# a; b\nc\";0,5;\n#old;;\na;1.125;0.5\nb;-2",
             "look_x;scale;name\r\n1.125;0.5;a #2; not 0,5\r\n-2;;\"b\" # was c.glb\r\n",
             "name\tlook_x\tscale\na\t1.125\t0.5\t# note\nb\t-2\t\t# note\tmore",
         }) {
        EXPECT_THAT(readTable(text), ElementsAre(Row{"a", 1.125, 0.5}, Row{"b", -2, std::nullopt})) << text;
    }
}

TEST(Csv, ARowWhoseNameStartsWithAHashIsKept) {
    EXPECT_THAT(readTable("name,look_x,scale\n#1 hut,1\n#A hut,2,3"),
                ElementsAre(Row{"#1 hut", 1, std::nullopt}, Row{"#A hut", 2, 3}));
}

TEST(Csv, AColourOrAFilesNameKeepsItsHash) {
    for (const std::string name : {"#c03020", "#c0302", "hut #2.glb", "C# hut.glb", "2#b.glb", "#1 hut.glb"}) {
        for (const std::string& text :
             {"name,look_x\n" + name + ",1 # note", "look_x,name\n1," + name, "look_x,name\n1, " + name + " # note"}) {
            EXPECT_THAT(readTable(text), ElementsAre(Row{name, 1, std::nullopt})) << text;
        }
    }
    EXPECT_THAT(readTable("name,Plot #,look_x\nhut # 2.glb,plot #3,1\n\"a # b\",#,2", Log(nullptr)),
                ElementsAre(Row{"hut # 2.glb", 1, std::nullopt}, Row{"a # b", 2, std::nullopt}));
}

TEST(Csv, AnErrorNamesTheLineTheColumnAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"name,look_x\n\"two\nlines\",1\n\nb,east", "t.csv:5: column look_x must be a number, got \"east\""},
        {"name,look_x\na", "t.csv:2: column look_x is empty"},
        {"name;look_x\na;1,000", "t.csv:2: column look_x is ambiguous"},
        {"name;look_x\na;1.000\nb;0,5", "t.csv:2: column look_x is ambiguous"},
        {"name,look_x\na,1,5", "t.csv:2: has 3 fields but the header has 2"},
        {"name,look_x\n\"a,1\nb,2", "t.csv:2: a quote is never closed"},
        {"title\nname,east\na,1", "t.csv:2: the header has no column named look_x"},
        {"# name,look_x\na,1\nname,look_x\nb,2", "t.csv:3: column look_x must be a number"},
        {"name,look_x,NAME", "t.csv:1: column name is in the header twice"},
        {"a,1", "t.csv: has no header"},
        {"", "t.csv: has no header"},
    };
    for (const auto& example : cases) {
        EXPECT_THAT(test::errorOf([&] { return readTable(example.first); }), HasSubstr(example.second));
    }
}

TEST(Csv, AMisspeltColumnGetsAWarning) {
    test::Warnings warnings;
    EXPECT_EQ(readTable("name,look_x,scael\na,1,2", warnings.log).size(), 1);
    EXPECT_THAT(warnings.lines, ElementsAre("t.csv:1: column \"scael\" is not used; did you mean \"scale\"?"));
}

}  // namespace
}  // namespace farshore::core
