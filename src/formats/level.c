#include "formats/level.h"

#include "formats/level/read.h"
#include "formats/level/write.h"
#include "model/progress.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static gboolean recognises(const HopInput *input)
{
    g_auto(HopScanner) scanner;
    hop_scanner_init(&scanner, input->path, input->text, MIN(input->length, 1 << 16), NULL);
    return hop_scanner_is_at(&scanner, "tilehop");
}

/* Before all else, since the first thing that a conflict breaks is seldom the marker itself. */
static gboolean check_no_conflict(const HopScanner *scanner)
{
    static const char *const markers[] = {"<<<<<<<", "=======", ">>>>>>>"};
    for (const char *at = scanner->text; at; at = memchr(at, '\n', scanner->end - at)) {
        at += *at == '\n';
        for (gsize i = 0; i < G_N_ELEMENTS(markers); i++)
            if (*at == *markers[i] && g_str_has_prefix(at, markers[i]))
                return hop_scanner_fail(scanner, at,
                                        _("git has left a merge conflict here; keep one side of "
                                          "it, or merge the file with “tilehop merge”"));
    }
    return TRUE;
}

static gboolean read_header(HopLevelReader *reader, HopList **comments)
{
    HopScanner *scanner = &reader->scanner;
    if (!check_no_conflict(scanner))
        return FALSE;
    if (!hop_scanner_is_at(scanner, "tilehop"))
        return hop_scanner_fail(scanner, scanner->start, _("the first line has to be “tilehop %d”"),
                                HOP_LEVEL_VERSION);
    const char *number = scanner->start + strlen("tilehop");
    number += strspn(number, " \t");
    guint64 version = number < scanner->stop ? g_ascii_strtoull(number, NULL, 10) : 0;
    if (version > HOP_LEVEL_VERSION && g_ascii_isdigit(*number))
        return hop_scanner_fail(scanner, number,
                                _("the file is of version %.*s, and this Tilehop reads version %d; "
                                  "it needs a newer Tilehop"),
                                (int)MIN(strspn(number, "0123456789"), 20), number,
                                HOP_LEVEL_VERSION);
    if (number + 1 < scanner->stop && number[1] == '\r')
        return hop_scanner_fail(scanner, number + 1,
                                _("the lines end in CR alone; save the file with LF or CRLF"));
    if (version != HOP_LEVEL_VERSION || number + 1 != scanner->stop)
        return hop_scanner_fail(scanner, number, _("the first line has to be “tilehop %d”"),
                                HOP_LEVEL_VERSION);
    hop_level_read_comments(reader, comments, "top");
    hop_scanner_advance(scanner);
    return TRUE;
}

static gpointer read_map_body(HopLevelReader *reader)
{
    if (!hop_scanner_is_at(&reader->scanner, "tileset"))
        return hop_level_read_map(reader, -1);
    hop_scanner_fail(&reader->scanner, reader->scanner.start, _("this is a tileset, not a map"));
    return NULL;
}

static gpointer read_tileset_body(HopLevelReader *reader)
{
    HopScanner *scanner = &reader->scanner;
    const char *at = scanner->start;
    g_autoptr(HopTileset) tileset = NULL;
    if (!hop_scanner_is_at(scanner, "tileset"))
        hop_scanner_fail(scanner, at, _("a line that starts with “tileset” belongs here"));
    else if (!hop_level_read_tileset(reader, &tileset, NULL, NULL))
        return NULL;
    else if (*tileset->source)
        hop_scanner_fail(scanner, at, _("a tileset's own file cannot have a source"));
    else if (scanner->start)
        hop_scanner_fail(scanner, scanner->start, _("this has to be indented under the tileset"));
    else
        return g_steal_pointer(&tileset);
    return NULL;
}

static gpointer read_project_body(HopLevelReader *reader)
{
    HopScanner *scanner = &reader->scanner;
    g_autoptr(HopProject) project = hop_project_new();
    if (hop_scanner_is_at(scanner, "project") &&
        !(hop_scanner_split(scanner) &&
          hop_level_read_line(reader, &hop_level_kinds[HOP_KIND_PROJECT], project)))
        return NULL;
    return hop_level_read_children(reader, project, -1) ? g_steal_pointer(&project) : NULL;
}

