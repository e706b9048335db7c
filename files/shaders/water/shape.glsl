// The shape of the surface in a pixel, from above or below.
#include "water/crossing.glsl"
#include "water/ripples.glsl"

layout(location = 4) uniform int anisotropy;

struct Shape {
    vec3 position;  // In the world's units.
    Spot spot;
    Sounding sounding;
    float lift;
    float crest;
    vec2 slope;
    vec2 bend;  // The slope on the screen's axes, as a share of a steep ripple's.
    float roughness;
    float facetTint;
};

Spot spotOf(vec3 point, vec3 direction) {
    float across = length(point) / pixelsPerRadian;
    float stretch = 1.0 / max(abs(direction.z), 0.002);
    vec2 along = normalize(direction.xy + 1e-6);
    // Past what the texture filter can stretch to, a little shimmer is better than a blur.
    return Spot(point.xy,
                mat2(vec2(-along.y, along.x) * across, along * across * min(stretch, sqrt(stretch * anisotropy))));
}

Shape shapeAt(Ray ray, Crossing crossing) {
    Shape shape;
    shape.position = positionAt(ray.pixel, crossing.depth);
    vec3 point = shape.position * metresPerUnit;
    shape.spot = spotOf(point, ray.direction);
    bool isRiver = crossing.mark.kind == riverKind;
    shape.sounding = isRiver ? Sounding(64.0, 0.0, 6.3) : soundingAt(point.xy);
    float footprint = length(shape.spot.axes[1]);

    Spot tilted = shape.spot;
    float faceted = tuned.facetLattice.z > 0.0 ? 1.0 - smoothstep(0.2, 0.8, footprint * tuned.facetLattice.z) : 0.0;
    vec3 facet =
        needsPart(RARE_PART, faceted > 0.0) ? (joinFacet(tilted, faceted).xyz * 2.0 - 1.0) * faceted : vec3(0.0);
    shape.facetTint = facet.z * tuned.facetContrast;

    // From far away, four sines would show as a grid.
    float share = isRiver ? 0.0 : swellShare(shape.sounding);
    vec3 swell = swellAt(tilted.place, max(12.0 * footprint, length(point) / 16.0)) * share;
    shape.lift = liftAt(point.xy, length(point), share);
    shape.crest = swell.z / max(2.8 * tuned.swells[0].w, 1e-4);

    float enclosure = enclosureOf(shape.sounding);
    float zoomPixel = (abs(point.z) + 0.12 * length(point)) / pixelsPerRadian;
    shape.slope = swell.xy + rippleSlope(tilted, crossing.mark, enclosure, zoomPixel) + 0.04 * facet.xy;
    shape.bend = vec2(dot(shape.slope, vec2(tuned.ahead.y, -tuned.ahead.x)), dot(shape.slope, tuned.ahead)) * 4.0;
    if (isRiver) shape.slope += normalize(point.xy + 1e-6) * crossing.mark.climb;
    shape.roughness =
        smoothstep(0.0, 1.0, sqrt(0.4 * footprint)) * min(1.0, 5.0 * tuned.rippleStrength * mix(1.0, 0.4, enclosure));
    return shape;
}
