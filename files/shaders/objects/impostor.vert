// A quad that faces the eye and shows the nearest of a model's baked views. See objects::Impostor.
#include "objects/finish.glsl"
#include "objects/instance.glsl"
#include "objects/placing.glsl"
#include "render/view.glsl"

layout(location = 0) in vec3 corner;

out vec3 uvs;        // Across; then up, in the row of views below and in the row above.
flat out vec4 view;  // Its column and row, each with a fraction; then the range of dither that it keeps.
flat out vec4 rotation;
flat out vec4 tint;

float reachUp(float elevation) {
    return min(IMPOSTOR_BOUND.w, IMPOSTOR_SIZE.y * cos(elevation) + IMPOSTOR_SIZE.x * sin(elevation));
}

// Near a half the pixels are shared between two views; elsewhere one has them all.
float steepened(float index) {
    return floor(index) + clamp((fract(index) - 0.5) * 4.0 + 0.5, 0.0, 1.0);
}

void main() {
    vec3 centre = positionAndScale.xyz + rotate(instanceRotation, IMPOSTOR_BOUND.xyz) * positionAndScale.w;
    vec3 toEye = rotate(instanceRotation * vec4(-1.0, -1.0, -1.0, 1.0), normalize(-centre));
    vec2 heading = normalize(toEye.xy + vec2(1e-6, 0.0));
    float elevation = asin(clamp(toEye.z, 0.0, 1.0));
    vec3 right = vec3(-heading.y, heading.x, 0.0);
    vec3 up = vec3(-heading * sin(elevation), cos(elevation));

    float rowStep = radians(ELEVATION_STEP);
    float row = min(elevation / rowStep, ELEVATIONS - 1.001);
    vec2 rowReach = vec2(reachUp(floor(row) * rowStep), reachUp((floor(row) + 1.0) * rowStep));
    float height = corner.y * reachUp(elevation);
    uvs = vec3(corner.x, height / rowReach) * 0.5 + 0.5;
    view = vec4(steepened(atan(heading.y, heading.x) / radians(360.0 / AZIMUTHS) + AZIMUTHS),
                min(steepened(row), floor(row) + 0.999), instanceKeep);
    rotation = instanceRotation;
    tint = instanceTint;

    vec3 offset = rotate(instanceRotation, right * (corner.x * IMPOSTOR_SIZE.x) + up * height);
    gl_Position = toClip * vec4(centre + offset * positionAndScale.w, 1.0);
}
