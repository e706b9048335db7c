#include "components/scene/succession.hpp"

#include <utility>

#include <osgUtil/CullVisitor>

namespace farshore::scene {
namespace {

/// An eye that outruns the workers never finds its view ready. After so many culls the change shows as it is.
constexpr int mostCullsOnTheMove = 120;

}  // namespace

Succession::Succession(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings,
                       SceneOptions options)
    : options_(std::move(options)),
      cues_{.destinations = Destinations(settings.cells), .timesPasses = options_.timePasses},
      shown_(std::make_unique<Director>(std::move(source), std::make_shared<Style>(settings, cues_.debugView, options_),
                                        options_, cues_)) {}

Succession::~Succession() {
    // All wait for their workers at the same time.
    retire(std::move(next_));
    shown_.reset();
}

void Succession::forEach(const std::function<void(Director&)>& visit) {
    if (next_ && next_->source == shown_->source) visit(*shown_);
    visit(latest());
}

void Succession::edit(world::ObjectId id, const std::function<void(world::ObjectEdit&)>& change) {
    forEach([&](Director& director) { director.edit(id, change); });
}

void Succession::change(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings) {
    Director& before = latest();
    const auto style = std::make_shared<const Style>(settings, cues_.debugView, options_, before.style.get());
    const auto serves = [&](const Director& one) { return one.source == source && one.style->sharesPagesWith(*style); };
    if (serves(before)) {
        before.setStyle(style);
    } else if (serves(*shown_) && before.source == source) {
        retire(std::move(next_));
        shown_->setStyle(style);
    } else {
        auto next = std::make_unique<Director>(std::move(source), style, options_, cues_);
        if (next->source == before.source) {
            next->edits = before.edits;
            next->remeasure(before.water.waters());
        }
        retire(std::exchange(next_, std::move(next)));
        isNextReady_.reset();
        cullsOnTheMove_ = 0;
    }
    cues_.destinations.reconfigure(settings.cells);
    if (!shown_->views.latestEye()) finishChange();
}

void Succession::setDebugView(DebugView view) {
    if (std::to_underlying(view) < 0 || std::cmp_greater_equal(std::to_underlying(view), debugViews().size()))
        throw std::invalid_argument("Scene::setDebugView needs one of DebugView's values");
    cues_.debugView = view;
    for (Director* director : {shown_.get(), next_.get()}) {
        if (director == nullptr) continue;
        director->style = std::make_shared<const Style>(director->style->chosen, view, options_, director->style.get());
    }
}

void Succession::finishChange() {
    if (!next_) return;
    retire(std::exchange(shown_, std::move(next_)));
    cues_.destinations.unsettle();
}

void Succession::retire(std::unique_ptr<Director> director) {
    std::erase_if(retired_, [](const std::future<void>& end) {
        return end.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (director)
        retired_.push_back(std::async(std::launch::async, [gone = std::move(director)]() mutable { gone.reset(); }));
}

void Succession::beginFrame() {
    if (std::exchange(isNextReady_, std::nullopt).value_or(false) || cullsOnTheMove_ > mostCullsOnTheMove)
        finishChange();
}

void Succession::cull(osgUtil::CullVisitor& visitor, nodes::Pieces pieces) {
    const osg::FrameStamp* stamp = visitor.getFrameStamp();
    const unsigned number = stamp != nullptr ? stamp->getFrameNumber() : frameNumber_ + 1;
    if (std::exchange(frameNumber_, number) != number) beginFrame();
    const View* drawn = shown_->cull(visitor, std::move(pieces));
    if (!next_ || drawn == nullptr) return;
    isNextReady_ = next_->rehearse(visitor, *drawn) && isNextReady_.value_or(true);
    if (drawn->step.length() > 1e-3 * shown_->world.cellSize) ++cullsOnTheMove_;
}

void Succession::release(osg::State* state) {
    shown_->views.release(state);
    if (next_) next_->views.release(state);
}

}  // namespace farshore::scene
