/* The bytes of a draft: a run of checksummed zstd frames, each of whole entries. An entry is a
 * node, which names its children by their serials, or the roots, which end a write. */
#pragma once

#include "formats/draft.h"

#include <stdio.h>

/* `written` is the set of serials that the file has, and grows. Returns the size before packing.
 * A failure to write is left in the file's error indicator. */
gsize hop_node_log_append(FILE *file, GHashTable *written, const HopWork *work);

/* The last write that is whole. */
gboolean hop_node_log_read(GBytes *bytes, HopWork *work, GError **error);
