#include "edit/plane.h"

#define SIDE HOP_PLANE_SIDE

HopCompass hop_compass_of(const HopMap *map)
{
    HopCompass compass;
    for (int odd = 0; odd < 4; odd++) {
        for (int place = 0; place < 8; place++) {
            HopCoord step = hop_map_step(map, (HopCoord){odd & 1, odd >> 1}, place);
            compass.steps[odd >> 1][odd & 1][place] = step.y * SIDE + step.x;
        }
    }
    return compass;
}

int hop_plane_read_mask(HopPlane *plane, const HopCells *mask, int column, int row)
{
    HopCell cells[HOP_PLANE_CELLS];
    hop_cells_read_area(mask, hop_plane_area(column, row), cells);
    int count = 0;
    for (int i = 0; i < HOP_PLANE_CELLS; i++) {
        plane->at[i] = cells[i] != 0;
        count += cells[i] != 0;
    }
    return count;
}

void hop_plane_write_chunk(const HopPlane *plane, HopCell *cells)
{
    for (int y = 0; y < HOP_CHUNK_SIDE; y++)
        for (int x = 0; x < HOP_CHUNK_SIDE; x++)
            cells[y * HOP_CHUNK_SIDE + x] = plane->at[hop_plane_row(y) + x];
}

void hop_plane_look(HopPlane *plane, const HopPlane *from, const HopCompass *compass, int place)
{
    int first = HOP_PLANE_REACH * SIDE, end = HOP_PLANE_CELLS - first;
    int usual = compass->steps[0][0][place];
    memset(plane->at, 0, first);
    memmove(plane->at + first, from->at + first + usual, end - first);
    memset(plane->at + end, 0, first);
    for (int odd = 1; odd < 4; odd++) {
        int step = compass->steps[odd >> 1][odd & 1][place];
        for (int start = first + (odd >> 1) * SIDE; step != usual && start < end; start += 2 * SIDE)
            for (int at = start + (odd & 1); at < start + SIDE; at += 2)
                plane->at[at] = from->at[at + step];
    }
}

void hop_plane_spread(HopPlane *plane, const HopCompass *compass, guint places)
{
    HopPlane before = *plane, next;
    for (int place = 0; place < 8; place++) {
        if (!(places >> place & 1))
            continue;
        hop_plane_look(&next, &before, compass, place);
        for (int i = 0; i < HOP_PLANE_CELLS; i++)
            plane->at[i] |= next.at[i];
    }
}
