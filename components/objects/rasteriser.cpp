#include "components/objects/rasteriser.hpp"

#include <bit>
#include <cmath>
#include <map>

#include "components/objects/cutout.hpp"

namespace farshore::objects {
namespace {

using core::Image;
using core::Rgba;
using world::Alpha;

constexpr int maxTextureSide = 256;
constexpr int maxOverdraw = 500;  ///< Bounds the work for one view; a dense crown needs 20.
constexpr float depthSteps = 1 << 28;

/// Odd rows of samples lie half a step east, so a pixel tells four widths of an upright line apart.
float rowShift(int y) {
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

/// A texture coordinate in 65536ths of a pixel. It overflows by whole repeats.
std::uint32_t fixed(float pixels) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(pixels * 65536));
}

/// The nearest pixel of a repeating image whose sides are powers of two.
struct Sampler {
    explicit Sampler(const Image& image) : pixels(image.pixels.data()), width(image.width), lastRow(image.height - 1) {}
    Rgba operator()(std::uint32_t u, std::uint32_t v) const {
        return pixels[(v >> 16 & lastRow) * width + (u >> 16 & (width - 1))];
    }

    const Rgba* pixels;
    std::uint32_t width;
    std::uint32_t lastRow;
};

float cross(const osg::Vec2f& a, const osg::Vec2f& b) {
    return a.x() * b.y() - a.y() * b.x();
}

}  // namespace

Rasteriser::Rasteriser(const std::vector<const world::Part*>& parts, int side)
    : side_(side), samples_(static_cast<std::size_t>(4) * side * side) {
    textures_.reserve(parts.size());  // Triangles point into it.
    std::map<std::pair<const Image*, float>, const core::Mipmaps*> made;
    std::vector<std::uint32_t> indices;
    for (const world::Part* part : parts) {
        const world::Material& material = *part->material;
        const core::Mipmaps*& texture =
            made[{material.texture.get(), material.alpha == Alpha::CutOut ? material.cutoff : -1}];
        if (!texture) texture = &textures_.emplace_back(smallMipmaps(material));

        for (const std::uint32_t index : part->indices) indices.push_back(vertices_.size() + index);
        vertices_.insert(vertices_.end(), part->vertices.begin(), part->vertices.end());
        paints_.resize(vertices_.size(), {&material, texture});
    }
    points_.resize(vertices_.size());
    setTriangles(indices);
}

void Rasteriser::setTriangles(const std::vector<std::uint32_t>& indices) {
    triangles_.clear();
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const Paint paint = paints_[indices[i]];
        const world::Vertex& a = vertices_[indices[i]];
        const world::Vertex& b = vertices_[indices[i + 1]];
        const world::Vertex& c = vertices_[indices[i + 2]];
        const auto pixels = static_cast<float>(paint.texture->front().pixels.size());
        const auto alphas = static_cast<float>(paint.material->color.a * (a.color.a + b.color.a + c.color.a));
        triangles_.push_back({{indices[i], indices[i + 1], indices[i + 2]},
                              paint,
                              std::abs(cross(b.uv - a.uv, c.uv - a.uv)) * pixels,
                              alphas / (3 * 255 * 255)});
    }
}

Rasteriser::Picture Rasteriser::draw(const osg::Matrixf& view) {
    const auto half = static_cast<float>(side_);
    const osg::Matrixf toSamples =
        view * osg::Matrixf::translate(1, 1, 2) * osg::Matrixf::scale(half, half, depthSteps);
    const osg::Vec3f origin = toSamples.getTrans();
    for (std::size_t i = 0; i < points_.size(); ++i) {
        points_[i] = osg::Matrixf::transform3x3(vertices_[i].position, toSamples) + origin;
    }

    std::ranges::fill(samples_, 0);
    projected_.assign(1, {});  // Index 0 is the background.
    samplesLeft_ = maxOverdraw * std::ssize(samples_);
    for (const Triangle& triangle : triangles_) {
        if (samplesLeft_ > 0) drawTriangle(triangle);
    }

    Picture picture{Image(side_, side_, {0, 0, 0, 0}), Image(side_, side_, {128, 128, 128, 128})};
    for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) resolve(picture, x, y);
    }
    return picture;
}

