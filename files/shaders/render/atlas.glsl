// Reads a render::Atlas.
layout(binding = 3) uniform sampler2DArray atlas;
layout(location = 1) uniform vec4 atlasShape;  // x: 1 / its side. y: 1 / its anisotropy. z: its last mipmap.

// An image whose outermost texels lie on the edges of the unit square, filtered over a pixel's steps across that.
vec4 readAtlas(vec4 place, vec2 point, mat2 steps) {
    float span = place.w - 1.0;
    float longest = max(length(steps[0]), length(steps[1]));
    steps *= span * min(1.0, 0.125 / longest);

    // The filter must not reach the image next door.
    longest = max(length(steps[0]), length(steps[1]));
    float narrowest = max(min(length(steps[0]), length(steps[1])), longest * atlasShape.y);
    float texel = exp2(clamp(ceil(log2(narrowest + 1e-6) + 0.25), 0.0, atlasShape.z));
    vec2 margin = 0.5 * (texel + abs(steps[0]) + abs(steps[1]));
    vec2 inside = min(max(point * span + 0.5, margin), floor(place.w / texel) * texel - margin);

    // Rounded, so that the result is the same wherever the image was put.
    vec2 uv = (place.xy + round(inside * 256.0) / 256.0) * atlasShape.x;
    return textureGrad(atlas, vec3(uv, place.z), steps[0] * atlasShape.x, steps[1] * atlasShape.x);
}
