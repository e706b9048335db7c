#pragma once

#include <memory>
#include <span>
#include <vector>

#include "components/world/groundedit.hpp"

namespace farshore::world {

/// How far edits may take the ground outside the source's range of heights. `info` has the wider range, and edited
/// ground stops at it.
struct EditLimits {
    double belowMetres = 64;
    double aboveMetres = 64;
};

/// Another source with edits of the ground laid over it. That source is never changed. For any thread; whatever
/// subscribes to it, such as a `Scene`, follows its edits.
///
/// Groundcover, and objects whose origin is within 1 m of the source's ground, rise and sink with it and are gone over
/// a hole. Other objects stay. Paint clears groundcover by the share of the layers that it replaces.
class EditableWorld final : public WorldSource {
public:
    /// Throws std::invalid_argument without a source, or unless each limit is from 0 to 10 km.
    explicit EditableWorld(std::shared_ptr<const WorldSource> source, const EditLimits& limits = {});
    ~EditableWorld() override;

    /// Throws std::invalid_argument for a number that is not finite or not in its range, or a layer that the world
    /// lacks. It never reads the source or waits for a read.
    void apply(const GroundEdit& edit);
    /// All of them, or if it throws none.
    void apply(std::span<const GroundEdit> edits);
    /// In order, without the `first` oldest. Over the same source and limits, they make the same ground bit for bit.
    [[nodiscard]] std::vector<GroundEdit> edits(std::size_t first = 0) const;

    [[nodiscard]] const WorldInfo& info() const override;
    [[nodiscard]] std::vector<float> readHeights(const core::Grid& grid) const override;
    [[nodiscard]] Ground readGround(const core::Grid& grid) const override;
    [[nodiscard]] LayerImages readLayer(LayerId layer) const override;
    [[nodiscard]] std::vector<std::uint8_t> readHoles(const core::Grid& grid) const override;
    [[nodiscard]] std::optional<std::vector<Object>> readObjects(const ObjectQuery& query) const override;
    [[nodiscard]] std::vector<Object> readGroundcover(const core::Rect& area) const override;
    [[nodiscard]] std::shared_ptr<const Model> readModel(ModelId model) const override;
    [[nodiscard]] Subscription subscribe(const ChangeListener& listener) const override;

private:
    struct Inner;
    std::unique_ptr<Inner> inner_;
};

}  // namespace farshore::world
