#include "edit/transform.h"

/* Twice the factors by which a point's x and y make the new x and y. */
typedef struct {
    int xx, xy, yx, yy;
} Matrix;

static const Matrix square_turns[] = {{-2, 0, 0, 2}, {2, 0, 0, -2}, {0, -2, 2, 0}, {0, 2, -2, 0}};

static HopCoord apply(Matrix m, HopCoord p)
{
    return (HopCoord){(m.xx * p.x + m.xy * p.y) / 2, (m.yx * p.x + m.yy * p.y) / 2};
}

/* Counting a staggered grid's lines in half cells makes it regular. */
static int shift_of(const HopMap *map, int line)
{
    return (line & 1) ^ (map->stagger_index == HOP_STAGGER_EVEN);
}

static HopCoord to_halves(const HopMap *map, HopCoord p)
{
    return map->stagger_axis == HOP_STAGGER_Y ? (HopCoord){2 * p.x + shift_of(map, p.y), p.y}
                                              : (HopCoord){p.x, 2 * p.y + shift_of(map, p.x)};
}

static HopCoord from_halves(const HopMap *map, HopCoord p)
{
    return map->stagger_axis == HOP_STAGGER_Y ? (HopCoord){p.x >> 1, p.y}
                                              : (HopCoord){p.x, p.y >> 1};
}

HopCoord hop_map_step(const HopMap *map, HopCoord from, int place)
{
    static const HopCoord steps[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                     {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    HopCoord step = steps[place];
    if (!hop_map_is_staggered(map))
        return step;
    HopCoord halves = to_halves(map, from);
    HopCoord to =
        from_halves(map, (HopCoord){halves.x + step.x - step.y, halves.y + step.x + step.y});
    return (HopCoord){to.x - from.x, to.y - from.y};
}

/* Takes `from` to `to`, and turns the rest about it. Without a map it goes by columns and rows. */
typedef struct {
    const HopMap *staggered;
    Matrix matrix;
    HopCoord from, to;
} Motion;

static HopCoord follow(const Motion *motion, HopCoord p)
{
    const HopMap *map = motion->staggered;
    HopCoord from = motion->from, to = motion->to;
    if (map)
        p = to_halves(map, p), from = to_halves(map, from), to = to_halves(map, to);
    p = apply(motion->matrix, (HopCoord){p.x - from.x, p.y - from.y});
    p = (HopCoord){p.x + to.x, p.y + to.y};
    return map ? from_halves(map, p) : p;
}

static Motion reverse(Motion motion)
{
    Matrix m = motion.matrix;
    int sign = m.xx * m.yy > m.xy * m.yx ? 1 : -1;
    return (Motion){motion.staggered,
                    {sign * m.yy, -sign * m.xy, -sign * m.yx, sign * m.xx},
                    motion.to,
                    motion.from};
}

/* Where the cells of a chunk go. That is the same for every chunk, counted from where its first
 * cell goes, since a chunk's side is a multiple of the period of any staggering. */
typedef struct {
    Motion motion;
    HopRect box;
    guint16 places[HOP_CHUNK_CELLS]; /* in the box, row by row */
} Landing;

/* The largest box is that of hexagons turned by a sixth, which is under two chunks each way. */
#define MAX_BOX_CELLS (4 * HOP_CHUNK_CELLS)

static Landing find_landing(Motion motion)
{
    Landing landing = {motion};
    HopCoord first = follow(&motion, (HopCoord){0, 0}), ends[HOP_CHUNK_CELLS];
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        HopCoord end = follow(&motion, (HopCoord){i % HOP_CHUNK_SIDE, i / HOP_CHUNK_SIDE});
        ends[i] = (HopCoord){end.x - first.x, end.y - first.y};
        landing.box = hop_rect_union(landing.box, (HopRect){ends[i].x, ends[i].y, 1, 1});
    }
    for (int i = 0; i < HOP_CHUNK_CELLS; i++)
        landing.places[i] =
            (ends[i].y - landing.box.y) * landing.box.width + ends[i].x - landing.box.x;
    return landing;
}

static HopRect land_chunk(const Landing *landing, int column, int row)
{
    HopRect chunk = hop_chunk_area(column, row), box = landing->box;
    HopCoord first = follow(&landing->motion, (HopCoord){chunk.x, chunk.y});
    return (HopRect){first.x + box.x, first.y + box.y, box.width, box.height};
}

typedef struct {
    const HopCells *cells;
    Landing back;
} Move;

static const HopCell *source_of_move(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Move *move = data;
    HopCell box[MAX_BOX_CELLS];
    hop_cells_read_area(move->cells, land_chunk(&move->back, column, row), box);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++)
        buffer[i] = box[move->back.places[i]];
    return buffer;
}

static HopCells *carry(const HopCells *cells, Motion motion)
{
    Landing landing = find_landing(motion);
    g_autoptr(HopCells) cover = NULL;
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);)
        hop_mask_cover(&cover, land_chunk(&landing, at.column, at.row));
    HopCells *moved = NULL;
    hop_cells_paint(&moved, cover, source_of_move, &(Move){cells, find_landing(reverse(motion))});
    return moved;
}

