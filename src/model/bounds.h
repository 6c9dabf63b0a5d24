/* What Tilehop refuses. Readers check these before they allocate. */
#pragma once

#define HOP_MAX_SIDE 32767      /* cells; in an infinite map, from the origin in each direction */
#define HOP_MAX_CELLS 256000000 /* in allocated chunks */
#define HOP_MAX_OBJECTS 1000000
#define HOP_MAX_GID 16777215 /* tile numbers in one map, over all its tilesets */
#define HOP_MAX_IMAGE_SIDE 16384
#define HOP_MAX_NESTING 64
#define HOP_MAX_FILE_SIZE (1 << 30)
#define HOP_MAX_REAL 1e9 /* the size of a position or any other real field */
