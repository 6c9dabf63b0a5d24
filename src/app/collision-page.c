#include "app/collision-page.h"

#include "app/canvas-cursor.h"
#include "app/canvas-input.h"
#include "app/commands.h"
#include "edit/brush.h"
#include "edit/selection.h"
#include "edit/tile-setup.h"
#include "edit/tools.h"
#include "model/error.h"
#include "model/object-geometry.h"
#include "render/tile.h"

#define MARGIN 28 /* around the enlarged tile, for handles */
#define PRESET_SIZE 20
#define PRESETS_IN_A_ROW 6

static const HopTool tools[] = {HOP_TOOL_OBJECT_SELECT, HOP_TOOL_OBJECT_POINTS, HOP_TOOL_RECTANGLE,
                                HOP_TOOL_ELLIPSE, HOP_TOOL_POLYGON};

struct _HopCollisionPage {
    HopTilePage parent;
    GtkBox *tool_box;
    GtkGrid *presets;
    AdwBin *canvas_place;
    GtkLabel *hint;
    GtkWidget *delete_button;
    GtkToggleButton *buttons[G_N_ELEMENTS(tools)];
    HopCanvas *canvas;
    HopEditor *small; /* the canvas's */
    int id;           /* of the tile that it shows */
};

G_DEFINE_FINAL_TYPE(HopCollisionPage, hop_collision_page, HOP_TYPE_TILE_PAGE)

static HopArea get_art_area(const HopMap *map)
{
    const HopLayer *art = hop_list_get(map->layers, 0);
    return hop_cell_get_art_area(map, hop_cells_get(art->cells, 0, 0), 0, 0);
}

static void on_prepare(HopCollisionPage *self, HopPaintOptions *options)
{
    options->render.dim_others = FALSE;
    options->render.time = 0;
    HopCamera camera = self->small->camera;
    hop_camera_fit(&camera, hop_area_to_box(get_art_area(self->small->map)), HOP_INT(MARGIN));
    hop_canvas_set_camera(self->canvas, camera);
}

static void show_tool(HopCollisionPage *self)
{
    gboolean is_offered = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        is_offered |= tools[i] == self->small->tool;
        gtk_toggle_button_set_active(self->buttons[i], tools[i] == self->small->tool);
    }
    gtk_label_set_text(self->hint, _(hop_tools[self->small->tool].hint));
    gtk_widget_set_sensitive(self->delete_button, self->small->objects != NULL);
    if (!is_offered) /* the key of another was pressed */
        hop_editor_set_tool(self->small, tools[0]);
}

static void on_small_changed(HopCollisionPage *self, guint what)
{
    HopEditor *editor = hop_panel_get_editor(self);
    if (editor && what & HOP_CHANGED_HISTORY && self->id >= 0) {
        g_autoptr(GArray) ids = hop_tile_view_list_chosen(hop_tile_page_get_view(self));
        hop_editor_set_tile_shapes(editor, editor->tileset, ids,
                                   hop_map_get_tile_shapes(self->small->map)->objects);
    }
    if (what & (HOP_CHANGED_TOOL | HOP_CHANGED_SELECTION))
        show_tool(self);
}

static void on_tool_clicked(GtkToggleButton *button, HopCollisionPage *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++)
        if (button == self->buttons[i])
            hop_editor_set_tool(self->small, tools[i]);
}

static void on_delete_clicked(HopCollisionPage *self)
{
    hop_editor_delete(self->small);
}

/* The window's commands would act on the level. */
static gboolean run_command(HopCollisionPage *self, const HopCommandInfo *command)
{
    int parameter;
    if (g_str_equal(command->action, "win.delete"))
        hop_editor_delete(self->small);
    else if (g_str_equal(command->action, "win.cell-cursor"))
        hop_canvas_show_cursor(self->canvas, NULL);
    else if (hop_command_get_int(command, "win.turn", &parameter))
        hop_editor_turn(self->small, parameter);
    else if (hop_command_get_int(command, "win.tool", &parameter) &&
             hop_tools[parameter].for_objects)
        hop_editor_set_tool(self->small, parameter);
    else
        return FALSE;
    return TRUE;
}

gboolean hop_collision_page_handle_key(HopCollisionPage *self, GdkEvent *event)
{
    gboolean pressed = gdk_event_get_event_type(event) == GDK_KEY_PRESS;
    const HopCommandInfo *command = pressed ? hop_command_for_key(event, self->small) : NULL;
    gboolean would_pan =
        gdk_key_event_get_keyval(event) == GDK_KEY_space && !hop_canvas_has_cursor(self->canvas);
    return (command && run_command(self, command)) ||
           (!would_pan && hop_canvas_handle_key(self->canvas, event));
}

static void on_preset_clicked(GtkButton *button, HopCollisionPage *self)
{
    HopEditor *editor = hop_panel_get_editor(self);
    g_autoptr(GArray) ids = hop_tile_view_list_chosen(hop_tile_page_get_view(self));
    hop_editor_preset_tile_shapes(editor, editor->tileset, ids,
                                  g_object_get_data(G_OBJECT(button), "preset"));
}

