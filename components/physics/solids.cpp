#include "components/physics/solids.hpp"

#include <cmath>
#include <numeric>

#include "components/world/solid.hpp"

namespace farshore::physics {
namespace {

osg::BoundingBoxf boxRound(const std::vector<osg::Vec3f>& corners) {
    osg::BoundingBoxf box;
    for (const osg::Vec3f& corner : corners) box.expandBy(corner);
    return box;
}

}  // namespace

Solid::Solid(std::vector<osg::Vec3f> corners)
    : corners_(std::move(corners)), box_(boxRound(corners_)), indices_(corners_.size()) {
    std::ranges::iota(indices_, 0);
    btIndexedMesh part;
    part.m_numVertices = static_cast<int>(corners_.size());
    part.m_vertexBase = reinterpret_cast<const unsigned char*>(corners_.data());
    part.m_vertexStride = sizeof(osg::Vec3f);
    part.m_vertexType = PHY_FLOAT;
    part.m_numTriangles = part.m_numVertices / 3;
    part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(indices_.data());
    part.m_triangleIndexStride = 3 * sizeof(int);
    mesh_.addIndexedMesh(part);
    const bool fitsSmallNodes = part.m_numTriangles < 1 << (31 - MAX_NUM_PARTS_IN_BITS);
    shape_.emplace(&mesh_, fitsSmallNodes);
}

core::Rect footprintOf(const world::Object& object, const osg::BoundingBoxf& box) {
    osg::BoundingBoxd turned;
    for (unsigned corner = 0; corner < 8; ++corner)
        turned.expandBy(object.position + object.rotation * osg::Vec3d(box.corner(corner)) * object.scale);
    // A wall that lies along a tile's edge must overlap something.
    return core::Rect{{turned.xMin(), turned.yMin()}, {turned.xMax(), turned.yMax()}}.grown(turned.radius() / 1024);
}

std::vector<osg::Vec3f> Solids::read(world::ModelId model) const {
    std::vector<osg::Vec3f> corners;
    log_.attempt("a model has no collision", [&] { corners = world::solidTriangles(*source_->readModel(model)); });
    return corners;
}

const osg::BoundingBoxf& Solids::boxOf(world::ModelId model) const {
    return boxes_.get(model, [&] { return boxRound(read(model)); });
}

std::shared_ptr<Solid> Solids::get(world::ModelId model) const {
    if (!boxOf(model).valid()) return nullptr;
    return solids_.get(model, [&] {
        std::vector<osg::Vec3f> corners = read(model);
        return corners.empty() ? nullptr : std::make_shared<Solid>(std::move(corners));
    });
}

bool Solids::isKnownToBeEmpty(world::ModelId model) const {
    const osg::BoundingBoxf* box = boxes_.peek(model);
    return box != nullptr && !box->valid();
}

std::shared_ptr<Solid> Solids::peek(world::ModelId model) const {
    return solids_.peek(model);
}

}  // namespace farshore::physics
