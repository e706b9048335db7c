// An additive material. Fog and water take from it and add nothing, or glows would brighten in fog.
#include "look/fog.glsl"
#include "look/lightblock.glsl"
#include "objects/material.glsl"
#include "water/crossing.glsl"
#include "water/murk.glsl"

layout(location = 0) out vec4 result;

vec3 clearnessOfWater() {
    Ray ray = rayThrough(ivec2(gl_FragCoord.xy));
    Crossing crossing = crossingOf(ray);
    if (!crossing.startsUnder) {
        return crossing.depth > gl_FragCoord.z ? clearnessOver(submergence(ray, crossing, gl_FragCoord.z)) : vec3(1.0);
    }
    return clearnessWithin(length(positionAt(ray.pixel, max(crossing.depth, gl_FragCoord.z))) * metresPerUnit);
}

void main() {
    if (aboveMirror(position) < 0.0) discard;
    vec4 material = materialColor();
    float share = depthAt(ivec2(gl_FragCoord.xy)) > gl_FragCoord.z ? 0.0 : keepAndDebug.y - keepAndDebug.x;
    result = vec4(toLinear(material.rgb) * clearness(position) * clearnessOfWater() * (material.a * share), 1.0);
}
