/* A header of constant arrays, for C99 and C++. The user's text stands only in string literals. */
#include "export/header.h"

#include "formats/numbers.h"
#include "model/error.h"
#include "model/path.h"
#include "model/roles.h"
#include "model/value.h"

#define REALS(header, ...)                                                                         \
    append_reals(header, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static const char types[] =
    "/* A member of a class or a list is named \"outer.inner\". */\n"
    "typedef struct { const char *name, *value; } tilehop_property;\n"
    "typedef struct {\n"
    "    const char *name, *image; /* from this file's folder */\n"
    "    int first_tile, n_tiles, columns, tile_width, tile_height, margin, spacing;\n"
    "    int offset_x, offset_y; /* tiles stand on their cell's bottom left corner */\n"
    "} tilehop_sheet;\n"
    "typedef struct {\n"
    "    const char *name, *type, *shape;\n"
    "    int id, layer, role, tile, flips, visible;\n"
    "    double x, y, width, height, rotation; /* with a tile, y is its bottom */\n"
    "    int first_point, n_points, first_property, n_properties;\n"
    "} tilehop_object;\n"
    "enum { TILEHOP_FLIP_D = 1, TILEHOP_FLIP_V = 2, TILEHOP_FLIP_H = 4 };\n"
    "#ifdef __GNUC__\n"
    "#define TILEHOP_DATA __attribute__((unused)) static const\n"
    "#else\n"
    "#define TILEHOP_DATA static const\n"
    "#endif\n";

/* Here and below, @ stands for the level's name and $ for that in capitals. */
static const char layer_type[] =
    "typedef struct {\n"
    "    const char *name, *image;\n"
    "    const @_tile *cells;  /* $_HEIGHT rows of $_WIDTH; 0 without tiles */\n"
    "    const uint8_t *flips; /* likewise; 0 if no cell is flipped */\n"
    "    int role, visible, repeat_x, repeat_y;\n"
    "    uint32_t tint; /* 0xAARRGGBB */\n"
    "    double opacity, offset_x, offset_y, parallax_x, parallax_y;\n"
    "    int first_property, n_properties;\n"
    "} @_layer;\n";

static const char role_function[] =
    "\n/* The role of the topmost tile that has one, counting cells from $_LEFT and $_TOP. */\n"
    "static inline int @_role_at(int x, int y)\n"
    "{\n"
    "    int i = $_N_LAYERS;\n"
    "    if (x < 0 || y < 0 || x >= $_WIDTH || y >= $_HEIGHT)\n"
    "        return TILEHOP_NONE;\n"
    "    while (i-- > 0) {\n"
    "        const @_layer *layer = &@_layers[i];\n"
    "        @_tile tile = layer->cells ? layer->cells[(long)y * $_WIDTH + x] : 0;\n"
    "        int role = @_tile_roles[tile];\n"
    "        if (layer->role != TILEHOP_UNSET && (role == TILEHOP_UNSET || role == "
    "TILEHOP_SOLID))\n"
    "            role = layer->role;\n"
    "        if (tile && layer->role != TILEHOP_NONE && role != TILEHOP_NONE &&\n"
    "            role != TILEHOP_UNSET)\n"
    "            return role;\n"
    "    }\n"
    "    return TILEHOP_NONE;\n"
    "}\n";

typedef struct {
    const HopLevelJob *job;
    const HopMap *map;
    GString *text;
    const char *prefix, *capitals;
    HopRect area;
    GString *properties, *points;
    int n_properties, n_points;
} Header;

/* Never for the user's text. */
G_GNUC_PRINTF(2, 3) static void say(const Header *header, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const char *at = text; *at; at++)
        if (*at == '@' || *at == '$')
            g_string_append(header->text, *at == '@' ? header->prefix : header->capitals);
        else
            g_string_append_c(header->text, *at);
}

static void append_string(GString *text, const char *string)
{
    g_string_append_c(text, '"');
    for (const guchar *at = (const guchar *)string; *at; at++)
        if (*at < ' ' || *at > '~' || strchr("\"\\?", *at)) /* ? could start a trigraph */
            g_string_append_printf(text, "\\%03o", *at);
        else
            g_string_append_c(text, (char)*at);
    g_string_append(text, "\", ");
}

