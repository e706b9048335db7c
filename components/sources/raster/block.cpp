#include "components/sources/raster/block.hpp"

#include "components/sources/raster/shore.hpp"

namespace farshore::sources::raster {
namespace {

constexpr int blurs = 2;
constexpr int stage = sight + blurs;  ///< What finding a smooth distance takes off each side of a window.
constexpr int apron = 2 * stage + 2;  ///< Wide enough to hold all that a child reads.
/// Chebyshev's weights for eigenvalues from 0.03 to 1. Each step takes two samples off each side.
constexpr std::array<float, stage / 2> relaxations{14.9F, 3.04F, 1.43F, 1.04F};

bool isVoid(float sample) {
    return std::isnan(sample);
}

Plane smoothed(Plane plane) {
    for (int pass = 0; pass < blurs; ++pass) plane = blurred(plane);
    return plane;
}

Plane bumps(const Plane& plane) {
    Plane rest = blurred(plane);
    forEachSample(rest.window, [&](int x, int y) { rest.at(x, y) = plane.at(x, y) - rest.at(x, y); });
    return rest;
}

class Builder {
public:
    Builder(const Survey& survey, const BlockKey& key, const std::function<BlockPointer(const BlockKey&)>& find)
        : survey_(survey), key_(key), find_(find), spacing_(survey.leastSpacingAt(key.level)) {}

    Block build() {
        const Window square = Window{key_.x, key_.y, key_.x + 1, key_.y + 1}.finer(blockShift);
        const Window kept = square.within(survey_.domain.coarser(key_.level)).grown(apron);
        const Plane samples = survey_.samples.read(key_.level, kept.grown(2 * stage));

        Block block{.key = key_};
        if (samples.count(isVoid) == 0) {
            block.heights = cropped(samples, kept.grown(stage));
        } else {
            block.carried = carriedIntoVoids(samples);
            block.gap = gaps(samples);
            block.heights = withFoothills(block.carried, block.gap);
        }
        if (survey_.flatSea) block.inland = waterline(block.heights);
        for (Plane* plane : {&block.heights, &block.carried, &block.gap}) {
            if (!plane->empty()) *plane = cropped(*plane, kept);
        }
        block.floor = isFloor(block);
        return block;
    }

private:
    /// A plane of the parent at this level: `absent` if that is empty, and `atTop` if there is no parent.
    Plane inherited(Plane Block::* plane, const Window& window, float absent, float atTop) {
        if (key_.level == survey_.topLevel) return Plane(window, atTop);
        if (!parent_) parent_ = find_(key_.parent());
        const Plane& coarse = (*parent_).*plane;
        if (!coarse.empty()) return doubled(coarse, window);
        return plane == &Block::carried ? doubled(parent_->heights, window) : Plane(window, absent);
    }

    /// One level of a multigrid solution of the thin-plate equation, which carries slopes on as well as heights.
    Plane carriedIntoVoids(const Plane& samples) {
        const auto pinned = [&samples, low = survey_.lowest, high = survey_.highest](Plane guess) {
            forEachSample(guess.window, [&](int x, int y) {
                const float guessed = std::clamp(guess.at(x, y), low, high);
                guess.at(x, y) = isVoid(samples.at(x, y)) ? guessed : samples.at(x, y);
            });
            return guess;
        };
        const float only = survey_.samples.read(survey_.topLevel, {0, 0, 1, 1}).values[0];
        const float mean = isVoid(only) ? survey_.foothills.foot : only;
        Plane carried = pinned(inherited(&Block::carried, samples.window, mean, mean));
        for (const float weight : relaxations) {
            const Plane bending = bumps(bumps(carried));
            carried = pinned(
                tabulated(bending.window, [&](int x, int y) { return carried.at(x, y) - weight * bending.at(x, y); }));
        }
        return carried;
    }

    /// A distance that is exact within sight, handed over to the parent's as sight runs out.
    [[nodiscard]] float joined(float near, float far) const {
        return near + (std::max(far, near - spacing_) - near) *
                          core::smoothstep(2.5F * spacing_, (sight - 0.5F) * spacing_, near);
    }

