#include "export/layer-csv.h"

#include "formats/format.h"
#include "formats/numbers.h"
#include "model/error.h"
#include "model/gids.h"
#include "model/path.h"

#define MAX_SPELLED 65536
#define MAX_NAME 200 /* bytes, which leaves a file's name within any file system's limit */

/* A plain cell with its comma. One that does not fit has no length. */
typedef struct {
    char text[7];
    guint8 length;
} Spelling;

/* A tile's `name` stands for it. Quoted, it stays one cell; marked, no spreadsheet runs it. */
static void append_name(GString *text, const char *name)
{
    gboolean is_formula =
        *name && strchr("=+-@\t\r", *name) && name[strspn(name, "+-.0123456789")] != '\0';
    gboolean needs_quotes = strpbrk(name, ",\"\r\n") != NULL;
    g_string_append(text, needs_quotes ? "\"" : "");
    g_string_append(text, is_formula ? "'" : "");
    for (const char *at = name; *at; at++)
        g_string_append_len(text, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    g_string_append(text, needs_quotes ? "\"" : "");
}

static void append_cell(GString *text, const HopMap *map, HopCell cell)
{
    HopTileRef ref;
    gboolean is_tile = hop_map_resolve(map, cell, &ref);
    const HopTile *tile = is_tile ? hop_tileset_find_tile(ref.tileset, ref.id) : NULL;
    const char *name = tile ? hop_properties_get(tile->properties, "name") : NULL;
    char digits[HOP_NUMBER_ROOM];
    gint32 number = is_tile ? (gint32)(ref.id | (cell & HOP_CELL_FLAGS)) : -1;
    if (name)
        append_name(text, name);
    else
        g_string_append_len(text, digits, hop_number_print(digits, number) - digits);
    g_string_append_c(text, ',');
}

static Spelling *spell_cells(const HopMap *map, guint count)
{
    Spelling *spellings = g_new0(Spelling, count);
    g_autoptr(GString) text = g_string_new(NULL);
    for (HopCell cell = 0; cell < count; cell++) {
        append_cell(g_string_truncate(text, 0), map, cell);
        if (text->len <= sizeof spellings->text)
            memcpy(spellings[cell].text, text->str, spellings[cell].length = text->len);
    }
    return spellings;
}

static void write_layer(const HopMap *map, const HopLayer *layer, const Spelling *spellings,
                        guint count, HopOutput *output)
{
    HopRect area = map->infinite ? hop_cells_bounds(layer->cells) : hop_map_paintable_area(map);
    HopCell *row = g_new(HopCell, area.width);
    char *run = g_malloc((area.width + 1) * sizeof(Spelling));
    for (int y = 0; y < area.height && area.width && !output->failure; y++) {
        hop_cells_read_row(layer->cells, area.x, area.y + y, area.width, row);
        char *at = run;
        for (int x = 0; x < area.width; x++) {
            if (row[x] < count && spellings[row[x]].length) {
                memcpy(at, &spellings[row[x]], sizeof(Spelling));
                at += spellings[row[x]].length;
            } else {
                append_cell(g_string_append_len(output->text, run, at - run), map, row[x]);
                at = run;
            }
        }
        g_string_append_len(output->text, run, at - run);
        output->text->str[output->text->len - 1] = '\n';
        hop_output_pump(output);
    }
    g_free(run);
    g_free(row);
}

static void append_part(GString *name, const char *part)
{
    g_string_append_c(name, '_');
    for (const char *at = part; *at && name->len < MAX_NAME; at = g_utf8_next_char(at))
        g_string_append_unichar(
            name, (guchar)*at < ' ' || strchr("<>:\"/\\|?*", *at) ? '_' : g_utf8_get_char(at));
}

/* Tiled lets layers of one name overwrite each other; here the later ones are numbered. */
static char *dup_layer_path(const char *path, const char *name, GHashTable *taken)
{
    const char *extension = hop_path_get_extension(path);
    int stem = (int)(*extension ? extension - 1 - path : (gssize)strlen(path));
    for (int number = 1;; number++) {
        g_autofree char *suffix = number > 1 ? g_strdup_printf("_%d", number) : g_strdup("");
        char *chosen = g_strdup_printf("%.*s%s%s.csv", stem, path, name, suffix);
        if (g_hash_table_add(taken, g_strdup(chosen)))
            return chosen;
        g_free(chosen);
    }
}

static guint survey(const HopMap *map, GPtrArray *notes)
{
    guint count = 0;
    HOP_FOREACH_LAYER (placed, map) {
        count += placed->layer->kind == HOP_LAYER_TILES;
        if (placed->layer->objects || placed->layer->image)
            hop_note(notes, _("CSV holds only tiles, so layer “%s” is left out"),
                     placed->layer->name);
    }
    if (hop_list_length(map->tilesets) > 1)
        hop_note(notes,
                 _("CSV numbers each tile within its tileset, and does not say which that is"));
    if (map->infinite)
        hop_note(notes, _("each CSV file starts at its own layer’s first tiles, and does not say "
                          "where that is"));
    return count;
}

gboolean hop_layer_csv_write(const HopMap *map, const char *path, HopBundle *bundle,
                             GPtrArray *notes, GError **error)
{
    guint count = survey(map, notes);
    if (!count)
        return hop_fail(error, HOP_ERROR_LOSSY,
                        _("CSV holds only tiles, and the map has no tile layer"));
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)hop_output_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint n_spelled = MIN(hop_map_gid_limit(map), MAX_SPELLED);
    g_autofree Spelling *spellings = spell_cells(map, n_spelled);
    g_autoptr(GString) name = g_string_new(NULL);
    gsize lengths[HOP_MAX_NESTING + 1] = {0}; /* of `name`, before the part of each depth */
    HOP_FOREACH_LAYER (placed, map) {
        int depth = MIN(placed->depth, HOP_MAX_NESTING - 1);
        append_part(g_string_truncate(name, lengths[depth]), placed->layer->name);
        lengths[depth + 1] = name->len;
        if (placed->layer->kind != HOP_LAYER_TILES)
            continue;
        g_autofree char *own = count > 1 ? dup_layer_path(path, name->str, taken) : g_strdup(path);
        g_autofree char *file = g_path_get_basename(own);
        if (bundle ? !hop_bundle_claim(bundle, file, error)
                   : count > 1 && !hop_export_check_no_link(own, error))
            return FALSE;
        HopOutput *output = hop_output_open(own, error);
        if (!output)
            return FALSE;
        g_ptr_array_add(outputs, output);
        write_layer(map, placed->layer, spellings, n_spelled, output);
        if (!hop_output_finish(output, error))
            return FALSE;
    }
    return hop_outputs_commit(outputs, error);
}
