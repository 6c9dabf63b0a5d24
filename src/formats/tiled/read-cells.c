#include "formats/numbers.h"
#include "formats/tiled/packing.h"
#include "formats/tiled/reader.h"
#include "model/progress.h"

gboolean hop_reader_check_cell(const HopReader *reader, const HopElement *element, HopCell cell)
{
    HopCell gid = HOP_CELL_GID(cell);
    if (gid > HOP_MAX_GID) {
        hop_fail(reader->error, HOP_ERROR_LIMIT, _("tile %u is past the limit of %d tiles"), gid,
                 HOP_MAX_GID);
        return hop_reader_locate(reader, element);
    }
    if (!gid || !reader->map)
        return TRUE;
    const HopTilesetUse *first = hop_list_get(reader->map->tilesets, 0);
    return (first && gid >= (HopCell)first->first_gid) ||
           hop_reader_fail(reader, element, _("tile %u is in none of the map's tilesets"), gid);
}

static gboolean store_row(HopReader *reader, const HopElement *element, HopLayer *layer,
                          HopRect area, int y, const HopCell *row)
{
    const HopTilesetUse *first = hop_list_get(reader->map->tilesets, 0);
    hop_progress_add((gint64)element->text.length / area.height);
    HopCell bits = 0;
    for (int x = 0; x < area.width; x++)
        bits |= row[x];
    G_STATIC_ASSERT((HOP_MAX_GID & (HOP_MAX_GID + 1)) == 0); /* so that `bits` can tell */
    if (!first || first->first_gid > 1 || HOP_CELL_GID(bits) > HOP_MAX_GID)
        for (int x = 0; x < area.width; x++)
            if (!hop_reader_check_cell(reader, element, row[x]))
                return FALSE;
    if (bits)
        hop_cells_write_row(&layer->cells, area.x, area.y + y, area.width, row);
    return TRUE;
}

static gboolean fail_in_list(HopReader *reader, const HopElement *element, const char *at,
                             gsize count, HopRect area)
{
    HopElement place = *element;
    const HopInput *input = reader->input;
    if (at >= input->text && at <= input->text + input->length) {
        place.line = 1;
        for (const char *before = input->text; before < at; before++)
            place.line += *before == '\n';
    }
    gsize declared = (gsize)area.width * area.height;
    if (at == element->text.start + element->text.length)
        return hop_reader_fail(reader, &place, _("the layer has %zu cells, but declares %zu"),
                               count, declared);
    if (count == declared)
        return hop_reader_fail(
            reader, &place, _("the layer goes on past the %zu cells that it declares"), declared);
    return hop_reader_fail(reader, &place, _("cell %zu of the layer is not a tile's number"),
                           count + 1);
}

static gboolean follows_comma(const char *at)
{
    while (g_ascii_isspace(*--at))
        continue;
    return *at == ',';
}

static gboolean read_list(HopReader *reader, const HopElement *element, HopLayer *layer,
                          HopRect area)
{
    g_autoptr(GArray) buffer = g_array_sized_new(FALSE, FALSE, sizeof(HopCell), area.width);
    HopCell *row = (HopCell *)g_array_set_size(buffer, area.width)->data;
    const char *at = element->text.start;
    for (int y = 0; y < area.height; y++) {
        gsize count = hop_numbers_scan_cells(&at, row, area.width);
        if (count < (gsize)area.width || (y + 1 < area.height && !follows_comma(at)))
            return fail_in_list(reader, element, at, (gsize)y * area.width + count, area);
        if (!store_row(reader, element, layer, area, y, row))
            return FALSE;
    }
    return at == element->text.start + element->text.length ||
           fail_in_list(reader, element, at, (gsize)area.width * area.height, area);
}

static gboolean read_packed(HopReader *reader, const HopElement *element, HopLayer *layer,
                            HopRect area)
{
    g_autofree HopCell *cells =
        hop_cells_unpack(element->text, layer->compression, (gsize)area.width * area.height,
                         reader->style, reader->error);
    if (!cells)
        return hop_reader_locate(reader, element);
    for (int y = 0; y < area.height; y++)
        if (!store_row(reader, element, layer, area, y, cells + (gsize)y * area.width))
            return FALSE;
    return TRUE;
}

