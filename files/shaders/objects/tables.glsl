// What culling leaves for drawing. The structs are those of components/objects/gpudata.hpp.
struct Model {
    vec4 bound;
    vec4 impostor;
    float error[LISTS_PER_MODEL];
    float from[LISTS_PER_MODEL];
    uint levels;
    uint sheet;
    float top;
};
struct List {
    uint count;
    uint first;
    uint next;
};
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
layout(std430, binding = 3) CULLING buffer Lists { uint listed, impostorTriangles, unused; List lists[]; };
layout(std430, binding = 4) CULLING buffer Output { Visible visible[]; };
// clang-format on
