#include <fstream>
#include <map>

#include <fmt/core.h>

#include "tests/inputs/download.hpp"
#include "tests/support/listener.hpp"
#include "tests/tes3/writers.hpp"

namespace farshore::sources {
namespace {

namespace fs = std::filesystem;
using namespace tes3::write;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// Whatever a test opens, nothing calls the listener, and no plugin that fetches or runs things is loaded.
class Safety : public Download {
protected:
    void TearDown() override {
        EXPECT_FALSE(listener.called());
        std::ifstream libraries("/proc/self/maps");
        for (std::string line; std::getline(libraries, line);) {
            EXPECT_THAT(line, Not(ContainsRegex("osgdb_(curl|lua|python|tgz|zip|gdal|ogr)")));
        }
    }

    /// What GDAL or OSG would fetch, if it were given the name.
    [[nodiscard]] std::vector<std::string> remoteNames(const std::string& extension) const {
        const std::string url = listener.url + extension;
        return {url, "/vsicurl/" + url, url + ".curl"};
    }

    [[nodiscard]] std::map<fs::path, fs::file_time_type> files() const {
        std::map<fs::path, fs::file_time_type> times;
        for (const auto& file : fs::recursive_directory_iterator(folder.path())) times[file] = file.last_write_time();
        return times;
    }

    test::Listener listener;
};

TEST_F(Safety, NoKeyOfAWorldFileFetchesAUrl) {
    const std::pair<const char*, const char*> keys[] = {
        {"heights", ".tif"},
        {"water ini", ".ini"},
        {"[Ground g]\ntexture", ".png"},
        {"[Ground g]\ncolor = #808080\nnormal map", ".png"},
        {"[Ground f]\ncolor = #808080\n[Ground g]\ncolor = #808080\nmask", ".png"},
        {"[Scatter s]\nmodels", ".osgb"},
        {"[Objects o]\nplacements", ".csv"},
        {"[Lake l]\noutline", ".geojson"},
        {"[River r]\nline", ".geojson"},
        {"[Look]\nlook", ".cfg"},
        {"[Look]\nskybox", ".png"},
        {"[Water]\ntexture", ".png"},
    };
    for (const auto& [key, extension] : keys) {
        for (const std::string& name : remoteNames(extension)) {
            EXPECT_THAT(saidOfWorld(fmt::format("{} = {}", key, name)), HasSubstr("127.0.0.1")) << key;
        }
    }
}

TEST_F(Safety, NoNameInAModelFetchesAUrl) {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    for (const std::string& name : remoteNames(".png")) {
        folder.write("a.mtl", "newmtl m\nmap_Kd " + name);
        EXPECT_THAT(saidOfModel("a.obj", "mtllib a.mtl\nusemtl m\n" + triangle), HasSubstr("cannot be read"));
        EXPECT_THAT(saidOfModel("b.obj", "mtllib " + name + '\n' + triangle), HasSubstr("cannot be read"));
        EXPECT_THAT(saidOfModel("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": ")" +
                                              name + "\"}]}"),
                    HasSubstr("cannot be read"));
        EXPECT_THAT(saidOfModel("a.osg", "ProxyNode { FileNameList 1 { \"" + name + "\" } }"), HasSubstr("127.0.0.1"));
    }
}

TEST_F(Safety, NoCoordinateSystemIsFetched) {
    folder.write("a.vrt", R"(<VRTDataset rasterXSize="2" rasterYSize="2"><SRS>)" + listener.url +
                              R"(</SRS><GeoTransform>0,99,0,0,0,-99</GeoTransform><VRTRasterBand dataType="Float32"/>
                              </VRTDataset>)");
    folder.write("a.geojson", R"({"type": "FeatureCollection", "crs": {"type": "link", "properties": {"href": ")" +
                                  listener.url + R"("}}, "features": [{"type": "Feature", "geometry":
                                  {"type": "LineString", "coordinates": [[-50, 0], [50, 0]]}}]})");
    EXPECT_THAT(saidOfWorld("heights = a.vrt\n[River r]\nline = a.geojson"), Not(HasSubstr("cannot be")));
}

TEST_F(Safety, AScriptOrAnArchiveIsNeitherAModelNorATexture) {
    const fs::path trace = folder.path() / "ran";
    const std::string script = fmt::format("io.open('{}', 'w'):close()", trace.string());
    for (const std::string name : {"a.lua", "a.py", "a.tgz", "a.zip", "a.osg.gz", "a.obj.2.scale"}) {
        EXPECT_THAT(saidOfModel(name, script), HasSubstr(name + ": is not a model"));
        EXPECT_THAT(saidOfWorld("[Ground g]\ntexture = " + name), HasSubstr(name + ": is not a PNG"));
    }
    EXPECT_FALSE(fs::exists(trace));
}

TEST_F(Safety, AnArchiveIsNeverUnpackedAndANifsTextureIsOnlyAName) {
    folder.write("mod/a.bsa", archive({{"meshes\\a.nif", squareModel(1, listener.url + ".png")}, {"..\\out", "x"}}));
    folder.write("mod/a.esm", plugin({object("a", "a.nif"), cell(0, 0, reference(1, "a", {}))}));
    const fs::path config = folder.write("openmw.cfg", "data=mod\nfallback-archive=a.bsa\ncontent=a.esm");
    const auto before = files();
    EXPECT_THAT(saidOf(config), HasSubstr("a.png: is in no data folder or archive"));
    EXPECT_EQ(files(), before);
}

TEST_F(Safety, NothingIsWrittenBesideAWorld) {
    folder.write("a.vrt", R"(<VRTDataset rasterXSize="2" rasterYSize="2"><GeoTransform>0,99,0,0,0,-99</GeoTransform>
        <VRTRasterBand dataType="Float32"><SimpleSource><SourceFilename relativeToVRT="1">hill.asc</SourceFilename>
        </SimpleSource></VRTRasterBand></VRTDataset>)");
    folder.write("a.csv", "name,WKT\npond,\"POLYGON ((-50 -50, 50 -50, 0 50, -50 -50))\"");
    const fs::path world = folder.write("w.farshore", "[World]\nheights = a.vrt\n[Lake l]\noutline = a.csv");
    const auto before = files();
    EXPECT_EQ(saidOf(world), "");
    EXPECT_EQ(files(), before);
}

}  // namespace
}  // namespace farshore::sources
