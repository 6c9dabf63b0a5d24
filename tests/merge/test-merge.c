#include "edit/conflicts.h"
#include "edit/diff.h"
#include "edit/merge.h"
#include "edit/resize.h"
#include "edit/tilesets.h"
#include "formats/level.h"
#include "model/gids.h"
#include "support/files.h"

#define MAP "tilehop 1\nmap size=4x2 tile=16x16\n"
#define TILES "tileset t tile=16x16\n  tile 0 color=#ff0000\n  tile 1 color=#00ff00\n"
#define GROUND "layer Ground\n  key A t 0\n  key B t 1\n  |.B..|\n  |AABA|\n"
#define THINGS "objects Things\n  object 1 type=start x=16 y=0\n  object 2 type=goal x=48 y=0\n"
#define BASE MAP TILES GROUND THINGS

/* The base with each pair of texts replaced. */
static HopMap *edited(const char *const *changes)
{
    g_autoptr(GString) text = g_string_new(BASE);
    for (; changes && *changes; changes += 2)
        g_assert_cmpuint(g_string_replace(text, changes[0], changes[1], 1), ==, 1);
    g_autoptr(GError) error = NULL;
    HopMap *map = hop_level_from_string(text->str, NULL, &error);
    g_assert_no_error(error);
    return map;
}

static void assert_changes(const HopMap *before, const HopMap *after, const char *expected)
{
    g_autoptr(HopDiff) diff = hop_diff_new(before, after);
    g_ptr_array_add(diff->lines, NULL);
    g_autofree char *text = g_strjoinv("\n", (char **)diff->lines->pdata);
    g_assert_cmpstr(text, ==, expected);
}

/* As a level's text, without the choices that a file makes for itself. */
static char *dup_plain_text(const HopMap *map)
{
    g_autoptr(HopMap) plain = hop_node_copy(map);
    hop_replace(&plain->origin, NULL);
    plain->next_layer_id = plain->next_object_id = 1;
    return hop_level_to_string(plain);
}

static void assert_same(const HopMap *map, const HopMap *expected)
{
    g_autofree char *one = dup_plain_text(map), *other = dup_plain_text(expected);
    g_assert_cmpstr(one, ==, other);
}

#define EDITS(...) HOP_CHOICES(__VA_ARGS__)
#define WIDER_LEFT                                                                                 \
    "4x2", "6x2", "|.B..|", "|...B..|", "|AABA|", "|..AABA|", "x=48", "x=80", "x=16", "x=48"
#define CROPPED "4x2", "3x2", "|.B..|", "|.B.|", "|AABA|", "|AAB|"

typedef struct {
    const char *name;
    const char *const *ours, *const *theirs;
    const char *const *merged;    /* when ours is chosen, if there are conflicts */
    const char *const *their_way; /* NULL if there are none */
    guint conflicts;
} Case;

