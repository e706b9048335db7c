// Quads that face the eye, each showing the nearest of a model's baked views. See objects::Impostor.
#include "objects/placing.glsl"
#include "objects/tables.glsl"
#include "render/view.glsl"

layout(location = 0) uniform int list;

out vec3 place;      // From -1 to 1: across, and up in the row of views below and in the row above.
flat out vec4 view;  // Its column and row, each with a fraction; its layer; its mipmap.
flat out vec4
    lens;  // How far depth shifts a view, for each column and each row away; the depth of its centre and front.
flat out uvec4 rotationTintAndKeep;

const float rowStep = radians(ELEVATION_STEP);
const float columnStep = radians(360.0 / AZIMUTHS);

float reachUp(vec4 impostor, float radius, float elevation) {
    return max(min(radius, impostor.y * cos(elevation) + impostor.x * abs(sin(elevation))), 1e-3 * radius);
}

void main() {
    uint index = gl_InstanceID * QUADS_PER_INSTANCE + (gl_VertexID >> 2);
    gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
    if (index >= lists[list].count) return;
    Visible instance = visible[lists[list].first + index];
    vec4 bound = models[instance.model].bound;
    vec4 impostor = models[instance.model].impostor;
    vec4 rotation = unpackRotation(instance.rotation);
    float scale = instance.positionAndScale.w;

    vec3 middle = rotate(rotation, bound.xyz) * scale;
    vec3 centre = instance.positionAndScale.xyz + middle;
    vec3 toEye = rotate(rotation * vec4(-1.0, -1.0, -1.0, 1.0), normalize(-centre));
    vec2 heading = normalize(toEye.xy + vec2(1e-6, 0.0));
    float elevation = asin(clamp(toEye.z, -1.0, 1.0));
    vec3 right = vec3(-heading.y, heading.x, 0.0);
    vec3 up = vec3(-heading * toEye.z, cos(elevation));

    float row = clamp(elevation / rowStep, 0.0, ELEVATIONS - 1.001);
    vec2 rowReach = vec2(reachUp(impostor, bound.w, floor(row) * rowStep),
                         reachUp(impostor, bound.w, (floor(row) + 1.0) * rowStep));
    vec2 reach = vec2(max(impostor.x, 1e-3 * bound.w), reachUp(impostor, bound.w, elevation));
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
    vec3 offset = rotate(rotation, right * (corner.x * reach.x) + up * (corner.y * reach.y)) * scale;
    gl_Position = toClip * vec4(instance.positionAndScale.xyz + bent(middle + offset, instance.bend), 1.0);

    float pixels = 2.0 * sqrt(reach.x * reach.y) * scale * pixelsPerRadian / length(centre);
    place = vec3(corner.x, corner.y * reach.y / rowReach);
    view = vec4(atan(heading.y, heading.x) / columnStep + AZIMUTHS, row, impostor.z,
                clamp(log2(impostor.w / pixels), 0.0, float(findLSB(int(impostor.w)))));
    lens = vec4(bound.w * vec2(columnStep * up.z, rowStep) / reach, 0.0, 0.0);
    rotationTintAndKeep = uvec4(instance.rotation, instance.tint, instance.keep);

    // The quad stands at the front of the sphere, so that pixels only ever move back and early tests still hold.
    vec4 atCentre = toClip * vec4(centre, 1.0);
    vec4 atFront = toClip * vec4(centre - normalize(centre) * (bound.w * scale), 1.0);
    lens.zw = vec2(atCentre.z / atCentre.w, atFront.z / atFront.w);
    gl_Position.z = lens.w * gl_Position.w;
}
