/* The bytes of a draft, which every later version has to read. They say nothing of how records lie
 * in memory: kinds, members and choices go by name, and numbers are little-endian.
 *
 * A log is a run of checksummed zstd frames, each of whole entries. An entry is a serial of eight
 * bytes, a kind and a length of four each, and a body. Texts end in a NUL. */
#pragma once

#include "formats/draft.h"

#include <stdio.h>

#define HOP_LOG_VERSION 1

typedef enum {
    HOP_LOG_ROOTS,  /* ends a write; the version is its serial. Base, map, and the note as text */
    HOP_LOG_RECORD, /* the name of its kind, then members; those left out have their defaults */
    HOP_LOG_LIST,   /* the serials of pages */
    HOP_LOG_PAGE,   /* the serials of records */
    HOP_LOG_CELLS,  /* for each chunk its serial, and its column and row in four bytes each */
    HOP_LOG_CHUNK,  /* 32 by 32 cells of four bytes */
    HOP_LOG_POINTS, /* pairs of doubles */
    HOP_LOG_BLOB,
} HopLogKind;
G_STATIC_ASSERT(HOP_CHUNK_SIDE == 32);

/* A member is one of these bytes and its name. A field goes on with its place, then its value: a
 * text for texts and choices, else a double. A child goes on with its serial. */
enum { HOP_LOG_FIELD, HOP_LOG_GIVEN_FIELD, HOP_LOG_CHILD };

/* `written` is the set of serials that the file has, and grows. Returns the size before packing.
 * A failure to write is left in the file's error indicator. */
gsize hop_node_log_append(FILE *file, GHashTable *written, const HopWork *work);

/* The last write that is whole. */
gboolean hop_node_log_read(GBytes *bytes, HopWork *work, GError **error);
