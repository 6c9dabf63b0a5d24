#include "app/commands.h"

#include "edit/tools.h"
#include "model/error.h"

#define SECTION HOP_COMMAND_STARTS_SECTION
#define HIDDEN HOP_COMMAND_NOT_IN_MENU
#define TYPING HOP_COMMAND_WHILE_TYPING

static const HopCommandInfo file[] = {
    {"win.new", N_("New Level…"), "<Control>n", TYPING},
    {"win.open", N_("Open…"), "<Control>o", TYPING},
    {"win.welcome", N_("Recent and Samples…"), "<Control><Shift>o", TYPING},
    {"win.import-all", N_("Import All Levels…")},
    {"win.save", N_("Save"), "<Control>s", TYPING},
    {"win.save-as", N_("Save As…"), "<Control><Shift>s", TYPING},
    {"win.export", N_("Export"), "<Control>e", SECTION | TYPING},
    {"win.export-as", N_("Export As…"), "<Control><Shift>e", TYPING},
    {"win.export-all", N_("Export All…")},
    {"win.close", N_("Close Level"), "<Control>w", TYPING | HIDDEN},
    {0},
};

static const HopCommandInfo edit[] = {
    {"win.undo", N_("Undo"), "<Control>z"},
    {"win.redo", N_("Redo"), "<Control><Shift>z|<Control>y"},
    {"win.cut", N_("Cut"), "<Control>x", SECTION},
    {"win.copy", N_("Copy"), "<Control>c"},
    {"win.paste", N_("Paste"), "<Control>v"},
    {"win.delete", N_("Delete"), "Delete|KP_Delete"},
    {"win.select-all", N_("Select All"), "<Control>a", SECTION},
    {"win.select-none", N_("Select None"), "<Control><Shift>a"},
    {"win.invert-selection", N_("Invert Selection"), "<Control>i"},
    {"win.turn(0)", N_("Flip Across"), "x", SECTION},
    {"win.turn(1)", N_("Flip Down"), "y"},
    {"win.turn(2)", N_("Turn Right"), "z"},
    {"win.turn(3)", N_("Turn Left"), "<Shift>z"},
    {"win.random", N_("Random Tiles from the Stamp"), "d", HIDDEN},
    {"win.brush-size(-1)", N_("Smaller Brush"), "bracketleft", HIDDEN},
    {"win.brush-size(1)", N_("Larger Brush"), "bracketright", HIDDEN},
    {"win.save-stamp", N_("Save as Stamp…"), NULL, SECTION},
    {0},
};

static const HopCommandInfo level[] = {
    {"win.resize", N_("Resize…")},     {"win.crop", N_("Crop")},
    {"win.infinite", N_("Infinite")},  {"win.generate(0)", N_("Scatter…"), NULL, SECTION},
    {"win.generate(1)", N_("Caves…")}, {0},
};

static const HopCommandInfo layer[] = {
    {"win.add-layer(0)", N_("New Tile Layer")},
    {"win.add-layer(1)", N_("New Object Layer")},
    {"win.add-image-layer", N_("New Image Layer…")},
    {"win.add-layer(3)", N_("New Group")},
    {"win.rename-layer", N_("Rename Layer…"), "F2", SECTION},
    {"win.duplicate-layer", N_("Duplicate Layer"), "<Control><Shift>d"},
    {"win.merge-down", N_("Merge Down")},
    {"win.remove-layer", N_("Remove Layer")},
    {"win.raise-layer(1)", N_("Raise Layer"), "<Control><Shift>Up", SECTION},
    {"win.raise-layer(-1)", N_("Lower Layer"), "<Control><Shift>Down"},
    {"win.step-layer(1)", N_("Go to the Layer Above"), "<Control>Page_Up", HIDDEN},
    {"win.step-layer(-1)", N_("Go to the Layer Below"), "<Control>Page_Down", HIDDEN},
    {"win.hide-layer(0)", N_("Show or Hide Layer"), "<Control>h", HIDDEN},
    {"win.lock-layer(0)", N_("Lock or Unlock Layer"), "<Control>l", HIDDEN},
    {0},
};