static void append_path(const Header *header, GString *text, const char *path)
{
    g_autofree char *relative = hop_path_relative(header->job->output->folder, path);
    append_string(text, relative);
}

static void append_reals(const Header *header, const double *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        hop_append_real(header->text, numbers[i]);
        g_string_append(header->text, ", ");
    }
}

static void append_role(GString *text, HopRole role)
{
    g_autofree char *name =
        g_ascii_strup(role == HOP_ROLE_UNSET ? "unset" : hop_role_names[role], -1);
    g_string_append_printf(text, "TILEHOP_%s, ", g_strdelimit(name, "-", '_'));
}

static void add_properties(Header *header, const HopList *properties, const char *outer)
{
    HOP_FOREACH (HopProperty, property, properties) {
        g_autofree char *name = !outer            ? g_strdup(property->name)
                                : *property->name ? g_strconcat(outer, ".", property->name, NULL)
                                                  : g_strdup_printf("%s.%u", outer, property_index);
        if (hop_property_is_compound(property)) {
            add_properties(header, property->properties, name);
            continue;
        }
        append_string(g_string_append(header->properties, "    {"), name);
        if (property->type == HOP_PROPERTY_FILE)
            append_path(header, header->properties, property->value);
        else
            append_string(header->properties, property->value);
        g_string_append(header->properties, "},\n");
        header->n_properties++;
    }
}

static void end_with_properties(Header *header, const HopList *properties)
{
    int first = header->n_properties;
    add_properties(header, properties, NULL);
    say(header, "%d, %d},\n", first, header->n_properties - first);
    hop_output_pump(header->job->output);
}

static const char *smallest_type(guint highest)
{
    return highest <= G_MAXUINT8 ? "uint8_t" : highest <= G_MAXUINT16 ? "uint16_t" : "uint32_t";
}

static void write_opening(Header *header)
{
    const HopMap *map = header->map;
    say(header, "/* A level exported by Tilehop. The next export replaces this file. */\n"
                "#ifndef TILEHOP_LEVEL_$_H\n#define TILEHOP_LEVEL_$_H\n\n#include <stdint.h>\n\n"
                "#ifndef TILEHOP_DATA\nenum {");
    for (HopRole role = 0; role <= HOP_ROLE_UNSET; role++)
        append_role(g_string_append(header->text, role % 5 ? "" : "\n    "), role);
    say(header, "\n};\n%s#endif\n\n", types);
    say(header, "#ifdef __GNUC__\n#pragma GCC diagnostic push\n"
                "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n#endif\n\n");
    say(header,
        "#define $_LEFT (%d)\n#define $_TOP (%d)\n#define $_WIDTH %d\n#define $_HEIGHT %d\n"
        "#define $_TILE_WIDTH %d\n#define $_TILE_HEIGHT %d\n#define $_BACKGROUND 0x%08xu\n\n",
        header->area.x, header->area.y, header->area.width, header->area.height, map->tile_width,
        map->tile_height, map->background);
    say(header, "typedef %s @_tile; /* 0 is an empty cell */\n%s",
        smallest_type(hop_map_get_highest(map, ~HOP_CELL_FLAGS)), layer_type);
    add_properties(header, map->properties, NULL);
    say(header, "\n#define $_N_OWN_PROPERTIES %d /* the level's, which come first */\n",
        header->n_properties);
}

