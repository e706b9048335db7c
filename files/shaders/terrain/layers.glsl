// The ground's layers, projected from above and, where it is steep, from the sides.
layout(binding = 4) uniform sampler2DArray layerColors;
layout(binding = 5) uniform sampler2DArray layerNormals;
layout(std430, binding = 2) readonly buffer Palettes {
    vec4 palettes[];  // See terrain::Chunk.
};

// A pixel on the ground, from its chunk's south-west corner at the world's height 0.
struct Footprint {
    vec3 position;
    vec3 perPixelX;
    vec3 perPixelY;
    float shuffle;  // Each whole number shifts the textures another way.
    mat3x4 turns;   // Three more ways to lay them from above: each a shift, a turn from 0 to 1, and a weight.
};

struct Paint {
    vec3 color;
    vec3 bump;  // To add to the normal.
};

// How much of each projection shows: along x, along y, and from above. maps.cpp has the same curve for the last.
vec3 projectionShares(vec3 normal) {
    float top = smoothstep(0.62, 0.8, normal.z);
    float alongX = smoothstep(0.4, 0.6, abs(normal.x) / (abs(normal.x) + abs(normal.y) + 1e-5));
    return vec3(vec2(alongX, 1.0 - alongX) * (1.0 - top), top);
}

// The ways to lay a texture are numbered: along x, along y, the footprint's three turns, and two shifts from above.
const int firstTurn = 2, firstShift = 5;

// How much of each way shows, for such shares of the projections.
struct Ways {
    vec4 first;
    vec3 last;
    uint used;  // A bit for each.
};

Ways waysOf(Footprint at, vec3 shares) {
    vec3 turns = vec3(at.turns[0].w, at.turns[1].w, at.turns[2].w);
    float turned = turns.x + turns.y + turns.z;
    // Most of a band of the shuffle reads one shift, and only its border blends in the next.
    float next = smoothstep(0.35, 0.65, fract(at.shuffle));
    vec2 shifts = vec2(1.0 - next, next) * (turned < 0.999 ? 1.0 - turned : 0.0);
    Ways ways = Ways(vec4(shares.xy, turns.xy * shares.z), vec3(turns.z, shifts) * shares.z, 0u);
    ways.used = uint(dot(sign(ways.first), vec4(1, 2, 4, 8)) + dot(sign(ways.last), vec3(16, 32, 64)));
    return ways;
}

void project(inout Paint paint, vec4 layer, Footprint at, int way, float share) {
    // The texture's right and up are the columns of `axes`.
    mat2x3 axes = way < firstTurn ? mat2x3(way, 1 - way, 0, 0, 0, 1) : mat2x3(1, 0, 0, 0, 1, 0);
    if (way >= firstShift) {
        layer.xy += fract((floor(at.shuffle) + (way - firstShift)) * vec2(0.7548777, 0.5698403));
    } else if (way >= firstTurn) {
        vec4 turn = at.turns[way - firstTurn];
        vec2 right = (turn.z < 0.5 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (fract(2.0 * turn.z) < 0.5 ? 1.0 : -1.0);
        axes = mat2x3(right, 0.0, -right.y, right.x, 0.0);
        layer.xy += turn.xy;
    }
    float scale = abs(layer.z);
    vec3 uv = vec3((at.position * scale + vec3(layer.xy, 0.0)) * axes, layer.w);
    vec2 perPixelX = at.perPixelX * axes * scale;
    vec2 perPixelY = at.perPixelY * axes * scale;
    paint.color += share * textureGrad(layerColors, uv, perPixelX, perPixelY).rgb;
    if (layer.z > 0.0) {
        paint.bump += axes * (share * (textureGrad(layerNormals, uv, perPixelX, perPixelY).rg * 2.0 - 256.0 / 255.0));
    }
}

void addLayer(inout Paint paint, vec4 layer, Footprint at, Ways ways, float weight) {
    do {
        int way = findLSB(ways.used);
        project(paint, layer, at, way, weight * (way < 4 ? ways.first[way & 3] : ways.last[way & 3]));
    } while ((ways.used &= ways.used - 1u) != 0u);
}

vec3 meanColor(vec4 layer) {
    return textureLod(layerColors, vec3(0.5, 0.5, layer.w), 20.0).rgb;
}
