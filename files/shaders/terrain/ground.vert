#include "render/view.glsl"
#include "terrain/patch.glsl"

layout(binding = 0) uniform sampler2D heights;
layout(std430, binding = 0) readonly buffer Rims {
    float rims[];
};

out vec3 local;  // From the chunk's south-west corner, at the world's height 0.
out vec2 blur;   // Mipmap bias that makes each map as soft as the parent's while the chunk morphs.

void main() {
    int intervals = int(INTERVALS);
    ivec2 withHem = ivec2(gl_VertexID & 1023, gl_VertexID >> 10) - 1;
    ivec2 vertex = clamp(withHem, 0, intervals);
    vec2 texel = FIRST_SAMPLE + vertex * STRIDE;

    float height;
    if (vertex.y == 0 || vertex.y == intervals) {
        height = rims[int(FIRST_RIM) + (vertex.y == 0 ? 0 : 1) * (intervals + 1) + vertex.x];
    } else if (vertex.x == 0 || vertex.x == intervals) {
        height = rims[int(FIRST_RIM) + (vertex.x == 0 ? 2 : 3) * (intervals + 1) + vertex.y];
    } else {
        vec2 ownAndParent = texelFetch(heights, ivec2(texel), 0).rg;
        height = mix(ownAndParent.x, ownAndParent.y, MORPH);
    }

    local = vec3(texel * (SAMPLE_SPACING * CHUNK_SIZE), height);
    vec3 position = vec3(CHUNK_CORNER + local.xy, height - eyeHeight);
    float pixel = length(position) / pixelsPerRadian;
    // Stitched edges still leak at T-junctions, and where the larger patch has more vertices. The hem covers that.
    if (withHem != vertex) position.z -= 2.0 * pixel + RIM_GAP;
    blur = max(vec2(0.0), MORPH - log2(pixel * MAP_SIDES / CHUNK_SIZE)) * min(1.0, 4.0 * MORPH);
    gl_Position = toClip * vec4(position, 1.0);
}
