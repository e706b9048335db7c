#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <osg/BoundingBox>

#include "components/core/log.hpp"
#include "components/core/memo.hpp"
#include "components/core/weakmemo.hpp"
#include "components/world/source.hpp"

namespace farshore::physics {

/// A model's shape, in its own units. All of its objects share it, whatever their scales.
class Solid {
public:
    /// There is at least one triangle.
    explicit Solid(std::vector<osg::Vec3f> corners);
    Solid(const Solid&) = delete;

    [[nodiscard]] btBvhTriangleMeshShape& shape() { return *shape_; }
    [[nodiscard]] const osg::BoundingBoxf& box() const { return box_; }

private:
    std::vector<osg::Vec3f> corners_;
    osg::BoundingBoxf box_;
    std::vector<int> indices_;
    btTriangleIndexVertexArray mesh_;
    std::optional<btBvhTriangleMeshShape> shape_;
};

struct Instance {
    world::Object object;
    std::shared_ptr<Solid> solid;
};

/// What an object covers of the map, if its model's solid triangles fill this box.
[[nodiscard]] core::Rect footprintOf(const world::Object& object, const osg::BoundingBoxf& box);

/// Makes models' shapes, on any thread. A shape lasts while it is in use.
class Solids {
public:
    Solids(std::shared_ptr<const world::WorldSource> source, core::Log log)
        : source_(std::move(source)), log_(std::move(log)) {}

    /// Not valid if nothing of the model is solid. So it is, with a warning, for a model that the source lacks.
    [[nodiscard]] const osg::BoundingBoxf& boxOf(world::ModelId model) const;
    /// Null if the box is not valid.
    [[nodiscard]] std::shared_ptr<Solid> get(world::ModelId model) const;
    /// False until a worker has looked. It never waits for one.
    [[nodiscard]] bool isKnownToBeEmpty(world::ModelId model) const;
    /// Null unless it is in use. It never waits for a making.
    [[nodiscard]] std::shared_ptr<Solid> peek(world::ModelId model) const;

private:
    [[nodiscard]] std::vector<osg::Vec3f> read(world::ModelId model) const;

    std::shared_ptr<const world::WorldSource> source_;
    core::Log log_;
    core::Memo<world::ModelId, osg::BoundingBoxf> boxes_;
    core::WeakMemo<world::ModelId, Solid> solids_;
};

}  // namespace farshore::physics
