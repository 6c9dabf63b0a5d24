#include "app/tileset-editor.h"

#include "app/animation-page.h"
#include "app/collision-page.h"
#include "app/commands.h"
#include "app/role-look.h"
#include "app/terrain-page.h"
#include "app/tileset-chooser.h"
#include "edit/brush.h"
#include "edit/tile-setup.h"
#include "model/error.h"

struct _HopTilesetEditor {
    HopPanel parent;
    HopTileView *view;
    GtkStack *pages;
    GtkLabel *chosen;
    AdwBin *role_place;
    GtkWidget *role;
    GtkSpinButton *probability;
    AdwToastOverlay *toasts;
    int index; /* of the tileset in which the view's block was chosen */
};

G_DEFINE_FINAL_TYPE(HopTilesetEditor, hop_tileset_editor, HOP_TYPE_PANEL)

static void on_chosen(HopTilesetEditor *self)
{
    if (hop_panel_get_editor(self))
        hop_editor_end_run(hop_panel_get_editor(self));
    hop_panel_queue_update(self, HOP_CHANGED_TILESET);
}

static void on_draw_tile(HopTilesetEditor *self, cairo_t *cr, int id, const HopArea *box)
{
    const HopEditor *editor = hop_panel_get_editor(self);
    const HopTileset *tileset = editor ? hop_editor_get_shown_tileset(editor) : NULL;
    double size = box->width < 40 ? 7 : 12;
    if (tileset && HOP_IS_COLLISION_PAGE(gtk_stack_get_visible_child(self->pages)))
        hop_draw_role_badge(cr, hop_tile_role(editor->map, hop_tileset_find_tile(tileset, id)),
                            box->x + box->width - size, box->y + box->height - size, size);
}

static void on_role_chosen(HopTilesetEditor *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (!editor)
        return;
    g_autoptr(GArray) ids = hop_tile_view_list_chosen(self->view);
    g_autofree HopCell *cells = g_new(HopCell, ids->len);
    for (guint i = 0; i < ids->len; i++)
        cells[i] = hop_map_cell_of(editor->map, editor->tileset, g_array_index(ids, int, i));
    hop_editor_set_tile_roles(editor, cells, ids->len, hop_role_chooser_get(self->role));
}

static void on_probability_changed(HopTilesetEditor *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    g_autoptr(GArray) ids = hop_tile_view_list_chosen(self->view);
    if (editor)
        hop_editor_set_tile_probability(editor, editor->tileset, ids,
                                        gtk_spin_button_get_value(self->probability));
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopTilesetEditor *self = HOP_TILESET_EDITOR(panel);
    const HopTileset *tileset = hop_editor_get_shown_tileset(editor);
    hop_tile_view_set_tileset(self->view, tileset);
    if (editor->tileset != self->index || hop_tile_view_get_first(self->view) < 0)
        hop_tile_view_choose(self->view, 0);
    self->index = editor->tileset;
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
    g_autoptr(GArray) ids = hop_tile_view_list_chosen(self->view);
    int id = hop_tile_view_get_first(self->view);
    const HopTile *tile = tileset ? hop_tileset_find_tile(tileset, id) : NULL;
    g_autofree char *chosen =
        ids->len == 1 ? g_strdup_printf(_("Tile %d"), id)
                      : g_strdup_printf(ngettext("%u tile", "%u tiles", ids->len), ids->len);
    gtk_label_set_text(self->chosen, chosen);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   chosen, -1);
    hop_role_chooser_set(self->role, hop_tile_role(editor->map, tile));
    gtk_spin_button_set_value(self->probability, tile ? tile->probability : 1);
    gtk_widget_set_sensitive(gtk_widget_get_parent(GTK_WIDGET(self->role_place)), id >= 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self->pages), id >= 0);
}

