#include "components/core/files.hpp"

#include <cmath>
#include <numbers>

#include <cpl_conv.h>
#include <fmt/core.h>
#include <gdalwarper.h>
#include <sys/stat.h>

#include "tests/raster/rasters.hpp"
#include "tests/support/listener.hpp"

namespace farshore::sources::raster {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Terms = std::array<double, 6>;

constexpr double degree = std::numbers::pi / 180;

struct Place {
    const char* name;
    const char* crs;
    Terms placement;
};

class Placed : public Raster, public testing::WithParamInterface<Place> {};

TEST_P(Placed, SamplesLieWhereGdalHasThem) {
    const auto path = write({.placement = GetParam().placement, .crs = GetParam().crs});
    const Field field = open(path);
    expectAgreesWithGdal(path, *field);
    EXPECT_NEAR(field->at({0, 0}), 500 + 10 * 31.5, 0.01);
    EXPECT_THAT(warnings.lines, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(
    Raster, Placed,
    testing::Values(Place{"Degrees", "EPSG:4326", {7, 0.01, 0, 44, 0, -0.01}},
                    Place{"SouthUp", "EPSG:4326", {7, 0.01, 0, 43, 0, 0.01}},
                    Place{"Rotated", "EPSG:32611", {376000, 24, 18, 3807000, 18, -24}},
                    Place{"AnotherDatum", "EPSG:27700", {216000, 50, 0, 771000, 0, -50}},
                    Place{"NorthingFirst", "EPSG:2193", {1370000, 50, 0, 5170000, 0, -50}},
                    Place{"Grads", "EPSG:4807", {0, 0.01, 0, 52, 0, -0.01}},
                    Place{"Antimeridian", "EPSG:4326", {179.7, 0.01, 0, -16, 0, -0.01}},
                    Place{"LongitudesTo360", "EPSG:4326", {204, 0.01, 0, 20, 0, -0.01}},
                    Place{"MercatorAntimeridian", "EPSG:3857", {20030000, 300, 0, -1800000, 0, -300}},
                    Place{"UtmAntimeridian", "EPSG:32760", {815000, 300, 0, 8200000, 0, -300}},
                    Place{"SouthPole", "EPSG:3031", {-32000, 1000, 0, 32000, 0, -1000}},
                    Place{"NearNorthPole", "EPSG:4326", {10, 0.05, 0, 88, 0, -0.01}},
                    Place{"Continent", "EPSG:4326", {-10, 0.6, 0, 65, 0, -0.5}}),
    [](const auto& place) { return place.param.name; });

TEST_F(Raster, DegreesThatReachThePoleOpenWithAWarning) {
    for (const double step : {1.0 / 64, 360.0 / 64}) {
        const auto path = write({.placement = Terms{-180, step, 0, 90, 0, -1.0 / 64}, .crs = "EPSG:4326"});
        const Field field = open(path);
        expectAgreesWithGdal(path, *field);
        float height = 0;
        field->read({{0, 0}, 1, 1}, {&height, 1});
        EXPECT_NEAR(height, 500 + 10 * 31.5, 0.01);
    }
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("near a pole")));
}

TEST_F(Raster, MercatorAndFeetComeOutInTrueMetresWithNorthUp) {
    // At 60 degrees north a Mercator metre is half a metre, times the ellipsoid's 1.0025 from east to west.
    const Field mercator = open(write({.placement = Terms{-320, 10, 0, 8399738 + 320, 0, -10}, .crs = "EPSG:3857"}));
    EXPECT_NEAR(mercator->extent().area.size().x(), 320 * 1.0025, 0.1);
    const osg::Vec2d north = mercator->fromLonLat(0, 60.001).value();
    EXPECT_NEAR(north.x(), 0, 0.001);
    EXPECT_NEAR(north.y(), 111.412, 0.1);

    const Field feet = open(write({.placement = Terms{6561666, 100, 0, 1900000, 0, -100}, .crs = "EPSG:2229"}));
    EXPECT_NEAR(feet->extent().sampleSpacing, 30.48, 0.01);
}

TEST_F(Raster, AnotherPlanetKeepsItsOwnRadius) {
    const Field mars = open(write({.placement = Terms{0, 0.01, 0, 0.32, 0, -0.01}, .crs = "+proj=longlat +R=3396190"}));
    EXPECT_NEAR(mars->extent().sampleSpacing, 3396190 * 0.01 * degree, 0.01);
}

TEST_F(Raster, DegreesWithoutACoordinateSystemAreWgs84) {
    const Field field = open(write({.placement = Terms{-0.032, 0.001, 0, 0.032, 0, -0.001}}));
    EXPECT_NEAR(field->extent().sampleSpacing, 110.574, 0.01);
}

TEST_F(Raster, ScaleOffsetAndFeetApplyToHeights) {
    Recipe recipe{.value = [](int, int) { return 1000; },
                  .type = GDT_Int16,
                  .finish =
                      [](GDALRasterBandH band) {
                          GDALSetRasterScale(band, 0.5);
                          GDALSetRasterOffset(band, 100);
                          GDALSetRasterUnitType(band, "ft");
                      }};
    EXPECT_NEAR(open(write(recipe))->at({0, 0}), 600 * 0.3048, 0.001);
    recipe.finish = Recipe().finish;
    recipe.crs = "EPSG:32611+6360";
    EXPECT_NEAR(open(write(recipe))->at({0, 0}), 1000 * 1200.0 / 3937, 0.001);
}

TEST_F(Raster, ABareImageGetsAStatedScale) {
    const auto path = write(
        {.value = [](int, int y) { return y < 32 ? 65535 : 13107; }, .type = GDT_UInt16, .placement = {}}, "bare.png");
    const Field bare = open(path);
    EXPECT_THAT(warnings.lines,
                ElementsAre(AllOf(HasSubstr("metres per pixel = 4"), HasSubstr("height range = 0 400"))));
    EXPECT_EQ(bare->extent().area.size().x(), 256);
    EXPECT_NEAR(bare->at({0, 100}), 400, 0.001);
    EXPECT_EQ(bare->fromLonLat(0, 0), std::nullopt);

    const Field scaled = open(path, {.metresPerPixel = 10, .heightRange = HeightRange{100, 600}});
    EXPECT_EQ(warnings.lines.size(), 1);
    EXPECT_NEAR(scaled->at({0, -300}), 200, 0.001);
}

TEST_F(Raster, RealHeightsWithNoScaleGetPixelsThatKeepTheirSlopesNatural) {
    // Sea, and then ridges that rise and fall 70 m a pixel: 30 degrees at 120 m, and 49 at 60 m.
    const auto metres = [](int x, int) { return x < 50 ? 0 : 500 + 70 * std::abs(x % 8 - 4); };
    Recipe recipe{.value = [&](int x, int y) { return (metres(x, y) + 32768) * 256; }, .placement = {}, .colour = true};
    EXPECT_EQ(open(write(recipe, "a.png"), {.encoding = Encoding::Terrarium})->extent().sampleSpacing, 120);
    EXPECT_EQ(open(write({.value = metres, .placement = {}}))->extent().sampleSpacing, 128);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("metres per pixel = 120"), HasSubstr("metres per pixel = 128")));
    EXPECT_EQ(open(write({.width = 1, .placement = {}}))->extent().sampleSpacing, 4);
}

