#pragma once

#include "components/core/memo.hpp"
#include "components/sources/procedural/mesh.hpp"

namespace farshore::sources::procedural {

/// The models' materials, each painted when first wanted. Most are pale, to be tinted by the vertices.
class Palette {
public:
    using Painter = world::Material (*)();

    [[nodiscard]] const MaterialPtr& operator[](Painter painter) const {
        return materials_.get(painter, [painter] { return std::make_shared<const world::Material>(painter()); });
    }

private:
    core::Memo<Painter, MaterialPtr> materials_;
};

/// Foliage, seen from both sides.
[[nodiscard]] world::Material cutOut(core::Image picture);

/// A branch of a conifer, from the middle of the bottom edge to the top.
[[nodiscard]] world::Material needles();
/// A round spray of leaves.
[[nodiscard]] world::Material leaves();
[[nodiscard]] world::Material bark();
[[nodiscard]] world::Material granite();
[[nodiscard]] world::Material plaster();
[[nodiscard]] world::Material masonry();
[[nodiscard]] world::Material roofTiles();
/// The grain runs up.
[[nodiscard]] world::Material planks();
/// One window, with its frame.
[[nodiscard]] world::Material glazing();
/// One pane with a lamp behind it. Unlit.
[[nodiscard]] world::Material litPane();
/// Glowing coals. Unlit.
[[nodiscard]] world::Material embers();
/// From the middle of the bottom edge to the top. Additive, and dim enough for three to overlap.
[[nodiscard]] world::Material flame();

}  // namespace farshore::sources::procedural
