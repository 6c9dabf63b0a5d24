#include "app/layer-actions.h"

#include "app/dialogs.h"
#include "edit/layers.h"
#include "edit/resize.h"
#include "model/error.h"
#include "model/path.h"

static gboolean has_layer(const HopEditor *editor)
{
    return hop_editor_get_layer(editor) != NULL;
}

static HopLayer *begin_on_layer(HopEditor *editor)
{
    return hop_map_edit_layer(hop_editor_begin(editor), editor->layer);
}

static void add_layer(HopWindow *window, HopEditor *editor, int kind)
{
    hop_editor_add_layer(editor, kind, NULL);
}

static void on_image_chosen(const char *path, gpointer window)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(HopImage) image = path ? hop_image_open(path, &error) : NULL;
    if (error)
        hop_tell(window, _("Could Not Open the Image"), error->message);
    if (!image)
        return;
    HopEditor *editor = hop_window_get_editor(window);
    g_autofree char *name = hop_path_dup_stem(path);
    HopLayer *layer = hop_map_add_layer(hop_editor_begin(editor), HOP_LAYER_IMAGE, name);
    int id = layer->id;
    layer->image = g_steal_pointer(&image);
    hop_editor_commit(editor, _("Add Layer"), NULL);
    hop_editor_set_layer(editor, id);
}

static void add_image_layer(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_choose_file(window, _("Choose the Layer’s Image"), HOP_FILES_IMAGES,
                    hop_document_get_folder(hop_window_get_document(window)), on_image_chosen,
                    window);
}

static void on_name_given(const char *name, gpointer editor)
{
    if (!name)
        return;
    HopLayer *layer = begin_on_layer(editor);
    HOP_SET_STRING(layer, name, name);
    hop_editor_commit(editor, _("Rename Layer"), NULL);
}

static void rename_layer(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_ask_text(window, _("Rename Layer"), _("_Rename"), hop_editor_get_layer(editor)->name,
                 on_name_given, editor);
}

static void duplicate_layer(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_duplicate_layer(editor, editor->layer);
}

static gboolean can_merge_down(const HopEditor *editor)
{
    return hop_map_can_merge_down(editor->map, editor->layer);
}

static void merge_down(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_merge_down(editor, editor->layer);
}

static void remove_layer(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_remove_layer(editor, editor->layer);
}

static void raise_layer(HopWindow *window, HopEditor *editor, int by)
{
    hop_editor_raise_layer(editor, editor->layer, by);
}

static void step_layer(HopWindow *window, HopEditor *editor, int by)
{
    hop_editor_step_layer(editor, by);
}

/* For these two the parameter is a layer's id, or 0 for the current one. */
static void hide_layer(HopWindow *window, HopEditor *editor, int id)
{
    HopLayer *layer = hop_map_edit_layer(hop_editor_begin(editor), id ? id : editor->layer);
    HOP_SET(layer, visible, !layer->visible);
    hop_editor_commit(editor, layer->visible ? _("Show Layer") : _("Hide Layer"), NULL);
}

static void lock_layer(HopWindow *window, HopEditor *editor, int id)
{
    HopLayer *layer = hop_map_edit_layer(hop_editor_begin(editor), id ? id : editor->layer);
    HOP_SET(layer, locked, !layer->locked);
    hop_editor_commit(editor, layer->locked ? _("Lock Layer") : _("Unlock Layer"), NULL);
}

static void crop(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_crop(editor);
}

static gboolean is_infinite(const HopEditor *editor)
{
    return editor->map->infinite;
}

static void toggle_infinite(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_set_infinite(editor, !editor->map->infinite);
}

static const HopAction actions[] = {
    {"add-layer", add_layer, .has_parameter = TRUE},
    {"add-image-layer", add_image_layer},
    {"rename-layer", rename_layer, has_layer},
    {"duplicate-layer", duplicate_layer, has_layer},
    {"merge-down", merge_down, can_merge_down},
    {"remove-layer", remove_layer, has_layer},
    {"raise-layer", raise_layer, has_layer, TRUE},
    {"step-layer", step_layer, has_layer, TRUE},
    {"hide-layer", hide_layer, has_layer, TRUE},
    {"lock-layer", lock_layer, has_layer, TRUE},
    {"crop", crop},
    {"infinite", toggle_infinite, .is_on = is_infinite},
    {0},
};

void hop_layer_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
