#include <cstdlib>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <osgDB/ReadFile>
#include <sys/wait.h>
#include <unistd.h>

#include "components/core/files.hpp"
#include "tests/support/files.hpp"

namespace farshore {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs the real program through a shell, in a folder with a small world: a red slope that rises to the east.
class Command : public testing::Test {
protected:
    Command() {
        std::string grid = "ncols 33\nnrows 33\nxllcorner 0\nyllcorner 0\ncellsize 16\n";
        for (int sample = 0; sample < 33 * 33; ++sample) grid += fmt::format("{} ", 10 + 2 * (sample % 33));
        folder.write("slope.asc", grid);
        folder.write("w.farshore",
                     "[World]\nheights = slope.asc\nmetres per pixel = 16\n[Ground red]\ncolor = #ff0000\n"
                     "[Terrain]\ncomposite map resolution = 16\n[Camera]\nviewing distance = 2000\n");
    }

    Outcome shell(const std::string& line) const {
        const int status =
            std::system(fmt::format("cd '{0}' && export XDG_CONFIG_HOME='{0}' XDG_CACHE_HOME='{0}/cache' && "
                                    "unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER && "
                                    "farshore='{1}' && export farshore && ({2}) >out.txt 2>err.txt",
                                    folder.path().string(), FARSHORE_COMMAND, line)
                            .c_str());
        return {WEXITSTATUS(status), bytesOf("out.txt"), bytesOf("err.txt")};
    }

    Outcome run(const std::string& arguments) const { return shell("\"$farshore\" " + arguments); }

    json resultOf(const std::string& arguments) const {
        const Outcome outcome = run(arguments + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(outcome.out);
    }

    std::string bytesOf(const char* name) const { return core::readFile(folder.path() / name, 1 << 24); }
    bool exists(const char* name) const { return std::filesystem::exists(folder.path() / name); }
    osg::ref_ptr<osg::Image> picture(const char* name) const { return osgDB::readRefImageFile(folder.path() / name); }

    test::TempFolder folder;
};

bool isRed(const osg::Vec4& color) {
    return color.r() > 0.2F && color.r() > 2 * color.b();
}

TEST_F(Command, EveryCommandHasHelpWithExamples) {
    const std::string overview = run("--help").out;
    for (const std::string name : {"view", "shot", "bench", "info", "check", "new", "settings", "shader"}) {
        EXPECT_THAT(overview, HasSubstr("  " + name));
        const Outcome help = run(name + " --help");
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, HasSubstr("Examples:\n  farshore " + name));
    }
}

TEST_F(Command, TheShadersThatItWritesDrawAsTheDefaultsDoAndNoFileIsOverwritten) {
    const std::string shot = "shot w.farshore --size 48x32 --set Look/quality=low ";
    ASSERT_EQ(run(shot + "-o default.png").status, 0);
    for (const char* slot : {"terrain", "objects", "water"}) {
        ASSERT_EQ(run(fmt::format("shader {0} -o {0}.glsl", slot)).status, 0);
    }
    const Outcome own = run(shot +
                            "-o own.png --set 'Look/terrain shader=terrain.glsl' "
                            "--set 'Look/object shader=objects.glsl' --set 'Look/water shader=water.glsl'");
    EXPECT_THAT(own.err, testing::Not(HasSubstr("glsl")));
    EXPECT_EQ(bytesOf("own.png"), bytesOf("default.png"));

    folder.write("terrain.glsl", "mine");
    EXPECT_EQ(run("shader terrain -o terrain.glsl").status, 1);
    EXPECT_EQ(bytesOf("terrain.glsl"), "mine");
}

TEST_F(Command, TheGalleryShowsBothLooksAtFourHoursAndTheFourTiers) {
    std::filesystem::rename(folder.path() / "w.farshore", folder.path() / "<w>.farshore");
    const Outcome outcome = shell(SCRIPTS
                                  "/make_gallery.py made --world '<w>.farshore' --size 16x12 --farshore \"$farshore\" "
                                  "--set 'Shadows/enable shadows=false'");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::string page = bytesOf("made/index.html");
    EXPECT_THAT(page, HasSubstr("&lt;w&gt;.farshore"));
    int pictures = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder.path() / "made")) {
        pictures += page.find("src=\"" + file.path().filename().string()) != std::string::npos ? 1 : 0;
    }
    EXPECT_EQ(pictures, 12);
    EXPECT_NE(bytesOf("made/exact-at-noon.png"), bytesOf("made/modern-at-noon.png"));
    EXPECT_NE(bytesOf("made/exact-at-noon.png"), bytesOf("made/exact-at-night.png"));
}

