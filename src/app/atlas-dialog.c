#include "app/atlas-dialog.h"

#include "app/atlas-view.h"
#include "app/dialogs.h"
#include "app/tile-view.h"
#include "edit/tilesets.h"
#include "formats/grid/grid.h"
#include "model/error.h"

#define VIEW_WIDTH 600
#define VIEW_HEIGHT 490

struct _HopAtlasDialog {
    AdwWindow parent;
    HopAtlasView *view;
    GtkSpinButton *tile_width, *tile_height, *margin, *spacing;
    GtkCheckButton *keyed;
    GtkToggleButton *pick_key;
    GtkLabel *count;
    GtkWidget *symbols_box, *whole_button;
    GtkButton *apply_button;
    HopTileView *symbols;

    HopEditor *editor;
    int replaces;
    HopImage *image;
    GdkPixbuf *pixels; /* without the colour key */
    GError *error;     /* if there are none */
    HopMap *first_map;
    HopCut first_cut;
    HopColor key;
    HopTileset *sheet;
    HopMap *dressed; /* a grid of characters, with the art given so far; else NULL */
    guint symbol;    /* the place of the one whose turn it is */
};

G_DEFINE_FINAL_TYPE(HopAtlasDialog, hop_atlas_dialog, ADW_TYPE_WINDOW)

static HopCut get_cut(HopAtlasDialog *self)
{
    return (HopCut){gtk_spin_button_get_value_as_int(self->tile_width),
                    gtk_spin_button_get_value_as_int(self->tile_height),
                    gtk_spin_button_get_value_as_int(self->margin),
                    gtk_spin_button_get_value_as_int(self->spacing),
                    gtk_check_button_get_active(self->keyed) ? self->key : 0};
}

static void on_cut_changed(HopAtlasDialog *self)
{
    hop_replace(&self->sheet, hop_tileset_new_sheet(self->image, get_cut(self)));
    hop_atlas_view_set_sheet(self->view, self->sheet);
    int count = self->sheet->tile_count, columns = self->sheet->columns;
    g_autofree char *text =
        g_strdup_printf(ngettext("%d × %d, %d tile", "%d × %d, %d tiles", count), columns,
                        count / MAX(columns, 1), count);
    gtk_label_set_text(self->count, count ? text : _("No whole tile fits"));
    gtk_widget_set_sensitive(GTK_WIDGET(self->apply_button), count > 0);

    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, _("Make #%06x clear"), self->key & 0xffffff);
    gtk_check_button_set_label(self->keyed, label->str);
}

