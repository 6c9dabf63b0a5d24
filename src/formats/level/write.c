#include "formats/level/write.h"

#include "model/gids.h"
#include "model/path.h"
#include "model/progress.h"
#include "model/value.h"

#define BIT(record, member) hop_member_bit(record, &(record)->member)
#define DATA_PER_LINE 57 /* bytes, which are 76 characters */

/* Which fields of one record differ from the rule that those not at their default are written. */
typedef struct {
    guint64 always, never;
    gboolean is_root; /* of a file, whose first and last comments stand apart */
} Choice;

static void write_record(HopLevelWriter *writer, const HopLevelKind *kind, gconstpointer record);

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

static void start_record(HopLevelWriter *writer, const char *keyword, gconstpointer record,
                         Choice choice)
{
    const HopList *extras = ((const HopRecord *)record)->extras;
    guint from = choice.is_root ? skip_comments(extras, 0, "top") : 0;
    write_comments(writer, extras, from, skip_comments(extras, from, ""));
    hop_level_write_start(writer, keyword);
}

static void append_path(HopLevelWriter *writer, const char *path)
{
    const char *folder = writer->output->folder;
    g_autofree char *relative = folder ? hop_path_relative(folder, path) : NULL;
    hop_append_quoted(writer->text, relative ? relative : path);
}

static void append_value(HopLevelWriter *writer, const HopField *field, gconstpointer record)
{
    if (field->type == HOP_TYPE_PATH)
        append_path(writer, G_STRUCT_MEMBER(char *, record, field->offset));
    else if (field->type == HOP_TYPE_STRING)
        hop_append_quoted(writer->text, G_STRUCT_MEMBER(char *, record, field->offset));
    else if (field->type == HOP_TYPE_BOOL)
        g_string_append(writer->text, hop_field_get_number(field, record) != 0 ? "true" : "false");
    else if (writer->tileset && hop_field_names_tile(field, hop_schema_of(record)))
        hop_append_tile_name(writer->text, writer->tileset,
                             (int)hop_field_get_number(field, record));
    else
        hop_field_append(field, record, NULL, writer->text);
}

static void append_name(HopLevelWriter *writer, const char *name)
{
    g_string_append_c(writer->text, ' ');
    g_string_append(writer->text, name);
    g_string_append_c(writer->text, '=');
}

static guint64 bit_of(const HopField *field, gconstpointer record)
{
    return hop_member_bit(record, G_STRUCT_MEMBER_P(record, field->offset));
}

static gboolean is_chosen(const HopField *field, gconstpointer record, Choice choice)
{
    guint64 bit = bit_of(field, record);
    return !(choice.never & bit) && (choice.always & bit || hop_field_is_stated(field, record));
}

static void append_cell(HopLevelWriter *writer, HopCell cell)
{
    HopTileRef ref;
    if (!writer->tileset && writer->map && hop_map_resolve(writer->map, cell, &ref)) {
        append_name(writer, "tileset");
        hop_append_word(writer->text, writer->labels->pdata[ref.index]);
        append_name(writer, "tile");
        hop_append_tile_name(writer->text, ref.tileset, ref.id);
    } else {
        append_name(writer, "gid");
        hop_append_int(writer->text, HOP_CELL_GID(cell));
    }
    hop_append_flips(writer->text, cell);
}

