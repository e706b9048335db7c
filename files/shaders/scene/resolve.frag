// The last pass: adds sea, air and sky to what was drawn, once a pixel, and hands colour and depth to the host.
#include "look/fog.glsl"
#include "look/sky.glsl"
#include "look/tone.glsl"
#include "render/dither.glsl"
#include "water/sea.glsl"

#ifdef MULTISAMPLED
#define TARGET sampler2DMS
#else
#define TARGET sampler2D
#endif

layout(binding = 0) uniform TARGET colors;
layout(binding = 1) uniform TARGET depths;
layout(binding = 2) uniform sampler2D noise;
layout(location = 0)
    uniform vec4 host[3];  // Its clip z and w as planes; then the target's size and samples, and the viewing distance.

in vec2 screen;
in vec4 farPoint;
layout(location = 0) out vec4 result;

struct Hit {
    vec3 color;
    vec3 position;
    bool isSky;
};

Hit trace(vec3 drawn, float depth) {
    vec4 nearPoint = farPoint + fromClip[2];
    vec3 start = nearPoint.xyz / nearPoint.w;
    vec3 direction = normalize(farPoint.xyz - start * farPoint.w);
    vec4 point = farPoint + fromClip[2] * max(depth, 1e-12);
    Hit hit = Hit(drawn, point.xyz / point.w, depth == 0.0);

    bool isUnder = seaExists > 0.0 && start.z < seaLevel;
    float toSurface = (seaLevel - start.z) / direction.z;
    float beyond = dot(hit.position - start, direction) - toSurface;
    bool meetsSea = seaExists > 0.0 && toSurface > 0.0 && beyond > 0.0;
    if (meetsSea && !isUnder) hit = Hit(drawn, start + direction * toSurface, false);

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

void main() {
    ivec2 pixel = ivec2(screen * host[2].xy);
    float nearest = texelFetch(depths, pixel, 0).r;
    vec3 drawn = texelFetch(colors, pixel, 0).rgb;

#ifdef MULTISAMPLED
    // Samples fall into a near and a far group, so an edge costs two traces however many there are.
    int samples = int(host[2].z);
    float furthest = nearest;
    for (int i = 1; i < samples; ++i) {
        float depth = texelFetch(depths, pixel, i).r;
        nearest = max(nearest, depth);
        furthest = min(furthest, depth);
    }
    float divide = furthest < 0.95 * nearest ? 0.5 * (nearest + furthest) : -1.0;
    vec4 near = vec4(0.0);
    vec4 far = vec4(0.0);
    for (int i = 0; i < samples; ++i) {
        vec4 one = vec4(texelFetch(colors, pixel, i).rgb, 1.0);
        float isNear = float(texelFetch(depths, pixel, i).r > divide);
        near += one * isNear;
        far += one * (1.0 - isNear);
    }
    drawn = near.rgb / near.a;
#endif

    Hit hit = trace(drawn, nearest);
#ifndef SKY
    if (hit.isSky || length(hit.position) > host[2].w) discard;  // Chunks end raggedly, beyond that.
#endif
    vec3 color = toScreen(hit.color);
#ifdef MULTISAMPLED
#ifndef SKY
    if (furthest == 0.0) far.a = 0.0;  // The host's background is not ours to blend with.
#endif
    if (far.a > 0.0) color = mix(color, toScreen(trace(far.rgb / far.a, furthest).color), far.a / samples);
#endif
    result = vec4(color + (dither(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);

    vec4 position = vec4(hit.position, 1.0);
    gl_FragDepth = hit.isSky ? 1.0 : clamp(dot(host[0], position) / dot(host[1], position) * 0.5 + 0.5, 0.0, 1.0);
}
