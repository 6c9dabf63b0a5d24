/* A scene for Godot 4.3. It is meant to be instanced, so that the user's own nodes are elsewhere.
 */
#include "export/godot.h"

#include "model/error.h"
#include "model/object-geometry.h"
#include "model/roles.h"
#include "model/value.h"
#include "render/renderer.h"

#define FLIP_SHIFT 12
#define NUMBERS(...) (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)

typedef struct {
    HopGodot godot;
    const HopMap *map;
    GString *text;
} Scene;

static void put(const Scene *scene, const char *key, const char *type, const double *numbers,
                gsize count)
{
    g_string_append(g_string_append(scene->text, key), " = ");
    hop_godot_append_numbers(scene->text, type, numbers, count);
}

static void put_real(const Scene *scene, const char *key, double number)
{
    hop_append_real(g_string_append(g_string_append(scene->text, key), " = "), number);
    g_string_append_c(scene->text, '\n');
}

static void put_text(const Scene *scene, const char *name, const char *value)
{
    if (!value || !*value)
        return;
    g_string_append_printf(scene->text, "metadata/%s = ", name);
    hop_godot_append_string(scene->text, value);
    g_string_append_c(scene->text, '\n');
}

/* Metadata needs names that are identifiers, and properties may be called anything. */
static void put_properties(const Scene *scene, const HopList *properties)
{
    put_text(scene, "role", hop_properties_get(properties, HOP_ROLE_PROPERTY));
    if (!properties)
        return;
    hop_godot_append_properties(g_string_append(scene->text, "metadata/properties = "),
                                &scene->godot, properties);
    g_string_append_c(scene->text, '\n');
}

static void put_look(const Scene *scene, gboolean visible, HopColor tint, double opacity)
{
    if (!visible)
        g_string_append(scene->text, "visible = false\n");
    if (tint != HOP_NO_TINT || opacity != 1)
        put(scene, "modulate", "Color",
            NUMBERS((tint >> 16 & 255) / 255.0, (tint >> 8 & 255) / 255.0, (tint & 255) / 255.0,
                    (tint >> 24) / 255.0 * opacity));
}

/* Returns the node's path, which `taken` keeps. `parent` is NULL for the root. */
static const char *start_node(const Scene *scene, GHashTable *taken, const char *name,
                              const char *type, const char *parent)
{
    g_autofree char *safe = g_strdup(*name ? name : type);
    for (char *at = safe; *at; at++)
        if ((guchar)*at < ' ' || strchr(".:@/\"%\\", *at))
            *at = '_';
    g_autofree char *own = g_strdup(safe);
    for (guint number = g_hash_table_size(taken); g_hash_table_contains(taken, own); number++) {
        g_free(own);
        own = g_strdup_printf("%s_%u", safe, number);
    }
    g_string_append_printf(scene->text, "\n[node name=\"%s\" type=\"%s\"", own, type);
    if (parent)
        g_string_append_printf(scene->text, " parent=\"%s\"", parent);
    g_string_append(scene->text, "]\n");
    char *path = parent && *parent != '.' ? g_strconcat(parent, "/", own, NULL) : g_strdup(own);
    g_hash_table_insert(taken, g_steal_pointer(&own), path);
    return path;
}

static GHashTable *new_names(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* Scenery shares the plain TileSet, and has its collision turned off. */
static HopRole tileset_role(const HopMap *map, const HopLayer *layer)
{
    HopRole role = hop_layer_role(map, layer);
    return role == HOP_ROLE_NONE ? HOP_ROLE_UNSET : role;
}

static void write_cells(const Scene *scene, const HopLayer *layer)
{
    guint16 records[HOP_CHUNK_CELLS * 6] = {0};
    char encoded[2 * sizeof records];
    int state = 0, rest = 0;
    GString *text = g_string_append(scene->text, "tile_map_data = PackedByteArray(\"");
    gsize length = g_base64_encode_step((guchar *)records, 2, FALSE, encoded, &state, &rest);
    g_string_append_len(text, encoded, (gssize)length); /* the version, 0 */
    for (HopChunkIter at = {layer->cells}; hop_chunk_iter_next(&at);) {
        guint16 *next = records;
        for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
            HopCell cell = at.chunk->cells[i];
            if (!cell)
                continue;
            HopGodotTile tile = scene->godot.tiles[HOP_CELL_GID(cell)];
            int flips = hop_godot_flips(cell);
            *next++ = GUINT16_TO_LE(at.column * HOP_CHUNK_SIDE + i % HOP_CHUNK_SIDE);
            *next++ = GUINT16_TO_LE(at.row * HOP_CHUNK_SIDE + i / HOP_CHUNK_SIDE);
            *next++ = GUINT16_TO_LE(tile.source);
            *next++ = GUINT16_TO_LE(tile.column);
            *next++ = GUINT16_TO_LE(tile.row);
            *next++ = GUINT16_TO_LE(tile.has_alternatives ? flips : flips << FLIP_SHIFT);
        }
        length = g_base64_encode_step((guchar *)records, (next - records) * sizeof *next, FALSE,
                                      encoded, &state, &rest);
        g_string_append_len(text, encoded, (gssize)length);
        hop_output_pump(scene->godot.job->output);
    }
    length = g_base64_encode_close(FALSE, encoded, &state, &rest);
    g_string_append(g_string_append_len(text, encoded, (gssize)length), "\")\n");
}

