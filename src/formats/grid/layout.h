/* Which lines of a plain grid's file are rows, and which levels they make.
 *
 * No line can be judged alone: "#####" is a wall or a banner, and "; 1" a comment or a row. So the
 * lines that leave no doubt come first, and the rest are held against their widths and symbols.
 * Where that does not settle it the user gets a choice of levels, an error or a note.
 */
#pragma once

#include "formats/grid/lines.h"

typedef struct {
    const HopLine *first, *last; /* its rows are the lines of that kind from one to the other */
    int width, height;
} HopGridLevel;

typedef struct {
    GArray *lines;
    char separator;
    gboolean numbers;
    int skipped;        /* columns at the left that are a margin or the numbers of the rows */
    GArray *levels;     /* of HopGridLevel */
    gboolean has_whole; /* the last level is all the others as one */

    gboolean is_declared; /* a header or a legend says which lines are the rows */

    const char *path;
    GPtrArray *notes;
} HopGridLayout;

/* `legend`, which may be NULL, has the symbols that the file was written with. */
HopGridLayout *hop_grid_layout_new(const char *text, gsize length, const char *path,
                                   const HopTileset *legend, GPtrArray *notes, GError **error);
void hop_grid_layout_unref(HopGridLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopGridLayout, hop_grid_layout_unref)

#define HOP_FOREACH_ROW(row, level)                                                                \
    for (const HopLine *row = (level)->first; row <= (level)->last; row++)                         \
        if (row->kind == HOP_LINE_ROW)

static inline HopFields hop_grid_layout_cells_of(const HopGridLayout *layout, const HopLine *row)
{
    HopFields at = hop_fields_of(row, layout->separator);
    for (int i = 0; i < layout->skipped; i++)
        hop_fields_next(&at);
    return at;
}

/* The steps, each of which leaves no line doubtful and gives each row its count. */
void hop_grid_find_separator(HopGridLayout *layout);
gboolean hop_grid_find_separated_rows(HopGridLayout *layout, GError **error);
gboolean hop_grid_find_character_rows(HopGridLayout *layout, GError **error);

gboolean hop_grid_check_is_map(const HopGridLayout *layout, GError **error);

gboolean hop_grid_fail(const HopGridLayout *layout, const HopLine *line, GError **error,
                       const char *format, ...) G_GNUC_PRINTF(4, 5);
void hop_grid_note(const HopGridLayout *layout, const HopLine *line, const char *note);
