#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "components/core/log.hpp"
#include "components/core/tile.hpp"
#include "components/jobs/queue.hpp"
#include "components/render/counters.hpp"
#include "components/render/resource.hpp"

namespace farshore::render {

/// One kind of thing that is built for tiles.
class PageBuilder {
public:
    virtual ~PageBuilder() = default;

    /// On a worker.
    [[nodiscard]] virtual std::shared_ptr<Resource> build(const core::Tile& tile) const = 0;
    /// What to set aside for a page that is not built yet.
    [[nodiscard]] virtual std::size_t estimateBytes(const core::Tile& tile) const = 0;
    /// How far outside its tile a page reads the source, in tiles. A chunk's normals read one texel past its edge.
    [[nodiscard]] virtual double reach() const { return 1.0 / 16; }
};

/// How much a view wants a page.
struct Urgency {
    float priority = 0;         ///< A page's must not be above that of the page that stands in for it.
    bool inView = false;        ///< The picture is worse until it comes.
    bool isBackground = false;  ///< No camera needs it yet.
};

/// Keeps the pages that views want, within a budget in bytes: has them built, lets them through to the GPU a few
/// a frame, and drops those that nobody has wanted for a while. It never waits. One thread uses it at a time.
///
/// Each frame, each view calls `admit`, then `want` for every page that it would use, then `schedule`.
class Pager {
public:
    using ViewId = int;
    static constexpr int maxViews = 64;

    struct Answer {
        Resource* page = nullptr;  ///< Null unless it can be drawn. Valid until `schedule`.
        bool coming = false;       ///< It, or a newer one, is on its way: it has not failed, and fits the budget.
    };

    Pager(jobs::Queue& queue, core::Log log, std::size_t budgetBytes);

    /// Appends built pages, the most urgent first, until they pass `bytes`. They count as drawable from now on,
    /// so the draw thread must upload them before it draws this frame.
    void admit(std::size_t bytes, Uploads& uploads);

    /// Appends something that is small and must show in this frame, with its needs, whatever the budget.
    void admitNow(const std::shared_ptr<Resource>& resource, Uploads& uploads);

    Answer want(ViewId view, const PageBuilder& builder, const core::Tile& tile, Urgency urgency);
    /// Wants a page only if it can be drawn already, as a stand-in.
    Resource* borrow(ViewId view, const PageBuilder& builder, const core::Tile& tile, Urgency urgency);

    /// Takes the calls since the last one as all that the view wants: starts, cancels and evicts to suit.
    /// `otherBytes` of the budget are in use elsewhere. With `onlyInView`, nothing else is started.
    void schedule(ViewId view, std::size_t otherBytes = 0, bool onlyInView = false);

    /// Drops a builder's pages that nobody wants, the oldest first, until all of its pages come to no more than this.
    void trim(const PageBuilder& builder, std::size_t bytes);

    /// Whether pages are about to be dropped for the budget, as of the last `schedule`.
    [[nodiscard]] bool isNearlyFull() const { return counters_.bytes > budgetBytes_ / 10 * 9; }
    /// Stops counting those of the pages' needs that are gone.
    void recountNeeds();

    using PageTest = std::function<bool(const PageBuilder&, const core::Tile&)>;
    /// Builds those pages again, the smallest first. The old ones can be drawn until then.
    /// They may change in every frame, so builds that are under way are shown, and then built again. A large page rests
    /// for some rounds between builds, which leaves the workers time for missing ones.
    void refresh(const PageTest& isStale);

    struct Share {
        std::size_t drawable = 0;
        std::size_t coming = 0;
    };
    /// Of the pages that one view wants.
    [[nodiscard]] Share shareOf(ViewId view) const;

    /// Those that pass a test, of the pages that are wanted and not drawable yet.
    [[nodiscard]] std::size_t countComing(const PageTest& test) const;

    /// As of the last `schedule`.
    [[nodiscard]] const PagingCounters& counters() const { return counters_; }

private:
    struct Key {
        const PageBuilder* builder;
        core::Tile tile;
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const noexcept;
    };
    struct Build;
    enum class State : std::uint8_t { Missing, Building, Done };
    struct Entry {
        Key key;
        std::shared_ptr<Resource> page;
        Uploads needs;  ///< Those of a page that did not fit. Were they freed, it would fit, and be dropped again.
        std::shared_ptr<Build> build;
        std::shared_ptr<jobs::Job> job;
        std::size_t bytes = 0;      ///< An estimate until it has been built.
        std::size_t keptBytes = 0;  ///< The CPU's share of them.
        std::uint64_t views = 0;    ///< A bit for each view that wants it.
        std::uint64_t lastWanted = 0;
        std::uint64_t restsUntil = 0;  ///< A round.
        std::size_t next = 0;          ///< The entry that was wanted after it, last time.
        Urgency urgency;
        State state = State::Missing;
        bool overBudget = false;
        bool isRefreshing = false;
        bool isOvertaken = false;  ///< The source has changed since its build began.

        [[nodiscard]] float buildPriority() const;
    };

    struct Need {
        std::weak_ptr<const Resource> resource;
        std::size_t bytes;
        std::size_t keptBytes;
    };

    Entry& entryFor(const Key& key);
    Answer mark(Entry& entry, ViewId view, Urgency urgency);
    bool admitWithNeeds(const std::shared_ptr<Resource>& resource, std::ptrdiff_t& allowance, Uploads& uploads);
    void fitBudget(std::size_t bytes);
    void startBuilds(bool onlyInView);
    void start(Entry& entry);
    static void cancel(Entry& entry);
    void count();

    jobs::Queue& queue_;
    core::Log log_;
    std::size_t budgetBytes_;
    std::vector<Need> needs_;  ///< All that have been admitted. These two are their sums.
    std::size_t sharedGpuBytes_ = 0;
    std::size_t sharedKeptBytes_ = 0;
    std::uint64_t round_ = 1;
    std::vector<Entry> entries_;  ///< Side by side, because every frame visits them all.
    std::unordered_map<Key, std::size_t, KeyHash> index_;
    std::size_t lastAsked_ = 0;
    PagingCounters counters_;
};

}  // namespace farshore::render
