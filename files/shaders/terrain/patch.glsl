// A terrain::PatchRow.
struct Patch {
    vec4 surfaceMap, colorMap, canopyMap;
    vec3 crowns;
    float perCanopyReach;
    int firstLayer, layerCount, weightMaps;
    float rimGap;
    vec2 corner;
    float size, morph;
    ivec2 first;
    int stride, intervals;
    int firstHeight, side, firstRim, index;
};
layout(std430, binding = 0) readonly buffer Patches {
    Patch patches[];
};
