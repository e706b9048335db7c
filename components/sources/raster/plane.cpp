#include "components/sources/raster/plane.hpp"

namespace farshore::sources::raster {
namespace {

/// Each sample becomes the least of its neighbours along (`dx`, `dy`) plus the square of the way there.
Plane spread(const Plane& squares, int dx, int dy, float spacing) {
    const Window& from = squares.window;
    const Window window{from.left + sight * dx, from.top + sight * dy, from.right - sight * dx,
                        from.bottom - sight * dy};
    Plane least = cropped(squares, window);
    for (int y = window.top; y < window.bottom; ++y) {
        float* out = &least.at(window.left, y);
        for (int step = 1; step <= sight; ++step) {
            const float* before = &squares.at(window.left - step * dx, y - step * dy);
            const float* after = &squares.at(window.left + step * dx, y + step * dy);
            const float way = step * step * spacing * spacing;
            for (int x = 0; x < window.width(); ++x) out[x] = std::min(out[x], std::min(before[x], after[x]) + way);
        }
    }
    return least;
}

}  // namespace

void paste(const Plane& from, Plane& to) {
    const Window both = from.window.within(to.window);
    if (both.empty()) return;
    for (int y = both.top; y < both.bottom; ++y)
        std::copy_n(&from.at(both.left, y), both.width(), &to.at(both.left, y));
}

Plane cropped(const Plane& plane, const Window& window) {
    Plane part(window, voidSample);
    paste(plane, part);
    return part;
}

Plane blurred(const Plane& plane) {
    const auto along = [&](int x, int y) { return plane.at(x - 1, y) + plane.at(x + 1, y) + 2 * plane.at(x, y); };
    return tabulated(plane.window.grown(-1),
                     [&](int x, int y) { return (along(x, y - 1) + along(x, y + 1) + 2 * along(x, y)) / 16; });
}

Plane doubled(const Plane& coarse, const Window& window) {
    const auto other = [](int fine) { return (fine >> 1) + (fine & 1) * 2 - 1; };
    const auto mix = [](float near, float far) { return near + (far - near) / 4; };
    const Window rows = window.coarser(1).grown(1);
    const Plane wide = tabulated({window.left, rows.top, window.right, rows.bottom},
                                 [&](int x, int y) { return mix(coarse.at(x >> 1, y), coarse.at(other(x), y)); });
    return tabulated(window, [&](int x, int y) { return mix(wide.at(x, y >> 1), wide.at(x, other(y))); });
}

Plane halved(const Plane& fine) {
    Plane coarse(fine.window.coarser(1));
    const Window window = coarse.window;
    for (int y = window.top; y < window.bottom; ++y) {
        const Plane rows = cropped(fine, Window{window.left, y, window.right, y + 1}.finer(1));
        const float* upper = rows.values.data();
        const float* lower = upper + rows.window.width();
        float* out = &coarse.at(window.left, y);
        for (std::ptrdiff_t x = 0; x < window.width(); ++x) {
            float sum = 0;
            float known = 0;
            float zeros = 0;
            const auto add = [&](float value) {
                sum += std::isnan(value) ? 0.0F : value;
                known += std::isnan(value) ? 0.0F : 1.0F;
                zeros += value == 0 ? 1.0F : 0.0F;
            };
            add(upper[2 * x]);
            add(upper[2 * x + 1]);
            add(lower[2 * x]);
            add(lower[2 * x + 1]);
            out[x] = (2 * zeros > known ? 0 : sum) / known;  // 0 / 0 is void.
        }
    }
    return coarse;
}

Plane distances(const Plane& mask, const osg::Vec2f& spacing) {
    const float limit = sight * std::min(spacing.x(), spacing.y());
    const std::size_t marked = mask.count([](float value) { return value > 0; });
    if (marked == 0 || marked == mask.values.size()) return Plane(mask.window.grown(-sight), marked == 0 ? limit : 0);
    Plane squares =
        tabulated(mask.window, [&mask, limit](int x, int y) { return (1 - mask.at(x, y)) * (limit * limit); });
    squares = spread(spread(squares, 1, 0, spacing.x()), 0, 1, spacing.y());
    for (float& value : squares.values) value = std::min(std::sqrt(value), limit);
    return squares;
}

}  // namespace farshore::sources::raster
