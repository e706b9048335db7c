#pragma once

#include "components/objects/selection.hpp"

namespace farshore::objects {

/// Grass and the like: paged in tiles of one size, out to a fixed distance whatever a plant's size.
class Groundcover : public render::PageBuilder {
public:
    static constexpr double mostCells = 16;

    Groundcover(const world::WorldSource& source, const ModelLibrary& models, const settings::Groundcover& settings);

    /// Adds the tiles that are in range of the eye, and prepares those that soon will be.
    void select(const terrain::Survey& survey, const terrain::Selection& ground, render::Pager& pager,
                render::Pager::ViewId view, Selection& selection) const;

    [[nodiscard]] std::shared_ptr<render::Resource> build(const core::Tile& tile) const override;
    [[nodiscard]] std::size_t estimateBytes(const core::Tile& tile) const override;

private:
    const world::WorldSource& source_;
    const ModelLibrary& models_;
    double density_;
    double range_;  ///< 0 if there is none to draw.
};

}  // namespace farshore::objects
