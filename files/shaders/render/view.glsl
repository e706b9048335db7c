// Positions are relative to the eye, in the world's units, with z up.
layout(std140, binding = 0) uniform View {
    mat4 toClip;
    mat4 fromClip;
    vec4 frustumSides[4];
    float eyeHeight;
    float pixelsPerRadian;
    float metresPerUnit;
};