static HopColor color_at(const GdkPixbuf *pixels, int x, int y)
{
    x = CLAMP(x, 0, gdk_pixbuf_get_width(pixels) - 1);
    y = CLAMP(y, 0, gdk_pixbuf_get_height(pixels) - 1);
    const guint8 *pixel =
        gdk_pixbuf_read_pixels(pixels) + (gsize)y * gdk_pixbuf_get_rowstride(pixels) + 4 * x;
    return 0xff000000 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static const HopTile *get_symbol(HopAtlasDialog *self)
{
    return hop_list_get(hop_map_get_tileset(self->dressed, 0)->tiles, self->symbol);
}

static void dress_symbol(HopAtlasDialog *self, int x, int y)
{
    HopTileArt art;
    for (int id = 0; get_symbol(self) && hop_tileset_get_art(self->sheet, id, &art); id++) {
        if (hop_rect_contains(art.area, x, y)) {
            int symbol = get_symbol(self)->id;
            hop_map_set_symbol_art(hop_edit(&self->dressed), symbol, art.image, art.area);
            const HopTileset *symbols = hop_map_get_tileset(self->dressed, 0);
            self->symbol = (self->symbol + 1) % hop_list_length(symbols->tiles);
            hop_tile_view_set_tileset(self->symbols, symbols);
            hop_tile_view_scroll_to(self->symbols, get_symbol(self)->id);
            return;
        }
    }
}

static void on_view_clicked(HopAtlasDialog *self, int x, int y)
{
    if (gtk_toggle_button_get_active(self->pick_key)) {
        self->key = color_at(self->pixels, x, y);
        gtk_toggle_button_set_active(self->pick_key, FALSE);
        gtk_check_button_set_active(self->keyed, TRUE);
        on_cut_changed(self);
    } else if (self->dressed) {
        dress_symbol(self, x, y);
    }
}

static void on_symbol_chosen(HopAtlasDialog *self)
{
    hop_list_search(hop_map_get_tileset(self->dressed, 0)->tiles, offsetof(HopTile, id),
                    hop_tile_view_get_first(self->symbols), &self->symbol);
}

static void on_draw_symbol(HopAtlasDialog *self, cairo_t *cr, int id, const HopArea *box)
{
    if (id == get_symbol(self)->id)
        hop_draw_chosen_mark(cr, *box);
}

static void apply(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopAtlasDialog *self = HOP_ATLAS_DIALOG(widget);
    HopEditor *editor = self->editor;
    GtkSpinButton *spins[] = {self->tile_width, self->tile_height, self->margin, self->spacing};
    for (gsize i = 0; i < G_N_ELEMENTS(spins); i++)
        gtk_spin_button_update(spins[i]);
    if (!self->sheet->tile_count)
        return;

    if (hop_map_is_grid(editor->map)) {
        g_autoptr(HopMap) map = hop_ref(self->dressed ? self->dressed : editor->map);
        if (!self->dressed)
            hop_map_set_symbol_atlas(hop_edit(&map), self->sheet);
        hop_editor_replace_map(editor, map, _("Give Art"));
    } else if (self->replaces >= 0) {
        hop_editor_recut_tileset(editor, self->replaces, self->image, get_cut(self));
    } else {
        hop_editor_take_up_tileset(editor, hop_editor_add_tileset(editor, self->sheet));
    }
    gtk_window_destroy(GTK_WINDOW(self));
}

/* A spin button would keep Enter to itself. */
static gboolean on_key(GtkWidget *self, guint key)
{
    return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) &&
           GTK_IS_EDITABLE(gtk_window_get_focus(GTK_WINDOW(self))) &&
           gtk_widget_activate_action(self, "atlas.apply", NULL);
}

static void add_whole(GtkWidget *widget, const char *action, GVariant *parameter)
{
    HopAtlasDialog *self = HOP_ATLAS_DIALOG(widget);
    hop_editor_take_up_tile(self->editor, hop_editor_add_tile(self->editor, -1, self->image, 0));
    gtk_window_destroy(GTK_WINDOW(self));
}

static void zoom(GtkWidget *widget, const char *action, GVariant *steps)
{
    hop_atlas_view_zoom(HOP_ATLAS_DIALOG(widget)->view, g_variant_get_int32(steps));
}

static void show_cut(HopAtlasDialog *self, HopCut cut)
{
    self->key = cut.color_key ? cut.color_key : color_at(self->pixels, 0, 0);
    gtk_spin_button_set_value(self->tile_width, cut.tile_width);
    gtk_spin_button_set_value(self->tile_height, cut.tile_height);
    gtk_spin_button_set_value(self->margin, cut.margin);
    gtk_spin_button_set_value(self->spacing, cut.spacing);
    gtk_check_button_set_active(self->keyed, cut.color_key != 0);
    on_cut_changed(self);
}

/* A large image takes too long to read and to guess at for the window to wait. Until this is done,
 * the dialog is insensitive and leaves what it uses alone. */
