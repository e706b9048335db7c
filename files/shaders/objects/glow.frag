// An additive material. Fog takes from it and adds nothing, or glows would brighten in fog.
#include "look/fog.glsl"
#include "look/lightblock.glsl"
#include "objects/material.glsl"
#include "render/target.glsl"

layout(location = 0) out vec4 result;

void main() {
    vec4 material = materialColor();
    float share = depthAt(ivec2(gl_FragCoord.xy)) > gl_FragCoord.z ? 0.0 : keepAndDebug.y - keepAndDebug.x;
    result = vec4(toLinear(material.rgb) * clearness(position) * (material.a * share), 1.0);
}
