vec3 waterColor(Water water) {
    Surface level = water.surface;
    level.normal = vec3(0.0, 0.0, 1.0);
    vec3 light = shade(level);
    vec3 under =
        mix(throughWater(water.bed, 2.0 * water.depth, light), throughWater(vec3(0.0), 1e3, light), water.deepness);

    // Ripples too small to see still tilt towards the eye: a rough sea mirrors less, and from higher up.
    vec3 normal = water.surface.normal;
    float facing = 0.93 - 0.9 * max(dot(normal, -water.direction), 0.0) - 0.06 * water.roughness;
    float fresnel = 0.02 + 0.98 * facing * facing * facing * facing * facing;
    vec3 mirrored = reflect(water.direction, normal);
    mirrored.z = abs(mirrored.z);
    float spread = mix(0.0012, 0.03, water.roughness);
    float glint = spread / (1.0 - min(dot(mirrored, sunDirection()), 1.0) + spread);
    mirrored.z += 0.1 * water.roughness;
    vec3 color = mix(under, airColor(mirrored), fresnel) +
                 sunLight() * (water.surface.sunlit * glint * glint * mix(2.0, 0.2 + fresnel, water.roughness));

    return mix(water.bed, mix(color, 0.7 * light, water.foam), smoothstep(0.0, 0.06, water.depth));
}
