#include <cmath>

#include "components/core/files.hpp"
#include "components/core/require.hpp"
#include "components/settings/layers.hpp"
#include "components/settings/waterini.hpp"
#include "components/settings/waterkeys.hpp"
#include "components/sources/assets/library.hpp"
#include "components/sources/tes3/config.hpp"
#include "components/sources/worldfile/placementtable.hpp"
#include "tests/fuzz/parsers.hpp"

namespace farshore::fuzz {
namespace {

using namespace sources;
using test::TempFolder;

std::string embedded(std::string_view name) {
    return std::string(core::embeddedFile(name).value());
}

/// Resolving reads every built-in layer several times, so only one file in a hundred gets that far.
void resolveSome(const settings::IniFile& file, std::string_view bytes) {
    if (std::hash<std::string_view>()(bytes) % 100 > 0) return;
    settings::requireInRange(settings::resolve({.user = {file}}).settings);
}

void readSettings(std::string_view bytes, const TempFolder&) {
    const settings::IniFile file = settings::parseIni(bytes, "settings.cfg");
    resolveSome(file, bytes);
    settings::Settings values;
    for (const settings::IniEntry& entry : file.entries) {
        const settings::Setting* setting = settings::findSetting(entry.section, entry.key);
        setting ? setting->assign(values, entry) : static_cast<void>(settings::notASetting(entry));
    }
}

std::vector<std::string> settingsSeeds() {
    std::vector<std::string> seeds{
        "\xef\xbb\xbf[terrain]\r\nLOD\tfactor = 0,5 # note\r\ndistant terrain = Yes\r\n[Game]\r\nname = \"a # b\""};
    for (const settings::Setting& setting : settings::schema()) {
        const std::string heading = '[' + std::string(setting.section) + "]\n";
        if (!seeds.back().starts_with(heading) || seeds.back().size() > 200) seeds.push_back(heading);
        seeds.back() += std::string(setting.key) + " = " + setting.text({}) + '\n';
    }
    return seeds;
}

void readWaterIni(std::string_view bytes, const TempFolder&) {
    const settings::IniFile file = settings::parseWaterIni(bytes, "Water.ini");
    resolveSome(file, bytes);
    settings::Settings values;
    settings::WaterKeys keys;
    for (const settings::IniEntry& entry : file.entries) {
        static_cast<void>(settings::strayWaterKey(entry));
        keys.assign(values, entry);
    }
}

std::vector<std::string> waterIniSeeds() {
    return {R"(WaterTransparency
  ShaderWaterDeepColor = R:10 G:60 B:90 A:255  ; a comment
  ShaderWaterSwellHeight = 5.0f
  ShaderWaterSwellScale 700
  ShaderWaterSwellSpeed = 30
  ShaderWaterClarity = 1
  TransparentWaterDepth = 3
  WaterAnimationFps = 30
  StandingWaterTexture = art\water.tga
  AdditiveBlending = No
End)",
            "Object Tank\r\n  Scale = 1\r\nEnd\r\nWaterSet EVENING\r\n  DiffuseColor = R:225 G:180 B:150\r\nEnd\r\n"};
}

void readWorldFile(std::string_view bytes, const TempFolder& scratch) {
    static_cast<void>(worldfile::describe(settings::parseIni(bytes, "w"), scratch.path() / "w.farshore", quiet()));
}

std::vector<std::string> worldFileSeeds() {
    return {embedded("worlds/defaults.farshore") + embedded("worlds/demo.farshore"), R"([World]
heights = "hills\north.png"
sea level = none
metres per pixel = 2
height range = 0 600
encoding = terrarium
cell size = 64
texture size = 256
eye = 1 2 3
look at = 4,5,6
[Ground grass]
color = #6b8e23
mask = grass.png
slope = 0 30
patches = 100 0.5
[Scatter pines]
models = a.glb, "b, c.glb"; builtin:pine
on = grass
scale = 0.8 1.3
seed = 7
[Objects village]
placements = village.csv
[Lake tarn]
outline = 0 0, 9 0, 9 9
[River var]
line = 0 0 9, 50 0 8
width = 30
[Terrain]
lod factor = 1.5)"};
}

void readPlacements(std::string_view bytes, const TempFolder& scratch) {
    worldfile::Models models(quiet(), 1);
    const worldfile::Description world{.placements = {{.table = {scratch.write("table.csv", bytes)}}}};
    for (const auto& group : worldfile::readPlacements(world, models, quiet()).groups) {
        for (const worldfile::Placement& row : group.rows)
            core::require(std::isfinite(row.point.length() + row.heading + row.scale), "an object is nowhere");
    }
}

std::vector<std::string> placementsSeeds() {
    return {"model,x,y,z,heading,pitch,roll,scale,team_color,sway,contact_foam\na.glb,1,2,3,4,5,6,7,#c03020,0.5,yes\n",
            "A title\r\nY (m);X;Model\r\n\r\n# note\r\n0,5;1,250;\"a \"\"b\"\";\nc.glb\"\r\n1;2;builtin:pine;;\r\n"};
}

void readOpenMwConfig(std::string_view bytes, const TempFolder& scratch) {
    scratch.write("more/openmw.cfg", "replace=content\nreplace=config\nconfig=..\ncontent=b.esp");
    static_cast<void>(tes3::readConfig(scratch.write("openmw.cfg", bytes)));
}

std::vector<std::string> openMwConfigSeeds() {
    return {"# Mods\ndata=\"a &\"b&\"\"\ndata-local=?userdata?data\nfallback-archive=a.bsa\ncontent=a.esm\n",
            "config=more\r\nencoding=win1251\r\ngroundcover=g.esp\r\ndata=?local?\\x\r\ncontent=a.omwscripts"};
}

/// The bytes are also its library of materials. It has no textures.
void readObj(std::string_view bytes, const TempFolder&) {
    struct Files : assets::FileAccess {
        [[nodiscard]] std::string read(const std::string& name) const override {
            return std::string(name.ends_with(".obj") || name.ends_with(".mtl") ? text : "");
        }
        [[nodiscard]] std::string resolve(const std::string& wanted, const std::string&) const override {
            return wanted.ends_with(".mtl") ? wanted : "none";
        }
        std::string_view text;
    };
    const auto files = std::make_shared<Files>();
    files->text = bytes;
    for (const world::Part& part : assets::Library(quiet(), {files}).read("a.obj").parts)
        core::require(part.material != nullptr, "a part has no material");
}

std::vector<std::string> objSeeds() {
    return {
        "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 0 0 2\nv 1,5 1 0\nv 2 2 0\nv 0 2 0\nvt 0 1\nvn 0 0 1\nusemtl a\n"
        "f 1/1/1 2//1 \\\n3/1 -2 -1 # note\nnewmtl a\nKd 1 0 0\nd 0.5\nmap_Kd -s 1 1 -clamp on a.png\nbump b.png"};
}

}  // namespace

std::vector<Parser> textParsers() {
    return {{"settings", readSettings, settingsSeeds()},          {"waterini", readWaterIni, waterIniSeeds()},
            {"worldfile", readWorldFile, worldFileSeeds()},       {"csv", readPlacements, placementsSeeds()},
            {"openmwcfg", readOpenMwConfig, openMwConfigSeeds()}, {"obj", readObj, objSeeds()}};
}

}  // namespace farshore::fuzz
