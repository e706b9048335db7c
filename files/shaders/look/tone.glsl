// From linear light to the screen: unchanged up to the knee, then easing towards white.
vec3 toScreen(vec3 light) {
    const float knee = 0.7;
    vec3 over = max(light - knee, 0.0);
    return pow(min(light, knee) + over * (1.0 - knee) / (over + 1.0 - knee), vec3(1.0 / 2.2));
}