static void append_fields(HopLevelWriter *writer, gconstpointer record, Choice choice)
{
    const HopSchema *schema = hop_schema_of(record);
    gboolean is_instance = schema->is_instance && schema->is_instance(record);
    HOP_FOREACH_FIELD (field, schema) {
        gboolean is_pair = hop_field_starts_pair(field), first = is_chosen(field, record, choice);
        gboolean second = is_pair && is_chosen(field + 1, record, choice);
        if (first && field->type == HOP_TYPE_CELL) {
            append_cell(writer, G_STRUCT_MEMBER(HopCell, record, field->offset));
        } else if (first || second) {
            append_name(writer, hop_field_get_key(field));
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

static void append_leads(HopLevelWriter *writer, const HopLevelKind *kind, gconstpointer record,
                         Choice *choice)
{
    for (int i = 0; i < 2 && kind->leads[i]; i++) {
        const HopField *field = hop_schema_find_field(kind->schema, NULL, kind->leads[i]);
        if (kind->leads[1] || hop_field_is_stated(field, record) ||
            hop_field_names_tile(field, kind->schema)) {
            g_string_append_c(writer->text, ' ');
            append_value(writer, field, record);
        }
        choice->never |= bit_of(field, record);
    }
}

static void write_property(HopLevelWriter *writer, const HopProperty *property, gboolean is_item)
{
    const HopLevelKind *kind = &hop_level_kinds[is_item ? HOP_KIND_ITEM : HOP_KIND_PROPERTY];
    Choice choice = {.never = BIT(property, value) | (is_item ? 0 : BIT(property, name))};
    start_record(writer, kind->keyword, property, choice);
    if (!is_item) {
        g_string_append_c(writer->text, ' ');
        hop_append_word(writer->text, property->name);
    }
    if (*property->value || property->type < HOP_PROPERTY_CLASS) {
        g_string_append_c(writer->text, ' ');
        gsize start = writer->text->len;
        if (property->type == HOP_PROPERTY_FILE)
            append_path(writer, property->value);
        else if (property->type == HOP_PROPERTY_STRING)
            hop_append_quoted(writer->text, property->value);
        else
            hop_append_word(writer->text, property->value);
        if (hop_level_guess_type(property->value, writer->text->str[start] == '"') ==
            property->type)
            choice.never |= BIT(property, type);
    }
    append_fields(writer, property, choice);
    hop_level_write_end(writer);
}

/* What every record can have under it. */
static void write_common(HopLevelWriter *writer, gconstpointer record, Choice choice)
{
    const HopRecord *head = record;
    gboolean is_list = hop_schema_of(record) == &hop_property_schema &&
                       ((const HopProperty *)record)->type == HOP_PROPERTY_LIST;
    HOP_FOREACH (HopProperty, property, head->properties) {
        write_property(writer, property, is_list);
        writer->depth++;
        write_common(writer, property, (Choice){0});
        writer->depth--;
    }
    guint from = choice.is_root ? skip_comments(head->extras, 0, "top") : 0;
    guint to = choice.is_root ? find_end_comments(head->extras) : hop_list_length(head->extras);
    for (guint i = skip_comments(head->extras, from, ""); i < to; i++)
        write_record(writer, &hop_level_kinds[HOP_KIND_EXTRA], hop_list_get(head->extras, i));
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

static void write_members(HopLevelWriter *writer, gconstpointer record)
{
    for (const HopLevelKind *kind = hop_level_kinds; kind->keyword; kind++) {
        if (kind->parent != hop_schema_of(record))
            continue;
        gconstpointer member = G_STRUCT_MEMBER(gpointer, record, kind->offset);
        guint count = kind->is_list ? hop_list_length(member) : member != NULL;
        for (guint i = 0; i < count; i++) {
            gconstpointer item = kind->is_list ? hop_list_get(member, i) : member;
            if (!is_left_out(writer, record, item))
                write_record(writer, kind, item);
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

static Choice choose_fields(HopLevelWriter *writer, const HopLevelKind *kind, gconstpointer record)
{
    const HopObject *object = record;
    const HopTile *tile = record;
    const HopLayer *layer = record;
    const HopWangTile *wang = record;
    if (kind->schema == &hop_object_schema && !*object->template_path)
        return (Choice){.always = BIT(object, x) | BIT(object, y)};
    if (kind->schema == &hop_tile_schema && hop_tile_is_stray(writer->tileset, tile))
        return (Choice){.never =
                            BIT(tile, x) | BIT(tile, y) | BIT(tile, width) | BIT(tile, height)};
    if (kind->schema == &hop_wang_tile_schema)
        return (Choice){.never = BIT(wang, low) | BIT(wang, high)};
    if (kind >= hop_level_kinds + HOP_N_LAYER_KINDS)
        return (Choice){0};
    gboolean is_next = layer->id == writer->last_layer_id + 1;
    writer->last_layer_id = layer->id;
    return (Choice){BIT(layer, id), is_next ? BIT(layer, id) : 0};
}

static void write_layers(HopLevelWriter *writer, const HopList *layers)
{
    HOP_FOREACH (HopLayer, layer, layers) {
        if (!writer->depth)
            hop_level_write_end(writer);
        write_record(writer, &hop_level_kinds[layer->kind], layer);
    }
}

static void write_record(HopLevelWriter *writer, const HopLevelKind *kind, gconstpointer record)
{
    const HopSchema *schema = kind->schema;
    const HopObject *object = record;
    if (kind->parent == &hop_project_schema && schema != &hop_rule_schema)
        hop_level_write_end(writer);
    Choice choice = choose_fields(writer, kind, record);
    start_record(writer, kind->keyword, record, choice);
    append_leads(writer, kind, record, &choice);
    for (int place = 0; schema == &hop_wang_tile_schema && place < 8; place++) {
        g_string_append_c(writer->text, place ? ',' : ' ');
        hop_append_int(writer->text, hop_wang_id_get(hop_wang_tile_get_id(record), place));
    }
    append_fields(writer, record, choice);
    if (schema == &hop_object_schema)
        hop_progress_add(HOP_PROGRESS_PER_OBJECT);
    if (schema == &hop_object_schema && object->points && has_own_shape(object))
        append_points(writer, object->points);
    hop_level_write_end(writer);

    writer->depth++;
    write_common(writer, record, choice);
    write_members(writer, record);
    if (schema == &hop_layer_schemas[HOP_LAYER_TILES])
        hop_level_write_cells(writer, record);
    else if (schema == &hop_layer_schemas[HOP_LAYER_GROUP])
        write_layers(writer, ((const HopLayer *)record)->layers);
    else if (schema == &hop_image_schema && ((const HopImage *)record)->data)
        write_data(writer, ((const HopImage *)record)->data);
    else if (kind->piece)
        hop_level_write_map(writer, G_STRUCT_MEMBER(HopMap *, record, kind->piece), FALSE);
    writer->depth--;
}

static Choice choose_tileset_fields(const HopTileset *tileset, const char *label)
{
    g_autoptr(HopTileset) measured = hop_node_copy(tileset);
    measured->columns = 0;
    hop_tileset_measure(measured);
    Choice choice = {BIT(tileset, tile_width) | BIT(tileset, tile_count) | BIT(tileset, columns) |
                         BIT(tileset, name),
                     BIT(tileset, source)};
    choice.never |= measured->tile_count == tileset->tile_count ? BIT(tileset, tile_count) : 0;
    choice.never |= measured->columns == tileset->columns ? BIT(tileset, columns) : 0;
    choice.never |= g_str_equal(label, tileset->name) ? BIT(tileset, name) : 0;
    return choice;
}

static void write_tileset_body(HopLevelWriter *writer, const HopTileset *tileset,
                               const HopTilesetUse *use, Choice choice)
{
    append_fields(writer, tileset, choice);
    hop_level_write_end(writer);
    writer->depth++;
    if (use && (use->properties || use->extras)) {
        g_autoptr(HopTilesetUse) rest = hop_node_copy(use);
        rest->first_gid = 1;
        write_record(writer, &hop_level_kinds[HOP_KIND_USE], rest);
    }
    writer->tileset = tileset;
    write_common(writer, tileset, choice);
    write_members(writer, tileset);
    writer->tileset = NULL;
    writer->depth--;
}

static void write_use(HopLevelWriter *writer, const HopTilesetUse *use, const char *label,
                      int usual_first_gid)
{
    const HopTileset *tileset = use->tileset;
    gboolean is_embedded = hop_tileset_is_embedded(tileset);
    start_record(writer, "tileset ", is_embedded ? (gconstpointer)tileset : use, (Choice){0});
    hop_append_quoted(writer->text, label);
    if (use->first_gid != usual_first_gid) {
        append_name(writer, "firstgid");
        hop_append_int(writer->text, use->first_gid);
    }
    if (is_embedded) {
        write_tileset_body(writer, tileset, use, choose_tileset_fields(tileset, label));
        return;
    }
    append_name(writer, "source");
    append_path(writer, tileset->source);
    hop_level_write_end(writer);
    writer->depth++;
    write_common(writer, use, (Choice){0});
    writer->depth--;
}

void hop_level_write_root_tileset(HopLevelWriter *writer, const HopTileset *tileset)
{
    Choice choice = choose_tileset_fields(tileset, tileset->name);
    choice.is_root = TRUE;
    start_record(writer, "tileset ", tileset, choice);
    hop_append_quoted(writer->text, tileset->name);
    write_tileset_body(writer, tileset, NULL, choice);
}

static GPtrArray *choose_labels(const HopMap *map, const HopLevelOrigin *origin)
{
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        const char *old = origin ? g_hash_table_lookup(origin->labels, use->tileset->source) : NULL;
        const char *name = old ? old : use->tileset->name;
        char *label = g_strdup(name);
        for (guint n = use_index + 1; g_hash_table_contains(taken, label); n++) {
            g_free(label);
            label = g_strdup_printf("%s-%u", name, n);
        }
        g_hash_table_add(taken, label);
        g_ptr_array_add(labels, label);
    }
    return labels;
}

/* A counter is kept only where it was imported, so that adding and deleting leaves no trace. */
static Choice choose_map_fields(const HopMap *map, const HopLevelOrigin *origin)
{
    int highest_layer = 0, highest_object = 0;
    HOP_FOREACH_LAYER (placed, map) {
        highest_layer = MAX(highest_layer, placed->layer->id);
        HOP_FOREACH (HopObject, object, placed->layer->objects)
            highest_object = MAX(highest_object, object->id);
    }
    Choice choice = {.always = BIT(map, width) | BIT(map, tile_width)};
    if (map->next_layer_id <= highest_layer + 1 || (origin && !origin->counts_layers))
        choice.never |= BIT(map, next_layer_id);
    if (map->next_object_id <= highest_object + 1 || (origin && !origin->counts_objects))
        choice.never |= BIT(map, next_object_id);
    return choice;
}

void hop_level_write_map(HopLevelWriter *writer, const HopMap *map, gboolean is_root)
{
    writer->map = map;
    writer->origin = hop_map_get_level_origin(map);
    writer->last_layer_id = 0;
    g_autoptr(GPtrArray) labels = writer->labels = choose_labels(map, writer->origin);
    Choice choice = choose_map_fields(map, writer->origin);
    choice.is_root = is_root;
    start_record(writer, "map", map, choice);
    append_fields(writer, map, choice);
    hop_level_write_end(writer);
    writer->depth++;
    write_common(writer, map, choice);
    writer->depth--;

    int first_gid = 1;
    gboolean needs_gap = TRUE;
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        gboolean is_embedded = hop_tileset_is_embedded(use->tileset);
        if (is_root && (needs_gap || is_embedded))
            hop_level_write_end(writer);
        needs_gap = is_embedded;
        write_use(writer, use, labels->pdata[use_index], first_gid);
        first_gid = use->first_gid + hop_tileset_span(use->tileset);
    }
    write_layers(writer, map->layers);
    writer->map = NULL;
}

void hop_level_write_root_project(HopLevelWriter *writer, const HopProject *project)
{
    Choice choice = {.is_root = TRUE};
    start_record(writer, "project", project, choice);
    hop_level_write_end(writer);
    writer->depth++;
    write_common(writer, project, choice);
    writer->depth--;
    if (hop_list_length(project->rules))
        hop_level_write_end(writer);
    write_members(writer, project);
}
