#pragma once

#include "components/objects/batches.hpp"
#include "components/render/pager.hpp"
#include "components/settings/settings.hpp"

namespace farshore::objects {

/// Builds a tile's Batches from the source, as the heuristics decide.
class BatchBuilder : public render::PageBuilder {
public:
    /// A chunk with more is made of its four quarters.
    static constexpr std::size_t maxObjects = 1 << 17;

    /// Without `batching`, every object stays by itself, whatever the benefit.
    BatchBuilder(const world::WorldSource& source, const ModelLibrary& models, const settings::Terrain& settings,
                 bool batching);

    [[nodiscard]] std::shared_ptr<render::Resource> build(const core::Tile& tile) const override;
    [[nodiscard]] std::size_t estimateBytes(const core::Tile& tile) const override;

private:
    [[nodiscard]] std::vector<Gatherer::Treatment> treatmentsOf(const std::vector<Kind>& kinds, const core::Tile& tile,
                                                                const Gatherer& gatherer) const;

    const world::WorldSource& source_;
    const ModelLibrary& models_;
    settings::Terrain settings_;
    bool batching_;
};

}  // namespace farshore::objects
