#include "play/picture.h"

#include "engine/actor.h"
#include "model/gids.h"
#include "model/roles.h"

/* Those whose look depends on the run. */
#define CHANGING                                                                                   \
    (HOP_ROLES(COIN) | HOP_ROLES(KEY) | HOP_ROLES(DOOR) | HOP_ROLES(CHECKPOINT) | HOP_ROLES(SPRING))
/* How long a defeated enemy stays in sight. */
#define DEFEAT_TICKS 24

typedef struct {
    HopPicture *picture;
    HopSession *session;
    const HopStage *stage;
    const HopWorld *world;
    HopBox visible;
} Drawing;

void hop_picture_clear(HopPicture *picture)
{
    g_clear_pointer(&picture->scenery, hop_unref);
    g_clear_pointer(&picture->sprites, g_array_unref);
    g_clear_pointer(&picture->stage, hop_stage_unref);
}

/* The part of the way from one tick to the next, unless that is a leap. */
static HopVec blend(const HopSession *session, HopVec from, HopVec to)
{
    HopVec view = session->stage->world->view;
    if (hop_abs(to.x - from.x) > view.x / 2 || hop_abs(to.y - from.y) > view.y / 2)
        return to;
    return (HopVec){from.x + hop_mul(to.x - from.x, session->blend),
                    from.y + hop_mul(to.y - from.y, session->blend)};
}

static HopBox blend_box(const HopSession *session, HopBox from, HopBox to)
{
    HopVec corner = blend(session, (HopVec){from.x, from.y}, (HopVec){to.x, to.y});
    return (HopBox){corner.x, corner.y, to.w, to.h};
}

/* Rounds the camera, and the hero's place on the screen, each by itself: rounding the hero in the
 * map would make the difference of the two flicker. A hero at rest keeps to the map instead. */
static void snap(HopZoom zoom, HopFixed *camera, HopFixed *hero, gboolean hero_moves)
{
    gint64 corner = hop_round(hop_mul_div(*camera, zoom, HOP_ZOOM_ONE));
    gint64 place = hero_moves ? corner + hop_round(hop_mul_div(*hero - *camera, zoom, HOP_ZOOM_ONE))
                              : hop_round(hop_mul_div(*hero, zoom, HOP_ZOOM_ONE));
    *camera = hop_mul_div(HOP_INT(corner), HOP_ZOOM_ONE, zoom);
    *hero = hop_mul_div(HOP_INT(place), HOP_ZOOM_ONE, zoom);
}

/* To all that the camera has room for, as far as the map goes. */
static void widen_frame(HopPicture *picture, const HopStage *stage)
{
    const HopSettings *settings = &stage->world->level.settings;
    HopBox bounds = stage->world->level.bounds, visible = hop_camera_visible(&picture->camera);
    if (!settings->camera_clamp) {
        picture->frame = hop_box_grow(visible, visible.w);
        return;
    }
    /* A low platformer stands on the bottom of the screen, under more of its sky. */
    if (settings->mode == HOP_MODE_PLATFORMER && stage->map->background && visible.h > bounds.h) {
        bounds.y -= visible.h - bounds.h;
        bounds.h = visible.h;
    }
    hop_camera_clamp(&picture->camera, bounds);
    picture->frame = bounds;
}

static void place_camera(HopPicture *picture, const HopSession *session, HopVec screen)
{
    const HopWorld *world = session->stage->world;
    const HopSettings *settings = &world->level.settings;
    HopVec corner = blend(session, session->before.view.position, session->game.view.position);
    HopCamera *camera = &picture->camera;
    picture->frame = (HopBox){corner.x, corner.y, world->view.x, world->view.y};
    picture->has_hero = settings->mode != HOP_MODE_CAMERA;
    gboolean keeps_to_view = !picture->has_hero || settings->camera == HOP_VIEW_ROOMS ||
                             settings->camera == HOP_VIEW_SCROLL;
    *camera = hop_camera_make(screen);
    hop_camera_fit(camera, picture->frame, 0);
    /* A whole zoom keeps pixel art even, and is worth showing a little more of the map for. */
    HopZoom whole = camera->zoom / HOP_ZOOM_ONE * HOP_ZOOM_ONE;
    camera->zoom = whole * 4 >= camera->zoom * 3 ? whole : camera->zoom;
    hop_camera_centre_on(camera, hop_box_centre(picture->frame));
    /* Counted in cells of another grid, the view is only a guide to the zoom. */
    if (!keeps_to_view || session->stage->map->orientation != HOP_ORTHOGONAL)
        widen_frame(picture, session->stage);

    HopBox from = hop_body_box(world, &session->before.body);
    HopBox to = hop_body_box(world, &session->game.body);
    picture->hero = blend_box(session, from, to);
    snap(camera->zoom, &camera->position.x, &picture->hero.x, from.x != to.x);
    snap(camera->zoom, &camera->position.y, &picture->hero.y, from.y != to.y);
}

