// Draws the impostors of one sheet: quads that face the eye, each showing the nearest of a model's baked views. See
// objects::Impostor. Most cover a few pixels, which a rasteriser handles badly, so they are splatted.
#include "objects/coverage.glsl"
#include "objects/impostor.glsl"
#include "objects/placing.glsl"
#include "objects/tables.glsl"
#include "render/overdraw.glsl"
#include "render/rays.glsl"

layout(local_size_x = 64) in;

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

vec3 onScreen(vec4 fromEye) {
    vec3 inClip = (toClip * fromEye).xyw;
    return vec3((inClip.xy + inClip.z) * 0.5 * TARGET_SIZE, inClip.z);
}

float depthOf(vec3 position) {
    vec4 inClip = toClip * vec4(position, 1.0);
    return inClip.z / max(inClip.w, inClip.z);
}

Quad quadOf(Visible instance) {
    vec4 bound = models[instance.model].bound;
    vec4 impostor = models[instance.model].impostor;
    vec4 rotation = unpackRotation(instance.rotation);
    vec3 root = instance.positionAndScale.xyz;
    float scale = instance.positionAndScale.w;

    vec3 middle = rotate(rotation, bound.xyz) * scale;
    vec3 centre = root + middle;
    vec3 toEye = seenFrom() - centre;
    vec2 angles = anglesOf(rotate(rotation * vec4(-1.0, -1.0, -1.0, 1.0), normalize(toEye)));
    vec2 reach = reachOf(impostor, bound.w, angles.y);
    mat3 axes = axesOf(angles.x, angles.y);
    vec3 right = rotate(rotation, axes[0]) * (reach.x * scale);
    vec3 up = rotate(rotation, axes[1]) * (reach.y * scale);
    vec3 top = bent(middle + up, instance.bend);
    vec3 bottom = bent(middle - up, instance.bend);

    Quad quad;
    quad.toScreen = mat3(onScreen(vec4(right, 0.0)), onScreen(vec4(0.5 * (top - bottom), 0.0)),
                         onScreen(vec4(root + 0.5 * (top + bottom), 1.0)));
    quad.view = viewFrom(angles);
    quad.elevation = angles.y;
    quad.reach = reach / bound.w;
    float below = floor(quad.view.y) * rowStep;
    quad.rowReach = vec2(reachOf(impostor, bound.w, below).y, reachOf(impostor, bound.w, below + rowStep).y) / bound.w;
    quad.depths = vec2(depthOf(centre), depthOf(centre + normalize(toEye) * (bound.w * scale)));
    quad.layer = impostor.z;
    quad.pixels = reach * (scale * pixelsPerRadian / length(toEye));
    quad.mipmap = mipmapFor(quad.pixels);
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

// A pixel of a quad's box.
struct Fragment {
    ivec2 pixel;
    vec2 place;    // From -1 to 1.
    float inQuad;  // How much of it the quad covers.
};

Fragment fragmentOf(Quad quad, mat3 fromScreen, ivec4 box, int index) {
    int columns = box.z - box.x;
    int row = int((index + 0.5) / columns);
    ivec2 pixel = box.xy + ivec2(index - row * columns, row);
    vec3 place = fromScreen * vec3(pixel + 0.5, 1.0);
    vec2 inside = clamp((1.0 - abs(place.xy) / place.z) * quad.pixels + 0.5, 0.0, 1.0);
    float inQuad = SPLAT_SAMPLES > 1 ? inside.x * inside.y : step(0.5, min(inside.x, inside.y));
    return Fragment(pixel, place.xy / place.z, place.z > 0.0 ? inQuad : 0.0);
}

void drawPixel(Visible instance, Quad quad, Fragment fragment) {
    // Half way between two views it blends them. Most quads are not there, and read just one.
    vec2 share = clamp((fract(quad.view) - 0.5) * 3.0 + 0.5, 0.0, 1.0);
    mat3 own = axesOf(0.0, quad.elevation);
    vec4 texel = vec4(0.0);
    vec4 shape = vec4(0.0);
    vec2 corner = floor(share);
    do {
        vec2 chosen = floor(quad.view) + corner;
        vec2 weights = 1.0 - abs(share - corner);

        // The pixel's ray in that view. The depth where it crosses the view's plane says how far along it to look.
        mat3 axes = axesOf((chosen.x - quad.view.x) * columnStep, chosen.y * rowStep);
        vec3 start = own * vec3(fragment.place * quad.reach, 0.0) * axes;
        vec3 towardsEye = own[2] * axes;
        vec2 reach = vec2(quad.reach.x, corner.y > 0.0 ? quad.rowReach.y : quad.rowReach.x);
        vec2 slope = towardsEye.xy / (max(towardsEye.z, 0.5) * reach);
        vec2 point = start.xy / reach - slope * start.z;
        vec4 here = unpackShape(readView(shapes, quad.layer, quad.mipmap, chosen, point));
        shape += vec4(here.xyz, (here.a - start.z) / max(towardsEye.z, 0.5)) * (weights.x * weights.y);
        texel += readView(colors, quad.layer, quad.mipmap, chosen, point + slope * here.a) * (weights.x * weights.y);
        corner = corner.x < share.x ? corner + vec2(1.0, 0.0) : vec2(floor(share.x), corner.y + 1.0);
    } while (corner.y <= ceil(share.y));
    float samples = min(coverage(texel.a, cutoff, 1.0), 1.0) * fragment.inQuad * SPLAT_SAMPLES - 0.5;
    if (samples <= 0.0) return;

    vec4 tint = unpackUnorm4x8(instance.tint);
    vec3 normal = normalize(rotate(unpackRotation(instance.rotation), shape.xyz) + vec3(0.0, 0.0, 0.02));
    uint kind = isImpostorKind + (IS_FOLIAGE > 0.0 ? leafKind : solidKind);
    float depth = mix(quad.depths.x, quad.depths.y, min(shape.a, 1.0));
    if (IS_IN_MIRROR && aboveMirror(positionAt(fragment.pixel, depth)) < 0.0) return;
    for (int i = 0; i < samples; ++i)
        splat(fragment.pixel, i, Drawn(mix(texel.rgb, tint.rgb, tint.a), normal, kind, depth));
}

bool shows(Visible instance, Quad quad, Fragment fragment) {
    if (fragment.inQuad <= 0.0 || !keepsPixel(unpackUnorm2x16(instance.keep), fragment.pixel + 0.5)) return false;
    countFragment(fragment.pixel);
    return !isCovered(fragment.pixel, quad.depths.y);
}

// Every `threads`-th pixel of its box. Most are hidden, so it first finds which of the next 32 are not: then threads
// that run in step do not wait while one of them draws.
void draw(Visible instance, int thread, int threads) {
    Quad quad = quadOf(instance);
    ivec4 box = boxOf(quad);
    int count = max(box.z - box.x, 0) * max(box.w - box.y, 0);
    if (thread >= count) return;
    mat3 fromScreen = inverse(quad.toScreen);
    int first = thread;
    do {
        uint showing = 0u;
        int i = 0;
        do {
            showing |= uint(shows(instance, quad, fragmentOf(quad, fromScreen, box, first + i * threads))) << i;
        } while (++i < 32 && first + i * threads < count);
        if (showing == 0u) continue;
        do {
            drawPixel(instance, quad, fragmentOf(quad, fromScreen, box, first + findLSB(showing) * threads));
        } while ((showing &= showing - 1u) != 0u);
    } while ((first += 32 * threads) < count);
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
