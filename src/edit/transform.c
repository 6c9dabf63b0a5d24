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

typedef struct {
    const HopCells *cells;
    Matrix back;
    HopCoord to;
} Move;

static const HopCell *source_of_move(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Move *move = data;
    HopRect chunk = hop_chunk_area(column, row);
    HopCoord first = apply(move->back, (HopCoord){chunk.x - move->to.x, chunk.y - move->to.y});
    HopCoord across = apply(move->back, (HopCoord){1, 0}),
             down = apply(move->back, (HopCoord){0, 1});
    int last = HOP_CHUNK_SIDE - 1;
    HopCoord start = {across.x + down.x < 0 ? last : 0, across.y + down.y < 0 ? last : 0};
    gboolean is_upright = across.x == 1 && down.y == 1;
    HopCell square[HOP_CHUNK_CELLS];
    for (int y = 0; y < HOP_CHUNK_SIDE; y++)
        hop_cells_read_row(move->cells, first.x - start.x, first.y - start.y + y, HOP_CHUNK_SIDE,
                           (is_upright ? buffer : square) + y * HOP_CHUNK_SIDE);
    for (int y = 0; !is_upright && y < HOP_CHUNK_SIDE; y++) {
        const HopCell *from =
            square + (start.y + y * down.y) * HOP_CHUNK_SIDE + start.x + y * down.x;
        for (int x = 0; x < HOP_CHUNK_SIDE; x++)
            buffer[y * HOP_CHUNK_SIDE + x] = from[x * (across.y * HOP_CHUNK_SIDE + across.x)];
    }
    return buffer;
}

static HopCells *move_squares(const HopCells *cells, Matrix matrix, HopCoord to)
{
    g_autoptr(HopCells) cover = NULL;
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        HopRect area = hop_chunk_area(at.column, at.row);
        HopCoord a = apply(matrix, (HopCoord){area.x, area.y});
        HopCoord b = apply(matrix, (HopCoord){area.x + area.width - 1, area.y + area.height - 1});
        hop_mask_cover(&cover, hop_rect_between(a.x + to.x, a.y + to.y, b.x + to.x, b.y + to.y));
    }
    Move move = {cells, {matrix.xx, matrix.yx, matrix.xy, matrix.yy}, to};
    HopCells *moved = NULL;
    hop_cells_paint(&moved, cover, source_of_move, &move);
    return moved;
}

static HopCells *move_staggered(const HopMap *map, const HopCells *cells, Matrix matrix,
                                HopCoord from, HopCoord to)
{
    HopCells *moved = NULL;
    from = to_halves(map, from);
    to = to_halves(map, to);
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        HopRect area = hop_chunk_area(at.column, at.row);
        for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
            if (!at.chunk->cells[i])
                continue;
            HopCoord p = to_halves(
                map, (HopCoord){area.x + i % HOP_CHUNK_SIDE, area.y + i / HOP_CHUNK_SIDE});
            p = apply(matrix, (HopCoord){p.x - from.x, p.y - from.y});
            p = from_halves(map, (HopCoord){p.x + to.x, p.y + to.y});
            hop_cells_set(&moved, p.x, p.y, at.chunk->cells[i]);
        }
    }
    return moved;
}

static const Matrix identity = {2, 0, 0, 2};

HopCells *hop_cells_shifted(const HopCells *cells, int dx, int dy)
{
    return dx || dy ? move_squares(cells, identity, (HopCoord){dx, dy}) : hop_ref(cells);
}

HopCells *hop_cells_moved(const HopMap *map, const HopCells *cells, HopCoord from, HopCoord to)
{
    int lines = map->stagger_axis == HOP_STAGGER_Y ? to.y - from.y : to.x - from.x;
    if (hop_map_is_staggered(map) && lines % 2)
        return move_staggered(map, cells, identity, from, to);
    return hop_cells_shifted(cells, to.x - from.x, to.y - from.y);
}

HopCells *hop_cells_turned(const HopMap *map, const HopCells *cells, HopTurn turn, HopCoord to)
{
    static const Matrix sixths[2][2] = {{{1, -3, 1, 1}, {1, 3, -1, 1}},
                                        {{1, -1, 3, 1}, {1, 1, -3, 1}}};
    Matrix matrix = square_turns[turn];
    if (!hop_map_is_staggered(map))
        return move_squares(cells, matrix, to);
    if (map->orientation == HOP_HEXAGONAL && turn >= HOP_TURN_RIGHT)
        matrix = sixths[map->stagger_axis][turn - HOP_TURN_RIGHT];
    return move_staggered(map, cells, matrix, (HopCoord){0, 0}, to);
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

static HopCell turn_tile(HopCell cell, gconstpointer data)
{
    const Turning *turning = data;
    return hop_cell_turned(turning->map, cell, turning->turn);
}

void hop_cells_turn_tiles(const HopMap *map, HopCells **cells, HopTurn turn)
{
    HopMemo memo = {turn_tile, &(Turning){map, turn}};
    hop_cells_remap(cells, hop_memo_remap, &memo);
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