TEST_F(Command, BadUsageExitsWith2AndBadInputWith1) {
    folder.write("bad.cfg", "[Terrain]\nlod factor = -1\n");
    folder.write("bad.csv", "t,x,y,z,look_x,look_y,look_z\n0,0,0,high,0,1,0\n");
    folder.write("text.tif", "not a raster");
    const struct {
        const char* arguments;
        int status;
        const char* message;
    } cases[] = {
        {"shoot demo", 2, "did you mean \"shot\""},
        {"info", 2, "needs a WORLD"},
        {"info demo demo", 2, "unexpected"},
        {"info demo --jsno", 2, "did you mean \"--json\""},
        {"info demo --at 1", 2, "--at must be X,Y"},
        {"info demo --at 1,nan", 2, "--at must be X,Y"},
        {"info demo --at 1,2 --at-lonlat 1,2", 2, "not both"},
        {"info demo --set lod", 2, "Section/key=value"},
        {"shot demo", 2, "-o picture.png"},
        {"shot demo -o a.jpg", 2, ".png"},
        {"shot demo -o a.png --size 0x10", 2, "--size"},
        {"shot demo -o a.png --hour 25", 2, "from 0 to 24"},
        {"shot demo -o a.png --eye 1,2,3 --look-at 1,2,3", 2, "must differ"},
        {"shader sky", 2, "terrain or objects or water"},
        {"bench demo --frames 0", 2, "--frames"},
        {"bench demo --sweep 'Terrain/lod factor'", 2, "Section/key=A,B"},
        {"bench demo --sweep 'Terrain/lod factor=1'", 2, "2 to 8 values"},
        {"bench demo --sweep 'Terrain/lod factor=1,,2'", 2, "Section/key=A,B"},
        {"bench demo --sweep 'Video/resolution x=64,96'", 2, "one size"},
        {"bench demo --poses 2", 2, "goes with --sweep"},
        {"bench demo --sweep 'Terrain/lod facter=1,2'", 1, "did you mean [Terrain] lod factor?"},
        {"bench demo --sweep 'Terrain/lod factor=1,-2'", 1, "--sweep: [Terrain] lod factor must be"},
        {"bench demo --html absent/a.html", 1, "absent/a.html: cannot be written"},
        {"info absent.farshore", 1, "absent.farshore"},
        {"info text.tif", 1, "text.tif"},
        {"info Mod.ESP", 1, "open an openmw.cfg that has its folder in a data= line, and content=Mod.ESP"},
        {"info a.bsa", 1, "fallback-archive=a.bsa"},
        {"info a.nif", 1, "is a model, not a world; open an openmw.cfg"},
        {"info demo --at-lonlat 7,43", 1, "no georeference"},
        {"info demo --settings absent.cfg", 1, "absent.cfg"},
        {"info demo --set 'Terrain/lod facter=2'", 1, "did you mean [Terrain] lod factor?"},
        {"shot demo -o a.png --settings bad.cfg", 1, "bad.cfg:2: [Terrain] lod factor must be"},
        {"shot absent.farshore -o a.png --size 8x8", 1, "absent.farshore"},
        {"shot demo -o absent/a.png", 1, "absent/a.png: cannot be written"},
        {"bench demo --path bad.csv", 1, "bad.csv:2: column z"},
        {"new text.tif", 1, "text.tif"},
        {"view demo", 1, "no display"},
    };
    for (const auto& [arguments, status, message] : cases) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
    }
    EXPECT_FALSE(exists("a.png"));
    EXPECT_FALSE(exists("text.farshore"));
}

