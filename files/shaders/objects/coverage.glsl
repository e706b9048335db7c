#include "render/dither.glsl"

// False if a fade gives the pixel to another level, or to nothing.
bool keepsPixel(vec2 keep, vec2 pixel) {
    float threshold = dither(pixel);
    return threshold >= keep.x && threshold < keep.y;
}

// The share of a pixel's samples that a cut-out covers. Its alpha changes by `change` from one pixel to the next.
float coverage(float alpha, float cutoff, float change) {
#ifdef MULTISAMPLED
    return cutoff > 0.0 ? (alpha - cutoff) / clamp(change, 1e-3, 0.6) + 0.5 : 1.0;
#else
    return step(cutoff, alpha);
#endif
}
