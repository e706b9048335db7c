// Lights what was drawn in a pixel.
#include "look/light.glsl"
#include "look/occlusion.glsl"
#include "look/shadows.glsl"
#include "render/rays.glsl"
#include "terrain/ground.glsl"

const float leafWrap = 0.35;

// `lift` is that of pastObjects.
Surface shadowed(Surface surface, vec2 openness, float lift) {
    // Some of the sun is scattered into an object's shadow, and more gets through leaves.
    float past = min(pastObjects(surface.position, surface.normal, lift), mix(openness.y, 1.0, 0.1));
    surface.sunlit *= mix(past, 1.0, 0.09 + 0.7 * surface.wrap) * pastGroundAndClouds(surface.position);
    surface.sunlit *= mix(openness.x, 1.0, 0.7);
    surface.skylit *= openness.x;
    return surface;
}

vec3 groundLight(Ray ray, Drawn drawn, vec2 openness) {
    vec4 point = pointAt(ray.pixel, drawn.depth);
    vec2 perPixel = 2.0 / (TARGET_SIZE * point.w);
    mat2x3 steps = mat2x3(fromClip[0].xyz * perPixel.x, fromClip[1].xyz * perPixel.y);
    Surface surface = groundSurface(int(drawn.color.x), point.xyz / point.w, ray.direction, steps);
    return terrainColor(shadowed(surface, openness, 0.0));
}

// The mean light of the samples whose depths are in a range, and how many they are. Ground is lit once for all its
// samples, and objects once, by the mean of theirs.
vec4 lightOfSamples(Ray ray, float above, float upTo, float depth) {
    Drawn ground, object;
    Surface mean = Surface(vec3(0.0), vec3(0.0), vec3(0.0), 1.0, 1.0, 0.0, 0.0, true);
    float count = 0.0, onGround = 0.0, onObjects = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        Drawn drawn = readSample(ray.pixel, i);
        if (drawn.depth <= above || drawn.depth > upTo) continue;
        ++count;
        if (drawn.depth == 0.0) continue;
        if (drawn.kind == groundKind) {
            if (onGround++ == 0.0) ground = drawn;
            continue;
        }
        if (onObjects++ == 0.0) object = drawn;
        uint kind = drawn.kind & ~isImpostorKind;
        mean.color += drawn.color;
        mean.normal += drawn.normal;
        mean.wrap += kind == leafKind ? leafWrap : 0.0;
        mean.unlit += float(kind == unlitKind);
    }
    if (depth == 0.0) return vec4(0.0, 0.0, 0.0, count);

    vec2 openness = opennessAt(ray.pixel, depth);
    vec3 sum = onGround > 0.0 ? onGround * groundLight(ray, ground, openness) : vec3(0.0);
    if (onObjects > 0.0) {
        mean.color /= onObjects;
        mean.normal = normalize(mean.normal + 0.01 * object.normal);
        mean.position = positionAt(ray.pixel, object.depth);
        mean.wrap /= onObjects;
        mean.unlit /= onObjects;
        sum += onObjects * objectColor(shadowed(mean, openness, (object.kind & isImpostorKind) != 0u ? 4.0 : 2.2));
    }
    return vec4(sum / count, count);
}
