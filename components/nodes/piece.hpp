#pragma once

#include <vector>

#include <osg/Drawable>
#include <osg/Texture2D>

#include "components/render/viewpoint.hpp"

namespace osgUtil {
class CullVisitor;
}

// The game's own nodes under a scene.
namespace farshore::nodes {

/// What fixed-function state says of a surface.
struct Appearance {
    osg::ref_ptr<const osg::Texture2D> texture;
    osg::Vec4f diffuse{1, 1, 1, 1};
    bool hasVertexColors = true;  ///< They replace `diffuse`.
    bool isLit = true;
    bool cullsBackFaces = false;
    float cutoff = 0;
};

/// One drawable in one place.
struct Piece {
    osg::ref_ptr<const osg::Drawable> drawable;
    osg::Matrixd toEye;          ///< To the world's axes and units, from the eye.
    osg::BoundingSphered bound;  ///< From the eye too.
    Appearance appearance;
};

struct Pieces {
    std::vector<Piece> all;
    bool isDynamic = false;  ///< The next update must wait until they are drawn.
};

/// Culls a group's children as the host would, but in every direction, for shadows and mirrors. It takes from the
/// host's frame those that are opaque and have no shader. The rest stay for the host to draw.
[[nodiscard]] Pieces takeChildren(osg::Group& group, osgUtil::CullVisitor& visitor);

}  // namespace farshore::nodes
