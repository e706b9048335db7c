#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "components/objects/selection.hpp"
#include "components/render/gl.hpp"

namespace farshore::objects {

/// The triangles of one tile that things collide with, for a debug view.
struct SolidPage : render::Resource {
    void upload(render::Gl& gl) override;

    osg::Vec3d origin;
    std::vector<osg::Vec3f> corners;  ///< From the origin, until the upload.
    render::Buffer buffer;
};

using SolidPages = std::vector<std::shared_ptr<const SolidPage>>;

/// Pages them in round the eye.
class Solids : public render::PageBuilder {
public:
    explicit Solids(const world::WorldSource& source) : source_(source) {}

    [[nodiscard]] std::shared_ptr<render::Resource> build(const core::Tile& tile) const override;
    [[nodiscard]] std::size_t estimateBytes(const core::Tile&) const override { return 1 << 20; }

    /// Has the pages built again before they are next chosen.
    void noteEdit() { isStale_ = true; }
    /// `waiting` hears of those that are still to come.
    [[nodiscard]] SolidPages select(const terrain::Survey& survey, const world::ObjectEditTree& edits,
                                    render::Pager& pager, render::Pager::ViewId view, Selection& waiting);

private:
    [[nodiscard]] std::vector<world::Object> objectsIn(const core::Rect& area) const;

    const world::WorldSource& source_;
    std::atomic<std::shared_ptr<const world::ObjectEditTree>> edits_;  ///< The workers' copy.
    bool isStale_ = true;
};

}  // namespace farshore::objects
