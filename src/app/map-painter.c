#include "app/map-painter.h"

#include "app/widgets.h"

/* Shades the window around the map. */
#define DESK 0x1f000000

struct HopMapPainter {
    HopSquares *squares;
};

HopMapPainter *hop_map_painter_new(void)
{
    HopMapPainter *painter = g_new(HopMapPainter, 1);
    painter->squares = hop_squares_new((GDestroyNotify)gsk_render_node_unref);
    return painter;
}

void hop_map_painter_free(HopMapPainter *painter)
{
    hop_squares_free(painter->squares);
    g_free(painter);
}

static void append_color(GtkSnapshot *snapshot, HopColor color, HopRect rect)
{
    GdkRGBA rgba = hop_color_to_rgba(color);
    if (!hop_rect_is_empty(rect))
        gtk_snapshot_append_color(snapshot, &rgba,
                                  &GRAPHENE_RECT_INIT(rect.x, rect.y, rect.width, rect.height));
}

/* The node lies at the origin and is moved into place, so that it outlasts a pan. */
static void append_patch(GtkSnapshot *snapshot, const HopPatch *patch)
{
    HopRect used = patch->coverage.used, clip = patch->clip;
    if (!*patch->kept) {
        *patch->kept =
            gsk_cairo_node_new(&GRAPHENE_RECT_INIT(used.x, used.y, used.width, used.height));
        g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(*patch->kept);
        hop_patch_paint(&(HopPatch){patch->surface, .clip = used}, cr);
    }
    gboolean is_clipped = clip.width < used.width || clip.height < used.height;
    if (is_clipped)
        gtk_snapshot_push_clip(snapshot,
                               &GRAPHENE_RECT_INIT(clip.x, clip.y, clip.width, clip.height));
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)patch->x, (float)patch->y));
    gtk_snapshot_append_node(snapshot, *patch->kept);
    gtk_snapshot_restore(snapshot);
    if (is_clipped)
        gtk_snapshot_pop(snapshot);
}

gint64 hop_map_painter_snapshot(HopMapPainter *painter, GtkSnapshot *snapshot, const HopMap *map,
                                const HopCamera *camera, int scale, const HopPaintOptions *options)
{
    HopPaintOptions scaled = *options;
    scaled.render.density = scale;
    gint64 until;
    const GArray *patches = hop_squares_update(painter->squares, map, camera, &scaled, &until);

    append_color(snapshot, DESK, hop_squares_get_bare(painter->squares));

    /* GTK lacks some blend modes, so cairo puts together all up to the last blended patch. */
    guint blended = patches->len;
    while (blended && g_array_index(patches, HopPatch, blended - 1).blend == HOP_BLEND_NORMAL)
        blended--;
    if (blended) {
        g_autoptr(cairo_t) cr =
            gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, HOP_REAL(camera->view.x),
                                                                    HOP_REAL(camera->view.y)));
        for (guint i = 0; i < blended; i++)
            hop_patch_paint(&g_array_index(patches, HopPatch, i), cr);
    }
    for (guint i = blended; i < patches->len; i++) {
        const HopPatch *patch = &g_array_index(patches, HopPatch, i);
        if (patch->coverage.color)
            append_color(snapshot, patch->coverage.color, patch->clip);
        else
            append_patch(snapshot, patch);
    }
    return until;
}
