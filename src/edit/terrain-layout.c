#include "edit/terrain-layout.h"

#include "model/error.h"

#include <math.h>

#define SAMPLES 12 /* a tile is compared as this many spots a side */
#define MAX_BLOB_BLOCK 96

const char *const hop_terrain_layout_labels[] = {N_("3 × 3 block"), N_("16 tiles, by sides"),
                                                 N_("16 tiles, by corners"), N_("47-tile blob")};

typedef struct {
    HopTerrainLayout layout;
    int columns, rows;
    int masks[49];
} Arrangement;

/* The first of each layout is taken when there are no pixels to go by. */
/* clang-format off */
static const Arrangement arrangements[] = {
    {HOP_LAYOUT_3X3, 3, 3, {28, 124, 112,  31, 255, 241,  7, 199, 193}},
    {HOP_LAYOUT_SIDES, 4, 4, {20, 84, 80, 16,  21, 85, 81, 17,  5, 69, 65, 1,  4, 68, 64, 0}},
    {HOP_LAYOUT_SIDES, 4, 4, {16, 20, 84, 80,  17, 21, 85, 81,  1, 5, 69, 65,  0, 4, 68, 64}},
    {HOP_LAYOUT_SIDES, 4, 4, {0, 4, 68, 64,  16, 20, 84, 80,  17, 21, 85, 81,  1, 5, 69, 65}},
    {HOP_LAYOUT_SIDES, 4, 4, {4, 68, 64, 0,  20, 84, 80, 16,  21, 85, 81, 17,  5, 69, 65, 1}},
    {HOP_LAYOUT_CORNERS, 4, 4,
     {32, 10, 168, 40,  136, 42, 170, 162,  2, 130, 138, 160,  0, 8, 34, 128}},
    {HOP_LAYOUT_CORNERS, 5, 3, {8, 40, 32, 162, 138,  10, 170, 160, 168, 42,  2, 130, 128, 34, 136}},
    {HOP_LAYOUT_BLOB, 12, 4,
     {16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
      17, 21, 85, 81, 29, 127, 253, 113, 31, 119, -1, 245,
      1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
      0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193}},
};
/* clang-format on */

static gboolean fits(const Arrangement *arrangement, HopTerrainLayout layout, int columns, int rows)
{
    return arrangement->layout == layout && arrangement->columns == columns &&
           arrangement->rows == rows;
}

gboolean hop_terrain_layout_fits(HopTerrainLayout layout, int columns, int rows)
{
    for (gsize i = 0; i < G_N_ELEMENTS(arrangements); i++)
        if (fits(&arrangements[i], layout, columns, rows))
            return TRUE;
    return layout == HOP_LAYOUT_BLOB && columns * rows >= 47 && columns * rows <= MAX_BLOB_BLOCK;
}

int *hop_terrain_layout_find(HopTerrainLayout layout, const HopTileset *sheet, HopRect block,
                             const GdkPixbuf *pixels)
{
    for (gsize i = 0; i < G_N_ELEMENTS(arrangements); i++)
        if (fits(&arrangements[i], layout, block.width, block.height))
            return g_memdup2(arrangements[i].masks, sizeof(int) * block.width * block.height);
    return NULL;
}