static gint64 count_allocated(const HopCells *cells, HopRect area)
{
    gint64 count = 0;
    for (int row = area.y >> HOP_CHUNK_BITS; row * HOP_CHUNK_SIDE < area.y + area.height; row++)
        for (int column = area.x >> HOP_CHUNK_BITS; column * HOP_CHUNK_SIDE < area.x + area.width;
             column++)
            count += hop_cells_get_chunk(cells, column, row) ? HOP_CHUNK_CELLS : 0;
    return count;
}

/* It counts as full until it has been read, so that a limit is met before the memory is spent. */
static gboolean read_area(HopReader *reader, const HopElement *element, HopLayer *layer,
                          HopRect area)
{
    if (hop_rect_is_empty(area))
        return TRUE;
    HopLinks *links = reader->input->links;
    gint64 declared = (gint64)area.width * area.height;
    gint64 before = count_allocated(layer->cells, area);
    if (!hop_links_count_cells(links, declared, reader->error))
        return hop_reader_locate(reader, element);
    if (!(layer->encoding == HOP_ENCODING_BASE64 ? read_packed : read_list)(reader, element, layer,
                                                                            area))
        return FALSE;
    return hop_links_count_cells(links, count_allocated(layer->cells, area) - before - declared,
                                 reader->error) ||
           hop_reader_locate(reader, element);
}

static gboolean read_chunk(HopReader *reader, HopElement *chunk, HopLayer *layer)
{
    static const char *const names[] = {"x", "y", "width", "height"};
    gint64 values[G_N_ELEMENTS(names)];
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *text = hop_element_get(chunk, names[i]);
        if (!text || !hop_number_scan(&text, &values[i]) || *text)
            return hop_reader_fail(reader, chunk, _("the chunk has no whole number for its %s"),
                                   names[i]);
    }
    if (!hop_check_area(values[0], values[1], values[2], values[3], reader->error))
        return hop_reader_locate(reader, chunk);
    chunk->is_read = chunk->is_record = TRUE;
    return read_area(reader, chunk, layer, (HopRect){values[0], values[1], values[2], values[3]});
}

static gboolean is_blank(HopSpan text)
{
    return strspn(text.start, " \t\r\n") >= text.length;
}

gboolean hop_read_cells(HopReader *reader, HopElement *element, HopLayer *layer)
{
    const HopMap *map = reader->map;
    HopElement *data = hop_element_take_child(element, "data");
    layer->width = map->width;
    layer->height = map->height;
    if (!reader->style->is_json && data)
        layer->encoding = HOP_ENCODING_XML;
    gboolean has_chunks = hop_element_find(data, "chunk") != NULL;
    if (has_chunks && map->infinite) { /* their bounds, which may be past any limit on a side */
        hop_element_take(element, "width");
        hop_element_take(element, "height");
    } else if (!hop_read_structure(reader, element, NULL, "width", layer) ||
               !hop_read_structure(reader, element, NULL, "height", layer)) {
        return FALSE;
    }
    if (!hop_read_structure(reader, data, "data", "encoding", layer) ||
        !hop_read_structure(reader, data, "data", "compression", layer))
        return FALSE;

    HopRect area = {0, 0, layer->width, layer->height};
    if (map->infinite || (area.width == map->width && area.height == map->height))
        layer->width = layer->height = 0;
    HOP_FOREACH_CHILD (chunk, data)
        if (hop_element_is(chunk, "chunk") && !read_chunk(reader, chunk, layer))
            return FALSE;
    if (has_chunks && !map->infinite) {
        HopRect used = hop_cells_bounds(layer->cells), inside = hop_rect_intersect(used, area);
        if (inside.width != used.width || inside.height != used.height)
            return hop_reader_fail(reader, data,
                                   _("the layer has cells outside the map, which is not infinite"));
    }
    if (!data || has_chunks || ((map->infinite || !reader->style->is_json) && is_blank(data->text)))
        return TRUE;
    return read_area(reader, data, layer, area);
}