/* Each table ends in an entry of zeros that its count leaves out, as C has no empty arrays. */
static void write_tiles(const Header *header)
{
    const HopMap *map = header->map;
    say(header, "\n#define $_N_SHEETS %u\nTILEHOP_DATA tilehop_sheet @_sheets[] = {\n",
        hop_list_length(map->tilesets));
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const HopTileset *sheet = use->tileset;
        append_string(g_string_append(header->text, "    {"), sheet->name);
        append_path(header, header->text, sheet->image->source);
        REALS(header, use->first_gid, sheet->tile_count, sheet->columns, sheet->tile_width,
              sheet->tile_height, sheet->margin, sheet->spacing, sheet->offset_x, sheet->offset_y);
        say(header, "},\n");
        HOP_FOREACH (HopTile, tile, sheet->tiles)
            if (tile->frames || tile->collision ||
                hop_list_length(tile->properties) > (hop_tile_role(map, tile) != HOP_ROLE_UNSET))
                hop_note(header->job->export->notes,
                         _("the arrays give the tiles of “%s” their roles, but no animations, "
                           "shapes or other properties"),
                         sheet->name);
    }
    say(header, "    {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}\n};\n\n"
                "TILEHOP_DATA uint8_t @_tile_roles[] = {");
    for (HopCell gid = 0; gid < MAX(hop_map_gid_limit(map), 1); gid++)
        g_string_append_printf(header->text, "%s%d,", gid % 32 ? "" : "\n    ",
                               hop_tile_role(map, hop_map_find_tile(map, gid)));
    say(header, "\n};\n");
}

static gboolean has_flips(const HopLayer *layer)
{
    HopCell all = 0;
    for (HopChunkIter at = {layer->cells}; hop_chunk_iter_next(&at);)
        for (int i = 0; i < HOP_CHUNK_CELLS; i++)
            all |= at.chunk->cells[i];
    return all >> HOP_GRID_FLIP_SHIFT != 0;
}

static void write_cells(const Header *header, const HopLayer *layer, guint index, gboolean flips)
{
    HopRect area = header->area;
    say(header, "\nTILEHOP_DATA %s @_%s_%u[] = {\n", flips ? "uint8_t" : "@_tile",
        flips ? "flips" : "cells", index);
    g_autofree HopCell *row = g_new(HopCell, area.width);
    g_autofree char *line = g_malloc((gsize)area.width * (HOP_NUMBER_ROOM + 1) + 1);
    for (int y = 0; y < area.height; y++) {
        hop_cells_read_row(layer->cells, area.x, area.y + y, area.width, row);
        char *at = line;
        for (int x = 0; x < area.width; x++) {
            at = hop_number_print(at, flips ? row[x] >> HOP_GRID_FLIP_SHIFT : HOP_CELL_GID(row[x]));
            *at++ = ',';
        }
        *at++ = '\n';
        g_string_append_len(header->text, line, at - line);
        hop_output_pump(header->job->output);
    }
    say(header, "};\n");
}

static void write_layers(Header *header)
{
    const HopMap *map = header->map;
    HOP_FOREACH (HopLayer, layer, map->layers) {
        if (layer->kind == HOP_LAYER_TILES)
            write_cells(header, layer, layer_index, FALSE);
        if (has_flips(layer))
            write_cells(header, layer, layer_index, TRUE);
    }
    say(header, "\n#define $_N_LAYERS %u\nTILEHOP_DATA @_layer @_layers[] = {\n",
        hop_list_length(map->layers));
    HOP_FOREACH (HopLayer, layer, map->layers) {
        append_string(g_string_append(header->text, "    {"), layer->name);
        append_path(header, header->text, layer->image ? layer->image->source : "");
        say(header, layer->kind == HOP_LAYER_TILES ? "@_cells_%u, " : "0, ", layer_index);
        say(header, has_flips(layer) ? "@_flips_%u, " : "0, ", layer_index);
        append_role(header->text, hop_layer_role(map, layer));
        say(header, "%d, %d, %d, 0x%08xu, ", layer->visible, layer->repeat_x, layer->repeat_y,
            layer->tint);
        REALS(header, layer->opacity, layer->offset_x, layer->offset_y, layer->parallax_x,
              layer->parallax_y);
        end_with_properties(header, layer->properties);
    }
    say(header, "    {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}\n};\n");
}

