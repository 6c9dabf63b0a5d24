#include "model/geometry.h"

#include <math.h>

HopArea hop_area_union(HopArea a, HopArea b)
{
    double x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (HopArea){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

HopArea hop_area_around(const HopPoint *points, gsize n_points)
{
    HopPoint low = n_points ? points[0] : (HopPoint){0}, high = low;
    for (gsize i = 1; i < n_points; i++) {
        low = (HopPoint){MIN(low.x, points[i].x), MIN(low.y, points[i].y)};
        high = (HopPoint){MAX(high.x, points[i].x), MAX(high.y, points[i].y)};
    }
    return (HopArea){low.x, low.y, high.x - low.x, high.y - low.y};
}

static HopFixed to_fixed(double real)
{
    return HOP_FIXED(CLAMP(real, -HOP_REAL(HOP_FAR), HOP_REAL(HOP_FAR)));
}

HopVec hop_point_to_vec(HopPoint point)
{
    return (HopVec){to_fixed(point.x), to_fixed(point.y)};
}

HopPoint hop_point_from_vec(HopVec vec)
{
    return (HopPoint){HOP_REAL(vec.x), HOP_REAL(vec.y)};
}

HopBox hop_area_to_box(HopArea area)
{
    return (HopBox){to_fixed(area.x), to_fixed(area.y), to_fixed(area.width),
                    to_fixed(area.height)};
}

HopArea hop_area_from_box(HopBox box)
{
    return (HopArea){HOP_REAL(box.x), HOP_REAL(box.y), HOP_REAL(box.w), HOP_REAL(box.h)};
}

/* Rounds down, and stops well outside every map, where sums still fit an int. */
static int whole(double cells)
{
    cells = CLAMP(cells, -8.0 * HOP_MAX_SIDE, 8.0 * HOP_MAX_SIDE);
    return (int)cells - ((int)cells > cells);
}

static HopPoint cell_size(const HopMap *map)
{
    return (HopPoint){MAX(map->tile_width, 1), MAX(map->tile_height, 1)};
}

/* On the other three grids, corners lie at origin + x * across + y * down. */
typedef struct {
    HopPoint origin, across, down;
} Lattice;

static inline Lattice get_lattice(const HopMap *map)
{
    HopPoint size = cell_size(map);
    if (map->orientation == HOP_ISOMETRIC)
        return (Lattice){{(double)((gint64)map->height * (gint64)size.x >> 1), 0},
                         {size.x / 2, size.y / 2},
                         {-size.x / 2, size.y / 2}};
    if (map->orientation == HOP_OBLIQUE)
        return (Lattice){{0, 0}, {size.x, map->skew_y}, {map->skew_x, size.y}};
    return (Lattice){{0, 0}, {size.x, 0}, {0, size.y}};
}

static HopPoint lattice_point(Lattice lattice, double x, double y)
{
    return (HopPoint){lattice.origin.x + x * lattice.across.x + y * lattice.down.x,
                      lattice.origin.y + x * lattice.across.y + y * lattice.down.y};
}

static inline HopPoint lattice_find(Lattice lattice, HopPoint pixel)
{
    double x = pixel.x - lattice.origin.x, y = pixel.y - lattice.origin.y;
    double area = lattice.across.x * lattice.down.y - lattice.across.y * lattice.down.x;
    if (area == 0) /* skewed flat */
        return (HopPoint){x / lattice.across.x, y / lattice.down.y};
    return (HopPoint){(x * lattice.down.y - y * lattice.down.x) / area,
                      (y * lattice.across.x - x * lattice.across.y) / area};
}

/* A staggered grid is a hexagonal one whose straight sides have no length. */
typedef struct {
    gboolean by_column; /* every other column is shifted down, not every other row right */
    int shifted;        /* the low bit of those that are */
    HopPoint slope;     /* from the box's edge to the first corner */
    HopPoint half;      /* and to the second */
    HopPoint size, pitch;
} Stagger;

static inline Stagger get_stagger(const HopMap *map)
{
    gboolean by_column = map->stagger_axis == HOP_STAGGER_X;
    HopPoint tile = cell_size(map);
    double length = map->orientation == HOP_HEXAGONAL ? MAX(map->hex_side, 0) : 0;
    HopPoint side = {by_column ? length : 0, by_column ? 0 : length};
    HopPoint slope = {(int)((tile.x - side.x) / 2), (int)((tile.y - side.y) / 2)};
    HopPoint half = {MAX(slope.x + side.x, 1), MAX(slope.y + side.y, 1)};
    HopPoint size = {MAX(half.x + slope.x, 1), MAX(half.y + slope.y, 1)};
    return (Stagger){by_column, map->stagger_index == HOP_STAGGER_ODD,
                     slope,     half,
                     size,      {by_column ? half.x : size.x, by_column ? size.y : half.y}};
}

/* The top left of a cell's box. */
static HopPoint stagger_corner(const Stagger *grid, int x, int y)
{
    HopPoint corner = {x * grid->pitch.x, y * grid->pitch.y};
    if (grid->by_column && (x & 1) == grid->shifted)
        corner.y += grid->half.y;
    if (!grid->by_column && (y & 1) == grid->shifted)
        corner.x += grid->half.x;
    return corner;
}

/* Lines of cells overlap in a zigzag band. A pixel there is in the later line if it is inside that
 * cell's sloping edges, and else in the line before. */
static HopCoord stagger_find(const Stagger *grid, HopPoint pixel)
{
    gboolean swap = grid->by_column;
    double along = swap ? pixel.y : pixel.x, across = swap ? pixel.x : pixel.y;
    double length = swap ? grid->size.y : grid->size.x, pitch = swap ? grid->half.x : grid->half.y;
    double band = swap ? grid->slope.x : grid->slope.y;
    int line = whole(across / pitch);
    double place = along / length - ((line & 1) == grid->shifted ? 0.5 : 0);
    int is_before = across - line * pitch < band * fabs(2 * (place - whole(place)) - 1);
    place += is_before * ((line & 1) == grid->shifted ? 0.5 : -0.5);
    line -= is_before;
    return swap ? (HopCoord){line, whole(place)} : (HopCoord){whole(place), line};
}

void hop_grid_cells_at(const HopMap *map, const double *x, double y, int count, HopCoord *cells)
{
    if (hop_map_is_staggered(map)) {
        Stagger grid = get_stagger(map);
        for (int i = 0; i < count; i++)
            cells[i] = stagger_find(&grid, (HopPoint){x[i], y});
        return;
    }
    Lattice lattice = get_lattice(map);
    for (int i = 0; i < count; i++) {
        HopPoint found = lattice_find(lattice, (HopPoint){x[i], y});
        cells[i] = (HopCoord){whole(found.x), whole(found.y)};
    }
}

HopCoord hop_grid_cell_at(const HopMap *map, HopPoint pixel)
{
    HopCoord cell;
    hop_grid_cells_at(map, &pixel.x, pixel.y, 1, &cell);
    return cell;
}

HopPoint hop_grid_anchor(const HopMap *map, int x, int y)
{
    if (hop_map_is_staggered(map)) {
        Stagger grid = get_stagger(map);
        HopPoint corner = stagger_corner(&grid, x, y);
        return (HopPoint){corner.x, corner.y + grid.size.y};
    }
    if (map->orientation == HOP_ISOMETRIC)
        return lattice_point(get_lattice(map), x + 0.5, y + 1.5);
    return lattice_point(get_lattice(map), x, y + 1);
}

HopPoint hop_grid_centre(const HopMap *map, int x, int y)
{
    if (!hop_map_is_staggered(map))
        return lattice_point(get_lattice(map), x + 0.5, y + 0.5);
    Stagger grid = get_stagger(map);
    HopPoint corner = stagger_corner(&grid, x, y);
    return (HopPoint){corner.x + grid.size.x / 2, corner.y + grid.size.y / 2};
}

int hop_grid_outline(const HopMap *map, int x, int y, HopPoint corners[HOP_MAX_CORNERS])
{
    if (!hop_map_is_staggered(map)) {
        Lattice lattice = get_lattice(map);
        for (int i = 0; i < 4; i++)
            corners[i] = lattice_point(lattice, x + (i == 1 || i == 2), y + (i >= 2));
        return 4;
    }
    Stagger grid = get_stagger(map);
    HopPoint at = stagger_corner(&grid, x, y), slope = grid.slope, half = grid.half;
    const HopPoint octagon[8] = {
        {slope.x, 0},          {half.x, 0},           {grid.size.x, slope.y},
        {grid.size.x, half.y}, {half.x, grid.size.y}, {slope.x, grid.size.y},
        {0, half.y},           {0, slope.y},
    };
    int count = 0;
    for (int i = 0; i < 8 && count < HOP_MAX_CORNERS; i++) {
        HopPoint next = octagon[(i + 1) % 8];
        if (octagon[i].x != next.x || octagon[i].y != next.y)
            corners[count++] = (HopPoint){at.x + octagon[i].x, at.y + octagon[i].y};
    }
    return count;
}

int hop_grid_neighbours(const HopMap *map, int x, int y, HopCoord neighbours[HOP_MAX_CORNERS])
{
    HopCoord steps[HOP_MAX_CORNERS] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {-1, 0}, {1, 0}};
    gboolean swap = hop_map_is_staggered(map) && map->stagger_axis == HOP_STAGGER_X;
    if (hop_map_is_staggered(map)) {
        int other = ((swap ? x : y) & 1) == get_stagger(map).shifted ? 1 : -1;
        steps[1] = (HopCoord){other, -1};
        steps[3] = (HopCoord){other, 1};
    }
    int count = map->orientation == HOP_HEXAGONAL ? 6 : 4;
    for (int i = 0; i < count; i++)
        neighbours[i] = swap ? (HopCoord){x + steps[i].y, y + steps[i].x}
                             : (HopCoord){x + steps[i].x, y + steps[i].y};
    return count;
}

/* The cells from those at one place, counted in cells, up to those that start before another. */
static HopRect cells_between(double left, double top, double right, double bottom)
{
    int x = whole(left), y = whole(top);
    HopRect cells = {x, y, MAX(-whole(-right) - x, 1), MAX(-whole(-bottom) - y, 1)};
    return hop_rect_intersect(cells, HOP_ALL_CELLS);
}

HopRect hop_grid_cells_in(const HopMap *map, HopArea area)
{
    double right = area.x + area.width, bottom = area.y + area.height;
    if (hop_map_is_staggered(map)) {
        HopPoint pitch = get_stagger(map).pitch;
        return cells_between(area.x / pitch.x - 1, area.y / pitch.y - 1, right / pitch.x,
                             bottom / pitch.y);
    }
    HopPoint corners[4] = {{area.x, area.y}, {right, area.y}, {area.x, bottom}, {right, bottom}};
    for (int i = 0; i < 4; i++)
        corners[i] = lattice_find(get_lattice(map), corners[i]);
    HopArea span = hop_area_around(corners, 4);
    return cells_between(span.x, span.y, span.x + span.width, span.y + span.height);
}

HopArea hop_grid_bounds(const HopMap *map, HopRect cells)
{
    if (hop_rect_is_empty(cells))
        return (HopArea){0};
    /* The corner cells decide, with those beside them, which may be shifted further out. */
    const int columns[4] = {0, MIN(1, cells.width - 1), MAX(cells.width - 2, 0), cells.width - 1};
    const int rows[4] = {0, MIN(1, cells.height - 1), MAX(cells.height - 2, 0), cells.height - 1};
    HopPoint corners[16 * HOP_MAX_CORNERS];
    int count = 0;
    for (int i = 0; i < 16; i++)
        count +=
            hop_grid_outline(map, cells.x + columns[i % 4], cells.y + rows[i / 4], corners + count);
    return hop_area_around(corners, count);
}

HopArea hop_grid_map_bounds(const HopMap *map)
{
    return hop_grid_bounds(map, hop_map_used_area(map));
}

/* A row on the screen is a diagonal of the map, on which x + y is the same. */
static void walk_diagonals(const HopMap *map, HopArea area, HopRect cells, HopCellRunFunc func,
                           gpointer data)
{
    Lattice lattice = get_lattice(map);
    HopPoint half = lattice.across;
    int left = whole((area.x - lattice.origin.x) / half.x) - 1;
    int right = whole((area.x + area.width - lattice.origin.x) / half.x) + 1;
    int last_x = cells.x + cells.width - 1, last_y = cells.y + cells.height - 1;
    int top = MAX(whole(area.y / half.y) - 1, cells.x + cells.y);
    int bottom = MIN(whole((area.y + area.height) / half.y), last_x + last_y);
    for (int sum = top; sum <= bottom; sum++) {
        int first = MAX((sum + left) >> 1, MAX(cells.x, sum - last_y));
        int last = MIN((sum + right) >> 1, MIN(last_x, sum - cells.y));
        if (first <= last)
            func((HopCoord){first, sum - first}, (HopCoord){1, -1}, last - first + 1, data);
    }
}

void hop_grid_walk(const HopMap *map, HopArea area, HopRect cells, HopCellRunFunc func,
                   gpointer data)
{
    if (map->orientation == HOP_ISOMETRIC) {
        walk_diagonals(map, area, cells, func, data);
        return;
    }
    cells = hop_rect_intersect(cells, hop_grid_cells_in(map, area));
    HopRenderOrder order = hop_map_is_staggered(map) ? HOP_RIGHT_DOWN : map->render_order;
    gboolean upwards = order == HOP_RIGHT_UP || order == HOP_LEFT_UP;
    int end = cells.x + cells.width;
    for (int row = 0; row < cells.height; row++) {
        int y = cells.y + (upwards ? cells.height - 1 - row : row);
        if (hop_map_is_staggered(map) && map->stagger_axis == HOP_STAGGER_X) {
            for (int lower = 0; lower < 2; lower++) {
                int x = cells.x + (((cells.x & 1) == get_stagger(map).shifted) != lower);
                func((HopCoord){x, y}, (HopCoord){2, 0}, (end - x + 1) / 2, data);
            }
        } else if (order == HOP_LEFT_DOWN || order == HOP_LEFT_UP) {
            func((HopCoord){end - 1, y}, (HopCoord){-1, 0}, cells.width, data);
        } else {
            func((HopCoord){cells.x, y}, (HopCoord){1, 0}, cells.width, data);
        }
    }
}

static gboolean is_projected(const HopMap *map)
{
    return map->orientation == HOP_ISOMETRIC || map->orientation == HOP_OBLIQUE;
}

/* Both axes of an isometric map count a cell's height to a cell. */
static HopPoint units_per_cell(const HopMap *map)
{
    HopPoint size = cell_size(map);
    return (HopPoint){map->orientation == HOP_ISOMETRIC ? size.y : size.x, size.y};
}

HopPoint hop_grid_project(const HopMap *map, HopPoint position)
{
    if (!is_projected(map))
        return position;
    HopPoint units = units_per_cell(map);
    return lattice_point(get_lattice(map), position.x / units.x, position.y / units.y);
}

HopPoint hop_grid_unproject(const HopMap *map, HopPoint pixel)
{
    if (!is_projected(map))
        return pixel;
    HopPoint units = units_per_cell(map), found = lattice_find(get_lattice(map), pixel);
    return (HopPoint){found.x * units.x, found.y * units.y};
}

HopPoint hop_parallax_shift(const HopMap *map, HopPoint factor, HopPoint centre)
{
    return (HopPoint){(1 - factor.x) * (centre.x - map->parallax_origin_x),
                      (1 - factor.y) * (centre.y - map->parallax_origin_y)};
}
