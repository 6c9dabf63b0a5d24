#include "app/shelf.h"

#include "edit/brush.h"
#include "edit/offers.h"
#include "model/error.h"

#define PICTURE_SIZE 48

struct _HopShelf {
    HopPanel parent;
    GtkFlowBox *box;
    GtkLabel *hint;
    GtkButton *add_button, *remove_button;
    HopShelfKind kind;
    GArray *offers; /* of HopOffer */
    guint64 stocked;
};

G_DEFINE_FINAL_TYPE(HopShelf, hop_shelf, HOP_TYPE_PANEL)

static const struct {
    const char *title, *hint, *action, *label;
} kinds[] = {
    {N_("Terrain"),
     N_("Terrain picks edges and corners by itself. Mark the tiles of an atlas that make one."),
     "win.edit-terrain", N_("Set Up Terrain…")},
    {N_("Things"), NULL, "win.add-template", N_("Place Template…")},
    {N_("Stamps"),
     N_("Select a piece of the level and save it, to paint with in all the project’s levels."),
     "win.save-stamp", N_("Save as Stamp…")},
};

static void draw_piece(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer piece)
{
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    g_autoptr(HopRenderer) renderer = hop_renderer_new();
    g_autoptr(cairo_surface_t) picture =
        hop_renderer_draw_thumbnail(renderer, piece, width * scale, height * scale, TRUE);
    cairo_surface_set_device_scale(picture, scale, scale);
    int x = (width - cairo_image_surface_get_width(picture) / scale) / 2,
        y = (height - cairo_image_surface_get_height(picture) / scale) / 2;
    cairo_set_source_surface(cr, picture, x, y);
    cairo_paint(cr);
}

static void add_item(HopShelf *self, const HopOffer *offer)
{
    GtkWidget *item = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "focus-on-click", FALSE, NULL);
    GtkBox *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
    GtkWidget *picture =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PICTURE_SIZE, "content-height",
                     PICTURE_SIZE, "halign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", offer->name, "ellipsize", PANGO_ELLIPSIZE_END,
                     "max-width-chars", 9, "width-chars", 9, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(picture), draw_piece, hop_ref(offer->piece),
                                   (GDestroyNotify)hop_unref);
    gtk_widget_add_css_class(label, "caption");
    gtk_box_append(box, picture);
    gtk_box_append(box, label);
    gtk_flow_box_child_set_child(GTK_FLOW_BOX_CHILD(item), GTK_WIDGET(box));
    hop_widget_describe(item, offer->name, NULL);
    gtk_flow_box_append(self->box, item);
}

static GArray *list_offers(HopShelfKind kind, const HopMap *map)
{
    if (kind != HOP_SHELF_THINGS)
        return kind == HOP_SHELF_TERRAIN ? hop_offers_of_terrain(map) : hop_offers_of_stamps(map);
    g_autoptr(HopTileset) ready = hop_load_tileset("builtin:things.tileset", NULL, NULL);
    return hop_offers_of_things(map, ready);
}

static void stock(HopShelf *self, const HopMap *map)
{
    for (GtkFlowBoxChild *item; (item = gtk_flow_box_get_child_at_index(self->box, 0));)
        gtk_flow_box_remove(self->box, GTK_WIDGET(item));
    g_clear_pointer(&self->offers, g_array_unref);
    self->offers = list_offers(self->kind, map);
    for (guint i = 0; i < self->offers->len; i++)
        add_item(self, &g_array_index(self->offers, HopOffer, i));
    gtk_widget_set_visible(GTK_WIDGET(self->hint), self->offers->len == 0);
}

static int find_in_hand(HopShelf *self, const HopEditor *editor)
{
    for (guint i = 0; self->offers && i < self->offers->len; i++)
        if (hop_editor_holds_offer(editor, &g_array_index(self->offers, HopOffer, i)))
            return (int)i;
    return -1;
}

/* Changes whenever the shelf has something else to offer. */
static guint64 get_serial(HopShelfKind kind, const HopMap *map)
{
    guint64 serial = hop_serial(kind == HOP_SHELF_STAMPS ? map->project->stamps : map->tilesets);
    guint64 newest_template = 0;
    HOP_FOREACH_LAYER (placed, map)
        HOP_FOREACH (HopObject, object, kind == HOP_SHELF_THINGS ? placed->layer->objects : NULL)
            newest_template = MAX(newest_template, hop_serial(object->base));
    return serial + newest_template;
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopShelf *self = HOP_SHELF(panel);
    const HopMap *map = editor->map;
    guint64 serial = get_serial(self->kind, map);
    if (what & HOP_CHANGED_ART || serial != self->stocked)
        stock(self, map);
    self->stocked = serial;

    int index = find_in_hand(self, editor);
    gtk_flow_box_unselect_all(self->box);
    if (index >= 0)
        gtk_flow_box_select_child(self->box, gtk_flow_box_get_child_at_index(self->box, index));
    gtk_widget_set_sensitive(GTK_WIDGET(self->remove_button), index >= 0);
}

static void on_activated(HopShelf *self, GtkFlowBoxChild *item)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (editor)
        hop_editor_take_offer(
            editor, &g_array_index(self->offers, HopOffer, gtk_flow_box_child_get_index(item)));
}

static void on_remove_clicked(HopShelf *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    int index = editor ? find_in_hand(self, editor) : -1;
    if (index >= 0)
        hop_editor_remove_saved_stamp(editor, index);
}

GtkWidget *hop_shelf_new(HopShelfKind kind)
{
    HopShelf *self = g_object_new(HOP_TYPE_SHELF, NULL);
    self->kind = kind;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->box), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(kinds[kind].title), -1);
    gtk_label_set_text(self->hint, kinds[kind].hint ? _(kinds[kind].hint) : "");
    g_object_set(self->add_button, "label", _(kinds[kind].label), "action-name", kinds[kind].action,
                 NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->remove_button), kind == HOP_SHELF_STAMPS);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&HOP_SHELF(object)->offers, g_array_unref);
    G_OBJECT_CLASS(hop_shelf_parent_class)->finalize(object);
}

static void hop_shelf_class_init(HopShelfClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_HISTORY | HOP_CHANGED_BRUSH | HOP_CHANGED_ART;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("shelf"));
    gtk_widget_class_bind_template_child(widget_class, HopShelf, box);
    gtk_widget_class_bind_template_child(widget_class, HopShelf, hint);
    gtk_widget_class_bind_template_child(widget_class, HopShelf, add_button);
    gtk_widget_class_bind_template_child(widget_class, HopShelf, remove_button);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_remove_clicked);
}

static void hop_shelf_init(HopShelf *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
