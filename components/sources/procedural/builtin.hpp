#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "components/sources/heightfield.hpp"
#include "components/world/source.hpp"

// What a world file means by `builtin:NAME`, and by `heights = procedural`. All of it is generated, in metres.
// Each function may be called from any thread, and takes a name from the list above it.
namespace farshore::sources::procedural {

[[nodiscard]] std::span<const std::string_view> groundNames();
[[nodiscard]] world::LayerImages makeGround(std::string_view name);

[[nodiscard]] std::span<const std::string_view> modelNames();
/// How freely it bends in the wind, as `world::Object::sway`.
[[nodiscard]] float swayOf(std::string_view name);

/// Makes models that share their materials.
class ModelMaker {
public:
    ModelMaker();
    ~ModelMaker();

    [[nodiscard]] world::Model make(std::string_view name) const;

private:
    struct Materials;
    std::unique_ptr<Materials> materials_;
};

[[nodiscard]] std::shared_ptr<const HeightField> makeIsland();

/// Masks that fit the island, such as its village's lanes.
[[nodiscard]] std::span<const std::string_view> maskNames();
[[nodiscard]] std::shared_ptr<const Mask> makeMask(std::string_view name);

}  // namespace farshore::sources::procedural
