// Draws the impostors of one sheet: quads that face the eye, each showing the nearest of a model's baked views. See
// objects::Impostor. Most cover a few pixels, which a rasteriser handles badly, so they are splatted.
#include "look/light.glsl"
#include "objects/coverage.glsl"
#include "objects/placing.glsl"
#include "objects/tables.glsl"
#include "render/target.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;

layout(binding = 2) uniform sampler2DArray colors;
layout(binding = 3) uniform sampler2DArray shapes;
layout(location = 1) uniform vec4 sheet;
#define VIEW_PIXELS sheet.x
#define IS_FOLIAGE sheet.y
#define FIRST_LIST uint(sheet.z)

const float rowStep = radians(ELEVATION_STEP);
const float columnStep = radians(360.0 / AZIMUTHS);
// Below the half that views are baked for: one step along a ray misses some of the outline, and so does a blend.
const float cutoff = 0.35;

struct Quad {
    mat3 toScreen;    // From -1 to 1 across and up, to homogeneous pixels.
    vec2 view;        // Its column and row among the baked ones, each with a fraction.
    float elevation;  // Of the eye.
    vec2 reach;       // Across and up. This and the next are in radii of the sphere.
    vec2 rowReach;    // Up, of the row of views below and of the row above.
    vec2 depths;      // Of the sphere's centre and its front.
    vec2 pixels;      // From its centre to its edges.
    float layer;
    float mipmap;
};

float reachUp(vec4 impostor, float radius, float elevation) {
    return max(min(radius, impostor.y * cos(elevation) + impostor.x * abs(sin(elevation))), 1e-3 * radius);
}

vec3 onScreen(vec4 fromEye) {
    vec3 inClip = (toClip * fromEye).xyw;
    return vec3((inClip.xy + inClip.z) * 0.5 * TARGET_SIZE, inClip.z);
}

float depthAt(vec3 position) {
    vec4 inClip = toClip * vec4(position, 1.0);
    return inClip.z / max(inClip.w, inClip.z);
}

// The right, the up and the way to the eye of a view, in the model's space.
mat3 axesOf(float azimuth, float elevation) {
    vec2 heading = vec2(cos(azimuth), sin(azimuth));
    vec2 rise = vec2(cos(elevation), sin(elevation));
    return mat3(-heading.y, heading.x, 0.0, -heading * rise.y, rise.x, heading * rise.x, rise.y);
}

Quad quadOf(Visible instance) {
    vec4 bound = models[instance.model].bound;
    vec4 impostor = models[instance.model].impostor;
    vec4 rotation = unpackRotation(instance.rotation);
    vec3 root = instance.positionAndScale.xyz;
    float scale = instance.positionAndScale.w;

    vec3 middle = rotate(rotation, bound.xyz) * scale;
    vec3 centre = root + middle;
    vec3 toEye = rotate(rotation * vec4(-1.0, -1.0, -1.0, 1.0), normalize(-centre));
    float azimuth = atan(toEye.y, toEye.x + 1e-6);
    float elevation = asin(clamp(toEye.z, -1.0, 1.0));
    vec2 reach = vec2(max(impostor.x, 1e-3 * bound.w), reachUp(impostor, bound.w, elevation));
    mat3 axes = axesOf(azimuth, elevation);
    vec3 right = rotate(rotation, axes[0]) * (reach.x * scale);
    vec3 up = rotate(rotation, axes[1]) * (reach.y * scale);
    vec3 top = bent(middle + up, instance.bend);
    vec3 bottom = bent(middle - up, instance.bend);

    Quad quad;
    quad.toScreen = mat3(onScreen(vec4(right, 0.0)), onScreen(vec4(0.5 * (top - bottom), 0.0)),
                         onScreen(vec4(root + 0.5 * (top + bottom), 1.0)));
    float row = clamp(elevation / rowStep, 0.0, ELEVATIONS - 1.001);
    quad.view = vec2(azimuth / columnStep + AZIMUTHS, row);
    quad.elevation = elevation;
    quad.reach = reach / bound.w;
    quad.rowReach = vec2(reachUp(impostor, bound.w, floor(row) * rowStep),
                         reachUp(impostor, bound.w, (floor(row) + 1.0) * rowStep)) /
                    bound.w;
    quad.depths = vec2(depthAt(centre), depthAt(centre - normalize(centre) * (bound.w * scale)));
    quad.layer = impostor.z;
    quad.pixels = reach * (scale * pixelsPerRadian / length(centre));
    float across = 2.0 * sqrt(quad.pixels.x * quad.pixels.y);
    quad.mipmap = clamp(log2(VIEW_PIXELS / across) - 1.0, 0.0, float(findLSB(int(VIEW_PIXELS))));
    return quad;
}

