#include "render/dither.glsl"

// How far light wraps round leaves.
const float leafWrap = 0.35;

// Drops the pixel if a fade gives it to another level or to nothing, or if alpha is under the cutoff.
// Otherwise, the share of its samples to cover.
float coverage(vec2 keep, float alpha, float cutoff) {
    float threshold = dither(gl_FragCoord.xy);
#ifdef MULTISAMPLED
    float covered = cutoff > 0.0 ? (alpha - cutoff) / clamp(fwidth(alpha), 1e-3, 0.6) + 0.5 : 1.0;
#else
    float covered = step(cutoff, alpha);
#endif
    if (covered <= 0.0 || threshold < keep.x || threshold >= keep.y) discard;
    return covered;
}
