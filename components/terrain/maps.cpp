#include "components/terrain/maps.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <osg/Vec4f>

#include "components/terrain/composite.hpp"

namespace farshore::terrain {
namespace {

using core::Image;
using core::Rgba;
using Layers = std::vector<const world::LayerWeights*>;

/// How much of a texture is seen from above, and not from the side. layers.glsl has the same curve.
float topShare(float normalZ) {
    return core::smoothstep(0.62F, 0.8F, normalZ);
}

core::Mipmaps finished(Image image) {
    const Rgba first = image.pixels.front();
    const bool uniform = std::ranges::all_of(image.pixels, [first](Rgba pixel) { return pixel == first; });
    return core::mipmapped(uniform ? Image(1, 1, first) : std::move(image));
}

/// An image of the grid without its outer ring, from each point's index.
template <class Texel>
Image inner(const core::Grid& grid, Texel texel) {
    Image image(grid.side - 2, grid.side - 2);
    const int width = image.width;
    for (int y = 0; y < image.height; ++y) {
        Rgba* out = &image.at(0, y);
        const std::size_t first = grid.index(1, y + 1);
        for (int x = 0; x < width; ++x) out[x] = texel(first + x);
    }
    return image;
}

/// The layers that cover the most.
Layers choosePalette(const world::Ground& ground) {
    std::vector<std::pair<std::size_t, const world::LayerWeights*>> byCover;
    for (const world::LayerWeights& layer : ground.layers) {
        byCover.emplace_back(std::reduce(layer.weights.begin(), layer.weights.end(), 0UZ), &layer);
    }
    std::ranges::stable_sort(byCover, std::greater{}, [](const auto& pair) { return pair.first; });
    Layers palette;
    for (const auto& [cover, layer] : byCover) {
        if (palette.empty() || (cover > 0 && palette.size() < paletteSize)) palette.push_back(layer);
    }
    return palette;
}

std::vector<std::uint8_t> strongestOf(const Layers& palette) {
    std::vector<std::uint8_t> most = palette.front()->weights;
    std::vector<std::uint8_t> strongest(most.size());
    for (std::size_t place = 1; place < palette.size(); ++place) {
        const std::uint8_t* weights = palette[place]->weights.data();
        std::uint8_t* best = most.data();
        std::uint8_t* index = strongest.data();
        for (std::size_t i = 0, count = most.size(); i < count; ++i) {
            index[i] = weights[i] > best[i] ? static_cast<std::uint8_t>(place) : index[i];
            best[i] = std::max(best[i], weights[i]);
        }
    }
    return strongest;
}

/// RG: the normal. B: `topShare` of it.
Image normalsOf(const world::Ground& ground, const core::Grid& grid) {
    const auto encode = [](float x, float y, float z) {
        const float scale = 1 / std::sqrt(x * x + y * y + z * z);
        const auto byte = [scale](float along) { return static_cast<std::uint8_t>(along * scale * 127 + 128.5F); };
        return Rgba{byte(x), byte(y), core::toByte(topShare(z * scale))};
    };
    if (const osg::Vec3f* normals = ground.normals.data(); !ground.normals.empty()) {
        return inner(grid, [=](std::size_t i) { return encode(normals[i].x(), normals[i].y(), normals[i].z()); });
    }
    const float* h = ground.heights.data();
    const auto run = static_cast<float>(2 * grid.spacing);
    return inner(grid, [=, row = static_cast<std::size_t>(grid.side)](std::size_t i) {
        return encode(h[i - 1] - h[i + 1], h[i - row] - h[i + row], run);
    });
}

Image tintOf(const world::Ground& ground, const core::Grid& grid) {
    return ground.tint.empty() ? Image(1, 1) : inner(grid, [&](std::size_t i) { return ground.tint[i]; });
}

std::vector<core::Mipmaps> weightsOf(const core::Grid& grid, const Layers& palette) {
    std::vector<core::Mipmaps> slices;
    const std::vector<std::uint8_t> none(grid.count());
    for (std::size_t first = 0; first < palette.size(); first += 4) {
        const auto plane = [&](std::size_t k) {
            return (first + k < palette.size() ? palette[first + k]->weights : none).data();
        };
        slices.push_back(finished(inner(grid, [r = plane(0), g = plane(1), b = plane(2), a = plane(3)](std::size_t i) {
            return Rgba{r[i], g[i], b[i], a[i]};
        })));
    }
    return slices;
}

/// Each texel is the mean of the canopy round it, weighted by cover, so clearings do not bleed into it.
Image canopyColorOf(const world::Ground& ground, const core::Grid& grid) {
    if (ground.canopy.empty()) return {1, 1};
    constexpr int side = 64;
    const int reach = std::max(1, grid.side / side);
    Image image(side, side, *std::ranges::max_element(ground.canopy, {}, &Rgba::a));
    const auto around = [&](int texel) {
        const int centre = 1 + texel * (grid.side - 3) / (side - 1);
        return std::pair(std::max(0, centre - reach), std::min(grid.side - 1, centre + reach));
    };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            osg::Vec4f sum;
            for (auto [row, top] = around(y); row <= top; row += 2) {
                for (auto [column, right] = around(x); column <= right; column += 2) {
                    const Rgba color = ground.canopy[grid.index(column, row)];
                    sum += osg::Vec4f(color.r, color.g, color.b, 255) * color.a;
                }
            }
            if (sum.a() == 0) continue;
            sum /= sum.a();
            image.at(x, y) = {core::toByte(sum.r()), core::toByte(sum.g()), core::toByte(sum.b())};
        }
    }
    return image;
}

