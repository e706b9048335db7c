// What objects::Finish sets.
layout(location = 4) uniform vec4 finish;

#define FLAGS int(finish.x)
#define CUTOFF finish.y
#define IS_TWO_SIDED (finish.z > 0.0)

const int hasNormalMap = 1, isUnlit = 2, isTeam = 4, isCutOut = 8, isBlended = 16;

// A vertex's colour, with its object's objects::Tint.
vec4 tinted(vec4 color, vec4 tint) {
    return vec4(mix((FLAGS & isTeam) != 0 ? color.rgb * tint.rgb : color.rgb, tint.rgb, tint.a), color.a);
}

// A debug view's tint hides the texture's colour.
vec4 textured(vec4 color, vec4 texel, float tintAlpha) {
    return vec4(mix(texel.rgb, vec3(1.0), tintAlpha), texel.a) * color;
}
