// Sorts the instances that show into one list for each model and level, in three stages: count each list,
// allot it a range of the output, then place the instances there and fill in the draw commands.
// The structs are those of components/objects/gpudata.hpp.
#include "objects/placing.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;

struct Chunk {
    vec4 clip;
    vec3 origin;
    uint ignoresRange;
    uint firstInstance;
    uint instanceCount;
    uint firstGroup;
};
struct Instance {
    float x, y, z, scale;
    uint rotation[2];
    float range;
    uint model;
    uint tint;
};
struct Model {
    vec4 bound;
    float error[LISTS_PER_MODEL];
    float from[LISTS_PER_MODEL];
    uint levels;
    uint endsInImpostor;
};
struct List {
    uint count;
    uint first;
    uint next;
};
struct Visible {
    vec4 positionAndScale;
    uvec4 rotationTintAndKeep;
};
struct Command {
    uint indexCount, instanceCount, firstIndex, firstVertex, firstInstance, list;
};

// clang-format off
layout(std430, binding = 0) readonly buffer Chunks { Chunk chunks[]; };
layout(std430, binding = 1) readonly buffer Instances { Instance instances[]; };
layout(std430, binding = 2) readonly buffer Models { Model models[]; };
layout(std430, binding = 3) buffer Lists { List all; List lists[]; };
layout(std430, binding = 4) writeonly buffer Output { Visible visible[]; };
layout(std430, binding = 5) buffer Commands { Command commands[]; };
// clang-format on

layout(location = 0) uniform vec4 job;
#define STAGE int(job.x)
#define LIST_COUNT uint(job.y)
#define COMMAND_COUNT uint(job.z)
#define ERROR_PIXELS job.w

const int count = 0, allot = 1, place = 2;

void add(uint list, Instance instance, vec3 position, vec2 keep) {
    if (STAGE == count) {
        atomicAdd(lists[list].count, 1u);
        return;
    }
    uint index = atomicAdd(lists[list].next, 1u);
    visible[index] = Visible(vec4(position, instance.scale),
                             uvec4(instance.rotation[0], instance.rotation[1], instance.tint, packUnorm2x16(keep)));
}

// In the model's units.
float startOf(uint model, uint level) {
    return max(models[model].error[level] * pixelsPerRadian / max(ERROR_PIXELS, 1e-9), models[model].from[level]);
}

void cull(Chunk chunk, Instance instance) {
    vec3 inChunk = vec3(instance.x, instance.y, instance.z);
    vec3 position = chunk.origin + inChunk;
    float shown = presence(inChunk, chunk.clip, length(position), instance.range, chunk.ignoresRange != 0u);
    if (shown <= 0.0) return;

    uint model = instance.model;
    vec4 bound = models[model].bound * instance.scale;
    vec4 rotation = vec4(unpackSnorm2x16(instance.rotation[0]), unpackSnorm2x16(instance.rotation[1]));
    vec3 centre = position + rotate(rotation, bound.xyz);
    for (int side = 0; side < 4; ++side) {
        if (dot(frustumSides[side], vec4(centre, 1.0)) < -bound.w) return;
    }

    float distance = length(centre) / instance.scale;
    uint last = models[model].levels - 1u;
    uint level = 0u;
    while (level < last && distance >= startOf(model, level + 1u)) ++level;

    // Meshes differ by less than a pixel and simply switch. A mesh and the impostor share their pixels for a while.
    float handedOver = 0.0;
    if (models[model].endsInImpostor != 0u && level + 1u == last) {
        handedOver = shown * clamp((distance / startOf(model, last) - 0.88) / 0.12, 0.0, 1.0);
        if (handedOver > 0.0) add(model * LISTS_PER_MODEL + last, instance, position, vec2(0.0, handedOver));
    }
    add(model * LISTS_PER_MODEL + level, instance, position, vec2(handedOver, shown));
}

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint thread = group * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (STAGE == allot) {
        if (thread >= LIST_COUNT || lists[thread].count == 0u) return;
        lists[thread].next = lists[thread].first = atomicAdd(all.count, lists[thread].count);
        return;
    }
    if (STAGE == place && thread < COMMAND_COUNT) {
        commands[thread].instanceCount = lists[commands[thread].list].count;
        commands[thread].firstInstance = lists[commands[thread].list].first;
    }

    int found = 0;  // The last chunk that starts at or before this group.
    for (int step = 1 << findMSB(chunks.length()); step > 0; step >>= 1) {
        if (found + step < chunks.length() && chunks[found + step].firstGroup <= group) found += step;
    }
    Chunk chunk = chunks[found];
    uint index = thread - chunk.firstGroup * gl_WorkGroupSize.x;
    if (index < chunk.instanceCount) cull(chunk, instances[chunk.firstInstance + index]);
}
