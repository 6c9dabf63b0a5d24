/* Thousands of random edits of every kind, on every kind of grid. */
#include "../edit/fixture.h"
#include "edit/generate.h"
#include "edit/terrain-setup.h"
#include "edit/tile-setup.h"
#include "formats/level.h"
#include "model/roles.h"
#include "render/squares.h"

#define EDITS 600
#define VIEW 256

static GRand *random_source;

static int roll(int count)
{
    return g_rand_int_range(random_source, 0, count);
}

static HopPoint any_point(HopEditor *editor)
{
    g_autoptr(HopOverlay) overlay = hop_overlay_of_selection(editor);
    if (overlay->handles->len && roll(2))
        return g_array_index(overlay->handles, HopHandle, roll((int)overlay->handles->len)).at;
    HopPoint at = hop_grid_centre(editor->map, roll(editor->map->width + 4) - 2,
                                  roll(editor->map->height + 4) - 2);
    return (HopPoint){at.x + roll(15) - 7, at.y + roll(15) - 7};
}

static int any_layer(const HopEditor *editor)
{
    g_autoptr(GArray) all = hop_map_flatten(editor->map);
    return all->len ? g_array_index(all, HopPlacedLayer, roll((int)all->len)).layer->id : 0;
}

static HopCell any_cell(const HopEditor *editor)
{
    int index = roll((int)hop_list_length(editor->map->tilesets));
    return hop_map_cell_of(editor->map, index,
                           roll(hop_tileset_span(hop_map_get_tileset(editor->map, index))));
}

/* Now and then a drag is left open, for the next command to end. */
static void use_tool(HopEditor *editor)
{
    if (roll(3))
        hop_editor_set_tool(editor, roll(HOP_TOOL_RESIZE + !roll(4)));
    for (int clicks = 1 + roll(3); clicks > 0; clicks--) {
        HopModifiers modifiers = roll(4) ? 0 : roll(32);
        HopPoint at = any_point(editor);
        hop_tool_move(editor, at, modifiers);
        hop_overlay_free(hop_overlay_of_pointer(editor));
        hop_tool_press(editor, at, modifiers);
        for (int moves = roll(3); moves > 0; moves--) {
            hop_tool_move(editor, at = any_point(editor), modifiers);
            hop_overlay_free(hop_overlay_of_pointer(editor));
        }
        if (roll(12))
            hop_tool_release(editor, at, modifiers);
    }
}

static void change_brush(HopEditor *editor)
{
    HopCell cells[] = {any_cell(editor), any_cell(editor), any_cell(editor), any_cell(editor)};
    g_autoptr(HopMap) piece = hop_piece_of_cells(editor->map, cells, 1 + roll(2), 1 + roll(2));
    if (roll(2))
        hop_editor_set_stamp(editor, piece);
    else
        hop_editor_set_terrain(editor, (HopTerrain){roll(3), roll(2), 1 + roll(2) * roll(3)});
    hop_editor_set_options(editor,
                           (HopToolOptions){1 + roll(3), !roll(4), !roll(5), !roll(5), roll(2),
                                            roll(2), !roll(4), !roll(3), roll(2), roll(4)});
}

/* The clipboard goes through its text. */
static void use_clipboard(HopEditor *editor)
{
    g_autoptr(HopMap) piece = roll(2) ? hop_editor_cut(editor) : hop_editor_copy(editor);
    if (!piece)
        return;
    g_autofree char *text = hop_level_to_string(piece);
    g_autoptr(GError) error = NULL;
    g_autoptr(HopMap) read = hop_level_from_string(text, NULL, &error);
    g_assert_no_error(error);
    int tilesets = (int)hop_list_length(editor->map->tilesets);
    hop_editor_paste(editor, read);
    click(editor, roll(20), roll(12), 0);
    g_assert_cmpint(hop_list_length(editor->map->tilesets), ==, tilesets);
}

