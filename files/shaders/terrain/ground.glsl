// Paints a pixel of ground from its position and its patch.
#include "look/mottle.glsl"
#include "look/shadows.glsl"
#include "render/atlas.glsl"
#include "render/parts.glsl"
#include "render/view.glsl"
#include "slots/api.glsl"
#include "terrain/heights.glsl"
#include "terrain/layers.glsl"
#include "terrain/patch.glsl"

// That of the triangle there, in a mesh of every `stride`-th height.
vec3 facetNormal(Patch ground, vec2 local, int stride) {
    float spacing = ground.size / (ground.side - 1);
    vec2 inGrid = (local / spacing - ground.first) / stride;
    ivec2 quad = clamp(ivec2(inGrid), 0, ground.intervals * ground.stride / stride - 1);
    bool isLower = inGrid.x - quad.x > inGrid.y - quad.y;
    ivec2 start = ground.first + quad * stride;
    ivec2 turn = start + (isLower ? ivec2(stride, 0) : ivec2(0, stride));
    float between = heightAt(ground.firstHeight, ground.side, turn, ground.morph);
    vec2 falls = vec2(heightAt(ground.firstHeight, ground.side, start, ground.morph) - between,
                      between - heightAt(ground.firstHeight, ground.side, start + stride, ground.morph));
    return normalize(vec3(isLower ? falls : falls.yx, spacing * stride));
}

// A smooth normal leans over a cliff's lip from a whole interval away. Where it strays that far from the mesh, the
// mesh's own takes over. Further off, a chunk's map is finer than its mesh, and has the layers' bumps in it.
vec3 withCliffEdges(vec3 normal, Patch ground, vec2 local, vec3 position) {
    float near = 1.0 - smoothstep(50.0, 110.0, length(position) * metresPerUnit);
    if (!needsPart(LAYERS_PART, near > 0.0 && ground.weightMaps > 0)) return normal;
    vec3 facet = facetNormal(ground, local, 1);
    return normalize(mix(normal, facet, near * smoothstep(0.04, 0.14, 1.0 - dot(facet, normal))));
}

// While a chunk morphs, each of its maps softens until it is like its parent's.
vec4 readMap(Patch ground, vec4 map, Footprint at, float pixel, float morph) {
    float blur = max(0.0, morph - log2(pixel * map.w / ground.size)) * min(1.0, 4.0 * morph);
    mat2 steps = mat2(at.perPixelX.xy, at.perPixelY.xy) * (exp2(blur) / ground.size);
    return readAtlas(map, at.position.xy / ground.size, steps);
}

// The places in the palette of the three strongest layers, and their weights. The fourth's weight comes off each,
// so that one drops out without a seam.
ivec3 strongestLayers(Patch ground, Footprint at, out vec3 weights) {
    uvec4 best = uvec4(0);  // Weights, strongest first, each with its place in the low byte.
    int map = 0;
    do {
        vec4 read = readMap(ground, palettes[ground.firstLayer + ground.layerCount + map], at, 1.0, 0.0);
        uvec4 four = uvec4(read * 65535.0) << 8 | (4 * map + uvec4(0, 1, 2, 3));
        for (int i = 0; i < 4; ++i) best = max(best, min(uvec4(four[i]), uvec4(~0u, best.xyz)));
    } while (++map < ground.weightMaps);
    weights = vec3(best.xyz >> 8) - 0.99 * float(best.w >> 8) + vec3(1.0, 0.0, 0.0);
    weights = max(weights / (weights.x + weights.y + weights.z) - 0.01, 0.0);
    weights /= weights.x + weights.y + weights.z;
    return min(ivec3(best.xyz & 255u), ground.layerCount - 1);
}

