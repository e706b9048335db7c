#include "components/sources/tes3/land.hpp"

#include "components/sources/tes3/tilefilter.hpp"

namespace farshore::sources::tes3 {
namespace {

constexpr double sampleSpacing = cellSize / world::cellIntervals;
constexpr int intervalsPerTile = world::cellIntervals / tilesPerSide;

/// From these spacings on, a grid gets averages. Meshes keep true heights for longer, since averages lower the skyline.
constexpr double coarseGround = tileSize;
constexpr double coarseHeights = 4 * tileSize;

/// Measured in OpenMW's pictures: a texture's patch lies a quarter of a tile east and south of its place in the
/// cell, and fades into the next over half a tile.
const osg::Vec2d patchShift(tileSize / 4, -tileSize / 4);
constexpr double patchFade = tileSize / 2;

constexpr float unitNormal = 127;
const osg::Vec3f up(0, 0, unitNormal);
const osg::Vec3f white(255, 255, 255);

osg::Vec3f unit(const osg::Vec3f& normal) {
    const float length = normal.length();
    return length > 0 ? normal * (1 / length) : osg::Vec3f(0, 0, 1);
}

core::Rgba opaque(const osg::Vec3f& color) {
    const osg::Vec3f halfUp = color + osg::Vec3f(0.5F, 0.5F, 0.5F);
    return {static_cast<std::uint8_t>(halfUp.x()), static_cast<std::uint8_t>(halfUp.y()),
            static_cast<std::uint8_t>(halfUp.z())};
}

/// One cell's samples, with defaults for the fields that it lacks.
class Surface {
public:
    explicit Surface(const LandFields& fields) : fields_(fields), heights_(decodeHeights(fields)) {}

    [[nodiscard]] float height(int at) const { return heights_[at]; }
    /// Of length `unitNormal`.
    [[nodiscard]] osg::Vec3f normal(int at) const {
        return fields_.normals.empty() ? normalOfHeights(at) : triple<std::int8_t>(fields_.normals, at);
    }
    [[nodiscard]] osg::Vec3f color(int at) const {
        return fields_.colors.empty() ? white : triple<std::uint8_t>(fields_.colors, at);
    }

private:
    template <class Byte>
    static osg::Vec3f triple(std::string_view bytes, int at) {
        const Byte* values = reinterpret_cast<const Byte*>(bytes.data()) + std::ptrdiff_t{3} * at;
        return osg::Vec3f(values[0], values[1], values[2]);
    }

    [[nodiscard]] osg::Vec3f normalOfHeights(int at) const {
        const auto slope = [&](int index, int stride) {
            const int back = index > 0 ? 1 : 0;
            const int on = index < world::cellIntervals ? 1 : 0;
            return (heights_[at + on * stride] - heights_[at - back * stride]) /
                   static_cast<float>((back + on) * sampleSpacing);
        };
        return unit({-slope(at % samplesPerSide, 1), -slope(at / samplesPerSide, samplesPerSide), 1}) * unitNormal;
    }

