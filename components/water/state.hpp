#pragma once

#include <memory>
#include <optional>

#include "components/water/block.hpp"
#include "components/water/sheets.hpp"

namespace farshore::water {

/// The water of one view in one frame, for the draw thread.
struct Plan {
    Block block;
    std::shared_ptr<const Tuned> tuned;
    std::shared_ptr<const Shore> shore;
    Selection pages;
    Sheets sheets;
    std::optional<render::Viewpoint> mirror;  ///< The view that the largest water mirrors, if any.

    [[nodiscard]] bool isInView() const { return (block.flags & Block::IsInView) != 0; }
};

/// A scene's water as the game and the player have left it. One thread uses it at a time.
class State {
public:
    State(const std::shared_ptr<const world::WorldSource>& source, const settings::Settings& settings,
          const core::Log& log);

    /// Takes up any new options. True if they need the shore measured again.
    bool refresh();
    void setSettings(const settings::Settings& settings);
    void setOptions(const settings::Water& options) { tuning_.set(options); }
    /// Has the shore measured again, against these levels and the ground as it is now.
    void remeasure(world::Waters waters);

    [[nodiscard]] const settings::Water& options() const { return tuned_->options; }
    [[nodiscard]] const Conditions& conditions() const { return conditions_; }
    [[nodiscard]] const world::Waters& waters() const { return conditions_.shore->waters; }

    /// Below this height nothing shows to an eye, so it need not be drawn.
    [[nodiscard]] double hiddenBelow(const osg::Vec3d& eye) const;
    [[nodiscard]] Plan plan(const render::Viewpoint& viewpoint, const Moment& moment, const terrain::Selection& ground,
                            const render::Horizon& horizon, Selection pages) const;

private:
    void markSea(Block& block, const core::Rect& cut, const osg::Vec3d& eye) const;
    void markEye(Block& block, const osg::Vec3d& eye) const;

    const world::WorldInfo& world_;
    settings::Settings settings_;  ///< But for the water's, which `tuning_` has.
    Tuning tuning_;
    std::shared_ptr<const Tuned> tuned_;
    Conditions conditions_;
    std::vector<Ribbon> ribbons_;
};

}  // namespace farshore::water
