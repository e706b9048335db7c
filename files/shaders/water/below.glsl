// The surface from under water.
#include "water/beds.glsl"
#include "water/glints.glsl"
#include "water/murk.glsl"
#include "water/shape.glsl"

// The world above shows through a round window. Outside it, the surface mirrors the depths.
vec3 waterFromBelow(Ray ray, Shape shape, vec4 straight) {
    vec3 normal = normalize(vec3(1.6 * shape.slope, -1.0));
    vec3 above = bentBed(ray.pixel, straight, shape.bend * (3.0 * tuned.refractionDistortion)).rgb;
    float window = smoothstep(0.3, 0.72, dot(normal, -ray.direction));
    vec3 depths = seenUnderWater(vec3(0.0), 1e4, reflect(ray.direction, normal) + vec3(0.0, 0.0, 0.35));
    vec3 light = mix(depths, above, 0.94 * window);
    return seenUnderWater(light, length(shape.position) * metresPerUnit, ray.direction);
}
