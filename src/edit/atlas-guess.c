#include "edit/atlas.h"

HopCut hop_atlas_guess_cut(const GdkPixbuf *pixels, int cell_width, int cell_height)
{
    return (HopCut){cell_width ? cell_width : 16, cell_height ? cell_height : 16};
}
