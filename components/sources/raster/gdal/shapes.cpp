#include "components/sources/raster/shapes.hpp"

#include <fmt/core.h>
#include <ogrsf_frmts.h>

#include "components/sources/raster/gdal/guard.hpp"
#include "components/sources/raster/gdal/projection.hpp"
#include "components/sources/raster/gdal/vetting.hpp"

namespace farshore::sources::raster {
namespace {

namespace fs = std::filesystem;

/// Empty unless the layer is tied to a globe, and not in WGS 84 degrees. GDAL gives those to a GeoJSON file that
/// states nothing, whatever its numbers are.
std::string otherCrsOf(OGRLayer& layer) {
    if (!layer.GetSpatialRef()) return {};
    OGRSpatialReference crs = *layer.GetSpatialRef();
    if (crs.IsCompound()) crs.StripVertical();
    if (!crs.IsGeographic() && !crs.IsProjected()) return {};
    crs.DemoteTo2D(nullptr);
    OGRSpatialReference wgs84;
    wgs84.SetWellKnownGeogCS("WGS84");
    // A GeoPackage gives a layer with no system one of this name.
    if (STARTS_WITH_CI(crs.GetName(), "Undefined") || (crs.IsGeographic() && crs.IsSameGeogCS(&wgs84))) return {};
    return textOf(crs);
}

class Collector {
public:
    Collector(std::string file, Shapes& shapes) : file_(std::move(file)), shapes_(shapes) {}

    void add(OGRLayer& layer, Coordinates coordinates) {
        const std::string crs = coordinates == Coordinates::LonLatIfStated ? otherCrsOf(layer) : "";
        convert_ = crs.empty() ? nullptr : makeToLonLat(file_, crs);
        CPLErrorReset();
        for (const auto& feature : layer) {
            count(1);
            const OGRGeometry* geometry = feature->GetGeometryRef();
            if (!geometry) continue;
            const std::unique_ptr<OGRGeometry> straight(geometry->getLinearGeometry());
            if (straight) add(*straight);
        }
        if (CPLGetLastErrorType() >= CE_Failure) throw gdalError(file_, "is damaged or cut short");
    }

private:
    void count(std::size_t points) {
        if ((points_ += points) <= Shapes::maxPoints) return;
        throw core::InputError(
            {file_}, fmt::format("is past the limit of {} points; cut out a part with ogr2ogr", Shapes::maxPoints));
    }

    void add(const OGRGeometry& geometry) {
        if (geometry.IsEmpty()) return;
        const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
        if (type == wkbLineString) {
            shapes_.lines.push_back(lineOf(*geometry.toLineString()));
        } else if (type == wkbPolygon) {
            std::vector<Shapes::Line>& rings = shapes_.polygons.emplace_back();
            for (const OGRLinearRing* ring : *geometry.toPolygon()) rings.push_back(lineOf(*ring));
        } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection)) {
            for (const OGRGeometry* part : *geometry.toGeometryCollection()) add(*part);
        }
    }

    Shapes::Line lineOf(const OGRSimpleCurve& curve) {
        count(curve.getNumPoints());
        Shapes::Line line;
        for (int i = 0; i < curve.getNumPoints(); ++i) {
            const Point written{curve.getX(i), curve.getY(i)};
            const auto [x, y] = convert_ ? convert_(written) : written;
            line.push_back({x, y, curve.getZ(i)});
        }
        if (convert_) shapes_.converted = true;
        return line;
    }

    std::string file_;
    Shapes& shapes_;
    std::function<Point(Point)> convert_;
    std::size_t points_ = 0;
};

}  // namespace

void farshoreReadShapes(const fs::path& path, Coordinates coordinates, Shapes& shapes) {
    const Guard guard;
    try {
        requireLocalFile(fs::absolute(path));
        const GDALDatasetUniquePtr dataset(GDALDataset::FromHandle(openVectors(fs::absolute(path))));
        Collector collector(path, shapes);
        for (OGRLayer* layer : dataset->GetLayers()) collector.add(*layer, coordinates);
    } catch (const fs::filesystem_error& error) {
        throw core::InputError({path}, error.code().message());
    }
}

}  // namespace farshore::sources::raster
