#include "look/lightblock.glsl"
#include "look/noise.glsl"
#include "render/view.glsl"

float mottle(vec3 position, float metres) {
    float footprint = 2.0 * length(position) * metresPerUnit / (pixelsPerRadian * metres);
    return (readNoise((position.xy * metresPerUnit + eyeInPattern) / metres, footprint).b - 0.5) * 2.0;
}
