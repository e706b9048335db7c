// See render::ViewBlock. Positions are relative to the eye, in the world's units, with z up.
layout(std140, binding = 0) uniform View {
    mat4 toClip;
    mat4 fromClip;
    vec4 frustumSides[8];
    vec3 forward;
    float shadowTexelsPerUnit;
    float eyeHeight;
    float pixelsPerRadian;
    float metresPerUnit;
    int frustumSideCount;
};
