#include "components/render/pager.hpp"

#include <algorithm>

#include "components/core/random.hpp"

namespace farshore::render {
namespace {

/// Rounds that a page stays for when nobody wants it, so that turning back does not build it again.
constexpr std::uint64_t keepRounds = 300;

/// Pages that are not in view are started only while this little waits in RAM for its upload.
constexpr std::size_t backlogBytes = 32UZ << 20;

/// From one refresh of a page to the next: a round for each eighth of a cell in its width, up to about a second.
std::uint64_t restRounds(const core::Tile& tile) {
    return static_cast<std::uint64_t>(std::min(8 * tile.cells(), 64.0));
}

constexpr auto wantedPriority = [](const auto* entry) { return entry->urgency.priority; };

/// The entries that pass a test, the most urgent first.
template <class Entry, class Test, class Priority = decltype(wantedPriority)>
std::vector<Entry*> byUrgency(std::vector<Entry>& entries, Test test, Priority priority = {}) {
    std::vector<Entry*> chosen;
    for (Entry& entry : entries) {
        if (test(entry)) chosen.push_back(&entry);
    }
    std::ranges::stable_sort(chosen, std::greater{}, priority);
    return chosen;
}

}  // namespace

/// Where a worker leaves its result.
struct Pager::Build {
    std::shared_ptr<Resource> page;  ///< Null if it failed.
    std::atomic<bool> started = false;
    std::atomic<bool> done = false;
};

/// A large page stands in for missing small ones, so it comes first. Once they are there, they are what shows.
float Pager::Entry::buildPriority() const {
    if (!page || urgency.isBackground) return urgency.priority;
    return static_cast<float>((urgency.inView ? 16 : 0.16) / key.tile.cells());
}

std::size_t Pager::KeyHash::operator()(const Key& key) const noexcept {
    return core::hash(key.tile.x, key.tile.y, reinterpret_cast<std::uintptr_t>(key.builder) + key.tile.level);
}

Pager::Pager(jobs::Queue& queue, core::Log log, std::size_t budgetBytes)
    : queue_(queue), log_(std::move(log)), budgetBytes_(budgetBytes) {}

void Pager::admit(std::size_t bytes, Uploads& uploads) {
    // Views then visit the pages one after another. Fetched together, their misses overlap.
    for (const Entry& entry : entries_) {
        if (entry.page && entry.views != 0) entry.page->prefetch();
    }
    if (counters_.building + counters_.uploading == 0) return;
    auto allowance = static_cast<std::ptrdiff_t>(std::min<std::size_t>(bytes, PTRDIFF_MAX));
    const auto isBuilt = [](const Entry& e) { return e.build && e.build->done; };
    for (Entry* entry : byUrgency(entries_, isBuilt, &Entry::buildPriority)) {
        if (const std::shared_ptr<Resource>& page = entry->build->page) {
            if (!admitWithNeeds(page, allowance, uploads)) return;
            entry->page = page;
            entry->needs.clear();
        }
        entry->keptBytes = entry->page ? entry->page->keptBytes : 0;
        entry->bytes = entry->page ? entry->page->bytes + entry->keptBytes : 0;
        cancel(*entry);
        entry->state = entry->isOvertaken ? State::Missing : State::Done;
        ++counters_.builds;
    }
}

void Pager::admitNow(const std::shared_ptr<Resource>& resource, Uploads& uploads) {
    std::ptrdiff_t allowance = PTRDIFF_MAX;
    admitWithNeeds(resource, allowance, uploads);
}

bool Pager::admitWithNeeds(const std::shared_ptr<Resource>& resource, std::ptrdiff_t& allowance, Uploads& uploads) {
    for (const std::shared_ptr<Resource>& need : resource->needs) {
        if (need->admitted_) continue;
        if (!admitWithNeeds(need, allowance, uploads)) return false;
        needs_.push_back({need, need->bytes, need->keptBytes});
        sharedGpuBytes_ += need->bytes;
        sharedKeptBytes_ += need->keptBytes;
    }
    if (allowance <= 0) return false;
    allowance -= static_cast<std::ptrdiff_t>(resource->bytes);
    resource->admitted_ = true;
    uploads.push_back(resource);
    return true;
}

void Pager::recountNeeds() {
    std::erase_if(needs_, [this](const Need& need) {
        if (!need.resource.expired()) return false;
        sharedGpuBytes_ -= need.bytes;
        sharedKeptBytes_ -= need.keptBytes;
        return true;
    });
}

Pager::Answer Pager::want(ViewId view, const PageBuilder& builder, const core::Tile& tile, Urgency urgency) {
    return mark(entryFor({&builder, tile}), view, urgency);
}

/// A frame starts with cold caches, and asks for much the same pages in the same order as the one before.
/// Following that order saves three misses a page in the index.
Pager::Entry& Pager::entryFor(const Key& key) {
    std::size_t found = lastAsked_ < entries_.size() ? entries_[lastAsked_].next : SIZE_MAX;
    if (found >= entries_.size() || entries_[found].key != key) {
        const auto [slot, isNew] = index_.try_emplace(key, entries_.size());
        if (isNew) entries_.push_back({.key = key, .bytes = key.builder->estimateBytes(key.tile)});
        found = slot->second;
        if (lastAsked_ < entries_.size()) entries_[lastAsked_].next = found;
    }
    lastAsked_ = found;
    return entries_[found];
}

Resource* Pager::borrow(ViewId view, const PageBuilder& builder, const core::Tile& tile, Urgency urgency) {
    const auto slot = index_.find({&builder, tile});
    if (slot == index_.end() || !entries_[slot->second].page) return nullptr;
    return mark(entries_[slot->second], view, urgency).page;
}

Pager::Answer Pager::mark(Entry& entry, ViewId view, Urgency urgency) {
    const std::uint64_t bit = std::uint64_t{1} << view;
    if (entry.lastWanted == round_ || (entry.views & ~bit) != 0) {
        urgency = {std::max(urgency.priority, entry.urgency.priority), urgency.inView || entry.urgency.inView,
                   urgency.isBackground && entry.urgency.isBackground};
    }
    entry.urgency = urgency;
    entry.views |= bit;
    entry.lastWanted = round_;
    return {entry.page.get(), entry.state != State::Done && !entry.overBudget};
}

void Pager::schedule(ViewId view, std::size_t otherBytes, bool onlyInView) {
    std::size_t total = 0;
    for (Entry& entry : entries_) {
        if (entry.lastWanted != round_) entry.views &= ~(std::uint64_t{1} << view);
        if (entry.views == 0) {
            cancel(entry);
            entry.urgency = {-static_cast<float>(round_ - entry.lastWanted)};
        }
        entry.overBudget = false;
        total += entry.bytes;
    }

    const std::size_t fixed = otherBytes + sharedGpuBytes_ + sharedKeptBytes_;
    // However little is left, the coarsest ground must fit, or there would be holes.
    const std::size_t room = std::max(budgetBytes_ / 4, budgetBytes_ - std::min(budgetBytes_, fixed));
    if (total > room) fitBudget(room);

    for (std::size_t i = entries_.size(); i-- > 0;) {
        Entry& entry = entries_[i];
        if (entry.views != 0 || (entry.page && round_ - entry.lastWanted < keepRounds)) continue;
        index_.at(entries_.back().key) = i;
        index_.erase(entry.key);
        std::swap(entry, entries_.back());
        entries_.pop_back();
    }

    startBuilds(onlyInView);
    count();
    counters_.bytes += fixed;
    counters_.gpuBytes += otherBytes + sharedGpuBytes_;
    ++round_;
}

/// A page that is dropped keeps its true size, so that it is not built again only to be dropped again.
void Pager::fitBudget(std::size_t bytes) {
    std::size_t total = 0;
    for (Entry* entry : byUrgency(entries_, [](const Entry&) { return true; })) {
        total += entry->bytes;
        if (total <= bytes || entry->bytes == 0) continue;
        const bool isBuilt = entry->build && entry->build->done;
        if (const auto& page = isBuilt ? entry->build->page : entry->page) entry->needs = page->needs;
        cancel(*entry);
        entry->page.reset();
        entry->state = State::Missing;
        entry->overBudget = true;
    }
}

void Pager::trim(const PageBuilder& builder, std::size_t bytes) {
    std::size_t total = 0;
    for (const Entry& entry : entries_) total += entry.key.builder == &builder ? entry.bytes : 0;
    if (total <= bytes) return;
    const auto isIdle = [&](const Entry& e) { return e.key.builder == &builder && e.views == 0 && e.page; };
    for (Entry* entry : byUrgency(entries_, isIdle, [&](const Entry* e) { return round_ - e->lastWanted; })) {
        if (total <= bytes) return;
        total -= entry->bytes;
        entry->page.reset();
        entry->state = State::Missing;
    }
}

void Pager::startBuilds(bool onlyInView) {
    std::size_t backlog = 0;
    for (const Entry& entry : entries_) {
        if (entry.state != State::Building) continue;
        entry.job->setPriority(entry.buildPriority(), entry.urgency.isBackground);
        // What waits its turn in the background must not hold up a camera's pages.
        if (!entry.urgency.isBackground || entry.build->done) backlog += entry.bytes;
    }
    const auto isMissing = [](const Entry& e) { return e.state == State::Missing && e.views != 0 && !e.overBudget; };
    for (Entry* entry : byUrgency(entries_, isMissing, &Entry::buildPriority)) {
        if (entry->page && round_ < entry->restsUntil) continue;
        if (!entry->urgency.inView && (onlyInView || backlog > backlogBytes)) continue;
        backlog += entry->bytes;
        start(*entry);
    }
}

void Pager::start(Entry& entry) {
    entry.state = State::Building;
    if (entry.isRefreshing) entry.restsUntil = round_ + restRounds(entry.key.tile);
    entry.isRefreshing = entry.isOvertaken = false;
    entry.build = std::make_shared<Build>();
    auto work = [key = entry.key, build = entry.build, log = log_] {
        build->started = true;
        log.attempt("part of the world is shown coarsely or not at all",
                    [&] { build->page = key.builder->build(key.tile); });
        build->done = true;
    };
    entry.job = queue_.submit(entry.buildPriority(), std::move(work), entry.urgency.isBackground);
}

void Pager::cancel(Entry& entry) {
    if (entry.state != State::Building) return;
    entry.job.reset();
    entry.build.reset();
    entry.state = State::Missing;
}

void Pager::refresh(const PageTest& isStale) {
    for (Entry& entry : entries_) {
        if (!isStale(*entry.key.builder, entry.key.tile)) continue;
        if (entry.state == State::Building && !entry.build->started) continue;
        entry.isRefreshing = true;
        entry.isOvertaken = entry.state == State::Building;
        if (!entry.isOvertaken) entry.state = State::Missing;
    }
}

Pager::Share Pager::shareOf(ViewId view) const {
    Share share;
    for (const Entry& entry : entries_) {
        if ((entry.views >> view & 1) != 0 && !entry.overBudget)
            ++(entry.state == State::Done ? share.drawable : share.coming);
    }
    return share;
}

std::size_t Pager::countComing(const PageTest& test) const {
    return std::ranges::count_if(entries_, [&](const Entry& entry) {
        return entry.views != 0 && entry.state != State::Done && !entry.overBudget &&
               test(*entry.key.builder, entry.key.tile);
    });
}

void Pager::count() {
    counters_ = {.builds = counters_.builds};
    for (const Entry& entry : entries_) {
        if (entry.state == State::Building) ++(entry.build->done ? counters_.uploading : counters_.building);
        if (entry.page || entry.state == State::Building) counters_.bytes += entry.bytes;
        if (!entry.page) continue;
        ++counters_.resident;
        counters_.gpuBytes += entry.bytes - entry.keptBytes;
    }
}

}  // namespace farshore::render
