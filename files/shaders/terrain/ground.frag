#include "render/overdraw.glsl"

flat in vec3 mark;
#ifdef DISCARDS
in float overMirror;
#endif
layout(location = 0) out vec4 result;

#ifdef HOLES
layout(std430, binding = 5) readonly buffer HoleMasks {
    uint masks[];  // As terrain::Holes has them.
};
flat in int firstMask;
centroid in vec2 inChunk;

bool isHole() {
    int side = int(masks[firstMask]);
    ivec2 square = clamp(ivec2(inChunk * side), 0, side - 1);
    int bit = square.y * side + square.x;
    return (masks[firstMask + 1 + bit / 32] >> (bit & 31) & 1u) != 0u;
}
#endif

void main() {
#ifdef DISCARDS
    if (overMirror < 0.0) discard;
#endif
#ifdef HOLES
    if (isHole()) discard;
#endif
    countFragment(ivec2(gl_FragCoord.xy));
    result = vec4(mark, 1.0);
}
