#pragma once

#include <array>
#include <optional>
#include <vector>

#include <osg/BoundingBox>
#include <osg/Matrixd>
#include <osg/Vec4d>

namespace farshore::render {

/// A convex part of the world.
struct Frustum {
    osg::Vec3d eye;
    std::vector<osg::Vec4d> sides;  ///< Eye-relative and facing in.

    /// May say yes for a box just outside a corner.
    [[nodiscard]] bool sees(const osg::BoundingBoxd& box) const;
    [[nodiscard]] bool seesAllOf(const osg::BoundingBoxd& box) const;
    /// The same for a sphere, whose centre is from the eye.
    [[nodiscard]] bool sees(const osg::Vec3d& centre, double radius) const;
};

/// A host's camera as we draw it. Everything on the GPU is relative to the eye, so floats are exact where it shows.
struct Viewpoint : Frustum {
    /// `modelView` starts from the world's coordinates. Of `projection`, the near and far planes are not used.
    Viewpoint(const osg::Matrixd& modelView, const osg::Matrixd& projection, int pixelsWide, int pixelsHigh,
              double nearClip, double viewingDistance);

    osg::Matrixd rotation;  ///< From eye-relative coordinates to the host's eye space.
    /// From eye-relative coordinates to clip space. Depth runs from 1 at the near plane towards 0 at infinity,
    /// which gives a float depth buffer the same relative precision at every distance.
    osg::Matrixd toClip;
    bool isPerspective;
    /// The host's picture is a mirror image. Ours is drawn unmirrored, so that front faces stay so, and then flipped.
    bool isMirrored = false;
    int width;
    int height;
    double pixelsPerRadian;        ///< At the centre: a length l at distance d covers l / d x this.
    std::optional<double> mirror;  ///< The height of a level mirror that it looks into. Nothing under that shows.

    /// The same view in such a mirror, with left and right swapped so that front faces stay so. The eye does not move.
    [[nodiscard]] Viewpoint inMirror(double level, int pixelsWide, int pixelsHigh) const;

    /// What this one chooses and culls, as another sees it. Only the matrices and the size are the other's.
    [[nodiscard]] Viewpoint shownFrom(const Viewpoint& other) const;
};

/// The way that a matrix like Viewpoint::toClip looks.
[[nodiscard]] osg::Vec3d forwardOf(const osg::Matrixd& toClip);

/// 0 inside the box.
[[nodiscard]] double distance(const osg::Vec3d& point, const osg::BoundingBoxd& box);

}  // namespace farshore::render
