// A thread takes a column of ROWS_EACH pixels. On a GPU that is one. But llvmpipe runs both sides of every branch, and
// skips work only by leaving a loop, so there a thread sorts 32 pixels by the work that they need and loops over each
// sort. A set of its pixels has a bit for each row.
#include "render/target.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

ivec2 pixelInRow(int row) {
    return ivec2(gl_GlobalInvocationID.x, gl_GlobalInvocationID.y * ROWS_EACH + row);
}

// Those that are in the target.
uint wholeColumn() {
    ivec2 left = ivec2(TARGET_SIZE) - pixelInRow(0);
    return left.x > 0 && left.y > 0 ? ~0u >> 32 - min(left.y, ROWS_EACH) : 0u;
}

// Runs a statement for the `row` and the `pixel` of each in a set.
// clang-format off
#define FOR_EACH_PIXEL(set, statement) \
    if (set != 0u) { \
        uint left = set; \
        do { \
            int row = findLSB(left); \
            ivec2 pixel = pixelInRow(row); \
            statement; \
        } while (ROWS_EACH > 1 && (left &= left - 1u) != 0u); \
    }
// clang-format on
