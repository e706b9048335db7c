// Lights what was drawn in a pixel.
#include "look/light.glsl"
#include "look/occlusion.glsl"
#include "look/shadows.glsl"
#include "render/rays.glsl"
#include "terrain/ground.glsl"
#include "water/bed.glsl"

const float leafWrap = 0.35;

struct Immersion {
    float metres;  // Of water above, or 0.
    bool isRiver;
};

// `lift` is that of pastObjects.
Surface shadowed(Surface surface, vec2 openness, float lift, Immersion immersion) {
    // Some of the sun is scattered into an object's shadow, and more gets through leaves.
    float past = min(pastObjects(surface.position, surface.normal, lift), mix(openness.y, 1.0, 0.1));
    surface.sunlit *= mix(past, 1.0, 0.09 + 0.7 * surface.wrap) * pastGroundAndClouds(surface.position);
    surface.sunlit *= mix(openness.x, 1.0, 0.7);
    if (immersion.metres > 0.0) surface.sunlit *= causticsAt(surface.position, immersion.metres);
    surface.skylit *= openness.x;
    return surface;
}

vec3 groundLight(Ray ray, Drawn drawn, vec2 openness, Immersion immersion) {
    vec4 point = pointAt(ray.pixel, drawn.depth);
    vec2 perPixel = 2.0 / (TARGET_SIZE * point.w);
    mat2x3 steps = mat2x3(fromClip[0].xyz * perPixel.x, fromClip[1].xyz * perPixel.y);
    vec3 position = point.xyz / point.w;
    mat3x4 turns = seabedShuffle(position, immersion.isRiver ? 0.0 : immersion.metres);
    Surface surface = groundSurface(int(drawn.color.x), position, ray.direction, steps, turns);
    return terrainColor(shadowed(surface, openness, 0.0, immersion));
}

struct Lit {
    vec3 light;  // The mean.
    float count;
    bool isObject;
};

// The samples whose depths are in a range. Ground is lit once for all its samples, and objects once, by the mean of
// theirs.
Lit lightOfSamples(Ray ray, float above, float upTo, float depth, Immersion immersion) {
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
    if (depth == 0.0) return Lit(vec3(0.0), count, false);

    vec2 openness = opennessAt(ray.pixel, depth);
    vec3 sum = vec3(0.0);
    if (needsPart(GROUND_PART, onGround > 0.0)) sum = onGround * groundLight(ray, ground, openness, immersion);
    if (needsPart(OBJECTS_PART, onObjects > 0.0)) {
        mean.color /= onObjects;
        mean.normal = normalize(mean.normal + 0.01 * object.normal);
        mean.position = positionAt(ray.pixel, object.depth);
        mean.wrap /= onObjects;
        mean.unlit /= onObjects;
        float lift = (object.kind & isImpostorKind) != 0u ? 4.0 : 2.2;
        sum += onObjects * objectColor(shadowed(mean, openness, lift, immersion));
    }
    return Lit(sum / count, count, onObjects > 0.0);
}
