#include "play/lint.h"

#include "engine/place.h"
#include "model/error.h"
#include "model/object-geometry.h"
#include "model/path.h"
#include "model/roles.h"

typedef struct {
    const HopMap *map;
    GArray *problems;
    GHashTable *object_ids; /* made when first needed */
    GHashTable *absent;     /* whether each file that was asked about is */
} Lint;

/* URLs and built-in art are not absolute paths, and are not looked for. */
static gboolean is_absent(Lint *lint, const char *path)
{
    gpointer absent;
    if (!g_path_is_absolute(path))
        return FALSE;
    if (!g_hash_table_lookup_extended(lint->absent, path, NULL, &absent)) {
        absent = GINT_TO_POINTER(!g_file_test(path, G_FILE_TEST_EXISTS));
        g_hash_table_insert(lint->absent, (gpointer)path, absent);
    }
    return GPOINTER_TO_INT(absent);
}

static void report_file(Lint *lint, HopProblem problem, const char *format, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    hop_problems_add(lint->problems, problem, format, name);
}

static void check_image(Lint *lint, const HopImage *image, int layer_id)
{
    gboolean known = image && g_hash_table_contains(lint->absent, image->source);
    if (image && !known && is_absent(lint, image->source))
        report_file(lint, (HopProblem){HOP_PROBLEM_MISSING_ART, .layer_id = layer_id},
                    _("The image “%s” is missing"), image->source);
}

static gboolean has_object(Lint *lint, int id)
{
    if (!lint->object_ids) {
        lint->object_ids = g_hash_table_new(NULL, NULL);
        HOP_FOREACH_LAYER (placed, lint->map)
            HOP_FOREACH (HopObject, object, placed->layer->objects)
                g_hash_table_add(lint->object_ids, GINT_TO_POINTER(object->id));
    }
    return g_hash_table_contains(lint->object_ids, GINT_TO_POINTER(id));
}

/* `owner` says where they are. */
static void check_links(Lint *lint, const HopList *properties, HopProblem owner, gboolean is_exit)
{
    owner.kind = HOP_PROBLEM_BROKEN_LINK;
    HOP_FOREACH (HopProperty, property, properties) {
        if (property->type == HOP_PROPERTY_OBJECT) {
            int id = (int)g_ascii_strtoll(property->value, NULL, 10);
            if (id && !has_object(lint, id))
                hop_problems_add(lint->problems, owner,
                                 _("“%s” refers to object %d, which does not exist"),
                                 property->name, id);
        } else if (property->type == HOP_PROPERTY_FILE && is_absent(lint, property->value)) {
            HopProblem problem = owner;
            gboolean leads_on = is_exit && g_str_equal(property->name, HOP_EXIT_PROPERTY);
            problem.kind = leads_on ? HOP_PROBLEM_BROKEN_EXIT : HOP_PROBLEM_BROKEN_LINK;
            report_file(lint, problem,
                        leads_on ? _("The exit leads to “%s”, which is missing")
                                 : _("The linked file “%s” is missing"),
                        property->value);
        }
        check_links(lint, property->properties, owner, FALSE);
    }
}

static void check_tilesets(Lint *lint)
{
    HOP_FOREACH (HopTilesetUse, use, lint->map->tilesets) {
        if (use->tileset->is_missing)
            report_file(lint, (HopProblem){HOP_PROBLEM_MISSING_ART},
                        _("The tileset “%s” is missing or cannot be read"), use->tileset->source);
        check_image(lint, use->tileset->image, 0);
        HOP_FOREACH (HopTile, tile, use->tileset->tiles) {
            check_image(lint, tile->image, 0);
            if (hop_tile_role(lint->map, tile) == HOP_ROLE_EXIT)
                check_links(lint, tile->properties, (HopProblem){0}, TRUE);
        }
    }
}

/* A tile whose whole tileset or sheet is missing has been reported with that. */
static gboolean lacks_art(const HopMap *map, HopCell cell)
{
    HopTileRef ref;
    HopTileArt art;
    if (!hop_map_resolve(map, cell, &ref))
        return HOP_CELL_GID(cell) != 0;
    gboolean unmeasured = ref.tileset->image && !ref.tileset->tile_count;
    return !ref.tileset->is_missing && !unmeasured &&
           !hop_tileset_get_art(ref.tileset, ref.id, &art);
}

