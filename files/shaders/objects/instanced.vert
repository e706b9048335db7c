#include "objects/instance.glsl"
#include "objects/mesh.glsl"
#include "objects/placing.glsl"

void main() {
    emit(positionAndScale.xyz + rotate(instanceRotation, vertexPosition) * positionAndScale.w,
         rotate(instanceRotation, vertexNormal), instanceTint, instanceKeep);
}
