// Recolours the finished frame for a debug view. See farshore::DebugView.
#include "render/overdraw.glsl"
#include "render/rays.glsl"
#include "scene/debugmap.glsl"
#include "terrain/patch.glsl"
#include "water/shore.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 1, rg32ui) uniform uimage2DArray composed;
layout(location = 1) uniform vec4 job;
#define VIEW int(job.x)
#define CELL_SIZE job.y
#define VIEWING_DISTANCE job.z
#define MAP_TILES int(job.w)

const int borders = 1, lod = 2, batches = 3, composite = 4, wireframe = 5, shore = 7, collision = 8, quadTree = 9;

// Keeps enough of the shading to tell the land by.
vec3 dyed(vec3 color, vec3 dye) {
    return dye * (0.35 + 0.85 * dot(color, vec3(0.3, 0.6, 0.1)));
}

// How far a point moves on the map from this pixel to the next: across, and up. Of the two neighbours each way, the
// nearer is on the same surface.
mat2 stepsAt(ivec2 pixel, vec2 point) {
    mat2 steps;
    for (int axis = 0; axis < 2; ++axis) {
        ivec2 next = min(pixel + ivec2(1 - axis, axis), ivec2(TARGET_SIZE) - 1);
        ivec2 last = max(pixel - ivec2(1 - axis, axis), 0);
        vec2 ahead = positionAt(next, texelFetch(targetDepths, next, 0).r).xy - point;
        vec2 behind = point - positionAt(last, texelFetch(targetDepths, last, 0).r).xy;
        steps[axis] = last == pixel || (next != pixel && length(ahead) < length(behind)) ? ahead : behind;
    }
    return steps;
}

// How much of a pixel the lines of a grid with diagonals cover. Where they are too dense to tell apart, they merge.
float onTriangles(vec2 local, mat2 steps, float spacing) {
    mat2x3 toLines = mat2x3(1.0, 0.0, 1.0, 0.0, 1.0, -1.0) / spacing;
    vec3 perPixel = abs(toLines * steps[0]) + abs(toLines * steps[1]) + 1e-9;
    vec3 cover = clamp(1.0 - abs(fract(toLines * local + 0.5) - 0.5) / perPixel, 0.0, 1.0);
    cover = mix(cover, vec3(0.45), smoothstep(0.25, 0.6, perPixel));
    return max(cover.x, max(cover.y, cover.z));
}

vec3 onGround(vec3 color, ivec2 pixel, Drawn drawn) {
    Patch ground = patches[int(drawn.color.x)];
    vec2 point = positionAt(pixel, drawn.depth).xy;
    vec2 local = point - ground.corner;
    mat2 steps = stepsAt(pixel, point);
    if (VIEW == wireframe)
        return color * (1.0 - 0.85 * onTriangles(local, steps, ground.size * ground.stride / (ground.side - 1)));
    if (VIEW == collision) {
        float near = 1.0 - smoothstep(0.75, 1.5, length(point) / CELL_SIZE);
        return mix(color, vec3(0.1, 0.9, 1.0), near * onTriangles(local, steps, CELL_SIZE / 64.0));
    }
    if (VIEW == lod) color = dyed(color, hueOfChunk(ground.size / CELL_SIZE));
    if (VIEW == composite) color = dyed(color, hue(ground.weightMaps == 0 ? 0.08 : 0.58));

    vec2 toEdge = min(local, ground.size - local) / (abs(steps[0]) + abs(steps[1]));
    bool isYellow = VIEW == borders || VIEW == batches || VIEW == quadTree;
    return min(toEdge.x, toEdge.y) >= 1.0 ? color : isYellow ? vec3(1.0, 0.9, 0.0) : 0.4 * color;
}

vec3 onWater(vec3 color, vec3 position) {
    vec3 point = position * metresPerUnit;
    float metres = soundingAt(point.xy).fromShore;
    float width =
        0.5 * dot(point, point) / (max(abs(point.z), 1e-3) * pixelsPerRadian);  // Half a pixel, at its longest.
    bool isLine =
        metres > 12.5 && metres < 762.5 && width < 4.0 && abs(fract(metres / 25.0 + 0.5) - 0.5) * 25.0 < width;
    return hue(0.78 * sqrt(min(metres / 750.0, 1.0))) * (isLine ? 0.45 : 0.9);
}

vec3 heatOf(float layers) {
    float doublings = log2(max(layers, 1.0));
    vec3 heat = hue(doublings < 2.0 ? 2.0 / 3.0 - doublings / 6.0 : max(4.0 - doublings, 0.0) / 6.0);
    return layers == 0.0 ? vec3(0.0) : mix(heat, vec3(1.0), clamp(doublings - 4.0, 0.0, 1.0));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(TARGET_SIZE)))) return;
    uvec4 words = imageLoad(composed, ivec3(pixel, 0));
    vec4 before = unpackUnorm4x8(words.x);
    vec3 color = before.rgb;
    Drawn drawn = readSample(pixel, 0);
    clearSplats(pixel);

    float front = uintBitsToFloat(words.y);
    bool isWater = front > 1.001 * drawn.depth;
    bool isLand = drawn.depth > 0.0 && before.a > 0.0 && !isWater;
#ifdef COUNTS_OVERDRAW
    color = heatOf(float(imageAtomicExchange(overdraw, ivec3(pixel, 0), 0u)));
#else
    if (VIEW == shore) {
        if (isWater && before.a > 0.0) color = onWater(color, positionAt(pixel, front));
    } else if (isLand && drawn.kind == groundKind) {
        color = onGround(color, pixel, drawn);
    } else if (isLand && VIEW == wireframe && (drawn.kind & isImpostorKind) != 0u) {
        color = dyed(color, hue(0.62));
    }
#endif
    if (VIEW == quadTree) color = withMap(color, pixel + 0.5, TARGET_SIZE, MAP_TILES, CELL_SIZE, VIEWING_DISTANCE);
    if (color != before.rgb) imageStore(composed, ivec3(pixel, 0), uvec4(packUnorm4x8(vec4(color, 1.0)), words.yzw));
}
