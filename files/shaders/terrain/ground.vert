#include "render/drawn.glsl"
#include "render/view.glsl"
#include "terrain/heights.glsl"

layout(std430, binding = 3) readonly buffer Rims {
    float rims[];
};

// Of a terrain::PatchRow.
layout(location = 0) in vec4 cornerSizeAndMorph;
layout(location = 1) in ivec4 firstStrideAndIntervals;
layout(location = 2) in ivec4 firstHeightSideFirstRimAndIndex;
layout(location = 3) in float rimGap;

flat out vec3 mark;
#ifdef DISCARDS
out float overMirror;
#endif

#ifdef HOLES
layout(std430, binding = 6) readonly buffer FirstMasks {
    int firstMasks[];  // For each patch.
};
flat out int firstMask;
centroid out vec2 inChunk;
#endif

void main() {
    vec4 square = cornerSizeAndMorph;
    ivec4 grid = firstStrideAndIntervals;
    ivec4 data = firstHeightSideFirstRimAndIndex;
    int intervals = grid.w;
    ivec2 withHem = ivec2(gl_VertexID & 1023, gl_VertexID >> 10) - 1;
    ivec2 vertex = clamp(withHem, 0, intervals);
    ivec2 point = grid.xy + vertex * grid.z;

    float height;
    if (vertex.y == 0 || vertex.y == intervals) {
        height = rims[data.z + (vertex.y == 0 ? 0 : 1) * (intervals + 1) + vertex.x];
    } else if (vertex.x == 0 || vertex.x == intervals) {
        height = rims[data.z + (vertex.x == 0 ? 2 : 3) * (intervals + 1) + vertex.y];
    } else {
        height = heightAt(data.x, data.y, point, square.w);
    }

    vec3 position = vec3(square.xy + point * (square.z / (data.y - 1)), height - eyeHeight);
    // Stitched edges still leak at T-junctions, and where the larger patch has more vertices. The hem covers that.
    if (withHem != vertex) position.z -= 2.0 * length(position) / pixelsPerRadian + rimGap;
    mark = texelOfGround(data.w);
#ifdef HOLES
    firstMask = firstMasks[data.w];
    inChunk = vec2(point) / (data.y - 1);
#endif
#ifdef DISCARDS
    overMirror = aboveMirror(position);
#endif
    gl_Position = toClip * vec4(position, 1.0);
}
