#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <tuple>
#include <vector>

#include "components/core/memo.hpp"
#include "components/objects/baked.hpp"
#include "components/objects/finish.hpp"
#include "components/world/source.hpp"

namespace farshore::objects {

[[nodiscard]] PackedVertex pack(const world::Vertex& vertex, core::Rgba materialColor);

/// A model made ready to draw: its levels of detail and its impostor.
class PreparedModel : public render::Resource {
public:
    void upload(render::Gl& gl) override;

    std::shared_ptr<const world::Model> model;
    std::uint32_t row = 0;
    std::vector<std::shared_ptr<Finish>> finishes;  ///< One for each of the model's parts.

private:
    friend class ModelLibrary;

    void addLevel(float error, float from);
    void addDraw(std::size_t finish, const std::vector<std::uint32_t>& indices, std::size_t firstVertex);

    std::shared_ptr<Store> store_;
    ModelRow levels_{};
    struct Geometry {
        std::vector<PackedVertex> vertices;
        std::vector<std::uint32_t> indices;
        std::vector<std::pair<std::size_t, render::DrawCommand>> draws;  ///< With the place of each one's finish.
        std::optional<Impostor> impostor;
    };
    Geometry geometry_;  ///< Until the upload.
};

/// Prepares each model when a chunk first needs it, and shares finishes between them. For any thread.
class ModelLibrary {
public:
    using Bake = std::function<Baked(const world::Model&)>;

    /// Without `bake`, models have only the levels that they came with.
    ModelLibrary(const world::WorldSource& source, int anisotropy, Bake bake = {});

    [[nodiscard]] const std::shared_ptr<PreparedModel>& get(world::ModelId id) const;
    /// Whether `get` would return at once.
    [[nodiscard]] bool has(world::ModelId id) const { return byId_.peek(id) != nullptr; }
    [[nodiscard]] const std::shared_ptr<Store>& store() const { return store_; }

private:
    [[nodiscard]] std::shared_ptr<PreparedModel> prepare(std::shared_ptr<const world::Model> model) const;
    [[nodiscard]] std::shared_ptr<Finish> finishOf(const world::Material& material) const;
    /// A `cutoff` of 0 is for anything but a cut-out.
    [[nodiscard]] std::shared_ptr<Picture> pictureOf(const world::Texture& texture, float cutoff) const;

    const world::WorldSource& source_;
    int anisotropy_;
    Bake bake_;
    std::shared_ptr<Store> store_ = std::make_shared<Store>();
    mutable std::atomic<std::uint32_t> rows_ = 0;
    core::Memo<world::ModelId, std::shared_ptr<PreparedModel>> byId_;
    core::Memo<const world::Model*, std::shared_ptr<PreparedModel>> byModel_;
    core::Memo<std::tuple<Picture*, Picture*, int, float, bool>, std::shared_ptr<Finish>> finishes_;
    core::Memo<std::pair<world::Texture, float>, std::shared_ptr<Picture>> pictures_;
};

}  // namespace farshore::objects
