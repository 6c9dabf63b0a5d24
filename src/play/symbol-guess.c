#include "play/symbol-guess.h"

#include "model/roles.h"

/* Of a larger grid, only so many columns and rows from its bottom left are looked at. */
#define MAX_SIDE 512

/* What a symbol often means, unless it is so common that it has to be ground. */
static const struct {
    HopRole role;
    const char *symbols;
    guint most;
} symbol_meanings[] = {
    {HOP_ROLE_NONE, " ._0", G_MAXUINT},
    {HOP_ROLE_SOLID, "#", G_MAXUINT},
    {HOP_ROLE_START, "Pp@Ss", 1},
    {HOP_ROLE_GOAL, "GgEFf>!", 2},
    {HOP_ROLE_HAZARD, "^", G_MAXUINT},
    {HOP_ROLE_COIN, "o$*Cc", G_MAXUINT},
    {HOP_ROLE_LADDER, "H", G_MAXUINT},
    {HOP_ROLE_ONE_WAY, "-=", G_MAXUINT},
    {HOP_ROLE_WATER, "~", G_MAXUINT},
    {HOP_ROLE_ENEMY, "MmEe", 64},
    {HOP_ROLE_KEY, "Kk", 4},
    {HOP_ROLE_DOOR, "Dd", 8},
};

/* Where a symbol's cells lie, each as a count of them. */
typedef struct Habits {
    HopSurveyEntry *entry;
    gboolean is_open; /* nothing else says what it is */
    guint cells, resting, bearing, alone, exposed, at_edge;
    int x;                      /* of the last one */
    const struct Habits *cover; /* what mostly lies on it, if anything does; NULL is air */
    guint tops, lead;           /* cells under something else, and the cover's lead among them */
} Habits;

typedef struct {
    const HopCells *cells;
    GHashTable *by_cell; /* Habits, of all but air */
} Grid;

static Habits *habits_at(const Grid *grid, int x, int y)
{
    return g_hash_table_lookup(grid->by_cell,
                               GUINT_TO_POINTER(HOP_CELL_GID(hop_cells_get(grid->cells, x, y))));
}

static void observe(const Grid *grid, const HopMap *map)
{
    for (int y = MAX(map->height - MAX_SIDE, 0); y < map->height; y++) {
        for (int x = 0; x < MIN(map->width, MAX_SIDE); x++) {
            Habits *habits = habits_at(grid, x, y);
            if (!habits)
                continue;
            const Habits *above = habits_at(grid, x, y - 1);
            int sides = (x > 0 && !habits_at(grid, x - 1, y)) +
                        (x + 1 < map->width && !habits_at(grid, x + 1, y));
            habits->cells++;
            habits->x = x;
            habits->at_edge += x == 0;
            habits->resting += habits_at(grid, x, y + 1) != NULL;
            habits->bearing += above != NULL;
            habits->alone += sides == 2;
            habits->exposed += sides > 0;
            if (above != habits) {
                habits->cover = habits->lead ? habits->cover : above;
                habits->lead += habits->cover == above ? 1 : -1;
                habits->tops++;
            }
        }
    }
}

/* It stands on the ground, often by itself, and little stands on it. */
static gboolean is_prop(const Habits *habits)
{
    return habits->cells && habits->resting * 3 >= habits->cells * 2 &&
           habits->bearing * 4 < habits->cells &&
           (habits->alone * 5 >= habits->cells || habits->cells == 1);
}

/* It lies under a surface that has banks on both sides and nothing on it. */
static gboolean is_deep_water(const Habits *habits)
{
    const Habits *surface = habits->lead * 3 >= habits->tops * 2 ? habits->cover : NULL;
    return surface && surface->is_open && surface->bearing * 10 <= surface->cells &&
           surface->exposed * 10 <= surface->cells && habits->exposed * 10 <= habits->cells &&
           !surface->at_edge && surface->cells <= habits->cells;
}

