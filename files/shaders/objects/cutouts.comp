// Splats the small triangles of one cut-out finish: the leaves of all but the nearest plants. They lie tens deep and
// most of their pixels are clear, which is a rasteriser's worst case. Each row of groups takes its own commands.
#include "objects/coverage.glsl"
#include "objects/finish.glsl"
#include "objects/placing.glsl"
#include "objects/tables.glsl"
#include "render/overdraw.glsl"
#include "render/target.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;

// An objects::PackedVertex.
struct Vertex {
    float x, y, z;
    uint normal;
    float u, v;
    uint color;
};

// clang-format off
layout(std430, binding = 0) readonly buffer Vertices { Vertex vertices[]; };
layout(std430, binding = 1) readonly buffer Indices { uint indices[]; };
// clang-format on
layout(binding = 2) uniform sampler2D colorMap;
layout(location = 1) uniform vec4 job;
#define FIRST_COMMAND uint(job.x)
#define COMMAND_COUNT uint(job.y)
#define THREADS_EACH uint(job.z)

// A column for each corner.
struct Triangle {
    mat3x2 pixels;
    vec3 depths;  // In perspective, a depth is also the corner's weight.
    mat3x2 uvs;
    mat3 normals;
    mat3x4 colors;
};

// False if it reaches behind the near plane. It is too small to be worth clipping.
bool fetch(out Triangle triangle, Command command, uint index, Visible instance) {
    vec4 rotation = unpackRotation(instance.rotation);
    for (int i = 0; i < 3; ++i) {
        Vertex vertex = vertices[command.firstVertex + indices[command.firstIndex + 3u * index + i]];
        vec3 turned = rotate(rotation, vec3(vertex.x, vertex.y, vertex.z)) * instance.positionAndScale.w;
        vec4 inClip = toClip * vec4(instance.positionAndScale.xyz + bent(turned, instance.bend), 1.0);
        if (inClip.w < inClip.z) return false;
        triangle.pixels[i] = (inClip.xy / inClip.w * 0.5 + 0.5) * TARGET_SIZE;
        triangle.depths[i] = inClip.z / inClip.w;
        triangle.uvs[i] = vec2(vertex.u, vertex.v);
        triangle.normals[i] = unpackSnorm4x8(vertex.normal).xyz;
        triangle.colors[i] = unpackUnorm4x8(vertex.color);
    }
    return true;
}

void drawPixel(Triangle triangle, Visible instance, ivec2 pixel, vec3 shares, float mipmap) {
    countFragment(pixel);
    float depth = dot(shares, triangle.depths);
    if (!keepsPixel(unpackUnorm2x16(instance.keep), pixel + 0.5) || isCovered(pixel, depth)) return;
    shares *= triangle.depths / depth;
    vec4 tint = unpackUnorm4x8(instance.tint);
    vec4 color =
        textured(tinted(triangle.colors * shares, tint), textureLod(colorMap, triangle.uvs * shares, mipmap), tint.a);
    if (color.a < CUTOFF) return;
    vec3 normal = rotate(unpackRotation(instance.rotation), triangle.normals * shares);
    // A splat's depth is rounded away from the eye. Ivy must stay in front of its wall.
    splat(pixel, 0,
          Drawn(color.rgb, normal, (FLAGS & isUnlit) != 0 ? unlitKind : leafKind, depth * (1.0 + exp2(-13.0))));
}

// Every THREADS_EACH-th pixel of its box.
void draw(Triangle triangle, Visible instance, int thread) {
    mat3x2 corners = triangle.pixels;
    mat2 sides = mat2(corners[1] - corners[0], corners[2] - corners[0]);
    float area = determinant(sides);
    if (!((IS_TWO_SIDED ? abs(area) : area) > 1e-6)) return;
    ivec2 first = ivec2(clamp(min(corners[0], min(corners[1], corners[2])) + 0.5, vec2(0.0), TARGET_SIZE));
    ivec2 size = ivec2(clamp(max(corners[0], max(corners[1], corners[2])) + 0.5, vec2(0.0), TARGET_SIZE)) - first;

    mat2 toShares = inverse(sides);
    mat2 uvSteps = mat2(triangle.uvs[1] - triangle.uvs[0], triangle.uvs[2] - triangle.uvs[0]) * toShares;
    vec2 texels = textureSize(colorMap, 0);
    float mipmap = log2(max(length(uvSteps[0] * texels), length(uvSteps[1] * texels)));
    float perColumn = 1.0 / size.x;
    for (int i = thread; i < size.x * size.y; i += int(THREADS_EACH)) {
        int row = int((i + 0.5) * perColumn);
        ivec2 pixel = first + ivec2(i - row * size.x, row);
        vec2 others = toShares * (pixel + 0.5 - corners[0]);
        vec3 shares = vec3(1.0 - others.x - others.y, others);
        if (all(greaterThan(shares, vec3(-1e-4)))) drawPixel(triangle, instance, pixel, shares, mipmap);
    }
}

void drawAll(Command command) {
    uint triangles = command.indexCount / 3u;
    uint total = lists[command.list & ~isSplattable].splatted * triangles;
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x / THREADS_EACH;
    for (uint i = gl_GlobalInvocationID.x / THREADS_EACH; i < total; i += stride) {
        Visible instance = visible[command.firstInstance + command.instanceCount + i / triangles];
        Triangle triangle;
        if (fetch(triangle, command, i % triangles, instance))
            draw(triangle, instance, int(gl_GlobalInvocationID.x % THREADS_EACH));
    }
}

void main() {
    for (uint i = gl_WorkGroupID.y; i < COMMAND_COUNT; i += gl_NumWorkGroups.y) drawAll(commands[FIRST_COMMAND + i]);
}
