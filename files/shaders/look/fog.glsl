#include "look/skyblock.glsl"
#include "render/view.glsl"

// Of air that thins with height. x: its density at the eye, as a logarithm. y: how fast it thins.
float opticalDepth(vec2 air, vec3 position) {
    float climb = position.z * air.y;
    float densest = exp(min(air.x - min(climb, 0.0), 10.0));
    return densest * length(position) * (abs(climb) < 0.01 ? 1.0 : (1.0 - exp(-abs(climb))) / abs(climb));
}

// The share of a point's light that gets through each. Haze scatters blue the most.
vec3 throughHaze(vec3 position) {
    return exp(vec3(-0.72, -1.0, -1.45) * opticalDepth(haze, position));
}

float throughMist(vec3 position) {
    return exp(-opticalDepth(mist, position));
}

// How far a point has faded into the sky behind it, so that the world has no edge.
float faded(vec3 position) {
    float distance = length(position);
#ifdef CLAMPED
    float atEdge = smoothstep(0.75, 1.0, distance / viewingDistance);
    return clamp((dot(position, forward) - fogStart) / (fogEnd - fogStart), atEdge, 1.0);
#else
    return clamp((distance - fogStart) / (fogEnd - fogStart), 0.0, 1.0);
#endif
}

vec3 clearness(vec3 position) {
    return throughHaze(position) * (throughMist(position) * (1.0 - faded(position)));
}
