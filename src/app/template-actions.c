#include "app/template-actions.h"

#include "app/dialogs.h"
#include "app/file-actions.h"
#include "edit/brush.h"
#include "edit/objects.h"
#include "formats/templates.h"
#include "model/error.h"

static const char *get_folder(HopWindow *window)
{
    return hop_document_get_folder(hop_window_get_document(window));
}

static void on_template_chosen(const char *path, gpointer window)
{
    if (!path)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(HopTemplate) base = hop_load_template(path, notes, &error);
    if (!base) {
        hop_tell(window, _("Could Not Open the Template"), error->message);
        return;
    }
    HopEditor *editor = hop_window_get_editor(window);
    g_autoptr(HopMap) scratch = hop_node_copy(editor->map);
    g_autoptr(HopObject) instance = hop_template_new_instance(base, scratch, (HopPoint){0});
    g_autoptr(HopMap) piece = hop_piece_of_object(scratch, instance);
    hop_editor_set_stamp(editor, piece);
    hop_window_offer_notes(window, notes);
}

static void add_template(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_choose_file(window, _("Place Template"), HOP_FILES_ANY, get_folder(window),
                    on_template_chosen, window);
}

static gboolean has_one_object(const HopEditor *editor)
{
    return hop_ids_length(editor->objects) == 1;
}

/* The template now says all that the object said but where it is. */
static void follow(HopObject *object, gpointer data)
{
    const HopTemplate *base = data;
    object->given = hop_member_bit(object, &object->id) | hop_member_bit(object, &object->x) |
                    hop_member_bit(object, &object->y);
    HOP_SET_STRING(object, template_path, base->source);
    hop_replace(&object->properties, NULL);
    hop_replace(&object->base, hop_ref(base));
}

static void on_destination_chosen(const char *path, gpointer window)
{
    HopEditor *editor = path ? hop_window_get_editor(window) : NULL;
    if (!editor || !has_one_object(editor))
        return;
    g_autoptr(GPtrArray) objects = hop_editor_list_objects(editor);
    g_autoptr(GError) error = NULL;
    g_autoptr(HopTemplate) base = hop_save_template(editor->map, objects->pdata[0], path, &error);
    if (!base) {
        hop_tell(window, _("Could Not Save the Template"), error->message);
        return;
    }
    hop_editor_begin(editor);
    hop_editor_change_objects(editor, follow, base);
    hop_editor_commit(editor, _("Save as Template"), NULL);
}

static void save_template(HopWindow *window, HopEditor *editor, int parameter)
{
    g_autoptr(GPtrArray) objects = hop_editor_list_objects(editor);
    const HopObject *object = objects->pdata[0];
    const char *stem = *object->name ? object->name : hop_object_get_type(editor->map, object);
    g_autofree char *name =
        g_strdelimit(g_strdup_printf("%s.tx", *stem ? stem : _("object")), "/", '_');
    hop_choose_destination(window, _("Save as Template"), get_folder(window), name,
                           HOP_CHOICES("tx", "tj"), on_destination_chosen, window);
}

static gboolean has_instance(const HopEditor *editor)
{
    g_autoptr(GPtrArray) objects = hop_editor_list_objects(editor);
    for (guint i = 0; i < objects->len; i++)
        if (((const HopObject *)objects->pdata[i])->base)
            return TRUE;
    return FALSE;
}

static void detach_one(HopObject *object, gpointer data)
{
    hop_object_detach(object);
}

static void detach(HopWindow *window, HopEditor *editor, int parameter)
{
    hop_editor_begin(editor);
    hop_editor_change_objects(editor, detach_one, NULL);
    hop_editor_commit(editor, _("Detach from Template"), NULL);
}

static const HopAction actions[] = {
    {"add-template", add_template},
    {"save-template", save_template, has_one_object},
    {"detach-template", detach, has_instance},
    {0},
};

void hop_template_actions_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
