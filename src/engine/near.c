#include "near.h"

#include "actor.h"
#include "cannon.h"

#include <stdlib.h>
#include <string.h>

#define TAKEABLE (HOP_ROLES(COIN) | HOP_ROLES(KEY) | HOP_ROLES(ENEMY))

typedef struct {
    HopNear *near;
    const HopScene *scene;
    HopBox box;
    HopRoles roles;
} Search;

static void grow(HopNear *near)
{
    bool first = near->pieces == near->few;
    near->room *= 4;
    near->pieces = hop_resize(first ? NULL : near->pieces, near->room, sizeof(HopPiece));
    if (first)
        memcpy(near->pieces, near->few, sizeof near->few);
}

static inline void add(HopNear *near, HopPiece piece)
{
    if (near->n_pieces == near->room)
        grow(near);
    near->pieces[near->n_pieces++] = piece;
    near->roles |= 1u << piece.role;
}

/* Adds a piece once for each shape, counted from the corner of its box. */
static void add_shapes(const Search *search, HopPiece piece, const HopShape *shapes, int n_shapes)
{
    HopBox owner = piece.shape.box;
    for (int i = 0; i < n_shapes; i++) {
        piece.shape = (HopShape){hop_box_move(shapes[i].box, owner.x, owner.y), shapes[i].outline};
        if (hop_box_overlaps(piece.shape.box, search->box)) {
            add(search->near, piece);
            search->near->outlines |= piece.shape.outline != NULL;
        }
    }
}

static inline bool is_gone(const HopScene *scene, const HopPiece *piece)
{
    if (piece->role == HOP_ROLE_DOOR)
        return scene->keys >> piece->traits->lock & 1;
    return scene->taken && 1u << piece->role & TAKEABLE &&
           hop_history_taken_at(scene->history, scene->taken, piece->item);
}

static inline void add_cell(const Search *search, const HopLevelGrid *grid, int x, int y,
                            uint32_t tile, uint32_t flip)
{
    const HopWorld *world = search->scene->world;
    HopPiece piece = {
        {{grid->offset.x + x * world->cell.x, grid->offset.y + y * world->cell.y, world->cell.x,
          world->cell.y}},
        hop_cell_item(grid->id, x, y),
        &world->level.tiles[tile].traits,
        -1,
        grid->roles[tile],
    };
    if (is_gone(search->scene, &piece))
        return;
    int n = piece.traits->n_outlines;
    if (n)
        add_shapes(search, piece, world->tile_shapes[tile] + flip * n, n);
    else if (!world->overhang || hop_box_overlaps(piece.shape.box, search->box))
        add(search->near, piece);
}

/* The first and last cell that a span covers, counted from the grid's first chunk. Dividing whole
 * pixels in 32 bits is what keeps a step cheap. */
static inline bool cell_span(HopFixed start, HopFixed length, int cell, int first_chunk,
                             int n_chunks, uint32_t span[2])
{
    int64_t origin = (int64_t)first_chunk * HOP_GRID_CHUNK * cell;
    int64_t low = hop_max(hop_floor(start) - origin, 0);
    int64_t high = hop_min(hop_floor(start + length - 1) - origin,
                           (int64_t)n_chunks * HOP_GRID_CHUNK * cell - 1);
    span[0] = (uint32_t)low / (uint32_t)cell;
    span[1] = (uint32_t)high / (uint32_t)cell;
    return low <= high;
}

static inline void find_cells(const Search *search, const HopLevelGrid *grid)
{
    const HopWorld *world = search->scene->world;
    const HopLevel *level = &world->level;
    HopBox box = hop_box_grow(search->box, world->overhang);
    HopRoles roles = search->roles & ~HOP_ROLES_THING;
    uint32_t xs[2], ys[2];
    if (!cell_span(box.x - grid->offset.x, box.w, level->cell_width, grid->x, grid->columns, xs) ||
        !cell_span(box.y - grid->offset.y, box.h, level->cell_height, grid->y, grid->rows, ys))
        return;
    for (uint32_t y = ys[0]; y <= ys[1]; y++) {
        const uint32_t *const *chunks = grid->chunks + y / HOP_GRID_CHUNK * grid->columns;
        for (uint32_t x = xs[0]; x <= xs[1]; x++) {
            const uint32_t *chunk = chunks[x / HOP_GRID_CHUNK];
            if (!chunk) {
                x |= HOP_GRID_CHUNK - 1;
                continue;
            }
            uint32_t cell = chunk[y % HOP_GRID_CHUNK * HOP_GRID_CHUNK + x % HOP_GRID_CHUNK];
            uint32_t tile = hop_min(cell & HOP_GRID_TILE_MASK, level->n_tiles - 1);
            if (tile && roles >> grid->roles[tile] & 1)
                add_cell(search, grid, (int)x + grid->x * HOP_GRID_CHUNK,
                         (int)y + grid->y * HOP_GRID_CHUNK, tile, cell >> HOP_GRID_FLIP_SHIFT);
        }
    }
}

