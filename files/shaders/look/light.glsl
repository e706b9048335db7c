layout(std140, binding = 1) uniform Light {
    vec3 towardsSun;
    vec3 sunColor;
    vec3 lightFromSky;
    vec3 lightFromGround;
    vec3 zenithColor;
    vec4 horizonColor;
    float fogStart;
    float fogEnd;
    float hazeAtEye;
    float hazeFalloff;
};

// Textures are blended and filtered as they are encoded, on the CPU and the GPU alike, and decoded only here.
// The cubic is within 0.002 of the sRGB curve.
vec3 toLinear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.3053 + 0.6822) + 0.0125);
}

struct Surface {
    vec3 color;  // sRGB.
    vec3 normal;
    float sunlit;  // The share of the sun that reaches it.
    float wrap;    // 0 for a solid; above that, light goes through and round it, as in leaves.
};

vec3 shade(Surface surface) {
    float sun = max(0.0, (dot(surface.normal, towardsSun) + surface.wrap) / (1.0 + surface.wrap));
    vec3 ambient = mix(lightFromGround, lightFromSky, surface.normal.z * 0.5 + 0.5);
    return toLinear(surface.color) * (sunColor * (sun * surface.sunlit) + ambient);
}
