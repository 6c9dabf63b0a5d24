#include "app/role-look.h"

#include "app/widgets.h"
#include "model/error.h"
#include "render/art.h"

static const struct {
    const char *label;
    HopColor color;
    const char *sign; /* five rows of five dots */
} looks[HOP_N_ROLES + 1] = {
    [HOP_ROLE_NONE] = {N_("Scenery")},
    [HOP_ROLE_SOLID] = {N_("Solid"), 0xff3d3846, "..... .###. .###. .###. ....."},
    [HOP_ROLE_ONE_WAY] = {N_("One-way"), 0xff865e3c, "##### ..... ..#.. .###. ..#.."},
    [HOP_ROLE_LADDER] = {N_("Ladder"), 0xff986a44, "#...# ##### #...# ##### #...#"},
    [HOP_ROLE_WATER] = {N_("Water"), 0xff1c71d8, ".#... #.#.# ...#. .#... #.#.#"},
    [HOP_ROLE_HAZARD] = {N_("Hazard"), 0xffc01c28, "#...# .#.#. ..#.. .#.#. #...#"},
    [HOP_ROLE_SPRING] = {N_("Spring"), 0xffc64600, "..#.. .###. #.#.# ..#.. ..#.."},
    [HOP_ROLE_START] = {N_("Start"), 0xff26a269, ".#... .##.. .###. .##.. .#..."},
    [HOP_ROLE_GOAL] = {N_("Goal"), 0xff26a269, "##### ##### ##### #.... #...."},
    [HOP_ROLE_CHECKPOINT] = {N_("Checkpoint"), 0xff26a269, "..... ....# ...#. #.#.. .#..."},
    [HOP_ROLE_COIN] = {N_("Coin"), 0xffb58200, ".###. #...# #.#.# #...# .###."},
    [HOP_ROLE_KEY] = {N_("Key"), 0xffb58200, "..... ##... ##### ##.#. ....."},
    [HOP_ROLE_DOOR] = {N_("Door"), 0xff865e3c, ".###. #...# #..## #...# #####"},
    [HOP_ROLE_EXIT] = {N_("Exit"), 0xff26a269, "..#.. ...#. ##### ...#. ..#.."},
    [HOP_ROLE_PLATFORM] = {N_("Moving platform"), 0xff813d9c, "..... .#.#. ##### .#.#. ....."},
    [HOP_ROLE_ENEMY] = {N_("Enemy"), 0xffc01c28, "##### #.#.# ##### .###. .#.#."},
    [HOP_ROLE_BALL] = {N_("Ball"), 0xff813d9c, ".###. ##### ##### ##### .###."},
    [HOP_ROLE_CANNON] = {N_("Cannon"), 0xff813d9c, "...## ..### .###. ###.. ####."},
    [HOP_ROLE_TARGET] = {N_("Target"), 0xff813d9c, "..#.. ..#.. ##.## ..#.. ..#.."},
    [HOP_ROLE_UNSET] = {N_("No role")},
};

const char *hop_role_get_label(HopRole role)
{
    return _(looks[role].label);
}

HopColor hop_role_get_color(HopRole role)
{
    return looks[role].color;
}

/* Swaps the first and the last, and so turns a role into its place in the list, and back. */
static guint swap_ends(guint value)
{
    return value == HOP_ROLE_NONE    ? HOP_ROLE_UNSET
           : value == HOP_ROLE_UNSET ? HOP_ROLE_NONE
                                     : value;
}

GtkWidget *hop_role_chooser_new(void)
{
    const char *labels[G_N_ELEMENTS(looks) + 1] = {0};
    for (guint i = 0; i < G_N_ELEMENTS(looks); i++)
        labels[i] = hop_role_get_label(swap_ends(i));
    GtkWidget *chooser = gtk_drop_down_new_from_strings(labels);
    hop_widget_describe(chooser, _("Role in play"), NULL);
    return chooser;
}

HopRole hop_role_chooser_get(gpointer chooser)
{
    return swap_ends(gtk_drop_down_get_selected(chooser));
}

void hop_role_chooser_set(gpointer chooser, HopRole role)
{
    gtk_drop_down_set_selected(chooser, swap_ends(role));
}

void hop_draw_role_badge(cairo_t *cr, HopRole role, double x, double y, double size)
{
    const char *sign = looks[role].sign;
    if (!sign)
        return;
    double dot = MAX(1, (int)(size / 7)), inset = (int)((size - 5 * dot) / 2);
    hop_set_source_color(cr, looks[role].color);
    cairo_rectangle(cr, x, y, size, size);
    cairo_fill(cr);
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 5; column++)
            if (sign[row * 6 + column] == '#')
                cairo_rectangle(cr, x + inset + column * dot, y + inset + row * dot, dot, dot);
    hop_set_source_color(cr, 0xffffffff);
    cairo_fill(cr);
}
