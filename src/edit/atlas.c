#include "edit/atlas.h"

#include "model/path.h"

HopTileset *hop_tileset_new_sheet(const HopImage *image, HopCut cut)
{
    HopTileset *sheet = hop_tileset_new();
    g_autofree char *name = hop_path_dup_stem(image->source);
    HOP_SET_STRING(sheet, name, name);
    sheet->image = hop_ref(image);
    hop_tileset_set_cut(sheet, cut);
    return sheet;
}

HopCut hop_tileset_get_cut(const HopTileset *sheet)
{
    return (HopCut){sheet->tile_width, sheet->tile_height, sheet->margin, sheet->spacing,
                    sheet->image ? sheet->image->color_key : 0};
}

void hop_tileset_set_cut(HopTileset *sheet, HopCut cut)
{
    HOP_SET(sheet, tile_width, CLAMP(cut.tile_width, 1, HOP_MAX_IMAGE_SIDE));
    HOP_SET(sheet, tile_height, CLAMP(cut.tile_height, 1, HOP_MAX_IMAGE_SIDE));
    HOP_SET(sheet, margin, CLAMP(cut.margin, 0, HOP_MAX_IMAGE_SIDE));
    HOP_SET(sheet, spacing, CLAMP(cut.spacing, 0, HOP_MAX_IMAGE_SIDE));
    if (sheet->image->color_key != cut.color_key) {
        HopImage *image = hop_edit(&sheet->image);
        HOP_SET(image, color_key, cut.color_key);
    }
    hop_tileset_measure(sheet);
}
