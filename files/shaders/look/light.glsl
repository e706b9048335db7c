// The one lighting function, for ground, objects and water.
#include "look/lamps.glsl"
#include "look/lightblock.glsl"
#include "slots/api.glsl"

float facing(Surface surface, vec3 towards) {
    return max(0.0, (dot(surface.normal, towards) + surface.wrap) / (1.0 + surface.wrap));
}

vec3 ambientLight(vec3 normal, bool isObject) {
    vec3 hemisphere = mix(lightFromGround, lightFromSky, normal.z * 0.5 + 0.5);
    return hemisphere * (isObject ? modelAmbient : groundAmbient) + fillColor * max(dot(normal, towardsFill), 0.0);
}

vec3 shade(Surface surface) {
    vec3 light = lightColor * (facing(surface, towardsLight) * surface.sunlit) +
                 ambientLight(surface.normal, surface.isObject) * surface.skylit;
    for (uvec2 span = lampsAt(surface.position); span.x < span.y; ++span.x) {
        Lamp lamp = listedLamp(span.x);
        light +=
            lampLight(lamp, surface.position) * facing(surface, normalize(lamp.position - surface.position + 1e-9));
    }
#ifdef CLAMPED
    light = min(light, 1.0);
#endif
    return toLinear(surface.color) * mix(light, vec3(1.0), surface.unlit);
}