TEST_F(Command, ADriverWithNoOpenGlGetsAClearError) {
    const Outcome outcome = shell("SDL_VIDEODRIVER=dummy \"$farshore\" shot w.farshore -o a.png");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("OpenGL 4.3"));
}

TEST_F(Command, OsgsNoticesStayOutOfTheResult) {
    const Outcome outcome = shell("OSG_NOTIFY_LEVEL=INFO \"$farshore\" shot w.farshore -o a.png --size 8x8");
    EXPECT_THAT(outcome.err, HasSubstr("osgdb_png"));
    EXPECT_THAT(outcome.out, testing::Not(HasSubstr("osgdb_png")));
}

TEST_F(Command, InfoGivesTheHeightAtAPoint) {
    const json info = resultOf("info w.farshore --at -32,-48");
    EXPECT_NEAR(info.at("height"), 10 + 2 * 14, 0.01);
    EXPECT_EQ(info.at("position").at(1), -48);
    EXPECT_EQ(info.at("units_per_metre"), 1);
    EXPECT_NEAR(info.at("bounds").at("min").at(0), -260, 8);
    EXPECT_NEAR(info.at("bounds").at("max").at(2), 74, 2);
    EXPECT_GE(info.at("land_cells"), 16);
    EXPECT_EQ(info.at("objects"), 0);
    EXPECT_THAT(run("info w.farshore").out, HasSubstr("land cells"));
}

TEST_F(Command, InfoGivesTheDrawnHeightWhereItIsNotTheFiles) {
    std::string grid = "ncols 9\nnrows 9\nxllcorner 0\nyllcorner 0\ncellsize 100\n";
    for (int sample = 0; sample < 9 * 9; ++sample) grid += sample % 9 < 4 ? "0 " : "50 ";
    folder.write("coast.asc", grid);
    const json sea = resultOf("info coast.asc --at -300,0");
    EXPECT_EQ(sea.at("height"), 0);
    EXPECT_LT(sea.at("sea_bed"), 0);
    const json shore = resultOf("info coast.asc --at 0,0");
    EXPECT_EQ(shore.at("height"), 50);
    EXPECT_LT(shore.at("shore_height"), 50);
    EXPECT_FALSE(shore.contains("sea_bed"));
}

TEST_F(Command, InfoAgreesWithGdalAtSampleCentres) {
    SKIP_WITHOUT_REAL_DATA();
    const std::string tile = test::realData("dem/N43E007.hgt").string();
    for (const auto& [longitude, latitude] : {std::pair{7.25, 43.9}, {7.42, 43.75}, {7.8, 43.2}}) {
        const Outcome gdal =
            shell(fmt::format("gdallocationinfo -valonly -wgs84 '{}' {} {}", tile, longitude, latitude));
        const json info = resultOf(fmt::format("info '{}' --at-lonlat {},{}", tile, longitude, latitude));
        EXPECT_NEAR(info.at("height"), std::stod(gdal.out), 0.1);
    }
}

