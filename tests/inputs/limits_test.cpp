#include <fmt/core.h>

#include "tests/inputs/download.hpp"
#include "tests/support/memorycap.hpp"
#include "tests/tes3/writers.hpp"

namespace farshore::sources {
namespace {

using namespace tes3::write;
using testing::HasSubstr;

/// `pattern` again and again, with a count from 0 in place of any {}.
std::string repeated(int times, std::string_view pattern) {
    std::string text;
    for (int number = 0; number < times; ++number) text += fmt::format(fmt::runtime(pattern), number);
    return text;
}

/// Each refusal must come within 2 GiB.
class Limits : public Download {
protected:
    [[nodiscard]] std::string saidOfConfig(const std::string& lines) const {
        folder.write("a.esm", plugin({object("a", "a.nif"), cell(0, 0, reference(1, "a", {}))}));
        return saidOf(folder.write("openmw.cfg", "data=.\ncontent=a.esm\n" + lines));
    }

private:
    test::MemoryCap cap_;
};

TEST_F(Limits, OfOneValue) {
    EXPECT_THAT(saidOfWorld("[Terrain]\ncomposite map resolution = 1000000"),
                HasSubstr(":4: [Terrain] composite map resolution must be a whole number from 1 to 8192"));
    EXPECT_THAT(saidOfWorld("[Scatter s]\nmodels = a\nper hectare = 1e12"), HasSubstr("from 0 to 100000"));
}

TEST_F(Limits, OfValuesThatMultiply) {
    EXPECT_THAT(saidOfWorld("texture size = 4096\n" + repeated(17, "[Ground {}]\ncolor = #808080\n")),
                HasSubstr(":3: [World] texture size must be smaller for 17 layers"));
    EXPECT_THAT(saidOfWorld(repeated(11, "[Scatter {}]\nmodels = a\nper hectare = 100000\n")),
                HasSubstr("objects a hectare in all; the limit is 1000000"));
    const std::string plain = "cell size = 65536\n[Ground g]\ncolor = #808080\n";
    EXPECT_EQ(saidOfWorld(plain), "");
    // An eighth of 16 km, squared, is 400 hectares.
    EXPECT_THAT(saidOfWorld(plain + "[Scatter s]\nmodels = a\nper hectare = 10000"),
                HasSubstr(":3: [World] cell size must be at most 16000"));
}

TEST_F(Limits, OfAWorldFilesCounts) {
    EXPECT_THAT(saidOfWorld(std::string(1 << 20, '#')), HasSubstr("the limit is 1048576"));
    EXPECT_THAT(saidOfWorld(repeated(4096, "[Lake {}]\n")), HasSubstr("the limit is 4096 sections"));
    EXPECT_THAT(saidOfWorld(repeated(1025, "[Ground {}]\ncolor = #808080\n")), HasSubstr("limit of 1024 layers"));
    EXPECT_THAT(saidOfWorld(repeated(257, "[Scatter {}]\nmodels = a\n")), HasSubstr("limit of 256 scatters"));
    folder.write("t.csv", "model,x,y\n" + std::string(20'000'001, '\n'));
    EXPECT_THAT(saidOfWorld("[Objects o]\nplacements = t.csv"), HasSubstr("the limit of 20000000 placements"));
}

TEST_F(Limits, OfARastersHeader) {
    EXPECT_THAT(saidOf(folder.write("a.asc", "ncols 900000\nnrows 900000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2")),
                HasSubstr("a.asc: is cut short"));
    EXPECT_THAT(saidOf(folder.write("a.pgm", "P5\n900000 900000\n65535\nabcd")), HasSubstr("cut short"));
}

TEST_F(Limits, OfVrtsThatUnfold) {
    std::string inner = "hill.asc";
    for (int level = 0; level < 7; ++level) {
        const std::string source =
            R"(<SimpleSource><SourceFilename relativeToVRT="1">)" + inner + "</SourceFilename></SimpleSource>";
        inner = fmt::format("{}.vrt", level);
        folder.write(inner, R"(<VRTDataset rasterXSize="2" rasterYSize="2"><VRTRasterBand dataType="Float32">)" +
                                repeated(100, source) + "</VRTRasterBand></VRTDataset>");
    }
    EXPECT_THAT(saidOf(folder.path() / inner), HasSubstr("the limit of 100000 sources"));
}

TEST_F(Limits, OfAModelsHeader) {
    EXPECT_THAT(saidOfModel("a.gltf", R"({"accessors": [{"count": 2147483648}]})"), HasSubstr("the limit is"));
    EXPECT_THAT(saidOfModel("b.gltf", R"({"accessors": [{"count": 9000000}], "meshes": [{"primitives": [)" +
                                          repeated(999, R"({{"attributes": {{"POSITION": 0}}}},)") + "{}]}]}"),
                HasSubstr("more than 12000000 vertices"));
    EXPECT_THAT(saidOfModel("c.gltf", R"({"buffers": [)" + repeated(99, R"({{"byteLength": 2e8}},)") + "{}]}"),
                HasSubstr("its buffers have"));
    EXPECT_THAT(saidOfModel("a.osg", "Geode { Geometry { VertexArray Vec3Array 2147483647 { 0 0 0 } } }"),
                HasSubstr("a list claims 2147483647 items"));
}

TEST_F(Limits, OfANif) {
    folder.write("meshes/a.nif", nif({node({0})}));
    EXPECT_THAT(saidOfConfig(""), HasSubstr("a.nif: has more than 256 nodes inside one another"));
    folder.write("meshes/a.nif", nif({}).replace(44, 4, bytes(1U << 31)));
    EXPECT_THAT(saidOfConfig(""), HasSubstr("262144"));
}

TEST_F(Limits, OfAnArchive) {
    folder.write("a.bsa", bytes(0x100, 0, 1U << 31));
    EXPECT_THAT(saidOfConfig("fallback-archive=a.bsa"), HasSubstr("claims 2147483648 files"));
    constexpr int count = 1000;
    const std::string directory = std::string(12 * count, '\0') + std::string(1000, 'a');
    folder.write("a.bsa",
                 bytes(0x100, static_cast<int>(directory.size()), count) + directory + std::string(8 * count, 0));
    EXPECT_THAT(saidOfConfig("fallback-archive=a.bsa"), HasSubstr("names overlap"));
}

TEST_F(Limits, OfAModList) {
    EXPECT_THAT(saidOfConfig(std::string(100'000, '\n')), HasSubstr(":100001: the limit is 100000 lines"));
    EXPECT_THAT(saidOfConfig(repeated(65, "config={}\n")), HasSubstr(":67: the limit is 64 config= lines"));
    EXPECT_THAT(saidOfConfig(repeated(16'384, "data=.\n")), HasSubstr("the limit is 16384 data= lines"));
}

}  // namespace
}  // namespace farshore::sources