static void write_sprite(const Scene *scene, const HopObject *object)
{
    HopTileRef ref;
    HopTileArt art;
    hop_map_resolve(scene->map, object->cell, &ref);
    hop_tileset_get_art(ref.tileset, ref.id, &art);
    const HopTile *tile = hop_tileset_find_tile(ref.tileset, ref.id);
    if (tile && tile->frames)
        hop_note(scene->godot.job->export->notes, _("objects are sprites that are not animated"));
    HopRect area = art.area;
    put(scene, "scale", "Vector2",
        NUMBERS(object->width / area.width, object->height / area.height));
    g_string_append_printf(scene->text,
                           "texture = ExtResource(\"sheet_%d\")\ncentered = false\n"
                           "offset = Vector2(0, %d)\n%s%sregion_enabled = true\n",
                           ref.index, -area.height,
                           object->cell & HOP_CELL_FLIP_H ? "flip_h = true\n" : "",
                           object->cell & HOP_CELL_FLIP_V ? "flip_v = true\n" : "");
    put(scene, "region_rect", "Rect2", NUMBERS(area.x, area.y, area.width, area.height));
}

/* In the node's own space, of which a sprite's scale is a part. Empty if it has no inside. */
static GArray *dup_polygon(const Scene *scene, const HopObject *object)
{
    GArray *polygon = g_array_new(FALSE, FALSE, sizeof(HopPoint));
    if (object->cell) {
        const HopTile *tile = hop_map_find_tile(scene->map, object->cell);
        if (tile && tile->collision)
            hop_note(scene->godot.job->export->notes,
                     _("objects collide as their boxes, not as their tiles’ shapes"));
        HopPoint size = hop_map_tile_size(scene->map, object->cell);
        const HopPoint box[] = {{0, -size.y}, {size.x, -size.y}, {size.x, 0}, {0, 0}};
        return g_array_append_vals(polygon, box, G_N_ELEMENTS(box));
    }
    g_autoptr(HopObject) upright = hop_node_copy(object);
    upright->x = upright->y = upright->rotation = 0;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopVec));
    HopOutline outline = hop_object_outline(scene->map, upright, points);
    HopBox bounds = hop_outline_bounds(outline);
    HopPoint zero = hop_object_pose(scene->map, upright).origin;
    for (int i = 0; outline.closed && bounds.w && bounds.h && i < outline.n_points; i++) {
        HopPoint at = hop_point_from_vec(outline.points[i]);
        g_array_append_vals(polygon, &(HopPoint){at.x - zero.x, at.y - zero.y}, 1);
    }
    return polygon;
}

/* What has a role gets a body or an area, with the object's outline. */
static void write_body(const Scene *scene, const HopObject *object, HopRole role,
                       const char *parent)
{
    g_autoptr(GArray) polygon = dup_polygon(scene, object);
    if (polygon->len < 3)
        return;
    gboolean is_one_way = role == HOP_ROLE_ONE_WAY || role == HOP_ROLE_PLATFORM;
    gboolean is_body = is_one_way || role == HOP_ROLE_SOLID || role == HOP_ROLE_DOOR;
    g_autoptr(GHashTable) names = new_names();
    const char *body = start_node(scene, names, is_body ? "Body" : "Area",
                                  is_body ? "StaticBody2D" : "Area2D", parent);
    start_node(scene, names, "Shape", "CollisionPolygon2D", body);
    put(scene, "polygon", "PackedVector2Array", (double *)polygon->data, 2 * (gsize)polygon->len);
    g_string_append(scene->text, is_one_way ? "one_way_collision = true\n" : "");
}