static const Case cases[] = {
    {"one-row", EDITS("|.B..|", "|AB..|"), EDITS("|.B..|", "|...B|"), EDITS("|.B..|", "|A..B|")},
    {"same-edit", EDITS("|.B..|", "|AB..|"), EDITS("|.B..|", "|AB..|"), EDITS("|.B..|", "|AB..|")},
    {"new-tiles",
     EDITS("layer", "  tile 2 color=#111111\nlayer", "  |.B..|", "  key C t 2\n  |CB..|"),
     EDITS("layer", "  tile 2 color=#222222\nlayer", "  |.B..|", "  key C t 2\n  |.B.C|"),
     EDITS("layer", "  tile 2 color=#111111\n  tile 3 color=#222222\nlayer", "  |.B..|",
           "  key C t 2\n  key D t 3\n  |CB.D|")},
    {"new-tilesets",
     EDITS("layer", "tileset u source=/gone/u.tileset\nlayer", "  |.B..|",
           "  key C u 4,1\n  |CB..|"),
     EDITS("layer", "tileset v source=/gone/v.tileset\nlayer", "  |.B..|",
           "  key C v 2,2\n  |.B.C|"),
     EDITS("layer", "tileset u source=/gone/u.tileset\ntileset v source=/gone/v.tileset\nlayer",
           "  |.B..|", "  key C u 4,1\n  key D v 2,2\n  |CB.D|")},
    {"one-missing-tileset",
     EDITS("layer", "tileset u source=/gone/u.tileset\nlayer", "  |.B..|",
           "  key C u 4,1\n  |CB..|"),
     EDITS("layer", "tileset u source=/gone/u.tileset\nlayer", "  |.B..|",
           "  key C u 2,2\n  |.B.C|"),
     EDITS("layer", "tileset u source=/gone/u.tileset\nlayer", "  |.B..|",
           "  key C u 4,1\n  key D u 2,2\n  |CB.D|")},
    {"new-objects", EDITS("x=48 y=0\n", "x=48 y=0\n  object 3 type=coin\n"),
     EDITS("x=48 y=0\n", "x=48 y=0\n    property door 3 type=object\n  object 3 type=door\n"),
     EDITS("x=48 y=0\n", "x=48 y=0\n    property door 4 type=object\n  object 3 type=coin\n  "
                         "object 4 type=door\n")},
    {"new-layers", EDITS(THINGS, THINGS "layer Front\n"),
     EDITS(THINGS, THINGS "objects Signs\n  object 3\n"),
     EDITS(THINGS, THINGS "layer Front\nobjects Signs\n  object 3\n")},
    {"layer-typed-in", EDITS("layer Ground", "layer Sky\nlayer Ground"), EDITS("|.B..|", "|AB..|"),
     EDITS("layer Ground", "layer Sky id=4\nlayer Ground id=1", "|.B..|", "|AB..|")},
    {"renamed-and-painted", EDITS("Ground", "Floor"), EDITS("|.B..|", "|AB..|"),
     EDITS("Ground", "Floor", "|.B..|", "|AB..|")},
    {"fields", EDITS("x=16", "x=20", "16x16\n", "16x16\n  property b 1\n"),
     EDITS("type=start", "type=start name=Bob", "16x16\n", "16x16\n  property a 1\n"),
     EDITS("x=16", "x=20 name=Bob", "16x16\n", "16x16\n  property a 1\n  property b 1\n")},
    {"moved-and-edited", EDITS("  object 2", "objects More\n  object 2"), EDITS("x=48", "x=50"),
     EDITS("  object 2", "objects More\n  object 2", "x=48", "x=50")},
    {"removed", EDITS(GROUND, "", "Things", "Things id=2"),
     EDITS("  object 2 type=goal x=48 y=0\n", ""),
     EDITS(GROUND, "", "Things", "Things id=2", "  object 2 type=goal x=48 y=0\n", "")},
    {"resized", EDITS(WIDER_LEFT), EDITS("|.B..|", "|.B.A|", "x=16 y=0", "x=0 y=8"),
     EDITS(WIDER_LEFT, "|...B..|", "|...B.A|", "x=48 y=0", "x=32 y=8")},
    {"resized-twice", EDITS(WIDER_LEFT), EDITS(CROPPED),
     EDITS(WIDER_LEFT, "6x2", "5x2", "|...B..|", "|...B.|", "|..AABA|", "|..AAB|")},

    {"cells", EDITS("|.B..|", "|AA..|", "|AABA|", "|AAB.|"),
     EDITS("|.B..|", "|B...|", "|AABA|", "|.ABB|"), EDITS("|.B..|", "|AA..|", "|AABA|", "|.AB.|"),
     EDITS("|.B..|", "|B...|", "|AABA|", "|.ABB|"), 2},
    {"object", EDITS("x=16", "x=1"), EDITS("x=16", "x=2 name=Bob"), EDITS("x=16", "x=1 name=Bob"),
     EDITS("x=16", "x=2 name=Bob"), 1},
    {"id-used-again", EDITS("type=goal x=48", "type=coin x=0"), EDITS("goal", "goal name=End"),
     EDITS("type=goal x=48", "type=coin x=0"), EDITS("goal", "goal name=End"), 1},
    {"object-removed", EDITS("  object 2 type=goal x=48 y=0\n", ""), EDITS("x=48", "x=50"),
     EDITS("  object 2 type=goal x=48 y=0\n", ""), EDITS("x=48", "x=50"), 1},
    {"layer", EDITS("Ground", "Floor"), EDITS("Ground", "Soil opacity=0.5"),
     EDITS("Ground", "Floor opacity=0.5"), EDITS("Ground", "Soil opacity=0.5"), 1},
    {"layer-removed", EDITS("x=48", "x=50"), EDITS(THINGS, ""), EDITS("x=48", "x=50"),
     EDITS(THINGS, ""), 1},
    {"new-homes", EDITS("  object 2", "objects More id=3\n  object 2"),
     EDITS("objects Things\n  object 1 type=start x=16 y=0\n",
           "objects Things\n  object 1 type=start x=16 y=0\nobjects Other id=4\n"),
     EDITS("  object 2", "objects More\n  object 2", "x=48 y=0\n", "x=48 y=0\nobjects Other\n"),
     EDITS("  object 2", "objects More\nobjects Other\n  object 2"), 1},
    {"map", EDITS("16x16\n", "16x16 class=a\n  property g 1\n"),
     EDITS("16x16\n", "16x16 class=b\n  property g 2\n"),
     EDITS("16x16\n", "16x16 class=a\n  property g 1\n"),
     EDITS("16x16\n", "16x16 class=b\n  property g 2\n"), 1},
    {"tileset", EDITS("#ff0000", "#111111"), EDITS("#ff0000", "#222222"),
     EDITS("#ff0000", "#111111"), EDITS("#ff0000", "#222222"), 1},
    {"cropped-work", EDITS(CROPPED), EDITS("|.B..|", "|AB.A|"), EDITS(CROPPED, "|.B.|", "|AB.|"),
     EDITS("|.B..|", "|AB.A|"), 1},
};