void Rasteriser::drawTriangle(const Triangle& triangle) {
    const std::uint32_t ia = triangle.corners[0];
    const std::uint32_t ib = triangle.corners[1];
    const std::uint32_t ic = triangle.corners[2];
    const osg::Vec3f a = points_[ia];
    const osg::Vec3f ab = points_[ib] - a;
    const osg::Vec3f ac = points_[ic] - a;
    const float area = ab.x() * ac.y() - ab.y() * ac.x();
    const world::Material& material = *triangle.paint.material;
    constexpr float leastArea = 1e-3F;
    if (!((material.twoSided ? std::abs(area) : area) > leastArea)) return;

    const float perArea = 1 / area;
    const auto slope = [&](float atA, float toB, float toC) {
        const float alongX = (toB * ac.y() - toC * ab.y()) * perArea;
        const float alongY = (toC * ab.x() - toB * ac.x()) * perArea;
        return Slope{atA - alongX * a.x() - alongY * a.y(), alongX, alongY};
    };
    const auto texelsPerSample = static_cast<unsigned>(std::min(triangle.texels * std::abs(perArea), 1e9F));
    const core::Mipmaps& texture = *triangle.paint.texture;
    const Image& mipmap = texture[std::min<std::size_t>(std::bit_width(texelsPerSample / 2) / 2, texture.size() - 1)];
    const auto inTexels = [&](int axis, int side) {
        const auto at = [&](std::uint32_t corner) { return vertices_[corner].uv[axis] * static_cast<float>(side); };
        return slope(at(ia), at(ib) - at(ia), at(ic) - at(ia));
    };
    const Slope u = inTexels(0, mipmap.width);
    const Slope v = inTexels(1, mipmap.height);
    projected_.push_back(
        {&triangle, &mipmap, slope(0, 1, 0), slope(0, 0, 1), u, v, area < 0 && material.alpha != Alpha::CutOut});

    fill({a, points_[ib], points_[ic]}, slope(a.z(), ab.z(), ac.z()));
}

void Rasteriser::fill(const std::array<osg::Vec3f, 3>& corners, Slope depth) {
    const Projected& hit = projected_.back();
    const std::uint64_t index = projected_.size() - 1;
    const auto packed = [](float z) { return static_cast<std::uint64_t>(static_cast<std::int64_t>(z)) << 32; };
    const std::uint64_t step = packed(depth.alongX);
    const world::Material& material = *hit.triangle->paint.material;
    if (material.alpha == Alpha::Opaque) {
        return forEachSpan(corners, [=](std::uint64_t* line, int begin, int end, int /*row*/, float x, float y) {
            std::uint64_t sample = packed(depth.at(x, y)) | index;
            for (int i = begin; i < end; ++i, sample += step) line[i] = std::max(line[i], sample);
        });
    }

    // What is blended covers as many of a pixel's four samples as it is opaque.
    std::array<int, 4> least{32, 160, 224, 96};
    if (material.alpha == Alpha::CutOut) least.fill(passingAlpha(material.cutoff));
    if (const float opacity = std::max(hit.triangle->opacity, 1e-3F); opacity < 1) {
        for (int& alpha : least) alpha = static_cast<int>(static_cast<float>(alpha) / opacity);
    }
    const Sampler texel(*hit.mipmap);
    const Slope u = hit.u;
    const Slope v = hit.v;
    forEachSpan(corners, [=, stepU = fixed(u.alongX), stepV = fixed(v.alongX)](std::uint64_t* line, int begin, int end,
                                                                               int row, float x, float y) {
        std::uint64_t sample = packed(depth.at(x, y)) | index;
        std::uint32_t atU = fixed(u.at(x, y));
        std::uint32_t atV = fixed(v.at(x, y));
        for (int i = begin; i < end; ++i, sample += step, atU += stepU, atV += stepV) {
            const std::uint64_t kept = -static_cast<std::uint64_t>(texel(atU, atV).a >= least[(row & 1) * 2 + (i & 1)]);
            line[i] = std::max(line[i], sample & kept);
        }
    });
}