static void write_object(const Scene *scene, GHashTable *taken, const HopObject *object,
                         const char *parent)
{
    const char *role = hop_properties_get(object->properties, HOP_ROLE_PROPERTY);
    const char *kind = *object->type ? object->type : role ? role : "object";
    g_autofree char *numbered = g_strdup_printf("%s_%d", kind, object->id);
    const char *path = start_node(scene, taken, *object->name ? object->name : numbered,
                                  object->cell ? "Sprite2D" : "Node2D", parent);
    HopPoint at = hop_grid_project(scene->map, (HopPoint){object->x, object->y});
    put_look(scene, object->visible, HOP_NO_TINT, object->opacity);
    put(scene, "position", "Vector2", NUMBERS(at.x, at.y));
    if (object->rotation)
        put_real(scene, "rotation", object->rotation * G_PI / 180);
    if (object->cell)
        write_sprite(scene, object);
    put_real(scene, "metadata/id", object->id);
    put_text(scene, "name", object->name);
    put_text(scene, "type", object->type);
    put_text(scene, "shape", hop_shape_names[object->shape]);
    put_text(scene, "text", object->text ? object->text->text : NULL);
    put(scene, "metadata/size", "Vector2", NUMBERS(object->width, object->height));
    if (object->points)
        put(scene, "metadata/points", "PackedVector2Array", (const double *)object->points->at,
            2 * object->points->length);
    put_properties(scene, object->properties);
    HopRole known = hop_role_from_name(role);
    if (known != HOP_ROLE_UNSET && known != HOP_ROLE_NONE)
        write_body(scene, object, known, path);
    hop_output_pump(scene->godot.job->output);
}

/* A repeating picture covers the map, in step with its offset. */
static HopPoint write_picture(const Scene *scene, const HopLayer *layer)
{
    HopArea all =
        hop_area_move(hop_render_get_bounds(scene->map), -layer->offset_x, -layer->offset_y);
    HopArea area = {layer->repeat_x ? all.x : 0, layer->repeat_y ? all.y : 0,
                    layer->repeat_x ? all.width : layer->image->width,
                    layer->repeat_y ? all.height : layer->image->height};
    g_string_append_printf(scene->text, "texture = ExtResource(\"picture_%d\")\ncentered = false\n",
                           layer->id);
    if (layer->repeat_x || layer->repeat_y) {
        g_string_append(scene->text, "texture_repeat = 2\nregion_enabled = true\n");
        put(scene, "region_rect", "Rect2", NUMBERS(area.x, area.y, area.width, area.height));
    }
    return (HopPoint){area.x, area.y};
}

/* From where Godot has the middle of cell 0, 0 to where the map has it. */
static HopPoint find_grid_shift(const HopMap *map)
{
    HopPoint size = hop_godot_cell_size(map), centre = hop_grid_centre(map, 0, 0);
    HopPoint shift = {centre.x - size.x / 2, centre.y - size.y / 2};
    if (hop_map_is_staggered(map) && map->stagger_index == HOP_STAGGER_EVEN) {
        shift.x -= map->stagger_axis == HOP_STAGGER_Y ? size.x / 2 : 0;
        shift.y -= map->stagger_axis == HOP_STAGGER_X ? size.y / 2 : 0;
    }
    return shift;
}