static const HopCommandInfo tileset[] = {
    {"win.add-art", N_("Add Atlas or Tileset…")},
    {"win.add-starter-art", N_("Add Starter Art…")},
    {"win.add-color-tile", N_("Add Colour Tile…")},
    {"win.edit-tileset", N_("Edit Tileset…"), "<Control>t", SECTION},
    {"win.edit-terrain", N_("Set Up Terrain…")},
    {"win.recut-tileset", N_("Cut Again…"), NULL, SECTION},
    {"win.replace-tileset", N_("Replace Tileset…")},
    {"win.locate-art", N_("Locate Missing Art…")},
    {"win.keep-art-in-place", N_("Keep Art in Place")},
    {"win.share-tileset", N_("Save as a File to Share…")},
    {"win.embed-tileset", N_("Embed in This Level")},
    {"win.remove-tileset", N_("Remove Tileset")},
    {"win.add-symbol", N_("Add Grid Symbol…"), NULL, SECTION},
    {"win.erase-with", N_("Erase with This Symbol")},
    {0},
};

static const HopCommandInfo objects[] = {
    {"win.duplicate", N_("Duplicate Objects"), "<Control>d"},
    {"win.move-to-layer", N_("Move to Layer…")},
    {"win.restack(3)", N_("Raise to Top"), "Home", SECTION},
    {"win.restack(2)", N_("Raise"), "Page_Up"},
    {"win.restack(1)", N_("Lower"), "Page_Down"},
    {"win.restack(0)", N_("Lower to Bottom"), "End"},
    {"win.add-template", N_("Place Template…"), NULL, SECTION},
    {"win.save-template", N_("Save as Template…")},
    {"win.detach-template", N_("Detach from Template")},
    {0},
};

static const HopCommandInfo view[] = {
    {"win.zoom(1)", N_("Zoom In"), "<Control>plus|<Control>equal|<Control>KP_Add", TYPING},
    {"win.zoom(-1)", N_("Zoom Out"), "<Control>minus|<Control>KP_Subtract", TYPING},
    {"win.zoom(0)", N_("Actual Size"), "<Control>0|<Control>KP_0", TYPING},
    {"win.fit", N_("Whole Level"), "<Control>slash|<Control>KP_Divide"},
    {"win.cell-cursor", N_("Cell Cursor"), "k|<Alt>0", TYPING},
    {"win.go-to-cell", N_("Go to Cell…"), "<Control><Shift>g"},
    {"win.show-page(0)", N_("Show the Layers"), "<Alt>1", HIDDEN | TYPING},
    {"win.show-page(1)", N_("Show the Inspector"), "<Alt>2|<Alt>Return", HIDDEN | TYPING},
    {"win.show-page(2)", N_("Find Objects"), "<Alt>3|<Control>f", HIDDEN | TYPING},
    {"win.show-page(3)", N_("Show the Play Settings"), "<Alt>4", HIDDEN | TYPING},
    {"win.show-page(4)", N_("Show the Project’s Levels"), "<Alt>5", HIDDEN | TYPING},
    {"win.focus-palette", N_("Go to the Palette"), "<Alt>6", HIDDEN | TYPING},
    {"win.show-grid", N_("Grid"), "<Control>g", SECTION | TYPING},
    {"win.dim-others", N_("Dim Other Layers"), "h"},
    {"win.show-minimap", N_("Minimap")},
    {"win.show-parallax", N_("Parallax")},
    {"win.show-animations", N_("Animations")},
    {"win.show-jump-guide", N_("Jump Guide"), "<Control>j", SECTION},
    {"win.show-camera-frame", N_("The Game’s Camera")},
    {"win.show-trail", N_("Trail of the Last Run")},
    {0},
};