/* The tile that a property names by its id, in the same tileset and with the same flips; or 0. */
static HopCell named_tile(const HopMap *map, const HopSource *source, const char *name)
{
    const char *text = hop_source_get_property(map, source, name);
    HopTileRef ref;
    HopTileArt art;
    guint64 id;
    if (!text || !hop_map_resolve(map, source->cell, &ref) ||
        !g_ascii_string_to_unsigned(text, 10, 0, HOP_MAX_GID, &id, NULL) ||
        !hop_tileset_get_art(ref.tileset, (int)id, &art))
        return 0;
    return hop_map_cell_of(map, ref.index, (int)id) | (source->cell & HOP_CELL_FLAGS);
}

static gboolean is_used(const Drawing *drawing, HopRole role, HopItem item, const HopTraits *traits,
                        HopBox box)
{
    const HopGame *game = &drawing->session->game;
    HopBox body = hop_body_box(drawing->world, &game->body);
    switch (role) {
    case HOP_ROLE_DOOR:
        return game->body.keys >> traits->lock & 1;
    case HOP_ROLE_CHECKPOINT:
        return game->checkpoint == item;
    case HOP_ROLE_SPRING: /* while the body that it threw is just above it */
        body.h += 3 * drawing->world->cell.y;
        return game->body.velocity.y < 0 && !game->body.rising && hop_box_overlaps(body, box);
    default:
        return hop_history_taken_at(&drawing->session->history, game->body.taken, item) != 0;
    }
}

/* Gives the tile to show, and whether there is anything to show. */
static gboolean look(const Drawing *drawing, HopRole role, const HopSource *source, gboolean used,
                     HopCell *cell)
{
    HopCell other = used ? named_tile(drawing->stage->map, source, HOP_USED_TILE_PROPERTY) : 0;
    *cell = other ? other : source->cell;
    return !used || other || role == HOP_ROLE_CHECKPOINT || role == HOP_ROLE_SPRING ||
           role == HOP_ROLE_TARGET;
}

static void show_cell(HopPicture *picture, HopItem item, HopCell cell)
{
    int layer_id, x, y;
    hop_item_get_cell(item, &layer_id, &x, &y);
    if (hop_cells_get(hop_map_find_layer(picture->scenery, layer_id)->cells, x, y) != cell)
        hop_cells_set(&hop_map_edit_layer(hop_edit(&picture->scenery), layer_id)->cells, x, y,
                      cell);
}

static void update_cells(const Drawing *drawing)
{
    HopNear near;
    HopBox around = hop_box_grow(drawing->visible, 2 * drawing->world->cell.y);
    hop_near_find(&near, &(HopScene){drawing->world}, around, drawing->world->roles & CHANGING);
    for (const HopPiece *piece = near.pieces; piece < near.pieces + near.n_pieces; piece++) {
        int layer_id, x, y;
        if (!hop_item_get_cell(piece->item, &layer_id, &x, &y))
            continue;
        const HopLayer *layer = hop_map_find_layer(drawing->stage->map, layer_id);
        HopSource source = {layer, .cell = hop_cells_get(layer->cells, x, y)};
        gboolean used = is_used(drawing, piece->role, piece->item, piece->traits, piece->shape.box);
        HopCell cell;
        gboolean shown = look(drawing, piece->role, &source, used, &cell);
        show_cell(drawing->picture, piece->item, shown ? cell : 0);
    }
    hop_near_clear(&near);
}

static gboolean leaves_scenery(const HopActor *actor)
{
    return 1u << actor->thing->role & (HOP_ROLES_THING | CHANGING) || hop_actor_moves(actor);
}

