#include "formats/level/read.h"

#include "model/path.h"
#include "model/value.h"

#define SCANNER (&reader->scanner)
#define ERROR (reader->scanner.error)

void hop_level_read_comments(HopLevelReader *reader, HopList **extras, const char *place)
{
    GPtrArray *comments = reader->scanner.comments;
    for (guint i = 0; i < comments->len; i++)
        hop_extras_add(extras, HOP_EXTRA_COMMENT, place, "", comments->pdata[i]);
    g_ptr_array_set_size(comments, 0);
}

static gboolean check_text(HopLevelReader *reader, const HopWord *word)
{
    return g_utf8_validate(word->text, -1, NULL) ||
           hop_scanner_fail(SCANNER, word->at, _("these \\x codes are not UTF-8 text"));
}

static gboolean set_field(HopLevelReader *reader, const HopField *field, gpointer record,
                          const HopWord *word, const char *text)
{
    if (field->type == HOP_TYPE_STRING && !check_text(reader, word))
        return FALSE;
    if (reader->sheet && *text != '-' && hop_field_names_tile(field, hop_schema_of(record))) {
        HopTileName name;
        int id;
        return hop_tile_name_parse(SCANNER, word, &name) &&
               hop_level_read_tile_id(reader, reader->sheet, name, word->at, &id) &&
               (hop_field_set_number(field, record, id, ERROR) ||
                hop_scanner_blame(SCANNER, word->at));
    }
    return hop_field_parse(field, record, text, reader->folder, ERROR) ||
           hop_scanner_blame(SCANNER, word->at);
}

/* Either half may be left out, as an instance does that overrides only the other. */
static gboolean set_pair(HopLevelReader *reader, const HopField *field, gpointer record,
                         const HopWord *word)
{
    char mark = field->flags & HOP_FIELD_SIZE ? 'x' : ',';
    const char *middle = strchr(word->text, mark);
    if (!middle)
        return hop_scanner_fail(SCANNER, word->at, _("%s takes two numbers, like 16%c8"),
                                word->name, mark);
    g_autofree char *first = g_strndup(word->text, middle - word->text);
    return (!*first || set_field(reader, field, record, word, first)) &&
           (!middle[1] || set_field(reader, field + 1, record, word, middle + 1));
}

static gboolean read_points(HopLevelReader *reader, HopObject *object, const HopWord *word)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(HopPoint));
    for (const char *at = word->text; *(at += strspn(at, " \t"));) {
        char *comma, *end = NULL;
        HopPoint point = {g_ascii_strtod(at, &comma)};
        if (comma > at && *comma == ',')
            point.y = g_ascii_strtod(comma + 1, &end);
        if (!end || end == comma + 1 || !(ABS(point.x) <= HOP_MAX_REAL) ||
            !(ABS(point.y) <= HOP_MAX_REAL))
            return hop_scanner_fail(SCANNER, word->at, _("points are written like “0,0 16,8.5”"));
        g_array_append_val(points, point);
        at = end;
    }
    object->points = hop_points_new((HopPoint *)points->data, points->len);
    return TRUE;
}

static gboolean read_object_words(HopLevelReader *reader, HopObject *object)
{
    const HopWord *points = hop_scanner_take(SCANNER, "points");
    if (points && !read_points(reader, object, points))
        return FALSE;
    const HopWord *label = hop_scanner_take(SCANNER, "tileset");
    const HopWord *gid = label ? NULL : hop_scanner_take(SCANNER, "gid");
    const HopWord *tile = gid ? gid : hop_scanner_take(SCANNER, "tile");
    if (!label && !tile)
        return TRUE;
    if (!gid && !(label && tile))
        return hop_scanner_fail(SCANNER, (label ? label : tile)->at,
                                _("an object's tile is written like: tileset=things tile=3,1"));
    HopKey key = {.label = label ? (char *)label->text : NULL};
    HopCell cell;
    if (!hop_tile_name_parse(SCANNER, tile, &key.tile) ||
        !hop_flips_parse(SCANNER, hop_scanner_take(SCANNER, "flip"), &key.flags) ||
        !hop_level_read_cell(reader, &key, (label ? label : tile)->at, &cell))
        return FALSE;
    HOP_SET(object, cell, cell);
    return TRUE;
}

static gboolean read_wang_id(HopLevelReader *reader, HopWangTile *tile)
{
    const HopWord *word = hop_scanner_take(SCANNER, NULL);
    g_auto(GStrv) colors = g_strsplit(word ? word->text : "", ",", 9);
    HopWangId id = 0;
    int count = 0;
    for (guint64 color; count < 8 && colors[count] &&
                        g_ascii_string_to_unsigned(colors[count], 10, 0, 255, &color, NULL);)
        id = hop_wang_id_with(id, count++, (int)color);
    if (count < 8 || colors[8])
        return hop_scanner_fail(SCANNER, word ? word->at : SCANNER->stop,
                                _("a terrain's tile needs eight numbers, like 0,1,0,1,0,0,0,0"));
    HOP_SET(tile, low, (guint32)id);
    HOP_SET(tile, high, id >> 32);
    return TRUE;
}

