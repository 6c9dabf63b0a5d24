#include "edit/follow.h"

static HopEditor *new_editor(void)
{
    g_autoptr(HopMap) map = hop_map_new();
    map->width = map->height = 8;
    hop_map_add_layer(map, HOP_LAYER_TILES, "Ground");
    return hop_editor_new(map);
}

static void set(HopList **properties, const char *name, const char *value)
{
    hop_properties_set(properties, name, HOP_PROPERTY_STRING, value);
}

static const char *get_setting(const HopEditor *editor, const char *name)
{
    return hop_properties_get(editor->map->project->properties, name);
}

static void test_undo_keeps_their_project(void)
{
    g_autoptr(HopEditor) editor = new_editor();
    set(&((HopProject *)hop_edit(&hop_editor_begin(editor)->project))->properties, "ours", "1");
    hop_editor_commit(editor, "Set", NULL);
    g_autoptr(HopProject) theirs = hop_project_new();
    HOP_SET_STRING(theirs, path, "/game/tilehop.project");
    set(&theirs->properties, "theirs", "2");

    hop_editor_follow_project(editor, theirs);
    g_assert_cmpstr(get_setting(editor, "ours"), ==, "1");
    g_assert_cmpstr(get_setting(editor, "theirs"), ==, "2");
    g_assert_true(hop_editor_is_modified(editor));
    hop_editor_undo(editor);
    g_assert_null(get_setting(editor, "ours"));
    g_assert_cmpstr(get_setting(editor, "theirs"), ==, "2");
    g_assert_cmpstr(editor->map->project->path, ==, theirs->path);
    g_assert_false(hop_editor_is_modified(editor));
}

static void test_edits_during_a_move_stay(void)
{
    g_autoptr(HopEditor) editor = new_editor();
    g_autoptr(HopMap) sent = hop_ref(editor->map), written = hop_node_copy(sent);
    set(&written->properties, "mode", "top-down");
    set(&hop_editor_begin(editor)->properties, "later", "yes");
    hop_editor_commit(editor, "Set", NULL);

    hop_editor_follow_move(editor, sent, written);
    g_assert_cmpstr(hop_properties_get(editor->map->properties, "mode"), ==, "top-down");
    g_assert_cmpstr(hop_properties_get(editor->map->properties, "later"), ==, "yes");
    g_assert_true(hop_equal(editor->saved, written));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/follow/undo-keeps-their-project", test_undo_keeps_their_project);
    g_test_add_func("/follow/edits-during-a-move-stay", test_edits_during_a_move_stay);
    return g_test_run();
}
