#include "look/lightblock.glsl"
#include "render/dither.glsl"

const vec3 luminance = vec3(0.2126, 0.7152, 0.0722);

// From light to the screen. Linear light is unchanged up to the knee, and then eases towards white.
vec3 toScreen(vec3 light) {
    light = max(mix(vec3(dot(light, luminance)), light, saturation) * exposure, 0.0);
#ifdef CLAMPED
    return min(light, 1.0);
#else
    const float knee = 0.7;
    vec3 over = max(light - knee, 0.0);
    return pow(min(light, knee) + over * (1.0 - knee) / (over + 1.0 - knee), vec3(1.0 / 2.2));
#endif
}

// With a dither against banding, which leaves a whole number of 255ths as it is.
uint packForScreen(vec3 color, ivec2 pixel) {
    return packUnorm4x8(vec4(color + (dither(vec2(pixel)) - 0.5) * (0.95 / 255.0), 1.0));
}
