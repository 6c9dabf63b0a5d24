#include "app/terrain-page.h"

#include "app/dialogs.h"
#include "edit/brush.h"
#include "edit/terrain-setup.h"
#include "model/error.h"
#include "model/value.h"
#include "render/art.h"

#include <math.h>

#define MIDDLE 0.2     /* of a tile, which a stroke may cross without marking anything */
#define NEW_COLOR (-1) /* in place of a HopWangType: another terrain in the current set */

struct _HopTerrainPage {
    HopTilePage parent;
    GtkGrid *layouts;
    GtkLabel *heading, *block;
    GtkListBox *list;
    GtkToggleButton *marking;
    GtkWidget *buttons[HOP_N_LAYOUTS];
    GArray *listed; /* of HopTerrain, one for each row */
};

G_DEFINE_FINAL_TYPE(HopTerrainPage, hop_terrain_page, HOP_TYPE_TILE_PAGE)

static const char *const kind_labels[] = {N_("corners and edges"), N_("corners"), N_("edges")};

/* That of the brush, if it is in the tileset on show. */
static const HopWangSet *get_set(const HopEditor *editor)
{
    return editor->terrain.color && editor->terrain.tileset == editor->tileset
               ? hop_map_get_wang_set(editor->map, editor->terrain)
               : NULL;
}

static char *make_name(HopTerrainPage *self)
{
    return g_strdup_printf(_("Terrain %u"), self->listed->len + 1);
}

static void add_by_hand(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopTerrainPage *self = HOP_TERRAIN_PAGE(widget);
    HopEditor *editor = hop_panel_get_editor(self);
    int type = g_variant_get_int32(parameter);
    g_autofree char *name = make_name(self);
    hop_editor_add_terrain_color(editor, editor->tileset,
                                 type == NEW_COLOR && get_set(editor) ? editor->terrain.set : -1,
                                 MAX(type, 0), name);
    gtk_toggle_button_set_active(self->marking, TRUE);
}

static void on_name_typed(const char *name, gpointer editor)
{
    if (name)
        hop_editor_rename_terrain(editor, ((HopEditor *)editor)->terrain, name);
}

static void rename_terrain(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopEditor *editor = hop_panel_get_editor(widget);
    hop_ask_text(widget, _("Rename Terrain"), _("_Rename"),
                 hop_map_get_wang_color(editor->map, editor->terrain)->name, on_name_typed, editor);
}

static void on_color_chosen(const char *text, gpointer editor)
{
    HopColor color;
    if (text && hop_parse_color(text, &color, NULL))
        hop_editor_recolor_terrain(editor, ((HopEditor *)editor)->terrain, color);
}

static void recolor_terrain(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopEditor *editor = hop_panel_get_editor(widget);
    g_autoptr(GString) color = g_string_new(NULL);
    hop_append_color(color, hop_map_get_wang_color(editor->map, editor->terrain)->color);
    hop_ask_color(widget, _("Change the Terrain’s Colour"), color->str, on_color_chosen, editor);
}

static void remove_terrain(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopEditor *editor = hop_panel_get_editor(widget);
    hop_editor_remove_terrain(editor, editor->terrain);
}

static void on_row_selected(HopTerrainPage *self, GtkListBoxRow *row)
{
    HopEditor *editor = row ? hop_panel_get_editor(self) : NULL;
    if (editor)
        hop_editor_set_terrain(
            editor, g_array_index(self->listed, HopTerrain, gtk_list_box_row_get_index(row)));
}

static void point(HopTilePage *page, HopEditor *editor, int id, HopPoint at, gboolean erases,
                  gboolean is_new)
{
    HopTerrain terrain = editor->terrain;
    terrain.color = erases ? 0 : terrain.color;
    if (get_set(editor) && hypot(at.x - 0.5, at.y - 0.5) > MIDDLE)
        hop_editor_mark_terrain(editor, terrain, id, at);
}

/* A mark is a patch at its corner or edge, with a rim that shows on art of the same colour. The
 * current terrain's are square and the others' round, for eyes that cannot tell the colours apart.
 */
