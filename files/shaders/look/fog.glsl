#include "look/light.glsl"

// The air between the eye and a point. It thins with height, and scatters blue the most.
vec3 hazed(vec3 color, vec3 position, float distance, vec3 air) {
    float climb = clamp(position.z * hazeFalloff, -60.0, 60.0);
    float meanDensity = abs(climb) < 0.01 ? 1.0 : (1.0 - exp(-climb)) / climb;
    return mix(air, color, exp(vec3(-0.72, -1.0, -1.45) * (hazeAtEye * meanDensity * distance)));
}

// How far a point has faded into the sky behind it, so that the world has no edge.
float faded(float distance) {
    return clamp((distance - fogStart) / (fogEnd - fogStart), 0.0, 1.0);
}
