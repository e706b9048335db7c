#include "look/lightblock.glsl"
#include "look/noise.glsl"
#include "render/view.glsl"
#include "slots/api.glsl"

layout(std140, binding = 2) uniform Sea {
    vec4 ripples[3];
    float seaLevel;
    float seaExists;
    float opaqueDepth;
};

// Red goes first.
vec3 throughWater(vec3 behind, float metres, vec3 light) {
    return mix(toLinear(vec3(0.065, 0.21, 0.305)) * light, behind, exp(vec3(-0.42, -0.115, -0.105) * metres));
}

// xy: one layer's slope. z: its cloudy noise. `footprint` is how wide a pixel is there.
vec3 ripple(int layer, vec2 position, float footprint) {
    vec4 map = ripples[layer];
    mat2 turn = mat2(map.x, map.y, -map.y, map.x);
    float scale = length(map.xy);
    vec3 texel = readNoise(turn * position + map.zw, footprint * scale).rgb - 0.5;
    return vec3(texel.xy * turn / scale, texel.z);
}

// The surface from above. The bed is `metres` further along the ray.
Water seaAt(vec3 position, vec3 direction, vec3 bed, float metres) {
    float footprint = length(position) / pixelsPerRadian * inversesqrt(max(-direction.z, 0.002));
    vec3 swell = ripple(2, position.xy, footprint);
    vec3 waves = ripple(1, position.xy, footprint);
    vec3 fine = footprint * metresPerUnit < 1.0 ? ripple(0, position.xy, footprint) : vec3(0.0);
    vec2 slope = (fine.xy * 0.34 + waves.xy * 0.26) * (1.0 + 1.4 * swell.z) + swell.xy * 0.05;

    float depth = metres * -direction.z;
    float roughness = min(1.0, footprint * metresPerUnit * 0.5);
    float foam = (1.0 - smoothstep(0.0, 0.22, depth - 0.5 * waves.z - 0.45 * fine.z)) * (0.55 - 0.35 * roughness);
    return Water(Surface(vec3(1.0), normalize(vec3(slope, 1.0)), position, 1.0, 1.0, 0.0, 0.0, false), direction, bed,
                 depth, smoothstep(0.5, 1.0, depth / opaqueDepth), roughness, foam);
}
