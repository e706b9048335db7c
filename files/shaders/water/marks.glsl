// What water's triangles leave in a pixel.
const int seaKind = 0, lakeKind = 1, riverKind = 2;
const float fastestFlow = 32.0;  // Metres a second.

struct Mark {
    int kind;
    vec2 flow;
    bool isFront;
};

vec4 packMark(Mark mark) {
    return vec4(mark.flow / (2.0 * fastestFlow) + 0.5, mark.kind / 2.0, mark.isFront);
}

Mark unpackMark(vec4 texel) {
    return Mark(int(texel.z * 2.0 + 0.5), (texel.xy - 0.5) * (2.0 * fastestFlow), texel.w > 0.5);
}
