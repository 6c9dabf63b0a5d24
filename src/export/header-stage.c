/* The very structs that Tilehop plays, as constants. Members are given in order, because C++ before
 * 20 has no designated initialisers. */
#include "export/header.h"

#include "model/value.h"

#define LIST(text, ...)                                                                            \
    append_list(text, (gint64[]){__VA_ARGS__}, sizeof((gint64[]){__VA_ARGS__}) / sizeof(gint64))

typedef struct {
    HopOutput *output;
    const char *prefix;
    int n_arrays;
} Writer;

static void append_list(GString *text, const gint64 *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++)
        hop_append_int(g_string_append(text, i ? ", " : ""), numbers[i]);
}

/* Defines an array of these items, and appends its name to `user`; or 0, if it is empty. */
static void define(Writer *writer, const char *type, const GString *items, GString *user)
{
    if (!items->len) {
        g_string_append_c(user, '0');
        return;
    }
    int number = writer->n_arrays++;
    g_string_append_printf(writer->output->text, "TILEHOP_DATA %s %s_part_%d[] = {%s};\n", type,
                           writer->prefix, number, items->str);
    g_string_append_printf(user, "%s_part_%d", writer->prefix, number);
    hop_output_pump(writer->output);
}

static void append_outline(Writer *writer, GString *text, HopOutline outline)
{
    g_autoptr(GString) points = g_string_new(NULL);
    for (int i = 0; i < outline.n_points; i++) {
        LIST(g_string_append_c(points, '{'), outline.points[i].x, outline.points[i].y);
        g_string_append(points, "}, ");
    }
    define(writer, "HopVec", points, g_string_append_c(text, '{'));
    g_string_append_printf(text, ", %d, %d}", outline.n_points, outline.closed);
}

static void append_traits(Writer *writer, GString *text, const HopTraits *traits)
{
    g_autoptr(GString) outlines = g_string_new(NULL);
    for (int i = 0; i < traits->n_outlines; i++)
        append_outline(writer, g_string_append(outlines, i ? ", " : ""), traits->outlines[i]);
    define(writer, "HopOutline", outlines, g_string_append_c(text, '{'));
    LIST(g_string_append(text, ", "), traits->n_outlines, traits->lock, traits->height);
    g_string_append_c(text, '}');
}

static void append_tile(Writer *writer, GString *text, const HopLevelTile *tile)
{
    append_traits(writer, g_string_append(text, "\n    {"), &tile->traits);
    LIST(g_string_append(text, ", {"), tile->size.x, tile->size.y);
    LIST(g_string_append(text, "}, {"), tile->offset.x, tile->offset.y);
    g_string_append(text, "}},");
}

static void append_grid(Writer *writer, GString *text, const HopLevelGrid *grid, guint n_tiles)
{
    g_autoptr(GString) chunks = g_string_new(NULL), items = g_string_new(NULL);
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        g_string_truncate(items, 0);
        for (int at = 0; grid->chunks[i] && at < HOP_CHUNK_CELLS; at++) {
            hop_append_int(g_string_append(items, at % HOP_GRID_CHUNK ? "" : "\n    "),
                           grid->chunks[i][at]);
            g_string_append_c(items, ',');
        }
        define(writer, "uint32_t", items, g_string_append(chunks, i ? ",\n    " : ""));
    }
    LIST(g_string_append(text, "\n    {"), grid->id);
    LIST(g_string_append(text, ", {"), grid->offset.x, grid->offset.y);
    define(writer, "uint32_t *const", chunks, g_string_append(text, "}, "));
    LIST(g_string_append(text, ", "), grid->x, grid->y, grid->columns, grid->rows);
    g_string_truncate(items, 0);
    for (guint i = 0; i < n_tiles; i++)
        g_string_append_printf(items, "%s%d,", i % 40 ? "" : "\n    ", grid->roles[i]);
    define(writer, "uint8_t", items, g_string_append(text, ", "));
    g_string_append(text, "},");
}

static void append_thing(Writer *writer, GString *text, const HopThing *thing)
{
    g_string_append_printf(text, "\n    {%" G_GUINT64_FORMAT "u, (HopRole)%d, {", thing->item,
                           thing->role);
    LIST(text, thing->box.x, thing->box.y, thing->box.w, thing->box.h);
    append_traits(writer, g_string_append(text, "}, "), &thing->traits);
    append_outline(writer, g_string_append(text, ", "), thing->path);
    LIST(g_string_append(text, ", "), thing->speed, thing->angle, thing->range, thing->interval,
         thing->gravity, thing->mirrored, thing->wraps, thing->deadly);
    g_string_append(text, "},");
}

static void append_settings(GString *text, HopSettings settings)
{
    for (gsize offset = 0; offset < sizeof settings; offset += sizeof(int64_t))
        for (const HopSetting *setting = hop_settings; setting->name; setting++)
            if (setting->offset == offset && setting->type != HOP_SETTING_TEXT)
                g_string_append_printf(text, "        %" G_GINT64_FORMAT ", /* %s */\n",
                                       *hop_setting_place(setting, &settings), setting->name);
}

void hop_header_write_stage(HopOutput *output, const char *prefix, const HopStage *stage)
{
    const HopLevel *level = &stage->world->level;
    Writer writer = {output, prefix};
    g_autoptr(GString) text = g_string_new(NULL), items = g_string_new(NULL);
    g_string_printf(text, "TILEHOP_DATA HopLevel %s_level = {\n    {\n", prefix);
    append_settings(text, level->settings);
    LIST(g_string_append(text, "    },\n    "), level->cell_width, level->cell_height);
    LIST(g_string_append(text, ", {"), level->bounds.x, level->bounds.y, level->bounds.w,
         level->bounds.h);

    for (guint i = 0; i < level->n_tiles; i++)
        append_tile(&writer, items, &level->tiles[i]);
    define(&writer, "HopLevelTile", items, g_string_append(text, "},\n    "));
    g_string_append_printf(text, ", %u,\n    ", level->n_tiles);

    g_string_truncate(items, 0);
    for (int i = 0; i < level->n_grids; i++)
        append_grid(&writer, items, &level->grids[i], level->n_tiles);
    define(&writer, "HopLevelGrid", items, text);
    g_string_append_printf(text, ", %d,\n    ", level->n_grids);

    g_string_truncate(items, 0);
    for (int i = 0; i < level->n_things; i++)
        append_thing(&writer, items, &level->things[i]);
    define(&writer, "HopThing", items, text);
    g_string_append_printf(output->text, "%s, %d,\n};\n", text->str, level->n_things);
}
