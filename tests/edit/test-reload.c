#include "fixture.h"

#include "edit/reload.h"
#include "edit/tile-setup.h"

static const HopTileset *sheet_of(const HopEditor *editor)
{
    return hop_map_get_tileset(editor->map, 0);
}

static int id_at(const HopEditor *editor, int x)
{
    return (int)hop_cells_get(cells_of(editor), x, 0) - 1;
}

static void resize_image(HopEditor *editor, int columns, gboolean by_place)
{
    g_autoptr(HopTileset) sheet = new_sheet("/art/sheet.png", columns, 12);
    hop_editor_reload_image(editor, sheet->image, by_place);
}

static HopEditor *reopen(HopEditor *editor)
{
    g_autoptr(HopEditor) old = editor;
    return hop_editor_new(old->map);
}

static void animate(HopEditor *editor, int id, int frame_id)
{
    g_autoptr(HopList) frames = NULL;
    HopFrame *frame = hop_list_append(&frames, hop_frame_new());
    HOP_SET(frame, tile, frame_id);
    hop_editor_set_tile_frames(editor, 0, id, frames, NULL);
}

static int frame_of(const HopEditor *editor, int id)
{
    return hop_tile_frame_at(hop_tileset_find_tile(sheet_of(editor), id), 0, NULL);
}

static void test_a_wider_sheet_is_no_edit_and_outlasts_undo(void)
{
    g_autoptr(HopEditor) editor = new_editor("bn");
    animate(editor, 13, 25);
    resize_image(editor, 13, TRUE);
    g_assert_cmpint(id_at(editor, 1), ==, 14);
    g_assert_cmpint(frame_of(editor, 14), ==, 27);
    g_assert_cmpint(undo_all(editor), ==, 1);
    g_assert_false(hop_editor_is_modified(editor));
    g_assert_cmpint(id_at(editor, 1), ==, 14);
    hop_editor_redo(editor);
    g_assert_cmpint(frame_of(editor, 14), ==, 27);
}

static void test_a_sheet_that_shrinks_and_grows_loses_nothing(void)
{
    g_autoptr(HopEditor) editor = new_editor("lnx");
    animate(editor, 23, 11);
    resize_image(editor, 5, TRUE);
    const HopTile *stray = hop_tileset_find_tile(sheet_of(editor), id_at(editor, 2));
    g_assert_true(hop_tile_is_stray(sheet_of(editor), stray));
    g_assert_cmpint(stray->x, ==, 11);
    g_assert_cmpint(stray->y, ==, 1);
    g_assert_cmpint(id_at(editor, 1), ==, 6);
    resize_image(editor, 20, TRUE);
    resize_image(editor, 12, TRUE);
    assert_layer(editor, "lnx");
    g_assert_cmpint(frame_of(editor, 23), ==, 11);
}

static void test_numbers_move_only_when_asked(void)
{
    g_autoptr(HopEditor) editor = new_editor("bn");
    resize_image(editor, 14, FALSE);
    resize_image(editor, 13, FALSE);
    g_assert_cmpint(id_at(editor, 1), ==, 13);
    g_assert_false(hop_editor_is_modified(editor));
    g_assert_true(hop_editor_keep_art_in_place(editor, 0, FALSE));
    g_assert_cmpint(id_at(editor, 1), ==, 14);
    g_assert_cmpint(sheet_of(editor)->former_columns, ==, 0);
    hop_editor_undo(editor);
    g_assert_cmpint(sheet_of(editor)->former_columns, ==, 12);
}

static HopEditor *new_editor_sharing(const char *rows, const char *source)
{
    HopEditor *editor = new_editor(rows);
    HopTileset *sheet = hop_map_edit_tileset(hop_editor_begin(editor), 0);
    HOP_SET_STRING(sheet, source, source);
    hop_editor_commit(editor, "", NULL);
    return reopen(editor);
}

static void test_a_level_moves_its_cells_once_for_a_tiled_tileset(void)
{
    g_autoptr(HopEditor) editor = new_editor_sharing("n", "/art/a.tsx");
    animate(editor, 13, 25);
    resize_image(editor, 13, TRUE);
    g_assert_cmpint(id_at(editor, 0), ==, 14);
    g_assert_cmpint(frame_of(editor, 13), ==, 25);
    hop_editor_keep_art_in_place(editor, 0, TRUE);
    g_assert_cmpint(id_at(editor, 0), ==, 14);
    g_assert_cmpint(frame_of(editor, 14), ==, 27);
}

static void test_a_changed_tileset_keeps_unsaved_work(void)
{
    g_autoptr(HopEditor) editor = new_editor_sharing("n", "/art/a.tileset");
    animate(editor, 13, 25);
    g_autoptr(HopTileset) theirs = new_sheet("/art/sheet.png", 13, 12);
    HOP_SET_STRING(theirs, source, "/art/a.tileset");
    hop_tileset_edit_tile(theirs, 2)->probability = 3;
    hop_editor_reload_tileset(editor, theirs, TRUE);
    g_assert_cmpint(id_at(editor, 0), ==, 14);
    g_assert_cmpint(frame_of(editor, 14), ==, 27);
    g_assert_cmpfloat(hop_tileset_find_tile(sheet_of(editor), 2)->probability, ==, 3);
    undo_all(editor);
    g_assert_true(hop_equal(sheet_of(editor), theirs));
    g_assert_false(hop_editor_is_modified(editor));
}

static void test_strays_come_back_with_their_tileset(void)
{
    g_autoptr(HopEditor) editor = new_editor("ab");
    HopTileset *lost = hop_tileset_new();
    HOP_SET_STRING(lost, source, "/gone/a.tileset");
    lost->is_missing = TRUE;
    hop_tile_make_stray(hop_tileset_edit_tile(lost, 0), 3, 2);
    hop_tile_make_stray(hop_tileset_edit_tile(lost, 1), 40, 0);
    hop_editor_replace_tileset(editor, 0, lost);
    hop_unref(lost);

    g_autoptr(HopTileset) real = new_sheet("/art/sheet.png", 12, 12);
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_SET_STRING(real, source, "/art/a.tileset");
    g_hash_table_insert(found, (char *)"/gone/a.tileset", real);
    hop_editor_locate_art(editor, found, TRUE);
    g_assert_cmpstr(sheet_of(editor)->source, ==, "/art/a.tileset");
    g_assert_cmpint(id_at(editor, 0), ==, 27);
    g_assert_cmpint(hop_tileset_find_tile(sheet_of(editor), id_at(editor, 1))->x, ==, 40);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("reload", a_wider_sheet_is_no_edit_and_outlasts_undo);
    ADD_TEST("reload", a_sheet_that_shrinks_and_grows_loses_nothing);
    ADD_TEST("reload", numbers_move_only_when_asked);
    ADD_TEST("reload", a_level_moves_its_cells_once_for_a_tiled_tileset);
    ADD_TEST("reload", a_changed_tileset_keeps_unsaved_work);
    ADD_TEST("reload", strays_come_back_with_their_tileset);
    return g_test_run();
}
