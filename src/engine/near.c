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

typedef struct {
    HopItem item;
    const HopTraits *traits;
    int actor;
    HopRole role;
} Owner;

static void grow(HopNear *near)
{
    bool first = near->pieces == near->few;
    near->room *= 4;
    near->pieces = hop_resize(first ? NULL : near->pieces, near->room, sizeof(HopPiece));
    if (first)
        memcpy(near->pieces, near->few, sizeof near->few);
}

/* A step spends most of its time here, so a piece is written in its place rather than copied there.
 */
static inline void add(HopNear *near, HopBox box, const HopOutline *outline, Owner owner)
{
    if (near->n_pieces == near->room)
        grow(near);
    HopPiece *piece = &near->pieces[near->n_pieces++];
    piece->shape.box.x = box.x;
    piece->shape.box.y = box.y;
    piece->shape.box.w = box.w;
    piece->shape.box.h = box.h;
    piece->shape.outline = outline;
    piece->item = owner.item;
    piece->traits = owner.traits;
    piece->actor = owner.actor;
    piece->role = owner.role;
    near->roles |= 1u << owner.role;
    near->outlines |= outline != NULL;
}

/* Adds a box, or else the shapes that count from its corner. */
static inline void add_shapes(const Search *search, HopBox box, const HopShape *shapes,
                              int n_shapes, Owner owner)
{
    if (!n_shapes && hop_box_overlaps(box, search->box))
        add(search->near, box, NULL, owner);
    for (int i = 0; i < n_shapes; i++) {
        HopBox placed = hop_box_move(shapes[i].box, box.x, box.y);
        if (hop_box_overlaps(placed, search->box))
            add(search->near, placed, shapes[i].outline, owner);
    }
}

static inline bool is_gone(const HopScene *scene, Owner owner)
{
    if (owner.role == HOP_ROLE_DOOR)
        return scene->keys >> owner.traits->lock & 1;
    return 1u << owner.role & TAKEABLE && scene->taken &&
           hop_history_taken_at(scene->history, scene->taken, owner.item);
}

static inline void add_cell(const Search *search, const HopLevelGrid *grid, int x, int y,
                            uint32_t tile, uint32_t flip)
{
    const HopWorld *world = search->scene->world;
    Owner owner = {hop_cell_item(grid->id, x, y), &world->level.tiles[tile].traits, -1,
                   grid->roles[tile]};
    HopBox box = {grid->offset.x + x * world->cell.x, grid->offset.y + y * world->cell.y,
                  world->cell.x, world->cell.y};
    int n = owner.traits->n_outlines;
    if (!is_gone(search->scene, owner))
        add_shapes(search, box, n ? world->tile_shapes[tile] + flip * n : NULL, n, owner);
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
    bool shifts = (cell & (cell - 1)) == 0;
    span[0] = shifts ? (uint32_t)low >> __builtin_ctz(cell) : (uint32_t)low / (uint32_t)cell;
    span[1] = shifts ? (uint32_t)high >> __builtin_ctz(cell) : (uint32_t)high / (uint32_t)cell;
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
         age += actor->period)
        add_shapes(search, hop_shot_box(&shot, age), NULL, 0,
                   (Owner){actor->thing->item, &actor->thing->traits, number, HOP_ROLE_HAZARD});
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
    Owner owner = {thing->item, &thing->traits, number, thing->role};
    if (!is_gone(scene, owner))
        add_shapes(search, hop_actor_box(scene->world, scene->history, actor, scene->tick),
                   actor->shapes, actor->n_shapes, owner);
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
    if (roles & world->thing_roles) {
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
