// An impostor in a shadow map: a quad that faces the sun, with the nearest of its views.
#include "objects/impostor.glsl"
#include "objects/placing.glsl"
#include "objects/tables.glsl"
#include "render/view.glsl"

// An objects::VisibleInstance.
layout(location = 0) in vec4 positionAndScale;
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec2 keep;
layout(location = 3) in vec2 bend;
layout(location = 4) in int model;

out vec3 pointAndDepth;
flat out vec4 viewLayerAndMipmap;
flat out vec3 keepAndDepthPerRadius;

void main() {
    vec4 bound = models[model].bound;
    vec4 impostor = models[model].impostor;
    float scale = positionAndScale.w;
    vec2 angles = anglesOf(rotate(rotation * vec4(-1.0, -1.0, -1.0, 1.0), -forward));
    vec2 view = round(viewFrom(angles));
    vec2 reach = reachOf(impostor, bound.w, angles.y);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 inModel = bound.xyz + axesOf(angles.x, angles.y) * vec3(corner * reach, 0.0);
    gl_Position = toClip * vec4(positionAndScale.xyz + bent(rotate(rotation, inModel) * scale, bend), 1.0);
    pointAndDepth = vec3(corner, gl_Position.z);
    viewLayerAndMipmap = vec4(view, impostor.z, mipmapFor(reach * scale * shadowTexelsPerUnit));
    keepAndDepthPerRadius = vec3(keep, (toClip * vec4(-forward * bound.w * scale, 0.0)).z);
}
