#include "play/survey.h"

#include "model/roles.h"
#include "play/symbol-guess.h"

/* The first row with one of a name's words counts. A word may have an s after it. */
static const struct {
    HopRole role;
    const char *words;
} vocabulary[] = {
    {HOP_ROLE_NONE, "bg fg background foreground back front decor decoration deco detail sky cloud "
                    "shadow overlay fringe over parallax data text"},
    {HOP_ROLE_HAZARD, "hazard spike saw lava death deadly kill danger trap bomb acid damage touch"},
    {HOP_ROLE_ENEMY, "enemy enemies monster mob slime fly flies bat tooth shell crab zombie ghost "
                     "skeleton goblin spider snake"},
    {HOP_ROLE_CHECKPOINT, "checkpoint"},
    {HOP_ROLE_START, "player start spawn hero"},
    {HOP_ROLE_GOAL, "goal flag finish end trigger"},
    {HOP_ROLE_EXIT, "exit portal warp"},
    {HOP_ROLE_COIN, "coin gem gold silver diamond star item pickup collectible treasure potion "
                    "skull"},
    {HOP_ROLE_KEY, "key"},
    {HOP_ROLE_DOOR, "door gate lock"},
    {HOP_ROLE_LADDER, "ladder vine rope"},
    {HOP_ROLE_WATER, "water"},
    {HOP_ROLE_SPRING, "spring trampoline bouncer"},
    {HOP_ROLE_PLATFORM, "platform lift elevator helicopter boat"},
    {HOP_ROLE_ONE_WAY, "oneway way semisolid ledge"},
    {HOP_ROLE_SOLID, "solid collision collider wall terrain block obstacle crate barrel"},
    {HOP_ROLE_CANNON, "cannon turret"},
    {HOP_ROLE_BALL, "ball"},
    {HOP_ROLE_TARGET, "target"},
};

/* Whether a word stands in a list of them, as it is or without a final s. */
static gboolean is_listed(const char *word, gsize length, const char *list)
{
    for (const char *at = list; *at;) {
        gsize listed = strcspn(at, " ");
        gboolean fits =
            listed == length || (listed + 1 == length && g_ascii_tolower(word[listed]) == 's');
        if (fits && g_ascii_strncasecmp(at, word, listed) == 0)
            return TRUE;
        at += listed + (at[listed] == ' ');
    }
    return FALSE;
}

/* The words of "mainPlayer_2" are "main" and "Player". */
static gboolean has_word(const char *name, const char *list)
{
    for (const char *word = name, *end; *word; word = end) {
        for (end = word + 1; g_ascii_isalpha(*word) && g_ascii_isalpha(*end); end++)
            if (g_ascii_isupper(*end) && g_ascii_islower(end[-1]))
                break;
        if (g_ascii_isalpha(*word) && is_listed(word, end - word, list))
            return TRUE;
    }
    return FALSE;
}

static HopRole guess_by_name(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(vocabulary); i++)
        if (has_word(name, vocabulary[i].words))
            return vocabulary[i].role;
    return HOP_ROLE_UNSET;
}

typedef struct {
    const HopMap *map;
    GArray *entries;
    GHashTable *places[HOP_RULE_SYMBOL + 1]; /* by name: the index of its entry, plus one */
} Survey;

static HopSurveyEntry *count(Survey *survey, HopRuleKind kind, const char *name, guint number,
                             HopCell cell, HopRole role)
{
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(survey->places[kind], name));
    if (!place) {
        HopSurveyEntry entry = {kind, g_strdup(name), .role = role, .guess = role};
        /* A coin whose tile has a collision shape is solid only for want of a rule. */
        gboolean implied = kind == HOP_RULE_OBJECT && role == HOP_ROLE_SOLID &&
                           !hop_project_find_rule(survey->map->project, kind, name);
        if (kind != HOP_RULE_SYMBOL &&
            (role == HOP_ROLE_UNSET || (implied && guess_by_name(name) != HOP_ROLE_UNSET)))
            entry.guess = guess_by_name(name);
        g_array_append_val(survey->entries, entry);
        place = survey->entries->len;
        g_hash_table_insert(survey->places[kind], entry.name, GUINT_TO_POINTER(place));
    }
    HopSurveyEntry *entry = &g_array_index(survey->entries, HopSurveyEntry, place - 1);
    entry->count += number;
    entry->cell = entry->cell ? entry->cell : HOP_CELL_GID(cell);
    return entry;
}

static gboolean states_role(const HopList *properties)
{
    return hop_properties_get_role(properties) != HOP_ROLE_UNSET;
}

static void count_tiles(Survey *survey, const HopLayer *layer)
{
    const HopMap *map = survey->map;
    guint limit = MAX(hop_map_gid_limit(map), 1), commonest = limit, total = 0;
    gboolean has_own_roles = FALSE;
    guint *counts = g_new0(guint, limit + 1);
    for (HopChunkIter at = {layer->cells}; hop_chunk_iter_next(&at);)
        for (int i = 0; i < HOP_CHUNK_CELLS; i++)
            counts[MIN(HOP_CELL_GID(at.chunk->cells[i]), limit)]++;
    for (guint gid = 1; gid <= limit; gid++) {
        const HopTile *tile = counts[gid] ? hop_map_find_tile(map, gid) : NULL;
        if (tile && *tile->symbol) {
            count(survey, HOP_RULE_SYMBOL, tile->symbol, counts[gid], gid, hop_tile_role(map, tile))
                ->is_stated = states_role(tile->properties);
        } else {
            total += counts[gid];
            has_own_roles |= tile && states_role(tile->properties);
        }
        commonest = counts[gid] > counts[commonest] ? gid : commonest;
    }
    g_free(counts);
    if (!total)
        return;
    HopSurveyEntry *entry =
        count(survey, HOP_RULE_LAYER, layer->name, total, commonest, hop_layer_role(map, layer));
    entry->is_stated = states_role(layer->properties);
    entry->has_own_roles = has_own_roles;
    if (has_own_roles) /* which a guess from its name would override */
        entry->guess = entry->role;
}

