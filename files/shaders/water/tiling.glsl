// Hides a texture's repeats: hex cells each shift and turn it their own way, and a point blends the nearest three.
#include "water/block.glsl"

layout(binding = 13) uniform sampler2D rippleMap;  // See water::makeRippleMap.

// Four numbers from 0 to 1. Lattices repeat after 1024 cells.
vec4 chanceOf(ivec2 cell) {
    uvec2 bits = uvec2(cell & 1023) * uvec2(0x9e3779b1u, 0x85ebca6bu);
    uint mixed = (bits.x ^ bits.y >> 11 ^ bits.y << 5 ^ 0x2545f491u) * 0x27d4eb2fu;
    mixed = (mixed ^ mixed >> 15) * 0x165667b1u;
    return unpackUnorm4x8(mixed ^ mixed >> 16);
}

const mat2 toTriangles = mat2(1.0, 0.0, -0.57735027, 1.15470054);

// The triangle of cells' centres that a place is in.
struct Cells {
    ivec2 square;
    int upper;
    vec3 weights;  // They add up to 1. Over most of a cell, its own is the only one.
};

Cells cellsAt(vec4 lattice, vec2 place) {
    vec2 point = toTriangles * place * lattice.z + lattice.xy;
    vec2 within = fract(point);
    float beyond = within.x + within.y - 1.0;
    vec3 weights = beyond > 0.0 ? vec3(beyond, 1.0 - within.yx) : vec3(-beyond, within);
    weights = max(weights - 0.5 * max(weights.x, max(weights.y, weights.z)), 0.0);
    weights *= weights;
    return Cells(ivec2(floor(point)), int(beyond > 0.0), weights / (weights.x + weights.y + weights.z));
}

vec4 chanceOf(Cells cells, int which) {
    return chanceOf(cells.square + (which == 0 ? ivec2(cells.upper) : ivec2(2 - which, which - 1)));
}

// A pixel on the water: its middle, and the two axes of what it covers.
struct Spot {
    vec2 place;
    mat2 axes;
};

// Crests are longer across the drift than along it.
mat2 toLayer(Layer layer) {
    return mat2(layer.map.x, -0.7 * layer.map.y, layer.map.y, 0.7 * layer.map.x);
}

// Five times any of these twelve turns is a matrix of whole numbers. So a layer can drop every five repeats that it has
// drifted, and no cell jumps.
mat2 turnOf(float chance) {
    int which = int(chance * 11.99);
    vec2 axis = which % 3 == 0 ? vec2(1.0, 0.0) : which % 3 == 1 ? vec2(0.8, 0.6) : vec2(0.6, 0.8);
    axis = (which & 1) == 0 ? axis : vec2(-axis.y, axis.x);
    axis = (which & 2) == 0 ? axis : -axis;
    return mat2(axis, -axis.y, axis.x);
}

// The texture less its mean, with its contrast kept. With `hasSlopes`, red and green are turned back to the map's axes.
vec4 readTiled(sampler2D map, vec4 mean, bool hasSlopes, Layer layer, Spot spot) {
    mat2 mapping = toLayer(layer);
    vec2 point = mapping * spot.place + layer.map.zw;
    mat2 axes = mapping * spot.axes;
    Cells cells = layer.cells.z > 0.0 ? cellsAt(layer.cells, spot.place) : Cells(ivec2(0), 0, vec3(1.0, 0.0, 0.0));
    vec4 sum = vec4(0.0);
    uint left = uint(dot(sign(cells.weights), vec3(1, 2, 4)));
    do {
        int i = findLSB(left);
        vec4 chance = layer.cells.z > 0.0 ? chanceOf(cells, i) : vec4(0.0);
        mat2 turn = turnOf(chance.z);
        vec4 texel = textureGrad(map, turn * point + chance.xy, turn * axes[0], turn * axes[1]) - mean;
        if (hasSlopes) texel.xy = texel.xy * turn * mapping / length(layer.map.xy);
        sum += cells.weights[i] * texel;
    } while ((left &= left - 1u) != 0u);
    return sum / length(cells.weights);
}
