#include "objects/material.glsl"
#include "render/drawn.glsl"
#include "render/overdraw.glsl"
#include "render/view.glsl"

layout(binding = 3) uniform sampler2D normalMap;
layout(location = 0) out vec4 result;

// Models bring no tangents: the texture's axes come from how its coordinates change across the triangle.
vec3 bumped(vec3 plain) {
    vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
    vec3 alongX = cross(dFdy(position), plain);
    vec3 alongY = cross(plain, dFdx(position));
    mat2x3 axes = mat2x3(alongX, alongY) * transpose(mat2(dFdx(uv), dFdy(uv)));
    float scale =
        sign(dot(alongX, dFdx(position))) * inversesqrt(max(dot(axes[0], axes[0]), dot(axes[1], axes[1])) + 1e-30);
    return normalize(axes * bump.xy * scale + plain * max(bump.z, 0.01));
}

void main() {
    countFragment(ivec2(gl_FragCoord.xy));
    int flags = FLAGS;
    vec4 material = materialColor();
    bool isLeaf = (flags & isCutOut) != 0;
    vec3 facing = (flags & hasNormalMap) != 0 ? bumped(normalize(normal)) : normal;
    if (!gl_FrontFacing && !isLeaf) facing = -facing;

    // What is see-through keeps that share of its pixels, or of its samples, so it needs no sorting.
    float alpha = material.a;
    float opacity = (flags & isBlended) != 0 ? alpha : 1.0;
    float covered = coverage(alpha, CUTOFF, fwidth(alpha));
    vec2 keep = keepAndDebug.xy;
#ifndef MULTISAMPLED
    keep.y *= opacity;
#endif
    if (covered <= 0.0 || aboveMirror(position) < 0.0 || !keepsPixel(keep, gl_FragCoord.xy)) discard;
    uint kind = (flags & isUnlit) != 0 ? unlitKind : isLeaf ? leafKind : solidKind;
    result = vec4(texelOfObject(material.rgb, facing, kind), opacity * covered);
}