static void settle(HopMap *map, HopVersion side)
{
    g_autoptr(GArray) conflicts = hop_conflicts_list(map);
    for (guint i = 0; i < conflicts->len; i++)
        hop_conflict_choose(map, &g_array_index(conflicts, HopConflict, i), side);
    g_autoptr(GArray) left = hop_conflicts_list(map);
    g_assert_cmpuint(left->len, ==, 0);
}

static void test_case(gconstpointer data)
{
    const Case *test = data;
    g_autoptr(HopMap) base = edited(NULL), ours = edited(test->ours), theirs = edited(test->theirs);
    g_autoptr(HopMap) merged = hop_merge_maps(base, ours, theirs);
    g_autofree char *saved = hop_level_to_string(merged);
    for (HopVersion side = HOP_OURS; side <= HOP_THEIRS; side++) {
        g_autoptr(HopMap) map = hop_level_from_string(saved, NULL, NULL);
        g_autoptr(GArray) conflicts = hop_conflicts_list(map);
        g_assert_cmpuint(conflicts->len, ==, test->conflicts);
        settle(map, side);
        g_autoptr(HopMap) expected =
            edited(side == HOP_THEIRS && test->conflicts ? test->their_way : test->merged);
        assert_same(map, expected);

        /* With the sides swapped, only new ids and their order may differ. */
        g_autoptr(HopMap) swapped = hop_merge_maps(base, theirs, ours);
        settle(swapped, side == HOP_OURS ? HOP_THEIRS : HOP_OURS);
        if (!g_str_has_prefix(test->name, "new-"))
            assert_changes(swapped, expected, "");
    }
}

static void test_groups_in_each_other(void)
{
    g_autoptr(HopMap) base = edited(EDITS(THINGS, "group A\n  layer C id=4\ngroup B id=3\n"));
    g_autoptr(HopMap) ours = edited(EDITS(THINGS, "group A\n  layer C id=4\n  group B id=3\n"));
    g_autoptr(HopMap) theirs =
        edited(EDITS(THINGS, "group B id=3\n  group A id=2\n    layer C id=4\n"));
    g_autoptr(HopMap) merged = hop_merge_maps(base, ours, theirs);
    settle(merged, HOP_OURS);
    assert_same(merged, ours);
}

/* Each letter is a layer, and brackets after one hold its layers. */
static HopMap *stacked(const char *letters)
{
    g_autoptr(GString) text = g_string_new(MAP);
    for (int depth = 0; *letters; letters++) {
        depth += (*letters == '(') - (*letters == ')');
        if (g_ascii_isalpha(*letters))
            g_string_append_printf(text, "%*sgroup %c id=%d\n", 2 * depth, "", *letters,
                                   *letters - 'A' + 1);
    }
    return hop_level_from_string(text->str, NULL, NULL);
}