static void use_selection(HopEditor *editor)
{
    static void (*const commands[])(HopEditor *) = {
        hop_editor_select_all,  hop_editor_select_none,
        hop_editor_select_none, hop_editor_invert_selection,
        hop_editor_delete,      hop_editor_duplicate_objects,
        use_clipboard,          use_clipboard,
        hop_editor_undo,        hop_editor_redo};
    switch (roll(12)) {
    case 0:
        hop_editor_turn(editor, roll(4));
        break;
    case 1:
        hop_tool_nudge(editor, roll(3) - 1, roll(3) - 1, roll(2));
        break;
    case 2:
        hop_editor_restack_objects(editor, roll(4));
        break;
    case 3:
        hop_editor_move_objects_to_layer(editor, any_layer(editor));
        break;
    case 4:
        hop_tool_cancel(editor);
        break;
    case 5:
        roll(2) ? hop_editor_store_stamp(editor, 0) : hop_editor_recall_stamp(editor, 0);
        break;
    default:
        commands[roll(G_N_ELEMENTS(commands))](editor);
    }
}

static void change_look(HopEditor *editor)
{
    HopMap *map = hop_editor_begin(editor);
    HopLayer *layer = hop_map_edit_layer(map, any_layer(editor));
    if (layer) {
        layer->visible = roll(6) > 0;
        layer->locked = !roll(8);
        layer->opacity = roll(2) ? 1 : 0.5;
        layer->offset_x = roll(3) ? 0 : roll(40) - 20;
    }
    hop_editor_commit(editor, "Look", roll(2) ? "look" : NULL);
}

static void change_layers(HopEditor *editor)
{
    hop_tool_confirm(editor);
    int id = any_layer(editor);
    switch (roll(9)) {
    case 0:
        hop_editor_add_layer(editor, roll(HOP_N_LAYER_KINDS), NULL);
        break;
    case 1:
        hop_editor_add_layer(editor, roll(2), NULL);
        break;
    case 2:
        hop_editor_duplicate_layer(editor, id);
        break;
    case 3:
        hop_editor_remove_layer(editor, id);
        break;
    case 4:
        hop_editor_merge_down(editor, id);
        break;
    case 5:
        hop_editor_move_layer(editor, id, roll(2) * any_layer(editor), roll(4));
        break;
    case 6:
        hop_editor_raise_layer(editor, id, 2 * roll(2) - 1);
        break;
    case 7:
        hop_editor_step_layer(editor, 2 * roll(2) - 1);
        break;
    default:
        change_look(editor);
    }
}

static void change_map(HopEditor *editor)
{
    g_autoptr(HopTileset) village = hop_load_tileset("builtin:village.tileset", NULL, NULL);
    int index = roll((int)hop_list_length(editor->map->tilesets));
    const HopTileset *tileset = hop_map_get_tileset(editor->map, index);
    switch (roll(11)) {
    case 0:
        hop_editor_resize(editor, hop_map_anchored_area(editor->map, 10 + roll(40), 8 + roll(30),
                                                        roll(3), roll(3)));
        break;
    case 1:
        hop_editor_crop(editor);
        break;
    case 2:
        hop_editor_set_infinite(editor, !editor->map->infinite);
        break;
    case 3:
        hop_editor_add_tileset(editor, village);
        break;
    case 4:
        index ? hop_editor_remove_tileset(editor, index) : hop_editor_save_stamp(editor, "kept");
        break;
    case 5:
        hop_editor_add_tile(editor, -1, NULL, 0xff000000 | roll(0xffffff));
        break;
    case 6:
        hop_editor_set_tile_roles(editor, (HopCell[]){any_cell(editor)}, 1,
                                  roll(HOP_ROLE_UNSET + 1));
        break;
    case 7:
        hop_editor_add_terrain(editor, index, (HopRect){0, 0, 3, 3}, HOP_LAYOUT_3X3, NULL, "Rock");
        break;
    case 8:
        if (tileset->image && !*tileset->source)
            hop_editor_recut_tileset(editor, index, NULL, (HopCut){16, 16, roll(2), roll(2)});
        break;
    default:
        hop_editor_preview_generator(
            editor, (HopGenerator){roll(2), roll(99), 0.4, roll(2), roll(2), roll(2)});
        if (roll(3))
            hop_editor_commit(editor, "Generate", NULL);
    }
}

static GBytes *draw(HopSquares *squares, const HopEditor *editor)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, VIEW, VIEW);
    cairo_t *cr = cairo_create(surface);
    gint64 until;
    const GArray *patches =
        hop_squares_update(squares, editor->map, &editor->camera, &(HopPaintOptions){0}, &until);
    for (guint i = 0; i < patches->len; i++)
        hop_patch_paint(&g_array_index(patches, HopPatch, i), cr);
    cairo_destroy(cr);
    GBytes *pixels = g_bytes_new(cairo_image_surface_get_data(surface), (gsize)VIEW * VIEW * 4);
    cairo_surface_destroy(surface);
    return pixels;
}

