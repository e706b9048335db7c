#include "components/objects/rasteriser.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include "components/objects/cutout.hpp"

namespace farshore::objects {
namespace {

using core::Image;
using core::Rgba;
using world::Alpha;

constexpr int maxTextureSide = 256;
constexpr int maxOverdraw = 500;  ///< Bounds the work for one view; a dense crown needs 20.
/// A sample's depth for a z of 0, and its change for a z of 1. Some room is left at each end, for rounding.
constexpr float middleDepth = 1 << 30;
constexpr float depthPerUnit = 0.98F * middleDepth;

constexpr int lanes = 4;
using Floats [[gnu::vector_size(16)]] = float;
using Ints [[gnu::vector_size(16)]] = std::int32_t;
using Words [[gnu::vector_size(16)]] = std::uint32_t;
using Shorts [[gnu::vector_size(16)]] = std::uint16_t;
using Bytes [[gnu::vector_size(16)]] = std::uint8_t;

Floats toFloats(Rgba color) {
    // Interleaving with zeros is one instruction. GCC widens a vector of four bytes one by one.
    const auto bytes = std::bit_cast<Bytes>(Words{std::bit_cast<std::uint32_t>(color)});
    const auto shorts = std::bit_cast<Shorts>(
        __builtin_shufflevector(bytes, Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
    return __builtin_convertvector(
        std::bit_cast<Ints>(__builtin_shufflevector(shorts, Shorts{}, 0, 8, 1, 9, 2, 10, 3, 11)), Floats);
}

/// Clamped to 0 to 255, and rounded.
Rgba toRgba(Floats channels) {
    channels = channels > 0 ? channels : 0;
    const Words words =
        __builtin_convertvector(__builtin_convertvector((channels < 255 ? channels : 255) + 0.5F, Ints), Words);
    const Words pairs = words | __builtin_shufflevector(words, words, 1, 1, 3, 3) << 8;
    return std::bit_cast<Rgba>(pairs[0] | pairs[2] << 16);
}

/// Odd rows of samples lie half a step east, so a pixel tells four widths of an upright line apart.
constexpr float shiftOfRow(int y) {
    return y % 2 ? 0.75F : 0.25F;
}

/// The first whole number from `edge` on, held between 0 and `limit`. Far quicker than std::ceil.
int firstFrom(float edge, int limit) {
    constexpr int beyond = 4096;
    return std::clamp(beyond - static_cast<int>(beyond - edge), 0, limit);
}

/// The texture as mipmaps with sides that are powers of two, no larger than such small pictures can show.
core::Mipmaps smallMipmaps(const world::Material& material) {
    if (!material.texture) return {Image(1, 1)};
    const Image& whole = *material.texture;
    const auto shrunk = [](int side) { return std::min<int>(std::bit_ceil<unsigned>(side), maxTextureSide); };
    Image small = core::picked(whole, shrunk(whole.width), shrunk(whole.height));
    return material.alpha == Alpha::CutOut ? cutOutMipmaps(std::move(small), material.cutoff)
                                           : core::mipmapped(std::move(small));
}

/// A whole number that overflows as unsigned ones do, which for a texture coordinate is by whole repeats.
std::uint32_t wrapped(float value) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

/// One value of a Slope at four samples side by side.
class Ramp {
public:
    explicit Ramp(float perSample)
        : steps_(Words{0, 1, 2, 3} * wrapped(perSample)), stride_(lanes * wrapped(perSample)) {}

    void start(float first) { values_ = steps_ + wrapped(first); }
    Words next() { return std::exchange(values_, values_ + stride_); }

private:
    Words steps_;
    std::uint32_t stride_;
    Words values_{};
};

}  // namespace

Rasteriser::Rasteriser(const std::vector<const world::Part*>& parts, int side)
    : side_(side), samples_(4UZ * side * side + lanes) {
    textures_.reserve(parts.size());  // Triangles point into it.
    std::map<std::pair<const Image*, float>, const core::Mipmaps*> made;
    std::vector<std::uint32_t> indices;
    for (const world::Part* part : parts) {
        const world::Material& material = *part->material;
        const core::Mipmaps*& texture =
            made[{material.texture.get(), material.alpha == Alpha::CutOut ? material.cutoff : -1}];
        if (!texture) texture = &textures_.emplace_back(smallMipmaps(material));

        for (const std::uint32_t index : part->indices) indices.push_back(corners_.size() + index);
        for (const auto& [position, normal, uv, color] : part->vertices) {
            positions_.push_back(position);
            corners_.push_back({toFloats(color) * toFloats(material.color) / (255 * 255),
                                Floats{normal.x(), normal.y(), normal.z()}, Floats{uv.x(), uv.y()}});
        }
        paints_.resize(corners_.size(), {&material, texture});
    }
    points_.resize(corners_.size());
    setTriangles(indices);
}

void Rasteriser::setTriangles(const std::vector<std::uint32_t>& indices) {
    triangles_.clear();
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const Paint paint = paints_[indices[i]];
        const Corner& a = corners_[indices[i]];
        const Corner& b = corners_[indices[i + 1]];
        const Corner& c = corners_[indices[i + 2]];
        const Floats ab = b.uv - a.uv;
        const Floats ac = c.uv - a.uv;
        const auto pixels = static_cast<float>(paint.texture->front().pixels.size());
        triangles_.push_back({{indices[i], indices[i + 1], indices[i + 2]},
                              paint,
                              std::abs(ab[0] * ac[1] - ab[1] * ac[0]) * pixels,
                              (a.tint + b.tint + c.tint)[3] / 3});
    }
    indexMask_ = static_cast<std::int32_t>(std::bit_ceil(triangles_.size() + 1) - 1);
}

Rasteriser::Picture Rasteriser::draw(const osg::Matrixf& view) {
    const auto half = static_cast<float>(side_);
    const osg::Matrixf toSamples =
        view * osg::Matrixf::scale(half, half, depthPerUnit) * osg::Matrixf::translate(half, half, middleDepth);
    const osg::Vec3f origin = toSamples.getTrans();
    for (std::size_t i = 0; i < points_.size(); ++i) {
        points_[i] = osg::Matrixf::transform3x3(positions_[i], toSamples) + origin;
    }

    std::ranges::fill(samples_, 0);
    static constexpr Rgba anyColor{};
    projected_.assign(1,
                      Projected{.texture = {&anyColor}});  // Index 0 is the background, which adds nothing to a pixel.
    samplesLeft_ = maxOverdraw * std::ssize(samples_);
    for (const Triangle& triangle : triangles_) {
        if (samplesLeft_ > 0) drawTriangle(triangle);
    }

    Picture picture{Image(side_, side_, {0, 0, 0, 0}), Image(side_, side_, {128, 128, 128, 128})};
    for (int y = 0; y < side_; ++y) resolve(picture, y);
    return picture;
}

void Rasteriser::drawTriangle(const Triangle& triangle) {
    const auto [ia, ib, ic] = triangle.corners;
    const std::array points{points_[ia], points_[ib], points_[ic]};
    const osg::Vec3f ab = points[1] - points[0];
    const osg::Vec3f ac = points[2] - points[0];
    const float area = ab.x() * ac.y() - ab.y() * ac.x();
    const world::Material& material = *triangle.paint.material;
    constexpr float leastArea = 1e-3F;
    if (!((material.twoSided ? std::abs(area) : area) > leastArea)) return;

    const auto [lowest, highest] = std::minmax({points[0].y(), points[1].y(), points[2].y()});
    if (firstFrom(lowest - 0.5F, 2 * side_) == firstFrom(highest - 0.5F, 2 * side_)) return;  // Between two rows.

    const float perArea = 1 / area;
    const auto slope = [&](Floats atA, Floats atB, Floats atC) {
        const Floats alongX = ((atB - atA) * ac.y() - (atC - atA) * ab.y()) * perArea;
        const Floats alongY = ((atC - atA) * ab.x() - (atB - atA) * ac.x()) * perArea;
        return Slope{atA - alongX * points[0].x() - alongY * points[0].y(), alongX, alongY};
    };
    const auto texelsPerSample = static_cast<unsigned>(std::min(triangle.texels * std::abs(perArea), 1e9F));
    const core::Mipmaps& texture = *triangle.paint.texture;
    const Image& mipmap = texture[std::min<std::size_t>(std::bit_width(texelsPerSample / 2) / 2, texture.size() - 1)];
    const Floats scale = Floats{static_cast<float>(mipmap.width), static_cast<float>(mipmap.height)} * 65536;
    const auto place = [&](std::uint32_t corner) {
        return corners_[corner].uv * scale + Floats{0, 0, points_[corner].z()};
    };
    const float side = area < 0 && material.alpha != Alpha::CutOut ? -1 : 1;
    projected_.push_back(
        {slope(place(ia), place(ib), place(ic)),
         slope(corners_[ia].tint, corners_[ib].tint, corners_[ic].tint),
         slope(corners_[ia].normal * side, corners_[ib].normal * side, corners_[ic].normal * side),
         {mipmap.pixels.data(), mipmap.width - 1U, mipmap.height - 1U, std::countr_zero<unsigned>(mipmap.width)}});
    fill(triangle, points);
}

void Rasteriser::fill(const Triangle& triangle, const std::array<osg::Vec3f, 3>& corners) {
    const Slope place = projected_.back().place;
    const auto index = static_cast<std::int32_t>(projected_.size() - 1);
    // `shows` gives the next four samples' lanes as all ones or all zeros.
    auto fillSpan = [index, depthMask = ~indexMask_, depth = Ramp(place.alongX[2])](
                        std::int32_t* first, int count, float firstDepth, auto shows) mutable {
        depth.start(firstDepth);
        for (int done = 0; done < count; done += lanes) {
            const Ints isInside = Ints{0, 1, 2, 3} < count - done;
            const Ints drawn = ((std::bit_cast<Ints>(depth.next()) & depthMask) | index) & isInside & shows();
            Ints held;
            std::memcpy(&held, first + done, sizeof(held));
            held = drawn > held ? drawn : held;
            std::memcpy(first + done, &held, sizeof(held));
        }
    };
    const world::Material& material = *triangle.paint.material;
    if (material.alpha == Alpha::Opaque) {
        return forEachSpan(corners, [=](std::int32_t* first, int count, int /*parity*/, float x, float y) mutable {
            fillSpan(first, count, place.at(x, y)[2], [] { return ~Ints{}; });
        });
    }

    // What is blended covers as many of a pixel's four samples as it is opaque.
    std::array<int, 4> least{32, 160, 224, 96};
    if (material.alpha == Alpha::CutOut) least.fill(passingAlpha(material.cutoff));
    if (const float opacity = std::max(triangle.opacity, 1e-3F); opacity < 1) {
        for (int& alpha : least) alpha = static_cast<int>(static_cast<float>(alpha) / opacity);
    }
    forEachSpan(corners, [=, texture = projected_.back().texture, u = Ramp(place.alongX[0]), v = Ramp(place.alongX[1])](
                             std::int32_t* first, int count, int parity, float x, float y) mutable {
        const Floats start = place.at(x, y);
        u.start(start[0]);
        v.start(start[1]);
        const Ints passing{least[parity], least[parity ^ 1], least[parity], least[parity ^ 1]};
        fillSpan(first, count, start[2], [&] {
            const Words at = texture.indexAt(u.next(), v.next());
            const auto texel = [&](int lane) { return std::bit_cast<std::uint32_t>(texture.pixels[at[lane]]); };
            return std::bit_cast<Ints>(Words{texel(0), texel(1), texel(2), texel(3)} >> 24) >= passing;
        });
    });
}

/// Calls `span` with each row's first sample inside the triangle, how many follow, which of its pixel's four it is, and
/// where it lies.
template <class Span>
void Rasteriser::forEachSpan(std::array<osg::Vec3f, 3> corners, Span span) {
    auto& [low, middle, high] = corners;
    if (low.y() > middle.y()) std::swap(low, middle);
    if (middle.y() > high.y()) std::swap(middle, high);
    if (low.y() > middle.y()) std::swap(low, middle);
    const auto lean = [](const osg::Vec3f& from, const osg::Vec3f& to) {
        return (to.x() - from.x()) / std::max(to.y() - from.y(), 1e-6F);
    };
    const float longLean = lean(low, high);
    const float lowLean = lean(low, middle);
    const float highLean = lean(middle, high);

    const int columns = 2 * side_;
    const int top = firstFrom(high.y() - 0.5F, columns);
    for (int row = firstFrom(low.y() - 0.5F, columns); row < top; ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        const float one = low.x() + (y - low.y()) * longLean;
        const float other =
            y < middle.y() ? low.x() + (y - low.y()) * lowLean : middle.x() + (y - middle.y()) * highLean;
        const float shift = shiftOfRow(row);
        const int begin = firstFrom(std::min(one, other) - shift, columns);
        const int end = firstFrom(std::max(one, other) - shift, columns);
        span(&samples_[static_cast<std::size_t>(row) * columns + begin], end - begin, row % 2 * 2 + begin % 2,
             static_cast<float>(begin) + shift, y);
        samplesLeft_ -= 1 + end - begin;
    }
}

void Rasteriser::resolve(Picture& picture, int y) const {
    const std::int32_t* lower = &samples_[4UZ * y * side_];
    const std::int32_t* upper = lower + 2UZ * side_;
    for (int x = 0; x < side_; ++x, lower += 2, upper += 2) {
        const std::array samples{lower[0], lower[1], upper[0], upper[1]};
        if ((samples[0] | samples[1] | samples[2] | samples[3]) == 0) continue;

        Floats color{};
        Floats normal{};
        const auto shade = [&](std::int32_t sample, float right, float up) {
            const Projected& hit = projected_[sample & indexMask_];
            const float atX = static_cast<float>(2 * x) + right;
            const float atY = static_cast<float>(2 * y) + up;
            const Floats place = hit.place.at(atX, atY);
            color += hit.tint.at(atX, atY) *
                     toFloats(hit.texture.pixels[hit.texture.indexAt(wrapped(place[0]), wrapped(place[1]))]);
            normal += hit.normal.at(atX, atY);
        };
        int covered = 0;
        std::int64_t depths = 0;
        std::int32_t unlike = 0;
        for (const std::int32_t sample : samples) {
            covered += sample != 0;
            depths += sample;
            unlike |= sample ^ samples[0];
        }
        if ((unlike & indexMask_) == 0) {
            shade(samples[0], 1, 1);
        } else {
            shade(samples[0], shiftOfRow(0), 0.5F);
            shade(samples[1], 1 + shiftOfRow(0), 0.5F);
            shade(samples[2], shiftOfRow(1), 1.5F);
            shade(samples[3], 1 + shiftOfRow(1), 1.5F);
            color /= static_cast<float>(covered);
        }

        const float share = static_cast<float>(covered) / 4;
        color[3] = 255 * share;
        picture.color.at(x, y) = toRgba(color);
        const Floats squares = normal * normal;
        Floats shape = normal * (share / std::sqrt(squares[0] + squares[1] + squares[2] + 1e-30F));
        shape[3] = (static_cast<float>(depths) / 4 - share * middleDepth) * (1 / depthPerUnit);
        picture.shape.at(x, y) = toRgba(128 + 127 * shape);
    }
}

}  // namespace farshore::objects
