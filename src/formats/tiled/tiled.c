#include "formats/tiled/tiled.h"

#include "formats/tiled/portable.h"
#include "formats/tiled/writer.h"
#include "model/progress.h"

#define SPACE " \t\r\n"
#define GLANCE 4096 /* how far into a file its kind is looked for */

static gboolean mentions(const HopInput *input, gsize within, const char *text)
{
    return memmem(input->text, MIN(input->length, within), text, strlen(text)) != NULL;
}

static gboolean is_xml(const HopInput *input)
{
    return input->text[strspn(input->text, SPACE)] == '<' &&
           (mentions(input, GLANCE, "<map") || mentions(input, GLANCE, "<tileset") ||
            mentions(input, GLANCE, "<template"));
}

static gboolean is_json(const HopInput *input)
{
    const char *start = input->text + strspn(input->text, SPACE);
    return *start == '{' && start[1 + strspn(start + 1, SPACE)] == '"' &&
           !mentions(input, GLANCE, "\"__header__\"") && /* LDtk's */
           (mentions(input, GLANCE, "\"compressionlevel\"") ||
            mentions(input, GLANCE, "\"template\"") || mentions(input, G_MAXSIZE, "\"tilewidth\""));
}

static HopElement *build_tree(HopWriter *writer, HopBuild build, gconstpointer record)
{
    HopElement *root = hop_element_new_root(hop_schema_of(record)->name);
    if (writer->is_json && !(writer->keeps_old_ways && writer->style->lacks_type))
        hop_element_set(root, "type", root->name, FALSE);
    build(writer, root, record);
    return root;
}

static gboolean write_file(HopWriter *writer, HopBuild build, gconstpointer record, GError **error)
{
    g_autoptr(HopElement) root = build_tree(writer, build, record);
    if (writer->keeps_old_ways && writer->has_outgrown) {
        writer->keeps_old_ways = FALSE;
        hop_element_free_root(root);
        root = build_tree(writer, build, record);
    }
    if (writer->style->has_byte_order_mark)
        g_string_append(writer->output->text, "\xef\xbb\xbf");
    if (!writer->failure)
        (writer->is_json ? hop_json_print : hop_xml_print)(writer, root);
    if (writer->style->has_last_newline)
        g_string_append(writer->output->text, hop_style_get_newline(writer->style));
    return hop_writer_finish(writer, error);
}

static gboolean write_map(const HopMap *map, HopOutput *output, GPtrArray *notes, gboolean as_json,
                          GError **error)
{
    g_autoptr(HopMap) portable = hop_map_dup_portable(map, output, !as_json, error);
    if (!portable)
        return FALSE;
    hop_progress_expect_map(map);
    HopWriter writer;
    hop_writer_init(&writer, output, notes, map->origin, as_json);
    return write_file(&writer, hop_build_map, portable, error);
}

static gboolean write_tileset(const HopTileset *tileset, HopOutput *output, GPtrArray *notes,
                              gboolean as_json, GError **error)
{
    g_autoptr(HopTileset) portable = hop_tileset_dup_portable(tileset, output, !as_json, error);
    if (!portable)
        return FALSE;
    HopWriter writer;
    hop_writer_init(&writer, output, notes, tileset->origin, as_json);
    return write_file(&writer, hop_build_tileset, portable, error);
}

gboolean hop_tiled_write_template(const HopTemplate *base, HopOutput *output, gboolean as_json,
                                  GError **error)
{
    HopWriter writer;
    hop_writer_init(&writer, output, NULL, NULL, as_json);
    return write_file(&writer, hop_build_template, base, error);
}

static gboolean write_tmx(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error)
{
    return write_map(map, output, notes, FALSE, error);
}

static gboolean write_tmj(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error)
{
    return write_map(map, output, notes, TRUE, error);
}

static gboolean write_tsx(const HopTileset *tileset, HopOutput *output, GPtrArray *notes,
                          GError **error)
{
    return write_tileset(tileset, output, notes, FALSE, error);
}

static gboolean write_tsj(const HopTileset *tileset, HopOutput *output, GPtrArray *notes,
                          GError **error)
{
    return write_tileset(tileset, output, notes, TRUE, error);
}

const HopFormat hop_tmx_format = {
    .name = "tmx",
    .label = N_("Tiled map (XML)"),
    .extensions = HOP_CHOICES("tmx"),
    .tileset_extensions = HOP_CHOICES("tsx"),
    .recognises = is_xml,
    .write = write_tmx,
    .write_tileset = write_tsx,
    .read = hop_tiled_read_map,
    .read_tileset = hop_tiled_read_tileset,
    .read_template = hop_tiled_read_template,
};

const HopFormat hop_tmj_format = {
    .name = "tmj",
    .label = N_("Tiled map (JSON)"),
    .extensions = HOP_CHOICES("tmj", "json"),
    .tileset_extensions = HOP_CHOICES("tsj", "json"),
    .recognises = is_json,
    .write = write_tmj,
    .write_tileset = write_tsj,
    .read = hop_tiled_read_map,
    .read_tileset = hop_tiled_read_tileset,
    .read_template = hop_tiled_read_template,
};
