export_sources = files(
  'export.c',
  'layer-csv.c',
  'lua-build.c',
  'lua-print.c',
  'lua.c',
  'picture.c',
  'prepare.c',
  'pytmx.c',
)

export_uses = [formats, render]
export_lib = static_library('hop-export', export_sources, dependencies: export_uses)
export = declare_dependency(link_with: export_lib, dependencies: export_uses)
