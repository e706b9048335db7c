#include "look/light.glsl"
#include "objects/coverage.glsl"
#include "objects/placing.glsl"

layout(binding = 0) uniform sampler2DArray colors;
layout(binding = 1) uniform sampler2DArray shapes;
layout(location = 1) uniform vec4 sheet;  // x: the pixels along a view. y: 1 for foliage.

in vec3 place;
flat in vec4 view;
flat in vec4 lens;
flat in uvec4 rotationTintAndKeep;
layout(location = 0) out vec4 result;
#ifndef NODEPTH
layout(depth_less) out float gl_FragDepth;
#endif

// A point of one view, held far enough inside it that its neighbours do not bleed in.
vec4 read(sampler2DArray atlas, vec2 chosen, vec2 point) {
    float inside = 1.0 - exp2(ceil(view.w)) / sheet.x;
    vec2 uv = (mod(chosen, AZIMUTHS) + 0.5 + 0.5 * clamp(point, -inside, inside)) / vec2(AZIMUTHS, ELEVATIONS);
    return textureLod(atlas, vec3(uv, view.z), view.w);
}

void main() {
    // Half way between two views it blends them. Most quads are not there, and read just one.
    vec2 share = clamp((fract(view.xy) - 0.5) * 3.0 + 0.5, 0.0, 1.0);
    vec4 texel = vec4(0.0);
    vec4 shape = vec4(0.0);
    for (float row = floor(share.y); row <= ceil(share.y); ++row) {
        for (float column = floor(share.x); column <= ceil(share.x); ++column) {
            vec2 chosen = floor(view.xy) + vec2(column, row);
            vec2 weights = 1.0 - abs(share - vec2(column, row));
            vec2 point = vec2(place.x, row > 0.0 ? place.z : place.y);
            vec4 here = (read(shapes, chosen, point) * 255.0 - 128.0) / 127.0;
            shape += here * (weights.x * weights.y);
            // What is near the eye moves against it, so the picture turns from one view towards the next.
            texel += read(colors, chosen, point + (view.xy - chosen) * lens.xy * here.a) * (weights.x * weights.y);
        }
    }

    uvec4 words = rotationTintAndKeep;
    vec4 tint = unpackUnorm4x8(words.z);
    vec3 normal = normalize(rotate(unpackRotation(words.xy), shape.xyz) + vec3(0.0, 0.0, 0.02));
    result.a = coverage(unpackUnorm2x16(words.w), texel.a, 0.5);
    result.rgb = shade(Surface(mix(texel.rgb, tint.rgb, tint.a), normal, 1.0, sheet.y * leafWrap));
#ifndef NODEPTH
    gl_FragDepth = mix(lens.z, lens.w, min(shape.a, 1.0));
#endif
}
