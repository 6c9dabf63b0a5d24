/* Lines, comments, and any record with all that is under it. */
#include "formats/level/write.h"

#include "model/progress.h"
#include "model/value.h"

#define DATA_PER_LINE 57 /* bytes, which are 76 characters */

void hop_level_write_start(HopLevelWriter *writer, const char *keyword)
{
    for (int i = 0; i < writer->depth; i++)
        g_string_append_len(writer->text, "  ", 2);
    g_string_append(writer->text, keyword);
}

void hop_level_write_end(HopLevelWriter *writer)
{
    g_string_append(writer->text, writer->newline);
    hop_output_pump(writer->output);
}

void hop_level_write_comment(HopLevelWriter *writer, const char *text)
{
    hop_level_write_start(writer, "#");
    g_string_append(writer->text, text);
    hop_level_write_end(writer);
}

/* Whether it would come back the same from a # line. Others are written as `extra`. */
static gboolean is_comment(const HopExtra *extra, const char *place)
{
    return extra && extra->kind == HOP_EXTRA_COMMENT && g_str_equal(extra->place, place) &&
           !*extra->name && !extra->extras && !extra->properties && !strchr(extra->text, '\n') &&
           !(*extra->text && strchr(" \t\r", extra->text[strlen(extra->text) - 1]));
}

static guint skip_comments(const HopList *extras, guint from, const char *place)
{
    while (is_comment(hop_list_get(extras, from), place))
        from++;
    return from;
}

static guint find_end_comments(const HopList *extras)
{
    guint from = hop_list_length(extras);
    while (from && is_comment(hop_list_get(extras, from - 1), "end"))
        from--;
    return from;
}

static void write_comments(HopLevelWriter *writer, const HopList *extras, guint from, guint to)
{
    for (guint i = from; i < to; i++)
        hop_level_write_comment(writer, ((const HopExtra *)hop_list_get(extras, i))->text);
}

void hop_level_write_top_comments(HopLevelWriter *writer, gconstpointer record)
{
    const HopList *extras = ((const HopRecord *)record)->extras;
    write_comments(writer, extras, 0, skip_comments(extras, 0, "top"));
}

void hop_level_write_end_comments(HopLevelWriter *writer, gconstpointer record)
{
    const HopList *extras = ((const HopRecord *)record)->extras;
    write_comments(writer, extras, find_end_comments(extras), hop_list_length(extras));
}

void hop_level_start_record(HopLevelWriter *writer, const char *keyword, gconstpointer record,
                            HopLevelChoice choice)
{
    const HopList *extras = ((const HopRecord *)record)->extras;
    guint from = choice.is_root ? skip_comments(extras, 0, "top") : 0;
    write_comments(writer, extras, from, skip_comments(extras, from, ""));
    hop_level_write_start(writer, keyword);
}

static void write_property(HopLevelWriter *writer, const HopProperty *property, gboolean is_item)
{
    const HopLevelKind *kind = &hop_level_kinds[is_item ? HOP_KIND_ITEM : HOP_KIND_PROPERTY];
    HopLevelChoice choice = {.never = HOP_BIT(property, value) |
                                      (is_item ? 0 : HOP_BIT(property, name))};
    hop_level_start_record(writer, kind->keyword, property, choice);
    if (!is_item) {
        g_string_append_c(writer->text, ' ');
        hop_append_word(writer->text, property->name);
    }
    if (*property->value || !hop_property_is_compound(property)) {
        g_string_append_c(writer->text, ' ');
        gsize start = writer->text->len;
        if (property->type == HOP_PROPERTY_FILE)
            hop_level_append_path(writer, property->value);
        else if (property->type == HOP_PROPERTY_STRING)
            hop_append_quoted(writer->text, property->value);
        else
            hop_append_word(writer->text, property->value);
        if (hop_level_guess_type(property->value, writer->text->str[start] == '"') ==
            property->type)
            choice.never |= HOP_BIT(property, type);
    }
    hop_level_append_fields(writer, property, choice);
    hop_level_write_end(writer);
}

/* What every record can have under it. */
void hop_level_write_common(HopLevelWriter *writer, gconstpointer record, HopLevelChoice choice)
{
    const HopRecord *head = record;
    gboolean is_list = hop_schema_of(record) == &hop_property_schema &&
                       ((const HopProperty *)record)->type == HOP_PROPERTY_LIST;
    HOP_FOREACH (HopProperty, property, head->properties) {
        write_property(writer, property, is_list);
        writer->depth++;
        hop_level_write_common(writer, property, (HopLevelChoice){0});
        writer->depth--;
    }
    guint from = choice.is_root ? skip_comments(head->extras, 0, "top") : 0;
    guint to = choice.is_root ? find_end_comments(head->extras) : hop_list_length(head->extras);
    for (guint i = skip_comments(head->extras, from, ""); i < to; i++)
        hop_level_write_record(writer, &hop_level_kinds[HOP_KIND_EXTRA],
                               hop_list_get(head->extras, i));
}

static gboolean has_own_shape(const HopObject *object)
{
    return !*object->template_path || HOP_IS_GIVEN(object, shape);
}

