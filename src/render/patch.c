#include "render/patch.h"

#include "render/art.h"

static HopRect shift(HopRect rect, int x, int y)
{
    return (HopRect){rect.x + x, rect.y + y, rect.width, rect.height};
}

static const guint32 *get_row(const HopRaster *raster, int y)
{
    return raster->data + (gsize)y * raster->stride;
}

static gboolean is_all(const guint32 *row, int count, guint32 pixel)
{
    return row[0] == pixel && memcmp(row, row + 1, (count - 1) * sizeof *row) == 0;
}

static gboolean is_opaque(const guint32 *row, int count)
{
    guint32 common = G_MAXUINT32;
    for (int x = 0; x < count; x++)
        common &= row[x];
    return common >> 24 == 255;
}

static HopRect find_used(const HopRaster *raster)
{
    int left = raster->width, right = 0, top = -1, bottom = 0;
    for (int y = 0; y < raster->height; y++) {
        const guint32 *row = get_row(raster, y);
        if (is_all(row, raster->width, 0))
            continue;
        int first = 0, end = raster->width;
        while (first < left && !row[first])
            first++;
        while (end > right && !row[end - 1])
            end--;
        left = first, right = end, bottom = y + 1;
        top = top < 0 ? y : top;
    }
    return bottom ? (HopRect){left, top, right - left, bottom - top} : (HopRect){0};
}

/* The tallest band of opaque rows: scenery stands on the ground, or hangs from a ceiling. */
static HopRect find_solid(const HopRaster *raster, HopRect used)
{
    HopRect solid = {used.x, 0, used.width, 0};
    for (int y = used.y, top = y; y < used.y + used.height; y++)
        if (!is_opaque(get_row(raster, y) + used.x, used.width))
            top = y + 1;
        else if (y + 1 - top > solid.height)
            solid.y = top, solid.height = y + 1 - top;
    return solid;
}

static HopColor find_color(const HopRaster *raster, HopRect used)
{
    guint32 color = get_row(raster, used.y)[used.x];
    for (int y = used.y; y < used.y + used.height; y++)
        if (!is_all(get_row(raster, y) + used.x, used.width, color))
            return 0;
    return color;
}

/* From pixels of the surface to those of the view: outwards if `slack` is 0, or inwards if it is
 * one less than the density. */
static HopRect to_view(HopRect rect, int density, int slack)
{
    int left = (rect.x + slack) / density, top = (rect.y + slack) / density;
    return (HopRect){left, top, (rect.x + rect.width + density - 1 - slack) / density - left,
                     (rect.y + rect.height + density - 1 - slack) / density - top};
}

HopCoverage hop_coverage_find(const HopRaster *raster, int density)
{
    HopRect used = find_used(raster);
    if (hop_rect_is_empty(used))
        return (HopCoverage){0};
    HopCoverage coverage = {to_view(used, density, 0),
                            to_view(find_solid(raster, used), density, density - 1)};
    if (memcmp(&coverage.used, &coverage.solid, sizeof used) == 0)
        coverage.color = find_color(raster, used);
    return coverage;
}

cairo_surface_t *hop_coverage_crop(const HopCoverage *coverage, cairo_surface_t *surface)
{
    HopRect used = coverage->used, whole = hop_surface_get_rect(surface);
    double density, same;
    cairo_surface_get_device_scale(surface, &density, &same);
    if (coverage->color || hop_rect_is_empty(used))
        return NULL;
    if (used.width * used.height * density * density > whole.width * whole.height * 0.75)
        return cairo_surface_reference(surface);
    cairo_surface_t *part = cairo_surface_create_similar(
        surface, cairo_surface_get_content(surface), used.width, used.height);
    cairo_surface_set_device_offset(part, -used.x * density, -used.y * density);
    g_autoptr(cairo_t) cr = cairo_create(part);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_paint(cr);
    return part;
}

static cairo_rectangle_int_t to_cairo(HopRect rect)
{
    return (cairo_rectangle_int_t){rect.x, rect.y, MAX(rect.width, 0), MAX(rect.height, 0)};
}

static HopRect find_uncovered(HopRect rect, const cairo_region_t *covered)
{
    cairo_rectangle_int_t box = to_cairo(rect);
    cairo_region_t *rest = cairo_region_create_rectangle(&box);
    cairo_region_subtract(rest, covered);
    cairo_region_get_extents(rest, &box);
    cairo_region_destroy(rest);
    return (HopRect){box.x, box.y, box.width, box.height};
}

void hop_patches_trim(GArray *patches)
{
    cairo_region_t *covered = cairo_region_create();
    for (guint i = patches->len; i--;) {
        HopPatch *patch = &g_array_index(patches, HopPatch, i);
        HopRect used = shift(patch->coverage.used, patch->x, patch->y);
        HopRect solid = shift(patch->coverage.solid, patch->x, patch->y);
        cairo_rectangle_int_t hides = to_cairo(hop_rect_intersect(solid, patch->clip));
        patch->clip = find_uncovered(hop_rect_intersect(used, patch->clip), covered);
        if (hop_rect_is_empty(patch->clip))
            g_array_remove_index(patches, i);
        else if (patch->blend == HOP_BLEND_NORMAL)
            cairo_region_union_rectangle(covered, &hides);
    }
    cairo_region_destroy(covered);
}

void hop_patch_paint(const HopPatch *patch, cairo_t *cr)
{
    static const cairo_operator_t operators[] = {
        CAIRO_OPERATOR_OVER,       CAIRO_OPERATOR_ADD,         CAIRO_OPERATOR_MULTIPLY,
        CAIRO_OPERATOR_SCREEN,     CAIRO_OPERATOR_OVERLAY,     CAIRO_OPERATOR_DARKEN,
        CAIRO_OPERATOR_LIGHTEN,    CAIRO_OPERATOR_COLOR_DODGE, CAIRO_OPERATOR_COLOR_BURN,
        CAIRO_OPERATOR_HARD_LIGHT, CAIRO_OPERATOR_SOFT_LIGHT,  CAIRO_OPERATOR_DIFFERENCE,
        CAIRO_OPERATOR_EXCLUSION,
    };
    cairo_set_operator(cr, operators[patch->blend]);
    if (patch->surface)
        cairo_set_source_surface(cr, patch->surface, patch->x, patch->y);
    else
        hop_set_source_color(cr, patch->coverage.color);
    /* For when a picture stands in for one at another zoom: quick, and with no seams. */
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_rectangle(cr, patch->clip.x, patch->clip.y, patch->clip.width, patch->clip.height);
    cairo_fill(cr);
}
