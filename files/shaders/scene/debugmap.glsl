// The map of the quad tree, in the picture's lower right corner.
#include "render/hues.glsl"
#include "render/view.glsl"

// A scene::MapTile.
struct MapTile {
    vec2 corner;
    float size;
    int state;
};
layout(std430, binding = 3) readonly buffer Map {
    MapTile mapTiles[];
};
const int inView = 1, awaited = 2;

// Red for the finest chunks, and a step on for each doubling.
vec3 hueOfChunk(float cells) {
    return hue(min((log2(cells) + 3.0) / 12.0, 0.8));
}

// Each axis is stretched alone, so chunks stay rectangles. `place` runs from -1 to 1.
vec2 unmagnified(vec2 place, float reach) {
    return place * place * place * reach;
}

vec3 withMap(vec3 color, vec2 pixel, vec2 size, int tileCount, float cellSize, float reach) {
    float halfSide = 0.3 * min(size.x, size.y);
    vec2 place = (pixel - vec2(size.x - 1.05 * halfSide, 1.05 * halfSide)) / halfSide;
    if (max(abs(place.x), abs(place.y)) > 1.0) return color;
    if (length(place) * halfSide < 2.5) return vec3(1.0);

    vec2 point = unmagnified(place, reach);
    vec2 beside = unmagnified(place + 1.0 / halfSide, reach);
    for (int i = 0; i < tileCount; ++i) {
        MapTile tile = mapTiles[i];
        if (any(lessThan(point, tile.corner)) || any(greaterThanEqual(point, tile.corner + tile.size))) continue;
        if (any(greaterThanEqual(beside, tile.corner + tile.size))) break;
        return tile.state == awaited ? vec3(1.0)
                                     : hueOfChunk(tile.size / cellSize) * (tile.state == inView ? 0.95 : 0.35);
    }
    return color * 0.15;
}
