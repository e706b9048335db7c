// Sorts the instances that show into one list for each model and level, in three stages: count each list,
// allot it a range of the output, then place the instances there and fill in the draw commands.
#define CULLING
#include "look/wind.glsl"
#include "objects/placing.glsl"
#include "objects/presence.glsl"
#include "objects/tables.glsl"
#include "render/horizon.glsl"
#include "render/hues.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;

struct Chunk {
    Batch batch;
    uint firstInstance;
    uint instanceCount;
    uint firstGroup;
    uint batchedInstances;
};
struct Instance {
    vec4 positionAndScale;
    uvec2 rotation;
    float range;
    uint model;
    uvec2 id;
    uint tint;
    uint swayAndOnceSplit;
};

// clang-format off
layout(std430, binding = 0) readonly buffer Chunks { Chunk chunks[]; };
layout(std430, binding = 1) readonly buffer Instances { Instance instances[]; };
// clang-format on

layout(location = 2) uniform vec4 job[2];
#define STAGE int(job[0].x)
#define LIST_COUNT uint(job[0].y)
#define COMMAND_COUNT uint(job[0].z)
#define ERROR_PIXELS job[0].w
#define PER_INNER_RADIUS job[1].x
#define FIRST_SHEET_LIST uint(job[1].y)
#define VIEWING_DISTANCE job[1].z
#define WIDEST_SPLAT job[1].w
#define IS_SHADOW_MAP (shadowTexelsPerUnit > 0.0)

const int count = 0, allot = 1, place = 2;

bool isImpostor(uint model, uint level) {
    return models[model].sheet != 0u && level + 1u == models[model].levels;
}

// `distance` is in the model's units.
uint listOf(uint model, uint level, float distance) {
    if (!isImpostor(model, level)) return model * LISTS_PER_MODEL + level;
    vec2 size = IS_SHADOW_MAP ? vec2(1.0) : models[model].impostor.xy * (2.0 * pixelsPerRadian / distance);
    return FIRST_SHEET_LIST + (models[model].sheet - 1u) * LISTS_PER_SHEET + impostorListFor(size.x * length(size));
}

// Whether its cut-outs' triangles are small enough to splat, if none is nearer than `depth`, in the model's units.
// Only a view in perspective from the eye itself can tell.
bool hasSmallCutOuts(uint model, float depth) {
#ifdef SHOWS_WIRES
    return false;
#else
    float widest = models[model].widestCutOut;
    bool isFromTheEye = toClip[3].w == 0.0 && !IS_IN_MIRROR;
    return isFromTheEye && widest > 0.0 && widest * pixelsPerRadian < WIDEST_SPLAT * depth;
#endif
}

void add(Visible instance, uint list, vec2 keep, bool splats) {
    splats = splats && list < FIRST_SHEET_LIST;
    if (STAGE == count) {
        atomicAdd(lists[list].count, 1u);
        if (splats) atomicAdd(lists[list].splatted, 1u);
        return;
    }
#ifdef SHOWS_LEVELS
    float turn = list >= FIRST_SHEET_LIST ? 0.62 : 0.4 * float(list % LISTS_PER_MODEL) / (LISTS_PER_MODEL - 2);
    instance.tint = packUnorm4x8(vec4(hue(turn), 1.0));
#endif
    instance.keep = packUnorm2x16(keep);
    visible[splats ? atomicAdd(lists[list].nextSplatted, 1u) : atomicAdd(lists[list].next, 1u)] = instance;
}

// In the model's units.
float startOf(uint model, uint level, float sharpness) {
    return max(models[model].error[level] * sharpness / max(ERROR_PIXELS, 1e-9), models[model].from[level]);
}