static const HopCommandInfo play[] = {
    {"win.play", N_("Play"), "F5", TYPING},
    {"win.play-here", N_("Play from the Pointer"), "<Shift>F5", TYPING},
    {"win.show-route", N_("Show the Route"), "F6", SECTION | TYPING},
    {"win.watch-route", N_("Watch the Hero Run the Route"), "<Shift>F6", TYPING},
    {"win.show-reach", N_("Show What Can Be Reached"), "F7", TYPING},
    {"win.next-problem", N_("Go to the Next Problem"), "F8", TYPING},
    {"win.roles", N_("Roles…"), "<Control><Shift>r"},
    {"win.show-boxes", N_("Collision Boxes in Play")},
    {"win.watch-run", N_("Watch the Last Run"), "F4", SECTION},
    {"win.save-run", N_("Save the Last Run…"), "<Shift>F4"},
    {"win.watch-file", N_("Watch a Saved Run…")},
    {"win.run-game", N_("Run in My Game"), "<Control>F5", SECTION | TYPING},
    {"win.set-game-command", N_("Set My Game’s Command…")},
    {0},
};

static const HopCommandInfo general[] = {
    {"win.search", N_("Search Commands"), "<Control><Shift>p", TYPING},
    {"win.preferences", N_("Preferences"), "<Control>comma", TYPING},
    {"win.shortcuts", N_("Keyboard Shortcuts"), "<Control>question|F1", TYPING},
    {"win.about", N_("About Tilehop"), NULL, TYPING},
    {"win.quit", N_("Quit"), "<Control>q", TYPING | HIDDEN},
    {0},
};

/* These are filled from hop_tools. */
static HopCommandInfo tile_tools[HOP_N_TOOLS], object_tools[HOP_N_TOOLS];
static const HopCommandInfo *tool_commands[HOP_N_TOOLS];

static const HopCommandGroup groups[] = {
    {N_("Files"), file},
    {N_("Edit"), edit, TRUE},
    {N_("Level"), level, TRUE},
    {N_("Layer"), layer, TRUE},
    {N_("Tileset"), tileset, TRUE},
    {N_("Objects"), objects, TRUE},
    {N_("View"), view, TRUE},
    {N_("Play"), play, TRUE},
    {N_("Tools on a Tile Layer"), tile_tools},
    {N_("Tools on an Object Layer"), object_tools},
    {N_("General"), general},
    {0},
};

static void add_tools(void)
{
    static struct {
        char action[sizeof "win.tool(99)"], keys[sizeof "<Shift>c"];
    } texts[HOP_N_TOOLS];
    HopCommandInfo *next_for_tiles = tile_tools, *next_for_objects = object_tools;
    for (HopTool tool = 0; tool < HOP_N_TOOLS; tool++) {
        const HopToolInfo *info = &hop_tools[tool];
        g_snprintf(texts[tool].action, sizeof texts->action, "win.tool(%d)", tool);
        g_snprintf(texts[tool].keys, sizeof texts->keys, "%s%c",
                   g_ascii_isupper(info->key) ? "<Shift>" : "", g_ascii_tolower(info->key));
        /* The brush's key also leads back from an object layer. */
        HopCommandFlags where = !info->for_tiles ? HOP_COMMAND_ON_OBJECTS
                                : info->for_objects || tool == HOP_TOOL_BRUSH
                                    ? 0
                                    : HOP_COMMAND_ON_TILES;
        HopCommandInfo *command = info->for_tiles ? next_for_tiles++ : next_for_objects++;
        *command =
            (HopCommandInfo){texts[tool].action, info->label, texts[tool].keys, HIDDEN | where};
        tool_commands[tool] = command;
    }
}

const HopCommandGroup *hop_command_get_groups(void)
{
    if (!*tool_commands)
        add_tools();
    return groups;
}

const HopCommandInfo *hop_command_of_tool(HopTool tool)
{
    hop_command_get_groups();
    return tool_commands[tool];
}
