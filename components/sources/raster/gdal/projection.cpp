#include "components/sources/raster/gdal/projection.hpp"

#include <cmath>
#include <mutex>
#include <numbers>

#include <cpl_conv.h>
#include <proj.h>
#include <proj_experimental.h>

#include "components/core/error.hpp"

namespace farshore::sources::raster {
namespace {

using Object = std::unique_ptr<PJ, decltype(&proj_destroy)>;

constexpr double degree = std::numbers::pi / 180;

Point transformed(const Object& operation, PJ_DIRECTION direction, Point point) {
    const PJ_COORD result = proj_trans(operation.get(), direction, proj_coord(point[0], point[1], 0, HUGE_VAL));
    return {result.v[0], result.v[1]};
}

/// Has a context of its own, since the network switch of GDAL's is shared with the host.
class Offline {
protected:
    explicit Offline(std::string file) : file_(std::move(file)) {
        proj_context_set_enable_network(context_.get(), 0);
        proj_log_func(context_.get(), nullptr, [](void*, int, const char*) {});
    }

    Object own(PJ* object) const {
        if (!object) throw core::InputError({file_}, "PROJ cannot convert its coordinate system");
        return {object, proj_destroy};
    }

    /// East first on both sides. By default longitudes run on past the antimeridian, as a raster's columns do.
    Object between(const Object& from, const Object& to, const char* option = "FORCE_OVER=YES") const {
        const std::array<const char*, 2> options{option, nullptr};
        const Object source = own(proj_normalize_for_visualization(context_.get(), from.get()));
        const Object target = own(proj_normalize_for_visualization(context_.get(), to.get()));
        return own(proj_create_crs_to_crs_from_pj(context_.get(), source.get(), target.get(), nullptr, options.data()));
    }

    std::string file_;
    std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context_{proj_context_create(), proj_context_destroy};
};

class ToLonLat final : Offline {
public:
    ToLonLat(std::string file, const std::string& text)
        : Offline(std::move(file)),
          operation_(between(own(proj_create(context_.get(), text.c_str())),
                             own(proj_create(context_.get(), "EPSG:4326")), "FORCE_OVER=NO")) {}

    Point operator()(Point coordinates) const { return transformed(operation_, PJ_FWD, coordinates); }

private:
    Object operation_;
};

class Stereographic final : public Projection, Offline {
public:
    Stereographic(std::string file, const std::string& text, Point centre) : Offline(std::move(file)) {
        PJ_CONTEXT* context = context_.get();
        crs_ = own(proj_create(context, text.c_str()));
        const Object unbound =
            own(proj_get_type(crs_.get()) == PJ_TYPE_BOUND_CRS ? proj_get_source_crs(context, crs_.get())
                                                               : proj_clone(context, crs_.get()));
        // The plane lies on the raster's own datum, so the mapping is smooth and needs no search for a shift.
        const Object datum = own(proj_crs_get_geodetic_crs(context, unbound.get()));
        const Object globe =
            own(proj_crs_alter_cs_angular_unit(context, datum.get(), "degree", degree, nullptr, nullptr));
        const auto [longitude, latitude] = transformed(between(unbound, globe), PJ_FWD, centre);
        if (!(std::abs(latitude) <= 90)) throw core::InputError({file_}, "its georeference puts it off the globe");
        const Object conversion = own(
            proj_create_conversion_stereographic(context, latitude, longitude, 1, 0, 0, "degree", degree, "metre", 1));
        const Object axes = own(proj_create_cartesian_2D_cs(context, PJ_CART2D_EASTING_NORTHING, "metre", 1));
        const Object plane =
            own(proj_create_projected_crs(context, "world", globe.get(), conversion.get(), axes.get()));
        toWorld_ = between(unbound, plane);
    }

    Point toWorld(Point coordinates) const override {
        const std::scoped_lock lock(mutex_);
        return transformed(toWorld_, PJ_FWD, coordinates);
    }

    Point fromWorld(Point world) const override {
        const std::scoped_lock lock(mutex_);
        return transformed(toWorld_, PJ_INV, world);
    }

    Point fromLonLat(Point degrees) const override {
        const std::scoped_lock lock(mutex_);
        if (!fromWgs84_) fromWgs84_ = between(own(proj_create(context_.get(), "EPSG:4326")), crs_, "FORCE_OVER=NO");
        return transformed(toWorld_, PJ_FWD, transformed(fromWgs84_, PJ_FWD, degrees));
    }

private:
    Object crs_{nullptr, proj_destroy};
    Object toWorld_{nullptr, proj_destroy};
    mutable Object fromWgs84_{nullptr, proj_destroy};
    mutable std::mutex mutex_;
};

}  // namespace

std::unique_ptr<Projection> makeProjection(const std::string& file, const std::string& crs, Point centre) {
    return std::make_unique<Stereographic>(file, crs, centre);
}

std::function<Point(Point)> makeToLonLat(const std::string& file, const std::string& crs) {
    return [convert = std::make_shared<const ToLonLat>(file, crs)](Point point) { return (*convert)(point); };
}

std::string textOf(const OGRSpatialReference& crs) {
    char* text = nullptr;
    const std::array<const char*, 2> format{"FORMAT=WKT2_2019", nullptr};
    std::string result = crs.exportToWkt(&text, format.data()) == OGRERR_NONE ? text : "";
    CPLFree(text);
    return result;
}

}  // namespace farshore::sources::raster
