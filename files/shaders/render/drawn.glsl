// What triangles and splats leave in a pixel, to be lit later.
const uint groundKind = 0u, solidKind = 1u, leafKind = 2u, unlitKind = 3u;
const uint isImpostorKind = 4u;  // Added to the others.

struct Drawn {
    vec3 color;  // sRGB. For ground, x is its patch's number.
    vec3 normal;
    uint kind;
    float depth;
};

// Three pairs of numbers of so many bits each. A normal is folded onto an octahedron.
uvec3 packDrawn(vec3 color, vec3 normal, uint kind, int bits) {
    float most = float((1 << bits) - 1);
    vec2 folded = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z) + 1e-9);
    if (normal.z < 0.0) folded = (1.0 - abs(folded.yx)) * (step(0.0, folded) * 2.0 - 1.0);
    uvec2 tilt = uvec2((folded * 0.5 + 0.5) * (most - 1.0) + 0.5);
    uvec3 rgb = uvec3(clamp(color, 0.0, 1.0) * most + 0.5);
    return uvec3(rgb.g, rgb.b, tilt.x) << bits | uvec3(rgb.r, kind, tilt.y);
}

Drawn unpackDrawn(uvec3 pairs, int bits, float depth) {
    uint most = (1u << bits) - 1u;
    uvec3 high = pairs >> bits, low = pairs & most;
    if (low.y == groundKind) return Drawn(vec3(pairs.x | pairs.z << 16), vec3(0.0), groundKind, depth);
    vec2 folded = vec2(high.z, low.z) / float(most - 1u) * 2.0 - 1.0;
    float up = 1.0 - abs(folded.x) - abs(folded.y);
    vec3 normal = vec3(folded + (step(0.0, folded) * 2.0 - 1.0) * min(up, 0.0), up);
    return Drawn(vec3(low.x, high.xy) / float(most), normalize(normal), low.y, depth);
}

// These two are what a triangle writes, in three channels of 16 bits.
vec3 texelOfObject(vec3 color, vec3 normal, uint kind) {
    return vec3(packDrawn(color, normal, kind, 8)) / 65535.0;
}

vec3 texelOfGround(int index) {
    return vec3(index & 65535, groundKind, index >> 16) / 65535.0;
}