static void add_shots(const Search *search, int number)
{
    const HopWorld *world = search->scene->world;
    const HopActor *actor = &world->actors[number];
    HopShot shot = hop_cannon_shot(world, actor->thing, actor->thing->angle, actor->thing->speed);
    uint32_t tick = search->scene->tick;
    for (uint32_t age = tick % actor->period; age <= actor->flight && age <= tick;
         age += actor->period) {
        HopBox box = hop_shot_box(&shot, age);
        if (hop_box_overlaps(box, search->box))
            add(search->near,
                (HopPiece){
                    {box}, actor->thing->item, &actor->thing->traits, number, HOP_ROLE_HAZARD});
    }
}

static void add_actor(int number, void *data)
{
    const Search *search = data;
    const HopScene *scene = search->scene;
    const HopActor *actor = &scene->world->actors[number];
    const HopThing *thing = actor->thing;
    bool timeless = !scene->history || scene->world->generous;
    if (actor->period && !timeless && search->roles & HOP_ROLES(HAZARD))
        add_shots(search, number);
    if (!(search->roles >> thing->role & 1) || (timeless && hop_actor_moves(actor)))
        return;
    HopPiece piece = {.item = thing->item, &thing->traits, number, thing->role};
    if (is_gone(scene, &piece))
        return;
    piece.shape.box = hop_actor_box(scene->world, scene->history, actor, scene->tick);
    if (actor->n_shapes)
        add_shapes(search, piece, actor->shapes, actor->n_shapes);
    else if (hop_box_overlaps(piece.shape.box, search->box))
        add(search->near, piece);
}

void hop_near_find(HopNear *near, const HopScene *scene, HopBox box, HopRoles roles)
{
    const HopWorld *world = scene->world;
    near->pieces = near->few;
    near->n_pieces = 0;
    near->room = sizeof near->few / sizeof *near->few;
    near->roles = 0;
    near->outlines = false;
    near->limits = world->limits;
    near->slope = world->tuning.slope;

    const Search search = {near, scene, box, roles & HOP_ROLES_ALL};
    for (int i = 0; i < world->level.n_grids; i++)
        find_cells(&search, &world->level.grids[i]);
    if (world->index.n_entries) {
        Search copy = search; /* lets the compiler keep the other in registers */
        hop_index_find(&world->index, box, add_actor, &copy);
    }
}

void hop_near_clear(HopNear *near)
{
    if (near->pieces != near->few)
        free(near->pieces);
}

bool hop_piece_overlaps(const HopPiece *piece, HopBox box)
{
    const HopShape *shape = &piece->shape;
    return hop_box_overlaps(shape->box, box) &&
           (!shape->outline ||
            hop_outline_overlaps(*shape->outline, hop_box_move(box, -shape->box.x, -shape->box.y)));
}

const HopPiece *hop_near_first(const HopNear *near, HopBox box, HopRoles roles)
{
    for (int i = 0; near->roles & roles && i < near->n_pieces; i++)
        if (roles >> near->pieces[i].role & 1 && hop_piece_overlaps(&near->pieces[i], box))
            return &near->pieces[i];
    return NULL;
}

bool hop_scene_first(const HopScene *scene, HopBox box, HopRoles roles, HopPiece *piece)
{
    HopNear near;
    hop_near_find(&near, scene, box, roles);
    const HopPiece *first = hop_near_first(&near, box, roles);
    if (first && piece)
        *piece = *first;
    hop_near_clear(&near);
    return first != NULL;
}
