// See terrain::ShadowBlock. Each level is a square of nested maps round the eye.
layout(std140, binding = 6) uniform GroundShadows {
    vec4 heightLevels[8];
    vec4 ceilingLevels[8];
    vec2 sunHeading;
    float sunSlope;
    int shadowLevels;
};

// From the map's x and y to along the sun's heading and across it.
mat2 toSunHeading() {
    return mat2(sunHeading.x, -sunHeading.y, sunHeading.y, sunHeading.x);
}

// From -1 to 1 inside a level.
vec2 placeIn(vec4 level, vec2 point) {
    return (point - level.xy) * level.z;
}
