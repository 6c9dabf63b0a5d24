#include "model/tileset.h"

#include "model/error.h"

#define ALWAYS HOP_FIELD_ALWAYS
#define PIXELS .max = HOP_MAX_IMAGE_SIDE

#define AT(member) offsetof(HopFrame, member)
static const HopField frame_fields[] = {
    {"tileid", HOP_TYPE_INT, AT(tile), .flags = ALWAYS, .max = HOP_MAX_GID},
    {"duration", HOP_TYPE_INT, AT(duration), N_("Duration"), .flags = ALWAYS, .max = HOP_MAX_REAL},
    {0},
};
HopSchema hop_frame_schema = {HOP_SCHEMA(HopFrame, "frame", frame_fields)};
#undef AT

#define AT(member) offsetof(HopTile, member)
static const HopField tile_fields[] = {
    {"id", HOP_TYPE_INT, AT(id), .flags = ALWAYS, .max = HOP_MAX_GID},
    {"x", HOP_TYPE_INT, AT(x), .key = "at", PIXELS},
    {"y", HOP_TYPE_INT, AT(y), .key = "at", PIXELS},
    {"width", HOP_TYPE_INT, AT(width), .flags = HOP_FIELD_SIZE, .key = "size", PIXELS},
    {"height", HOP_TYPE_INT, AT(height), .key = "size", PIXELS},
    {"type", HOP_TYPE_STRING, AT(type), N_("Type")},
    {"probability", HOP_TYPE_REAL, AT(probability), N_("Probability"), "1", .max = HOP_MAX_REAL},
    {"color", HOP_TYPE_COLOR, AT(color), N_("Colour"), .flags = HOP_FIELD_OWN},
    {"symbol", HOP_TYPE_STRING, AT(symbol), .flags = HOP_FIELD_OWN},
    {"order", HOP_TYPE_INT, AT(order), .flags = HOP_FIELD_OWN, .max = HOP_MAX_GID},
    {0},
};
HopSchema hop_tile_schema = {HOP_SCHEMA(HopTile, "tile", tile_fields),
                             HOP_OFFSETS(AT(image), AT(collision), AT(frames))};
#undef AT

#define AT(member) offsetof(HopTileset, member)
static const HopField fields[] = {
    {"source", HOP_TYPE_PATH, AT(source), .flags = HOP_FIELD_STRUCTURE},
    {"version", HOP_TYPE_STRING, AT(version), .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_OF_FILE},
    {"tiledversion", HOP_TYPE_STRING, AT(tiled_version),
     .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_OF_FILE},
    {"name", HOP_TYPE_STRING, AT(name), N_("Name"), .flags = ALWAYS},
    {"class", HOP_TYPE_STRING, AT(class_name), N_("Class")},
    {"tilewidth", HOP_TYPE_INT, AT(tile_width), .flags = ALWAYS | HOP_FIELD_SIZE, .key = "tile",
     PIXELS},
    {"tileheight", HOP_TYPE_INT, AT(tile_height), .flags = ALWAYS, .key = "tile", PIXELS},
    {"spacing", HOP_TYPE_INT, AT(spacing), PIXELS},
    {"margin", HOP_TYPE_INT, AT(margin), PIXELS},
    {"tilecount", HOP_TYPE_INT, AT(tile_count), .flags = ALWAYS, .key = "count",
     .max = HOP_MAX_GID},
    {"columns", HOP_TYPE_INT, AT(columns), .flags = ALWAYS, .max = HOP_MAX_GID},
    {"backgroundcolor", HOP_TYPE_COLOR, AT(background), N_("Background"), .key = "background"},
    {"objectalignment", HOP_TYPE_ENUM, AT(object_alignment), N_("Object alignment"), .key = "align",
     .choices = HOP_CHOICES("unspecified", "topleft", "top", "topright", "left", "center", "right",
                            "bottomleft", "bottom", "bottomright")},
    {"tilerendersize", HOP_TYPE_ENUM, AT(render_size), N_("Drawn size"), .key = "drawn-size",
     .choices = HOP_CHOICES("tile", "grid")},
    {"fillmode", HOP_TYPE_ENUM, AT(fill_mode), N_("Fill mode"), .key = "fill",
     .choices = HOP_CHOICES("stretch", "preserve-aspect-fit")},
    {"target", HOP_TYPE_PATH, AT(export_target), .place = "export", .key = "export-target"},
    {"format", HOP_TYPE_STRING, AT(export_format), .place = "export", .key = "export-format"},
    {"x", HOP_TYPE_INT, AT(offset_x), N_("Offset"), .flags = ALWAYS, .place = "tileoffset",
     .key = "offset", .min = -HOP_MAX_IMAGE_SIDE, PIXELS},
    {"y", HOP_TYPE_INT, AT(offset_y), N_("Offset"), .flags = ALWAYS, .place = "tileoffset",
     .key = "offset", .min = -HOP_MAX_IMAGE_SIDE, PIXELS},
    {"orientation", HOP_TYPE_ENUM, AT(grid), .flags = ALWAYS, .place = "grid", .key = "grid",
     .choices = HOP_CHOICES("orthogonal", "isometric")},
    {"width", HOP_TYPE_INT, AT(grid_width), .flags = ALWAYS | HOP_FIELD_SIZE, .place = "grid",
     .key = "grid-size", PIXELS},
    {"height", HOP_TYPE_INT, AT(grid_height), .flags = ALWAYS, .place = "grid", .key = "grid-size",
     PIXELS},
    {"hflip", HOP_TYPE_BOOL, AT(may_flip_h), N_("Terrain may flip across"), .flags = ALWAYS,
     .place = "transformations"},
    {"vflip", HOP_TYPE_BOOL, AT(may_flip_v), N_("Terrain may flip down"), .flags = ALWAYS,
     .place = "transformations"},
    {"rotate", HOP_TYPE_BOOL, AT(may_rotate), N_("Terrain may turn"), .flags = ALWAYS,
     .place = "transformations"},
    {"preferuntransformed", HOP_TYPE_BOOL, AT(prefers_untransformed),
     N_("Terrain prefers tiles as drawn"), .flags = ALWAYS, .place = "transformations",
     .key = "prefer-untransformed"},
    {0},
};
HopSchema hop_tileset_schema = {HOP_SCHEMA(HopTileset, "tileset", fields),
                                HOP_OFFSETS(AT(image), AT(tiles), AT(wang_sets)),
                                HOP_OFFSETS(AT(origin))};