static void assert_picture_is_fresh(HopSquares *cached, const HopEditor *editor)
{
    g_autoptr(HopSquares) empty = hop_squares_new(NULL);
    g_autoptr(GBytes) kept = draw(cached, editor), fresh = draw(empty, editor);
    g_assert_true(g_bytes_equal(kept, fresh));
}

static void assert_sound(const HopEditor *editor)
{
    g_autoptr(HopMap) renumbered = hop_node_copy(editor->map);
    hop_map_assign_ids(renumbered);
    g_assert_true(hop_equal(renumbered, editor->map)); /* so its ids were all different */
    HopRect area = hop_map_paintable_area(editor->map);
    HOP_FOREACH_LAYER (placed, editor->map) {
        g_autoptr(HopCells) inside = hop_mask_crop(placed->layer->cells, area);
        g_assert_true(hop_equal(inside, placed->layer->cells));
    }
    g_assert_true(hop_editor_offers_tool(editor, editor->tool));
}

static HopEditor *new_level(HopOrientation grid)
{
    g_autoptr(HopMap) map = hop_load_map("builtin:new-platformer.level", NULL, NULL);
    map->orientation = grid;
    map->hex_side = grid == HOP_HEXAGONAL ? 8 : 0;
    map->skew_x = grid == HOP_OBLIQUE ? 8 : 0;
    map->stagger_axis = roll(2);
    g_autoptr(HopImage) image = hop_image_open("builtin:hero.png", NULL);
    hop_map_add_tileset(map, hop_tileset_new_sheet(image, (HopCut){16, 16}));
    HopEditor *editor = hop_editor_new(map);
    editor->camera = hop_camera_make((HopVec){HOP_INT(VIEW), HOP_INT(VIEW)});
    editor->camera.zoom = HOP_ZOOM_ONE / 2;
    return editor;
}

static void assert_text(const HopEditor *editor, const char *expected)
{
    g_autofree char *text = hop_level_to_string(editor->map);
    g_assert_cmpstr(text, ==, expected);
}

static void edit_at_random(HopOrientation grid)
{
    static void (*const edits[])(HopEditor *) = {
        use_tool,      use_tool,      use_tool,      use_tool,      change_brush,
        use_selection, use_selection, use_selection, change_layers, change_map};
    g_autoptr(HopEditor) editor = new_level(grid);
    g_autoptr(HopSquares) squares = hop_squares_new(NULL);
    g_autofree char *first = hop_level_to_string(editor->map);
    for (int i = 0; i < EDITS; i++) {
        edits[roll(G_N_ELEMENTS(edits))](editor);
        assert_sound(editor);
        if (i / 20 % 5 == 0) /* in runs, since the cache has to follow from one edit to the next */
            assert_picture_is_fresh(squares, editor);
    }
    hop_editor_add_layer(editor, HOP_LAYER_TILES, NULL);
    g_autofree char *last = hop_level_to_string(editor->map);
    g_autoptr(HopMap) reread = hop_level_from_string(last, NULL, NULL);
    g_assert_nonnull(reread);
    g_assert_cmpint(undo_all(editor), >, EDITS / 4);
    assert_text(editor, first);
    assert_picture_is_fresh(squares, editor);
    g_assert_false(hop_editor_is_modified(editor));
    while (hop_editor_get_redo_label(editor))
        hop_editor_redo(editor);
    assert_text(editor, last);
    assert_picture_is_fresh(squares, editor);
}

/* TILEHOP_SEED tries other edits. */
static void test_undo_redo_and_the_cached_picture_are_exact(void)
{
    const char *seed = g_getenv("TILEHOP_SEED");
    for (HopOrientation grid = 0; grid <= HOP_OBLIQUE; grid++) {
        random_source = g_rand_new_with_seed(grid + (seed ? g_str_hash(seed) : 0));
        edit_at_random(grid);
        g_rand_free(random_source);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("random", undo_redo_and_the_cached_picture_are_exact);
    return g_test_run();
}
