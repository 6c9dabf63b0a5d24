#include "app/tiles-page.h"

#include "app/art-actions.h"
#include "app/commands.h"
#include "app/place-text.h"
#include "app/role-look.h"
#include "app/tile-view.h"
#include "app/tileset-chooser.h"
#include "edit/brush.h"
#include "edit/tile-setup.h"
#include "formats/grid/grid.h"
#include "model/error.h"

struct _HopTilesPage {
    HopPanel parent;
    GtkMenuButton *add_button, *more_button;
    GtkStack *stack;
    HopTileView *grid;
    AdwBin *role_place;
    GtkWidget *role, *symbol_art_button;
};

G_DEFINE_FINAL_TYPE(HopTilesPage, hop_tiles_page, HOP_TYPE_PANEL)

/* The tiles of a tileset that are in hand, as cells. */
static GArray *list_chosen(const HopEditor *editor, int index)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(HopCell));
    g_autoptr(GArray) ids =
        editor->uses_terrain ? NULL : hop_editor_list_stamp_tiles(editor, index);
    for (guint i = 0; ids && i < ids->len; i++) {
        HopCell cell = hop_map_cell_of(editor->map, index, g_array_index(ids, int, i));
        g_array_append_val(cells, cell);
    }
    return cells;
}

static void on_chosen(HopTilesPage *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (!editor || !hop_editor_get_shown_tileset(editor))
        return;
    HopRect block = hop_tile_view_get_block(self->grid);
    g_autofree HopCell *cells = g_new(HopCell, block.width * block.height);
    for (int i = 0; i < block.width * block.height; i++) {
        int id =
            hop_tile_view_get_id(self->grid, block.x + i % block.width, block.y + i / block.width);
        cells[i] = id < 0 ? 0 : hop_map_cell_of(editor->map, editor->tileset, id);
    }
    g_autoptr(HopMap) piece = hop_piece_of_cells(editor->map, cells, block.width, block.height);
    hop_editor_set_stamp(editor, piece);
}

static void on_draw_tile(HopTilesPage *self, cairo_t *cr, int id, const HopArea *box)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (!editor || !hop_editor_get_shown_tileset(editor))
        return;
    HopCell cell = hop_map_cell_of(editor->map, editor->tileset, id);
    double size = box->width < 40 ? 7 : 14;
    hop_draw_role_badge(cr, hop_tile_role(editor->map, hop_map_find_tile(editor->map, cell)),
                        box->x + box->width - size, box->y + box->height - size, size);
    if (!editor->uses_terrain && hop_editor_stamp_has(editor, cell))
        hop_draw_chosen_mark(cr, *box);
}

static void on_role_chosen(HopTilesPage *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    g_autoptr(GArray) cells = editor ? list_chosen(editor, editor->tileset) : NULL;
    if (cells && cells->len)
        hop_editor_set_tile_roles(editor, (HopCell *)cells->data, cells->len,
                                  hop_role_chooser_get(self->role));
}

static void zoom(GtkWidget *widget, const char *action, GVariant *steps)
{
    hop_tile_view_zoom(HOP_TILES_PAGE(widget)->grid, g_variant_get_int32(steps));
}

static const HopCell *first_of(const GArray *cells)
{
    return cells->len ? (const HopCell *)cells->data : NULL;
}

/* Goes to the first tileset that the stamp has a tile of, unless the one on show has any. */
static void follow_stamp(HopTilesPage *self, HopEditor *editor)
{
    int count = (int)hop_list_length(editor->map->tilesets);
    for (int i = -1; i < count; i++) {
        g_autoptr(GArray) cells = list_chosen(editor, i < 0 ? editor->tileset : i);
        HopTileRef ref;
        if (cells->len && hop_map_resolve(editor->map, *first_of(cells), &ref)) {
            hop_editor_show_tileset(editor, ref.index);
            hop_tile_view_set_tileset(self->grid, ref.tileset);
            hop_tile_view_scroll_to(self->grid, ref.id);
            if (!gtk_widget_is_focus(GTK_WIDGET(self->grid))) /* so that the arrows go on from it */
                hop_tile_view_choose(self->grid, ref.id);
            return;
        }
    }
}

/* A screen reader speaks each new name of what has the focus. */
static void name_grid(HopTilesPage *self, const HopMap *map, const GArray *chosen)
{
    g_autofree char *name =
        chosen->len == 1 ? hop_map_dup_tile_text(map, NULL, *first_of(chosen))
        : chosen->len ? g_strdup_printf(ngettext("%u tile", "%u tiles", chosen->len), chosen->len)
                      : g_strdup(_("Tiles"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->grid), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopTilesPage *self = HOP_TILES_PAGE(panel);
    const HopMap *map = editor->map;
    if (what & HOP_CHANGED_BRUSH)
        follow_stamp(self, editor);
    const HopTileset *tileset = hop_editor_get_shown_tileset(editor);
    hop_tile_view_set_tileset(self->grid, tileset);
    gtk_widget_queue_draw(GTK_WIDGET(self->grid));
    gtk_stack_set_visible_child_name(self->stack, !tileset                         ? "none"
                                                  : hop_tileset_lacks_art(tileset) ? "missing"
                                                                                   : "tiles");
    gtk_widget_set_visible(self->symbol_art_button, hop_map_is_grid(map));

    g_autoptr(GArray) cells = list_chosen(editor, editor->tileset);
    name_grid(self, map, cells);
    gtk_widget_set_sensitive(self->role, cells->len > 0);
    hop_role_chooser_set(self->role,
                         cells->len ? hop_tile_role(map, hop_map_find_tile(map, *first_of(cells)))
                                    : HOP_ROLE_UNSET);
}

static void hop_tiles_page_class_init(HopTilesPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    HOP_PANEL_CLASS(class)->interests =
        HOP_CHANGED_HISTORY | HOP_CHANGED_BRUSH | HOP_CHANGED_ART | HOP_CHANGED_TILESET;
    HOP_PANEL_CLASS(class)->update = update;
    g_type_ensure(HOP_TYPE_TILE_VIEW);
    g_type_ensure(HOP_TYPE_TILESET_CHOOSER);
    gtk_widget_class_install_action(widget_class, "tiles.zoom", "i", zoom);
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("tiles-page"));
    gtk_widget_class_bind_template_child(widget_class, HopTilesPage, add_button);
    gtk_widget_class_bind_template_child(widget_class, HopTilesPage, more_button);
    gtk_widget_class_bind_template_child(widget_class, HopTilesPage, symbol_art_button);
    gtk_widget_class_bind_template_child(widget_class, HopTilesPage, stack);
    gtk_widget_class_bind_template_child(widget_class, HopTilesPage, grid);
    gtk_widget_class_bind_template_child(widget_class, HopTilesPage, role_place);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_draw_tile);
}

static void hop_tiles_page_init(HopTilesPage *self)
{
    static const char *const add[] = {"win.add-art", "win.add-starter-art", "win.add-color-tile",
                                      "win.add-symbol", NULL};
    static const char *const more[] = {
        "win.edit-terrain",  "win.recut-tileset",  "win.replace-tileset", "win.share-tileset",
        "win.embed-tileset", "win.remove-tileset", "win.erase-with",      NULL};
    gtk_widget_init_template(GTK_WIDGET(self));
    hop_menu_button_set_commands(self->add_button, add);
    hop_menu_button_set_commands(self->more_button, more);
    self->role = hop_role_chooser_new();
    adw_bin_set_child(self->role_place, self->role);
    g_signal_connect_swapped(self->role, "notify::selected", G_CALLBACK(on_role_chosen), self);
}
