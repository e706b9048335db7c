// What terrain::Renderer sets for each draw.
layout(location = 0) uniform vec4 drawn[5];

#define CHUNK_CORNER drawn[0].xy
#define CHUNK_SIZE drawn[0].z
#define MORPH drawn[0].w
#define FIRST_SAMPLE drawn[1].xy
#define STRIDE drawn[1].z
#define INTERVALS drawn[1].w
#define SAMPLE_SPACING drawn[2].x  // As a share of the chunk.
#define MAP_SIDES drawn[2].yz      // The surface map's, and the composite or splat map's.
#define FIRST_RIM drawn[2].w
#define CROWN_MAP drawn[3].xyz  // An offset and a scale into the noise map.
#define PER_CANOPY_REACH drawn[3].w
#define LAYER_COUNT drawn[4].x
#define RIM_GAP drawn[4].y