    Plane gaps(const Plane& samples) {
        const Plane data = tabulated(samples.window, [&](int x, int y) {
            return isVoid(samples.at(x, y)) && survey_.openVoids.contain(key_.level, x, y) ? 0.0F : 1.0F;
        });
        const Plane near = distances(data, survey_.spacingAt(key_.level));
        const Plane far = inherited(&Block::gap, near.window, 0, 0);
        const Plane gap = smoothed(tabulated(near.window, [&](int x, int y) {
            return joined(std::max(near.at(x, y) - spacing_ / 2, 0.0F), far.at(x, y));
        }));
        return tabulated(gap.window, [&](int x, int y) { return gap.at(x, y) * (1 - data.at(x, y)); });
    }

    [[nodiscard]] Plane withFoothills(const Plane& carried, const Plane& gap) const {
        const osg::Vec2f step = survey_.spacingAt(key_.level);
        return tabulated(gap.window, [&](int x, int y) {
            if (gap.at(x, y) == 0) return carried.at(x, y);
            const osg::Vec2d point((x + 0.5) * step.x(), (y + 0.5) * step.y());
            return survey_.foothills.at(point, carried.at(x, y), gap.at(x, y), spacing_);
        });
    }

    Plane waterline(const Plane& heights) {
        const auto isWet = [sea = *survey_.flatSea](float height) { return height <= sea; };
        const std::size_t wetCount = heights.count(isWet);
        if (wetCount == 0) return {};
        const Plane far = inherited(&Block::inland, heights.window.grown(-sight), 0, -shelfWidth - spacing_);
        if (wetCount == heights.values.size()) return openSea(far);

        const Plane wet =
            tabulated(heights.window, [&](int x, int y) { return isWet(heights.at(x, y)) ? 1.0F : 0.0F; });
        const Plane dry = tabulated(heights.window, [&](int x, int y) { return 1 - wet.at(x, y); });
        const Plane toSea = distances(wet, survey_.spacingAt(key_.level));
        const Plane toLand = distances(dry, survey_.spacingAt(key_.level));
        const Plane inland = smoothed(tabulated(far.window, [&](int x, int y) {
            return wet.at(x, y) > 0 ? atSea(toLand.at(x, y), far.at(x, y)) : toSea.at(x, y) - 0.35F * spacing_;
        }));
        // Smoothing must not sink an islet or dry up a channel.
        return tabulated(inland.window, [&](int x, int y) {
            return wet.at(x, y) > 0 ? std::min(inland.at(x, y), -0.05F * spacing_)
                                    : std::max(inland.at(x, y), 0.35F * spacing_);
        });
    }

    [[nodiscard]] float atSea(float toLand, float parentsInland) const {
        return 0.15F * spacing_ - joined(toLand - spacing_ / 2, -parentsInland);
    }

    /// What `waterline` comes to with no land in sight.
    [[nodiscard]] Plane openSea(const Plane& far) const {
        return smoothed(tabulated(far.window, [&](int x, int y) { return atSea(sight * spacing_, far.at(x, y)); }));
    }

    [[nodiscard]] bool isFloor(const Block& block) const {
        const float floor = survey_.floor;
        if (block.inland.empty()) return block.heights.count([floor](float height) { return height != floor; }) == 0;
        return block.inland.count([](float inland) { return inland > -shelfWidth; }) == 0 &&
               block.heights.count([floor](float height) { return height < floor; }) == 0;
    }

    const Survey& survey_;
    BlockKey key_;
    const std::function<BlockPointer(const BlockKey&)>& find_;
    float spacing_;
    BlockPointer parent_;
};

}  // namespace

std::size_t Block::byteSize() const {
    return sizeof(float) * (heights.values.size() + carried.values.size() + gap.values.size() + inland.values.size());
}

Block buildBlock(const Survey& survey, const BlockKey& key, const std::function<BlockPointer(const BlockKey&)>& find) {
    return Builder(survey, key, find).build();
}

}  // namespace farshore::sources::raster