/* `fine` remembers the tiles that have passed, by their lowest bits. */
static gboolean check_cells(Lint *lint, const HopPlacedLayer *placed, const HopLayer *sound)
{
    HopCell fine[1024] = {0};
    HopCoord first = {0};
    guint count = 0;
    for (HopChunkIter at = {placed->layer->cells}; hop_chunk_iter_next(&at);) {
        if (sound && hop_cells_get_chunk(sound->cells, at.column, at.row) == at.chunk)
            continue;
        for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
            HopCell gid = HOP_CELL_GID(at.chunk->cells[i]), *slot = &fine[gid % G_N_ELEMENTS(fine)];
            if (*slot == gid)
                continue;
            if (!lacks_art(lint->map, gid))
                *slot = gid;
            else if (!count++)
                first = (HopCoord){at.column * HOP_CHUNK_SIDE + i % HOP_CHUNK_SIDE,
                                   at.row * HOP_CHUNK_SIDE + i / HOP_CHUNK_SIDE};
        }
    }
    if (!count)
        return TRUE;
    HopArea place = hop_grid_bounds(lint->map, (HopRect){first.x, first.y, 1, 1});
    HopProblem problem = hop_problem_at(HOP_PROBLEM_TILE_OUTSIDE_SHEET,
                                        hop_area_move(place, placed->offset.x, placed->offset.y));
    problem.layer_id = placed->layer->id;
    hop_problems_add(lint->problems, problem,
                     ngettext("%u tile on “%s” is outside its sheet",
                              "%u tiles on “%s” are outside their sheets", count),
                     count, placed->layer->name);
    return FALSE;
}

static void check_objects(Lint *lint, const HopPlacedLayer *placed)
{
    const HopMap *map = lint->map;
    HopArea bounds = map->infinite ? (HopArea){0} : hop_grid_map_bounds(map);
    gboolean fixed = placed->parallax.x == 1 && placed->parallax.y == 1;
    HOP_FOREACH (HopObject, object, placed->layer->objects) {
        HopProblem problem = {
            .has_place = TRUE,
            .place =
                hop_area_move(hop_object_bounds(map, object), placed->offset.x, placed->offset.y),
            .layer_id = placed->layer->id,
            .object_id = object->id,
        };
        if (object->properties)
            check_links(lint, object->properties, problem,
                        hop_role_on_layer(hop_layer_role(map, placed->layer),
                                          hop_object_role(map, object)) == HOP_ROLE_EXIT);
        problem.kind = HOP_PROBLEM_BROKEN_LINK;
        if (*object->template_path && !object->base)
            report_file(lint, problem, _("The template “%s” is missing or cannot be read"),
                        object->template_path);
        problem.kind = HOP_PROBLEM_TILE_OUTSIDE_SHEET;
        if (object->cell && lacks_art(map, object->cell))
            hop_problems_add(lint->problems, problem,
                             _("The tile of object %d is outside its sheet"), object->id);
        problem.kind = HOP_PROBLEM_OBJECT_OUTSIDE_MAP;
        if (!map->infinite && fixed && !hop_area_touches(problem.place, bounds))
            hop_problems_add(lint->problems, problem, _("Object %d is outside the map"),
                             object->id);
    }
}

gboolean hop_lint_map(const HopMap *map, const HopMap *sound, GArray *problems)
{
    g_autoptr(GHashTable) absent = g_hash_table_new(g_str_hash, g_str_equal);
    Lint lint = {map, problems, NULL, absent};
    if (sound && sound->tilesets != map->tilesets)
        sound = NULL;
    gboolean is_sound = TRUE;
    check_tilesets(&lint);
    check_links(&lint, map->properties, (HopProblem){0}, FALSE);
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *layer = placed->layer;
        check_image(&lint, layer->image, layer->id);
        check_links(&lint, layer->properties, (HopProblem){.layer_id = layer->id},
                    hop_layer_role(map, layer) == HOP_ROLE_EXIT);
        is_sound &= check_cells(&lint, placed, sound ? hop_map_find_layer(sound, layer->id) : NULL);
        if (layer->objects)
            check_objects(&lint, placed);
    }
    g_clear_pointer(&lint.object_ids, g_hash_table_unref);
    return is_sound;
}

static void check_start(const HopWorld *world, const HopThing *start, GArray *problems)
{
    HopBox body = hop_place_body(world, start->box);
    /* A start that is only a little way into the ground is set on it, as was meant. */
    HopBox heart = hop_box_grow(body, -hop_min(body.w, body.h) / 3);
    if (hop_scene_first(&(HopScene){world}, heart, HOP_ROLES_WALL, NULL))
        hop_problems_add(problems,
                         hop_problem_at(HOP_PROBLEM_START_IN_WALL, hop_area_from_box(body)),
                         _("The start is inside a wall"));
}

void hop_lint_stage(const HopStage *stage, GArray *problems)
{
    const HopWorld *world = stage->world;
    const HopSettings *settings = &world->level.settings;
    if (settings->mode == HOP_MODE_CAMERA)
        return;
    const HopThing *start = NULL;
    for (int i = 0; !start && i < world->level.n_things; i++)
        if (world->level.things[i].role == HOP_ROLE_START)
            start = &world->level.things[i];
    HopBox body = {world->start.x, world->start.y, settings->body_width, settings->body_height};
    if (start)
        check_start(world, start, problems);
    else
        hop_problems_add(problems, hop_problem_at(HOP_PROBLEM_NO_START, hop_area_from_box(body)),
                         _("There is no start, so play begins at the left edge"));
    if (!(world->roles & HOP_ROLES_FINISH))
        hop_problems_add(problems, (HopProblem){HOP_PROBLEM_NO_GOAL},
                         _("There is no goal or exit"));
}
