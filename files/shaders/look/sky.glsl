#include "look/light.glsl"

// Clear air alone. It is the horizon's colour all the way down.
vec3 airColor(vec3 direction) {
    float low = 1.0 / (1.0 + 7.0 * max(direction.z, 0.0));
    float sunward = max(dot(direction, towardsSun), 0.0);
    sunward *= sunward;
    return mix(zenithColor, horizonColor.rgb, low * (0.4 + 0.6 * low)) + sunColor * (0.07 * sunward * sunward);
}

// Air, sun and a thin deck of cloud that is infinitely far away.
vec3 skyColor(vec3 direction, vec3 air, sampler2D noise) {
    float offSun = 1.0 - dot(direction, towardsSun);
    vec3 color = air + sunColor * (0.0012 / (offSun + 0.0016) + 4.0 * smoothstep(1.1e-4, 0.8e-4, offSun));

    vec2 deck = direction.xy / (max(direction.z, 0.0) + 0.12) * 0.085;
    float cloud = textureLod(noise, deck, 0.0).b + 0.3 * textureLod(noise, deck.yx * 5.3, 0.0).b;
    float cover = smoothstep(0.7, 0.98, cloud) * smoothstep(0.0, 0.12, direction.z);
    vec3 cloudColor = horizonColor.rgb * 0.5 + horizonColor.g * mix(1.05, 0.62, smoothstep(0.85, 1.2, cloud));
    return mix(color, cloudColor, 0.92 * cover);
}