static gpointer read_file(const HopInput *input, gpointer (*read_body)(HopLevelReader *),
                          GError **error)
{
    HopLevelReader reader = {.folder = input->folder, .links = input->links};
    hop_scanner_init(&reader.scanner, input->path, input->text, input->length, error);
    g_autoptr(HopList) extras = NULL;
    HopRecord *root = read_header(&reader, &extras) ? read_body(&reader) : NULL;
    if (root) {
        HOP_FOREACH (HopExtra, extra, root->extras)
            hop_list_append(&extras, hop_ref(extra));
        hop_level_read_comments(&reader, &extras, "end");
        hop_replace(&root->extras, g_steal_pointer(&extras));
    }
    hop_scanner_clear(&reader.scanner);
    return root;
}

static HopMap *read_map(const HopInput *input, GError **error)
{
    hop_progress_expect((gint64)input->length);
    HopMap *map = read_file(input, read_map_body, error);
    if (map) {
        HopLevelOrigin *origin = (HopLevelOrigin *)map->origin;
        origin->has_crlf = input->text[strcspn(input->text, "\r\n")] == '\r';
        origin->has_byte_order_mark =
            input->bytes && g_bytes_get_size(input->bytes) > input->length;
    }
    return map;
}

static HopTileset *read_tileset(const HopInput *input, GError **error)
{
    return read_file(input, read_tileset_body, error);
}

HopProject *hop_level_read_project(const HopInput *input, GError **error)
{
    return read_file(input, read_project_body, error);
}

static HopLevelWriter start_file(HopOutput *output, gconstpointer root,
                                 const HopLevelOrigin *origin)
{
    HopLevelWriter writer = {output, output->text, origin && origin->has_crlf ? "\r\n" : "\n"};
    if (origin && origin->has_byte_order_mark && output->folder)
        g_string_append(output->text, BYTE_ORDER_MARK);
    hop_level_write_top_comments(&writer, root);
    hop_level_write_start(&writer, "tilehop " G_STRINGIFY(HOP_LEVEL_VERSION));
    hop_level_write_end(&writer);
    return writer;
}

static gboolean write_map(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error)
{
    HopLevelWriter writer = start_file(output, map, hop_map_get_level_origin(map));
    g_autoptr(GHashTable) saved_keys = writer.saved_keys = hop_level_scan_keys(output->path);
    hop_progress_expect_map(map);
    hop_level_write_map(&writer, map, TRUE);
    hop_level_write_end_comments(&writer, map);
    return TRUE;
}

static gboolean write_tileset(const HopTileset *tileset, HopOutput *output, GPtrArray *notes,
                              GError **error)
{
    HopLevelWriter writer = start_file(output, tileset, NULL);
    hop_level_write_root_tileset(&writer, tileset);
    hop_level_write_end_comments(&writer, tileset);
    return TRUE;
}

void hop_level_write_project(const HopProject *project, HopOutput *output)
{
    HopLevelWriter writer = start_file(output, project, NULL);
    hop_level_write_root_project(&writer, project);
    hop_level_write_end_comments(&writer, project);
}

char *hop_level_to_string(const HopMap *map)
{
    g_autoptr(HopOutput) output = hop_output_new_in_memory(NULL);
    write_map(map, output, NULL, NULL);
    return g_strdup(output->text->str);
}

HopMap *hop_level_from_string(const char *text, GPtrArray *notes, GError **error)
{
    g_autoptr(HopLinks) links = hop_links_new(notes);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    HopInput input = {.path = _("clipboard"), .notes = notes, .links = links};
    input.text = hop_file_get_text(bytes, input.path, &input.length, error);
    HopMap *map = input.text ? read_map(&input, error) : NULL;
    if (map) {
        hop_links_apply_templates(links, map);
        hop_map_assign_ids(map);
    }
    return map;
}

const HopFormat hop_level_format = {
    .name = "level",
    .label = N_("Tilehop level"),
    .extensions = HOP_CHOICES("level"),
    .tileset_extensions = HOP_CHOICES("tileset"),
    .recognises = recognises,
    .read = read_map,
    .read_tileset = read_tileset,
    .write = write_map,
    .write_tileset = write_tileset,
};