static gboolean read_value(HopLevelReader *reader, HopProperty *property)
{
    const HopWord *value = hop_scanner_take(SCANNER, NULL);
    if (!value)
        return TRUE;
    if (!HOP_IS_GIVEN(property, type))
        HOP_SET(property, type, hop_level_guess_type(value->text, value->is_quoted));
    g_autofree char *path = property->type == HOP_PROPERTY_FILE && reader->folder
                                ? hop_path_resolve(reader->folder, value->text)
                                : NULL;
    HOP_SET_STRING(property, value, path ? path : value->text);
    return property->type == HOP_PROPERTY_FILE || check_text(reader, value);
}

static gboolean read_fields(HopLevelReader *reader, const HopLevelKind *kind, gpointer record)
{
    for (int i = 0; i < 2 && kind->leads[i]; i++) {
        const HopField *field = hop_schema_find_field(kind->schema, NULL, kind->leads[i]);
        const HopWord *word = hop_scanner_take(SCANNER, NULL);
        if (word && !set_field(reader, field, record, word, word->text))
            return FALSE;
    }
    HOP_FOREACH_FIELD (field, kind->schema) {
        const HopWord *word = field->type == HOP_TYPE_CELL
                                  ? NULL
                                  : hop_scanner_take(SCANNER, hop_field_get_key(field));
        if (word &&
            !(hop_field_starts_pair(field) ? set_pair(reader, field, record, word)
                                           : set_field(reader, field, record, word, word->text)))
            return FALSE;
        field += word && hop_field_starts_pair(field);
    }
    return TRUE;
}

gboolean hop_level_read_line(HopLevelReader *reader, const HopLevelKind *kind, gpointer record)
{
    const HopSchema *schema = kind->schema;
    hop_level_read_comments(reader, &((HopRecord *)record)->extras, "");
    return read_fields(reader, kind, record) &&
           (schema != &hop_object_schema || read_object_words(reader, record)) &&
           (schema != &hop_wang_tile_schema || read_wang_id(reader, record)) &&
           (schema != &hop_property_schema || read_value(reader, record)) &&
           hop_scanner_finish(SCANNER);
}

gboolean hop_level_read_check_properties(HopLevelReader *reader, gconstpointer record,
                                         const char *at)
{
    const HopList *properties = ((const HopRecord *)record)->properties;
    if (hop_list_length(properties) < 2)
        return TRUE;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_FOREACH (HopProperty, property, properties)
        if (*property->name && !g_hash_table_add(names, (char *)property->name))
            return hop_scanner_fail(SCANNER, at, _("this has the property “%.40s” twice"),
                                    property->name);
    return TRUE;
}

gboolean hop_level_read_children(HopLevelReader *reader, gpointer record, int indent)
{
    const char *first = SCANNER->start;
    while (SCANNER->indent > indent)
        if (!hop_level_read_child(reader, record))
            return FALSE;
    return hop_level_read_check_properties(reader, record, first);
}

static gboolean read_image_data(HopLevelReader *reader, HopImage *image)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (hop_scanner_is_at(SCANNER, "data")) {
        hop_level_read_comments(reader, &image->extras, "");
        if (!hop_scanner_split(SCANNER))
            return FALSE;
        const HopWord *word = hop_scanner_take(SCANNER, NULL);
        g_string_append(text, word ? word->text : "");
        if (!hop_scanner_finish(SCANNER))
            return FALSE;
    }
    gsize length;
    g_autofree guchar *data = g_base64_decode(text->str, &length);
    hop_replace(&image->data, hop_blob_new(data, length));
    return TRUE;
}

static gboolean read_body(HopLevelReader *reader, const HopLevelKind *kind, gpointer record,
                          int indent)
{
    if (!kind->piece)
        return hop_level_read_children(reader, record, indent);
    while (SCANNER->indent > indent &&
           (hop_scanner_is_at(SCANNER, "property") || hop_scanner_is_at(SCANNER, "extra")))
        if (!hop_level_read_child(reader, record))
            return FALSE;
    return (G_STRUCT_MEMBER(HopMap *, record, kind->piece) = hop_level_read_map(reader, indent)) !=
           NULL;
}

static gpointer read_record(HopLevelReader *reader, const HopLevelKind *kind)
{
    int indent = SCANNER->indent;
    gboolean is_collision = kind->schema == &hop_layer_schemas[HOP_LAYER_OBJECTS];
    g_autoptr(HopRecord) record =
        is_collision ? (gpointer)hop_layer_new(HOP_LAYER_OBJECTS) : hop_record_new(kind->schema);
    return hop_scanner_split(SCANNER) && hop_level_read_line(reader, kind, record) &&
                   read_body(reader, kind, record, indent)
               ? g_steal_pointer(&record)
               : NULL;
}

static gboolean read_nested(HopLevelReader *reader, const HopLevelKind *kind, HopList **list)
{
    if (reader->property_depth > HOP_MAX_NESTING) {
        hop_fail_on_nesting(ERROR);
        return hop_scanner_blame(SCANNER, SCANNER->start);
    }
    reader->property_depth++;
    gpointer record = read_record(reader, kind);
    reader->property_depth--;
    return record && hop_list_append(list, record);
}

