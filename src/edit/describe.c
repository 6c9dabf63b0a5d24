#include "edit/describe.h"

#include "model/error.h"
#include "model/field.h"
#include "model/gids.h"
#include "model/merge.h"
#include "model/value.h"

#define MAX_QUOTED 60 /* characters */

typedef struct {
    const HopMap *map;
    const HopTileset *tileset;
    GArray *details;
} Comparison;

static void clear_detail(gpointer data)
{
    HopDetail *detail = data;
    g_free(detail->what);
    g_free(detail->before);
    g_free(detail->after);
}

GArray *hop_details_new(void)
{
    GArray *details = g_array_new(FALSE, FALSE, sizeof(HopDetail));
    g_array_set_clear_func(details, clear_detail);
    return details;
}

void hop_details_add(GArray *details, const char *what, const char *before, const char *after)
{
    HopDetail detail = {g_strdup(what), g_strdup(before), g_strdup(after)};
    g_array_append_val(details, detail);
}

/* On one line, and with nothing that a terminal would obey. */
static char *quote(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) shown = g_string_new(NULL);
    int count = 0;
    for (const char *at = valid; *at && count++ < MAX_QUOTED; at = g_utf8_next_char(at))
        g_string_append_unichar(shown,
                                g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
    return g_strdup_printf(_("“%s%s”"), shown->str, count > MAX_QUOTED ? "…" : "");
}

char *hop_describe(gconstpointer record)
{
    const HopSchema *schema = hop_schema_of(record);
    const HopObject *object = record;
    if (schema == &hop_map_schema)
        return g_strdup(_("Map"));
    if (schema == &hop_object_schema) {
        g_autofree char *name = quote(*object->name ? object->name : object->type);
        return *object->name || *object->type ? g_strdup_printf(_("Object %d %s"), object->id, name)
                                              : g_strdup_printf(_("Object %d"), object->id);
    }
    gboolean is_tileset = schema == &hop_tileset_schema;
    g_autofree char *name =
        quote(is_tileset ? ((const HopTileset *)record)->name : ((const HopLayer *)record)->name);
    return g_strdup_printf(is_tileset ? _("Tileset %s") : _("Layer %s"), name);
}

static char *dup_tile_name(const HopTileset *tileset, int id)
{
    return tileset && tileset->image && tileset->columns
               ? g_strdup_printf("%d,%d", id % tileset->columns, id / tileset->columns)
               : g_strdup_printf("%d", id);
}

static char *dup_cell_name(const HopMap *map, HopCell cell)
{
    HopTileRef ref;
    if (!hop_map_resolve(map, cell, &ref))
        return g_strdup(_("none"));
    g_autofree char *name = quote(ref.tileset->name), *tile = dup_tile_name(ref.tileset, ref.id);
    g_autoptr(GString) flips = g_string_new(NULL);
    for (int i = 0; i < 4; i++)
        if (cell & HOP_CELL_FLIP_H >> i)
            g_string_append_printf(flips, "%s%c", flips->len ? "" : " flip=", "hvdr"[i]);
    return g_strdup_printf("%s %s%s", name, tile, flips->str);
}

static char *dup_value(const Comparison *comparison, const HopField *field, int count,
                       gconstpointer record)
{
    if (field->type == HOP_TYPE_CELL)
        return dup_cell_name(comparison->map, (HopCell)hop_field_get_number(field, record));
    if (field->type == HOP_TYPE_BOOL)
        return g_strdup(hop_field_get_number(field, record) != 0 ? _("yes") : _("no"));
    if (field->type == HOP_TYPE_COLOR && hop_field_get_number(field, record) == 0)
        return g_strdup(_("none"));
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append(text, !i ? "" : field->flags & HOP_FIELD_SIZE ? "x" : ",");
        hop_field_append(field + i, record, NULL, text);
    }
    const char *slash = field->type == HOP_TYPE_PATH ? strrchr(text->str, '/') : NULL;
    return hop_field_is_text(field) ? quote(slash ? slash + 1 : text->str) : g_strdup(text->str);
}

static void add(Comparison *comparison, const char *prefix, const char *name, const char *before,
                const char *after)
{
    g_autofree char *what = g_strconcat(prefix, name, NULL);
    hop_details_add(comparison->details, what, before, after);
}

static gboolean is_counter(const HopField *field, const HopSchema *schema)
{
    return g_str_has_prefix(field->name, "next") || g_str_equal(field->name, "id") ||
           (schema == &hop_tileset_schema && field->offset == offsetof(HopTileset, tile_count));
}

static void compare_fields(Comparison *comparison, const char *prefix, gconstpointer a,
                           gconstpointer b)
{
    const HopSchema *schema = hop_schema_of(a);
    HOP_FOREACH_FIELD (field, schema) {
        gboolean is_position =
            schema == &hop_object_schema && field->offset == offsetof(HopObject, x);
        int count = is_position || (field->key && g_strcmp0(field->key, field[1].key) == 0) ? 2 : 1;
        if (!(field->flags & HOP_FIELD_OF_FILE) && !is_counter(field, schema) &&
            (hop_field_differs(field, a, b) || hop_field_differs(field + count - 1, a, b))) {
            g_autofree char *before = dup_value(comparison, field, count, a);
            g_autofree char *after = dup_value(comparison, field, count, b);
            gboolean is_shown = !g_str_equal(before, after);
            add(comparison, prefix,
                is_position  ? _("position")
                : field->key ? field->key
                             : field->name,
                is_shown ? before : NULL, is_shown ? after : NULL);
        }
        field += count - 1;
    }
}

