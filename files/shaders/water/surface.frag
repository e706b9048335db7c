#include "water/marks.glsl"
#include "water/store.glsl"

in vec3 fromEye;
in vec2 current;
in vec3 channel;
flat in vec4 cut;
flat in ivec3 kindAndShape;
flat in float cutMargin;
layout(location = 0) out vec4 result;

bool isCutAway() {
    vec2 point = fromEye.xy;
    if (kindAndShape.x == riverKind) return abs(channel.x) > mix(1.3, 1.0, channel.z);
    if (any(lessThan(point, cut.xy)) || any(greaterThan(point, cut.zw))) return true;
    if (kindAndShape.x == seaKind) return false;
    int side = kindAndShape.z;
    return readBytes(kindAndShape.y, cornersOf((point - cut.xy) / (cut.zw - cut.xy) * (side - 1), side), true) <
           -cutMargin;
}

void main() {
    vec3 normal = cross(dFdx(fromEye), dFdy(fromEye));
    float run = normal.z * length(fromEye.xy);
    float climb = run != 0.0 ? -dot(normal.xy, fromEye.xy) / run : 0.0;
    if (isCutAway()) discard;
    float madeUp = channel.z > 0.5 ? max(channel.y * (1.0 - channel.x * channel.x), 0.01) : 0.0;
    result = packMark(Mark(kindAndShape.x, current, gl_FrontFacing, climb, madeUp));
}