/// Bakes the layers' colours, and their normal maps into `normals` where those are large enough to show.
Image compositeOf(const world::Ground& ground, const core::Rect& area, const Detail& detail,
                  const world::WorldInfo& world, const LayerLibrary& library, Image& normals) {
    const core::Grid grid = groundGrid(area, detail);
    const std::size_t first = grid.index(1, 1);
    std::vector<std::uint8_t> pattern(grid.count());
    for (int y = 0; y < normals.height; ++y) {
        std::transform(&normals.at(0, y), &normals.at(0, y) + normals.width, &pattern[grid.index(1, y + 1)],
                       [](Rgba texel) { return texel.b; });
    }

    CompositeInput colors{area, detail.mapSide, grid.side, {}, &pattern[first]};
    CompositeInput bumps = colors;
    if (!ground.tint.empty()) colors.tint = &ground.tint[first];
    for (const world::LayerWeights& weights : ground.layers) {
        const Layer& layer = *library.get(weights.layer);
        colors.layers.push_back({&layer.color, world.layers[weights.layer].tileSize, &weights.weights[first]});
        bumps.layers.push_back({&layer.normals, world.layers[weights.layer].tileSize, &weights.weights[first]});
    }
    const auto anyPattern = [&](const CompositeInput& input, int side) {
        return std::ranges::any_of(input.layers,
                                   [&](const auto& layer) { return showsPattern(layer, area.size().x() / side); });
    };

    if (anyPattern(bumps, detail.mapSide)) {
        std::ranges::transform(normals.pixels, bakeComposite(bumps, detail.mapSide).pixels, normals.pixels.begin(),
                               [](Rgba normal, Rgba bump) {
                                   const auto add = [](int a, int b) {
                                       return static_cast<std::uint8_t>(std::clamp(a + b - 128, 1, 255));
                                   };
                                   return Rgba{add(normal.r, bump.r), add(normal.g, bump.g)};
                               });
    }
    // Without a pattern, more texels than the weights have would give the same picture.
    const int side = anyPattern(colors, detail.compositeSide) ? detail.compositeSide
                                                              : std::min(detail.compositeSide, detail.mapSide);
    return bakeComposite(colors, side, detail.piecesAcross);
}

}  // namespace

core::Grid groundGrid(const core::Rect& area, const Detail& detail) {
    const double spacing = area.size().x() / (detail.mapSide - 1);
    return {area.grown(spacing).min, spacing, detail.mapSide + 2};
}

Maps makeMaps(const world::Ground& ground, const core::Rect& area, const Detail& detail, const world::WorldInfo& world,
              const LayerLibrary& layers) {
    const core::Grid grid = groundGrid(area, detail);
    const Layers palette = choosePalette(ground);
    Image normals = normalsOf(ground, grid);

    Maps maps{.canopy = finished(canopyColorOf(ground, grid))};
    for (const world::LayerWeights* layer : palette) maps.palette.push_back(layer->layer);
    if (detail.compositeSide > 0) {
        maps.color = finished(compositeOf(ground, area, detail, world, layers, normals));
    } else {
        maps.color = finished(tintOf(ground, grid));
        maps.weights = weightsOf(grid, palette);
    }

    const std::vector<std::uint8_t> strongest = strongestOf(palette);
    for (int y = 0; y < normals.height; ++y) {
        for (int x = 0; x < normals.width; ++x) {
            const std::size_t i = grid.index(x + 1, y + 1);
            normals.at(x, y).b = ground.canopy.empty() ? 0 : ground.canopy[i].a;
            normals.at(x, y).a = strongest[i];
        }
    }
    maps.surface = finished(std::move(normals));
    return maps;
}

}  // namespace farshore::terrain
