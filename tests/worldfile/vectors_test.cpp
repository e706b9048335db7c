#include <fmt/core.h>

#include "components/sources/open.hpp"
#include "components/world/waters.hpp"
#include "tests/worldfile/fixture.hpp"

namespace farshore::sources::worldfile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string square(double x, double y, double side) {
    return fmt::format("[[{0},{1}],[{2},{1}],[{2},{3}],[{0},{3}],[{0},{1}]]", x, y, x + side, y + side);
}

std::string feature(const std::string& type, const std::string& coordinates) {
    return R"({"type":"Feature","properties":{},"geometry":{"type":")" + type + R"(","coordinates":[)" + coordinates +
           "]}}";
}

std::string collection(const std::string& features, const std::string& crs = "") {
    const std::string member = crs.empty() ? "" : R"("crs":{"type":"name","properties":{"name":")" + crs + "\"}},";
    return R"({"type":"FeatureCollection",)" + member + R"("features":[)" + features + "]}";
}

class Vectors : public WorldTest {
protected:
    /// 6 km of UTM zone 31, round 3 degrees east on the equator.
    void openOnGlobe(const std::string& lake) {
        folder.write("h.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n40 40\n40 40\n");
        folder.write("h.vrt", R"(<VRTDataset rasterXSize="2" rasterYSize="2"><SRS>EPSG:32631</SRS>
            <GeoTransform>497000,3000,0,3000,0,-3000</GeoTransform><VRTRasterBand dataType="Float32"><SimpleSource>
            <SourceFilename relativeToVRT="1">h.asc</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)");
        folder.write("a.geojson", lake);
        opened = openWorld(folder.write("w.farshore", "[World]\nheights = h.vrt\n[Lake a]\noutline = a.geojson"), {},
                           warnings.log);
    }

    void expectFirstCorner(double x, double y) const {
        const osg::Vec2d corner = opened.source->info().lakes.at(0).outline.at(0).at(0);
        EXPECT_NEAR(corner.x(), x, 0.05);
        EXPECT_NEAR(corner.y(), y, 0.05);
    }

    std::string errorOfLake(const std::string& name, const std::string& text) {
        folder.write(name, text);
        return test::errorOf([&] {
            open("[Lake a]\noutline = " + name);
            return 0;
        });
    }
};

TEST_F(Vectors, EachPolygonIsALakeWithItsHolesAndItsOwnLevel) {
    land->height = [](double x, double) { return x < 500 ? 100 : 200; };
    folder.write(
        "a.geojson",
        collection(feature("Polygon", square(0, 0, 300) + ',' + square(100, 100, 100)) + ',' + feature("Point", "5,5") +
                   ',' + feature("MultiPolygon", '[' + square(1000, 0, 50) + "],[" + square(5e4, 0, 50) + ']')));
    open("[Lake a]\noutline = a.geojson");
    EXPECT_EQ(opened.source->info().lakes.size(), 2);
    const world::Waters waters(opened.source->info());
    EXPECT_EQ(waters.at({50, 50}).value().level, 100);
    EXPECT_EQ(waters.at({150, 150}).value().kind, world::StillWater::Kind::Sea);
    EXPECT_EQ(waters.at({1025, 25}).value().level, 200);
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Vectors, LinesThatMeetEndToStartAreOneRiver) {
    folder.write("a.geojson", collection(feature("MultiLineString", "[[100,0,80],[200,0,70]],[[0,0,90],[100,0,80]]") +
                                         ',' + feature("LineString", "[0,500,0],[100,500,0]")));
    open("[River a]\nline = a.geojson");
    const std::vector<world::River>& rivers = opened.source->info().rivers;
    ASSERT_EQ(rivers.size(), 2);
    EXPECT_EQ(rivers[0].line.front(), osg::Vec3d(0, 0, 90));
    EXPECT_EQ(rivers[0].line.back(), osg::Vec3d(200, 0, 70));
    EXPECT_EQ(rivers[1].line.front().z(), 99.5);
}

TEST_F(Vectors, AClosedLineIsAnOutline) {
    EXPECT_EQ(errorOfLake("a.csv", "id,WKT\n1,\"LINESTRING (10 20,90 20,90 70,10 20)\"\n"), "no error");
    expectFirstCorner(10, 20);
}

TEST_F(Vectors, CoordinatesAreReprojected) {
    // A degree on the equator is 111,319.5 m east and 110,574.3 m north.
    openOnGlobe(collection(feature("Polygon", square(3.01, 0.01, 0.002))));
    expectFirstCorner(1113.195, 1105.743);
    // Web Mercator is a sphere of the equator's radius.
    openOnGlobe(collection(feature("Polygon", square(3.01 * 111319.4908, 1113.195, 200)), "EPSG:3857"));
    expectFirstCorner(1113.195, 1105.743);
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Vectors, NumbersThatAreNotDegreesAreReadAsWhatFits) {
    openOnGlobe(collection(feature("Polygon", square(501000, 500, 200))));
    expectFirstCorner(1000 / 0.9996, 500 / 0.9996);
    openOnGlobe(collection(feature("Polygon", square(-700, 500, 200))));
    expectFirstCorner(-700, 500);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("the raster's own coordinates"), HasSubstr("read as metres")));
    EXPECT_THAT(test::errorOf([&] {
                    openOnGlobe(collection(feature("Polygon", square(0.01, 3.01, 0.002))));
                    return 0;
                }),
                HasSubstr("longitude comes before latitude"));
}

TEST_F(Vectors, FaultsNameTheFileAndTheCause) {
    EXPECT_THAT(errorOfLake("a.geojson", collection(feature("Polygon", square(7.2, 43.7, 0.01)))),
                testing::ContainsRegex("w:6: .Lake a. outline: .*a.geojson: .*no georeference"));
    EXPECT_THAT(errorOfLake("b.geojson", collection(feature("Point", "1,2"))), HasSubstr("holds no polygon"));
    const std::string whole = collection(feature("Polygon", square(0, 0, 50)));
    for (std::size_t size = 0; size < whole.size(); size += 7)
        EXPECT_THAT(errorOfLake("c.geojson", whole.substr(0, size)), HasSubstr("c.geojson: ")) << size;
}

TEST_F(Vectors, FormatsThatNameOtherFilesAreRefused) {
    folder.write("a.geojson", collection(feature("Polygon", square(0, 0, 50))));
    EXPECT_THAT(errorOfLake("a.vrt", R"(<OGRVRTDataSource><OGRVRTLayer name="a">
        <SrcDataSource relativeToVRT="1">a.geojson</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>)"),
                HasSubstr("is not a vector file in a format that we read"));
    EXPECT_THAT(test::errorOf([&] {
                    open("[Lake a]\noutline = /vsimem/a.geojson");
                    return 0;
                }),
                HasSubstr("is not the plain name of a local file"));
}

}  // namespace
}  // namespace farshore::sources::worldfile
