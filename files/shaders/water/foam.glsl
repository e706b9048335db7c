#include "water/ripples.glsl"
#include "water/shore.glsl"

// What gathers foam at a pixel. Lengths are in metres.
struct Surf {
    float depth;
    Sounding sounding;
    float fromContact;
    float crest;  // The swell's height as a share of its highest.
};

float within(float reach, float value) {
    return reach > 0.0 ? max(1.0 - value / reach, 0.0) : 0.0;
}

// The share of the surface that broken foam covers.
float foamCover(Surf surf, Spot spot, Mark mark) {
    float cover = 0.95 * sqrt(within(tuned.contactFoamWidth, surf.fromContact)) *
                  sqrt(within(tuned.contactFoamWidth, surf.fromContact) * 0.5 + 0.5);
    if (tuned.foamDepth <= 0.0) return cover;

    float shore = within(tuned.foamDepth, surf.depth);
    float cliff = within(4.57, surf.sounding.fromWaterline) * smoothstep(0.5, 1.5, surf.depth);
    float natural = max(0.42 * shore * shore, 0.5 * cliff * cliff);
    if (needsPart(FOAM_PART, surf.depth < tuned.bandDepth)) {
        // The surge runs along a beach, and does not arrive everywhere at once.
        Layer layer = tuned.ripples[3];
        float lag = readNoise(toLayer(layer) * spot.place + layer.map.zw, 0.04).b;
        float pull = 0.5 + 0.5 * sin(6.2831853 * (tuned.cycle / 6.0 + 2.0 * lag));
        float across = surf.depth / (tuned.bandDepth * (1.0 - tuned.bandSurge * pull));
        natural = max(natural, (0.5 + 0.3 * across * across) *
                                   (1.0 - smoothstep(0.8 - min(length(spot.axes[1]), 0.7), 1.0, across)));
    }
    // From far off, whitecaps would be a grid of blots.
    natural = max(natural, 0.25 * smoothstep(0.6, 1.0, surf.crest) * within(0.6, length(spot.axes[1])));
    return max(cover, natural * (mark.kind == seaKind ? 1.0 : mark.kind == riverKind ? 0.45 : 0.15));
}

float foamAt(Surf surf, Spot spot, Mark mark) {
    if (tuned.generation == 1 || tuned.foamStrength <= 0.0) return 0.0;
    float cover = foamCover(surf, spot, mark);
    if (!needsPart(FOAM_PART, cover > 0.0 || surf.depth <= 2.0 * tuned.foamLineDepth)) return 0.0;

    float pattern = 0.5;
    int i = 0;
    do {
        pattern += (0.85 - 0.4 * i) * readCarried(tuned.foams[i], spot, mark).a;
    } while (++i < rolled(2));
    float blur = smoothstep(0.05, 0.6, sqrt(length(spot.axes[0]) * length(spot.axes[1])));
    float web = sqrt(smoothstep(-0.05, 0.6, pattern + cover - 1.0)) * min(1.0, 8.0 * cover);
    float line = tuned.foamLineDepth > 0.0
                     ? 1.0 - smoothstep(0.8, 1.1, surf.depth / tuned.foamLineDepth - 0.6 * (pattern - 0.5))
                     : 0.0;
    return max(mix(web, 0.7 * cover * cover, blur) * rampOver(0.1 * tuned.shoreFade, surf.depth), line) *
           min(tuned.foamStrength, 1.0);
}
