vec4 unpackRotation(uvec2 halves) {
    return vec4(unpackSnorm2x16(halves.x), unpackSnorm2x16(halves.y));
}

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

// A plant's point, from its root, as the wind leaves it: pushed aside, and lower by as much as keeps its length.
vec3 bent(vec3 point, vec2 bend) {
    vec2 lean = bend * max(point.z, 0.0);
    return vec3(point.xy + lean * point.z, point.z * inversesqrt(1.0 + dot(lean, lean)));
}