static void draw_tile(HopTilePage *page, HopEditor *editor, cairo_t *cr, int id, HopArea box)
{
    static const HopPoint places[] = {{0.5, 0}, {1, 0}, {1, 0.5}, {1, 1},
                                      {0.5, 1}, {0, 1}, {0, 0.5}, {0, 0}};
    const HopWangSet *set = get_set(editor);
    HopWangId marks = set ? hop_wang_set_get(set, id) : 0;
    for (int place = 0; marks && place < 8; place++) {
        const HopWangColor *color = hop_list_get(set->colors, hop_wang_id_get(marks, place) - 1);
        if (!color)
            continue;
        double part = set->type == HOP_WANG_CORNER ? 0.4 : 0.27;
        double width = round(box.width * part), height = round(box.height * part);
        HopPoint corner = {box.x + round(places[place].x * (box.width - width)),
                           box.y + round(places[place].y * (box.height - height))};
        if (hop_wang_id_get(marks, place) == editor->terrain.color)
            cairo_rectangle(cr, corner.x + 0.5, corner.y + 0.5, width - 1, height - 1);
        else
            cairo_arc(cr, corner.x + width / 2, corner.y + height / 2, MIN(width, height) / 2 - 0.5,
                      0, 2 * G_PI);
        hop_set_source_color(cr, hop_color_fade(color->color | 0xff000000, 0.8));
        cairo_fill_preserve(cr);
        hop_set_source_color(cr, 0xc0ffffff);
        cairo_set_line_width(cr, 1);
        cairo_stroke(cr);
    }
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer color)
{
    cairo_arc(cr, width / 2.0, height / 2.0, width / 2.0, 0, 2 * G_PI);
    hop_set_source_color(cr, GPOINTER_TO_UINT(color) | 0xff000000);
    cairo_fill(cr);
}

static void add_row(HopTerrainPage *self, const HopWangSet *set, const HopWangColor *color)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, NULL);
    GtkDrawingArea *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 14, NULL);
    gtk_drawing_area_set_draw_func(swatch, draw_swatch, GUINT_TO_POINTER(color->color), NULL);
    gtk_box_append(box, GTK_WIDGET(swatch));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label",
                                     *color->name ? color->name : set->name, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "hexpand", TRUE, "xalign", 0.f, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", _(kind_labels[set->type]),
                                     "css-classes", HOP_CHOICES("dim-label", "caption"), NULL));
    gtk_list_box_append(self->list, GTK_WIDGET(box));
}

static void list_terrain(HopTerrainPage *self, int index, const HopList *sets)
{
    hop_list_box_truncate(self->list, 0);
    g_array_set_size(self->listed, 0);
    HOP_FOREACH (HopWangSet, set, sets) {
        HOP_FOREACH (HopWangColor, color, set->colors) {
            HopTerrain terrain = {index, (int)set_index, (int)color_index + 1};
            g_array_append_val(self->listed, terrain);
            add_row(self, set, color);
        }
    }
}

static void show_block(HopTerrainPage *self, gboolean is_sheet)
{
    HopRect block = hop_tile_view_get_block(hop_tile_page_get_view(self));
    gboolean any_fits = FALSE;
    for (HopTerrainLayout layout = 0; layout < HOP_N_LAYOUTS; layout++) {
        gboolean fits = is_sheet && hop_terrain_layout_fits(layout, block.width, block.height);
        gtk_widget_set_sensitive(self->buttons[layout], fits);
        if (fits && !any_fits)
            gtk_label_set_mnemonic_widget(self->heading, self->buttons[layout]);
        any_fits |= fits;
    }
    g_autofree char *text =
        g_strdup_printf(any_fits ? _("Choose the layout of these %d × %d tiles.")
                                 : _("No layout has %d × %d tiles."),
                        block.width, block.height);
    gtk_label_set_text(self->block, !is_sheet ? _("Only an atlas has blocks.")
                                    : block.width * block.height == 1
                                        ? _("Drag over the tiles of one terrain.")
                                        : text);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopTerrainPage *self = HOP_TERRAIN_PAGE(panel);
    const HopTileset *tileset = hop_editor_get_shown_tileset(editor);
    if (what & HOP_CHANGED_HISTORY)
        list_terrain(self, editor->tileset, tileset ? tileset->wang_sets : NULL);
    for (guint i = 0; i < self->listed->len; i++)
        if (!memcmp(&g_array_index(self->listed, HopTerrain, i), &editor->terrain,
                    sizeof(HopTerrain)))
            gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, (int)i));
    show_block(self, tileset && tileset->image);

    gboolean has_terrain = get_set(editor) != NULL;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "terrain.rename", has_terrain);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "terrain.recolor", has_terrain);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "terrain.remove", has_terrain);
    gtk_widget_set_sensitive(GTK_WIDGET(self->marking), has_terrain);
    if (!has_terrain)
        gtk_toggle_button_set_active(self->marking, FALSE);
    gtk_widget_queue_draw(GTK_WIDGET(hop_tile_page_get_view(self)));
}

