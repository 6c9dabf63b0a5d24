#include "earlier.h"

#include "actor.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    HopIndexEntry *entries;
    int n_entries;
} Changes;

static void add_change(Changes *changes, HopBox box)
{
    changes->entries = hop_extend(changes->entries, changes->n_entries, sizeof *changes->entries);
    changes->entries[changes->n_entries++] = (HopIndexEntry){box};
}

static bool same_vec(HopVec a, HopVec b)
{
    return a.x == b.x && a.y == b.y;
}

static bool same_box(HopBox a, HopBox b)
{
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

static bool same_outline(HopOutline a, HopOutline b)
{
    return a.n_points == b.n_points && a.closed == b.closed &&
           (!a.n_points || memcmp(a.points, b.points, a.n_points * sizeof *a.points) == 0);
}

static bool same_shapes(const HopTraits *a, const HopTraits *b)
{
    bool same = a->n_outlines == b->n_outlines;
    for (int i = 0; same && i < a->n_outlines; i++)
        same = same_outline(a->outlines[i], b->outlines[i]);
    return same;
}

/* In all that a patrol, its own or another's, depends on. */
static bool same_thing(const HopThing *a, const HopThing *b)
{
    return a->item == b->item && a->role == b->role && same_box(a->box, b->box) &&
           a->speed == b->speed && a->angle == b->angle && a->range == b->range &&
           a->mirrored == b->mirrored && same_outline(a->path, b->path) &&
           same_shapes(&a->traits, &b->traits);
}

static bool same_rules(const HopWorld *a, const HopWorld *b)
{
    bool same = a->level.settings.mode == b->level.settings.mode &&
                a->tuning.slope == b->tuning.slope && a->uneven == b->uneven &&
                same_vec(a->cell, b->cell) && same_box(a->level.bounds, b->level.bounds) &&
                same_box(a->limits, b->limits) && a->level.n_tiles == b->level.n_tiles;
    for (uint32_t i = 0; same && i < a->level.n_tiles; i++) {
        const HopLevelTile *old = &a->level.tiles[i], *new = &b->level.tiles[i];
        same = same_vec(old->size, new->size) && same_vec(old->offset, new->offset) &&
               same_shapes(&old->traits, &new->traits);
    }
    return same;
}

static const uint32_t *get_chunk(const HopLevelGrid *grid, int x, int y)
{
    if (!grid || x < grid->x || y < grid->y || x >= grid->x + grid->columns ||
        y >= grid->y + grid->rows)
        return NULL;
    return grid->chunks[(y - grid->y) * grid->columns + x - grid->x];
}

/* The grid of another level that lies in the same place and has the same floors, or NULL. */
static const HopLevelGrid *find_twin_grid(const HopLevelGrid *grid, const HopLevel *other)
{
    for (int i = 0; i < other->n_grids; i++) {
        const HopLevelGrid *twin = &other->grids[i];
        bool same = twin->id == grid->id && same_vec(twin->offset, grid->offset);
        for (uint32_t tile = 1; same && tile < other->n_tiles; tile++)
            same = !((1u << grid->roles[tile] ^ 1u << twin->roles[tile]) & HOP_ROLES_FLOOR);
        if (same)
            return twin;
    }
    return NULL;
}

/* The chunks that one world has and the other has not. Both are alive, so addresses tell. */
static void add_chunks(Changes *changes, const HopWorld *world, const HopWorld *other)
{
    HopVec side = {HOP_GRID_CHUNK * world->cell.x, HOP_GRID_CHUNK * world->cell.y};
    for (int i = 0; i < world->level.n_grids; i++) {
        const HopLevelGrid *grid = &world->level.grids[i];
        const HopLevelGrid *twin = find_twin_grid(grid, &other->level);
        for (int y = grid->y; y < grid->y + grid->rows; y++)
            for (int x = grid->x; x < grid->x + grid->columns; x++)
                if (get_chunk(grid, x, y) && get_chunk(grid, x, y) != get_chunk(twin, x, y))
                    add_change(changes,
                               hop_box_grow((HopBox){grid->offset.x + x * side.x,
                                                     grid->offset.y + y * side.y, side.x, side.y},
                                            world->overhang));
    }
}

static void add_thing(Changes *changes, const HopActor *actor)
{
    if (1u << actor->thing->role & HOP_ROLES_FLOOR)
        add_change(changes, actor->area);
}

/* An edit leaves most things at their place in the list, counted from one end or the other. */
static void pair_things(HopEarlier *earlier, const HopWorld *world, Changes *changes)
{
    const HopLevel *old = &earlier->world->level, *new = &world->level;
    bool *paired = hop_pool_take(&earlier->pool, old->n_things, sizeof *paired);
    earlier->twins = hop_pool_take(&earlier->pool, new->n_things, sizeof *earlier->twins);
    for (int i = 0; i < new->n_things; i++) {
        int twin = i;
        if (twin >= old->n_things || !same_thing(&old->things[twin], &new->things[i])) {
            twin += old->n_things - new->n_things;
            twin = twin >= 0 && same_thing(&old->things[twin], &new->things[i]) ? twin : -1;
        }
        earlier->twins[i] = twin;
        if (twin >= 0)
            paired[twin] = true;
        else
            add_thing(changes, &world->actors[i]);
    }
    for (int i = 0; i < old->n_things; i++)
        if (!paired[i])
            add_thing(changes, &earlier->world->actors[i]);
}

HopEarlier hop_earlier_make(const HopWorld *world, const HopWorld *before)
{
    if (!before || !(world->roles & before->roles & HOP_ROLES(ENEMY)) || !same_rules(world, before))
        return (HopEarlier){0};
    HopEarlier earlier = {before};
    Changes changes = {0};
    add_chunks(&changes, world, before);
    add_chunks(&changes, before, world);
    pair_things(&earlier, world, &changes);
    earlier.changes = hop_index_make(&earlier.pool, changes.entries, changes.n_entries);
    free(changes.entries);
    return earlier;
}

void hop_earlier_clear(HopEarlier *earlier)
{
    hop_pool_free(earlier->pool);
}

static void note_change(int number, void *changed)
{
    *(bool *)changed = true;
}

HopOutline hop_earlier_get_patrol(const HopEarlier *earlier, int number)
{
    if (!earlier->world || earlier->twins[number] < 0)
        return (HopOutline){0};
    const HopActor *twin = &earlier->world->actors[earlier->twins[number]];
    bool changed = false;
    hop_index_find(&earlier->changes, hop_patrol_get_reach(earlier->world, twin), note_change,
                   &changed);
    return changed ? (HopOutline){0} : twin->path;
}
