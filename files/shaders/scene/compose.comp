// Makes the frame, a pixel at a time: paints the ground, takes the nearer of triangles and splats, and adds sea, air
// and sky.
#include "look/fog.glsl"
#include "look/sky.glsl"
#include "look/tone.glsl"
#include "render/dither.glsl"
#include "render/target.glsl"
#include "terrain/ground.glsl"
#include "water/sea.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 2) uniform sampler2D noise;
layout(binding = 1, rg32ui) writeonly uniform uimage2DArray composed;
layout(location = 2) uniform vec4 reach;  // x: the viewing distance.

struct Ray {
    vec4 farPoint;  // Homogeneous: what a depth of 0 means in this pixel.
    vec3 start;
    vec3 direction;
};

struct Hit {
    vec3 color;
    vec3 position;
    bool isSky;
};

Ray rayThrough(ivec2 pixel) {
    vec4 farPoint = fromClip * vec4((pixel + 0.5) / TARGET_SIZE * 2.0 - 1.0, 0.0, 1.0);
    vec4 nearPoint = farPoint + fromClip[2];
    vec3 start = nearPoint.xyz / nearPoint.w;
    return Ray(farPoint, start, normalize(farPoint.xyz - start * farPoint.w));
}

vec4 pointAt(Ray ray, float depth) {
    return ray.farPoint + fromClip[2] * max(depth, 1e-12);
}

// The mean colour of the samples whose depths are in a range, and how many they are. Ground is painted once for all.
vec4 gather(ivec2 pixel, Ray ray, float above, float upTo) {
    vec4 sum = vec4(0.0);
    vec4 ground;
    float onGround = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        vec4 one = readSample(pixel, i);
        if (one.a <= above || one.a > upTo) continue;
        sum += vec4(isGround(one.rgb) ? vec3(0.0) : one.rgb, 1.0);
        if (isGround(one.rgb) && onGround++ == 0.0) ground = one;
    }
    if (onGround > 0.0) {
        vec4 point = pointAt(ray, ground.a);
        vec2 perPixel = 2.0 / (TARGET_SIZE * point.w);
        mat2x3 steps = mat2x3(fromClip[0].xyz * perPixel.x, fromClip[1].xyz * perPixel.y);
        sum.rgb += onGround * groundColor(ground.rgb, point.xyz / point.w, ray.direction, steps, noise);
    }
    return vec4(sum.rgb / sum.a, sum.a);
}

Hit trace(Ray ray, vec3 drawn, float depth) {
    vec4 point = pointAt(ray, depth);
    vec3 direction = ray.direction;
    Hit hit = Hit(drawn, point.xyz / point.w, depth == 0.0);

    bool isUnder = seaExists > 0.0 && ray.start.z < seaLevel;
    float toSurface = (seaLevel - ray.start.z) / direction.z;
    float beyond = dot(hit.position - ray.start, direction) - toSurface;
    bool meetsSea = seaExists > 0.0 && toSurface > 0.0 && beyond > 0.0;
    if (meetsSea && !isUnder) hit = Hit(drawn, ray.start + direction * toSurface, false);

    float distance = length(hit.position);
    if (meetsSea && !isUnder)
        hit.color = seaColor(drawn, beyond * metresPerUnit, hit.position, distance, direction, noise);

    vec3 air = airColor(direction);
    float fade = hit.isSky ? 1.0 : faded(distance);
    if (fade < 1.0) hit.color = hazed(hit.color, hit.position, distance, air);
    if (fade > 0.0) hit.color = mix(hit.color, direction.z > 0.0 ? skyColor(direction, air, noise) : air, fade);
    if (isUnder) hit.color = throughWater(hit.color, (meetsSea ? toSurface : distance) * metresPerUnit + 1.0);
    return hit;
}

// Without our sky, the host's background is not ours to blend with. Chunks end raggedly beyond the viewing distance.
bool isOurs(Hit hit) {
#ifdef SKY
    return true;
#else
    return !hit.isSky && length(hit.position) <= reach.x;
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(TARGET_SIZE)))) return;
    Ray ray = rayThrough(pixel);

    // Samples fall into a near and a far group, so an edge costs two traces however many there are.
    float nearest = 0.0, furthest = 1.0;
    for (int i = 0; i < SAMPLES; ++i) {
        float depth = readSample(pixel, i).a;
        nearest = max(nearest, depth);
        furthest = min(furthest, depth);
    }
    int groups = SAMPLES > 1 && furthest < 0.95 * nearest ? 2 : 1;
    float divide = groups == 2 ? 0.5 * (nearest + furthest) : -1.0;

    vec4 sum = vec4(0.0);
    float depth = 0.0;
    for (int group = 0; group < groups; ++group) {
        vec4 drawn = gather(pixel, ray, group == 0 ? divide : -1.0, group == 0 ? 1.0 : divide);
        Hit hit = trace(ray, drawn.rgb, group == 0 ? nearest : furthest);
        if (isOurs(hit)) sum += vec4(toScreen(hit.color), 1.0) * drawn.a;
        vec4 inClip = toClip * vec4(hit.position, 1.0);
        if (group == 0 && !hit.isSky) depth = inClip.z / inClip.w;
    }
    vec4 color = sum.a > 0.0 ? vec4(sum.rgb / sum.a + (dither(vec2(pixel)) - 0.5) / 255.0, 1.0) : vec4(0.0);
    imageStore(composed, ivec3(pixel, 0), uvec4(packUnorm4x8(color), floatBitsToUint(depth), 0u, 0u));
    clearSplats(pixel);
}