TEST_F(Command, CheckNamesTheLayerThatSetEachValue) {
    folder.write("farshore/settings.cfg", "[Terrain]\nlod factor = 3\n");
    folder.write("a.cfg", "[Terrain]\ndebug chunks = yes\nvertex lod mod = 1\n");
    folder.write("b.cfg", "[Terrain]\nvertex lod mod = 2\n");
    EXPECT_EQ(resultOf("check").at("settings").at("Terrain/lod factor").at("value"), 3);

    const json settings =
        resultOf("check w.farshore --set Look/sky=no --settings a.cfg --settings b.cfg").at("settings");
    const auto entry = [](const json& value, const char* origin) { return json{{"value", value}, {"origin", origin}}; };
    EXPECT_EQ(settings.at("Terrain/lod factor"), entry(1, "default"));
    EXPECT_EQ(settings.at("Camera/viewing distance"), entry(2000, "w.farshore:9"));
    EXPECT_EQ(settings.at("Terrain/debug chunks"), entry(true, "a.cfg:2"));
    EXPECT_EQ(settings.at("Terrain/vertex lod mod"), entry(2, "b.cfg:2"));
    EXPECT_EQ(settings.at("Look/sky"), entry(false, "--set"));
}

TEST_F(Command, WaterInisLieOverTheirWorldOrThePlayerAndUnderSet) {
    folder.write("sea.farshore",
                 "[World]\nheights = procedural\nmap ini = map.ini\nwater ini = base.ini\n[Water]\nspecks = 1\n");
    folder.write("base.ini", "WaterTransparency\nShaderWaterSparkle 2\nIsWater No\nEnd");
    folder.write("map.ini", "WaterTransparency\nIsWater Yes\nShaderWaterWaveShading 2\nEnd");
    folder.write("a.cfg", "[Water]\nwave shading = 3\nopacity = 0.1\n");
    folder.write("mine.ini", "WaterTransparency\nShaderWaterOpacity 0.2\nShaderWaterReflection 1\nEnd");
    const json settings =
        resultOf("check sea.farshore --set 'Water/sky reflection=2' --water-ini mine.ini --settings a.cfg")
            .at("settings");
    for (const auto& [key, origin] : {std::pair{"Water/specks", "base.ini:2"},
                                      {"Water/is water", "map.ini:2"},
                                      {"Water/wave shading", "a.cfg:2"},
                                      {"Water/opacity", "mine.ini:2"},
                                      {"Water/sky reflection", "--set"}}) {
        EXPECT_EQ(settings.at(key).at("origin"), origin);
    }
}

TEST_F(Command, CheckReportsEveryFaultInItsJson) {
    folder.write("a.cfg", "[Terrain]\nlod factor = \xe9\nlod facter = 2\n");
    const Outcome outcome = run("check absent.farshore --settings a.cfg --settings absent.cfg --json");
    EXPECT_EQ(outcome.status, 1);
    const json report = json::parse(outcome.out);
    EXPECT_THAT(report.at("errors").dump(),
                AllOf(HasSubstr("a.cfg:2"), HasSubstr("absent.cfg"), HasSubstr("absent.far")));
    EXPECT_THAT(report.at("warnings").dump(), HasSubstr("a.cfg:3"));
}

TEST_F(Command, CheckReadsTheSkyboxAndTheShaders) {
    folder.write("sky.png", "not an image");
    folder.write("t.glsl", "\xff\xfe");
    const json report = resultOf("check --set Look/skybox=sky.png --set 'Look/terrain shader=t.glsl'");
    EXPECT_THAT(report.at("warnings").dump(), AllOf(HasSubstr("sky.png"), HasSubstr("t.glsl")));
}

TEST_F(Command, NewWritesAWorldThatOpensAndNeverOverwrites) {
    folder.write("worlds/old.farshore", "mine");
    ASSERT_EQ(run("new slope.asc -o worlds/new.farshore").status, 0);
    EXPECT_THAT(bytesOf("worlds/new.farshore"), HasSubstr("heights = ../slope.asc"));
    EXPECT_NEAR(resultOf("info worlds/new.farshore --at 0,0").at("height"), 42, 0.01);
    EXPECT_EQ(run("new slope.asc -o worlds/old.farshore").status, 1);
    EXPECT_EQ(bytesOf("worlds/old.farshore"), "mine");
    EXPECT_EQ(run("new slope.asc").status, 0);
    EXPECT_TRUE(exists("slope.farshore"));
    EXPECT_EQ(run("new slope.asc -o more/worlds/new.farshore").status, 0);
    EXPECT_THAT(bytesOf("more/worlds/new.farshore"), HasSubstr("heights = ../../slope.asc"));
}

