vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

// The size rule: 0 for an object that is too small to show, rising to 1 a little way inside its range.
// `clip` is the part of its chunk that is drawn, and `inChunk` its position there.
float presence(vec3 inChunk, vec4 clip, float distance, float range, bool ignoresRange) {
    if (any(lessThan(inChunk.xy, clip.xy)) || any(greaterThanEqual(inChunk.xy, clip.zw))) return 0.0;
    return ignoresRange ? 1.0 : clamp((1.0 - distance / range) * 6.0, 0.0, 1.0);
}
