// On a GPU a thread takes one pixel. But llvmpipe skips work only by leaving a loop, so there it takes a column of
// pixels, and passes them from one loop to the next, each with more of render/parts.glsl.
#include "render/parts.glsl"
#include "render/target.glsl"

#ifdef COLUMN_ROWS
layout(local_size_x = 8) in;

// Each core gets one run of the groups. They go up the picture and then across, so that each run has as much sky.
ivec2 pixelInRow(int row) {
    return ivec2(gl_WorkGroupID.y * 8u + gl_LocalInvocationID.x, gl_WorkGroupID.x * COLUMN_ROWS + row);
}

// A set of a column's pixels has a bit for each row. These are those in the target.
uvec4 wholeColumn() {
    ivec2 left = ivec2(TARGET_SIZE) - pixelInRow(0);
    ivec4 rows = clamp((left.x > 0 ? min(left.y, COLUMN_ROWS) : 0) - ivec4(0, 32, 64, 96), 0, 32);
    return uvec4(sign(rows)) * (uvec4(~0u) >> (32 - rows & 31));
}

// Runs a statement for each `pixel` of a set, whose bit is `bit`, and takes it out. One that needs more parts stays in,
// with the rest of its word.
// clang-format off
#define FOR_EACH_PIXEL(set, someParts, statement) \
    if (set != uvec4(0u)) { \
        uvec4 untried = set; \
        do { \
            int word = untried.x != 0u ? 0 : untried.y != 0u ? 1 : untried.z != 0u ? 2 : 3; \
            uvec4 inWord = untried * uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3))); \
            uvec4 bit = inWord & -inWord; \
            ivec2 pixel = pixelInRow(32 * word + findLSB(bit.x | bit.y | bit.z | bit.w)); \
            farshoreParts = someParts; \
            farshoreLacksPart = false; \
            statement; \
            if (!farshoreLacksPart) set ^= bit; \
            untried ^= farshoreLacksPart ? inWord : bit; \
        } while (untried != uvec4(0u)); \
    }
// clang-format on
#else
// Without it, NVIDIA's driver takes half as long again to compile Compose and Water.
#pragma optionNV(unroll none)
layout(local_size_x = 8, local_size_y = 8) in;

bool isInTarget(ivec2 pixel) {
    return all(lessThan(pixel, ivec2(TARGET_SIZE)));
}
#endif
