/* Where cells lie, on every kind of grid: orthogonal, isometric, staggered, hexagonal and oblique.
 * Nothing else looks at a map's orientation to place or find a cell.
 *
 * "Pixels" are the map's own at 100%, before a layer's offset: the camera's world. Objects are
 * stored in a space of their own, which differs from it on isometric and oblique maps. */
#pragma once

#include "engine/shape.h"
#include "model/map.h"

/* A cell's column and row. */
typedef struct {
    int x, y;
} HopCoord;

/* A rectangle of pixels, with fractions. */
typedef struct {
    double x, y, width, height;
} HopArea;

static inline HopArea hop_area_grow(HopArea area, double margin)
{
    return (HopArea){area.x - margin, area.y - margin, area.width + 2 * margin,
                     area.height + 2 * margin};
}

static inline HopArea hop_area_move(HopArea area, double dx, double dy)
{
    return (HopArea){area.x + dx, area.y + dy, area.width, area.height};
}

/* Sharing no more than an edge or a corner counts. */
static inline gboolean hop_area_touches(HopArea a, HopArea b)
{
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

HopArea hop_area_union(HopArea a, HopArea b); /* an area of no size still counts, as a point */
HopArea hop_area_around(const HopPoint *points, gsize n_points);

/* To and from the engine's numbers. */
HopVec hop_point_to_vec(HopPoint point);
HopPoint hop_point_from_vec(HopVec vec);
HopBox hop_area_to_box(HopArea area);
HopArea hop_area_from_box(HopBox box);

/* The cell at a pixel, also outside the map; and those at many pixels of one row. */
HopCoord hop_grid_cell_at(const HopMap *map, HopPoint pixel);
void hop_grid_cells_at(const HopMap *map, const double *x, double y, int count, HopCoord *cells);

/* Where the bottom left corner of a cell's image goes. */
HopPoint hop_grid_anchor(const HopMap *map, int x, int y);
HopPoint hop_grid_centre(const HopMap *map, int x, int y);

/* A cell's corners, clockwise, and how many there are: 4 or 6. */
#define HOP_MAX_CORNERS 6
int hop_grid_outline(const HopMap *map, int x, int y, HopPoint corners[HOP_MAX_CORNERS]);

/* The cells that share an edge with this one, whether in the map or not, and how many. */
int hop_grid_neighbours(const HopMap *map, int x, int y, HopCoord neighbours[HOP_MAX_CORNERS]);

/* A rectangle, within HOP_ALL_CELLS, of all cells that an area touches. Only on an orthogonal map
 * does it hold no others. */
HopRect hop_grid_cells_in(const HopMap *map, HopArea area);

HopArea hop_grid_bounds(const HopMap *map, HopRect cells);
HopArea hop_grid_map_bounds(const HopMap *map); /* of hop_map_used_area() */

/* Visits, in drawing order, the cells among `cells` that an area touches, and a few beside them.
 * Each call is for `count` cells, `step` apart. */
typedef void (*HopCellRunFunc)(HopCoord first, HopCoord step, int count, gpointer data);
void hop_grid_walk(const HopMap *map, HopArea area, HopRect cells, HopCellRunFunc func,
                   gpointer data);

/* Between the space of objects' x and y, and pixels. */
HopPoint hop_grid_project(const HopMap *map, HopPoint position);
HopPoint hop_grid_unproject(const HopMap *map, HopPoint pixel);

/* How far a layer with this parallax factor is moved, in map pixels, in a view with this centre. */
HopPoint hop_parallax_shift(const HopMap *map, HopPoint factor, HopPoint centre);