// Just short of where a level starts, it takes over the pixels of the one before, a few at a time.
void addLevels(Visible instance, float distance, float shown, bool splats) {
    uint model = instance.model;
    uint last = models[model].levels - 1u;
    uint level = 0u;
    // In a shadow map a model is as many texels wide wherever it is, and may stray by two.
    float sharpness =
        IS_SHADOW_MAP ? 0.5 * shadowTexelsPerUnit * distance * instance.positionAndScale.w : pixelsPerRadian;
    while (level < last && distance >= startOf(model, level + 1u, sharpness)) ++level;

    float handedOver = 0.0;
    if (level < last && !IS_SHADOW_MAP) {
        float end = startOf(model, level + 1u, sharpness);
        float fade = models[model].from[level + 1u] > 0.0 ? 0.03 : isImpostor(model, level + 1u) ? 0.2 : 0.12;
        float start = max(startOf(model, level, sharpness), end * (1.0 - fade));
        handedOver = shown * clamp((distance - start) / (end - start), 0.0, 1.0);
        if (handedOver > 0.0) add(instance, listOf(model, level + 1u, distance), vec2(0.0, handedOver), splats);
    }
    add(instance, listOf(model, level, distance), vec2(handedOver, shown), splats);
}

void cull(Batch batch, Instance instance) {
    vec2 swayAndOnceSplit = unpackHalf2x16(instance.swayAndOnceSplit);
    float sway = swayAndOnceSplit.x;
    vec3 position = batch.origin + instance.positionAndScale.xyz;
    float shown = presence(batch, instance.id, instance.positionAndScale.xyz, instance.range, swayAndOnceSplit.y);
    if (shown <= 0.0) return;

    float scale = instance.positionAndScale.w;
    vec4 bound = models[instance.model].bound * scale;
    vec3 centre = position + rotate(unpackRotation(instance.rotation), bound.xyz);
    float reach = bound.w * (1.0 + sway);
    if (length(centre) - reach > VIEWING_DISTANCE) return;
    for (int side = 0; side < frustumSideCount; ++side) {
        if (dot(frustumSides[side], vec4(centre, 1.0)) < -reach) return;
    }
    if (isBehindHills(centre, reach, PER_INNER_RADIUS)) return;

    vec2 lean = windLean(position) * sway;
    if ((batch.flags & isGroundcover) != 0u) lean += stompLean(position);
    vec2 bend = lean / max(models[instance.model].top * scale, 0.5 * bound.w);
    addLevels(Visible(vec4(position, scale), instance.rotation, instance.tint, 0u, bend, instance.model),
              length(centre) / scale, shown, hasSmallCutOuts(instance.model, (dot(centre, forward) - reach) / scale));
}

void fillCommand(uint index) {
    Command command = commands[index];
    uint list = command.list & ~isSplattable;
    uint splatted = list == command.list ? 0u : lists[list].splatted;
    commands[index].instanceCount = lists[list].count - splatted;
    commands[index].firstInstance = lists[list].first;
    if (splatted > 0u) atomicAdd(splattedTriangles, splatted * (command.indexCount / 3u));
}

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint thread = group * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (STAGE == allot) {
        if (thread >= LIST_COUNT || lists[thread].count == 0u) return;
        lists[thread].next = lists[thread].first = atomicAdd(listed, lists[thread].count);
        lists[thread].nextSplatted = lists[thread].first + lists[thread].count - lists[thread].splatted;
        if (thread >= FIRST_SHEET_LIST) atomicAdd(splattedTriangles, 2u * lists[thread].count);
        return;
    }
    if (STAGE == place && thread < COMMAND_COUNT) fillCommand(thread);

    int found = 0;  // The last chunk that starts at or before this group.
    for (int step = 1 << findMSB(chunks.length()); step > 0; step >>= 1) {
        if (found + step < chunks.length() && chunks[found + step].firstGroup <= group) found += step;
    }
    Chunk chunk = chunks[found];
    uint index = thread - chunk.firstGroup * gl_WorkGroupSize.x;
    if (index >= chunk.instanceCount) return;
    Instance instance = instances[chunk.firstInstance + index];
#ifdef SHOWS_BATCHES
    if (index < chunk.batchedInstances)
        instance.tint = packUnorm4x8(vec4(hueOfNumber(chunk.batch.flags / firstHue + 29u * instance.model), 1.0));
#endif
    cull(chunk.batch, instance);
}