/* Of the props that come only once, the first is the player and the last is where they go. */
static void guess_ends(const HopMap *map, const Habits *all, guint count)
{
    const Habits *first = NULL, *last = NULL;
    gboolean has_start = FALSE, has_goal = FALSE;
    for (const Habits *habits = all; habits < all + count; habits++) {
        has_start |= habits->entry->guess == HOP_ROLE_START;
        has_goal |= habits->entry->guess == HOP_ROLE_GOAL;
        if (!habits->is_open || !is_prop(habits) || habits->entry->count != 1)
            continue;
        first = !first || habits->x < first->x ? habits : first;
        last = !last || habits->x > last->x ? habits : last;
    }
    if (first && !has_start && first->x < map->width / 4)
        first->entry->guess = HOP_ROLE_START;
    if (last && !has_goal && last->x > map->width * 3 / 4)
        last->entry->guess = HOP_ROLE_GOAL;
}

static HopRole guess_by_custom(const HopSurveyEntry *entry, gboolean has_empty_cells)
{
    /* Where -1 is the empty cell, 0 is a tile like any other. */
    if (g_str_equal(entry->name, "0") && has_empty_cells)
        return HOP_ROLE_UNSET;
    for (gsize i = 0; strlen(entry->name) == 1 && i < G_N_ELEMENTS(symbol_meanings); i++)
        if (strchr(symbol_meanings[i].symbols, *entry->name) &&
            entry->count <= symbol_meanings[i].most)
            return symbol_meanings[i].role;
    return g_str_equal(entry->name, "-1") ? HOP_ROLE_NONE : HOP_ROLE_UNSET;
}

/* Where no cell is empty and custom names no air, the commonest symbol is the air or the floor. */
static void guess_by_symbol(const HopMap *map, GArray *entries)
{
    guint total = 0;
    HOP_FOREACH_ENTRY (entry, entries)
        total += entry->kind == HOP_RULE_SYMBOL ? entry->count : 0;
    gboolean has_empty_cells = total < (guint)map->width * map->height, has_air = has_empty_cells;
    HopSurveyEntry *commonest = NULL;
    HOP_FOREACH_ENTRY (entry, entries) {
        if (entry->kind != HOP_RULE_SYMBOL)
            continue;
        if (entry->guess == HOP_ROLE_UNSET)
            entry->guess = guess_by_custom(entry, has_empty_cells);
        has_air |= entry->guess == HOP_ROLE_NONE;
        commonest = !commonest || entry->count > commonest->count ? entry : commonest;
    }
    if (!has_air && commonest && commonest->guess == HOP_ROLE_UNSET)
        commonest->guess = HOP_ROLE_NONE;
}

void hop_guess_symbols(const HopMap *map, GArray *entries)
{
    guess_by_symbol(map, entries);
    g_autofree Habits *all = g_new0(Habits, entries->len + 1);
    g_autoptr(GHashTable) by_cell = g_hash_table_new(NULL, NULL);
    guint count = 0;
    HOP_FOREACH_ENTRY (entry, entries) {
        if (entry->kind != HOP_RULE_SYMBOL || entry->guess == HOP_ROLE_NONE)
            continue;
        all[count] = (Habits){entry, entry->guess == HOP_ROLE_UNSET};
        g_hash_table_insert(by_cell, GUINT_TO_POINTER(entry->cell), &all[count++]);
    }
    const HopLayer *layer = hop_list_get(map->layers, 0);
    if (count && layer)
        observe(&(Grid){layer->cells, by_cell}, map);
    for (const Habits *habits = all; habits < all + count; habits++)
        if (habits->is_open)
            habits->entry->guess = is_prop(habits) ? HOP_ROLE_NONE : HOP_ROLE_SOLID;
    for (const Habits *habits = all; habits < all + count; habits++)
        if (habits->is_open && is_deep_water(habits))
            habits->entry->guess = habits->cover->entry->guess = HOP_ROLE_WATER;
    guess_ends(map, all, count);
}
