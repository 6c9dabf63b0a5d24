/* The fields on a record's line, by its table. */
#include "formats/level/write.h"

#include "model/gids.h"
#include "model/path.h"
#include "model/value.h"

void hop_level_append_path(HopLevelWriter *writer, const char *path)
{
    const char *folder = writer->output->folder;
    g_autofree char *relative = folder ? hop_path_relative(folder, path) : NULL;
    hop_append_quoted(writer->text, relative ? relative : path);
}

static void append_value(HopLevelWriter *writer, const HopField *field, gconstpointer record)
{
    if (field->type == HOP_TYPE_PATH)
        hop_level_append_path(writer, hop_field_get_text(field, record));
    else if (field->type == HOP_TYPE_STRING)
        hop_append_quoted(writer->text, hop_field_get_text(field, record));
    else if (field->type == HOP_TYPE_BOOL)
        g_string_append(writer->text, hop_field_get_number(field, record) != 0 ? "true" : "false");
    else if (writer->tileset && hop_field_names_tile(field, hop_schema_of(record)))
        hop_append_tile_name(writer->text, writer->tileset,
                             (int)hop_field_get_number(field, record));
    else
        hop_field_append(field, record, NULL, writer->text);
}

void hop_level_append_name(HopLevelWriter *writer, const char *name)
{
    g_string_append_c(writer->text, ' ');
    g_string_append(writer->text, name);
    g_string_append_c(writer->text, '=');
}

static gboolean is_chosen(const HopField *field, gconstpointer record, HopLevelChoice choice)
{
    guint64 bit = hop_field_bit(field);
    return !(choice.never & bit) && (choice.always & bit || hop_field_is_stated(field, record));
}

static void append_cell(HopLevelWriter *writer, HopCell cell)
{
    HopTileRef ref;
    if (!writer->tileset && writer->map && hop_map_resolve(writer->map, cell, &ref)) {
        hop_level_append_name(writer, "tileset");
        hop_append_word(writer->text, writer->labels->pdata[ref.index]);
        hop_level_append_name(writer, "tile");
        hop_append_tile_name(writer->text, ref.tileset, ref.id);
    } else {
        hop_level_append_name(writer, "gid");
        hop_append_int(writer->text, HOP_CELL_GID(cell));
    }
    hop_append_flips(writer->text, cell);
}

void hop_level_append_fields(HopLevelWriter *writer, gconstpointer record, HopLevelChoice choice)
{
    const HopSchema *schema = hop_schema_of(record);
    gboolean is_instance = schema->is_instance && schema->is_instance(record);
    HOP_FOREACH_FIELD (field, schema) {
        gboolean is_pair = hop_field_starts_pair(field), first = is_chosen(field, record, choice);
        gboolean second = is_pair && is_chosen(field + 1, record, choice);
        if (first && field->type == HOP_TYPE_CELL) {
            append_cell(writer, G_STRUCT_MEMBER(HopCell, record, field->offset));
        } else if (first || second) {
            hop_level_append_name(writer, hop_field_get_key(field));
            if (first || !is_instance)
                append_value(writer, field, record);
            if (is_pair)
                g_string_append_c(writer->text, field->flags & HOP_FIELD_SIZE ? 'x' : ',');
            if (is_pair && (second || !is_instance))
                append_value(writer, field + 1, record);
        }
        field += is_pair;
    }
}

void hop_level_append_leads(HopLevelWriter *writer, const HopLevelKind *kind, gconstpointer record,
                            HopLevelChoice *choice)
{
    for (int i = 0; i < 2 && kind->leads[i]; i++) {
        const HopField *field = hop_schema_find_field(kind->schema, NULL, kind->leads[i]);
        if (kind->leads[1] || hop_field_is_stated(field, record) ||
            hop_field_names_tile(field, kind->schema)) {
            g_string_append_c(writer->text, ' ');
            append_value(writer, field, record);
        }
        choice->never |= hop_field_bit(field);
    }
}
