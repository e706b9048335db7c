#include "look/fog.glsl"
#include "look/sky.glsl"

// A light as it reaches the eye through haze, fog and mist; or the sky. `fade` is that of faded, or 1 for sky.
vec3 throughAir(vec3 light, vec3 position, vec3 direction, bool isSky, float fade) {
    vec3 air = airColor(direction);
    if (fade < 1.0) light = mix(air, light, throughHaze(position));
    if (fade > 0.0)
        light = mix(light, needsPart(SKY_PART, direction.z > LOWEST_SKY) ? skyColor(direction, air) : air, fade);
    float distance = isSky ? viewingDistance : min(length(position), viewingDistance);
    return mix(airColor(vec3(direction.xy, 0.0)), light, throughMist(direction * distance));
}

// Without our sky, the host's background is not ours to blend with. Chunks end raggedly beyond the viewing distance.
bool isOurs(vec3 position, bool isSky) {
#ifdef SKY
    return true;
#else
    return !isSky && length(position) <= viewingDistance;
#endif
}
