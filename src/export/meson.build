export_sources = files(
  'atlas.c',
  'bundle.c',
  'export.c',
  'game-levels.c',
  'game-list.c',
  'game.c',
  'godot-tileset.c',
  'godot-values.c',
  'godot.c',
  'header-stage.c',
  'header.c',
  'layer-csv.c',
  'love.c',
  'lua-build.c',
  'lua-print.c',
  'lua.c',
  'movement.c',
  'phaser.c',
  'plain.c',
  'prepare.c',
  'pytmx.c',
)

export_uses = [formats, jansson, play, render]
export_lib = static_library('hop-export', export_sources, export_resources,
  dependencies: export_uses,
)
export = declare_dependency(link_with: export_lib, dependencies: export_uses)
