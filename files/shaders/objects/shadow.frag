#include "objects/material.glsl"

void main() {
    float cutoff = (FLAGS & isBlended) != 0 ? max(CUTOFF, 0.5) : CUTOFF;
    if (materialColor().a < cutoff || !keepsPixel(keepAndDebug.xy, gl_FragCoord.xy)) discard;
}