/* Any other start shows the player, who must not be seen twice. */
static gboolean is_signpost(const HopStage *stage, const HopActor *actor, const HopSource *source)
{
    const HopTile *tile =
        actor->thing->role == HOP_ROLE_START ? hop_map_find_tile(stage->map, source->cell) : NULL;
    return tile && hop_role_from_name(tile->type) == HOP_ROLE_START;
}

/* Whether the same objects leave a layer as did in the stage before. */
static gboolean is_unchanged(const HopLayer *layer, const HopStage *stage, const HopStage *before)
{
    return before && hop_map_find_layer(before->map, layer->id) == layer &&
           before->map->tilesets == stage->map->tilesets &&
           before->map->project == stage->map->project &&
           before->world->level.n_things == stage->world->level.n_things &&
           hop_layer_role(before->map, layer) == hop_layer_role(stage->map, layer);
}

static void make_scenery(HopPicture *picture, HopStage *stage)
{
    g_autoptr(HopStage) before = picture->stage;
    g_autoptr(HopMap) earlier = picture->scenery;
    picture->stage = hop_stage_ref(stage);
    picture->scenery = hop_ref(stage->map);
    const HopLayer *last = NULL;
    gboolean is_kept = FALSE;
    for (int i = 0; i < stage->world->level.n_things; i++) {
        const HopSource *source = &stage->sources[i];
        const HopActor *actor = &stage->world->actors[i];
        if (source->object && source->layer != last) {
            last = source->layer;
            is_kept = is_unchanged(last, stage, before);
            if (is_kept)
                hop_replace(&hop_map_edit_layer(hop_edit(&picture->scenery), last->id)->objects,
                            hop_ref(hop_map_find_layer(earlier, last->id)->objects));
        }
        if ((source->object && is_kept) || is_signpost(stage, actor, source))
            continue;
        if (!source->object) {
            show_cell(picture, actor->thing->item, 0);
        } else if (source->layer && source->cell && leaves_scenery(actor)) {
            HopLayer *layer = hop_map_edit_layer(hop_edit(&picture->scenery), source->layer->id);
            HopObject *object = hop_list_edit(&layer->objects, source->index);
            HOP_SET(object, visible, FALSE);
        }
    }
}

static void add_sprite(const Drawing *drawing, HopFigure sprite)
{
    if (hop_box_overlaps(hop_box_grow(sprite.box, hop_max(sprite.box.w, sprite.box.h) / 2),
                         drawing->visible))
        g_array_append_val(drawing->picture->sprites, sprite);
}

static void add_shot(const Drawing *drawing, HopBox from, HopBox to)
{
    add_sprite(drawing, (HopFigure){HOP_ROLE_CANNON, .box = blend_box(drawing->session, from, to),
                                    .is_shot = TRUE});
}

int hop_cannon_get_figures(const HopStage *stage, int number, HopFixed angle, HopFigure parts[2])
{
    const HopSource *source = &stage->sources[number];
    HopCell barrel = named_tile(stage->map, source, HOP_BARREL_TILE_PROPERTY);
    gboolean mirrored = stage->world->level.things[number].mirrored;
    parts[0] = (HopFigure){HOP_ROLE_CANNON, barrel ? barrel : source->cell, source->picture,
                           mirrored ? angle : -angle};
    parts[1] = (HopFigure){HOP_ROLE_CANNON, source->cell, source->picture};
    return barrel ? 2 : 1;
}

static void add_cannon(const Drawing *drawing, const HopActor *actor, const HopSource *source)
{
    const HopThing *thing = actor->thing;
    const HopGame *game = &drawing->session->game;
    guint32 tick = game->body.tick, passed = tick - drawing->session->before.body.tick;
    HopShot shot = hop_cannon_shot(drawing->world, thing, thing->angle, thing->speed);
    for (guint32 age = actor->period ? tick % actor->period : G_MAXUINT32;
         age <= actor->flight && age <= tick; age += actor->period)
        add_shot(drawing, hop_shot_box(&shot, age - MIN(age, passed)), hop_shot_box(&shot, age));

    gboolean aimed = game->gunnery.aimed && game->gunnery.cannon == thing->item;
    HopFixed angle = aimed ? game->gunnery.angle : thing->angle;
    HopFigure parts[2];
    int count =
        hop_cannon_get_figures(drawing->stage, (int)(actor - drawing->world->actors), angle, parts);
    for (int i = 0; source->visible && i < count; i++)
        add_sprite(drawing, parts[i]);
}

