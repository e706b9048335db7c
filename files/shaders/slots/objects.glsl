// For meshes and impostors alike. Textures, normal maps and the team colour are in the surface already.
vec3 objectColor(Surface surface) {
    return shade(surface);
}