    LandFields fields_;
    Samples<float> heights_;
};

/// Where a point of a grid lies among a cell's samples, along one axis.
struct Between {
    int point;
    int sample;
    float onward;  ///< From 0 to 1, towards the next sample.
};

std::vector<Between> pointsInCell(double cellStart, double origin, const core::Grid& grid) {
    const auto [first, end] = pointsBetween(cellStart, cellStart + cellSize, origin, grid.spacing, grid.side);
    std::vector<Between> points;
    for (int point = first; point < end; ++point) {
        const double samples = (origin + point * grid.spacing - cellStart) / sampleSpacing;
        const int sample = std::clamp(static_cast<int>(samples), 0, world::cellIntervals - 1);
        points.push_back({point, sample, static_cast<float>(samples - sample)});
    }
    return points;
}

/// A value on the two triangles of a quad, split from south-west to north-east.
template <class Read>
auto onTriangles(Between x, Between y, Read read) {
    const int southWest = y.sample * samplesPerSide + x.sample;
    const int corner = southWest + (x.onward > y.onward ? 1 : samplesPerSide);
    const float less = std::min(x.onward, y.onward);
    const float more = std::max(x.onward, y.onward);
    const auto start = read(southWest);
    return start + (read(corner) - start) * (more - less) + (read(southWest + samplesPerSide + 1) - start) * less;
}

/// The mean of a value over a tile. Samples on its edges are shared with its neighbours, and count half.
template <class Read>
auto overTile(int tile, Read read) {
    const int southWest = (tile / tilesPerSide * samplesPerSide + tile % tilesPerSide) * intervalsPerTile;
    const auto share = [](int step) { return (step % intervalsPerTile == 0 ? 0.5F : 1.0F) / intervalsPerTile; };
    decltype(read(0)) sum{};
    for (int y = 0; y <= intervalsPerTile; ++y) {
        for (int x = 0; x <= intervalsPerTile; ++x) {
            sum += read(southWest + y * samplesPerSide + x) * (share(x) * share(y));
        }
    }
    return sum;
}

}  // namespace

/// A tile's means, less the sea floor's values, so that missing land adds nothing to a sum.
struct Land::Mean {
    float height;
    std::array<std::int8_t, 3> normal;
    std::array<std::uint8_t, 3> shade;
};

Land::Land(std::vector<std::filesystem::path> files, const std::map<Cell, LandEntry>& entries)
    : files_(std::move(files)) {
    for (const auto& [cell, entry] : entries) cells_[cell].entry = entry;
}

Land::~Land() = default;

std::vector<float> Land::heights(const core::Grid& grid) const {
    world::Ground ground{.heights = std::vector(grid.count(), seaFloor)};
    grid.spacing < coarseHeights ? interpolate(grid, ground) : average(grid, ground);
    return std::move(ground.heights);
}

world::Ground Land::ground(const core::Grid& grid) const {
    world::Ground ground{.heights = std::vector(grid.count(), seaFloor),
                         .layers = layers(grid),
                         .normals = std::vector(grid.count(), unit(up)),
                         .tint = std::vector<core::Rgba>(grid.count())};
    grid.spacing < coarseGround ? interpolate(grid, ground) : average(grid, ground);
    return ground;
}

LandFields Land::read(const LandEntry& entry, std::string& bytes) const {
    bytes = FileSlice{files_[entry.file], entry.offset, entry.size}.read();
    return splitLand({bytes, {files_[entry.file].string(), entry.offset, "LAND"}});
}

void Land::interpolate(const core::Grid& grid, world::Ground& ground) const {
    // Grown, so that a cell's north and east edges are its own where it has no neighbour.
    forEachCell(cells_, grid.area().grown(1), [&](Cell cell, const Slot& slot) {
        const auto columns = pointsInCell(cell.area().min.x(), grid.origin.x(), grid);
        const auto rows = pointsInCell(cell.area().min.y(), grid.origin.y(), grid);
        if (columns.empty() || rows.empty()) return;
        std::string bytes;
        const Surface surface(read(slot.entry, bytes));
        for (const Between y : rows) {
            for (const Between x : columns) {
                const std::size_t point = grid.index(x.point, y.point);
                ground.heights[point] = onTriangles(x, y, [&](int at) { return surface.height(at); });
                if (ground.normals.empty()) continue;
                ground.normals[point] = unit(onTriangles(x, y, [&](int at) { return surface.normal(at); }));
                ground.tint[point] = opaque(onTriangles(x, y, [&](int at) { return surface.color(at); }));
            }
        }
    });
}

const Tiles<Land::Mean>& Land::meansOf(const Slot& slot) const {
    const std::scoped_lock lock(slot.mutex);
    if (slot.means) return *slot.means;

    std::string bytes;
    const Surface surface(read(slot.entry, bytes));
    auto means = std::make_unique<Tiles<Mean>>();
    for (int tile = 0; Mean& mean : *means) {
        mean.height = overTile(tile, [&](int at) { return surface.height(at); }) - seaFloor;
        const osg::Vec3f normal = overTile(tile, [&](int at) { return surface.normal(at); }) - up;
        const core::Rgba shade = opaque(white - overTile(tile, [&](int at) { return surface.color(at); }));
        for (int axis = 0; axis < 3; ++axis) {
            mean.normal[axis] = static_cast<std::int8_t>(std::lrint(std::max(normal[axis], -unitNormal)));
        }
        mean.shade = {shade.r, shade.g, shade.b};
        ++tile;
    }
    slot.means = std::move(means);
    return *slot.means;
}

void Land::average(const core::Grid& grid, world::Ground& ground) const {
    const bool shaded = !ground.normals.empty();
    TileFilter filter(grid, grid.spacing, {});
    std::vector<osg::Vec3f> normals;
    std::vector<osg::Vec3f> colors;
    for (int row = 0; row < grid.side; ++row) {
        const std::size_t start = grid.index(0, row);
        normals.assign(grid.side, up);
        colors.assign(grid.side, white);
        filter.forRow(row, cells_, [&](const Slot& slot) {
            return [&, means = meansOf(slot).data()](int column, int tile, float share) {
                const Mean& mean = means[tile];
                ground.heights[start + column] += mean.height * share;
                if (!shaded) return;
                normals[column] += osg::Vec3f(mean.normal[0], mean.normal[1], mean.normal[2]) * share;
                colors[column] -= osg::Vec3f(mean.shade[0], mean.shade[1], mean.shade[2]) * share;
            };
        });
        for (int column = 0; shaded && column < grid.side; ++column) {
            ground.normals[start + column] = unit(normals[column]);
            ground.tint[start + column] = opaque(colors[column]);
        }
    }
}

std::vector<world::LayerWeights> Land::layers(const core::Grid& grid) const {
    const auto side = static_cast<std::size_t>(grid.side);
    TileFilter filter(grid, std::max(grid.spacing, patchFade), patchShift);
    std::map<world::LayerId, std::vector<std::uint8_t>> weights;

    // One row at a time: the shares of each layer that it has. The default layer gets what the others leave.
    std::vector<std::vector<float>> shares(world::maxLayers);
    std::vector<world::LayerId> inRow;
    std::vector<float> left;
    const auto store = [&](world::LayerId layer, int row, const std::vector<float>& values) {
        std::vector<std::uint8_t>& plane = weights[layer];
        plane.resize(grid.count());
        std::ranges::transform(values, &plane[grid.index(0, row)], [](float share) { return core::toByte(share); });
    };

    for (int row = 0; row < grid.side; ++row) {
        filter.forRow(row, cells_, [&](const Slot& slot) {
            return [&, tiles = slot.entry.layers.data()](int column, int tile, float share) {
                std::vector<float>& values = shares[tiles[tile]];
                if (values.empty()) {
                    values.resize(side);
                    inRow.push_back(tiles[tile]);
                }
                values[column] += share;
            };
        });
        left.assign(side, 1);
        for (const world::LayerId layer : inRow) {
            if (layer != 0) {
                store(layer, row, shares[layer]);
                std::ranges::transform(left, shares[layer], left.begin(), std::minus());
            }
            shares[layer].clear();
        }
        inRow.clear();
        if (std::ranges::any_of(left, [](float share) { return share >= 0.5F / 255; })) store(0, row, left);
    }

    std::vector<world::LayerWeights> layers;
    for (auto& [layer, plane] : weights) layers.push_back({layer, std::move(plane)});
    return layers;
}

}  // namespace farshore::sources::tes3
