#include "app/layers-panel.h"

#include "app/commands.h"
#include "app/layer-row.h"

struct _HopLayersPanel {
    HopPanel parent;
    GtkListBox *list;
    GtkMenuButton *add_button, *more_button;
};

G_DEFINE_FINAL_TYPE(HopLayersPanel, hop_layers_panel, HOP_TYPE_PANEL)

/* The ids of groups, which mean something only in one tab. */
static GHashTable *get_folded(HopLayersPanel *self)
{
    GObject *canvas = G_OBJECT(hop_window_get_canvas(hop_panel_get_window(self)));
    if (!g_object_get_data(canvas, "folded"))
        g_object_set_data_full(canvas, "folded", g_hash_table_new(NULL, NULL),
                               (GDestroyNotify)g_hash_table_unref);
    return g_object_get_data(canvas, "folded");
}

static void on_row_selected(HopLayersPanel *self, HopLayerRow *row)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (editor && row)
        hop_editor_set_layer(editor, hop_layer_row_get_id(row));
}

static void on_row_activated(HopLayersPanel *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.rename-layer", NULL);
}

static void on_fold(HopLayersPanel *self, HopLayerRow *row)
{
    gpointer id = GINT_TO_POINTER(hop_layer_row_get_id(row));
    if (!g_hash_table_remove(get_folded(self), id))
        g_hash_table_add(get_folded(self), id);
    hop_panel_queue_update(self, HOP_CHANGED_HISTORY);
}

static GtkListBoxRow *get_row(HopLayersPanel *self, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, index);
    if (!row) {
        row = g_object_new(HOP_TYPE_LAYER_ROW, NULL);
        g_signal_connect_swapped(row, "fold", G_CALLBACK(on_fold), self);
        gtk_list_box_append(self->list, GTK_WIDGET(row));
    }
    return row;
}

/* Shows the layers at one depth among all[from..to), top first, each above those inside it. */
static void show_layers(HopLayersPanel *self, HopEditor *editor, const HopPlacedLayer *all,
                        int from, int to, int *count)
{
    for (int i = to - 1; i >= from; i--) {
        if (all[i].depth != all[from].depth)
            continue;
        int id = all[i].layer->id;
        gboolean folded = g_hash_table_contains(get_folded(self), GINT_TO_POINTER(id));
        GtkListBoxRow *row = get_row(self, (*count)++);
        hop_layer_row_show(HOP_LAYER_ROW(row), editor->map, &all[i], folded);
        if (id == editor->layer)
            gtk_list_box_select_row(self->list, row);
        if (!folded)
            show_layers(self, editor, all, i + 1, to, count);
        to = i;
    }
}

static gboolean on_laid_out(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    HopLayersPanel *self = HOP_LAYERS_PANEL(widget);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    if (row && gtk_widget_get_mapped(widget) && !gtk_widget_get_height(GTK_WIDGET(row)))
        return G_SOURCE_CONTINUE;
    hop_list_box_reveal_selected(self->list);
    return G_SOURCE_REMOVE;
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopLayersPanel *self = HOP_LAYERS_PANEL(panel);
    guint index;
    for (int id = editor->layer;
         what & HOP_CHANGED_LAYER && (id = hop_map_find_parent(editor->map, id, &index)) > 0;)
        g_hash_table_remove(get_folded(self), GINT_TO_POINTER(id));

    g_autoptr(GArray) all = hop_map_flatten(editor->map);
    int count = 0;
    show_layers(self, editor, (HopPlacedLayer *)all->data, 0, (int)all->len, &count);
    hop_list_box_truncate(self->list, count);
    GtkListBoxRow *selected = gtk_list_box_get_selected_row(self->list);
    if (selected && hop_layer_row_get_id(HOP_LAYER_ROW(selected)) != editor->layer)
        gtk_list_box_select_row(self->list, NULL); /* the current layer is folded away */
    if (what & HOP_CHANGED_LAYER)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), on_laid_out, NULL, NULL);
}

static void hop_layers_panel_class_init(HopLayersPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_HISTORY | HOP_CHANGED_LAYER;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("layers-panel"));
    gtk_widget_class_bind_template_child(widget_class, HopLayersPanel, list);
    gtk_widget_class_bind_template_child(widget_class, HopLayersPanel, add_button);
    gtk_widget_class_bind_template_child(widget_class, HopLayersPanel, more_button);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void hop_layers_panel_init(HopLayersPanel *self)
{
    static const char *const add[] = {"win.add-layer(0)", "win.add-layer(1)", "win.add-image-layer",
                                      "win.add-layer(3)", NULL};
    static const char *const more[] = {"win.rename-layer", "win.duplicate-layer", "win.merge-down",
                                       "win.dim-others", NULL};
    gtk_widget_init_template(GTK_WIDGET(self));
    hop_menu_button_set_commands(self->add_button, add);
    hop_menu_button_set_commands(self->more_button, more);
}