static void count_objects(Survey *survey, const HopLayer *layer)
{
    const HopMap *map = survey->map;
    const HopObject *first = hop_list_get(layer->objects, 0);
    HopSurveyEntry *entry = count(survey, HOP_RULE_LAYER, layer->name, layer->objects->length,
                                  first->cell, hop_layer_role(map, layer));
    entry->of_objects = TRUE;
    entry->is_stated = states_role(layer->properties);
    /* There is one start, so a layer that is named for it says nothing of all else on it. */
    if (entry->guess == HOP_ROLE_START && entry->count > 1)
        entry->guess = entry->role;
    gboolean is_scenery = entry->guess == HOP_ROLE_NONE;
    HOP_FOREACH (HopObject, object, layer->objects) {
        const char *name = *object->name ? object->name : hop_object_get_type(map, object);
        if (!*name || is_scenery)
            continue;
        entry = count(survey, HOP_RULE_OBJECT, name, 1, object->cell, hop_object_role(map, object));
        entry->of_objects = TRUE;
        entry->is_stated =
            (entry->count == 1 || entry->is_stated) && states_role(object->properties);
    }
}

/* How well a tile layer would do as the ground: one that fills the map is a backdrop. */
static guint64 ground_score(const HopMap *map, const HopSurveyEntry *entry)
{
    HopRect area = hop_map_used_area(map);
    if (entry->guess != HOP_ROLE_UNSET && entry->guess != HOP_ROLE_ONE_WAY)
        return 0;
    if (entry->count > (guint64)area.width * area.height * 9 / 10)
        return 0;
    gboolean named = has_word(entry->name, "ground platform floor main level foreground");
    return entry->count + (named ? (guint64)G_MAXUINT : 0);
}

/* A tile layer of platforms is one-way beside solid ground, and the ground itself without. */
static void guess_ground(const HopMap *map, GArray *entries, GHashTable *tile_layers)
{
    gboolean has_solid = FALSE;
    HopSurveyEntry *best = NULL;
    HOP_FOREACH_ENTRY (entry, entries) {
        has_solid |= entry->has_own_roles ||
                     (entry->guess == HOP_ROLE_SOLID && entry->kind != HOP_RULE_OBJECT);
        if (entry->kind != HOP_RULE_LAYER || entry->role != HOP_ROLE_UNSET ||
            entry->has_own_roles ||
            !(g_hash_table_contains(tile_layers, entry->name) || has_word(entry->name, "ground")))
            continue;
        entry->guess = entry->guess == HOP_ROLE_PLATFORM ? HOP_ROLE_ONE_WAY : entry->guess;
        if (ground_score(map, entry) > (best ? ground_score(map, best) : 0))
            best = entry;
    }
    if (!has_solid && best)
        best->guess = HOP_ROLE_SOLID;
}

static void clear_entry(gpointer entry)
{
    g_free(((HopSurveyEntry *)entry)->name);
}

GArray *hop_survey(const HopMap *map)
{
    Survey survey = {map, g_array_sized_new(FALSE, FALSE, sizeof(HopSurveyEntry), 16)};
    g_array_set_clear_func(survey.entries, clear_entry);
    for (gsize i = 0; i < G_N_ELEMENTS(survey.places); i++)
        survey.places[i] = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_FOREACH_LAYER (placed, map)
        if (placed->layer->cells)
            count_tiles(&survey, placed->layer);
    hop_guess_symbols(map, survey.entries);
    g_autoptr(GHashTable) tile_layers = survey.places[HOP_RULE_LAYER];
    survey.places[HOP_RULE_LAYER] = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_FOREACH_LAYER (placed, map)
        if (hop_list_length(placed->layer->objects))
            count_objects(&survey, placed->layer);
    guess_ground(map, survey.entries, tile_layers);
    for (gsize i = 0; i < G_N_ELEMENTS(survey.places); i++)
        g_hash_table_unref(survey.places[i]);
    return survey.entries;
}

static void remove_rule(HopMap *map, HopRuleKind kind, const char *name)
{
    const HopRule *found = hop_project_find_rule(map->project, kind, name);
    HOP_FOREACH (HopRule, rule, map->project->rules) {
        if (rule == found) {
            hop_list_remove(&((HopProject *)hop_edit(&map->project))->rules, rule_index);
            return;
        }
    }
}

void hop_survey_apply(HopMap *map, const GArray *entries)
{
    HOP_FOREACH_ENTRY (entry, entries) {
        if (entry->guess == entry->role)
            continue;
        if (entry->guess == HOP_ROLE_UNSET)
            remove_rule(map, entry->kind, entry->name);
        else
            hop_project_set_rule(hop_edit(&map->project), entry->kind, entry->name, entry->guess);
    }
}
