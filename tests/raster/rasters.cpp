#include "tests/raster/rasters.hpp"

#include <cmath>

#include <ogr_spatialref.h>

#include "components/core/random.hpp"

namespace farshore::sources::raster {

using Handle = std::unique_ptr<void, decltype(&GDALClose)>;

std::filesystem::path Raster::write(const Recipe& recipe, const std::filesystem::path& name) const {
    const int bands = recipe.colour ? 3 : 1;
    const Handle memory(GDALCreate(GDALGetDriverByName("MEM"), "", recipe.width, recipe.height, bands,
                                   recipe.colour ? GDT_Byte : recipe.type, nullptr),
                        GDALClose);
    for (int band = 1; band <= bands; ++band) {
        std::vector<double> values;
        for (int index = 0; index < recipe.width * recipe.height; ++index) {
            const double value = recipe.value(index % recipe.width, index / recipe.width);
            values.push_back(recipe.colour ? (std::lround(value) >> 8 * (3 - band)) & 255 : value);
        }
        EXPECT_EQ(CE_None, GDALRasterIO(GDALGetRasterBand(memory.get(), band), GF_Write, 0, 0, recipe.width,
                                        recipe.height, values.data(), recipe.width, recipe.height, GDT_Float64, 0, 0));
    }
    if (auto placement = recipe.placement) GDALSetGeoTransform(memory.get(), placement->data());
    if (OGRSpatialReference crs; !recipe.crs.empty() && crs.SetFromUserInput(recipe.crs.c_str()) == OGRERR_NONE) {
        crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        GDALSetSpatialRef(memory.get(), OGRSpatialReference::ToHandle(&crs));
    }
    if (recipe.type == GDT_Float32 && !recipe.colour)
        GDALSetRasterNoDataValue(GDALGetRasterBand(memory.get(), 1), noHeight);
    recipe.finish(GDALGetRasterBand(memory.get(), 1));

    std::filesystem::path path = folder.write(name, "");
    GDALDriverH driver = GDALGetDriverByName(name.extension() == ".png" ? "PNG" : "GTiff");
    GDALClose(GDALCreateCopy(driver, path.c_str(), memory.get(), 0, nullptr, nullptr, nullptr));
    return path;
}

void expectAgreesWithGdal(const std::filesystem::path& path, const HeightField& field) {
    const Handle dataset(GDALOpen(path.c_str(), GA_ReadOnly), GDALClose);
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    std::array<double, 6> placement{};
    ASSERT_EQ(CE_None, GDALGetGeoTransform(dataset.get(), placement.data()));
    OGRSpatialReference wgs84(SRS_WKT_WGS84_LAT_LONG);
    wgs84.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    const std::unique_ptr<OGRCoordinateTransformation> toWgs84(
        OGRCreateCoordinateTransformation(OGRSpatialReference::FromHandle(GDALGetSpatialRef(dataset.get())), &wgs84));

    core::Random random(1);
    int compared = 0;
    for (int attempt = 0; attempt < 400; ++attempt) {
        const auto x = static_cast<int>(random.bits() % GDALGetRasterXSize(dataset.get()));
        const auto y = static_cast<int>(random.bits() % GDALGetRasterYSize(dataset.get()));
        double value = 0;
        ASSERT_EQ(CE_None, GDALRasterIO(band, GF_Read, x, y, 1, 1, &value, 1, 1, GDT_Float64, 0, 0));
        if (std::isnan(value) || value == GDALGetRasterNoDataValue(band, nullptr)) continue;
        osg::Vec2d place;
        GDALApplyGeoTransform(placement.data(), x + 0.5, y + 0.5, &place.x(), &place.y());
        ASSERT_TRUE(toWgs84->Transform(1, &place.x(), &place.y()));
        const osg::Vec2d point = field.fromLonLat(std::remainder(place.x(), 360), place.y()).value();
        ASSERT_NEAR(field.surveyedAt(point), value, 0.01) << path << " at pixel " << x << ", " << y;
        ++compared;
    }
    EXPECT_GT(compared, 40);
}

double steepest(const HeightField& field, const osg::Vec2d& from, const osg::Vec2d& to, double step) {
    const auto steps = static_cast<int>((to - from).length() / step);
    double worst = 0;
    for (int index = 0; index < steps; ++index) {
        const float rise =
            field.at(from + (to - from) * (index + 1) / steps) - field.at(from + (to - from) * index / steps);
        worst = std::isnan(rise) ? HUGE_VAL : std::max(worst, std::abs(rise) / step);
    }
    return worst;
}

}  // namespace farshore::sources::raster
