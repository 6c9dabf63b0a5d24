#include "app/tileset-chooser.h"

#include "model/error.h"

struct _HopTilesetChooser {
    HopPanel parent;
    GtkDropDown *drop_down;
    guint64 listed; /* the serial of the list of tilesets that it shows */
};

G_DEFINE_FINAL_TYPE(HopTilesetChooser, hop_tileset_chooser, HOP_TYPE_PANEL)

static void on_selected(HopTilesetChooser *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (editor)
        hop_editor_show_tileset(editor, (int)gtk_drop_down_get_selected(self->drop_down));
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopTilesetChooser *self = HOP_TILESET_CHOOSER(panel);
    if (self->listed != hop_serial(editor->map->tilesets)) {
        g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
        HOP_FOREACH (HopTilesetUse, use, editor->map->tilesets)
            gtk_string_list_append(names, *use->tileset->name ? use->tileset->name : _("Unnamed"));
        gtk_drop_down_set_model(self->drop_down, G_LIST_MODEL(names));
        self->listed = hop_serial(editor->map->tilesets);
    }
    gtk_drop_down_set_selected(self->drop_down, editor->tileset);
}

static void hop_tileset_chooser_class_init(HopTilesetChooserClass *class)
{
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_HISTORY | HOP_CHANGED_TILESET;
    HOP_PANEL_CLASS(class)->update = update;
}

static void hop_tileset_chooser_init(HopTilesetChooser *self)
{
    self->drop_down = GTK_DROP_DOWN(gtk_drop_down_new_from_strings(NULL));
    hop_widget_describe(self->drop_down, _("Tileset"), NULL);
    hop_drop_down_shorten(self->drop_down);
    g_signal_connect_swapped(self->drop_down, "notify::selected", G_CALLBACK(on_selected), self);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->drop_down));
}
