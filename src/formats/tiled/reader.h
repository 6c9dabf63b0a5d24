/* From the tree of a Tiled file to the model. Tables of fields do most of it; what is here by name
 * is structure, and the spellings of older versions. */
#pragma once

#include "formats/tiled/syntax.h"
#include "model/error.h"
#include "model/field.h"

typedef struct {
    const HopInput *input;
    HopStyle *style;
    HopElement *root;
    const HopMap *map; /* NULL outside a map */
    HopList *types;    /* of the nearest Tiled project, once a class has needed them */
    gboolean has_types;
    int layer_depth, property_depth;
    GError **error;
} HopReader;

/* Parses the file, whose root has to be `root_name`. */
gboolean hop_reader_open(HopReader *reader, const HopInput *input, const char *root_name,
                         GError **error);
void hop_reader_clear(HopReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopReader, hop_reader_clear)

/* Each returns FALSE, with the error placed at the element's line. */
gboolean hop_reader_locate(const HopReader *reader, const HopElement *element);
gboolean hop_reader_fail(const HopReader *reader, const HopElement *element, const char *format,
                         ...) G_GNUC_PRINTF(3, 4);

gboolean hop_reader_check_depth(const HopReader *reader, const HopElement *element, int depth);

/* The attributes of `element`, which may be NULL, into the record's fields in `place`. */
gboolean hop_read_fields(HopReader *reader, HopElement *element, const char *place,
                         gpointer record);
/* One field that hop_read_fields() leaves to code. */
gboolean hop_read_structure(HopReader *reader, HopElement *element, const char *place,
                            const char *name, gpointer record);
/* The versions and the editor's settings of a map or a tileset. */
gboolean hop_read_head(HopReader *reader, HopElement *element, gpointer record);
/* An object's or a tile's type, which Tiled 1.9 called its class. */
void hop_read_class_as_type(HopElement *element, gpointer record);

/* Ends a record: reads its properties, and keeps all that is still unread as its extras. */
gboolean hop_read_rest(HopReader *reader, HopElement *element, gpointer record);
gboolean hop_read_plain_record(HopReader *reader, HopElement *element, gpointer record);

gboolean hop_read_properties(HopReader *reader, HopElement *wrapper, HopList **properties);
gboolean hop_read_layer(HopReader *reader, HopElement *element, HopLayer *layer);
gboolean hop_read_cells(HopReader *reader, HopElement *element, HopLayer *layer);
gboolean hop_reader_check_cell(const HopReader *reader, const HopElement *element, HopCell cell);
gboolean hop_read_tileset(HopReader *reader, HopElement *element, HopTileset *tileset);
gboolean hop_read_terrain(HopReader *reader, HopElement *element, HopTileset *tileset);

/* The image in `parent`, if it has one, with the size that the file says. */
gboolean hop_read_image(HopReader *reader, HopElement *parent, HopImage **image);
gboolean hop_reader_measure_image(HopReader *reader, HopImage *image); /* FALSE if it is missing */

/* The children called `name`, by the number in their attribute `key`, else in the file's order. */
typedef struct {
    HopElement *element;
    int number, place; /* places count from 1 */
} HopNumbered;
GArray *hop_element_sort_children(HopElement *parent, const char *name, const char *key);
