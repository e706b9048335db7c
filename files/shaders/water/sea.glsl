#include "look/sky.glsl"
#include "render/view.glsl"

layout(std140, binding = 2) uniform Sea {
    vec4 ripples[3];
    float seaLevel;
    float seaExists;
    float opaqueDepth;
};

vec3 deepColor() {
    return vec3(0.004, 0.036, 0.075) * (sunColor * towardsSun.z + lightFromSky);
}

// What is left of `behind` after so many metres of water. Red goes first.
vec3 throughWater(vec3 behind, float metres) {
    return mix(deepColor(), behind, exp(vec3(-0.42, -0.115, -0.105) * metres));
}

// xy: one layer's slope. z: its cloudy noise. `footprint` is how wide a pixel is there.
vec3 ripple(int layer, vec2 position, float footprint, sampler2D noise) {
    vec4 map = ripples[layer];
    mat2 turn = mat2(map.x, map.y, -map.y, map.x);
    float scale = length(map.xy);
    vec3 texel = textureLod(noise, turn * position + map.zw, log2(footprint * scale * 256.0)).rgb - 0.5;
    return vec3(texel.xy * turn / scale, texel.z);
}

// The surface from above. The bed is `metres` further along the ray.
vec3 seaColor(vec3 bed, float metres, vec3 position, float distance, vec3 direction, sampler2D noise) {
    float footprint = distance / pixelsPerRadian * inversesqrt(max(-direction.z, 0.002));
    vec3 swell = ripple(2, position.xy, footprint, noise);
    vec3 waves = ripple(1, position.xy, footprint, noise);
    vec3 fine = footprint * metresPerUnit < 1.0 ? ripple(0, position.xy, footprint, noise) : vec3(0.0);
    vec2 slope = (fine.xy * 0.34 + waves.xy * 0.26) * (1.0 + 1.4 * swell.z) + swell.xy * 0.05;
    vec3 normal = normalize(vec3(slope, 1.0));

    float depth = metres * -direction.z;
    vec3 under = mix(throughWater(bed, 2.0 * depth), deepColor(), smoothstep(0.5, 1.0, depth / opaqueDepth));

    // Ripples too small to see still tilt towards the eye: a rough sea mirrors less, and from higher up.
    float rough = min(1.0, footprint * metresPerUnit * 0.5);
    float facing = 1.0 - max(dot(normal, -direction), 0.0) * 0.9 - 0.07 - 0.06 * rough;
    float fresnel = 0.02 + 0.98 * facing * facing * facing * facing * facing;
    vec3 mirrored = reflect(direction, normal);
    mirrored.z = abs(mirrored.z) + 0.1 * rough;
    float spread = mix(0.0012, 0.03, rough);
    float glint = spread / (1.0 - min(dot(mirrored, towardsSun), 1.0) + spread);
    vec3 color = mix(under, airColor(mirrored), fresnel) + sunColor * (glint * glint * mix(2.0, 0.2, rough));

    float foam = smoothstep(0.22, 0.0, depth - 0.5 * waves.z - 0.45 * fine.z) * (0.55 - 0.35 * rough);
    color = mix(color, 0.7 * (sunColor * towardsSun.z + lightFromSky), foam);
    return mix(bed, color, smoothstep(0.0, 0.06, depth));
}
