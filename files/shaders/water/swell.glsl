// The four waves. water::Swell gives game code the same.
#include "water/shore.glsl"

// From 0 in open water to 1 where it is at its calmest.
float enclosureOf(Sounding sounding) {
    return tuned.calm * (1.0 - min(sounding.fromShore / tuned.openReach, 1.0));
}

float swellShare(Sounding sounding) {
    return min(sounding.depth / tuned.fullDepth, 1.0) * mix(1.0, 0.2, enclosureOf(sounding));
}

// Slope and height, without those waves that are shorter than about `shortest`.
vec3 swellAt(vec2 place, float shortest) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec4 wave = tuned.swells[i];
        float phase = dot(wave.xy, place) + wave.z;
        float amplitude = wave.w * (1.0 - smoothstep(4.0, 6.283, shortest * length(wave.xy)));
        sum += amplitude * vec3(wave.xy * cos(phase), sin(phase));
    }
    return sum;
}

// How far the grids are lifted at a place, which is `distance` from the eye.
float liftAt(vec2 place, float distance, float share) {
    if (distance >= tuned.swellReach) return 0.0;
    return swellAt(place, distance / 9.0).z * share * (1.0 - smoothstep(0.7, 1.0, distance / tuned.swellReach));
}

float liftAt(vec2 place, float distance) {
    return distance < tuned.swellReach ? liftAt(place, distance, swellShare(soundingAt(place))) : 0.0;
}