TEST_F(Raster, APaletteOfGreysIsLookedUpAndOneOfColoursIsRefused) {
    const auto withPalette = [this](const GDALColorEntry& second) {
        const auto finish = [&second](GDALRasterBandH band) {
            GDALColorTableH palette = GDALCreateColorTable(GPI_RGB);
            const GDALColorEntry white{255, 255, 255, 255};
            GDALSetColorEntry(palette, 0, &white);
            GDALSetColorEntry(palette, 1, &second);
            GDALSetRasterColorTable(band, palette);
            GDALDestroyColorTable(palette);
        };
        return write({.value = [](int x, int) { return x / 32; }, .type = GDT_Byte, .placement = {}, .finish = finish},
                     "indexed.png");
    };
    const Field field = open(withPalette({51, 51, 51, 255}));
    EXPECT_NEAR(field->at({-100, 0}), 400, 0.001);
    EXPECT_NEAR(field->at({100, 0}), 80, 0.001);
    EXPECT_THAT(refusal(withPalette({51, 0, 0, 255})), HasSubstr("has a palette of colours"));
}

TEST_F(Raster, OtherFormatsHoldTheSameHeights) {
    const std::unique_ptr<void, decltype(&GDALClose)> source(
        GDALOpen(write({.placement = Terms{5e5, 30, 0, 4e6, 0, -30}, .crs = "EPSG:32632"}).c_str(), GA_ReadOnly),
        GDALClose);
    for (const auto& [format, name] : {std::pair{"AAIGrid", "a.asc"},
                                       {"BAG", "b.bag"},
                                       {"EHdr", "c.bil"},
                                       {"GS7BG", "d.grd"},
                                       {"HFA", "e.img"},
                                       {"netCDF", "f.nc"},
                                       {"RRASTER", "h.grd"},
                                       {"SAGA", "i.sdat"},
                                       {"SIGDEM", "j.sigdem"},
                                       {"ZMap", "k.zmap"}}) {
        const auto path = folder.path() / name;
        GDALClose(
            GDALCreateCopy(GDALGetDriverByName(format), path.c_str(), source.get(), 0, nullptr, nullptr, nullptr));
        EXPECT_NEAR(open(path)->at({0, 0}), 500 + (3 + 7) * 31.5, 0.02) << format;
    }
}