/* The margin counts once, and a part of a tile at the far edge is not a tile. */
static int count_along(const HopTileset *tileset, int image_size, int tile_size)
{
    return tile_size ? MAX(0, (image_size - tileset->margin + tileset->spacing) /
                                  (tile_size + tileset->spacing))
                     : 0;
}

void hop_tileset_measure(HopTileset *tileset)
{
    if (tileset->image) {
        tileset->columns = count_along(tileset, tileset->image->width, tileset->tile_width);
        int rows = count_along(tileset, tileset->image->height, tileset->tile_height);
        tileset->tile_count = MIN(tileset->columns * rows, HOP_MAX_GID);
        return;
    }
    tileset->tile_count = (int)hop_list_length(tileset->tiles);
    HOP_FOREACH (HopTile, tile, tileset->tiles) {
        HopTileArt art;
        if (hop_tileset_get_art(tileset, tile->id, &art)) {
            tileset->tile_width = MAX(tileset->tile_width, art.area.width);
            tileset->tile_height = MAX(tileset->tile_height, art.area.height);
        }
    }
}

int hop_tileset_span(const HopTileset *tileset)
{
    const HopTile *last = hop_list_get(tileset->tiles, hop_list_length(tileset->tiles) - 1);
    return MAX(tileset->image ? tileset->tile_count : 0, last ? last->id + 1 : 0);
}

const HopTile *hop_tileset_find_tile(const HopTileset *tileset, int id)
{
    guint index;
    return hop_list_search(tileset->tiles, offsetof(HopTile, id), id, &index)
               ? hop_list_get(tileset->tiles, index)
               : NULL;
}

HopTile *hop_tileset_edit_tile(HopTileset *tileset, int id)
{
    guint index;
    if (hop_list_search(tileset->tiles, offsetof(HopTile, id), id, &index))
        return hop_list_edit(&tileset->tiles, index);
    HopTile *tile = hop_list_insert(&tileset->tiles, index, hop_tile_new());
    HOP_SET(tile, id, id);
    return tile;
}

void hop_tile_set_art(HopTile *tile, const HopImage *image, HopRect area)
{
    hop_replace(&tile->image, hop_ref(image));
    HOP_SET(tile, x, area.x);
    HOP_SET(tile, y, area.y);
    HOP_SET(tile, width, area.width);
    HOP_SET(tile, height, area.height);
}

gboolean hop_tile_is_stray(const HopTileset *tileset, const HopTile *tile)
{
    return tile && (tileset->image || tileset->is_missing) && tile->id >= tileset->tile_count &&
           tile->width == 1 && tile->height == 1 && !tile->image;
}

void hop_tile_make_stray(HopTile *tile, int column, int row)
{
    tile->x = column, tile->y = row, tile->width = tile->height = 1;
}

gboolean hop_tileset_get_art(const HopTileset *tileset, int id, HopTileArt *art)
{
    int width = tileset->tile_width, height = tileset->tile_height;
    if (tileset->image && tileset->columns && id >= 0 && id < tileset->tile_count) {
        gint64 x = tileset->margin + (gint64)(id % tileset->columns) * (width + tileset->spacing);
        gint64 y = tileset->margin + (gint64)(id / tileset->columns) * (height + tileset->spacing);
        *art = (HopTileArt){tileset->image, {(int)x, (int)y, width, height}};
        return MAX(x, y) < HOP_MAX_IMAGE_SIDE;
    }
    const HopTile *tile = hop_tileset_find_tile(tileset, id);
    if (!tile || (!tile->image && !tile->color))
        return FALSE;
    if (tile->width && tile->height)
        width = tile->width, height = tile->height;
    else if (tile->image)
        width = tile->image->width, height = tile->image->height;
    *art = (HopTileArt){tile->image, {tile->x, tile->y, width, height}, tile->color};
    return TRUE;
}

int hop_tile_frame_at(const HopTile *tile, gint64 time, gint64 *until)
{
    gint64 length = 0;
    const HopFrame *stop = NULL; /* a frame of no duration lasts for ever */
    HOP_FOREACH (HopFrame, frame, tile->frames) {
        if (frame->duration <= 0 || hop_list_length(tile->frames) == 1) {
            stop = frame;
            break;
        }
        length += frame->duration;
    }
    if (!length || (stop && time > length))
        return stop ? stop->tile : tile->id;
    /* A frame ends once its duration is exceeded, not reached. */
    gint64 end = MAX(time - 1, 0) / length * length;
    HOP_FOREACH (HopFrame, frame, tile->frames) {
        end += frame->duration;
        if (time <= end) {
            if (until)
                *until = MIN(*until, end + 1);
            return frame->tile;
        }
    }
    return tile->id;
}