static void test_order(void)
{
    static const char *const stacks[][5] = {
        /* base, ours, theirs, merged, and their way if there is a conflict */
        {"ABC", "ABC", "CAB", "CAB"},
        {"ABC", "CAB", "CAB", "CAB"},
        {"ABCD", "BACD", "ABDC", "BADC"},
        {"ABC", "BAC", "BCA", "BCA"},
        {"ABCD", "BAECD", "ABDC", "BAEDC"},
        {"ABC", "BAC", "ACB", "BAC", "ACB"},
        {"ABC", "BAC", "ACDB", "BACD", "ACDB"},
        {"D(ABC)", "D(BAC)", "D(ACB)", "D(BAC)", "D(ACB)"},
        {"ABC", "A(C)B", "AB(C)", "A(C)B", "AB(C)"},
        {"AB", "A(B)", "B(A)", "A(B)", "B(A)"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(stacks); i++) {
        const char *const *stack = stacks[i];
        g_autoptr(HopMap) base = stacked(stack[0]), ours = stacked(stack[1]),
                          theirs = stacked(stack[2]);
        g_autoptr(HopMap) merged = hop_merge_maps(base, ours, theirs);
        g_assert_cmpint(hop_conflicts_are_kept(merged), ==, stack[4] != NULL);
        g_autofree char *saved = hop_level_to_string(merged);
        for (HopVersion side = HOP_OURS; side <= HOP_THEIRS; side++) {
            g_autoptr(HopMap) map = hop_level_from_string(saved, NULL, NULL);
            g_autoptr(HopMap) expected = stacked(stack[3 + (side == HOP_THEIRS && stack[4])]);
            settle(map, side);
            assert_same(map, expected);
        }
    }
}

static void test_missing_sheet_is_found(void)
{
    g_autoptr(HopMap) map = edited(
        EDITS(TILES, "tileset t source=/gone/t.tileset\n", "A t 0", "A t 3,1", "B t 1", "B t 0,2"));
    g_autoptr(HopTileset) sheet = hop_load_tileset("builtin:meadow.tileset", NULL, NULL);
    g_autoptr(HopEditor) editor = hop_editor_new(map);
    hop_editor_replace_tileset(editor, 0, sheet);
    const HopCells *cells = hop_map_find_layer(editor->map, 1)->cells;
    g_assert_cmpuint(hop_cells_get(cells, 0, 1), ==, 1 + sheet->columns + 3);
    g_assert_cmpuint(hop_cells_get(cells, 1, 0), ==, 1 + 2 * sheet->columns);
}

static void test_diff(void)
{
    g_autoptr(HopMap) base = edited(NULL);
    g_autoptr(HopMap) resized = edited(EDITS(WIDER_LEFT, "|...B..|", "|A..A.B|"));
    assert_changes(base, resized,
                   "Map: resized from 4x2 to 6x2 (left +2)\n"
                   "Layer “Ground”: 2 cells painted between 0,0 and 5,0\n"
                   "Layer “Ground”: 1 cell repainted at 3,0");
    g_autoptr(HopMap) changed = edited(
        EDITS("16x16\n", "16x16\n  property mode \"top\\x1bdown\"\n", "#00ff00",
              "#00ff00 type=coin", "Ground", "Floor visible=false", "x=16", "x=24",
              "object 2 type=goal", "object 3 name=Bob", "tileset t", "tileset t firstgid=9"));
    assert_changes(base, changed,
                   "Map: property “mode” added as “top down”\n"
                   "Tileset “t”: tile 1, type changed from “” to “coin”\n"
                   "Layer “Floor”: name changed from “Ground” to “Floor”\n"
                   "Layer “Floor”: visible changed from yes to no\n"
                   "Object 2 “goal”: removed from 48,0\n"
                   "Object 1 “start”: position changed from 16,0 to 24,0\n"
                   "Object 3 “Bob”: added at 48,0");
}

/* Random edits. A side touches only the cells, objects and names of its own parity, so the two
 * sides' edits are disjoint; and each finds its targets in `base`, so it does the same to any map.
 */
typedef struct {
    HopMap *map;
    GRand *rand;
    int parity;
} Editing;

static int roll(Editing *editing, int count)
{
    return g_rand_int_range(editing->rand, 0, count);
}

static void edit_properties(Editing *editing, HopList **properties, int link)
{
    g_autofree char *name = g_strdup_printf("p%d", 2 * roll(editing, 3) + editing->parity);
    g_autofree char *value = g_strdup_printf("%d", link);
    hop_properties_set(properties, name, HOP_PROPERTY_OBJECT, value);
}

static void edit_objects(Editing *editing, const HopLayer *old, HopLayer *layer, HopCell cell)
{
    HopObject *added = hop_list_append(&layer->objects, hop_object_new());
    HOP_SET(added, id, editing->map->next_object_id++);
    HOP_SET(added, x, roll(editing, 99) * 2 + editing->parity);
    HOP_SET(added, cell, cell);
    int link = added->id;
    HOP_FOREACH (HopObject, object, old->objects) {
        int index = hop_layer_find_object(layer, object->id), choice = roll(editing, 4);
        if (object_index % 2 != (guint)editing->parity || !choice)
            continue;
        HopObject *own = hop_list_edit(&layer->objects, index);
        if (choice == 1)
            HOP_SET(own, y, own->y + 4);
        else if (choice == 2)
            edit_properties(editing, &own->properties, link);
        else
            hop_list_remove(&layer->objects, index);
    }
}

static void edit_randomly(const HopMap *base, HopMap *map, guint32 seed, int parity)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed * 2 + parity);
    Editing editing = {map, rand, parity};
    HopTileset *tileset = hop_tileset_new();
    HOP_SET_STRING(tileset, name, parity ? "odd" : "even");
    HOP_SET(tileset, tile_width, 8);
    hop_tileset_edit_tile(tileset, 0)->color = 0xff000000 + parity;
    hop_tileset_measure(tileset);
    HopCell cell = hop_map_cell_of(map, hop_map_add_tileset(map, tileset), 0);
    edit_properties(&editing, &map->properties, 0);
    HOP_FOREACH_LAYER (placed, base) {
        const HopLayer *old = placed->layer;
        HopLayer *layer = hop_map_edit_layer(map, old->id);
        if (roll(&editing, 2) && parity)
            HOP_SET(layer, opacity, 0.3);
        else if (!parity)
            edit_properties(&editing, &layer->properties, 0);
        for (int i = old->kind == HOP_LAYER_TILES ? roll(&editing, 9) : 0; i > 0; i--) {
            int x = roll(&editing, base->width), y = roll(&editing, base->height);
            HopCell paint = roll(&editing, 3) ? cell : 0;
            if ((x + y) % 2 == parity)
                hop_cells_set(&layer->cells, x, y, paint);
        }
        if (old->kind == HOP_LAYER_OBJECTS)
            edit_objects(&editing, old, layer, cell);
    }
    hop_cells_set(&hop_map_add_layer(map, HOP_LAYER_TILES, tileset->name)->cells, 0, 0, cell);
}