TEST_F(Raster, PackedColoursAreRecognised) {
    const auto metres = [](int x, int y) { return 200 + 3.5 * x + 1.5 * y; };
    Recipe recipe{.value = [&](int x, int y) { return (metres(x, y) + 32768) * 256; }, .placement = {}, .colour = true};
    EXPECT_NEAR(open(write(recipe, "a.png"))->at(recipe.centreOf(10, 20)), metres(10, 20), 0.01);
    recipe.value = [&](int x, int y) { return (metres(x, y) + 10000) * 10; };
    EXPECT_NEAR(open(write(recipe, "b.png"))->at(recipe.centreOf(10, 20)), metres(10, 20), 0.01);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("encoding = terrarium"), HasSubstr("encoding = terrain-rgb")));

    recipe.value = [](int, int) { return 101230; };
    EXPECT_NEAR(open(write(recipe, "flat.png"), {.encoding = Encoding::TerrainRgb})->at({0, 0}), 123, 0.01);
}

TEST_F(Raster, GreySavedAsColourOpensButAPictureDoesNot) {
    Recipe recipe{.value = [](int, int) { return 0x333333; }, .placement = {}, .colour = true};
    EXPECT_NEAR(open(write(recipe, "grey.png"))->at({0, 0}), 80, 0.001);
    recipe.value = [](int x, int) { return 0x604020 + x * 0x010101; };
    EXPECT_THAT(refusal(write(recipe, "photo.png")),
                AllOf(HasSubstr("photo.png: "), HasSubstr("terrarium or terrain-rgb")));
    EXPECT_THAT(refusal(write({}), {.encoding = Encoding::Terrarium}), HasSubstr("no red, green and blue"));
}

TEST_F(Raster, HeaderlessSquaresAreLittleEndian) {
    std::string bytes;
    for (int sample = 0; sample < 33 * 33; ++sample) bytes += "\x34\x12";
    const RasterOptions options{.metresPerPixel = 2, .heightRange = HeightRange{0, 6553.5}};
    const Field field = open(folder.write("île & co.R16", bytes), options);
    EXPECT_NEAR(field->at({0, 0}), 0x1234 / 10.0, 0.001);
    EXPECT_EQ(field->extent().area.size().x(), 66);
    EXPECT_THAT(refusal(folder.write("short.raw", bytes.substr(2))), HasSubstr("not a square"));
}

TEST_F(Raster, AZippedSrtmTileOpens) {
    const auto zip = folder.path() / "N10E020.hgt.zip";
    const std::string bytes(1201 * 1201 * 2, '\x01');
    VSILFILE* file = VSIFOpenL(fmt::format("/vsizip/{}/N10E020.hgt", zip.string()).c_str(), "wb");
    ASSERT_EQ(VSIFWriteL(bytes.data(), bytes.size(), 1, file), 1);
    ASSERT_EQ(VSIFCloseL(file), 0);
    const Field field = open(zip);
    EXPECT_EQ(field->at(field->fromLonLat(20.2, 10.7).value()), 257);
}

TEST_F(Raster, AVoidInAFolderOfSrtmTilesIsFilled) {
    std::string bytes(1201 * 1201 * 2, '\x01');
    folder.write("tiles/N10E020.hgt", bytes);
    folder.write("tiles/N10E021.hgt", bytes.replace((600 * 1201 + 600) * 2, 2, {"\x80\x00", 2}));
    const Field field = open(folder.path() / "tiles");
    for (const double longitude : {20.5, 21.0, 21.5})
        EXPECT_EQ(field->at(field->fromLonLat(longitude, 10.5).value()), 257);
}

