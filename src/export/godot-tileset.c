/* A TileSet resource, which all levels with the same tilesets share. A layer's role changes what
 * its tiles do, and Godot keeps that with the tiles, so each such role has a resource of its own.
 */
#include "export/godot.h"

#include "model/error.h"
#include "model/object-geometry.h"
#include "model/path.h"
#include "model/roles.h"
#include "model/value.h"

#define MAX_SOURCES 65535

typedef struct {
    const HopGodot *godot;
    const HopMap *map;
    HopRole layer_role;
    GString *text;
    int n_sources;
    GString *key; /* says which tile is where, as an atlas's key does */
} Writer;

HopPoint hop_godot_cell_size(const HopMap *map)
{
    HopPoint size = {map->tile_width, map->tile_height};
    /* Godot's hexagons are three quarters of their size apart. */
    double *along = map->stagger_axis == HOP_STAGGER_X ? &size.x : &size.y;
    int step = ((int)*along - map->hex_side) / 2 + map->hex_side, side = (step * 4 + 1) / 3;
    if (map->orientation == HOP_HEXAGONAL)
        *along = side;
    return size;
}

static HopPoint find_origin(const HopMap *map, const HopTileset *tileset, int flips)
{
    int width = flips & 4 ? tileset->tile_height : tileset->tile_width;
    int height = flips & 4 ? tileset->tile_width : tileset->tile_height;
    int x = (map->tile_width - width) / 2, y = (height - map->tile_height) / 2;
    return (HopPoint){x - tileset->offset_x, y - tileset->offset_y};
}

/* A tile without shapes fills its cell. */
static void write_cell_polygon(const Writer *writer, const char *key)
{
    HopPoint corners[HOP_MAX_CORNERS], centre = hop_grid_centre(writer->map, 0, 0);
    int count = hop_grid_outline(writer->map, 0, 0, corners);
    double numbers[2 * HOP_MAX_CORNERS], *next = numbers;
    for (int i = 0; i < count; i++)
        *next++ = corners[i].x - centre.x, *next++ = corners[i].y - centre.y;
    g_string_append_printf(writer->text, "%s/physics_layer_0/polygon_0/points = ", key);
    hop_godot_append_numbers(writer->text, "PackedVector2Array", numbers, next - numbers);
}

static int write_shapes(const Writer *writer, const HopTileset *tileset, const HopTile *tile,
                        const char *key, int flips)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopVec));
    g_autoptr(HopMap) flat = hop_map_new(); /* a tile's shapes are in pixels on any grid */
    HopPoint origin = find_origin(writer->map, tileset, flips);
    int count = 0;
    HOP_FOREACH (HopObject, shape, tile->collision->objects) {
        HopOutline outline = hop_object_outline(flat, shape, points);
        HopBox bounds = hop_outline_bounds(outline);
        if (!outline.closed || outline.n_points < 3 || !bounds.w || !bounds.h) {
            hop_note(writer->godot->job->export->notes,
                     _("Godot’s tiles collide as polygons, so the lines and points in “%s” are "
                       "left out"),
                     tileset->name);
            continue;
        }
        g_autofree double *numbers = g_new(double, 2 * (gsize)outline.n_points);
        double *next = numbers;
        for (int i = 0; i < outline.n_points; i++) {
            HopPoint at = {HOP_REAL(outline.points[i].x) - tileset->tile_width / 2.0,
                           HOP_REAL(outline.points[i].y) - tileset->tile_height / 2.0};
            at = flips & 4 ? (HopPoint){at.y, at.x} : at;
            *next++ = (flips & 1 ? -at.x : at.x) - origin.x;
            *next++ = (flips & 2 ? -at.y : at.y) - origin.y;
        }
        g_string_append_printf(writer->text, "%s/physics_layer_0/polygon_%d/points = ", key,
                               count++);
        hop_godot_append_numbers(writer->text, "PackedVector2Array", numbers, next - numbers);
    }
    return count;
}

