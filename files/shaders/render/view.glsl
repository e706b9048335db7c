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
    vec4 mirrorPlane;
};

#define IS_IN_MIRROR (mirrorPlane.z > 0.0)

// Below 0 for what a view in a mirror must leave out. Fragments are discarded by it, since NVIDIA's driver would
// compile a program again in mid-flight for a clip plane.
float aboveMirror(vec3 position) {
    return dot(mirrorPlane, vec4(position, 1.0));
}

// Where the eye seems to be.
vec3 seenFrom() {
    return vec3(0.0, 0.0, -2.0 * mirrorPlane.w * mirrorPlane.z);
}