TEST_F(Raster, AFolderOfTilesIsOneRasterAndAMissingTileIsSea) {
    for (const auto& [column, row] : {std::pair(0, 0), {1, 0}, {0, 1}}) {
        write({.value = [x0 = column * 64](int x, int) { return 20 + (x0 + x) / 10.0; },
               .placement = Terms{column * 1920.0, 30, 0, row * -1920.0, 0, -30}},
              fmt::format("tiles/{}_{}.tif", column, row));
    }
    folder.write("tiles/readme.txt", "Three tiles.");
    const Field field = open(folder.path() / "tiles");
    EXPECT_NEAR(field->at({0, 1000}), 26.35, 0.001);
    EXPECT_LT(field->at({1500, -1500}), 0);

    folder.write("tiles/broken.tif", "II*");
    EXPECT_THAT(refusal(folder.path() / "tiles"), HasSubstr("broken.tif: "));
}

TEST_F(Raster, BadFilesAreNamedWithTheCauseAndGdalStaysSilent) {
    const std::string tiff = core::readFile(write({}), 1 << 20);
    const std::string png = core::readFile(write({.type = GDT_UInt16, .placement = {}}, "whole.png"), 1 << 20);
    std::filesystem::create_directory(folder.path() / "nothing");
    ASSERT_EQ(mkfifo((folder.path() / "pipe.tif").c_str(), 0600), 0);
    testing::internal::CaptureStderr();
    EXPECT_THAT(refusal(folder.path() / "absent.tif"), HasSubstr("absent.tif: no such file"));
    EXPECT_THAT(refusal(folder.path() / "absent.r16"), HasSubstr("absent.r16: no such file"));
    EXPECT_THAT(refusal(folder.path() / "nothing"), HasSubstr("nothing: holds no rasters"));
    EXPECT_THAT(refusal(folder.path() / "pipe.tif"), HasSubstr("pipe.tif: is not a regular file"));
    EXPECT_THAT(refusal(folder.write("empty.tif", "")), HasSubstr("empty.tif: is empty"));
    EXPECT_THAT(refusal(folder.write("text.tif", "Dear reader")), HasSubstr("text.tif: is not a raster"));
    EXPECT_THAT(refusal(folder.write("N10E020.hgt", tiff.substr(8))),
                AllOf(HasSubstr("N10E020.hgt: "), HasSubstr("cut short")));
    EXPECT_THAT(refusal(folder.write("alps.hgt", std::string(2'884'802, '\1'))), HasSubstr("named for its corner"));
    EXPECT_THAT(refusal(folder.write("alps.zip", "PK\3\4")), HasSubstr("unpack it"));
    EXPECT_THAT(refusal(folder.write("half.tif", tiff.substr(0, tiff.size() / 2))), HasSubstr("half.tif: is damaged"));
    EXPECT_THAT(refusal(folder.write("half.png", png.substr(0, png.size() / 2))), HasSubstr("half.png: is damaged"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Raster, SizesPastTheLimitsAreRefused) {
    const auto vast = folder.write(
        "vast.vrt", R"(<VRTDataset rasterXSize="2000000000" rasterYSize="9"><VRTRasterBand/></VRTDataset>)");
    EXPECT_THAT(refusal(vast), HasSubstr("the limit is 1000000"));
    EXPECT_THAT(refusal(write({}), {.metresPerPixel = 1e-9}), HasSubstr("the limits are"));
    EXPECT_THAT(refusal(write({}), {.heightRange = HeightRange{0, 1e30}}), HasSubstr("height range"));
    EXPECT_THAT(refusal(write({.placement = Terms{-90, 1.7, 0, 54, 0, -1.7}, .crs = "EPSG:4326"})),
                HasSubstr("gdalwarp"));
}

std::string vrtOf(std::string_view source, std::string_view band = ">") {
    return fmt::format(R"(<VRTDataset rasterXSize="64" rasterYSize="64"><GeoTransform>0,30,0,0,0,-30</GeoTransform>)"
                       R"(<VRTRasterBand dataType="Float32" {}<SimpleSource><SourceFilename relativeToVRT="1">{})"
                       R"(</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
                       band, source);
}

TEST_F(Raster, AVrtReadsItsLocalSourcesAndNothingIsWritten) {
    write({}, "data/heights.tif");
    folder.write("data/inner.vrt", vrtOf("heights.tif"));
    const auto outer = folder.write("outer.vrt", vrtOf("data/inner.vrt"));
    EXPECT_NEAR(open(outer)->at(Recipe().centreOf(1, 2)), 517, 0.001);
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path()), {}), 4);
    EXPECT_THAT(refusal(folder.write("lost.vrt", vrtOf("gone.tif"))), HasSubstr("gone.tif: no such file"));
    EXPECT_THAT(refusal(folder.write("self.vrt", vrtOf("self.vrt"))), HasSubstr("refers to itself"));
}

