// See look::WindBlock.
layout(std140, binding = 3) uniform Wind {
    vec4 steadyLean;
    vec4 gusts[3];
    vec4 stomp;
    float stompHeight;
};

// How far the wind pushes the top of grass here, as a share of its height.
vec2 windLean(vec3 position) {
    vec2 push = vec2(1.0, 0.0);  // Downwind and across it.
    for (int i = 0; i < 3; ++i) {
        float phase = dot(gusts[i].xy, position.xy) + gusts[i].z;
        push += gusts[i].w * vec2(sin(phase), 0.4 * cos(phase));
    }
    return steadyLean.xy * push.x + vec2(-steadyLean.y, steadyLean.x) * push.y;
}

// The same for the player's feet.
vec2 stompLean(vec3 position) {
    vec3 away = position - stomp.xyz;
    float distance = length(away.xy);
    if (distance >= stomp.w) return vec2(0.0);
    float nearness =
        smoothstep(0.0, 0.6, 1.0 - distance / stomp.w) * smoothstep(0.0, 0.2, 1.0 - abs(away.z) / stompHeight);
    return away.xy / (distance + 0.1 * stomp.w) * nearness;
}