static void compare(Comparison *comparison, const char *prefix, gconstpointer a, gconstpointer b);

static char *dup_item_name(const Comparison *comparison, gconstpointer item)
{
    const HopSchema *schema = hop_schema_of(item);
    gboolean is_tile = schema == &hop_tile_schema;
    g_autofree char *name = is_tile
                                ? dup_tile_name(comparison->tileset, ((const HopTile *)item)->id)
                                : dup_value(comparison, schema->fields, 1, item);
    return g_strdup_printf(is_tile                          ? _("tile %s")
                           : schema == &hop_property_schema ? _("property %s")
                                                            : _("terrains %s"),
                           name);
}

static char *dup_summary(gconstpointer item)
{
    const HopProperty *property = item;
    if (!item || hop_schema_of(item) != &hop_property_schema ||
        property->type >= HOP_PROPERTY_CLASS)
        return item ? g_strdup("…") : NULL;
    const char *slash = property->type == HOP_PROPERTY_FILE ? strrchr(property->value, '/') : NULL;
    gboolean is_plain = *property->value && property->type != HOP_PROPERTY_STRING &&
                        !property->value[strspn(property->value, "#-.0123456789abcdeflrstu")];
    return is_plain ? g_strdup(property->value) : quote(slash ? slash + 1 : property->value);
}

static void compare_items(Comparison *comparison, const char *prefix, gconstpointer a,
                          gconstpointer b)
{
    if (hop_equal(a, b))
        return;
    const HopSchema *schema = hop_schema_of(a ? a : b);
    g_autofree char *name = dup_item_name(comparison, a ? a : b);
    g_autofree char *inner = g_strconcat(prefix, name, ", ", NULL);
    g_autofree char *before = dup_summary(a), *after = dup_summary(b);
    const HopProperty *one = a, *other = b;
    if (schema == &hop_tile_schema && comparison->tileset->image) { /* a sheet has every tile */
        gconstpointer plain = hop_schema_get_initial(schema);
        compare(comparison, inner, a ? a : plain, b ? b : plain);
    } else if (g_strcmp0(before, after) != 0) {
        add(comparison, prefix, name, before, after);
    } else if (a && b && schema == &hop_property_schema && one->type == HOP_PROPERTY_LIST &&
               other->type == one->type) {
        add(comparison, prefix, name, NULL, NULL);
    } else {
        compare(comparison, inner, a, b);
    }
}

static void compare_lists(Comparison *comparison, const char *prefix, const HopList *a,
                          const HopList *b)
{
    if (hop_equal(a, b))
        return;
    g_auto(HopKeyed) old = hop_keyed_new(a), new = hop_keyed_new(b);
    HOP_FOREACH (HopRecord, item, a)
        compare_items(comparison, prefix, item,
                      g_hash_table_lookup(new.items, old.keys->pdata[item_index]));
    HOP_FOREACH (HopRecord, item, b)
        if (!g_hash_table_contains(old.items, new.keys->pdata[item_index]))
            compare_items(comparison, prefix, NULL, item);
}

/* The members that are compared whole, or field by field when both records have them. */
static const struct {
    const HopSchema *schema;
    gsize offset;
    const char *name;
    gboolean has_fields;
} parts[] = {
    {&hop_tileset_schema, offsetof(HopTileset, image), N_("image"), TRUE},
    {&hop_tile_schema, offsetof(HopTile, image), N_("image"), TRUE},
    {&hop_tile_schema, offsetof(HopTile, collision), N_("collision")},
    {&hop_tile_schema, offsetof(HopTile, frames), N_("animation")},
    {&hop_wang_set_schema, offsetof(HopWangSet, colors), N_("kinds")},
    {&hop_wang_set_schema, offsetof(HopWangSet, tiles), N_("tiles")},
    {&hop_image_schema, offsetof(HopImage, data), N_("pixels")},
    {&hop_layer_schemas[HOP_LAYER_IMAGE], offsetof(HopLayer, image), N_("image"), TRUE},
    {&hop_object_schema, offsetof(HopObject, points), N_("points")},
    {&hop_object_schema, offsetof(HopObject, text), N_("text"), TRUE},
};

static void compare(Comparison *comparison, const char *prefix, gconstpointer a, gconstpointer b)
{
    const HopRecord *one = a, *other = b;
    compare_fields(comparison, prefix, a, b);
    compare_lists(comparison, prefix, one->properties, other->properties);
    if (!hop_equal(one->extras, other->extras))
        add(comparison, prefix, _("comments or extras"), NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i].schema != hop_schema_of(a))
            continue;
        gconstpointer old = G_STRUCT_MEMBER(gpointer, a, parts[i].offset);
        gconstpointer new = G_STRUCT_MEMBER(gpointer, b, parts[i].offset);
        g_autofree char *inner = g_strconcat(prefix, _(parts[i].name), ", ", NULL);
        if (old && new &&parts[i].has_fields)
            compare(comparison, inner, old, new);
        else if (!hop_equal(old, new))
            add(comparison, prefix, _(parts[i].name), old && !new ? "…" : NULL,
                new && !old ? "…" : NULL);
    }
    if (hop_schema_of(a) == &hop_tileset_schema) {
        const HopTileset *old = a, *new = comparison->tileset = b;
        compare_lists(comparison, prefix, old->tiles, new->tiles);
        compare_lists(comparison, prefix, old->wang_sets, new->wang_sets);
    }
}

GArray *hop_describe_differences(const HopMap *map, gconstpointer before, gconstpointer after)
{
    Comparison comparison = {map, NULL, hop_details_new()};
    compare(&comparison, "", before, after);
    return comparison.details;
}