// Real layers lie under a tint. A composite map has them all in it; but where the ground is steep it has only their
// mean colour, and the strongest one lends its pattern.
Paint paintLayers(Patch ground, Footprint at, float pixel, vec3 shares) {
    bool isComposite = ground.weightMaps == 0;
    Paint paint = Paint(vec3(0.0), vec3(0.0));
    vec3 color = readMap(ground, ground.colorMap, at, pixel, isComposite ? ground.morph : 0.0).rgb;
    if (!needsPart(LAYERS_PART, !isComposite || shares.z < 1.0)) return Paint(color, paint.bump);

    vec3 weights = vec3(1.0, 0.0, 0.0);
    ivec3 places = ivec3(0);
    if (isComposite) {
        vec4 map = ground.surfaceMap;
        vec2 texel = clamp(at.position.xy / ground.size, 0.0, 1.0) * (map.w - 1.0) + 0.5;
        places.x = int(texelFetch(atlas, ivec3(ivec2(map.xy) + ivec2(texel), map.z), 0).a * 255.0 + 0.5);
    } else {
        places = strongestLayers(ground, at, weights);
    }
    Ways ways = waysOf(at, isComposite ? vec3(shares.xy, 0.0) : shares);
    int i = 0;
    do {
        addLayer(paint, palettes[ground.firstLayer + places[i]], at, ways, weights[i]);
    } while (++i < 3 && weights[i] > 0.0);
    if (isComposite)
        paint.color = shares.z + paint.color / max(meanColor(palettes[ground.firstLayer + places.x]), 0.004);
    return Paint(paint.color * color, paint.bump);
}

// Under scattered objects the ground is in their shade. Where they are too far to draw, it takes on their look.
void addCanopy(inout Surface surface, Patch ground, Footprint at, float cover) {
    vec3 position = surface.position;
    float distance = length(position);
    float far = smoothstep(0.3, 0.9, distance * ground.perCanopyReach);
#ifndef CLAMPED
    surface.sunlit = 1.0 - 0.75 * cover * (1.0 - far) * beyondCascades(position);
#endif
    if (!needsPart(LAYERS_PART, far * cover > 0.0)) return;

    // At a low angle crowns hide more of the ground between them.
    float hidden = cover / mix(max(dot(surface.normal, -position) / distance, 0.25), 1.0, cover);
    vec3 color = readAtlas(ground.canopyMap, at.position.xy / ground.size, mat2(0.0)).rgb;
    float pixel = sqrt(length(at.perPixelX) * length(at.perPixelY));
    vec3 map = ground.crowns;
    float crowns = readNoise(map.xy + at.position.xy * map.z, pixel * map.z).a;
    surface.color = mix(surface.color, color * (0.5 + 0.9 * crowns), far * hidden);
}

// `steps` lead from `position` to the rays of the next pixels, across and up. See Footprint for `turns`.
Surface groundSurface(int index, vec3 position, vec3 direction, mat2x3 steps, mat3x4 turns) {
    Patch ground = patches[index];
    vec3 local = vec3(position.xy - ground.corner, position.z + eyeHeight);
    vec3 facet = facetNormal(ground, local.xy, ground.stride);
    vec2 slide = facet * steps / max(abs(dot(direction, facet)), 0.002);
    Footprint at = Footprint(local, steps[0] + direction * slide.x, steps[1] + direction * slide.y, 0.0, turns);
#ifdef STOCHASTIC
    if (needsPart(LAYERS_PART, ground.weightMaps > 0)) at.shuffle = 7.0 * (mottle(position, 128.0) + 1.0);
#endif
    float pixel = length(position) / pixelsPerRadian;

    vec4 texel = readMap(ground, ground.surfaceMap, at, pixel, ground.morph);
    vec2 tilt = (texel.rg * 255.0 - 128.0) / 127.0;
    vec3 normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 1e-4)));
#ifdef CLIFF_EDGES
    normal = withCliffEdges(normal, ground, local.xy, position);
#endif
    Paint paint = paintLayers(ground, at, pixel, projectionShares(normal));
    normal = normalize(normal + paint.bump - normal * dot(normal, paint.bump));
    Surface surface = Surface(paint.color, normal, position, 1.0, 1.0, 0.0, 0.0, false);
    addCanopy(surface, ground, at, texel.b);
    return surface;
}
