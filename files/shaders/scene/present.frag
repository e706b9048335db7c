// Hands the composed colour and depth to the host.
layout(binding = 0) uniform usampler2DArray composed;
layout(location = 0) uniform vec4 host[3];

in vec2 pixel;
in vec2 atInfinity;
layout(location = 0) out vec4 result;

void main() {
    uvec2 words = texelFetch(composed, ivec3(pixel, 0), 0).rg;
#ifndef SKY
    if (words.x == 0u) discard;
#endif
    result = unpackUnorm4x8(words.x);
    vec2 inClip = atInfinity + vec2(host[0].z, host[1].z) * uintBitsToFloat(words.y);
    gl_FragDepth = words.y == 0u ? 1.0 : clamp(inClip.x / inClip.y * 0.5 + 0.5, 0.0, 1.0);
}
