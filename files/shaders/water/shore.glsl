// Reads the pages of a water::Selection.
#include "water/block.glsl"
#include "water/store.glsl"

// A page gives out at a fixed distance from the eye, so nothing changes when the next takes its place.
float shareOfPage(vec4 window, vec2 place) {
    if (window.z == 0.0) return 0.0;
    vec2 fromMiddle = abs((place - window.xy) * window.z - 0.5);
    float reach = max(length(place) * window.z + 0.125, max(fromMiddle.x, fromMiddle.y));
    return clamp((0.5 - reach) * 12.0, 0.0, 1.0);
}

// A water::Sounding.
struct Sounding {
    float depth, fromShore, fromWaterline;
};

Sounding soundingAt(vec2 place) {
    const int intervals = 256;
    const vec3 greatest = vec3(64.0, 777.24, 6.3);
    vec3 sum = vec3(0.0);
    float left = 1.0;
    int level = 0;
    do {
        vec4 window = tuned.windows[level];
        float share = left * shareOfPage(window, place);
        if (share <= 0.0) continue;
        Corners corners = cornersOf((place - window.xy) * (window.z * intervals), intervals + 1);
        for (int i = 0; i < 4; ++i) {
            uint word = waterWords[int(window.w) + corners.indices[i]];
            sum += vec3(word & 65535u, word >> 16 & 1023u, word >> 26) * (share * corners.weights[i]);
        }
        left -= share;
    } while (++level < rolled(soundingLevels) && left > 0.0);
    sum = (sum / vec3(65535.0, 1023.0, 63.0) + left) * greatest;
    return Sounding(sum.x, sum.y, sum.z);
}

// How far a place is from an object that asks for contact foam. See water::Contacts.
float fromContact(vec2 place) {
    const int blocks = 64, intervals = 32;
    const float reach = 4.0;
    vec4 window = tuned.windows[soundingLevels];
    float share = shareOfPage(window, place);
    if (share <= 0.0) return reach;
    vec2 inBlocks = (place - window.xy) * (window.z * blocks);
    int start = int(waterWords[int(window.w) + int(inBlocks.y) * blocks + int(inBlocks.x)]);
    if (!needsPart(FOAM_PART, start != 0)) return reach;
    Corners corners = cornersOf(fract(inBlocks) * intervals, intervals + 1);
    return reach * mix(1.0, readBytes(int(window.w) + start, corners, false) / 255.0, share);
}
