#include "formats/numbers.h"
#include "formats/tiled/packing.h"
#include "formats/tiled/writer.h"

#define USUAL_CHUNK_SIDE 16
#define MIN_CHUNK_SIDE 4
#define MAX_CHUNK_SIDE 1024

static int round_down(int value, int step)
{
    return value - (value % step + step) % step;
}

static gboolean has_cells(const HopChunk *chunk, HopRect area)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (chunk->cells[hop_chunk_index(x, y)])
                return TRUE;
    return FALSE;
}

static int compare_areas(gconstpointer a, gconstpointer b)
{
    const HopRect *one = a, *other = b;
    return one->y != other->y ? one->y - other->y : one->x - other->x;
}

static int choose_side(int side)
{
    return side ? CLAMP(side, MIN_CHUNK_SIDE, MAX_CHUNK_SIDE) : USUAL_CHUNK_SIDE;
}

/* The file's chunks that are not empty, in order; one that spans two of the model's comes twice. */
static GArray *list_chunks(const HopCells *cells, int width, int height)
{
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(HopRect));
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        HopRect own = hop_chunk_area(at.column, at.row);
        for (int y = round_down(own.y, height); y < own.y + own.height; y += height) {
            for (int x = round_down(own.x, width); x < own.x + own.width; x += width) {
                HopRect area = hop_rect_intersect((HopRect){x, y, width, height}, HOP_ALL_CELLS);
                if (has_cells(at.chunk, hop_rect_intersect(area, own)))
                    g_array_append_val(areas, area);
            }
        }
    }
    g_array_sort(areas, compare_areas);
    return areas;
}

static void set_area(HopWriter *writer, HopElement *element, const char *x, const char *y,
                     HopRect area)
{
    hop_writer_set_int(writer, element, x, area.x);
    hop_writer_set_int(writer, element, y, area.y);
    hop_writer_set_int(writer, element, "width", area.width);
    hop_writer_set_int(writer, element, "height", area.height);
}

void hop_write_cell_bounds(HopWriter *writer, HopElement *element, const HopLayer *layer)
{
    HopRect used = hop_cells_bounds(layer->cells);
    int step = USUAL_CHUNK_SIDE, x = round_down(used.x, step), y = round_down(used.y, step);
    set_area(writer, element, "startx", "starty",
             (HopRect){x, y, round_down(used.x + used.width + step - 1, step) - x,
                       round_down(used.y + used.height + step - 1, step) - y});
}

static void hold_cells(HopWriter *writer, HopElement *element, const HopLayer *layer, HopRect area)
{
    element = writer->is_json ? hop_element_add(element, "data") : element;
    element->layer = layer;
    element->area = area;
    if ((gint64)area.width * area.height > HOP_MAX_CELLS)
        hop_writer_fail(writer, HOP_ERROR_LIMIT,
                        _("Tiled’s formats spell out empty cells too, which puts layer “%s” past "
                          "the limit of %d cells; make the map infinite"),
                        layer->name, HOP_MAX_CELLS);
}

void hop_write_cells(HopWriter *writer, HopElement *data, const HopLayer *layer)
{
    const HopMap *map = writer->map;
    if (!map->infinite) {
        hold_cells(writer, data, layer, hop_layer_get_area(map, layer));
        return;
    }
    if (writer->is_json)
        data = hop_element_add_array(data, "chunks");
    g_autoptr(GArray) areas =
        list_chunks(layer->cells, choose_side(map->chunk_width), choose_side(map->chunk_height));
    for (guint i = 0; i < areas->len; i++) {
        const HopRect *area = &g_array_index(areas, HopRect, i);
        if (i && compare_areas(area - 1, area) == 0)
            continue;
        HopElement *chunk = hop_element_add(data, "chunk");
        set_area(writer, chunk, "x", "y", *area);
        hold_cells(writer, chunk, layer, *area);
    }
}

HopRect hop_layer_get_area(const HopMap *map, const HopLayer *layer)
{
    HopRect area = hop_map_layer_area(map, layer);
    if (map->infinite || (!layer->width && !layer->height))
        return area;
    HopRect used = hop_cells_bounds(layer->cells); /* it may have been painted past its own size */
    return (HopRect){0, 0, MAX(area.width, used.x + used.width),
                     MAX(area.height, used.y + used.height)};
}

void hop_print_cell_rows(HopWriter *writer, const HopElement *element, const char *between,
                         const char *between_rows)
{
    HopRect area = element->area;
    HopCell *row = g_new(HopCell, area.width);
    for (int y = 0; y < area.height && area.width && !writer->output->failure; y++) {
        g_string_append(writer->output->text, y ? between_rows : "");
        hop_cells_read_row(element->layer->cells, area.x, area.y + y, area.width, row);
        hop_numbers_append_cells(writer->output->text, row, area.width, between);
        hop_output_pump(writer->output);
    }
    g_free(row);
}

char *hop_writer_pack_cells(const HopWriter *writer, const HopElement *element)
{
    if (writer->output->failure)
        return g_strdup("");
    const HopStyle *read = hop_style_of(writer->map->origin, FALSE);
    read = read ? read : hop_style_of(writer->map->origin, TRUE);
    return hop_cells_pack(element->layer, element->area, writer->map->compression_level,
                          read ? read : writer->style);
}
