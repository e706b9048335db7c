// What culling leaves for drawing. The structs are those of components/objects/gpudata.hpp.
struct Model {
    vec4 bound;
    vec4 impostor;
    float error[LISTS_PER_MODEL];
    float from[LISTS_PER_MODEL];
    uint levels;
    uint sheet;
    float top;
    float widestCutOut;
};
struct List {
    uint count;
    uint first;
    uint next;
    uint splatted;  // The last so many have their cut-outs drawn by objects/cutouts.comp.
    uint nextSplatted;
};
struct Command {
    uint indexCount, instanceCount, firstIndex, firstVertex, firstInstance, list;
};
const uint isSplattable = 1u << 31;  // In a command's list.
struct Visible {
    vec4 positionAndScale;
    uvec2 rotation;
    uint tint;
    uint keep;
    vec2 bend;
    uint model;
};

// The impostors of a sheet's list k are each drawn by 8^k threads, of some 16 pixels each.
uint impostorListFor(float pixels) {
    return uint(clamp(ceil(log2(pixels / 16.0) / 3.0), 0.0, LISTS_PER_SHEET - 1.0));
}

#ifndef CULLING
#define CULLING readonly
#endif

// clang-format off
layout(std430, binding = 2) readonly buffer Models { Model models[]; };
layout(std430, binding = 3) CULLING buffer Lists { uint listed, splattedTriangles, unused; List lists[]; };
layout(std430, binding = 4) CULLING buffer Output { Visible visible[]; };
layout(std430, binding = 5) CULLING buffer Commands { Command commands[]; };
// clang-format on