TEST_F(Command, ShotHasTheSkyOnTopAndTheSamePixelsWithAnyWorkers) {
    const std::string shot = "shot w.farshore --size 61x40 --eye -100,-100,60 --look-at -100,0,50 ";
    const json counters = resultOf(shot + "-o a.png --set Paging/workers=1");
    for (const char* key :
         {"load_s", "chunks", "composite_maps", "composite_pieces", "terrain_vertices", "draw_calls", "triangles"}) {
        EXPECT_GT(counters.at(key), 0) << key;
    }
    EXPECT_EQ(counters.at("objects"), 0);
    EXPECT_EQ(counters.at("merged_objects"), 0);

    const auto image = picture("a.png");
    ASSERT_EQ(std::pair(image->s(), image->t()), std::pair(61, 40));
    EXPECT_TRUE(isRed(image->getColor(30, 0)));
    EXPECT_FALSE(isRed(image->getColor(30, 39)));
    ASSERT_EQ(run(shot + "-o b.png --set Paging/workers=4").status, 0);
    EXPECT_TRUE(bytesOf("a.png") == bytesOf("b.png"));
    ASSERT_EQ(run(shot + "-o c.png --hour 0").status, 0);
    EXPECT_LT(picture("c.png")->getColor(30, 0).r(), image->getColor(30, 0).r());
}

TEST_F(Command, ShotShowsTheGroundFromAnyKindOfPose) {
    for (const char* pose : {"", "--eye 0,0,300 --look-at 0,0,0", "--eye -50,-50,200", "--look-at 0,0,42"}) {
        const Outcome outcome = run(fmt::format("shot w.farshore -o a.png --size 32x24 {}", pose));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_TRUE(isRed(picture("a.png")->getColor(16, 12))) << pose;
    }
}

TEST_F(Command, WithNoArgumentsAndNoDisplayItWritesAPictureOfTheDemo) {
    folder.write("farshore/settings.cfg",
                 "[Video]\nresolution x = 48\nresolution y = 32\n[Terrain]\ncomposite map resolution = 16\n");
    const Outcome outcome = run("");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("farshore-demo.png"));
    EXPECT_EQ(picture("farshore-demo.png")->s(), 48);
}

TEST_F(Command, WithNoDisplayTheViewerSaysSoAndNothingElse) {
    const Outcome outcome = shell("unset XDG_RUNTIME_DIR && \"$farshore\" view w.farshore");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("error: there is no display[^\n]*\n"));
}

TEST_F(Command, BenchTimesEachFrameOfAFlight) {
    folder.write("f.csv", "t,x,y,z,look_x,look_y,look_z\n0,0,0,90,0,200,40\n0.1,0,1,90,0,200,40\n");
    const json bench = resultOf("bench w.farshore --path f.csv --size 32x24");
    EXPECT_EQ(bench.at("frames"), 6);
    EXPECT_NE(bench.at("renderer"), "");
    for (const char* key : {"frame_ms", "cull_ms", "draw_ms", "gpu_ms"}) {
        const json& spread = bench.at(key);
        EXPECT_TRUE(std::ranges::is_sorted(
            std::vector<double>{0, spread.at("p50"), spread.at("p99"), spread.at("p999"), spread.at("max")}));
    }
    for (const char* key : {"load_s", "draw_calls", "triangles", "peak_rss_mib"}) EXPECT_GT(bench.at(key), 0) << key;
    for (const char* key : {"late_frames", "unready_frames"}) EXPECT_LE(bench.at(key), 6) << key;
    EXPECT_TRUE(bench.at("gpu_mib").is_number());
    EXPECT_THAT(run("bench w.farshore --frames 3 --size 32x24").out, testing::ContainsRegex("frames +3\n"));
    EXPECT_FALSE(bench.contains("pass_ms"));
    const json passes = resultOf("bench w.farshore --frames 8 --size 32x24 --passes --unpaced").at("pass_ms");
    for (const char* pass : {"ground", "compose", "present"}) EXPECT_GE(passes.at(pass), 0) << pass;
}

