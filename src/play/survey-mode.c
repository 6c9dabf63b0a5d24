/* Whether a map made elsewhere is seen from the side or from above. */
#include "engine/near.h"
#include "play/settings.h"
#include "play/stage.h"
#include "play/survey.h"

#define MAX_SAMPLES 256 /* along each side */

/* Fills in the open samples that are joined to one, and counts them. */
static int flood(guint8 *solid, int columns, int rows, int from)
{
    g_autofree int *queue = g_new(int, (gsize)columns *rows);
    int count = 0;
    solid[queue[count++] = from] = TRUE;
    for (int next = 0; next < count; next++) {
        int at = queue[next], x = at % columns;
        const int around[] = {x ? at - 1 : -1, x + 1 < columns ? at + 1 : -1, at - columns,
                              at + columns};
        for (int i = 0; i < 4; i++)
            if (around[i] >= 0 && around[i] < columns * rows && !solid[around[i]])
                solid[queue[count++] = around[i]] = TRUE;
    }
    return count;
}

/* A floor, its weight at the bottom, and one open sky: a wall from top to bottom is a river. */
static gboolean is_seen_from_the_side(const HopWorld *world)
{
    HopBox bounds = world->level.bounds;
    int columns = (int)hop_clamp(bounds.w / world->cell.x, 1, MAX_SAMPLES);
    int rows = (int)hop_clamp(bounds.h / world->cell.y, 1, MAX_SAMPLES);
    g_autofree guint8 *solid = g_malloc((gsize)columns * rows);
    int halves[2] = {0}, roof = 0, floor = 0, sky = 0;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            HopBox box = {bounds.x + bounds.w / columns * x, bounds.y + bounds.h / rows * y,
                          world->cell.x, world->cell.y};
            gboolean hit = hop_scene_first(&(HopScene){world}, box, HOP_ROLES_WALL, NULL);
            solid[y * columns + x] = hit;
            halves[2 * y / rows] += hit;
            roof += hit && y == 0;
            floor += hit && y == rows - 1;
        }
    }
    for (int x = 0; x < columns; x++) {
        int joined = solid[x] ? 0 : flood(solid, columns, rows, x);
        sky = MAX(sky, joined);
    }
    int open = columns * rows - halves[0] - halves[1];
    return 2 * halves[1] > 3 * halves[0] && 3 * floor > columns && 2 * roof < columns &&
           5 * sky > 3 * open;
}

HopMode hop_survey_guess_mode(const HopMap *map, const GArray *entries)
{
    if (hop_map_get_setting(map, "mode"))
        return hop_map_get_mode(map);
    g_autoptr(HopMap) guessed = hop_ref(map);
    hop_survey_apply(hop_edit(&guessed), entries);
    g_autoptr(HopStage) stage = hop_stage_new(guessed, NULL, NULL);
    if (!stage)
        return map->orientation == HOP_ORTHOGONAL ? HOP_MODE_PLATFORMER : HOP_MODE_CAMERA;
    gboolean has_things_to_climb = stage->world->roles & HOP_ROLES_FLOOR & ~HOP_ROLES_WALL;
    return has_things_to_climb || is_seen_from_the_side(stage->world) ? HOP_MODE_PLATFORMER
                                                                      : HOP_MODE_TOP_DOWN;
}

void hop_survey_apply_mode(HopMap *map, HopMode mode)
{
    const HopSetting *setting = hop_setting_find("mode");
    /* Other levels go by the project's mode, and a grid can have its own with its file unchanged.
     */
    const HopTilesetUse *first = hop_list_get(map->tilesets, 0);
    const HopTile *tile = first ? hop_list_get(first->tileset->tiles, 0) : NULL;
    gboolean is_own = hop_properties_find(map->properties, "mode") ||
                      (tile && *tile->symbol && hop_map_get_setting(map, "mode"));
    if (!hop_map_get_setting(map, "mode") || hop_map_get_mode(map) != mode)
        hop_map_set_setting(map, setting, setting->choices[mode], !is_own);
}