static void write_alternative(const Writer *writer, const HopTileset *tileset, const HopTile *tile,
                              HopGodotTile place, int flips)
{
    static const char *const flags[] = {"flip_h", "flip_v", "transpose"};
    GString *text = writer->text;
    g_autofree char *key = g_strdup_printf("%d:%d/%d", place.column, place.row, flips);
    g_string_append_printf(text, "%s = %d\n", key, flips);
    for (int bit = 0; bit < 3; bit++)
        if (flips & 1 << bit)
            g_string_append_printf(text, "%s/%s = true\n", key, flags[bit]);
    HopPoint origin = find_origin(writer->map, tileset, flips);
    if (origin.x || origin.y)
        g_string_append_printf(text, "%s/texture_origin = Vector2i(%d, %d)\n", key, (int)origin.x,
                               (int)origin.y);
    HopRole role = hop_role_on_layer(writer->layer_role, hop_tile_role(writer->map, tile));
    if (role == HOP_ROLE_SOLID || role == HOP_ROLE_ONE_WAY || role == HOP_ROLE_PLATFORM ||
        role == HOP_ROLE_DOOR) {
        int count = 1;
        if (tile && tile->collision && tile->collision->objects)
            count = write_shapes(writer, tileset, tile, key, flips);
        else
            write_cell_polygon(writer, key);
        for (int i = 0; i < count && (role == HOP_ROLE_ONE_WAY || role == HOP_ROLE_PLATFORM); i++)
            g_string_append_printf(text, "%s/physics_layer_0/polygon_%d/one_way = true\n", key, i);
    }
    if (role != HOP_ROLE_NONE)
        g_string_append_printf(text, "%s/custom_data_0 = \"%s\"\n", key, hop_role_names[role]);
    if (tile && tile->properties) {
        g_string_append_printf(text, "%s/custom_data_1 = ", key);
        hop_godot_append_properties(text, writer->godot, tile->properties);
        g_string_append_c(text, '\n');
    }
}

/* Declares the tile `id`, which shows the atlas's cell `shown`, in the last source. */
static void write_tile(const Writer *writer, const HopTilesetUse *use, int id, int shown)
{
    const HopTileset *tileset = use->tileset;
    HopPoint origin = find_origin(writer->map, tileset, 0);
    HopPoint turned = find_origin(writer->map, tileset, 4);
    HopGodotTile place = {writer->n_sources - 1, shown % tileset->columns, shown / tileset->columns,
                          origin.x || origin.y || turned.x || turned.y};
    writer->godot->tiles[use->first_gid + id] = place;
    for (int flips = 0; flips < (place.has_alternatives ? 8 : 1); flips++)
        write_alternative(writer, tileset, hop_tileset_find_tile(tileset, id), place, flips);
}

static void start_source(Writer *writer, const HopTileset *tileset, guint texture)
{
    g_string_append_printf(writer->text,
                           "\n[sub_resource type=\"TileSetAtlasSource\" id=\"source_%d\"]\n"
                           "texture = ExtResource(\"%u\")\nmargins = Vector2i(%d, %d)\n"
                           "separation = Vector2i(%d, %d)\n"
                           "texture_region_size = Vector2i(%d, %d)\n",
                           writer->n_sources++, texture + 1, tileset->margin, tileset->margin,
                           tileset->spacing, tileset->spacing, tileset->tile_width,
                           tileset->tile_height);
}

/* Godot's frames are neighbours in a row, and cannot be tiles of the same source as well. So each
 * animated tile gets a source of its own, on the same texture. */
static void write_animation(Writer *writer, const HopTilesetUse *use, guint texture,
                            const HopTile *tile)
{
    int first = ((const HopFrame *)hop_list_get(tile->frames, 0))->tile;
    int column = first % use->tileset->columns, row = first / use->tileset->columns;
    gboolean is_row = column + (int)tile->frames->length <= use->tileset->columns;
    HOP_FOREACH (HopFrame, frame, tile->frames)
        is_row &= frame->tile == first + (int)frame_index && frame->duration > 0;
    if (!is_row)
        hop_note(writer->godot->job->export->notes,
                 _("Godot animates only frames that follow each other in a row, so tile %d of "
                   "“%s” shows its first frame"),
                 tile->id, use->tileset->name);
    start_source(writer, use->tileset, texture);
    HOP_FOREACH (HopFrame, frame, is_row ? tile->frames : NULL) {
        g_string_append_printf(writer->text, "%d:%d/animation_frame_%u/duration = ", column, row,
                               frame_index);
        hop_append_real(writer->text, frame->duration / 1000.0);
        g_string_append_c(writer->text, '\n');
    }
    write_tile(writer, use, tile->id, first);
    g_string_append_printf(writer->key, "%d:%d\n", use->first_gid + tile->id, first);
}