TEST_F(Raster, AWarpedVrtOpens) {
    GDALDatasetH source =
        GDALOpen(write({.placement = Terms{7, 0.01, 0, 44, 0, -0.01}, .crs = "EPSG:4326"}).c_str(), GA_ReadOnly);
    GDALDatasetH warped = GDALAutoCreateWarpedVRT(source, nullptr, "EPSG:32632", GRA_Bilinear, 0, nullptr);
    const auto path = folder.path() / "warped.vrt";
    GDALSetDescription(warped, path.c_str());
    GDALClose(warped);
    GDALClose(source);
    expectAgreesWithGdal(path, *open(path));
}

TEST_F(Raster, NothingReachesTheNetworkOrRunsCode) {
    const test::Listener listener;
    for (const char* prefix : {"", "/vsicurl/", "/vsicurl_streaming/", "/vsizip//vsicurl/", "WMS:", "vrt://"}) {
        EXPECT_THAT(refusal(folder.write("remote.vrt", vrtOf(prefix + listener.url))), HasSubstr("only local files"));
        EXPECT_NE(refusal(prefix + listener.url), "no error");
    }
    folder.write("service.xml", "<GDAL_WMTS><GetCapabilitiesUrl>" + listener.url + "</GetCapabilitiesUrl></GDAL_WMTS>");
    EXPECT_THAT(refusal(folder.write("service.vrt", vrtOf("service.xml"))), HasSubstr("not a raster in a format"));

    const auto heights = write({});
    const char* python = R"(subClass="VRTDerivedRasterBand"><PixelFunctionLanguage>Python</PixelFunctionLanguage>)";
    EXPECT_THAT(refusal(folder.write("code.vrt", vrtOf("heights.tif", python))), HasSubstr("could run code"));
    folder.write("heights.tif.aux.xml", R"(<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">)" +
                                            listener.url + "</MDI></Metadata></PAMDataset>");
    EXPECT_THAT(refusal(heights), HasSubstr("another file for its overviews"));
    std::filesystem::remove(folder.path() / "heights.tif.aux.xml");
    for (const char* sidecar : {"heights.tif.ovr", "Heights.tif.Ovr"}) {
        const auto path = folder.write(sidecar, vrtOf("/vsicurl/" + listener.url));
        EXPECT_THAT(refusal(heights), HasSubstr("only local files"));
        std::filesystem::remove(path);
    }
    EXPECT_FALSE(listener.called());
}

TEST_F(Raster, TheHostsGdalIsLeftAsItWas) {
    CPLSetThreadLocalConfigOption("GDAL_NUM_THREADS", "3");
    const int drivers = GDALGetDriverCount();
    EXPECT_TRUE(open(write({})));
    EXPECT_STREQ(CPLGetConfigOption("GDAL_NUM_THREADS", nullptr), "3");
    EXPECT_EQ(CPLGetConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", nullptr), nullptr);
    EXPECT_EQ(GDALGetDriverCount(), drivers);
    CPLSetThreadLocalConfigOption("GDAL_NUM_THREADS", nullptr);
}

TEST_F(Raster, RealFilesAgreeWithGdal) {
    SKIP_WITHOUT_REAL_DATA();
    for (const char* name :
         {"N43E007.hgt", "N48W125.hgt.zip", "n00_e006_3arc_v2.dt1", "nz_elev.tif", "srtm_bigtujunga30m_utm11.tif"}) {
        const Field field = open(test::realData("dem") / name);
        expectAgreesWithGdal(test::realData("dem") / name, *field);
        const osg::Vec2d far = field->extent().area.max + osg::Vec2d(40'000, 40'000);
        EXPECT_LT(steepest(*field, -far, far, far.length() / 4000), 2) << name;
        EXPECT_EQ(field->at(far), -60) << name;
    }
    EXPECT_THAT(warnings.lines, testing::IsEmpty());
}

TEST_F(Raster, RealImagesOpenBare) {
    SKIP_WITHOUT_REAL_DATA();
    EXPECT_NEAR(open(test::realData("dem/panda3d_heightfield16.png"))->extent().highest, 400 * 63555 / 65535.0, 0.01);
    // Its greatest red is 137.
    EXPECT_NEAR(open(test::realData("dem/terrarium.png"))->extent().highest, 137.5 * 256 - 32768, 128);
    EXPECT_THAT(warnings.lines,
                ElementsAre(HasSubstr("height range"), HasSubstr("pixel = 60\" and \"encoding = terrarium")));
}

}  // namespace
}  // namespace farshore::sources::raster
