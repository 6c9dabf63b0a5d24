#include "app/palette.h"

#include "app/shelf.h"
#include "app/tiles-page.h"
#include "model/error.h"

struct _HopPalette {
    HopPanel parent;
    GtkStack *stack;
    const char *followed; /* the page that the editor's state last called for */
};

G_DEFINE_FINAL_TYPE(HopPalette, hop_palette, HOP_TYPE_PANEL)

/* It turns the page when the work changes kind, and otherwise stays where the user put it. */
static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopPalette *self = HOP_PALETTE(panel);
    const HopLayer *layer = hop_editor_get_layer(editor);
    const char *page = layer && layer->kind == HOP_LAYER_OBJECTS ? "things"
                       : editor->uses_terrain                    ? "terrain"
                                                                 : "tiles";
    gboolean on_stamps = g_str_equal(gtk_stack_get_visible_child_name(self->stack), "stamps");
    if (g_strcmp0(page, self->followed) != 0 && !on_stamps)
        gtk_stack_set_visible_child_name(self->stack, page);
    self->followed = page;
}

static void hop_palette_class_init(HopPaletteClass *class)
{
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_BRUSH | HOP_CHANGED_LAYER | HOP_CHANGED_TOOL;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), HOP_UI("palette"));
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), HopPalette, stack);
}

static void hop_palette_init(HopPalette *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_stack_add_titled(self->stack, g_object_new(HOP_TYPE_TILES_PAGE, NULL), "tiles", _("Tiles"));
    gtk_stack_add_titled(self->stack, hop_shelf_new(HOP_SHELF_TERRAIN), "terrain", _("Terrain"));
    gtk_stack_add_titled(self->stack, hop_shelf_new(HOP_SHELF_THINGS), "things", _("Things"));
    gtk_stack_add_titled(self->stack, hop_shelf_new(HOP_SHELF_STAMPS), "stamps", _("Stamps"));
}
