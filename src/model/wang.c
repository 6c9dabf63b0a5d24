#include "model/wang.h"

#include "model/bounds.h"
#include "model/error.h"

#define AT(member) offsetof(HopWangTile, member)
static const HopField tile_fields[] = {
    {"tileid", HOP_TYPE_INT, AT(tile), .flags = HOP_FIELD_ALWAYS, .max = HOP_MAX_GID},
    {"low", HOP_TYPE_CELL, AT(low), .flags = HOP_FIELD_STRUCTURE},
    {"high", HOP_TYPE_CELL, AT(high), .flags = HOP_FIELD_STRUCTURE},
    {0},
};
HopSchema hop_wang_tile_schema = {HOP_SCHEMA(HopWangTile, "wangtile", tile_fields)};
#undef AT

#define AT(member) offsetof(HopWangColor, member)
static const HopField color_fields[] = {
    {"name", HOP_TYPE_STRING, AT(name), N_("Name"), .flags = HOP_FIELD_ALWAYS},
    {"class", HOP_TYPE_STRING, AT(class_name), N_("Class")},
    {"color", HOP_TYPE_COLOR, AT(color), N_("Colour"), .flags = HOP_FIELD_ALWAYS},
    {"tile", HOP_TYPE_INT, AT(tile), .initial = "-1", .flags = HOP_FIELD_ALWAYS},
    {"probability", HOP_TYPE_REAL, AT(probability), N_("Probability"), "1", HOP_FIELD_ALWAYS,
     .max = HOP_MAX_REAL},
    {0},
};
HopSchema hop_wang_color_schema = {HOP_SCHEMA(HopWangColor, "wangcolor", color_fields)};
#undef AT

#define AT(member) offsetof(HopWangSet, member)
static const HopField set_fields[] = {
    {"name", HOP_TYPE_STRING, AT(name), N_("Name"), .flags = HOP_FIELD_ALWAYS},
    {"class", HOP_TYPE_STRING, AT(class_name), N_("Class")},
    {"type", HOP_TYPE_ENUM, AT(type), N_("Kind"), .flags = HOP_FIELD_ALWAYS,
     .choices = HOP_CHOICES("mixed", "corner", "edge")},
    {"tile", HOP_TYPE_INT, AT(tile), .initial = "-1", .flags = HOP_FIELD_ALWAYS},
    {0},
};
HopSchema hop_wang_set_schema = {HOP_SCHEMA(HopWangSet, "wangset", set_fields),
                                 HOP_OFFSETS(AT(colors), AT(tiles))};

HopWangId hop_wang_set_get(const HopWangSet *set, int tile)
{
    guint index;
    if (!hop_list_search(set->tiles, offsetof(HopWangTile, tile), tile, &index))
        return 0;
    return hop_wang_tile_get_id(hop_list_get(set->tiles, index));
}

void hop_wang_set_put(HopWangSet *set, int tile, HopWangId id)
{
    guint index;
    gboolean found = hop_list_search(set->tiles, offsetof(HopWangTile, tile), tile, &index);
    if (id) {
        HopWangTile *entry = found ? hop_list_edit(&set->tiles, index)
                                   : hop_list_insert(&set->tiles, index, hop_wang_tile_new());
        HOP_SET(entry, tile, tile);
        HOP_SET(entry, low, (guint32)id);
        HOP_SET(entry, high, id >> 32);
    } else if (found) {
        hop_list_remove(&set->tiles, index);
    }
}
