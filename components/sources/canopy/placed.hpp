#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "components/sources/canopy/pyramid.hpp"
#include "components/world/source.hpp"

namespace farshore::sources::canopy {

/// Placed objects from too far to see one, for any thread. They are summed once, when first asked for.
///
/// Only the commonest models count, so that few are read, and only objects that stand in a crowd: the ground cannot
/// stand in for a lone house, and would show it as a blot.
class Placed {
public:
    struct Object {
        osg::Vec2f point;
        world::ModelId model = 0;
        float scale = 1;
    };
    using ReadModel = std::function<std::shared_ptr<const world::Model>(world::ModelId)>;

    Placed(std::vector<Object> objects, ReadModel readModel);

    /// That of a typical object; 0 if none counts.
    [[nodiscard]] float radius() const { return summary().radius; }
    /// How much ground they hide in all, in square units.
    [[nodiscard]] double hiddenArea() const { return summary().hiddenArea; }

    /// Thins the ground's canopy where these objects leave no room for others, adds them to it, and sets its radius.
    void paint(const core::Grid& grid, world::Ground& ground) const;

private:
    struct Summary {
        float radius = 0;
        double hiddenArea = 0;
        osg::Vec3f color;
        Pyramid pyramid;
    };

    [[nodiscard]] const Summary& summary() const;
    [[nodiscard]] Summary summarise() const;

    ReadModel readModel_;
    mutable std::vector<Object> objects_;  ///< Until they are summed.
    mutable std::once_flag summed_;
    mutable Summary summary_;
};

}  // namespace farshore::sources::canopy
