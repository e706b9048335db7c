#include "components/water/pages.hpp"

#include <utility>

#include "components/water/contact.hpp"
#include "components/world/course.hpp"

namespace farshore::water {
namespace {

using world::onMap;

constexpr double windowMargin = 1.5;  // In tiles.

/// Until the eye's own page is built, that of a tile beside it covers the eye too.
std::shared_ptr<const Page> pageRound(const terrain::Survey& survey, const render::PageBuilder& builder, int level,
                                      render::Pager& pager, render::Pager::ViewId view, bool& ready) {
    const double cellSize = survey.world.cellSize;
    const osg::Vec2d eye = onMap(survey.viewpoint.eye);
    const core::Tile own = core::Tile::under(eye / cellSize, level);
    const auto urgencyOf = [&](bool inView) { return survey.urgencyOf({.tile = {}}, inView, 0.25F); };

    const render::Pager::Answer answer = pager.want(view, builder, own, urgencyOf(true));
    ready = ready && !answer.coming;
    render::Resource* page = answer.page;
    const double width = own.cells() * cellSize;
    core::forEachTile(core::Rect{eye, eye}.grown(width / 16), level, cellSize,
                      [&](const core::Tile& tile) { pager.want(view, builder, tile, urgencyOf(false)); });
    pager.want(view, builder, core::Tile::under(onMap(survey.eyeSoon) / cellSize, level), urgencyOf(false));
    core::forEachTile(core::Rect{eye, eye}.grown(width), level, cellSize, [&](const core::Tile& tile) {
        if (page == nullptr) page = pager.borrow(view, builder, tile, urgencyOf(true));
    });
    if (page == nullptr) return nullptr;
    return std::static_pointer_cast<const Page>(page->shared_from_this());
}

}  // namespace

Page::Page(const core::Rect& square, std::vector<std::uint32_t> words, std::shared_ptr<Store> store)
    : window(square), words_(std::move(words)), store_(std::move(store)) {
    bytes = render::bytesOf(words_).size();
}

void Page::upload(render::Gl& gl) {
    if (!words_.empty()) range = store_->insert(gl, std::exchange(words_, {}));
}

std::shared_ptr<render::Resource> Pages::Builder::build(const core::Tile& tile) const {
    const std::shared_ptr<const Shore> shore = pages.shore_;
    const core::Rect area = tile.area(shore->source->info().cellSize);
    const core::Rect window = area.grown(windowMargin * area.size().x());
    return std::make_shared<Page>(window, fill(*shore, window), pages.store_);
}

std::size_t Pages::Builder::estimateBytes(const core::Tile&) const {
    return sizeof(std::uint32_t) * Selection::soundingIntervals * Selection::soundingIntervals;
}

double Pages::Builder::reach() const {
    const std::shared_ptr<const Shore> shore = pages.shore_;
    const world::WorldInfo& world = shore->source->info();
    return windowMargin + 0.25 + shore->reach * world.unitsPerMetre / world.cellSize;
}

std::vector<std::uint32_t> Pages::sound(const Shore& shore, const core::Rect& window) {
    constexpr int intervals = Selection::soundingIntervals;
    return shore.measure({window.min, window.size().x() / intervals, intervals + 1});
}

std::vector<std::uint32_t> Pages::capture(const Shore& shore, const core::Rect& window) const {
    std::vector<world::Object> objects;
    if (shore.source->info().hasContactFoam)
        objects = shore.source->readObjects({.area = window, .onlyContactFoam = true}).value_or(objects);
    std::unique_lock lock(mutex_);
    std::erase_if(objects, [&](const world::Object& one) { return !one.contactFoam || edits_.contains(one.id); });
    for (const auto& [id, edit] : edits_) {
        if (edit.showsPlaced() && edit.placed.contactFoam) objects.push_back(edit.placed);
    }
    lock.unlock();
    return captureContacts(window, objects, *shore.source, shore.waters);
}

void Pages::invalidate(render::Pager& pager) const {
    pager.refresh([this](const render::PageBuilder& builder, const core::Tile&) {
        return &builder == &soundings_ || &builder == &contacts_;
    });
}

void Pages::edit(world::ObjectId id, const world::ObjectEdit& edit, render::Pager& pager) {
    const auto foams = [](const world::ObjectEdit& one) { return one.showsPlaced() && one.placed.contactFoam; };
    const bool isKept = foams(edit) || (edit.hidesOriginal() && shore_.load()->source->info().hasContactFoam);
    std::unique_lock lock(mutex_);
    const auto before = edits_.extract(id);
    if (isKept) edits_.emplace(id, edit);
    lock.unlock();
    hasPlacedContacts_ = hasPlacedContacts_ || foams(edit);
    if (before.empty() ? !isKept : isKept && !foams(edit) && !foams(before.mapped())) return;
    pager.refresh([this](const render::PageBuilder& builder, const core::Tile&) { return &builder == &contacts_; });
}

Selection Pages::select(const terrain::Survey& survey, render::Pager& pager, render::Pager::ViewId view) const {
    Selection selection;
    if (shore_.load()->waters.isEmpty()) return selection;
    for (int i = 0; i < Selection::soundingLevels; ++i)
        selection.pages.at(i) = pageRound(survey, soundings_, 2 * i, pager, view, selection.ready);
    if (survey.world.hasContactFoam || hasPlacedContacts_) {
        selection.pages.back() = pageRound(survey, contacts_, 0, pager, view, selection.ready);
    }
    return selection;
}

}  // namespace farshore::water