static void paint_shape(cairo_t *cr, HopColor color)
{
    hop_set_source_color(cr, hop_color_fade(color, 0.45));
    cairo_fill_preserve(cr);
    hop_set_source_color(cr, color);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void draw_preset(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const HopShapePreset *preset = data;
    cairo_rectangle(cr, 0.5, 0.5, width - 1, height - 1);
    paint_shape(cr, 0x70808890);
    for (int i = 0; i < preset->n_corners; i++)
        cairo_line_to(cr, preset->corners[i].x * width, preset->corners[i].y * height);
    hop_set_source_color(cr, HOP_SHAPE_COLOR);
    cairo_fill(cr);
}

static void draw_tile(HopTilePage *page, HopEditor *editor, cairo_t *cr, int id, HopArea box)
{
    const HopTileset *tileset = hop_editor_get_shown_tileset(editor);
    const HopTile *tile = hop_tileset_find_tile(tileset, id);
    if (!tile || !tile->collision)
        return;
    g_autoptr(HopMap) map = hop_map_of_tile(tileset, id);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopVec));
    HopArea art = get_art_area(map);
    double scale = MIN(box.width / art.width, box.height / art.height);
    HopPoint origin = {box.x + box.width / 2 - (art.x + art.width / 2) * scale,
                       box.y + box.height / 2 - (art.y + art.height / 2) * scale};
    HOP_FOREACH (HopObject, shape, tile->collision->objects) {
        HopOutline outline = hop_object_outline(map, shape, points);
        for (int i = 0; i < outline.n_points; i++)
            cairo_line_to(cr, origin.x + HOP_REAL(outline.points[i].x) * scale,
                          origin.y + HOP_REAL(outline.points[i].y) * scale);
        if (outline.closed)
            cairo_close_path(cr);
        paint_shape(cr, HOP_SHAPE_COLOR);
    }
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopCollisionPage *self = HOP_COLLISION_PAGE(panel);
    const HopTileset *tileset = hop_editor_get_shown_tileset(editor);
    int id = tileset ? hop_tile_view_get_first(hop_tile_page_get_view(self)) : -1;
    if (id != self->id)
        hop_editor_select_none(self->small);
    self->id = id;
    if (id < 0)
        return;
    g_autoptr(HopMap) map = hop_map_of_tile(tileset, id);
    hop_editor_replace_map(self->small, map, "");
    gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static void hop_collision_page_class_init(HopCollisionPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    HOP_PANEL_CLASS(class)->update = update;
    HOP_TILE_PAGE_CLASS(class)->draw_tile = draw_tile;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("collision-page"));
    gtk_widget_class_bind_template_child(widget_class, HopCollisionPage, tool_box);
    gtk_widget_class_bind_template_child(widget_class, HopCollisionPage, presets);
    gtk_widget_class_bind_template_child(widget_class, HopCollisionPage, canvas_place);
    gtk_widget_class_bind_template_child(widget_class, HopCollisionPage, hint);
    gtk_widget_class_bind_template_child(widget_class, HopCollisionPage, delete_button);
    gtk_widget_class_bind_template_callback(widget_class, on_delete_clicked);
}

static void add_buttons(HopCollisionPage *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        const HopToolInfo *info = &hop_tools[tools[i]];
        self->buttons[i] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", info->icon,
                                        "has-frame", FALSE, "group", self->buttons[0], NULL);
        hop_command_describe_control(hop_command_of_tool(tools[i]), self->buttons[i], NULL);
        g_signal_connect(self->buttons[i], "clicked", G_CALLBACK(on_tool_clicked), self);
        gtk_box_append(self->tool_box, GTK_WIDGET(self->buttons[i]));
    }
    for (int i = 0; hop_shape_presets[i].label; i++) {
        gpointer preset = (gpointer)&hop_shape_presets[i];
        GtkDrawingArea *picture =
            g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PRESET_SIZE, "content-height",
                         PRESET_SIZE, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "child", picture, "has-frame", FALSE, NULL);
        gtk_drawing_area_set_draw_func(picture, draw_preset, preset, NULL);
        hop_widget_describe(button, _(hop_shape_presets[i].label), NULL);
        g_object_set_data(G_OBJECT(button), "preset", preset);
        g_signal_connect(button, "clicked", G_CALLBACK(on_preset_clicked), self);
        gtk_grid_attach(self->presets, button, i % PRESETS_IN_A_ROW, i / PRESETS_IN_A_ROW, 1, 1);
    }
}

static void hop_collision_page_init(HopCollisionPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_buttons(self);
    g_autoptr(HopTileset) none = hop_tileset_new();
    g_autoptr(HopMap) map = hop_map_of_tile(none, 0);
    g_autoptr(HopDocument) document = hop_document_new_copy(map, NULL);
    self->id = -1;
    self->canvas = hop_canvas_new(document);
    self->small = hop_document_get_editor(document);
    self->small->options.snap = HOP_SNAP_PIXELS;
    adw_bin_set_child(self->canvas_place, GTK_WIDGET(self->canvas));
    g_signal_connect_swapped(self->canvas, "prepare", G_CALLBACK(on_prepare), self);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_small_changed), self,
                            G_CONNECT_SWAPPED);
    hop_editor_set_tool(self->small, HOP_TOOL_OBJECT_SELECT);
}