static void read_atlas(GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
    HopAtlasDialog *self = data;
    const HopMap *map = self->first_map;
    const HopTileset *old = hop_map_get_tileset(map, self->replaces);
    gboolean has_art = map->tilesets && !hop_map_is_grid(map);
    self->pixels = hop_image_load(self->image, &self->error);
    if (old && old->image)
        self->first_cut = hop_tileset_get_cut(old);
    else if (self->pixels)
        self->first_cut = hop_atlas_guess_cut(self->pixels, has_art ? map->tile_width : 0,
                                              has_art ? map->tile_height : 0);
    g_task_return_boolean(task, TRUE);
}

static void on_read(GObject *unused, GAsyncResult *result, gpointer data)
{
    g_autoptr(HopAtlasDialog) self = data;
    GtkWindow *dialog = GTK_WINDOW(self);
    if (!gtk_widget_get_realized(GTK_WIDGET(self)))
        return;
    if (self->error) {
        hop_tell(gtk_window_get_transient_for(dialog), _("Could Not Open the Image"),
                 self->error->message);
        gtk_window_destroy(dialog);
        return;
    }
    show_cut(self, self->first_cut);
    hop_atlas_view_fit(self->view, VIEW_WIDTH, VIEW_HEIGHT);
    gtk_widget_set_sensitive(adw_window_get_content(ADW_WINDOW(self)), TRUE);
    gtk_window_set_focus(dialog, GTK_WIDGET(self->apply_button));
}

void hop_atlas_dialog_show(HopWindow *window, const HopImage *image, int replaces)
{
    HopAtlasDialog *self = g_object_new(HOP_TYPE_ATLAS_DIALOG, "transient-for", window, NULL);
    self->editor = hop_window_get_editor(window);
    self->replaces = replaces;
    self->image = hop_node_copy(image);
    self->image->color_key = 0;

    const HopMap *map = self->first_map = hop_ref(self->editor->map);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_read, g_object_ref(self));
    g_task_set_task_data(task, self, NULL);
    g_task_run_in_thread(task, read_atlas);

    gboolean is_new = replaces < 0 && !hop_map_is_grid(map);
    if (hop_map_is_grid(map) && !hop_symbols_are_numbers(hop_map_get_tileset(map, 0))) {
        self->dressed = hop_ref(map);
        hop_tile_view_set_tileset(self->symbols, hop_map_get_tileset(map, 0));
    }
    gtk_widget_set_visible(self->symbols_box, self->dressed != NULL);
    gtk_widget_set_visible(self->whole_button, is_new);
    gtk_button_set_label(self->apply_button, is_new ? _("_Add") : _("_Apply"));
    gtk_widget_set_sensitive(adw_window_get_content(ADW_WINDOW(self)), FALSE);
    gtk_window_present(GTK_WINDOW(self));
}

static void finalize(GObject *object)
{
    HopAtlasDialog *self = HOP_ATLAS_DIALOG(object);
    hop_unref(self->image);
    hop_unref(self->sheet);
    hop_unref(self->dressed);
    hop_unref(self->first_map);
    g_clear_object(&self->pixels);
    g_clear_error(&self->error);
    G_OBJECT_CLASS(hop_atlas_dialog_parent_class)->finalize(object);
}

static void hop_atlas_dialog_class_init(HopAtlasDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(HOP_TYPE_ATLAS_VIEW);
    gtk_widget_class_install_action(widget_class, "atlas.apply", NULL, apply);
    gtk_widget_class_install_action(widget_class, "atlas.add-whole", NULL, add_whole);
    gtk_widget_class_install_action(widget_class, "atlas.zoom", "i", zoom);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("atlas-dialog"));
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, view);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, tile_width);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, tile_height);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, margin);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, spacing);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, keyed);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, pick_key);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, count);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, symbols_box);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, symbols);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, whole_button);
    gtk_widget_class_bind_template_child(widget_class, HopAtlasDialog, apply_button);
    gtk_widget_class_bind_template_callback(widget_class, on_cut_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_view_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_symbol_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_draw_symbol);
}

static void hop_atlas_dialog_init(HopAtlasDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    hop_widget_capture_keys(self, G_CALLBACK(on_key), self);
}
