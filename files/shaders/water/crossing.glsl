// Where a pixel's ray meets water.
#include "render/rays.glsl"
#include "water/marks.glsl"
#include "water/swell.glsl"

layout(binding = 11) uniform sampler2D waterDepths;
layout(binding = 12) uniform sampler2D waterMarks;

struct Crossing {
    float depth;  // Of the surface, or 0.
    Mark mark;
    bool startsUnder;
    float startHeight;  // In metres above the surface.
};

// Beyond the swell the sea is a plane, and needs no triangles.
float flatSeaDepth(Ray ray) {
    float along = (tuned.seaLevel / metresPerUnit - ray.start.z) / ray.direction.z;
    if (!waterFlag(hasSea) || !(along > 0.0 && along < 1e15)) return 0.0;
    vec3 position = ray.start + ray.direction * along;
    vec3 point = position * metresPerUnit;
    if (length(point) < 0.98 * tuned.swellReach || clamp(point.xy, tuned.seaCut.xy, tuned.seaCut.zw) != point.xy)
        return 0.0;
    vec4 inClip = toClip * vec4(position, 1.0);
    return max(inClip.z / inClip.w, 0.0);
}

const Crossing noCrossing = Crossing(0.0, Mark(seaKind, vec2(0.0), true, 0.0, 0.0), false, 1e9);

Crossing crossingOf(Ray ray) {
    Crossing crossing = noCrossing;
    if (!waterFlag(isInView) || IS_IN_MIRROR) return crossing;
    float drawn = waterFlag(hasTriangles) ? texelFetch(waterDepths, ray.pixel, 0).r : 0.0;
    crossing.depth = max(drawn, flatSeaDepth(ray));
    crossing.mark.isFront = crossing.depth == 0.0 || ray.direction.z < 0.0;
    if (drawn > 0.0 && drawn == crossing.depth) crossing.mark = unpackMark(texelFetch(waterMarks, ray.pixel, 0));
    if (needsPart(RARE_PART, waterFlag(isEyeNear))) {
        vec3 start = ray.start * metresPerUnit;
        float lift = waterFlag(isEyeInRiver) ? 0.0 : liftAt(start.xy, length(vec3(start.xy, tuned.eyeLevel)));
        crossing.startHeight = start.z - tuned.eyeLevel - lift;
        // The triangles are not quite the waves, so close to the surface their facing decides. A ray that meets none
        // stays on the side that it heads for.
        bool isClose = abs(crossing.startHeight) < (crossing.depth > 0.3 ? 0.03 : 0.003);
        bool seemsUnder = crossing.depth > 0.0 ? !crossing.mark.isFront : ray.direction.z < 0.0;
        crossing.startsUnder = isClose ? seemsUnder : crossing.startHeight < 0.0;
    }
    // A river's triangles may fold over in a tight bend.
    bool isFront = crossing.mark.isFront || (crossing.mark.kind == riverKind && !crossing.startsUnder);
    if (isFront == crossing.startsUnder) crossing.depth = 0.0;
    return crossing;
}

// How many metres of water stand over what a ray meets at this depth.
float submergence(Ray ray, Crossing crossing, float depth) {
    if (crossing.startsUnder == crossing.depth > depth) return 0.0;
    if (depth == 0.0) return 1e4;
    if (crossing.mark.depth > 0.0) return crossing.mark.depth;
    vec3 bed = positionAt(ray.pixel, depth) * metresPerUnit;
    float level = tuned.eyeLevel;
    if (!crossing.startsUnder) {
        vec3 surface = positionAt(ray.pixel, crossing.depth) * metresPerUnit;
        level =
            surface.z + (crossing.mark.kind == riverKind ? crossing.mark.climb * distance(surface.xy, bed.xy) : 0.0);
    }
    return clamp(abs(level - bed.z), 1e-4, 1e4);
}

// A dark line just under where the surface cuts the picture.
float meniscus(Ray ray, Crossing crossing) {
    float pixels = abs(crossing.startHeight) * pixelsPerRadian / (length(ray.start) * metresPerUnit);
    return mix(0.45, 1.0, smoothstep(0.0, 0.004 * TARGET_SIZE.y + 1.0, pixels));
}
