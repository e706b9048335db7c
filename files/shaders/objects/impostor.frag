#include "look/light.glsl"
#include "objects/coverage.glsl"
#include "objects/placing.glsl"

layout(binding = 0) uniform sampler2DArray colors;
layout(binding = 1) uniform sampler2DArray normals;

in vec3 uvs;
flat in vec4 view;
flat in vec4 rotation;
flat in vec4 tint;
layout(location = 0) out vec4 result;

void main() {
    // Each 2 x 2 block picks one view, since its pixels share their derivatives.
    float pick = dither(floor(gl_FragCoord.yx * 0.5));
    ivec2 chosen = ivec2(view.xy + pick);
    vec3 uv = vec3(uvs.x, chosen.y > int(view.y) ? uvs.z : uvs.y, chosen.y * AZIMUTHS + (chosen.x & (AZIMUTHS - 1)));

    vec4 texel = texture(colors, uv);
    vec3 normal = texture(normals, uv).xyz - 0.5;
    result.a = coverage(view.zw, texel.a, 0.5);
    result.rgb = shade(Surface(mix(texel.rgb, tint.rgb, tint.a), normalize(rotate(rotation, normal)), 1.0, leafWrap));
}
