#include "edit/choices.h"

#include "model/error.h"

static const struct {
    const char *name, *label;
} choices[] = {
    /* Grids */
    {"orthogonal", N_("Square")},
    {"isometric", N_("Isometric")},
    {"staggered", N_("Staggered")},
    {"hexagonal", N_("Hexagonal")},
    {"oblique", N_("Oblique")},
    {"x", N_("Across")},
    {"y", N_("Down")},
    {"odd", N_("Odd")},
    {"even", N_("Even")},
    /* Orders of drawing */
    {"right-down", N_("Right, then down")},
    {"right-up", N_("Right, then up")},
    {"left-down", N_("Left, then down")},
    {"left-up", N_("Left, then up")},
    {"topdown", N_("Top to bottom")},
    {"index", N_("As listed")},
    /* Blending */
    {"normal", N_("Normal")},
    {"add", N_("Addition")},
    {"multiply", N_("Multiply")},
    {"screen", N_("Screen")},
    {"overlay", N_("Overlay")},
    {"darken", N_("Darken")},
    {"lighten", N_("Lighten")},
    {"color-dodge", N_("Colour dodge")},
    {"color-burn", N_("Colour burn")},
    {"hard-light", N_("Hard light")},
    {"soft-light", N_("Soft light")},
    {"difference", N_("Difference")},
    {"exclusion", N_("Exclusion")},
    /* Alignment */
    {"unspecified", N_("Automatic")},
    {"topleft", N_("Top left")},
    {"top", N_("Top")},
    {"topright", N_("Top right")},
    {"left", N_("Left")},
    {"center", N_("Middle")},
    {"right", N_("Right")},
    {"bottomleft", N_("Bottom left")},
    {"bottom", N_("Bottom")},
    {"bottomright", N_("Bottom right")},
    {"justify", N_("Justified")},
    /* Tilesets */
    {"tile", N_("The tile’s")},
    {"grid", N_("The grid’s")},
    {"stretch", N_("Stretch")},
    {"preserve-aspect-fit", N_("Keep proportions")},
    {"mixed", N_("Corners and edges")},
    {"corner", N_("Corners")},
    {"edge", N_("Edges")},
    /* Shapes */
    {"rectangle", N_("Rectangle")},
    {"ellipse", N_("Ellipse")},
    {"capsule", N_("Capsule")},
    {"point", N_("Point")},
    {"polygon", N_("Polygon")},
    {"polyline", N_("Path")},
    {"text", N_("Text")},
};

const char *hop_choice_get_label(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++)
        if (g_str_equal(choices[i].name, name))
            return _(choices[i].label);
    return name;
}