static void write_object(Header *header, const HopObject *object, guint layer)
{
    int n_points = object->points ? (int)object->points->length : 0;
    HopRole role = hop_object_role(header->map, object);
    append_string(g_string_append(header->text, "    {"), object->name);
    append_string(header->text, object->type);
    append_string(header->text, hop_shape_names[object->shape]);
    REALS(header, object->id, layer);
    append_role(header->text, role == HOP_ROLE_UNSET ? HOP_ROLE_NONE : role);
    say(header, "%u, %u, ", HOP_CELL_GID(object->cell), object->cell >> HOP_GRID_FLIP_SHIFT);
    REALS(header, object->visible, object->x, object->y, object->width, object->height,
          object->rotation, header->n_points, n_points);
    for (int i = 0; i < n_points; i++, header->n_points++) {
        hop_append_real(g_string_append(header->points, "    {"), object->points->at[i].x);
        hop_append_real(g_string_append(header->points, ", "), object->points->at[i].y);
        g_string_append(header->points, "},\n");
    }
    g_autoptr(HopList) properties = hop_ref(object->properties);
    if (object->text && !hop_properties_find(properties, "text"))
        hop_properties_set(&properties, "text", HOP_PROPERTY_STRING, object->text->text);
    end_with_properties(header, properties);
}

static void write_objects(Header *header)
{
    guint count = 0;
    say(header, "\nTILEHOP_DATA tilehop_object @_objects[] = {\n");
    HOP_FOREACH (HopLayer, layer, header->map->layers) {
        count += hop_list_length(layer->objects);
        HOP_FOREACH (HopObject, object, layer->objects)
            write_object(header, object, layer_index);
    }
    say(header, "    {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}\n};\n");
    say(header,
        "#define $_N_OBJECTS %u\n\nTILEHOP_DATA double @_points[][2] = {\n%s    {0, 0}\n};\n",
        count, header->points->str);
    say(header, "\nTILEHOP_DATA tilehop_property @_properties[] = {\n");
    g_string_append(header->text, header->properties->str);
    say(header, "    {0, 0}\n};\n");
}

static char *dup_identifier(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS, '_');
    gboolean is_free =
        g_ascii_isalpha(*lower) && !g_strv_contains(HOP_CHOICES("hop", "tilehop"), lower);
    return g_strconcat(is_free ? "" : "level_", lower, NULL);
}

static gboolean write_level(const HopLevelJob *job, GError **error)
{
    GPtrArray *notes = job->export->notes;
    g_autofree char *prefix = dup_identifier(job->name), *capitals = g_ascii_strup(prefix, -1);
    g_autoptr(GString) properties = g_string_new(NULL), points = g_string_new(NULL);
    HopRect area = hop_map_used_area(job->map);
    area = hop_rect_is_empty(area) ? (HopRect){0, 0, 1, 1} : area;
    if ((gint64)area.width * area.height > HOP_MAX_CELLS)
        return hop_fail(error, HOP_ERROR_LIMIT, _("an array would have over %d cells"),
                        HOP_MAX_CELLS);
    Header header = {job, job->map, job->output->text, prefix, capitals, area, properties, points};
    hop_note_undrawn(job->map, notes);
    if (job->map->orientation != HOP_ORTHOGONAL)
        hop_note(notes, _("the header does not say that the grid is not square"));
    write_opening(&header);
    write_tiles(&header);
    write_layers(&header);
    write_objects(&header);
    say(&header, "%s", role_function);

    g_autoptr(GError) unplayable = NULL;
    g_autoptr(HopStage) stage = hop_stage_new(job->original, NULL, &unplayable);
    if (stage) {
        say(&header, "\n/* For Tilehop's engine, if <tilehop/engine.h> comes before this file. */\n"
                     "#ifdef HOP_GRID_CHUNK\n");
        hop_header_write_stage(job->output, prefix, stage);
        say(&header, "#endif\n");
    } else {
        hop_note(notes, _("the part for Tilehop’s engine is left out: %s"), unplayable->message);
    }
    say(&header, "\n#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif\n#endif\n");
    return TRUE;
}

const HopEngine hop_c_engine = {
    {.name = "c", .label = N_("C header"), .extensions = HOP_CHOICES("h")},
    "",
    "h",
    write_level,
};