TEST_F(Command, ASweepRefusesAValueThatClashesWithTheWorldBeforeItDraws) {
    folder.write("near.farshore", "[World]\nheights = procedural\n[Camera]\nnear clip = 50\n");
    const Outcome outcome = shell(
        "SDL_VIDEODRIVER=dummy \"$farshore\" bench near.farshore --sweep 'Camera/viewing distance=900,20' --html "
        "a.html");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("near clip must be below viewing distance"));
    EXPECT_FALSE(exists("a.html"));
}

TEST_F(Command, ASweepGivesEachValueItsOwnMemoryAndPictureError) {
    const std::string bench = "bench w.farshore --frames 2 --size 32x24 --set Look/quality=low ";
    const json maps = resultOf(bench + "--poses 0 --set 'Terrain/composite map level=-3' " +
                               "--sweep 'terrain/Composite Map Resolution=1024, 16'");
    EXPECT_EQ(maps.at("setting"), "Terrain/composite map resolution");
    EXPECT_EQ(maps.at("runs").at(1).at("value"), "16");
    EXPECT_LT(maps.at("runs").at(1).at("peak_rss_mib"), maps.at("runs").at(0).at("peak_rss_mib"));
    EXPECT_TRUE(maps.at("runs").at(0).at("picture_error").is_null());

    const json skies = resultOf(bench + "--poses 1 --sweep Look/sky=false,true").at("runs");
    EXPECT_LT(skies.at(1).at("picture_error"), 0.05);
    EXPECT_GT(skies.at(0).at("picture_error"), skies.at(1).at("picture_error"));
}

TEST_F(Command, ABrowserLaysOutTheBenchPageAndAWorldsNameStaysText) {
    folder.write(
        "<script>/<!--</script>{data}.farshore",
        fmt::format("[World]\nheights = {}/slope.asc\n[Ground red]\ncolor = #f00\n[Camera]\nviewing distance = 900\n",
                    folder.path().string()));
    const auto pageOf = [this](const std::string& options) {
        const Outcome outcome =
            run("bench '<script>/<!--</script>{data}.farshore' --frames 5 --size 32x24 "
                "--set Look/quality=low --html a.html " +
                options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.out, HasSubstr("load s"));
        return shell(fmt::format("chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
                                 "--disable-background-networking --disable-component-update {} "
                                 "--user-data-dir=browser --dump-dom \"file://$PWD/a.html\" | sed -n '/<header>/,$p'",
                                 geteuid() == 0 ? "--no-sandbox" : ""))
            .out;
    };
    const auto everyPage =
        AllOf(HasSubstr("<h1>&lt;script&gt;/&lt;!--&lt;/script&gt;{data}.farshore</h1>"),
              HasSubstr("<h2>Worst frames</h2>"), HasSubstr("<img src=\"data:image/jpeg;base64,/9j/"),
              HasSubstr("<td>low</td><td>--set</td>"), HasSubstr("<span>Compose</span>"), HasSubstr("<dt>GPU</dt>"),
              testing::ContainsRegex("class=\"trace\" d=\"M[0-9. ]+h0"));
    EXPECT_THAT(pageOf(""), everyPage);
    EXPECT_THAT(pageOf("--sweep 'Terrain/lod factor=0.5,1' --poses 1"),
                AllOf(everyPage, HasSubstr("<td>0.5</td><td>--sweep</td>"), HasSubstr("alt=\"The reference\"")));
}

}  // namespace
}  // namespace farshore
