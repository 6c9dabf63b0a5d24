#include "render/findings.h"

#include "render/arcs.h"
#include "render/art.h"

#include <math.h>

/* In pixels of the screen. */
#define ARROW_SPACING 72.0
#define HATCH_SPACING 7.0
#define MARGIN 24.0

#define WHITE 0xffffffff
#define NIGHT 0xd8141229
#define DUSK 0x73141229
#define YELLOW 0xffffdb3d
#define RED 0xffe01b24
#define ORANGE 0xffff7800

typedef struct {
    const HopFindings *findings;
    cairo_t *cr;
    double pixel; /* of the screen, in the map's */
    HopArea clip;
    HopRect squares; /* those in the clip, without the ring around the map */
} Drawing;

/* With an edge, so that it shows on any art. */
static void stroke(const Drawing *drawing, HopColor ink, HopColor edge, double width)
{
    hop_set_source_color(drawing->cr, edge);
    cairo_set_line_width(drawing->cr, (width + 2.5) * drawing->pixel);
    cairo_stroke_preserve(drawing->cr);
    hop_set_source_color(drawing->cr, ink);
    cairo_set_line_width(drawing->cr, width * drawing->pixel);
    cairo_stroke(drawing->cr);
}

static HopZone zone_at(const HopFindings *findings, int x, int y)
{
    return findings->zones[y * findings->columns + x];
}

static HopPoint corner_of(const HopFindings *findings, int x, int y)
{
    HopArea first = findings->first_square;
    return (HopPoint){first.x + x * first.width, first.y + y * first.height};
}

/* Makes a path of the squares of one zone, a rectangle for each run. Where a pixel holds several,
 * the first stands for them all. */
static void cover_zone(const Drawing *drawing, HopZone zone)
{
    const HopFindings *findings = drawing->findings;
    HopRect squares = drawing->squares;
    int step = (int)CLAMP(drawing->pixel / findings->first_square.width, 1, findings->columns);
    int left = squares.x - (squares.x - 1) % step, right = squares.x + squares.width;
    int top = squares.y - (squares.y - 1) % step, bottom = squares.y + squares.height;
    for (int y = top; y < bottom; y += step) {
        for (int x = left, end; x < right; x = end + step) {
            for (end = x; end < right && zone_at(findings, end, y) == zone;)
                end += step;
            HopPoint from = corner_of(findings, x, y),
                     to = corner_of(findings, MIN(end, right), MIN(y + step, bottom));
            if (end > x)
                cairo_rectangle(drawing->cr, from.x, from.y, to.x - from.x, to.y - from.y);
        }
    }
}

/* Makes a path of the edges between one zone and the others. */
static void outline_zone(const Drawing *drawing, HopZone zone)
{
    const HopFindings *findings = drawing->findings;
    HopRect squares = drawing->squares;
    for (int y = squares.y; y < squares.y + squares.height; y++) {
        for (int x = squares.x; x < squares.x + squares.width; x++) {
            HopPoint from = corner_of(findings, x, y), to = corner_of(findings, x + 1, y + 1);
            gboolean inside = zone_at(findings, x, y) == zone;
            if (x + 2 < findings->columns && inside != (zone_at(findings, x + 1, y) == zone)) {
                cairo_move_to(drawing->cr, to.x, from.y);
                cairo_line_to(drawing->cr, to.x, to.y);
            }
            if (y + 2 < findings->rows && inside != (zone_at(findings, x, y + 1) == zone)) {
                cairo_move_to(drawing->cr, from.x, to.y);
                cairo_line_to(drawing->cr, to.x, to.y);
            }
        }
    }
}

static void hatch(const Drawing *drawing)
{
    double spacing = HATCH_SPACING * drawing->pixel;
    cairo_pattern_t *stripes = cairo_pattern_create_linear(0, 0, spacing, spacing);
    cairo_pattern_set_extend(stripes, CAIRO_EXTEND_REPEAT);
    cairo_pattern_add_color_stop_rgba(stripes, 0.5, 1, 0.47, 0, 0.85);
    cairo_pattern_add_color_stop_rgba(stripes, 0.5, 0, 0, 0, 0.5);
    cairo_set_source(drawing->cr, stripes);
    cairo_fill(drawing->cr);
    cairo_pattern_destroy(stripes);
}