static void write_layer(const Scene *scene, GHashTable *taken, const HopLayer *layer)
{
    gboolean has_tiles = layer->kind == HOP_LAYER_TILES;
    const char *type = has_tiles ? "TileMapLayer" : layer->image ? "Sprite2D" : "Node2D";
    const char *path = start_node(scene, taken, layer->name, type, ".");
    put_look(scene, layer->visible, layer->tint, layer->opacity);
    HopPoint shift = has_tiles ? find_grid_shift(scene->map) : (HopPoint){0};
    if (layer->image)
        shift = write_picture(scene, layer);
    put(scene, "position", "Vector2",
        NUMBERS(layer->offset_x + shift.x, layer->offset_y + shift.y));
    if (layer->cells)
        write_cells(scene, layer);
    if (has_tiles)
        g_string_append_printf(
            scene->text, "tile_set = ExtResource(\"tiles_%d\")\n%s%s",
            tileset_role(scene->map, layer),
            hop_layer_role(scene->map, layer) == HOP_ROLE_NONE ? "collision_enabled = false\n" : "",
            scene->map->orientation == HOP_ORTHOGONAL ? "" : "y_sort_enabled = true\n");
    if (layer->parallax_x != 1 || layer->parallax_y != 1) {
        put(scene, "metadata/parallax", "Vector2", NUMBERS(layer->parallax_x, layer->parallax_y));
        hop_note(scene->godot.job->export->notes,
                 _("the parallax of layer “%s” is there only as metadata"), layer->name);
    }
    put_text(scene, "name", layer->name);
    put_properties(scene, layer->properties);
    g_autoptr(GHashTable) names = new_names();
    HOP_FOREACH (HopObject, object, layer->objects)
        write_object(scene, names, object, path);
}

static void link_to(const Scene *scene, const char *type, const char *path, const char *kind,
                    int id)
{
    g_string_append_printf(scene->text, "[ext_resource type=\"%s\" path=", type);
    hop_godot_append_path(scene->text, &scene->godot, path);
    g_string_append_printf(scene->text, " id=\"%s_%d\"]\n", kind, id);
}

static gboolean write_resources(const Scene *scene, GError **error)
{
    gboolean is_written[HOP_ROLE_UNSET + 1] = {0};
    HOP_FOREACH (HopTilesetUse, use, scene->map->tilesets)
        link_to(scene, "Texture2D", use->tileset->image->source, "sheet", (int)use_index);
    HOP_FOREACH (HopLayer, layer, scene->map->layers) {
        HopRole role = tileset_role(scene->map, layer);
        if (layer->image)
            link_to(scene, "Texture2D", layer->image->source, "picture", layer->id);
        if (layer->kind != HOP_LAYER_TILES || is_written[role])
            continue;
        g_autofree char *path = hop_godot_write_tileset(&scene->godot, role, error);
        if (!path)
            return FALSE;
        link_to(scene, "TileSet", path, "tiles", (int)role);
        is_written[role] = TRUE;
    }
    return TRUE;
}

static char *find_root(const char *folder, GPtrArray *notes)
{
    g_autoptr(GFile) at = g_file_new_for_path(folder);
    while (at) {
        g_autoptr(GFile) project = g_file_get_child(at, "project.godot");
        if (g_file_query_exists(project, NULL))
            return g_file_get_path(at);
        g_autoptr(GFile) below = at;
        at = g_file_get_parent(below);
    }
    hop_note(notes, _("there is no project.godot here or above, so res:// is taken to be the "
                      "scene’s own folder"));
    return g_strdup(folder);
}

static gboolean write_level(const HopLevelJob *job, GError **error)
{
    const HopMap *map = job->map;
    GPtrArray *notes = job->export->notes;
    if (map->orientation == HOP_OBLIQUE)
        return hop_fail(error, HOP_ERROR_LOSSY, _("Godot has no oblique grid"));
    hop_note_undrawn(map, notes);
    g_autofree char *root = find_root(job->bundle->folder, notes);
    g_autofree HopGodotTile *tiles = g_new0(HopGodotTile, hop_map_gid_limit(map));
    Scene scene = {{job, root, tiles}, map, job->output->text};
    g_string_append(scene.text, "[gd_scene format=4]\n\n");
    if (!write_resources(&scene, error))
        return FALSE;
    g_autoptr(GHashTable) top = new_names(), layers = new_names();
    start_node(&scene, top, job->name, "Node2D", NULL);
    g_string_append(scene.text, "texture_filter = 1\n"); /* the nearest pixel */
    g_autoptr(GString) background = g_string_new(NULL);
    if (map->background)
        hop_append_color(background, map->background | 0xff000000);
    put_text(&scene, "background", background->str);
    put_properties(&scene, map->properties);
    HOP_FOREACH (HopLayer, layer, map->layers)
        write_layer(&scene, layers, layer);
    return TRUE;
}

const HopEngine hop_godot_engine = {
    {.name = "godot", .label = N_("Godot 4.3 scene"), .extensions = HOP_CHOICES("tscn")},
    "",
    "tscn",
    write_level,
};
