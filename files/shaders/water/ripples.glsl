// The small waves, which only tilt the surface.
#include "look/noise.glsl"
#include "water/marks.glsl"
#include "water/tiling.glsl"

const vec4 rippleMean = vec4(0.5, 0.5, 0.0, 0.5);

// A river carries a layer along. Two copies take turns to fade out and go back, so that it is never drawn out.
vec4 readCarried(Layer layer, Spot spot, Mark mark) {
    const float period = 2.4;
    bool flows = needsPart(RARE_PART, mark.kind == riverKind);
    // Each place has its turns at its own times. That must not shift the layer, or ripples would swirl and run
    // upstream.
    Layer lags = tuned.foams[1];
    float lag = flows ? 2.0 * readNoise(toLayer(lags) * spot.place + lags.map.zw, 0.05).b - 1.0 : 0.0;
    vec4 sum = vec4(0.0);
    int i = 0;
    do {
        float age = flows ? fract(tuned.cycle / period + lag + 0.5 * i) : 0.5;
        Spot carried = Spot(spot.place - mark.flow * ((age - lag - 0.5) * period) + 3.7 * i, spot.axes);
        sum += readTiled(rippleMap, rippleMean, true, layer, carried) * sin(3.14159265 * age);
    } while (++i < rolled(flows ? 2 : 1));
    return sum;
}

// Four layers are a stretch of a ladder of sizes. To zoom out is to climb it, as the finest fades and a broader comes.
vec2 rippleSlope(Spot spot, Mark mark, float enclosure, float pixel) {
    if (tuned.generation == 1) return vec2(0.0);
    const float perOctave = 0.768;
    float zoom = tuned.zoomFrom > 0.0 ? clamp(log2(pixel / tuned.zoomFrom) * perOctave, 0.0, rungs - 5.0) : 0.0;
    vec2 sum = vec2(0.0);
    int i = 0;
    do {
        float step = i - fract(zoom);
        float weight = sqrt(clamp(min(step + 1.0, 4.0 - step), 0.0, 1.0)) * exp2(-0.42 * max(step, 0.0));
        weight *= 1.0 - 0.5 * enclosure * smoothstep(1.0, 2.0, step);
        sum += readCarried(tuned.ripples[int(zoom) + i], spot, mark).xy * weight;
    } while ((i += tuned.generation == 2 ? 2 : 1) < 4.0 + fract(zoom));
    return sum *
           (tuned.rippleStrength * mix(1.0, 0.4, enclosure) * (tuned.generation == 2 ? 3.8 : 3.2) / (1.0 + 0.1 * zoom));
}

// From 0 to 1: two layers of noise, which lift the colour where both are high.
float mottleAt(Spot spot) {
    float sum = 0.0;
    float footprint = length(spot.axes[1]);
    for (int i = 0; i < 2; ++i) {
        Layer layer = tuned.mottles[i];
        sum += readNoise(toLayer(layer) * spot.place + layer.map.zw, max(footprint * length(layer.map.xy), 0.03)).b;
    }
    return smoothstep(0.85, 1.35, sum);
}

// Moves a spot to the middle of its facet, and gives that facet's chance.
vec4 joinFacet(inout Spot spot, float share) {
    vec4 lattice = tuned.facetLattice;
    vec2 point = toTriangles * spot.place * lattice.z + lattice.xy;
    vec2 within = fract(point);
    bool isUpper = within.x + within.y > 1.0;
    spot.place += inverse(toTriangles) * ((isUpper ? 2.0 : 1.0) / 3.0 - within) * (share / lattice.z);
    return chanceOf(ivec2(floor(point)) + (isUpper ? ivec2(397, 211) : ivec2(0)));
}