static void draw_zones(const Drawing *drawing)
{
    cairo_t *cr = drawing->cr;
    cairo_save(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
    cover_zone(drawing, HOP_ZONE_OUT_OF_REACH);
    hop_set_source_color(cr, DUSK);
    cairo_fill(cr);
    cover_zone(drawing, HOP_ZONE_TRAP);
    hatch(drawing);
    if (drawing->findings->first_square.width >= 3 * drawing->pixel) {
        outline_zone(drawing, HOP_ZONE_OUT_OF_REACH);
        hop_set_source_color(cr, WHITE);
        cairo_set_line_width(cr, drawing->pixel);
        cairo_stroke(cr);
        outline_zone(drawing, HOP_ZONE_TRAP);
        stroke(drawing, ORANGE, NIGHT, 1.5);
    }
    cairo_restore(cr);
}

static void add_arrow(const Drawing *drawing, HopPoint from, HopPoint tip)
{
    double angle = atan2(tip.y - from.y, tip.x - from.x), size = 7 * drawing->pixel;
    cairo_move_to(drawing->cr, tip.x - size * cos(angle - 0.6), tip.y - size * sin(angle - 0.6));
    cairo_line_to(drawing->cr, tip.x, tip.y);
    cairo_line_to(drawing->cr, tip.x - size * cos(angle + 0.6), tip.y - size * sin(angle + 0.6));
}

static void add_ring(const Drawing *drawing, HopPoint centre, double radius)
{
    cairo_new_sub_path(drawing->cr);
    if (hop_line_may_cross(drawing->clip, centre, centre))
        cairo_arc(drawing->cr, centre.x, centre.y, radius, 0, 2 * G_PI);
}

static void draw_trail(const Drawing *drawing)
{
    const GArray *trail = drawing->findings->trail;
    const HopPoint *points = (HopPoint *)trail->data;
    double since_arrow = 0;
    gboolean joined = FALSE;
    for (guint i = 1, last = 0; i < trail->len; i++) {
        HopPoint from = points[last], to = points[i];
        double length = hypot(to.x - from.x, to.y - from.y) / drawing->pixel;
        if (length < 2 && i + 1 < trail->len)
            continue;
        last = i;
        since_arrow += length;
        gboolean visible = hop_line_may_cross(drawing->clip, from, to),
                 has_arrow = since_arrow >= ARROW_SPACING;
        if (visible && !joined)
            cairo_move_to(drawing->cr, from.x, from.y);
        if (visible)
            cairo_line_to(drawing->cr, to.x, to.y);
        if (visible && has_arrow)
            add_arrow(drawing, from, to);
        joined = visible && !has_arrow;
        since_arrow = has_arrow ? 0 : since_arrow;
    }
    add_ring(drawing, points[0], 2 * drawing->pixel);
    add_ring(drawing, points[trail->len - 1], 2 * drawing->pixel);
    stroke(drawing, YELLOW, NIGHT, 2);
}

static void draw_gap(const Drawing *drawing)
{
    const HopFindings *findings = drawing->findings;
    HopPoint from = g_array_index(findings->trail, HopPoint, findings->trail->len - 1);
    HopPoint to = findings->gap_end;
    const double dashes[] = {3 * drawing->pixel, 7 * drawing->pixel};
    cairo_set_dash(drawing->cr, dashes, 2, 0);
    cairo_move_to(drawing->cr, from.x, from.y);
    cairo_line_to(drawing->cr, to.x, to.y);
    stroke(drawing, RED, WHITE, 3);
    cairo_set_dash(drawing->cr, NULL, 0, 0);
    add_ring(drawing, from, 3 * drawing->pixel);
    add_ring(drawing, to, 9 * drawing->pixel);
    stroke(drawing, RED, WHITE, 3);
}

static void draw_lost_prizes(const Drawing *drawing)
{
    const GArray *problems = drawing->findings->problems;
    for (guint i = 0; i < problems->len; i++) {
        const HopProblem *problem = &g_array_index(problems, HopProblem, i);
        HopArea place = problem->place;
        HopPoint centre = {place.x + place.width / 2, place.y + place.height / 2};
        if (problem->kind < HOP_PROBLEM_UNREACHABLE_KEY ||
            problem->kind > HOP_PROBLEM_UNREACHABLE_COIN ||
            !hop_line_may_cross(drawing->clip, centre, centre))
            continue;
        double arm = CLAMP(0.3 * place.width, 3 * drawing->pixel, MARGIN / 2 * drawing->pixel);
        for (int side = -1; side <= 1; side += 2) {
            cairo_move_to(drawing->cr, centre.x - arm, centre.y - side * arm);
            cairo_line_to(drawing->cr, centre.x + arm, centre.y + side * arm);
        }
    }
    stroke(drawing, RED, WHITE, 2);
}

static HopRect find_squares(const HopFindings *findings, HopArea clip)
{
    HopArea first = findings->first_square;
    int last_x = findings->columns - 1, last_y = findings->rows - 1;
    int left = (int)CLAMP((clip.x - first.x) / first.width, 1, last_x);
    int top = (int)CLAMP((clip.y - first.y) / first.height, 1, last_y);
    int right = (int)CLAMP((clip.x + clip.width - first.x) / first.width + 1, 1, last_x);
    int bottom = (int)CLAMP((clip.y + clip.height - first.y) / first.height + 1, 1, last_y);
    return (HopRect){left, top, right - left, bottom - top};
}

void hop_findings_draw(const HopFindings *findings, HopShown shown, cairo_t *cr, double scale)
{
    Drawing drawing = {findings, cr, 1 / scale, hop_get_clip(cr, MARGIN / scale)};
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (shown & HOP_SHOW_REACH && findings->zones) {
        drawing.squares = find_squares(findings, drawing.clip);
        draw_zones(&drawing);
        draw_lost_prizes(&drawing);
    }
    if (shown & HOP_SHOW_ROUTE && findings->trail->len)
        draw_trail(&drawing);
    if (shown & HOP_SHOW_ROUTE && findings->has_gap)
        draw_gap(&drawing);
    cairo_restore(cr);
}
