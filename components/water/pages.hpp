#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "components/render/table.hpp"
#include "components/terrain/quadtree.hpp"
#include "components/water/shore.hpp"
#include "components/world/edits.hpp"

namespace farshore::water {

/// All that water's shaders read in one GL context, but for textures. For the draw thread.
using Store = render::Table<std::uint32_t>;

/// Soundings or contacts over a square window, four times as wide as the tile in its middle.
class Page : public render::Resource {
public:
    Page(const core::Rect& square, std::vector<std::uint32_t> words, std::shared_ptr<Store> store);
    void upload(render::Gl& gl) override;

    core::Rect window;
    render::Arena::Range range;  ///< In the store, once it is uploaded. Null for a page with nothing in it.

private:
    std::vector<std::uint32_t> words_;
    std::shared_ptr<Store> store_;
};

/// The pages round one eye. Any may be null.
struct Selection {
    static constexpr int soundingLevels = 3;  ///< Each is four times as wide as the one before.
    static constexpr int soundingIntervals = 4 * world::cellIntervals;

    std::array<std::shared_ptr<const Page>, soundingLevels + 1> pages;  ///< The soundings, and then the contacts.
    bool ready = true;
};

/// Has the water round each eye measured on workers, for one GL context.
class Pages {
public:
    explicit Pages(std::shared_ptr<const Shore> shore) : shore_(std::move(shore)) {}

    /// For pages that are built from now on.
    void setShore(std::shared_ptr<const Shore> shore) { shore_ = std::move(shore); }
    /// Has all of them built again.
    void invalidate(render::Pager& pager) const;
    /// Has contacts captured again, if the edit can change them.
    void edit(world::ObjectId id, const world::ObjectEdit& edit, render::Pager& pager);

    [[nodiscard]] Selection select(const terrain::Survey& survey, render::Pager& pager,
                                   render::Pager::ViewId view) const;
    [[nodiscard]] const std::shared_ptr<Store>& store() const { return store_; }

private:
    struct Builder : render::PageBuilder {
        using Fill = std::function<std::vector<std::uint32_t>(const Shore& shore, const core::Rect& window)>;

        Builder(const Pages& owner, Fill filler) : pages(owner), fill(std::move(filler)) {}
        [[nodiscard]] std::shared_ptr<render::Resource> build(const core::Tile& tile) const override;
        [[nodiscard]] std::size_t estimateBytes(const core::Tile& tile) const override;
        [[nodiscard]] double reach() const override;

        const Pages& pages;
        Fill fill;
    };

    [[nodiscard]] static std::vector<std::uint32_t> sound(const Shore& shore, const core::Rect& window);
    [[nodiscard]] std::vector<std::uint32_t> capture(const Shore& shore, const core::Rect& window) const;

    std::atomic<std::shared_ptr<const Shore>> shore_;
    std::shared_ptr<Store> store_ = std::make_shared<Store>();
    Builder soundings_{*this, sound};
    Builder contacts_{*this, std::bind_front(&Pages::capture, this)};
    mutable std::mutex mutex_;  ///< Over the edits, of which workers take a copy.
    world::ObjectEdits edits_;
    bool hasPlacedContacts_ = false;
};

}  // namespace farshore::water
