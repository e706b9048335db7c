// For the debug view of overdraw.
#ifdef COUNTS_OVERDRAW
layout(binding = 4, r32ui) uniform uimage2DArray overdraw;
#endif

void countFragment(ivec2 pixel) {
#ifdef COUNTS_OVERDRAW
    imageAtomicAdd(overdraw, ivec3(pixel, 0), 1u);
#endif
}
