vec3 waterColor(Water water) {
    Surface level = water.surface;
    level.normal = vec3(0.0, 0.0, 1.0);
    vec3 light = shade(level);
    vec3 own = toLinear(water.color) * mix(light, vec3(1.0), water.unlit);
    own = mix(own, water.glow.rgb, water.glow.a);

    vec3 under = water.bed * water.bedShare + own * water.ownShare;
    vec3 color = mix(under, water.reflection, water.reflectance) + water.glints;
    return mix(color, toLinear(water.foamColor) * light * 0.8, water.foam);
}
