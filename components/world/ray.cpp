#include "components/world/ray.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace farshore::world {
namespace {

/// How far past its edges a triangle reaches, as a share of its size: more than rounding, and less than can be seen.
constexpr double edgeSlack = 1e-8;

bool isClear(const Material& material, const std::array<const Vertex*, 3>& corners, const osg::Vec3d& weights) {
    if (material.alpha == Alpha::Opaque) return false;
    osg::Vec2d uv;
    double alpha = 0;
    for (int corner = 0; corner < 3; ++corner) {
        uv += osg::Vec2d(corners[corner]->uv) * weights[corner];
        alpha += corners[corner]->color.a / 255.0 * weights[corner];
    }
    alpha *= material.color.a / 255.0 * (material.texelAt(uv).a / 255.0);
    // The weights add up to 1 only to within rounding, which must not clear what is just at the cutoff.
    return material.alpha == Alpha::CutOut ? alpha < material.cutoff - 1e-6 : alpha <= 0;
}

}  // namespace

Stretch clipped(const Ray& ray, Stretch stretch, const osg::BoundingBoxd& box) {
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box._min[axis] - ray.origin[axis];
        const double high = box._max[axis] - ray.origin[axis];
        const double speed = ray.direction[axis];
        if (speed != 0) {
            stretch.from = std::max(stretch.from, std::min(low / speed, high / speed));
            stretch.to = std::min(stretch.to, std::max(low / speed, high / speed));
        } else if (low > 0 || high < 0) {
            return {1, 0};
        }
    }
    return stretch;
}

std::optional<Crossing> crossTriangle(const Ray& ray, double limit, const osg::Vec3d& a, const osg::Vec3d& b,
                                      const osg::Vec3d& c) {
    const osg::Vec3d normal = (b - a) ^ (c - a);
    const double facing = ray.direction * normal;
    if (facing == 0) return std::nullopt;
    const osg::Vec3d toCorner = a - ray.origin;
    const osg::Vec3d moment = toCorner ^ ray.direction;
    const double u = moment * (c - a) / facing;
    const double v = moment * (b - a) / -facing;
    if (!(u >= -edgeSlack && v >= -edgeSlack && u + v <= 1 + edgeSlack)) return std::nullopt;
    const double distance = toCorner * normal / facing;
    if (distance < 0 || distance > limit) return std::nullopt;
    return Crossing{distance, normal / std::copysign(normal.length(), -facing), {1 - u - v, u, v}};
}

std::optional<Crossing> crossModel(const Ray& ray, double limit, const Model& model) {
    std::optional<Crossing> first;
    for (const Part* part : model.coveringParts()) {
        for (std::size_t at = 0; at + 2 < part->indices.size(); at += 3) {
            const std::array corners{&part->vertices[part->indices[at]], &part->vertices[part->indices[at + 1]],
                                     &part->vertices[part->indices[at + 2]]};
            const std::optional<Crossing> crossing =
                crossTriangle(ray, limit, corners[0]->position, corners[1]->position, corners[2]->position);
            if (!crossing || isClear(*part->material, corners, crossing->weights)) continue;
            first = crossing;
            limit = crossing->distance;
        }
    }
    return first;
}

}  // namespace farshore::world
