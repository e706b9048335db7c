// See look::LightBlock.
layout(std140, binding = 1) uniform Light {
    vec3 towardsLight;
    float groundAmbient;
    vec3 lightColor;
    float modelAmbient;
    vec3 towardsFill;
    float saturation;
    vec3 fillColor;
    float exposure;
    vec3 lightFromSky;
    float variation;
    vec3 lightFromGround;
    float clockSeconds;
    vec2 eyeInPattern;
    vec2 eyeMetres;
};

// Textures are blended and filtered as they are encoded, on the CPU and the GPU alike, and decoded only here.
// The cubic is within 0.002 of the sRGB curve.
vec3 toLinear(vec3 srgb) {
#ifdef CLAMPED
    return srgb;
#else
    return srgb * (srgb * (srgb * 0.3053 + 0.6822) + 0.0125);
#endif
}