/// Calls `span` with each row of samples, the columns inside the triangle, and where the first of them lies.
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
        const float shift = rowShift(row);
        const int begin = firstFrom(std::min(one, other) - shift, columns);
        const int end = firstFrom(std::max(one, other) - shift, columns);
        span(&samples_[static_cast<std::size_t>(row) * columns], begin, end, row, static_cast<float>(begin) + shift, y);
        samplesLeft_ -= 1 + end - begin;
    }
}

void Rasteriser::resolve(Picture& picture, int x, int y) const {
    const std::uint64_t* lower = &samples_[static_cast<std::size_t>(4) * y * side_ + 2 * x];
    const std::uint64_t* upper = lower + 2 * side_;
    const std::array<std::uint32_t, 4> seen{static_cast<std::uint32_t>(lower[0]), static_cast<std::uint32_t>(lower[1]),
                                            static_cast<std::uint32_t>(upper[0]), static_cast<std::uint32_t>(upper[1])};
    if ((seen[0] | seen[1] | seen[2] | seen[3]) == 0) return;

    const auto rgb = [](Rgba color) { return osg::Vec3f(color.r, color.g, color.b); };
    osg::Vec3f color;
    osg::Vec3f normal;
    float covered = 0;
    for (int i = 0, shaded = 0; i < 4; ++i) {
        if (seen[i] == 0 || shaded >> i & 1) continue;
        float count = 0;  // A triangle is shaded once for all its samples.
        for (int j = i; j < 4; ++j) {
            count += seen[j] == seen[i];
            shaded |= (seen[j] == seen[i]) << j;
        }
        const Projected& hit = projected_[seen[i]];
        const int row = 2 * y + i / 2;
        const float atX = static_cast<float>(2 * x + i % 2) + rowShift(row);
        const float atY = static_cast<float>(row) + 0.5F;
        const float second = hit.second.at(atX, atY);
        const float third = hit.third.at(atX, atY);
        const auto blended = [&](auto of) {
            const auto [a, b, c] = hit.triangle->corners;
            return of(vertices_[a]) * (1 - second - third) + of(vertices_[b]) * second + of(vertices_[c]) * third;
        };
        const osg::Vec3f tint = osg::componentMultiply(blended([&](const world::Vertex& v) { return rgb(v.color); }),
                                                       rgb(hit.triangle->paint.material->color));
        color += osg::componentMultiply(
                     tint, rgb(Sampler(*hit.mipmap)(fixed(hit.u.at(atX, atY)), fixed(hit.v.at(atX, atY))))) *
                 count;
        normal += blended([](const world::Vertex& v) { return v.normal; }) * (hit.flipsNormal ? -count : count);
        covered += count;
    }
    color /= covered * 255 * 255 * 255;
    picture.color.at(x, y) = {core::toByte(color.x()), core::toByte(color.y()), core::toByte(color.z()),
                              core::toByte(covered / 4)};

    const std::uint64_t depths = (lower[0] >> 32) + (lower[1] >> 32) + (upper[0] >> 32) + (upper[1] >> 32);
    normal.normalize();
    const auto pack = [covered](float unit) { return core::toByte((128 + 127 * unit * covered / 4) / 255); };
    picture.shape.at(x, y) = {pack(normal.x()), pack(normal.y()), pack(normal.z()),
                              pack(static_cast<float>(depths) / (covered * depthSteps) - 2)};
}

}  // namespace farshore::objects
