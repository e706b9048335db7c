// What water's triangles leave in a pixel.
const int seaKind = 0, lakeKind = 1, riverKind = 2;
const float fastestFlow = 32.0;  // Metres a second.
const float steepestClimb = 2.0;

struct Mark {
    int kind;
    vec2 flow;
    bool isFront;
    float climb;  // How much the surface rises for each metre further from the eye on the map.
    float depth;  // In metres, up to 4, where the ground cannot tell. Otherwise 0.
};

vec4 packMark(Mark mark) {
    return vec4(mark.flow / (2.0 * fastestFlow) + 0.5,
                (1024 * (2 * mark.kind + int(mark.isFront)) + int(mark.depth * 255.0)) / 65535.0,
                mark.climb / (2.0 * steepestClimb) + 0.5);
}

Mark unpackMark(vec4 texel) {
    int word = int(texel.z * 65535.0 + 0.5), code = word / 1024;
    return Mark(code / 2, (texel.xy - 0.5) * (2.0 * fastestFlow), code % 2 == 1,
                (texel.w - 0.5) * (2.0 * steepestClimb), word % 1024 / 255.0);
}
