/* From the model to a tree, and from that to text. The tree is built in the shape of the syntax
 * that it is for, so the printers know nothing of maps. A failure is kept until the end. */
#pragma once

#include "formats/tiled/syntax.h"
#include "model/error.h"
#include "model/field.h"

typedef struct {
    HopOutput *output;
    GPtrArray *notes;
    const HopMap *map; /* NULL outside a map */
    HopStyle *style;
    gboolean is_json;        /* also of Lua, which has JSON's shape */
    gboolean keeps_old_ways; /* of the file that this was read from, which Tiled no longer writes */
    gboolean has_outgrown;   /* those could not say something, so the tree has to be built again */
    HopList *held;           /* records that were made for the tree, which points into them */
    HopList *types;
    gboolean has_types;
    GString *scratch;
    GError *failure;
} HopWriter;

void hop_writer_init(HopWriter *writer, HopOutput *output, GPtrArray *notes, const HopNode *origin,
                     gboolean is_json);
gboolean hop_writer_finish(HopWriter *writer, GError **error); /* and frees what it holds */
void hop_writer_fail(HopWriter *writer, HopErrorCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A child named as in XML, put where the syntax keeps such children. */
HopElement *hop_writer_add(HopWriter *writer, HopElement *parent, const char *name);
HopElement *hop_element_add_array(HopElement *parent, const char *key); /* unless it is there */

void hop_writer_set_int(HopWriter *writer, HopElement *element, const char *name, gint64 value);
void hop_writer_set_real(HopWriter *writer, HopElement *element, const char *name, double value);
void hop_writer_set_path(HopWriter *writer, HopElement *element, const char *name,
                         const char *path);
void hop_write_field(HopWriter *writer, HopElement *element, const char *name,
                     const HopField *field, gconstpointer record);

/* The fields in `place` that have to be said. `always` and `never` are sums of HOP_BIT(). */
void hop_write_fields(HopWriter *writer, HopElement *element, gconstpointer record,
                      const char *place, guint64 always, guint64 never);
/* The same, in a child named for the place, if any of them has to be. */
void hop_write_place(HopWriter *writer, HopElement *parent, gconstpointer record,
                     const char *place);
void hop_write_editor_settings(HopWriter *writer, HopElement *element, gconstpointer record);
void hop_write_versions(HopWriter *writer, HopElement *root, const char *version,
                        const char *tiled_version);

/* Of the members in `derived`, those that the file left out, as older ones do. */
guint64 hop_writer_left_out(const HopWriter *writer, gconstpointer record, guint64 derived);

void hop_write_properties(HopWriter *writer, HopElement *element, gconstpointer record);
/* Of one that is not a class or a list. */
void hop_write_property_value(HopWriter *writer, HopElement *element, const char *key,
                              const HopProperty *property);
/* Comes last. */
void hop_write_extras(HopWriter *writer, HopElement *element, gconstpointer record);
void hop_write_plain_record(HopWriter *writer, HopElement *parent, gconstpointer record);

void hop_write_image(HopWriter *writer, HopElement *parent, const HopImage *image);
void hop_write_points(HopWriter *writer, HopElement *parent, const HopObject *object);
void hop_write_layer(HopWriter *writer, HopElement *parent, const HopLayer *layer);
void hop_write_cells(HopWriter *writer, HopElement *data, const HopLayer *layer); /* or chunks */
void hop_write_cell_bounds(HopWriter *writer, HopElement *element, const HopLayer *layer);
HopRect hop_layer_get_area(const HopMap *map, const HopLayer *layer); /* as the file declares it */
GPtrArray *hop_tileset_sort_tiles(const HopTileset *tileset);         /* as the palette has them */

/* Each fills the root of a file. */
typedef void (*HopBuild)(HopWriter *writer, HopElement *root, gconstpointer record);
void hop_build_map(HopWriter *writer, HopElement *root, gconstpointer record);
void hop_build_tileset(HopWriter *writer, HopElement *element, gconstpointer record);
void hop_build_template(HopWriter *writer, HopElement *root, gconstpointer record);

/* An array of JSON that has a `layer` stands for its objects, which are built a few at a time as
 * they are printed. This gives a tree whose first child is an array of some. */
HopElement *hop_build_objects(HopWriter *writer, const HopLayer *layer, guint from, guint to);

/* GLib's own is a call that allows for any overlap, which costs more than all else in a printer. */
static inline void hop_print_span(HopWriter *writer, const char *start, gsize length)
{
    GString *text = writer->output->text;
    if (text->len + length >= text->allocated_len) {
        g_string_append_len(text, start, (gssize)length);
        return;
    }
    memcpy(text->str + text->len, start, length);
    text->str[text->len += length] = '\0';
}

static inline void hop_print(HopWriter *writer, const char *text)
{
    hop_print_span(writer, text, strlen(text));
}

void hop_xml_print(HopWriter *writer, const HopElement *root);
void hop_json_print(HopWriter *writer, const HopElement *root);

/* An element's cells: as numbers, with `between` two of them and `between_rows`; or in base64. */
void hop_print_cell_rows(HopWriter *writer, const HopElement *element, const char *between,
                         const char *between_rows);
char *hop_writer_pack_cells(const HopWriter *writer, const HopElement *element);

/* JSON before 1.2. */
static inline gboolean hop_writer_keys_lists(const HopWriter *writer)
{
    return writer->keeps_old_ways && writer->style->has_keyed_lists;
}
void hop_write_keyed_properties(HopWriter *writer, HopElement *values, HopElement *types,
                                const HopList *properties);
