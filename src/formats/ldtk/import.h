/* One LDtk level on its way into a map.
 *
 * LDtk's keys have changed over its versions, so a key that is missing or of another type reads as
 * a default. Only what no level can do without is an error.
 */
#pragma once

#include "formats/format.h"
#include "model/error.h"
#include "model/gids.h"

#include <jansson.h>

#define HOP_JSON_EACH(item, array)                                                                 \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (const json_t *item; (item = json_array_get(array, item##_index)); item##_index++)

static inline const char *hop_json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* Kept within a range in which sums and products of a few cannot overflow. */
static inline double hop_json_number(const json_t *value, double otherwise)
{
    const double limit = 1 << 26;
    return json_is_number(value) ? CLAMP(json_number_value(value), -limit, limit) : otherwise;
}

static inline double hop_json_real(const json_t *object, const char *key, double otherwise)
{
    return hop_json_number(json_object_get(object, key), otherwise);
}

static inline int hop_json_int(const json_t *object, const char *key, int otherwise)
{
    return (int)hop_json_real(object, key, otherwise);
}

static inline double hop_json_item(const json_t *object, const char *key, size_t index,
                                   double otherwise)
{
    return hop_json_number(json_array_get(json_object_get(object, key), index), otherwise);
}

typedef struct {
    const HopInput *input;
    const json_t *project, *level;
    HopMap *map;
    int width, height;   /* in pixels */
    GHashTable *sheets;  /* a tileset's uid to its index in the map, plus one */
    GHashTable *pieces;  /* an image and an area, as text, to their cell */
    GHashTable *objects; /* an entity's iid to its object's id */
} HopImport;

HopMap *hop_ldtk_import_level(const HopInput *input, const json_t *project, const json_t *level,
                              GError **error);

/* `kind` is "layers", "entities" or "tilesets". NULL if there is none. */
const json_t *hop_ldtk_find_definition(const HopImport *import, const char *kind, int uid);

/* An image file of the project, measured if it is there. */
HopImage *hop_ldtk_new_image(const HopImport *import, const char *path, const json_t *definition);

/* The index of a tileset in the map, where it is put on first use; -1 if it has no image. All are
 * added before the first piece, since the pieces' tileset grows. */
int hop_ldtk_add_sheet(HopImport *import, int uid);

/* The cell for any part of an image: an entity's art, a background, a tile that the edge cuts. */
HopCell hop_ldtk_add_piece(HopImport *import, const HopImage *image, HopRect area);

int hop_ldtk_get_offset(const json_t *instance, int axis); /* of a layer; x is 0 and y is 1 */
HopLayer *hop_ldtk_new_layer(HopLayerKind kind, const char *name);

/* `area` is in pixels. Fails past the limit of objects. */
HopObject *hop_ldtk_add_object(HopImport *import, HopLayer *layer, HopCell cell, HopRect area,
                               GError **error);

/* Each makes a layer, or a group where one cannot show it all. */
HopLayer *hop_ldtk_import_tiles(HopImport *import, const json_t *instance, const json_t *definition,
                                int sheet, const char *name, GError **error);
HopLayer *hop_ldtk_import_values(HopImport *import, const json_t *instance, int tileset,
                                 GError **error);
HopLayer *hop_ldtk_import_entities(HopImport *import, const json_t *instance, GError **error);

int hop_ldtk_add_values(HopImport *import, const json_t *definition); /* as a tileset; its index */
void hop_ldtk_import_fields(const HopImport *import, const json_t *owner, HopList **properties);
