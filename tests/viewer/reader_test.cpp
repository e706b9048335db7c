#include "apps/farshore/viewer/reader.hpp"

#include "apps/farshore/inputs.hpp"
#include "tests/viewer/fixture.hpp"

namespace farshore::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const settings::Setting& lodFactor = *settings::findSetting("Terrain", "lod factor");

class Rereading : public test::InFolder {
protected:
    void start(std::vector<std::string> words = {}) {
        words.insert(words.begin(), {"w.farshore", "--settings", "s.cfg"});
        reader.emplace(Arguments(words, withSettingsOptions({}), {}), warnings.log);
        first = reader->openFirst().source;
    }

    const settings::Settings& afterSaving(const std::string& name, std::string_view bytes) {
        EXPECT_THAT(reader->files(), testing::Contains(name));
        save(name, bytes);
        reader->noteSave(name);
        return reader->read().world.settings.settings;
    }

    double lodFactorWith(const Edits& edits) {
        reader->setEdits(edits);
        return reader->read().world.settings.settings.terrain.lodFactor;
    }

    [[nodiscard]] const std::vector<std::string>& errors() const { return reader->latest().errors; }
    [[nodiscard]] bool hasFirstSource() const { return reader->latest().world.source == first; }

    test::Warnings warnings;
    std::optional<Reader> reader;
    std::shared_ptr<const world::WorldSource> first;
};

TEST_F(Rereading, ASaveWhileTheWorldWasLoadingIsNotMissed) {
    start();
    reader->noteMissedSaves();
    EXPECT_EQ(reader->read().world.source, first);
    save("w.farshore", worldFile("#0000ff"));
    std::filesystem::last_write_time("w.farshore", std::filesystem::file_time_type::clock::now());
    reader->noteMissedSaves();
    EXPECT_NE(reader->read().world.source, first);
}

TEST_F(Rereading, AFileThatDidNotExistIsReadOnceItDoes) {
    start();
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("s.cfg does not exist yet")));
    EXPECT_EQ(afterSaving("s.cfg", "[Terrain]\nlod factor = 2\n").terrain.lodFactor, 2);
    EXPECT_TRUE(hasFirstSource());
}

TEST_F(Rereading, AFileWithAnErrorChangesNothingUntilItIsMended) {
    save("s.cfg", "[Terrain]\nlod factor = 2\n");
    start();
    for (const char* fault : {"lod factor = nan", "[Oops"}) {
        const settings::Settings& now = afterSaving("s.cfg", fmt::format("[Terrain]\nobject paging = no\n{}\n", fault));
        EXPECT_EQ(now.terrain.lodFactor, 2);
        EXPECT_TRUE(now.terrain.objectPaging);
        EXPECT_THAT(errors(), ElementsAre(HasSubstr("s.cfg:3:")));
    }
    EXPECT_EQ(afterSaving("s.cfg", "").terrain.lodFactor, 1);
    EXPECT_THAT(errors(), IsEmpty());
}

TEST_F(Rereading, ALookFileIsFollowedEvenIfItStartsWithAnError) {
    start();
    save("dusk.cfg", "[Look]\nexposure = bright\n");
    EXPECT_EQ(afterSaving("s.cfg", "[Look]\nlook = dusk.cfg\n").look.look.path, "exact");
    EXPECT_THAT(errors(), ElementsAre(HasSubstr("dusk.cfg:2:")));
    EXPECT_EQ(afterSaving("dusk.cfg", "[Look]\nexposure = 2\n").look.exposure, 2);
}

TEST_F(Rereading, WaterFilesOfTheWorldAndOfTheUserKeepTheirLayersAndTheSource) {
    const auto waterIni = [](const char* keys) { return fmt::format("WaterTransparency\n{}\nEnd\n", keys); };
    save("w.farshore", worldFile("#00ff00", "map ini = map.ini"));
    save("map.ini", waterIni(""));
    save("Water.ini", waterIni(""));
    start({"--water-ini", "Water.ini"});
    EXPECT_EQ(afterSaving("map.ini", waterIni("TransparentWaterMinOpacity = 0.25")).water.minOpacity, 0.25);
    EXPECT_EQ(afterSaving("Water.ini", waterIni("TransparentWaterMinOpacity = 0.5")).water.minOpacity, 0.5);
    EXPECT_EQ(afterSaving("map.ini", waterIni("TransparentWaterMinOpacity = 0.75")).water.minOpacity, 0.5);
    EXPECT_TRUE(hasFirstSource());
}

TEST_F(Rereading, ASettingThatTheSourceReadsOpensTheWorldAgain) {
    start();
    EXPECT_EQ(afterSaving("s.cfg", "[Paging]\nmax texture size = 64\n").paging.maxTextureSize, 64);
    EXPECT_FALSE(hasFirstSource());
}

TEST_F(Rereading, ABrokenWorldFileKeepsTheOldWorldAndSettingsStillApply) {
    start();
    afterSaving("w.farshore", worldFile("greenish"));
    EXPECT_EQ(afterSaving("s.cfg", "[Terrain]\nlod factor = 2\n").terrain.lodFactor, 2);
    EXPECT_THAT(errors(), ElementsAre(HasSubstr("w.farshore:7:")));
    EXPECT_TRUE(hasFirstSource());
    afterSaving("w.farshore", worldFile("#0000ff"));
    EXPECT_THAT(errors(), IsEmpty());
    EXPECT_FALSE(hasFirstSource());
}

TEST_F(Rereading, AnEditWinsOverTheCommandLineAlsoOnceItIsSaved) {
    start({"--set", "Terrain/lod factor=3"});
    Edits edits = reader->edits();
    edits.set(lodFactor, " 0,5 ");
    EXPECT_EQ(lodFactorWith(edits), 0.5);
    edits.save();
    EXPECT_EQ(bytesOf("s.cfg"), "[Terrain]\nlod factor = 0.5\n");
    EXPECT_EQ(lodFactorWith(edits), 0.5);
    edits.reset(lodFactor);
    EXPECT_EQ(lodFactorWith(edits), 1);
    edits.undo(lodFactor);
    EXPECT_EQ(lodFactorWith(edits), 0.5);
}

TEST_F(Rereading, AnEditedPathMeansTheSameFileOnceItIsSavedElsewhere) {
    save("dusk.cfg", "[Look]\nexposure = 2\n");
    start({"--settings", "mine/s.cfg"});
    Edits edits = reader->edits();
    edits.set(*settings::findSetting("Look", "look"), "dusk.cfg");
    edits.save();
    EXPECT_EQ(reader->read().world.settings.settings.look.exposure, 2);
    EXPECT_THAT(test::errorOf([&] { edits.set(lodFactor, "-1"); }), HasSubstr("lod factor must be"));
    EXPECT_THAT(edits.unsaved(), IsEmpty());
}

}  // namespace
}  // namespace farshore::app
