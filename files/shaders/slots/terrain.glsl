vec3 terrainColor(Surface surface) {
    if (groundVariation() > 0.0) {
        // Broad patches are drier or lusher, and small ones lighter or darker.
        float broad = mottle(surface.position, 2048.0);
        float fine = mottle(surface.position, 128.0);
        surface.color *= 1.0 + groundVariation() * (vec3(0.3, 0.16, 0.08) * broad + 0.22 * fine);
    }
    return shade(surface);
}