/* Takes the tile. A stray has a record from the moment that it is named. */
static gboolean put_tile(HopLevelReader *reader, HopTileset *tileset, HopTile *tile, const char *at)
{
    guint index;
    if (!hop_list_search(tileset->tiles, offsetof(HopTile, id), tile->id, &index))
        return hop_list_insert(&tileset->tiles, index, tile) != NULL;
    const HopTile *old = hop_list_get(tileset->tiles, index);
    gboolean is_stray = hop_tile_is_stray(tileset, old);
    hop_tile_make_stray(tile, old->x, old->y);
    hop_list_set(&tileset->tiles, index, tile);
    return is_stray || hop_scanner_fail(SCANNER, at, _("this tile is described twice"));
}

static gboolean put_wang_tile(HopLevelReader *reader, HopWangSet *set, HopWangTile *tile,
                              const char *at)
{
    guint index;
    gboolean is_known =
        hop_list_search(set->tiles, offsetof(HopWangTile, tile), tile->tile, &index);
    hop_list_insert(&set->tiles, index, tile);
    for (int place = 0; place < 8; place++)
        if (hop_wang_id_get(hop_wang_tile_get_id(tile), place) > (int)hop_list_length(set->colors))
            return hop_scanner_fail(SCANNER, at,
                                    _("this names a terrain that is not listed above"));
    return !is_known || hop_scanner_fail(SCANNER, at, _("this tile is described twice"));
}

static gboolean check_room(HopLevelReader *reader, const HopLevelKind *kind, gconstpointer member)
{
    if (!kind->is_list && member)
        return hop_scanner_fail(SCANNER, SCANNER->start, _("there can be only one “%s” here"),
                                kind->keyword);
    if (kind->schema == &hop_wang_color_schema && hop_list_length(member) == HOP_MAX_WANG_COLORS)
        return hop_scanner_fail(SCANNER, SCANNER->start, _("a set can have only %d terrains"),
                                HOP_MAX_WANG_COLORS);
    return kind->schema != &hop_object_schema || reader->is_recounting ||
           hop_links_count_objects(reader->links, 1, ERROR) ||
           hop_scanner_blame(SCANNER, SCANNER->start);
}

static gboolean read_member(HopLevelReader *reader, const HopLevelKind *kind, gpointer parent)
{
    gpointer *member = G_STRUCT_MEMBER_P(parent, kind->offset);
    const char *at = SCANNER->start;
    if (!check_room(reader, kind, *member))
        return FALSE;

    gpointer record = read_record(reader, kind);
    if (!record)
        return FALSE;
    if (kind->schema == &hop_tile_schema)
        return put_tile(reader, parent, record, at);
    if (kind->schema == &hop_wang_tile_schema)
        return put_wang_tile(reader, parent, record, at);
    if (kind->is_list)
        return hop_list_append((HopList **)member, record) != NULL;
    *member = record;
    if (kind->schema == &hop_image_schema && kind->parent == &hop_tileset_schema)
        return hop_level_read_tileset_image(reader, parent, at);
    if (kind->schema == &hop_image_schema)
        hop_links_measure_image(reader->links, record);
    return TRUE;
}

static gboolean refuse_line(HopLevelReader *reader)
{
    const char *at = SCANNER->start;
    if (*at == '|')
        return hop_scanner_fail(SCANNER, at, _("a row of cells has to be indented under a layer"));
    return hop_scanner_fail(SCANNER, at,
                            _("“%.*s” does not belong here; check its spelling and its indent"),
                            (int)MIN(strcspn(at, " \t\r\n"), 40), at);
}

gboolean hop_level_read_child(HopLevelReader *reader, gpointer record)
{
    const HopSchema *schema = hop_schema_of(record);
    HopRecord *head = record;
    if (hop_scanner_is_at(SCANNER, "property"))
        return read_nested(reader, &hop_level_kinds[HOP_KIND_PROPERTY], &head->properties);
    if (schema == &hop_property_schema && hop_scanner_is_at(SCANNER, "item"))
        return read_nested(reader, &hop_level_kinds[HOP_KIND_ITEM], &head->properties);
    if (hop_scanner_is_at(SCANNER, "extra"))
        return read_nested(reader, &hop_level_kinds[HOP_KIND_EXTRA], &head->extras);
    if (schema == &hop_image_schema && hop_scanner_is_at(SCANNER, "data"))
        return read_image_data(reader, record);
    for (const HopLevelKind *kind = hop_level_kinds; kind->keyword; kind++)
        if (kind->parent == schema && hop_scanner_is_at(SCANNER, kind->keyword))
            return read_member(reader, kind, record);

    gboolean is_layer = FALSE, is_read = FALSE;
    if (schema == &hop_map_schema)
        is_read = hop_level_read_layer(reader, &((HopMap *)record)->layers, &is_layer);
    else if (schema == &hop_layer_schemas[HOP_LAYER_GROUP])
        is_read = hop_level_read_layer(reader, &((HopLayer *)record)->layers, &is_layer);
    return is_layer ? is_read : refuse_line(reader);
}