// The first pixel and the one after the last, each way, that it may cover.
ivec4 boxOf(Quad quad) {
    vec4 box = vec4(TARGET_SIZE, 0.0, 0.0);
    for (int i = 0; i < 4; ++i) {
        vec3 corner = quad.toScreen * vec3(2 * (i & 1) - 1, (i & 2) - 1, 1.0);
        if (corner.z <= 0.0) return ivec4(0, 0, TARGET_SIZE);
        box = vec4(min(box.xy, corner.xy / corner.z), max(box.zw, corner.xy / corner.z));
    }
    return ivec4(clamp(box + (SPLAT_SAMPLES > 1 ? vec4(0.0, 0.0, 1.0, 1.0) : vec4(0.5)), vec4(0.0), TARGET_SIZE.xyxy));
}

// A point of one view, held far enough inside it that its neighbours do not bleed in.
vec4 read(sampler2DArray views, Quad quad, vec2 chosen, vec2 point) {
    float inside = 1.0 - exp2(ceil(quad.mipmap)) / VIEW_PIXELS;
    vec2 uv = (mod(chosen, AZIMUTHS) + 0.5 + 0.5 * clamp(point, -inside, inside)) / vec2(AZIMUTHS, ELEVATIONS);
    return textureLod(views, vec3(uv, quad.layer), quad.mipmap);
}

void drawPixel(Visible instance, Quad quad, ivec2 pixel, vec2 place, float inQuad) {
    // Half way between two views it blends them. Most quads are not there, and read just one.
    vec2 share = clamp((fract(quad.view) - 0.5) * 3.0 + 0.5, 0.0, 1.0);
    mat3 own = axesOf(0.0, quad.elevation);
    vec4 texel = vec4(0.0);
    vec4 shape = vec4(0.0);
    for (float row = floor(share.y); row <= ceil(share.y); ++row) {
        for (float column = floor(share.x); column <= ceil(share.x); ++column) {
            vec2 chosen = floor(quad.view) + vec2(column, row);
            vec2 weights = 1.0 - abs(share - vec2(column, row));

            // The pixel's ray in that view. The depth where it crosses the view's plane says how far along it to look.
            mat3 axes = axesOf((chosen.x - quad.view.x) * columnStep, chosen.y * rowStep);
            vec3 start = own * vec3(place * quad.reach, 0.0) * axes;
            vec3 towardsEye = own[2] * axes;
            vec2 reach = vec2(quad.reach.x, row > 0.0 ? quad.rowReach.y : quad.rowReach.x);
            vec2 slope = towardsEye.xy / (max(towardsEye.z, 0.5) * reach);
            vec2 point = start.xy / reach - slope * start.z;
            vec4 here = (read(shapes, quad, chosen, point) * 255.0 - 128.0) / 127.0;
            shape += vec4(here.xyz, (here.a - start.z) / max(towardsEye.z, 0.5)) * (weights.x * weights.y);
            texel += read(colors, quad, chosen, point + slope * here.a) * (weights.x * weights.y);
        }
    }
    float samples = min(coverage(texel.a, cutoff, 1.0), 1.0) * inQuad * SPLAT_SAMPLES - 0.5;
    if (samples <= 0.0) return;

    vec4 tint = unpackUnorm4x8(instance.tint);
    vec3 normal = normalize(rotate(unpackRotation(instance.rotation), shape.xyz) + vec3(0.0, 0.0, 0.02));
    vec3 color = shade(Surface(mix(texel.rgb, tint.rgb, tint.a), normal, 1.0, IS_FOLIAGE * leafWrap));
    float depth = mix(quad.depths.x, quad.depths.y, min(shape.a, 1.0));
    for (int i = 0; i < samples; ++i) splat(pixel, i, color, depth);
}

// Every `threads`-th pixel of its box.
void draw(Visible instance, int thread, int threads) {
    Quad quad = quadOf(instance);
    ivec4 box = boxOf(quad);
    ivec2 size = max(box.zw - box.xy, 0);
    mat3 fromScreen = inverse(quad.toScreen);
    vec2 keep = unpackUnorm2x16(instance.keep);
    for (int i = thread; i < size.x * size.y; i += threads) {
        ivec2 pixel = box.xy + ivec2(i % size.x, i / size.x);
        vec3 place = fromScreen * vec3(pixel + 0.5, 1.0);
        vec2 inside = clamp((1.0 - abs(place.xy) / place.z) * quad.pixels + 0.5, 0.0, 1.0);
        float inQuad = SPLAT_SAMPLES > 1 ? inside.x * inside.y : step(0.5, min(inside.x, inside.y));
        if (place.z <= 0.0 || inQuad <= 0.0 || !keepsPixel(keep, pixel + 0.5)) continue;
        if (!isCovered(pixel, quad.depths.y)) drawPixel(instance, quad, pixel, place.xy / place.z, inQuad);
    }
}

void main() {
    // The lists' threads are numbered one after another, from the largest quads, which hide the most.
    uint thread = (gl_WorkGroupID.y * gl_NumWorkGroups.x) * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    uint allThreads = gl_NumWorkGroups.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (int k = LISTS_PER_SHEET - 1; k >= 0; --k) {
        List list = lists[FIRST_LIST + k];
        for (; thread < list.count << 3 * k; thread += allThreads) {
            draw(visible[list.first + (thread >> 3 * k)], int(thread) & (1 << 3 * k) - 1, 1 << 3 * k);
        }
        thread -= list.count << 3 * k;
    }
}
