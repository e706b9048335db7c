#include <algorithm>

#include <gmock/gmock.h>

#include "components/core/files.hpp"
#include "components/settings/layers.hpp"
#include "components/settings/reference.hpp"
#include "components/settings/schema.hpp"
#include "components/settings/values.hpp"
#include "tests/support/files.hpp"

namespace farshore::settings {
namespace {

using test::errorOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Resolved resolveText(std::string_view text) {
    return resolve({.user = {parseIni(text, "a.cfg")}});
}

IniEntry entryOf(const std::string& value) {
    return parseIni("[S]\nk = " + value, "a.cfg").entries.at(0);
}

std::string originOf(const Resolved& resolved, std::string_view name) {
    return std::ranges::find(resolved.origins, name, &Origin::name)->origin;
}

TEST(Ini, NamesAreTidiedAndEntriesKnowTheirLine) {
    const IniFile file =
        parseIni("\xef\xbb\xbf; title\r\n\r\n[ Ground \t Grass ] # c\r\n\tNormal  MAP\t=\ta b.png # c", "f");
    ASSERT_EQ(file.entries.size(), 1U);
    EXPECT_EQ(file.entries[0].section, "Ground Grass");
    EXPECT_EQ(file.entries[0].key, "normal map");
    EXPECT_EQ(file.entries[0].value, "a b.png");
    EXPECT_EQ(file.entries[0].place.text(), "f:4");
}

TEST(Ini, AHashIsKeptAtAValuesStartAndInQuotes) {
    EXPECT_EQ(entryOf("#aabbcc # green").value, "#aabbcc");
    EXPECT_EQ(entryOf("\"map #2.tif\" # c").value, "map #2.tif");
    EXPECT_EQ(entryOf("a=b#c").value, "a=b");
    EXPECT_EQ(entryOf("").value, "");
}

TEST(Ini, ABadLineIsNamedWithItsCause) {
    const auto errorIn = [](const std::string& text) { return errorOf([&] { return parseIni(text, "f"); }); };
    EXPECT_THAT(errorIn("[A]\nkey: 1 # a = b"), HasSubstr("f:2: expected key = value"));
    EXPECT_THAT(errorIn("[A"), HasSubstr("f:1: the section's name has no closing ]"));
    EXPECT_THAT(errorIn("[A] k = 1"), HasSubstr("f:1: only a comment"));
    EXPECT_THAT(errorIn("k = 1"), HasSubstr("before any [Section]"));
    EXPECT_THAT(errorIn("[A]\n= 1"), HasSubstr("f:2: a name is missing"));
    EXPECT_THAT(errorIn('[' + std::string(201, 'a') + ']'), HasSubstr("the limit is 200"));
}

TEST(Values, IntegersAreExactAndSaturate) {
    EXPECT_EQ(toInteger(entryOf("9007199254740993")), 9007199254740993);
    EXPECT_EQ(toInteger(entryOf("+2.0")), 2);
    EXPECT_EQ(toInteger(entryOf("-1" + std::string(30, '0'))), std::numeric_limits<long long>::min());
    EXPECT_EQ(errorOf([] { return toInteger(entryOf("1.5")); }), "a.cfg:2: [S] k must be a whole number, got 1.5");
}

TEST(Values, ListsTakeBlanksAndCommas) {
    EXPECT_THAT(toNumbers(entryOf("2 1400")), ElementsAre(2, 1400));
    EXPECT_THAT(toNumbers(entryOf("-2, 1e3 ;\t4")), ElementsAre(-2, 1000, 4));
    EXPECT_THAT(toNumbers(entryOf("0,5 1,5")), ElementsAre(0.5, 1.5));
    EXPECT_THAT(toNumbers(entryOf("-3071.75,27432,674")), ElementsAre(-3071.75, 27432, 674));
    EXPECT_THAT(toNumbers(entryOf("0,5")), ElementsAre(0.5));
    EXPECT_THAT(errorOf([] { return toNumbers(entryOf("1,400")); }), HasSubstr("ambiguous"));
    EXPECT_THAT(errorOf([] { return toNumbers(entryOf("1 to 2")); }), HasSubstr("must be a number, got \"to\""));
}

TEST(Layers, EachWinsOverThoseBelowAndIsNamedAsTheOrigin) {
    const Resolved resolved = resolve(
        {{parseIni("[Look]\nquality = low\nground error = 2\nhaze distance = 5\nsky = no", "world")},
         {parseIni("[Look]\nhaze distance = 6\nsky = no", "user"), *parseAssignment("look/Sky=on", {"--set"})}});
    EXPECT_EQ(originOf(resolved, "Terrain/lod factor"), "default");
    EXPECT_THAT(originOf(resolved, "Look/bloom"), HasSubstr("quality/low.cfg:"));
    EXPECT_EQ(originOf(resolved, "Look/ground error"), "world:3");
    EXPECT_EQ(originOf(resolved, "Look/haze distance"), "user:2");
    EXPECT_EQ(originOf(resolved, "Look/sky"), "--set");
    EXPECT_EQ(resolved.settings.look.groundError, 2);
    EXPECT_EQ(resolved.settings.look.hazeDistance, 6);
    EXPECT_TRUE(resolved.settings.look.sky);
    EXPECT_THAT(resolved.warnings, IsEmpty());
    EXPECT_THAT(resolved.errors, IsEmpty());
}

TEST(Layers, NoKeyTakesANumberThatIsNotFinite) {
    const Settings untouched = resolve({}).settings;
    for (const Setting& setting : schema()) {
        if (setting.accepted() == "some text" || setting.accepted() == "none, or a file") continue;
        const std::string section = '[' + std::string(setting.section) + ']';
        const std::string key(setting.key);
        for (const char* value : {"nan", "inf", "-inf", "1e999", ""}) {
            const Resolved resolved = resolveText(section + '\n' + key + " = " + value);
            EXPECT_THAT(resolved.errors, ElementsAre(HasSubstr("a.cfg:2: " + section + ' ' + key + " must be")));
            EXPECT_EQ(setting.value(resolved.settings), setting.value(untouched));
        }
    }
}

TEST(Layers, ARefusedValueLeavesTheLastGoodOne) {
    const Resolved resolved = resolveText("[Terrain]\nlod factor = 2\nlod factor = -1\ncomposite map resolution = 1e6");
    EXPECT_EQ(resolved.settings.terrain.lodFactor, 2);
    EXPECT_EQ(originOf(resolved, "Terrain/lod factor"), "a.cfg:2");
    EXPECT_THAT(resolved.errors,
                ElementsAre("a.cfg:3: [Terrain] lod factor must be a number above 0 and at most 32, got -1",
                            HasSubstr("from 1 to 8192")));
}

TEST(Layers, ValuesAreReadAsThePlayerMeantThem) {
    for (const char* value : {"yes", "True", "true # note", "ON", "1"}) {
        EXPECT_TRUE(resolveText(std::string("[terrain]\nDebug Chunks=") + value).settings.terrain.debugChunks) << value;
    }
    EXPECT_EQ(resolveText("[Terrain]\nlod factor = 0,5").settings.terrain.lodFactor, 0.5);
    EXPECT_THAT(resolveText("[Camera]\nviewing distance = 10,000").errors, ElementsAre(HasSubstr("ambiguous")));
    const Resolved repeated = resolveText("[Terrain]\nlod factor = 2\nlod factor = 3");
    EXPECT_EQ(repeated.settings.terrain.lodFactor, 3);
    EXPECT_THAT(repeated.warnings, ElementsAre(AllOf(HasSubstr("a.cfg:3"), HasSubstr("also set on line 2"))));
}

TEST(Layers, AnyIntegerIsAVertexLodMod) {
    const Resolved resolved = resolveText("[Terrain]\nvertex lod mod = 99999999999999999999999");
    EXPECT_THAT(resolved.errors, IsEmpty());
    EXPECT_EQ(resolved.settings.terrain.vertexLodMod, std::numeric_limits<int>::max());
}

TEST(Layers, DistancesOutOfOrderAreRefused) {
    const Resolved resolved = resolveText("[Camera]\nnear clip = 50\nviewing distance = 10");
    EXPECT_THAT(resolved.errors, ElementsAre(HasSubstr("a.cfg:2: [Camera] near clip must be below viewing distance")));
    EXPECT_LT(resolved.settings.camera.nearClip, resolved.settings.camera.viewingDistance);
    EXPECT_THAT(resolveText("[Fog]\nuse distant fog = true\ndistant land fog end = 9").errors,
                ElementsAre(HasSubstr("a.cfg:3: [Fog]")));
}

TEST(Layers, ANearMissGetsASuggestionAndTheGamesKeysGetNone) {
    for (const char* text : {"[Terrain]\nlod facter = 2", "[Terain]\nlod_factor = 2", "[Camera]\nlod factor = 2"}) {
        EXPECT_THAT(resolveText(text).warnings, ElementsAre(HasSubstr("did you mean [Terrain] lod factor?"))) << text;
    }
    EXPECT_THAT(resolveText("[Fog]\ndistant interior fog start = 0\ndistant underwater fog end = 1\nsky blending = 1\n"
                            "[Video]\nvsync mode = 1\nscreen = 0\n[Camera]\nfirst person field of view = 60\n"
                            "[Terrain]\nwater culling = true\n[Game]\nbest attack = true")
                    .warnings,
                IsEmpty());
}

TEST(Layers, AnAssignmentMustNameASetting) {
    EXPECT_EQ(errorOf([] { return parseAssignment("Game/best attack=1", {"--set"}); }),
              "--set: [Game] best attack is not a setting");
    EXPECT_FALSE(parseAssignment("lod factor=2", {"--set"}));
    EXPECT_FALSE(parseAssignment("Terrain/lod factor", {"--set"}));
}

TEST(Layers, RealPlayersFilesLoadInSilence) {
    SKIP_WITHOUT_REAL_DATA();
    for (const auto& [name, distance] : {std::pair{"player-a.cfg", 24576}, {"player-b-crlf.cfg", 81920}}) {
        const Resolved resolved = resolve({.user = {readIni(test::realData("settings") / name)}});
        EXPECT_THAT(resolved.errors, IsEmpty());
        EXPECT_THAT(resolved.warnings, IsEmpty());
        EXPECT_EQ(resolved.settings.camera.viewingDistance, distance);
    }
}

TEST(Schema, TheDefaultsFileReadsBackAsTheDefaults) {
    const Resolved resolved = resolveText(defaultsFile());
    EXPECT_THAT(resolved.errors, IsEmpty());
    for (const Setting& setting : schema()) {
        EXPECT_EQ(setting.value(resolved.settings), setting.value({})) << setting.name();
        EXPECT_THAT(originOf(resolved, setting.name()), HasSubstr("a.cfg:"));
    }
}

TEST(Schema, SaysWhatAChangeRebuilds) {
    const auto rebuiltBy = [](const std::string& text) {
        const Settings before = resolve({}).settings;
        const Settings after = resolve({.user = {parseIni(text, "settings.cfg")}}).settings;
        return std::pair(differIn(Rebuilds::Pages, before, after), differIn(Rebuilds::Source, before, after));
    };
    EXPECT_EQ(rebuiltBy("[Terrain]\nlod factor = 2"), std::pair(true, false));
    EXPECT_EQ(rebuiltBy("[Paging]\nmax texture size = 64"), std::pair(false, true));
    EXPECT_EQ(rebuiltBy("[Terrain]\nlod factor = 1\ndebug chunks = true"), std::pair(false, false));
}

TEST(Schema, TheCommittedFilesAreUpToDate) {
    const auto committed = [](const char* name) { return core::readFile(test::projectFolder() / name, 1 << 20); };
    EXPECT_EQ(committed("settings-default.cfg"), defaultsFile()) << "./dev run settings > settings-default.cfg";
    EXPECT_EQ(committed("docs/settings.md"), referencePage()) << "./dev run settings --markdown > docs/settings.md";
}

}  // namespace
}  // namespace farshore::settings
