#pragma once

#include <future>
#include <mutex>

#include "components/scene/director.hpp"

namespace farshore::scene {

/// All that a Scene holds. While a change needs other chunks, a second director pages them in unseen, and takes over
/// between two frames once every view is ready.
class Succession {
public:
    Succession(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings,
               SceneOptions options);
    ~Succession();

    /// Cameras may be culled side by side, so all else needs it. No worker ever takes it.
    std::mutex mutex;

    [[nodiscard]] Cues& cues() { return cues_; }
    [[nodiscard]] Director& shown() { return *shown_; }
    /// The one that has what the game asked for last.
    [[nodiscard]] Director& latest() { return next_ ? *next_ : *shown_; }
    [[nodiscard]] bool isChanging() const { return next_ != nullptr; }
    /// Visits the directors of the latest source.
    void forEach(const std::function<void(Director&)>& visit);
    void edit(world::ObjectId id, const std::function<void(world::ObjectEdit&)>& change);

    /// Both throw std::invalid_argument before they change anything.
    void change(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings);
    void setDebugView(DebugView view);
    /// Shows the latest at once, ready or not.
    void finishChange();

    void cull(osgUtil::CullVisitor& visitor, nodes::Pieces pieces);
    void release(osg::State* state);

private:
    void beginFrame();
    /// Has it destroyed on another thread, since that waits for its workers.
    void retire(std::unique_ptr<Director> director);

    const SceneOptions options_;
    Cues cues_;
    std::unique_ptr<Director> shown_;
    std::unique_ptr<Director> next_;
    std::vector<std::future<void>> retired_;

    unsigned frameNumber_ = 0;
    std::optional<bool> isNextReady_;  ///< For all the views of this frame so far.
    int cullsOnTheMove_ = 0;           ///< Since the change.
};

}  // namespace farshore::scene
