"""A floor and a start in plain colours, which window tests can find on the screen."""
BACKGROUND = (0x10, 0x20, 0x30)
WALL = (0xc8, 0x32, 0x14)
COLUMNS, ROWS = 20, 8


def small_level(floor=".##################.", wall=WALL, settings=(), tilesets=""):
    """As a save would write it. The objects come last, so that more can be appended."""
    air = "." * COLUMNS
    properties = "".join(f"  property {setting}\n" for setting in settings)
    rows = "".join(f"  |{row}|\n" for row in [air] * (ROWS - 2) + [floor, air])
    return f"""tilehop 1
map size={COLUMNS}x{ROWS} tile=16x16 background=#{bytes(BACKGROUND).hex()}
{properties}
tileset "blocks" tile=16x16
  tile 0 color=#{bytes(wall).hex()}
    property role "solid"

{tilesets}layer "Ground"
  key # blocks 0
{rows}
objects "Things"
  object 1 type="start" x=32 y=80
"""