/* A stray that says nothing is there only to remember its place. */
static gboolean is_left_out(const HopLevelWriter *writer, gconstpointer parent,
                            gconstpointer member)
{
    const HopSchema *schema = hop_schema_of(member);
    if (schema == &hop_text_schema)
        return !has_own_shape(parent);
    if (schema != &hop_tile_schema || !hop_tile_is_stray(writer->tileset, member))
        return FALSE;
    const HopTile *tile = member;
    g_autoptr(HopTile) bare = hop_tile_new();
    bare->id = tile->id;
    hop_tile_make_stray(bare, tile->x, tile->y);
    return hop_equal(bare, tile);
}

void hop_level_write_members(HopLevelWriter *writer, gconstpointer record)
{
    for (const HopLevelKind *kind = hop_level_kinds; kind->keyword; kind++) {
        if (kind->parent != hop_schema_of(record))
            continue;
        gconstpointer member = G_STRUCT_MEMBER(gpointer, record, kind->offset);
        guint count = kind->is_list ? hop_list_length(member) : member != NULL;
        for (guint i = 0; i < count; i++) {
            gconstpointer item = kind->is_list ? hop_list_get(member, i) : member;
            if (!is_left_out(writer, record, item))
                hop_level_write_record(writer, kind, item);
        }
    }
}

static void write_data(HopLevelWriter *writer, const HopBlob *data)
{
    gsize done = 0;
    do {
        g_autofree char *text =
            g_base64_encode(data->data + done, MIN(data->length - done, DATA_PER_LINE));
        hop_level_write_start(writer, "data ");
        hop_append_quoted(writer->text, text);
        hop_level_write_end(writer);
    } while ((done += DATA_PER_LINE) < data->length);
}

static void append_points(HopLevelWriter *writer, const HopPoints *points)
{
    g_string_append(writer->text, " points=\"");
    for (gsize i = 0; i < points->length; i++) {
        g_string_append(writer->text, i ? " " : "");
        hop_append_real(writer->text, points->at[i].x);
        g_string_append_c(writer->text, ',');
        hop_append_real(writer->text, points->at[i].y);
    }
    g_string_append_c(writer->text, '"');
}

static HopLevelChoice choose_fields(HopLevelWriter *writer, const HopLevelKind *kind,
                                    gconstpointer record)
{
    const HopObject *object = record;
    const HopTile *tile = record;
    const HopLayer *layer = record;
    const HopWangTile *wang = record;
    if (kind->schema == &hop_object_schema && !*object->template_path)
        return (HopLevelChoice){.always = HOP_BIT(object, x) | HOP_BIT(object, y)};
    if (kind->schema == &hop_tile_schema && hop_tile_is_stray(writer->tileset, tile))
        return (HopLevelChoice){.never = HOP_BIT(tile, x) | HOP_BIT(tile, y) |
                                         HOP_BIT(tile, width) | HOP_BIT(tile, height)};
    if (kind->schema == &hop_wang_tile_schema)
        return (HopLevelChoice){.never = HOP_BIT(wang, low) | HOP_BIT(wang, high)};
    if (kind >= hop_level_kinds + HOP_N_LAYER_KINDS)
        return (HopLevelChoice){0};
    gboolean is_next = layer->id == writer->last_layer_id + 1;
    writer->last_layer_id = layer->id;
    return (HopLevelChoice){HOP_BIT(layer, id), is_next ? HOP_BIT(layer, id) : 0};
}

void hop_level_write_layers(HopLevelWriter *writer, const HopList *layers)
{
    HOP_FOREACH (HopLayer, layer, layers) {
        if (!writer->depth)
            hop_level_write_end(writer);
        hop_level_write_record(writer, &hop_level_kinds[layer->kind], layer);
    }
}

void hop_level_write_record(HopLevelWriter *writer, const HopLevelKind *kind, gconstpointer record)
{
    const HopSchema *schema = kind->schema;
    const HopObject *object = record;
    if (kind->parent == &hop_project_schema && schema != &hop_rule_schema)
        hop_level_write_end(writer);
    HopLevelChoice choice = choose_fields(writer, kind, record);
    hop_level_start_record(writer, kind->keyword, record, choice);
    hop_level_append_leads(writer, kind, record, &choice);
    for (int place = 0; schema == &hop_wang_tile_schema && place < 8; place++) {
        g_string_append_c(writer->text, place ? ',' : ' ');
        hop_append_int(writer->text, hop_wang_id_get(hop_wang_tile_get_id(record), place));
    }
    hop_level_append_fields(writer, record, choice);
    if (schema == &hop_object_schema)
        hop_progress_add(HOP_PROGRESS_PER_OBJECT);
    if (schema == &hop_object_schema && object->points && has_own_shape(object))
        append_points(writer, object->points);
    hop_level_write_end(writer);

    writer->depth++;
    hop_level_write_common(writer, record, choice);
    hop_level_write_members(writer, record);
    if (schema == &hop_layer_schemas[HOP_LAYER_TILES])
        hop_level_write_cells(writer, record);
    else if (schema == &hop_layer_schemas[HOP_LAYER_GROUP])
        hop_level_write_layers(writer, ((const HopLayer *)record)->layers);
    else if (schema == &hop_image_schema && ((const HopImage *)record)->data)
        write_data(writer, ((const HopImage *)record)->data);
    else if (kind->piece)
        hop_level_write_map(writer, G_STRUCT_MEMBER(HopMap *, record, kind->piece), FALSE);
    writer->depth--;
}
