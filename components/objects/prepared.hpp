#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <tuple>
#include <vector>

#include "components/core/memo.hpp"
#include "components/core/weakmemo.hpp"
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
    struct {
        render::Arena::Range row;
        render::Arena::Range vertices;
        render::Arena::Range indices;
        Store::Layer impostor;
    } taken_;  ///< In the store.
};

/// Prepares each model when a chunk first needs it, and shares finishes between them. For any thread.
class ModelLibrary {
public:
    using Bake = std::function<Baked(const world::Model&, Thrift)>;

    /// In a world of more, all are baked with thrift.
    static constexpr std::size_t manyModels = 512;

    /// Without `bake`, models have only the levels that they came with.
    ModelLibrary(const world::WorldSource& source, int anisotropy, Bake bake = {});

    [[nodiscard]] std::shared_ptr<PreparedModel> get(world::ModelId id) const;
    /// Null unless `get` would return at once.
    [[nodiscard]] std::shared_ptr<PreparedModel> peek(world::ModelId id) const;
    /// Frees those of the next few models that nobody else holds, and says whether there were any.
    bool dropUnused();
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
    core::Memo<world::ModelId, std::shared_ptr<const world::Model>> read_;
    core::WeakMemo<const world::Model*, PreparedModel> models_;
    core::WeakMemo<std::tuple<world::Texture, world::Texture, int, float, bool>, Finish> finishes_;
    core::WeakMemo<std::pair<world::Texture, float>, Picture> pictures_;
    mutable std::mutex keeping_;
    mutable std::vector<std::shared_ptr<PreparedModel>> kept_;
    std::size_t nextToDrop_ = 0;
};

}  // namespace farshore::objects
