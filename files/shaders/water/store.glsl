// A water::Store.
layout(std430, binding = 7) readonly buffer WaterWords {
    uint waterWords[];
};

// The four points of a grid round a place, which is given in spacings, and how much each counts.
struct Corners {
    ivec4 indices;
    vec4 weights;
};

Corners cornersOf(vec2 place, int side) {
    ivec2 quad = clamp(ivec2(place), 0, side - 2);
    vec2 within = clamp(place - quad, 0.0, 1.0);
    return Corners(quad.y * side + quad.x + ivec4(0, 1, side, side + 1),
                   vec2(1.0 - within.x, within.x).xyxy * vec2(1.0 - within.y, within.y).xxyy);
}

float readBytes(int firstWord, Corners corners, bool isSigned) {
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        int index = corners.indices[i];
        int byte = bitfieldExtract(int(waterWords[firstWord + index / 4]), index % 4 * 8, 8);
        sum += corners.weights[i] * (isSigned ? byte : byte & 255);
    }
    return sum;
}
