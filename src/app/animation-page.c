#include "app/animation-page.h"

#include "edit/tile-setup.h"
#include "model/error.h"
#include "render/tile.h"

struct _HopAnimationPage {
    HopTilePage parent;
    GtkDrawingArea *preview;
    GtkListBox *list;
    GtkWidget *animate_button, *clear_button;
    GtkToggleButton *adding;
    GtkSpinButton *duration;
    HopTileset *tileset;
    HopList *frames;
    int id, shown; /* the tile, and the one that the preview last drew for it */
    gboolean is_ticking;
};

G_DEFINE_FINAL_TYPE(HopAnimationPage, hop_animation_page, HOP_TYPE_TILE_PAGE)

static void commit_frames(HopAnimationPage *self, const char *run)
{
    HopEditor *editor = hop_panel_get_editor(self);
    hop_editor_set_tile_frames(editor, editor->tileset, self->id, self->frames, run);
}

static void append_frame(HopAnimationPage *self, int id)
{
    HopFrame *frame = hop_list_append(&self->frames, hop_frame_new());
    HOP_SET(frame, tile, id);
    HOP_SET(frame, duration, gtk_spin_button_get_value_as_int(self->duration));
}

static void set_duration(HopAnimationPage *self, guint index, GtkSpinButton *spin)
{
    HopFrame *frame = hop_list_edit(&self->frames, index);
    HOP_SET(frame, duration, gtk_spin_button_get_value_as_int(spin));
}

static void on_animate_clicked(HopAnimationPage *self)
{
    g_autoptr(GArray) ids = hop_tile_view_list_chosen(hop_tile_page_get_view(self));
    hop_replace(&self->frames, NULL);
    for (guint i = 0; i < ids->len; i++)
        append_frame(self, g_array_index(ids, int, i));
    commit_frames(self, NULL);
}

static void on_clear_clicked(HopAnimationPage *self)
{
    hop_replace(&self->frames, NULL);
    commit_frames(self, NULL);
}

static void on_all_durations_changed(HopAnimationPage *self)
{
    if (!hop_panel_get_editor(self))
        return;
    for (guint i = 0; i < hop_list_length(self->frames); i++)
        set_duration(self, i, self->duration);
    commit_frames(self, "all frames");
}

static void point(HopTilePage *page, HopEditor *editor, int id, HopPoint at, gboolean erases,
                  gboolean is_new)
{
    if (!is_new || erases)
        return;
    append_frame(HOP_ANIMATION_PAGE(page), id);
    commit_frames(HOP_ANIMATION_PAGE(page), "add frames");
}

/* Row n always shows frame n, so that a row keeps the focus while the frames change. */
static guint get_index(gpointer control)
{
    return gtk_list_box_row_get_index(
        GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(control, GTK_TYPE_LIST_BOX_ROW)));
}

static void on_duration_changed(GtkSpinButton *spin, HopAnimationPage *self)
{
    if (!hop_panel_get_editor(self))
        return;
    set_duration(self, get_index(spin), spin);
    commit_frames(self, "one frame");
}

static void on_raise_clicked(GtkButton *button, HopAnimationPage *self)
{
    guint index = get_index(button);
    hop_list_insert(&self->frames, index - 1, hop_ref(hop_list_get(self->frames, index)));
    hop_list_remove(&self->frames, index + 1);
    commit_frames(self, NULL);
}

static void on_remove_clicked(GtkButton *button, HopAnimationPage *self)
{
    hop_list_remove(&self->frames, get_index(button));
    commit_frames(self, NULL);
}

static void draw_still(HopAnimationPage *self, cairo_t *cr, int id, int width, int height)
{
    /* A frame shows its tile's own image, even if that tile is animated too. */
    g_autoptr(HopTileset) still = hop_node_copy(self->tileset);
    if (hop_tileset_find_tile(still, id))
        hop_replace(&hop_tileset_edit_tile(still, id)->frames, NULL);
    hop_draw_tile(cr, still, id, (HopArea){0, 0, width, height}, 0);
}

static void draw_frame(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    HopAnimationPage *self = data;
    const HopFrame *frame = hop_list_get(self->frames, get_index(area));
    if (frame)
        draw_still(self, cr, frame->tile, width, height);
}

static void draw_preview(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    HopAnimationPage *self = data;
    if (self->id >= 0)
        draw_still(self, cr, self->shown, width, height);
}

static gboolean on_tick(GtkWidget *preview, GdkFrameClock *clock, gpointer data)
{
    HopAnimationPage *self = data;
    const HopTile *tile = self->id >= 0 ? hop_tileset_find_tile(self->tileset, self->id) : NULL;
    int id = tile ? hop_tile_frame_at(tile, gdk_frame_clock_get_frame_time(clock) / 1000, NULL)
                  : self->id;
    if (id != self->shown)
        gtk_widget_queue_draw(preview);
    self->shown = id;
    self->is_ticking = self->frames && gtk_widget_get_mapped(preview);
    return self->is_ticking;
}

