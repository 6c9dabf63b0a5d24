#include "app/tile-page.h"

typedef struct {
    HopTileView *view;
    GtkToggleButton *pointing_button;
    int pointed; /* the tile that the drag is on, or -1 */
} HopTilePagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(HopTilePage, hop_tile_page, HOP_TYPE_PANEL)

HopTileView *hop_tile_page_get_view(gpointer page)
{
    return ((HopTilePagePrivate *)hop_tile_page_get_instance_private(page))->view;
}

static HopEditor *get_editor_if_shown(HopTilePage *self)
{
    HopEditor *editor = gtk_widget_get_mapped(GTK_WIDGET(self)) ? hop_panel_get_editor(self) : NULL;
    return editor && hop_editor_get_shown_tileset(editor) ? editor : NULL;
}

static void on_chosen(HopTilePage *self)
{
    hop_panel_queue_update(self, HOP_CHANGED_TILESET);
}

static void on_draw_tile(HopTilePage *self, cairo_t *cr, int id, const HopArea *box)
{
    HopEditor *editor = get_editor_if_shown(self);
    if (editor && HOP_TILE_PAGE_GET_CLASS(self)->draw_tile)
        HOP_TILE_PAGE_GET_CLASS(self)->draw_tile(self, editor, cr, id, *box);
}

static void on_pointed(HopTilePage *self, int id, const HopPoint *at, gboolean erases)
{
    HopTilePagePrivate *priv = hop_tile_page_get_instance_private(self);
    HopEditor *editor = get_editor_if_shown(self);
    if (editor && HOP_TILE_PAGE_GET_CLASS(self)->point)
        HOP_TILE_PAGE_GET_CLASS(self)->point(self, editor, id, *at, erases, id != priv->pointed);
    priv->pointed = id;
}

static void on_released(HopTilePage *self)
{
    HopEditor *editor = get_editor_if_shown(self);
    ((HopTilePagePrivate *)hop_tile_page_get_instance_private(self))->pointed = -1;
    if (editor)
        hop_editor_end_run(editor);
}

static void show_pointing(HopTilePage *self)
{
    HopTilePagePrivate *priv = hop_tile_page_get_instance_private(self);
    hop_tile_view_set_pointing(priv->view, priv->pointing_button &&
                                               gtk_toggle_button_get_active(priv->pointing_button));
}

void hop_tile_page_set_pointing_button(gpointer page, GtkToggleButton *button)
{
    ((HopTilePagePrivate *)hop_tile_page_get_instance_private(page))->pointing_button = button;
    g_signal_connect_swapped(button, "toggled", G_CALLBACK(show_pointing), page);
}

GtkWidget *hop_tile_page_new(GType type, HopTileView *view)
{
    HopTilePage *self = g_object_new(type, NULL);
    HopTilePagePrivate *priv = hop_tile_page_get_instance_private(self);
    priv->view = view;
    priv->pointed = -1;
    g_object_connect(view, "swapped-object-signal::chosen", on_chosen, self,
                     "swapped-object-signal::draw-tile", on_draw_tile, self,
                     "swapped-object-signal::pointed", on_pointed, self,
                     "swapped-object-signal::released", on_released, self, NULL);
    g_signal_connect(self, "map", G_CALLBACK(show_pointing), NULL);
    return GTK_WIDGET(self);
}

static void hop_tile_page_class_init(HopTilePageClass *class)
{
    HOP_PANEL_CLASS(class)->interests =
        HOP_CHANGED_HISTORY | HOP_CHANGED_BRUSH | HOP_CHANGED_ART | HOP_CHANGED_TILESET;
}

static void hop_tile_page_init(HopTilePage *self)
{
}
