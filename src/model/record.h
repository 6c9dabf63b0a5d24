/* Records: the nodes that have named fields (map, layer, tileset, object and so on).
 *
 * Each kind has a schema, whose table describes every scalar field once. Copying, comparing, the
 * readers and writers, the inspector, diff and merge all walk that table. Members are read
 * directly; write them through the macros below, which note that the field was given.
 */
#pragma once

#include "model/list.h"

typedef guint32 HopColor; /* 0xAARRGGBB, not premultiplied; 0 is "none" */

typedef enum {
    HOP_TYPE_BOOL,   /* gboolean */
    HOP_TYPE_INT,    /* int */
    HOP_TYPE_REAL,   /* double */
    HOP_TYPE_ENUM,   /* an index into `choices` */
    HOP_TYPE_COLOR,  /* HopColor */
    HOP_TYPE_CELL,   /* HopCell */
    HOP_TYPE_STRING, /* const char *, never NULL */
    HOP_TYPE_PATH,   /* the same, as hop_path_resolve() gives it */
} HopType;

typedef enum {
    HOP_FIELD_ALWAYS = 1 << 0,    /* Tiled's XML has it even at its default */
    HOP_FIELD_STRUCTURE = 1 << 1, /* each format spells it in its own code */
    HOP_FIELD_OWN = 1 << 2,       /* Tiled has no such attribute */
    HOP_FIELD_SIZE = 1 << 3,      /* a pair that reads 16x16 rather than 16,16 */
    HOP_FIELD_OF_FILE = 1 << 4,   /* says how the record is stored, and is not compared */
} HopFieldFlags;

typedef struct {
    const char *name; /* Tiled's attribute; NULL ends a table */
    HopType type;
    gsize offset;
    const char *label;   /* for the inspector, to be translated; NULL keeps it out */
    const char *initial; /* the default as text; NULL is zero or empty */
    HopFieldFlags flags;
    const char *place; /* the child element that holds it in Tiled's files, if any */
    const char *key;   /* its name in a level file, if not `name`; two in a row make a pair */
    const char *const *choices;
    double min, max; /* both 0 for no range of its own */
} HopField;

typedef struct HopRecord HopRecord;

typedef struct {
    HopNodeType node_type;
    const char *name;
    gsize size;
    const HopField *fields;
    const gsize *children; /* offsets of members that are nodes, ended by 0 */
    const gsize *attached; /* the same, for those that are not the record's content */
    gboolean (*is_instance)(const void *record); /* of a template, which supplies what is unset */
    HopRecord *initial;                          /* made on first use */
} HopSchema;

/* The head of every record. HOP_RECORD puts these members straight into its struct. */
#define HOP_RECORD                                                                                 \
    HopNode node;                                                                                  \
    guint64 given;       /* a bit for each four bytes of members */                                \
    HopList *properties; /* of HopProperty */                                                      \
    HopList *extras      /* of HopExtra */

struct HopRecord {
    HOP_RECORD;
};
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopRecord, hop_unref)

/* Declares hop_NAME_schema, hop_NAME_new() and g_autoptr(Type). */
#define HOP_DECLARE_RECORD(Type, name)                                                             \
    G_STATIC_ASSERT(sizeof(Type) <= sizeof(HopRecord) + 256);                                      \
    extern HopSchema hop_##name##_schema;                                                          \
    static inline Type *hop_##name##_new(void)                                                     \
    {                                                                                              \
        return hop_record_new(&hop_##name##_schema);                                               \
    }                                                                                              \
    G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, hop_unref)

/* The start of a schema's initialiser, and its lists of offsets. */
#define HOP_SCHEMA(Type, name, fields)                                                             \
    {hop_record_hold, hop_record_release, hop_record_equal}, name, sizeof(Type), fields
#define HOP_OFFSETS(...) ((const gsize[]){__VA_ARGS__, 0})
#define HOP_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

void hop_record_hold(HopNode *node);
void hop_record_release(HopNode *node);
gboolean hop_record_equal(const void *a, const void *b);

gpointer hop_record_new(HopSchema *schema); /* every field at its default, and none given */
const HopRecord *hop_schema_get_initial(const HopSchema *schema);

static inline const HopSchema *hop_schema_of(gconstpointer record)
{
    return (const HopSchema *)((const HopNode *)record)->type;
}

static inline guint64 hop_offset_bit(gsize offset)
{
    return G_GUINT64_CONSTANT(1) << (offset - sizeof(HopRecord)) / 4;
}

static inline guint64 hop_member_bit(gconstpointer record, gconstpointer member)
{
    return hop_offset_bit((const char *)member - (const char *)record);
}

/* `record` is evaluated more than once. */
#define HOP_BIT(record, member) hop_member_bit(record, &(record)->member)
#define HOP_IS_GIVEN(record, member) (((record)->given & HOP_BIT(record, member)) != 0)
#define HOP_SET(record, member, value)                                                             \
    ((record)->member = (value), (record)->given |= HOP_BIT(record, member))
#define HOP_SET_STRING(record, member, text) hop_record_set_string(record, &(record)->member, text)

void hop_record_set_string(gpointer record, const char **member, const char *text);