static const Matrix identity = {2, 0, 0, 2};

HopCells *hop_cells_shifted(const HopCells *cells, int dx, int dy)
{
    return dx || dy ? carry(cells, (Motion){NULL, identity, .to = {dx, dy}}) : hop_ref(cells);
}

HopCells *hop_cells_moved(const HopMap *map, const HopCells *cells, HopCoord from, HopCoord to)
{
    int lines = map->stagger_axis == HOP_STAGGER_Y ? to.y - from.y : to.x - from.x;
    if (hop_map_is_staggered(map) && lines % 2)
        return carry(cells, (Motion){map, identity, from, to});
    return hop_cells_shifted(cells, to.x - from.x, to.y - from.y);
}

HopCells *hop_cells_turned(const HopMap *map, const HopCells *cells, HopTurn turn, HopCoord to)
{
    static const Matrix sixths[2][2] = {{{1, -3, 1, 1}, {1, 3, -1, 1}},
                                        {{1, -1, 3, 1}, {1, 1, -3, 1}}};
    Matrix matrix = square_turns[turn];
    if (map->orientation == HOP_HEXAGONAL && turn >= HOP_TURN_RIGHT)
        matrix = sixths[map->stagger_axis][turn - HOP_TURN_RIGHT];
    return carry(cells, (Motion){hop_map_is_staggered(map) ? map : NULL, matrix, .to = to});
}

static HopCell turn_hexagon(HopCell cell, HopTurn turn)
{
    int sixths = !!(cell & HOP_CELL_FLIP_D) + 2 * !!(cell & HOP_CELL_TURN_120);
    if (turn < HOP_TURN_RIGHT) {
        cell ^= turn == HOP_FLIP_ACROSS ? HOP_CELL_FLIP_H : HOP_CELL_FLIP_V;
        sixths = 6 - sixths;
    } else {
        sixths += turn == HOP_TURN_RIGHT ? 1 : 5;
    }
    if (sixths % 6 >= 3) /* half a turn is both flips */
        cell ^= HOP_CELL_FLIP_H | HOP_CELL_FLIP_V;
    cell &= ~(HOP_CELL_FLIP_D | HOP_CELL_TURN_120);
    return cell | (sixths % 3 == 1 ? HOP_CELL_FLIP_D : sixths % 3 == 2 ? HOP_CELL_TURN_120 : 0);
}

HopCell hop_cell_turned(const HopMap *map, HopCell cell, HopTurn turn)
{
    const HopTile *tile = hop_map_find_tile(map, cell);
    if (!cell || (tile && *tile->symbol))
        return cell;
    if (map->orientation == HOP_HEXAGONAL)
        return turn_hexagon(cell, turn);
    if (turn < HOP_TURN_RIGHT)
        return cell ^ (turn == HOP_FLIP_ACROSS ? HOP_CELL_FLIP_H : HOP_CELL_FLIP_V);
    if (!(cell & HOP_CELL_FLIP_H) != !(cell & HOP_CELL_FLIP_V))
        cell ^= HOP_CELL_FLIP_H | HOP_CELL_FLIP_V;
    return cell ^ HOP_CELL_FLIP_D ^ (turn == HOP_TURN_RIGHT ? HOP_CELL_FLIP_H : HOP_CELL_FLIP_V);
}

typedef struct {
    const HopMap *map;
    HopTurn turn;
} Turning;

static HopCell turn_tile(HopCell cell, gpointer data)
{
    const Turning *turning = data;
    return hop_cell_turned(turning->map, cell, turning->turn);
}

void hop_cells_turn_tiles(const HopMap *map, HopCells **cells, HopTurn turn)
{
    hop_cells_look_up(cells, *cells, *cells, turn_tile, &(Turning){map, turn});
}

HopCoord hop_mask_find_turn(const HopMap *map, const HopCells *mask, HopTurn turn, HopCoord corner)
{
    HopCoord to = {0};
    /* A staggered shape's bounds depend on the line that it starts on, so it takes a second look.
     */
    for (int round = 0; round <= hop_map_is_staggered(map); round++) {
        g_autoptr(HopCells) turned = hop_cells_turned(map, mask, turn, to);
        HopRect bounds = hop_cells_bounds(turned);
        to = (HopCoord){to.x + corner.x - bounds.x, to.y + corner.y - bounds.y};
    }
    return to;
}

HopPoint hop_cell_position(const HopMap *map, HopCoord cell)
{
    return hop_grid_unproject(map, hop_grid_centre(map, cell.x, cell.y));
}

HopPoint hop_cell_distance(const HopMap *map, HopCoord from, HopCoord to)
{
    HopPoint a = hop_cell_position(map, from), b = hop_cell_position(map, to);
    return (HopPoint){b.x - a.x, b.y - a.y};
}
