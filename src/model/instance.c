#include "model/instance.h"

#include "model/field.h"
#include "model/gids.h"

static HopCell adopt_cell(HopMap *map, const HopTemplate *base)
{
    HopCell cell = base->object->cell;
    if (!HOP_CELL_GID(cell) || !base->tileset)
        return 0;
    int index = 0, id = (int)MIN(HOP_CELL_GID(cell), HOP_MAX_GID) - 1;
    const HopTileset *tileset;
    while ((tileset = hop_map_get_tileset(map, index)) &&
           !g_str_equal(tileset->source, base->tileset->source))
        index++;
    if (!tileset)
        hop_map_add_tileset(map, hop_ref(base->tileset));
    hop_map_make_room(map, index, id + 1);
    return hop_map_cell_of(map, index, id) | (cell & HOP_CELL_FLAGS);
}

void hop_object_inherit(HopObject *object, const HopTemplate *base, HopMap *map)
{
    guint64 overrides = object->given;
    hop_replace(&object->base, hop_ref(base));
    if (!HOP_IS_GIVEN(object, shape)) {
        hop_replace(&object->points, hop_ref(base->object->points));
        hop_replace(&object->text, hop_ref(base->object->text));
    }
    HOP_FOREACH_FIELD (field, &hop_object_schema)
        if (!hop_field_is_given(field, object) && field->offset != offsetof(HopObject, id))
            hop_field_copy(field, object, base->object);
    object->given = overrides;
    if (!HOP_IS_GIVEN(object, cell))
        object->cell = adopt_cell(map, base);
}
