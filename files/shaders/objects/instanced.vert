#include "objects/mesh.glsl"
#include "objects/placing.glsl"

// An objects::VisibleInstance.
layout(location = 4) in vec4 positionAndScale;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec4 tint;
layout(location = 7) in vec2 keep;
layout(location = 8) in vec2 bend;

void main() {
    emit(positionAndScale.xyz + bent(rotate(rotation, vertexPosition) * positionAndScale.w, bend),
         rotate(rotation, vertexNormal), tint, keep);
}