static int count_cells(const HopMap *map)
{
    int counts[HOP_N_CHANGE_KINDS] = {0};
    HOP_FOREACH_LAYER (placed, map) {
        HopCells *masks[HOP_N_CHANGE_KINDS] = {0};
        hop_cells_compare(NULL, placed->layer->cells, masks, counts);
        hop_unref(masks[HOP_ADDED]);
    }
    return counts[HOP_ADDED];
}

static void test_disjoint_edits(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    int resized = 0;
    for (guint32 seed = 0; seed < (g_test_thorough() ? 3000 : 200); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(HopMap) base = hop_random_map(seed, folder, HOP_RANDOM_LINKS);
        g_autoptr(HopMap) ours = hop_node_copy(base), theirs = hop_node_copy(base);
        edit_randomly(base, ours, seed, 0);
        edit_randomly(base, theirs, seed, 1);
        g_autoptr(HopMap) both = hop_node_copy(ours);
        edit_randomly(base, both, seed, 1);
        if (!base->infinite && count_cells(base) > 10) { /* enough to tell where it went */
            HopRect area = {-(int)(seed % 5), -(int)(seed % 3), base->width + 6, base->height + 2};
            hop_map_reframe(seed % 2 ? ours : theirs, area);
            hop_map_reframe(both, area);
            resized++;
        }
        g_autoptr(HopMap) merged = hop_merge_maps(base, ours, theirs);
        assert_changes(both, merged, "");
        assert_same(merged, both);
    }
    g_assert_cmpint(resized, >, 20);
}

/* Maps that have nothing to do with each other conflict in every way at once. */
static void test_strangers(void)
{
    g_autoptr(HopScratch) folder = hop_scratch_new();
    for (guint32 seed = 0; seed < (g_test_thorough() ? 1000 : 60); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(HopMap) base = hop_random_map(seed, folder, HOP_RANDOM_ALL);
        g_autoptr(HopMap) ours = hop_random_map(seed + 1, folder, HOP_RANDOM_ALL);
        g_autoptr(HopMap) theirs = hop_random_map(seed + 2, folder, HOP_RANDOM_ALL);
        g_autoptr(HopDiff) diff = hop_diff_new(base, ours);
        g_assert_cmpuint(diff->lines->len, >, 0);
        assert_changes(base, base, "");
        g_autoptr(HopMap) merged = hop_merge_maps(base, ours, theirs);
        g_autofree char *text = hop_level_to_string(merged);
        g_autoptr(GError) error = NULL;
        g_autoptr(HopMap) read = hop_level_from_string(text, NULL, &error);
        g_assert_no_error(error);
        settle(read, HOP_OURS + seed % 2);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/merge/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/merge/groups-in-each-other", test_groups_in_each_other);
    g_test_add_func("/merge/missing-sheet-is-found", test_missing_sheet_is_found);
    g_test_add_func("/merge/diff", test_diff);
    g_test_add_func("/merge/disjoint-edits", test_disjoint_edits);
    g_test_add_func("/merge/strangers", test_strangers);
    g_test_add_func("/merge/order", test_order);
    return g_test_run();
}
