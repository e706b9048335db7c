// Anti-aliasing from the picture alone. It follows a stepped edge to both ends of its step, and moves the pixel's
// lookup across the edge by as much as the true edge would cover.
#include "look/tone.glsl"

float lumaAt(sampler2DArray picture, vec2 point) {
    vec3 light = textureLod(picture, vec3(point / textureSize(picture, 0).xy, 0.0), 0.0).rgb;
    return min(dot(light, luminance) * exposure, 1.0);
}

// x: how far the edge runs. y: how its luma has changed there.
vec2 stepEnd(sampler2DArray picture, vec2 onEdge, vec2 along, float edgeLuma, float tolerance) {
    vec2 end = vec2(0.0);
    for (int i = 0; i < 7 && abs(end.y) < tolerance; ++i) {
        end.x += i < 3 ? 1.0 : i - 1.0;
        end.y = lumaAt(picture, onEdge + along * end.x) - edgeLuma;
    }
    return end;
}

// Where to read the picture for the pixel with this centre.
vec2 smoothed(sampler2DArray picture, vec2 centre) {
    mat3 lumas;
    for (int i = 0; i < 9; ++i) lumas[i % 3][i / 3] = lumaAt(picture, centre + vec2(i % 3, i / 3) - 1.0);
    float own = lumas[1][1];
    vec4 sides = vec4(lumas[0][1], lumas[2][1], lumas[1][0], lumas[1][2]);
    float least = min(own, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    float most = max(own, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    if (sqrt(most) - sqrt(least) < 0.07) return centre;

    const vec3 bend = vec3(1.0, -2.0, 1.0), weights = vec3(1.0, 2.0, 1.0);
    bool isLevel = dot(abs(bend * lumas), weights) >= dot(abs(lumas * bend), weights);
    vec2 pair = isLevel ? sides.zw : sides.xy;
    bool isBefore = abs(pair.x - own) > abs(pair.y - own);
    float beyond = isBefore ? pair.x : pair.y;
    vec2 along = isLevel ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 across = along.yx * (isBefore ? -1.0 : 1.0);

    float edgeLuma = 0.5 * (own + beyond), tolerance = 0.25 * abs(beyond - own);
    vec2 one = stepEnd(picture, centre + 0.5 * across, along, edgeLuma, tolerance);
    vec2 other = stepEnd(picture, centre + 0.5 * across, -along, edgeLuma, tolerance);
    vec2 nearer = one.x < other.x ? one : other;
    float cover = nearer.y * (beyond - own) > 0.0 ? 0.5 - nearer.x / (one.x + other.x) : 0.0;

    // A speck, such as a leaf against the sky, has no edge to follow.
    float speck = smoothstep(0.2, 1.0, abs(dot(sides, vec4(0.25)) - own) / (most - least));
    return centre + across * max(cover, 0.45 * speck);
}
