// One step of bloom: the bright light is halved again and again, and then each size is added to the next larger.
#include "look/tone.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2DArray source;
layout(binding = 0, rgba16f) uniform image2DArray result;
layout(location = 0) uniform vec4 job;
#define STAGE int(job.x)
#define SOURCE_MIPMAP job.y

const int pick = 0, shrink = 1, grow = 2;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec2 size = imageSize(result).xy;
    if (any(greaterThanEqual(texel.xy, size))) return;
    vec2 reach = (STAGE == pick ? 0.25 : STAGE == shrink ? 0.5 : 1.0) / size;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 at = (texel.xy + 0.5) / size + reach * vec2(2 * (i & 1) - 1, (i & 2) - 1);
        vec3 light = textureLod(source, vec3(at, 0.0), SOURCE_MIPMAP).rgb;
        if (STAGE == pick) light *= smoothstep(0.4, 1.4, dot(light, luminance) * exposure);
        sum += 0.25 * light;
    }
    imageStore(result, texel, vec4(STAGE == grow ? sum + imageLoad(result, texel).rgb : sum, 1.0));
}
