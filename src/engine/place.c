#include "place.h"

#include "sweep.h"

#define DANGER (HOP_ROLES_WALL | HOP_ROLES(HAZARD))

static HopBox stand_in(HopBox where, HopFixed width, HopFixed height)
{
    return (HopBox){where.x + (where.w - width) / 2, where.y + where.h - height, width, height};
}

HopBox hop_place_body(const HopWorld *world, HopBox where)
{
    if (!where.w && !where.h)
        where = hop_box_of_cell((HopVec){where.x, where.y}, world->cell);
    return stand_in(where, world->level.settings.body_width, world->level.settings.body_height);
}

static HopBox within(HopBox box, HopBox limits)
{
    box.x = hop_clamp(box.x, limits.x, limits.x + limits.w - box.w);
    box.y = hop_clamp(box.y, limits.y, limits.y + limits.h - box.h);
    return box;
}

bool hop_place_is_blocked(const HopScene *scene, HopBox box)
{
    HopBox inside = within(box, scene->world->limits);
    return inside.x != box.x || inside.y != box.y ||
           hop_scene_first(scene, box, HOP_ROLES_WALL, NULL);
}

/* Slides a free box as near to `target` as it will go. */
static HopBox approach(const HopScene *scene, HopBox box, HopBox target)
{
    HopNear near;
    hop_near_find(&near, scene, hop_box_union(box, target), HOP_ROLES_WALL);
    hop_sweep_x(&near, &box, target.x - box.x);
    hop_sweep_y(&near, &box, target.y - box.y, HOP_FLOORS_NONE);
    hop_near_clear(&near);
    return box;
}

HopBox hop_place_free(const HopScene *scene, HopBox box, int cells)
{
    const HopWorld *world = scene->world;
    box = within(box, world->limits);
    if (!hop_place_is_blocked(scene, box))
        return box;
    /* Tries half cells in widening rings. Upwards is cheaper, as that is out of a floor.
     * Under a platformer's map a body dies, so the search goes on past such places. */
    HopBox home = stand_in(hop_box_of_cell(hop_box_centre(box), world->cell), box.w, box.h),
           best = box;
    HopFixed best_cost = HOP_FAR, last_resort = HOP_FAR / 2;
    HopFixed bottom = world->level.settings.mode == HOP_MODE_PLATFORMER
                          ? world->level.bounds.y + world->level.bounds.h
                          : HOP_FAR;
    for (int ring = 0; ring <= 2 * cells && best_cost >= last_resort; ring++)
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += hop_abs(y) == ring ? 1 : 2 * ring) {
                HopBox place = hop_box_move(home, x * world->cell.x / 2, y * world->cell.y / 2);
                if (hop_place_is_blocked(scene, place))
                    continue;
                place = approach(scene, place, box);
                HopFixed down = place.y - box.y;
                HopFixed cost = 2 * hop_abs(place.x - box.x) + 2 * hop_abs(down) + down;
                cost += place.y >= bottom ? last_resort : 0;
                if (cost < best_cost) {
                    best = place;
                    best_cost = cost;
                }
            }
    return best;
}

bool hop_place_drop(const HopScene *scene, HopBox *box, HopFixed distance)
{
    HopBox dropped = *box;
    HopNear near;
    hop_near_find(&near, scene, (HopBox){box->x, box->y, box->w, box->h + distance + 1},
                  HOP_ROLES_FLOOR);
    bool lands = hop_sweep_y(&near, &dropped, distance, HOP_FLOORS_ALL).stopped;
    hop_near_clear(&near);
    if (lands)
        *box = dropped;
    return lands;
}

/* The lowest safe floor in the column of a box, within the map. */
static bool stand_in_column(const HopScene *scene, HopBox *box)
{
    HopBox bounds = scene->world->level.bounds;
    HopNear column;
    hop_near_find(&column, scene, (HopBox){box->x, bounds.y, box->w, bounds.h}, HOP_ROLES_FLOOR);
    bool found = false;
    for (int i = column.n_pieces - 1; i >= 0; i--) {
        HopBox floor = column.pieces[i].shape.box;
        HopBox place = {box->x, floor.y - box->h, box->w, box->h};
        if (place.y < bounds.y || (found && place.y <= box->y))
            continue;
        /* Most of a column of ground is buried, which the piece before it shows at once. */
        if (i > 0 && 1u << column.pieces[i - 1].role & HOP_ROLES_WALL &&
            hop_piece_overlaps(&column.pieces[i - 1], place))
            continue;
        if (!hop_place_is_blocked(scene, place) && hop_place_drop(scene, &place, floor.h + 1) &&
            !hop_scene_first(scene, place, DANGER, NULL)) {
            *box = place;
            found = true;
        }
    }
    hop_near_clear(&column);
    return found;
}

static bool fit_in_column(const HopScene *scene, HopBox *box)
{
    const HopWorld *world = scene->world;
    HopBox bounds = world->level.bounds;
    for (HopBox place = *box; place.y + place.h <= bounds.y + bounds.h; place.y += world->cell.y)
        if (place.y >= bounds.y && !hop_scene_first(scene, place, DANGER, NULL)) {
            *box = place;
            return true;
        }
    return false;
}

static HopBox find_start(const HopScene *scene)
{
    const HopWorld *world = scene->world;
    const HopLevel *level = &world->level;
    for (int i = 0; i < level->n_things; i++)
        if (level->things[i].role == HOP_ROLE_START)
            return hop_place_body(world, level->things[i].box);

    HopBox corner = hop_place_body(world, (HopBox){level->bounds.x, level->bounds.y});
    bool falls = level->settings.mode == HOP_MODE_PLATFORMER;
    if (level->settings.mode == HOP_MODE_CAMERA || (falls && !(world->roles & HOP_ROLES_FLOOR)))
        return corner;
    HopFixed end = level->bounds.x + hop_min(level->bounds.w, HOP_GRID_MAX_SIDE * world->cell.x);
    for (HopBox box = corner; box.x + box.w <= end; box.x += world->cell.x)
        if (box.x >= level->bounds.x && (falls ? stand_in_column : fit_in_column)(scene, &box))
            return box;
    return corner;
}

HopVec hop_place_start(const HopWorld *world)
{
    const HopScene scene = {world};
    HopBox box = find_start(&scene);
    if (world->level.settings.mode != HOP_MODE_CAMERA)
        box = hop_place_free(&scene, box, HOP_PLACE_BODY_CELLS);
    return (HopVec){box.x, box.y};
}
