#include "water/marks.glsl"
#include "water/swell.glsl"

// A water::SheetBlock.
layout(location = 0) in ivec4 firstAndSteps;
layout(location = 1) in ivec4 grid;
layout(location = 2) in vec4 originSpacingAndLevel;
layout(location = 3) in vec4 corners;
layout(location = 4) in ivec2 firstWordAndSide;
layout(location = 5) in float margin;

out vec3 fromEye;
out vec2 current;
out vec3 channel;
flat out vec4 cut;
flat out ivec3 kindAndShape;
flat out float cutMargin;

void main() {
    ivec2 point = firstAndSteps.xy + ivec2(gl_VertexID & 255, gl_VertexID >> 8) * firstAndSteps.z;
    // On its border a grid has only the next one's vertices, so there are no gaps.
    bvec2 isOnBorder = bvec2(point.x == grid.x || point.x == grid.z, point.y == grid.y || point.y == grid.w);
    point -= ((point - grid.xy) & firstAndSteps.w - 1) * ivec2(isOnBorder.yx);

    vec4 sheet = originSpacingAndLevel;
    precise vec3 position = vec3(sheet.xy + vec2(point) * sheet.z, sheet.w);
    position.z += liftAt(position.xy * metresPerUnit, length(position) * metresPerUnit) / metresPerUnit;
    fromEye = position;
    current = vec2(0.0);
    channel = vec3(0.0);
    cut = corners;
    kindAndShape = ivec3(firstWordAndSide.x < 0 ? seaKind : lakeKind, firstWordAndSide);
    cutMargin = margin;
    gl_Position = toClip * vec4(position, 1.0);
}