/* The shapes of a collision layer lie under art that shows them. */
static gboolean is_unseen(const HopStage *stage, const HopActor *actor, const HopSource *source)
{
    if (!source->visible || actor->thing->role == HOP_ROLE_START)
        return TRUE;
    return !leaves_scenery(actor) &&
           (source->cell || (hop_list_length(stage->map->tilesets) &&
                             hop_layer_role(stage->map, source->layer) == HOP_ROLE_SOLID));
}

static void add_actor(const Drawing *drawing, const HopActor *actor, const HopSource *source)
{
    HopSession *session = drawing->session;
    const HopThing *thing = actor->thing;
    guint32 tick = session->game.body.tick, earlier = session->before.body.tick;
    HopFigure sprite = {thing->role, .angle = source->rotation};
    sprite.is_used = is_used(drawing, thing->role, thing->item, &thing->traits, thing->box);
    if (!look(drawing, thing->role, source, sprite.is_used, &sprite.cell))
        return;
    if (sprite.is_used && thing->role == HOP_ROLE_ENEMY) {
        earlier = hop_history_taken_at(&session->history, session->game.body.taken, thing->item);
        if (tick - earlier > DEFEAT_TICKS)
            return;
        tick = earlier;
    }
    HopBox from = hop_actor_box(drawing->world, &session->history, actor, earlier);
    HopBox to = hop_actor_box(drawing->world, &session->history, actor, tick);
    HopBox box = blend_box(session, from, to);
    sprite.box = hop_box_move(source->picture, box.x - thing->box.x, box.y - thing->box.y);
    if (!source->cell && actor->n_shapes) {
        sprite.box = hop_box_move(actor->shapes->box, box.x, box.y);
        sprite.outline = actor->shapes->outline;
    }
    if (sprite.cell && thing->role == HOP_ROLE_ENEMY) { /* whose art faces right */
        HopBox next = hop_actor_box(drawing->world, &session->history, actor, tick + 1);
        if (next.x != to.x)
            sprite.cell = (sprite.cell & ~HOP_CELL_FLIP_H) | (next.x < to.x ? HOP_CELL_FLIP_H : 0);
    }
    add_sprite(drawing, sprite);
}

static void note_actor(int number, void *data)
{
    g_array_append_val((GArray *)data, number);
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

static void add_actors(const Drawing *drawing)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
    hop_index_find(&drawing->world->index,
                   hop_box_grow(drawing->visible, 4 * drawing->world->cell.y), note_actor, numbers);
    g_array_sort(numbers, compare_numbers);
    for (guint i = 0; i < numbers->len; i++) {
        const HopActor *actor = &drawing->world->actors[g_array_index(numbers, int, i)];
        const HopSource *source = &drawing->stage->sources[g_array_index(numbers, int, i)];
        if (actor->thing->role == HOP_ROLE_CANNON)
            add_cannon(drawing, actor, source);
        else if (!is_unseen(drawing->stage, actor, source))
            add_actor(drawing, actor, source);
    }
    const HopGunnery *now = &drawing->session->game.gunnery;
    if (now->status != HOP_SHOT_NONE)
        add_shot(drawing, now->age ? drawing->session->before.gunnery.box : now->box, now->box);
}

void hop_picture_update(HopPicture *picture, HopSession *session, HopVec screen)
{
    if (picture->stage != session->stage)
        make_scenery(picture, session->stage);
    if (!picture->sprites)
        picture->sprites = g_array_new(FALSE, FALSE, sizeof(HopFigure));
    g_array_set_size(picture->sprites, 0);
    place_camera(picture, session, screen);
    picture->pose = session->game.pose;
    picture->milliseconds = (gint64)session->game.body.tick * 1000 / HOP_TICKS_PER_SECOND;

    Drawing drawing = {picture, session, session->stage, session->stage->world,
                       hop_camera_visible(&picture->camera)};
    if (drawing.world->roles & CHANGING)
        update_cells(&drawing);
    add_actors(&drawing);
}
