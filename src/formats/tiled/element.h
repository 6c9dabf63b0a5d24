/* A Tiled file as a tree. One that was read is shaped as its XML is, in either syntax.
 *
 * XML and JSON are two spellings of this tree, so what a map means is read once and written once.
 * The tree notes what has been read, which is how all the rest is found and kept. Cells stay out
 * of it: coming in they are a span of the file's text, and going out they stream from the layer. */
#pragma once

#include "model/layer.h"

/* Names that no file can use. */
#define HOP_COMMENT_BEFORE "#before" /* a child whose text is a comment before its parent */
#define HOP_VERBATIM "#verbatim"     /* a child that is only its `source` */

/* Holds an extra that the file's syntax has no place for. */
#define HOP_CARRIED_EXTRA "tilehop-extra"
/* Holds the types of a class's members, where JSON would lose them. */
#define HOP_MEMBER_TYPES "tilehop-members"

typedef struct {
    const char *start;
    gsize length;
} HopSpan;

typedef struct HopAttribute {
    struct HopAttribute *next;
    const char *name, *value;
    gboolean is_bare; /* in JSON, `value` is not a string but stands as it is */
    gboolean is_read;
} HopAttribute;

typedef struct HopTree HopTree;

typedef struct HopElement {
    HopTree *tree;
    struct HopElement *parent, *next, *first, *last;
    HopAttribute *attributes, *last_attribute;
    const char *name;
    HopSpan text;          /* followed by a NUL, or for cells by something that is not a digit */
    HopSpan source;        /* the whole element, as its XML had it */
    const HopLayer *layer; /* whose cells in `area` are written as the text */
    HopRect area;
    int line;
    guint8 is_read, is_record;
    guint8
        is_array; /* when building JSON: its children are items, and their names are not printed */
} HopElement;

#define HOP_FOREACH_CHILD(child, element)                                                          \
    for (HopElement *child = (element) ? (element)->first : NULL; child; child = child->next)

HopElement *hop_element_new_root(const char *name);
void hop_element_free_root(HopElement *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopElement, hop_element_free_root)

/* A copy, ended by a NUL, that lasts as long as the tree. Nothing else here copies its strings. */
const char *hop_element_keep(const HopElement *element, const char *text, gssize length);
const char *hop_element_keep_name(const HopElement *element, const char *name); /* may be shared */

HopElement *hop_element_add(HopElement *parent, const char *name);
void hop_element_set(HopElement *element, const char *name, const char *value, gboolean is_bare);
void hop_element_set_text(HopElement *element, const char *text);

static inline gboolean hop_element_is(const HopElement *element, const char *name)
{
    return *element->name == *name && g_str_equal(element->name, name);
}

/* These take NULL, and give NULL if there is none. */
HopElement *hop_element_find(const HopElement *parent, const char *name);
HopAttribute *hop_element_find_attribute(const HopElement *element, const char *name);
const char *hop_element_get(const HopElement *element, const char *name);

/* The same, marking it as read. */
HopElement *hop_element_take_child(HopElement *parent, const char *name);
const char *hop_element_take(HopElement *element, const char *name);

HopElement *hop_element_find_or_add(HopElement *parent, const char *name);
