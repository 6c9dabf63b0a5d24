#include "render/text.h"

#include <math.h>
#include <pango/pangocairo.h>

/* Text is laid out at this size and scaled, so that it breaks in the same places at every zoom. */
#define LAYOUT_SIZE 64.0

/* Fonts take long to find, so all threads share one map, in turns. */
static GMutex lock;

static PangoLayout *new_layout(const char *family, gboolean bold, gboolean italic)
{
    static PangoContext *context;
    if (!context) {
        g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
        context = pango_font_map_create_context(fonts);
        pango_context_set_round_glyph_positions(context, FALSE);
        cairo_font_options_t *options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        pango_cairo_context_set_font_options(context, options);
        cairo_font_options_destroy(options);
    }
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family(font, family);
    pango_font_description_set_absolute_size(font, LAYOUT_SIZE * PANGO_SCALE);
    pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_style(font, italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_font_description(layout, font);
    return layout;
}

/* Very large glyphs are beyond the font's own rasterizer, and are filled as outlines. */
static void show(cairo_t *cr, PangoLayout *layout, double x, double y)
{
    double dx = LAYOUT_SIZE, dy = 0;
    cairo_user_to_device_distance(cr, &dx, &dy);
    cairo_move_to(cr, x, y);
    if (hypot(dx, dy) < 256)
        pango_cairo_show_layout(cr, layout);
    else
        pango_cairo_layout_path(cr, layout);
    cairo_fill(cr);
}

static void set_style(PangoLayout *layout, const HopText *text)
{
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    if (text->underline)
        pango_attr_list_insert(style, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
    if (text->strikeout)
        pango_attr_list_insert(style, pango_attr_strikethrough_new(TRUE));
    if (!text->kerning)
        pango_attr_list_insert(style, pango_attr_font_features_new("kern=0"));
    pango_attr_list_insert(style, pango_attr_insert_hyphens_new(FALSE));
    pango_layout_set_attributes(layout, style);
    pango_layout_set_alignment(layout, text->align == HOP_TEXT_CENTER  ? PANGO_ALIGN_CENTER
                                       : text->align == HOP_TEXT_RIGHT ? PANGO_ALIGN_RIGHT
                                                                       : PANGO_ALIGN_LEFT);
    pango_layout_set_justify(layout, text->align == HOP_TEXT_JUSTIFY);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
}

void hop_draw_text(cairo_t *cr, const HopText *text, double width, double height, double opacity)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autoptr(PangoLayout) layout =
        new_layout(*text->font ? text->font : "sans-serif", text->bold, text->italic);
    double scale = MAX(text->pixel_size, 1) / LAYOUT_SIZE;
    set_style(layout, text);
    if (text->wrap)
        pango_layout_set_width(layout, (int)CLAMP(width / scale * PANGO_SCALE, 1, G_MAXINT / 2));
    pango_layout_set_text(layout, text->text, -1);
    PangoRectangle size;
    pango_layout_get_pixel_extents(layout, NULL, &size);
    double x = text->wrap || text->align == HOP_TEXT_JUSTIFY
                   ? 0
                   : (width / scale - size.width) * text->align / 2;

    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_clip(cr);
    cairo_scale(cr, scale, scale);
    hop_set_source_color(cr, hop_color_fade(text->color, opacity));
    show(cr, layout, x, (height / scale - size.height) * text->anchor / 2);
    cairo_restore(cr);
}

void hop_draw_symbol(cairo_t *cr, const char *symbol, HopArea box, HopColor ground)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autoptr(PangoLayout) layout = new_layout("monospace", TRUE, FALSE);
    pango_layout_set_text(layout, symbol, -1);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    double scale = 0.85 * MIN(box.width / MAX(width, 1), box.height / MAX(height, 1));
    guint light = (ground >> 16 & 0xff) * 3 + (ground >> 8 & 0xff) * 6 + (ground & 0xff);

    cairo_save(cr);
    cairo_translate(cr, box.x + box.width / 2, box.y + box.height / 2);
    cairo_scale(cr, scale, scale);
    hop_set_source_color(cr, ground >> 24 < 0x80 ? 0xff808080
                             : light > 1400      ? 0xb0000000
                                                 : 0xd8ffffff);
    show(cr, layout, -width / 2.0, -height / 2.0);
    cairo_restore(cr);
}