static void write_resource(const Writer *writer)
{
    const HopMap *map = writer->map;
    gboolean is_staggered = hop_map_is_staggered(map);
    gboolean is_diamond = map->orientation == HOP_ISOMETRIC || map->orientation == HOP_STAGGERED;
    HopPoint size = hop_godot_cell_size(map);
    gsize start = writer->text->len;
    g_string_append_printf(
        writer->text,
        "\n[resource]\ntile_shape = %d\ntile_layout = %d\ntile_offset_axis = %d\n"
        "tile_size = Vector2i(%d, %d)\nphysics_layer_0/collision_layer = 1\n"
        "custom_data_layer_0/name = \"role\"\ncustom_data_layer_0/type = 4\n"
        "custom_data_layer_1/name = \"properties\"\ncustom_data_layer_1/type = 27\n",
        map->orientation == HOP_HEXAGONAL ? 3 : is_diamond,
        map->orientation == HOP_ISOMETRIC ? 5
                                          : is_staggered && map->stagger_index == HOP_STAGGER_EVEN,
        is_staggered && map->stagger_axis == HOP_STAGGER_X, (int)size.x, (int)size.y);
    g_string_append(writer->key, writer->text->str + start);
    for (int i = 0; i < writer->n_sources; i++)
        g_string_append_printf(writer->text, "sources/%d = SubResource(\"source_%d\")\n", i, i);
}

/* A tileset that a level embeds is that level's own, whatever it is called. */
static char *dup_name(const Writer *writer)
{
    const HopLevelJob *job = writer->godot->job;
    HOP_FOREACH (HopTilesetUse, use, job->original->tilesets) {
        g_autofree char *source = hop_path_relative(job->bundle->folder, use->tileset->source);
        g_string_append_printf(writer->key, "%s\n", *source ? source : job->name);
    }
    const HopTileset *first = hop_map_get_tileset(writer->map, 0);
    const char *role = hop_role_names[writer->layer_role]; /* NULL if it is unset */
    g_autofree char *stem = g_strjoin("-", first ? first->name : "tiles", role, NULL);
    return hop_bundle_name_art(job->bundle, stem, "tres", writer->key->str);
}

char *hop_godot_write_tileset(const HopGodot *godot, HopRole layer_role, GError **error)
{
    const HopMap *map = godot->job->map;
    g_autoptr(GString) text = g_string_new("[gd_resource type=\"TileSet\" format=3]\n\n");
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        g_string_append(text, "[ext_resource type=\"Texture2D\" path=");
        hop_godot_append_path(text, godot, use->tileset->image->source);
        g_string_append_printf(text, " id=\"%u\"]\n", use_index + 1);
    }
    g_autoptr(GString) key = g_string_new(text->str);
    g_string_append_printf(key, "%d\n", layer_role);
    Writer writer = {godot, map, layer_role, text, 0, key};
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        start_source(&writer, use->tileset, use_index);
        for (int id = 0; id < use->tileset->tile_count; id++)
            write_tile(&writer, use, id, id);
    }
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        HOP_FOREACH (HopTile, tile, use->tileset->tiles)
            if (tile->frames && writer.n_sources < MAX_SOURCES)
                write_animation(&writer, use, use_index, tile);
    write_resource(&writer);
    g_autofree char *name = dup_name(&writer);
    g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
    HopBundle *bundle = godot->job->bundle;
    return hop_bundle_put(bundle, name, bytes, error) ? hop_bundle_dup_path(bundle, name) : NULL;
}