/* The window's own message would be behind this one. */
static void on_window_changed(HopTilesetEditor *self, guint what, HopWindow *window)
{
    if (!(what & HOP_CHANGED_NOTICE))
        return;
    g_autofree char *markup = g_markup_escape_text(hop_window_get_editor(window)->notice, -1);
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

static gboolean on_key(GtkEventController *keys, guint key, guint code, GdkModifierType state,
                       HopTilesetEditor *self)
{
    GdkEvent *event = gtk_event_controller_get_current_event(keys);
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    GtkWidget *page = gtk_stack_get_visible_child(self->pages);
    gboolean pressed = gdk_event_get_event_type(event) == GDK_KEY_PRESS;
    const HopCommandInfo *command = pressed ? hop_command_for_key(event, NULL) : NULL;
    if (focus && gtk_widget_get_mapped(focus) && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        return FALSE;
    if (command &&
        g_strv_contains(HOP_CHOICES("win.undo", "win.redo", "win.save"), command->action)) {
        gtk_widget_grab_focus(GTK_WIDGET(self->view)); /* a field keeps what was typed */
        return hop_command_run(command, GTK_WIDGET(hop_panel_get_window(self)));
    }
    return !GTK_IS_EDITABLE(focus) && HOP_IS_COLLISION_PAGE(page) &&
           hop_collision_page_handle_key(HOP_COLLISION_PAGE(page), event);
}

static void zoom(GtkWidget *widget, const char *action, GVariant *steps)
{
    hop_tile_view_zoom(HOP_TILESET_EDITOR(widget)->view, g_variant_get_int32(steps));
}

static void hop_tileset_editor_class_init(HopTilesetEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_HISTORY | HOP_CHANGED_ART | HOP_CHANGED_TILESET;
    HOP_PANEL_CLASS(class)->update = update;
    g_type_ensure(HOP_TYPE_TILE_VIEW);
    g_type_ensure(HOP_TYPE_TILESET_CHOOSER);
    gtk_widget_class_install_action(widget_class, "tiles.zoom", "i", zoom);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("tileset-editor"));
    gtk_widget_class_bind_template_child(widget_class, HopTilesetEditor, view);
    gtk_widget_class_bind_template_child(widget_class, HopTilesetEditor, pages);
    gtk_widget_class_bind_template_child(widget_class, HopTilesetEditor, chosen);
    gtk_widget_class_bind_template_child(widget_class, HopTilesetEditor, role_place);
    gtk_widget_class_bind_template_child(widget_class, HopTilesetEditor, probability);
    gtk_widget_class_bind_template_child(widget_class, HopTilesetEditor, toasts);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_probability_changed);
}

static void add_page(HopTilesetEditor *self, GType type, const char *name, const char *title)
{
    gtk_stack_add_titled(self->pages, hop_tile_page_new(type, self->view), name, title);
    gtk_stack_page_set_use_underline(
        gtk_stack_get_page(self->pages, gtk_stack_get_child_by_name(self->pages, name)), TRUE);
}

static void hop_tileset_editor_init(HopTilesetEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    hop_tile_view_mark_block(self->view);
    self->role = hop_role_chooser_new();
    adw_bin_set_child(self->role_place, self->role);
    g_signal_connect_swapped(self->role, "notify::selected", G_CALLBACK(on_role_chosen), self);
    add_page(self, HOP_TYPE_COLLISION_PAGE, "collision", _("_Collision"));
    add_page(self, HOP_TYPE_ANIMATION_PAGE, "animation", _("_Animation"));
    add_page(self, HOP_TYPE_TERRAIN_PAGE, "terrain", _("_Terrain"));
    g_signal_connect_swapped(self->view, "draw-tile", G_CALLBACK(on_draw_tile), self);
}

static void show(HopWindow *window, HopEditor *editor, const char *page)
{
    HopTilesetEditor *self = g_object_new(HOP_TYPE_TILESET_EDITOR, NULL);
    hop_tile_view_set_tileset(self->view, hop_editor_get_shown_tileset(editor));
    self->index = editor->tileset;
    g_autoptr(GArray) in_hand = hop_editor_list_stamp_tiles(editor, editor->tileset);
    hop_tile_view_choose(self->view, in_hand->len ? g_array_index(in_hand, int, 0) : 0);
    gtk_stack_set_visible_child_name(self->pages, page);
    g_signal_connect_object(window, "changed", G_CALLBACK(on_window_changed), self,
                            G_CONNECT_SWAPPED);

    int height = CLAMP(gtk_widget_get_height(GTK_WIDGET(window)) - 40, 520, 760);
    GtkWindow *dialog = hop_dialog_new(window, NULL, GTK_WIDGET(self), 980, height);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect(keys, "key-released", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(dialog), keys);
    hop_finish_typing_first(dialog);
    gtk_widget_insert_action_group(GTK_WIDGET(dialog), "win", G_ACTION_GROUP(window));
    gtk_window_set_title(dialog, _("Edit Tileset"));
    gtk_window_set_focus(dialog, GTK_WIDGET(self->view));
    gtk_window_present(dialog);
}

static void edit_tileset(HopWindow *window, HopEditor *editor, int parameter)
{
    show(window, editor, "collision");
}

static void edit_terrain(HopWindow *window, HopEditor *editor, int parameter)
{
    if (editor->uses_terrain)
        hop_editor_show_tileset(editor, editor->terrain.tileset);
    show(window, editor, "terrain");
}

static gboolean has_tileset(const HopEditor *editor)
{
    const HopTileset *tileset = hop_editor_get_shown_tileset(editor);
    return tileset && !tileset->is_missing;
}

static const HopAction actions[] = {
    {"edit-tileset", edit_tileset, has_tileset},
    {"edit-terrain", edit_terrain, has_tileset},
    {0},
};

void hop_tileset_editor_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
