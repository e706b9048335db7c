// The final pass: smooth edges, bloom and the tone curve.
#include "look/edges.glsl"
#include "look/tone.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2DArray lit;
layout(binding = 1) uniform sampler2DArray bloom;
layout(binding = 1, rg32ui) uniform uimage2DArray composed;
layout(location = 0) uniform vec4 job;  // x: what bloom is multiplied by. y: 1 to smooth edges.

void main() {
    ivec3 pixel = ivec3(gl_GlobalInvocationID);
    vec2 size = imageSize(composed).xy;
    if (any(greaterThanEqual(pixel.xy, size))) return;
    uvec4 words = imageLoad(composed, pixel);
    if (words.x == 0u) return;

    vec2 centre = pixel.xy + 0.5;
    vec4 read = textureLod(lit, vec3((job.y > 0.0 ? smoothed(lit, centre) : centre) / size, 0.0), 0.0);
    vec3 light = read.rgb / read.a;  // Alpha is 0 where the host's background shows.
    if (job.x > 0.0) light += job.x * textureLod(bloom, vec3(centre / size, 0.0), 0.0).rgb;
    imageStore(composed, pixel, uvec4(packForScreen(toScreen(light), pixel.xy), words.yzw));
}
