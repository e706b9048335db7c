// Reads a render::Atlas.
layout(binding = 3) uniform sampler2DArray atlas;
layout(location = 1) uniform vec4 atlasShape;  // x: 1 / its side. y: its anisotropy. z: its last mipmap.

// An image whose outermost texels lie on the edges of the unit square, filtered over a pixel's steps across that.
// It takes its own taps, so that none reaches the image next door, and the result is the same wherever it was put.
vec4 readAtlas(vec4 place, vec2 point, mat2 steps) {
    steps *= place.w - 1.0;
    vec2 lengths = vec2(length(steps[0]), length(steps[1]));
    vec2 longest = lengths.x > lengths.y ? steps[0] : steps[1];
    float along = max(lengths.x, lengths.y);
    float across = max(max(abs(determinant(steps)) / max(along, 1e-9), along / atlasShape.y), 1.0);
    float taps = max(round(along / across), 1.0);
    float mipmap = min(log2(across), min(atlasShape.z, float(findMSB(int(place.w)))));

    float texel = exp2(ceil(mipmap));
    float last = (floor(place.w / texel) - 0.5) * texel;
    vec4 sum = vec4(0.0);
    float tap = 0.5;
    do {
        vec2 at = clamp(point * (place.w - 1.0) + 0.5 + longest * (tap / taps - 0.5), 0.5 * texel, last);
        sum += textureLod(atlas, vec3((place.xy + round(at * 256.0) / 256.0) * atlasShape.x, place.z), mipmap);
    } while (++tap < taps);
    return sum / taps;
}