/* A terrain that waits for its atlas to be read, which takes a while if that is large. */
typedef struct {
    HopTerrainPage *page;
    HopTileset *tileset;
    HopRect block;
    HopTerrainLayout layout;
} Order;

static void read_atlas(GTask *task, gpointer source, gpointer image, GCancellable *unused)
{
    g_task_return_pointer(task, hop_image_load(image, NULL), g_object_unref);
}

static void on_atlas_read(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Order *order = data;
    g_autoptr(HopTerrainPage) self = order->page;
    g_autoptr(HopTileset) tileset = order->tileset;
    g_autoptr(GdkPixbuf) pixels = g_task_propagate_pointer(G_TASK(result), NULL);
    HopEditor *editor =
        gtk_widget_get_realized(GTK_WIDGET(self)) ? hop_panel_get_editor(self) : NULL;
    if (!editor || hop_editor_get_shown_tileset(editor) != tileset)
        return;
    g_autofree char *name = make_name(self);
    hop_editor_add_terrain(editor, editor->tileset, order->block, order->layout, pixels, name);
}

static void on_layout_clicked(GtkWidget *button, HopTerrainPage *self)
{
    Order *order = g_new(Order, 1);
    *order = (Order){g_object_ref(self),
                     hop_ref(hop_editor_get_shown_tileset(hop_panel_get_editor(self))),
                     hop_tile_view_get_block(hop_tile_page_get_view(self))};
    while (self->buttons[order->layout] != button)
        order->layout++;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_atlas_read, order);
    g_task_set_task_data(task, order->tileset->image, NULL);
    g_task_run_in_thread(task, read_atlas);
}

static void finalize(GObject *object)
{
    g_array_unref(HOP_TERRAIN_PAGE(object)->listed);
    G_OBJECT_CLASS(hop_terrain_page_parent_class)->finalize(object);
}

static void hop_terrain_page_class_init(HopTerrainPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    HOP_PANEL_CLASS(class)->update = update;
    HOP_TILE_PAGE_CLASS(class)->draw_tile = draw_tile;
    HOP_TILE_PAGE_CLASS(class)->point = point;
    gtk_widget_class_install_action(widget_class, "terrain.add", "i", add_by_hand);
    gtk_widget_class_install_action(widget_class, "terrain.rename", NULL, rename_terrain);
    gtk_widget_class_install_action(widget_class, "terrain.recolor", NULL, recolor_terrain);
    gtk_widget_class_install_action(widget_class, "terrain.remove", NULL, remove_terrain);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("terrain-page"));
    gtk_widget_class_bind_template_child(widget_class, HopTerrainPage, layouts);
    gtk_widget_class_bind_template_child(widget_class, HopTerrainPage, heading);
    gtk_widget_class_bind_template_child(widget_class, HopTerrainPage, block);
    gtk_widget_class_bind_template_child(widget_class, HopTerrainPage, list);
    gtk_widget_class_bind_template_child(widget_class, HopTerrainPage, marking);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
}

static void hop_terrain_page_init(HopTerrainPage *self)
{
    self->listed = g_array_new(FALSE, FALSE, sizeof(HopTerrain));
    gtk_widget_init_template(GTK_WIDGET(self));
    hop_tile_page_set_pointing_button(self, self->marking);
    for (int layout = 0; layout < HOP_N_LAYOUTS; layout++) {
        self->buttons[layout] = gtk_button_new_with_label(_(hop_terrain_layout_labels[layout]));
        g_signal_connect(self->buttons[layout], "clicked", G_CALLBACK(on_layout_clicked), self);
        gtk_grid_attach(self->layouts, self->buttons[layout], layout % 2, layout / 2, 1, 1);
    }
}
