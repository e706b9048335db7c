// Reads the objects' shadow maps. See look::CascadeBlock.
layout(std140, binding = 5) uniform Cascades {
    mat4 toSunAxes;
    vec4 cascades[8];
    vec2 shadowFade;
    float perShadowTexel;
    int cascadeCount;
};
layout(binding = 6) uniform sampler2DArrayShadow shadowMaps;

// A tent over 4 x 4 texels, in four filtered comparisons.
float readCascade(int cascade, vec3 place) {
    vec2 texel = (place.xy * 0.5 + 0.5) / perShadowTexel + 0.5;
    vec2 within = fract(texel);
    vec2 before = 3.0 - 2.0 * within, after = 1.0 + 2.0 * within;
    vec4 taps = (floor(texel).xyxy + vec4((2.0 - within) / before - 1.5, within / after + 0.5)) * perShadowTexel;
    float depth = place.z * 0.25 + 0.5;
    return (before.y * (before.x * texture(shadowMaps, vec4(taps.xy, cascade, depth)) +
                        after.x * texture(shadowMaps, vec4(taps.zy, cascade, depth))) +
            after.y * (before.x * texture(shadowMaps, vec4(taps.xw, cascade, depth)) +
                       after.x * texture(shadowMaps, vec4(taps.zw, cascade, depth)))) /
           16.0;
}

// How far the maps have given out at a point.
float beyondCascades(vec3 position) {
    return clamp((length(position) - shadowFade.x) * shadowFade.y, 0.0, 1.0);
}

// The share of the sun that gets past objects. A point is lifted off its surface by `lift` texels, against shading
// itself.
float pastObjects(vec3 position, vec3 normal, float lift) {
    vec3 point = mat3(toSunAxes) * position;
    vec3 perTexel = (mat3(toSunAxes) * normal + vec3(0.0, 0.0, 0.7)) * (2.0 * lift * perShadowTexel);
    float left = 1.0 - beyondCascades(position);
    float shadow = 0.0;
    // Near its border, each map hands over to the next.
    for (int i = 0; i < cascadeCount && left > 0.0; ++i) {
        vec3 place = (point - cascades[i].xyz) * cascades[i].w + perTexel;
        vec3 reach = abs(place) * vec3(1.0, 1.0, 0.5);
        float share = left * clamp((0.96 - max(reach.x, max(reach.y, reach.z))) * 8.0, 0.0, 1.0);
        if (share > 0.0) shadow += share * (1.0 - readCascade(i, place));
        left -= share;
    }
    return 1.0 - shadow;
}
