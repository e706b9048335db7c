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

// One projection, in which the texture's right and up are the columns of `axes`.
void project(inout Paint paint, vec4 layer, Footprint at, mat2x3 axes, float share) {
    if (share <= 0.0) return;
    float scale = abs(layer.z);
    vec3 uv = vec3((at.position * scale + vec3(layer.xy, 0.0)) * axes, layer.w);
    vec2 perPixelX = at.perPixelX * axes * scale;
    vec2 perPixelY = at.perPixelY * axes * scale;
    paint.color += share * textureGrad(layerColors, uv, perPixelX, perPixelY).rgb;
    if (layer.z > 0.0) {
        paint.bump += axes * (share * (textureGrad(layerNormals, uv, perPixelX, perPixelY).rg * 2.0 - 256.0 / 255.0));
    }
}

void addLayer(inout Paint paint, vec4 layer, Footprint at, vec3 shares) {
    project(paint, layer, at, mat2x3(0, 1, 0, 0, 0, 1), shares.x);
    project(paint, layer, at, mat2x3(1, 0, 0, 0, 0, 1), shares.y);
    float turned = at.turns[0].w + at.turns[1].w + at.turns[2].w;
    for (int i = 0; i < (turned > 0.0 ? 3 : 0); ++i) {
        vec4 way = at.turns[i];
        vec2 right = (way.z < 0.5 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (fract(2.0 * way.z) < 0.5 ? 1.0 : -1.0);
        project(paint, layer + vec4(way.xy, 0.0, 0.0), at, mat2x3(right, 0.0, -right.y, right.x, 0.0),
                shares.z * way.w);
    }
    shares.z *= turned < 0.999 ? 1.0 - turned : 0.0;
#ifdef STOCHASTIC
    // Most of a band of the shuffle reads one shift, and only its border blends in the next.
    float next = smoothstep(0.35, 0.65, fract(at.shuffle));
    for (float k = floor(next); k <= ceil(next); ++k) {
        vec2 shift = fract((floor(at.shuffle) + k) * vec2(0.7548777, 0.5698403));
        project(paint, layer + vec4(shift, 0.0, 0.0), at, mat2x3(1, 0, 0, 0, 1, 0), shares.z * (1.0 - abs(next - k)));
    }
#else
    project(paint, layer, at, mat2x3(1, 0, 0, 0, 1, 0), shares.z);
#endif
}

vec3 meanColor(vec4 layer) {
    return textureLod(layerColors, vec3(0.5, 0.5, layer.w), 20.0).rgb;
}
