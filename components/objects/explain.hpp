#pragma once

#include "components/objects/report.hpp"
#include "components/objects/selection.hpp"

namespace farshore::objects {

/// One object, and where it is seen from.
struct Subject {
    const world::Object& object;
    const world::Model& model;
    bool isPlaced;  ///< By an edit.
    osg::Vec3d eye;
    bool isActive;  ///< In the active grid.
};

[[nodiscard]] ObjectReport explain(const Subject& subject, const Selection& selection,
                                   const settings::Settings& settings, double cellSize);

}  // namespace farshore::objects