static GtkListBoxRow *add_row(HopAnimationPage *self)
{
    g_autoptr(GtkBuilder) form = gtk_builder_new_from_resource(HOP_UI("frame-row"));
    GObject *row = gtk_builder_get_object(form, "row"),
            *raise = gtk_builder_get_object(form, "raise"),
            *picture = gtk_builder_get_object(form, "picture"),
            *duration = gtk_builder_get_object(form, "duration");
    gtk_list_box_append(self->list, GTK_WIDGET(row));
    gtk_widget_set_sensitive(GTK_WIDGET(raise), get_index(row) > 0);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(picture), draw_frame, self, NULL);
    g_signal_connect(duration, "value-changed", G_CALLBACK(on_duration_changed), self);
    g_signal_connect(raise, "clicked", G_CALLBACK(on_raise_clicked), self);
    g_signal_connect(gtk_builder_get_object(form, "remove"), "clicked",
                     G_CALLBACK(on_remove_clicked), self);
    g_object_set_data(row, "picture", picture);
    g_object_set_data(row, "duration", duration);
    return GTK_LIST_BOX_ROW(row);
}

static void show_frames(HopAnimationPage *self)
{
    hop_list_box_truncate(self->list, hop_list_length(self->frames));
    HOP_FOREACH (HopFrame, frame, self->frames) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, (int)frame_index);
        row = row ? row : add_row(self);
        gtk_spin_button_set_value(g_object_get_data(G_OBJECT(row), "duration"), frame->duration);
        gtk_widget_queue_draw(g_object_get_data(G_OBJECT(row), "picture"));
        if (frame_index == 0)
            gtk_spin_button_set_value(self->duration, frame->duration);
    }
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopAnimationPage *self = HOP_ANIMATION_PAGE(panel);
    g_autoptr(GArray) ids = hop_tile_view_list_chosen(hop_tile_page_get_view(self));
    hop_replace(&self->tileset, hop_ref(hop_editor_get_shown_tileset(editor)));
    self->id = self->shown = self->tileset && ids->len ? g_array_index(ids, int, 0) : -1;
    const HopTile *tile = self->id >= 0 ? hop_tileset_find_tile(self->tileset, self->id) : NULL;
    hop_replace(&self->frames, tile ? hop_ref(tile->frames) : NULL);
    show_frames(self);
    gtk_widget_set_sensitive(self->animate_button, ids->len > 1);
    gtk_widget_set_sensitive(self->clear_button, self->frames != NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self->preview));
    if (!self->is_ticking)
        gtk_widget_add_tick_callback(GTK_WIDGET(self->preview), on_tick, self, NULL);
    self->is_ticking = TRUE;
}

static void on_map(HopAnimationPage *self)
{
    hop_panel_queue_update(self, HOP_CHANGED_TILESET); /* which starts the preview again */
}

/* An animated tile has a play sign, and the frames of the one in hand a bar. */
static void draw_tile(HopTilePage *page, HopEditor *editor, cairo_t *cr, int id, HopArea box)
{
    const HopTile *tile = hop_tileset_find_tile(hop_editor_get_shown_tileset(editor), id);
    HOP_FOREACH (HopFrame, frame, HOP_ANIMATION_PAGE(page)->frames)
        if (frame->tile == id)
            cairo_rectangle(cr, box.x + 1.5, box.y + box.height - 6.5, box.width - 3, 5);
    if (tile && tile->frames) {
        double size = CLAMP(box.width / 3, 6, 14);
        cairo_move_to(cr, box.x + 3.5, box.y + 3);
        cairo_rel_line_to(cr, size * 0.85, size / 2);
        cairo_rel_line_to(cr, -size * 0.85, size / 2);
        cairo_close_path(cr);
    }
    hop_set_source_color(cr, 0xfff6d32d);
    cairo_fill_preserve(cr);
    hop_set_source_color(cr, 0xff241f31);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void finalize(GObject *object)
{
    hop_unref(HOP_ANIMATION_PAGE(object)->tileset);
    hop_unref(HOP_ANIMATION_PAGE(object)->frames);
    G_OBJECT_CLASS(hop_animation_page_parent_class)->finalize(object);
}

static void hop_animation_page_class_init(HopAnimationPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    HOP_PANEL_CLASS(class)->update = update;
    HOP_TILE_PAGE_CLASS(class)->draw_tile = draw_tile;
    HOP_TILE_PAGE_CLASS(class)->point = point;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("animation-page"));
    gtk_widget_class_bind_template_child(widget_class, HopAnimationPage, preview);
    gtk_widget_class_bind_template_child(widget_class, HopAnimationPage, list);
    gtk_widget_class_bind_template_child(widget_class, HopAnimationPage, animate_button);
    gtk_widget_class_bind_template_child(widget_class, HopAnimationPage, clear_button);
    gtk_widget_class_bind_template_child(widget_class, HopAnimationPage, adding);
    gtk_widget_class_bind_template_child(widget_class, HopAnimationPage, duration);
    gtk_widget_class_bind_template_callback(widget_class, on_map);
    gtk_widget_class_bind_template_callback(widget_class, on_animate_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_clear_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_all_durations_changed);
}

static void hop_animation_page_init(HopAnimationPage *self)
{
    self->id = -1;
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->preview, draw_preview, self, NULL);
    hop_tile_page_set_pointing_button(self, self->adding);
}
